"""Reads back what Qipan prints: diagrams, and lines of JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from qipan._core.text import narrow
from qipan.xiangqi._fen_words import PIECE_NAMES

_RANK = re.compile(rf"\s*(\d{{1,5}})((?: +[+.KABNRCPkabnrcp{PIECE_NAMES}]){{3,}}+)\s*")
_RIVER = re.compile(r"\s*~+\s*")
_FILES = re.compile(r"\s*a +b +c[ a-z]*")
# In Chinese, each side's numbers for the files stand on its edge.
_NUMERALS = ("１２３４５６７８９", "９８７６５４３２１", "九八七六五四三二一", "一二三四五六七八九")
# `show` prints whose move it is, and then the FEN, which says more than the diagram.
_LINES_TO_FEN = 2

Line = tuple[int, str]


def without_diagrams(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with each diagram of a whole board as the ranks of a FEN."""
    lines = (line for line in lines if "".join(line[1].split()) not in _NUMERALS)
    for line in lines:
        if not _RANK.fullmatch(narrow(line[1])):
            yield line
            continue
        drawn = [line]
        rest: list[Line] = []
        for number, text in lines:
            if not rest and any(part.fullmatch(narrow(text)) for part in (_RANK, _RIVER, _FILES)):
                drawn.append((number, text))
                continue
            rest.append((number, text))
            if len(rest) == _LINES_TO_FEN:
                break
        if (ranks := _ranks(drawn)) is None:
            yield from drawn
        elif not any(text.count("/") == ranks.count("/") for _, text in rest):
            yield line[0], ranks
        yield from rest


def _ranks(drawn: list[Line]) -> str | None:
    rows = [row for _, text in drawn if (row := _RANK.fullmatch(narrow(text)))]
    is_whole = [int(row[1]) for row in rows] == list(reversed(range(len(rows))))
    if not is_whole or not _FILES.fullmatch(narrow(drawn[-1][1])):
        return None
    points = "/".join(row[2].replace(" ", "") for row in rows)
    return re.sub(r"[+.]+", lambda run: str(len(run[0])), points)


def game_in_json(text: str) -> tuple[dict[str, str], str] | None:
    """The tags and the moves of an answer printed by `--json`, if that is what the line is."""
    try:
        record: dict[str, Any] = json.loads(text) if text.startswith('{"') else {}
    except (ValueError, RecursionError):
        return None
    fen = record.get("start") or record.get("fen")
    moves = record.get("moves" if "start" in record else "line") or record.get("ruling_line") or []
    tags = record.get("tags") or ({"Title": record["title"]} if record.get("title") else {})
    if not (isinstance(moves, list) and isinstance(tags, dict)):
        return None
    if not all(isinstance(word, str) for word in (fen, *moves, *tags.values())):
        return None
    return tags | {"FEN": str(fen)}, " ".join(moves)
