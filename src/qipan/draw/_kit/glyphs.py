"""Characters as outlines, so that no picture depends on an installed font."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

EM = 1000
_TABLES = Path(__file__).parents[1] / "glyphs"


class Glyph(NamedTuple):
    """An SVG path, `EM` units high, with its origin on the baseline."""

    advance: int
    path: str


def letter(character: str) -> Glyph:
    """The character in the face of labels and titles, or a box if the tables lack it."""
    latin = _table("latin.tsv")
    return _glyph(latin.get(character) or _table("chinese.tsv.xz").get(character) or latin["□"])


def is_chinese(text: str) -> bool:
    """Whether it has Chinese characters, and the tables have every one of its characters."""
    beyond = set(text) - _table("latin.tsv").keys()
    return bool(beyond) and beyond <= _table("chinese.tsv.xz").keys()


def engraving(character: str) -> Glyph:
    """The character in the face of Xiangqi pieces."""
    return _glyph(_table("pieces.tsv")[character])


def text_width(text: str, size: float) -> float:
    # Every glyph outside the small table is square, so the large one need not be read.
    latin = _table("latin.tsv")
    return sum(_glyph(latin[c]).advance if c in latin else EM for c in text) * size / EM


def _glyph(entry: str) -> Glyph:
    advance, path = entry.split("\t")
    return Glyph(int(advance), path)


@cache
def _table(name: str) -> dict[str, str]:
    data = (_TABLES / name).read_bytes()
    if name.endswith(".xz"):
        import lzma

        data = lzma.decompress(data)
    return {line[0]: line[2:] for line in data.decode().splitlines()}
