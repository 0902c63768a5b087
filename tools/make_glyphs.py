"""Regenerate the outlines in src/qipan/draw/glyphs from the Noto CJK fonts.

    pip install fonttools
    python tools/make_glyphs.py /usr/share/fonts/opentype/noto

Each line of a table is a character, its advance and its SVG path, in thousandths of the font's
size, with the origin on the baseline and y pointing down.
"""

import argparse
import lzma
from collections.abc import Iterable
from pathlib import Path

from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont

TABLES = Path(__file__).parents[1] / "src" / "qipan" / "draw" / "glyphs"
SIMPLIFIED_CHINESE_FACE = 2

PIECES = "帥仕相俥傌炮兵將士象車馬砲卒楚河漢界"
LATIN = "".join(map(chr, [*range(0x20, 0x7F), *range(0xAE, 0x100)])) + "¬–—‘’“”…←↑→↓≤≥−∧∨□"
COMMANDS = {"moveTo": "m", "lineTo": "l", "curveTo": "c", "closePath": "z"}


def everyday_chinese() -> list[str]:
    """The characters of GB 2312 and the frequent half of Big5, with their punctuation."""
    code_points = [*range(0x3000, 0x3012), *range(0x4E00, 0x9FA6), *range(0xFF01, 0xFF5F)]
    return [
        character
        for character in map(chr, code_points)
        if character.encode("gb2312", "ignore")
        or b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
    ]


def relative_path(recording: RecordingPen, grain: int) -> str:
    """The outline in relative commands, with its points rounded to multiples of `grain`."""
    parts = []
    here = start = (0, 0)
    for operator, points in recording.value:
        rounded = [(round(x / grain) * grain, round(-y / grain) * grain) for x, y in points]
        steps = (f"{x - here[0]} {y - here[1]}" for x, y in rounded)
        parts.append(COMMANDS[operator] + " ".join(steps).replace(" -", "-"))
        here = rounded[-1] if rounded else start
        if operator == "moveTo":
            start = here
    return "".join(parts)


def table(font_file: Path, characters: Iterable[str], grain: int = 1) -> bytes:
    font = TTFont(font_file, fontNumber=SIMPLIFIED_CHINESE_FACE)
    names, glyphs = font.getBestCmap(), font.getGlyphSet()
    lines = []
    for character in characters:
        glyph = glyphs[names[ord(character)]]
        glyph.draw(recording := RecordingPen())
        lines.append(f"{character}\t{glyph.width}\t{relative_path(recording, grain)}\n")
    return "".join(lines).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fonts", type=Path, help="the folder that holds NotoSansCJK-Regular.ttc")
    fonts = parser.parse_args().fonts
    sans, serif = fonts / "NotoSansCJK-Regular.ttc", fonts / "NotoSerifCJK-Bold.ttc"
    (TABLES / "pieces.tsv").write_bytes(table(serif, PIECES))
    (TABLES / "latin.tsv").write_bytes(table(sans, LATIN))
    # Only titles use these, at a size where a hundredth of a character is under half a pixel.
    chinese = table(sans, everyday_chinese(), grain=10)
    (TABLES / "chinese.tsv.xz").write_bytes(lzma.compress(chinese, preset=6 | lzma.PRESET_EXTREME))


if __name__ == "__main__":
    main()
