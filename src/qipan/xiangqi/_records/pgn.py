"""Writes a record as PGN, in the dialect that Xiangqi programs share."""

import re
from collections.abc import Iterator
from itertools import starmap

from qipan import limits
from qipan._core.arguments import one_of
from qipan._core.language import Message
from qipan.errors import InputError, LimitError
from qipan.xiangqi._board import Board
from qipan.xiangqi._fen import START_FEN
from qipan.xiangqi._notation.writing import NOTATIONS, has_relative_names, name_and_push
from qipan.xiangqi._pieces import Color
from qipan.xiangqi._records.tags import result_of
from qipan.xiangqi._records.tree import Branching, Node

EMPTY_FEN = "9/9/9/9/9/9/9/9/9/9 w - - 0 1"
_FORMATS = {"chinese": "Chinese", "traditional": "Chinese", "wxf": "WXF", "iccs": "ICCS"}


def pgn_of(start: Board, given: dict[str, str], root: Branching, notation: str) -> str:
    one_of(notation, "notation", NOTATIONS)
    writer = _MoveWriter(start, notation)
    result = result_of(given.get("Result", "")) or "*"
    tags = {"Game": "Chinese Chess", "Event": given.get("Title", "")} | given
    if result != "*" or not tags.get("Result"):
        tags["Result"] = result
    if (fen := start.fen()) != START_FEN or "FEN" in tags:
        tags["FEN"] = fen
    tags["Format"] = _FORMATS[writer.notation]
    lines = [_tag(name, value) for name, value in tags.items()]
    lines += ["", *_comment(root.comment), *writer.lines(root.variations, 0), result, ""]
    return "\n".join(lines)


def pgn_of_page(given: dict[str, str], text: str) -> str:
    tags = {"Game": "Chinese Chess", "Event": given.get("Title", "")} | given | {"FEN": EMPTY_FEN}
    return "\n".join([*starmap(_tag, tags.items()), "", *_comment(text), "*", ""])


class _MoveWriter:
    def __init__(self, start: Board, notation: str) -> None:
        self._board = start
        self.notation = notation if has_relative_names(self._board) else "iccs"

    def lines(self, choices: list[Node], depth: int) -> list[str]:
        """The line of play that takes the first choice each time, with the others in brackets."""
        if depth > limits.NESTING:
            raise LimitError(
                Message("variations nest past the limit of {limit}", limit=limits.NESTING)
            )
        lines: list[str] = []
        board, played = self._board, 0
        indent, awaits_black = "  " * depth, False
        while choices:
            node, *others = choices
            asides = [indent + comment for comment in _comment(node.comment)]
            for other in others:
                variation = self.lines([other], depth + 1)
                variation[0] = f"{indent} ({variation[0].lstrip()}"
                asides += [*variation[:-1], variation[-1] + ")"]
            red, number = board.turn == Color.RED, board.fullmove_number
            name = self._push(node)
            if awaits_black:
                lines[-1] += f" {name}"
            else:
                lines.append(f"{indent}{number}.{'' if red else '..'} {name}")
            lines += asides
            choices, played, awaits_black = node.variations, played + 1, red and not asides
        for _ in range(played):
            board.pop()
        return lines

    def _push(self, node: Node) -> str:
        name = name_and_push(self._board, node.move, self.notation)
        if self.notation == "iccs" and self._board.is_standard:
            name = f"{name[:2]}-{name[2:]}".upper()
        return name + node.mark


def _tag(name: str, value: str) -> str:
    if not re.fullmatch(r"\w+", name):
        raise InputError(Message("{name!r:.40} cannot be the name of a PGN tag", name=name))
    escaped = one_line(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _comment(text: str) -> Iterator[str]:
    # PGN cannot escape a closing brace, and a line that starts with a bracket looks like a tag.
    if text:
        yield "{" + text.replace("{", "｛").replace("}", "｝").replace("\n[", "\n [") + "}"


def one_line(text: str) -> str:
    return " ".join(text.splitlines())
