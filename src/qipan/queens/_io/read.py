"""Reads puzzles and placements, in whichever of the known forms they come."""

import os
import re
from collections.abc import Iterator

import numpy as np

from qipan._core.arguments import StrPath
from qipan._core.files import display_name, read_bytes
from qipan._core.language import Message
from qipan._core.notices import about
from qipan._core.tables import board_text
from qipan._core.text import narrow
from qipan.errors import InputError
from qipan.queens._io.formats import is_json, is_param, parse_json, parse_param
from qipan.queens._io.grids import body_of, grids_in, puzzle_of
from qipan.queens._io.placements import Unchecked, is_answer, placements_in
from qipan.queens._puzzle import Puzzle


def read_puzzle(
    path: StrPath,
    *,
    diagonals: int | None = None,
    ones: str | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """The puzzle in a CSPLib `.param` file, a JSON object or a typed grid; `-` is standard input.

    With `diagonals`, only that many of the file's `diags` are excluded, from the first. In a grid
    of 1 and 0, `ones` are "queens" (by default), "free" or "blocked". Without `encoding`, the bytes
    tell. Raises InputError, which names the file and the cause, if it cannot be read as a puzzle.
    """
    text = board_text(read_bytes(path), display_name(path), encoding)
    with about(display_name(path)):
        return parse_puzzle(text, diagonals=diagonals, ones=ones)


def parse_puzzle(text: str, *, diagonals: int | None = None, ones: str | None = None) -> Puzzle:
    """The same as `read_puzzle`, from the text itself. Raises InputError as that does."""
    if not isinstance(text, str):
        raise InputError(Message("text must be a string, not {text!r:.40}", text=text))
    text = _normalised(text)
    if is_json(text):
        return parse_json(text, diagonals)
    if is_param(text) and not is_answer(text):
        return parse_param(text, diagonals)
    if diagonals:
        raise InputError(Message("a grid lists no diagonals to take the first of"))
    if is_answer(text):
        queens, n, origin = next(placements_in(text, 0))
        if queens.ndim == 1:
            queens = np.column_stack((np.arange(len(queens)), queens - origin))
        return Puzzle(n or 0, given=queens)
    first, *others = grids_in(body_of(text))
    if others:
        raise InputError(
            Message(
                "line {number} begins a second board: give one puzzle", number=others[0][0].number
            )
        )
    return puzzle_of(first, ones)


def as_puzzle(
    source: Puzzle | StrPath, diagonals: int | None = None, encoding: str | None = None
) -> Puzzle:
    if isinstance(source, Puzzle):
        if diagonals is not None:
            raise InputError(Message("diagonals chooses among those of a file, not of a Puzzle"))
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            Message(
                "puzzle must be a Puzzle or the path of a file, not {source!r:.40}", source=source
            )
        )
    return read_puzzle(source, diagonals=diagonals, encoding=encoding)


def parse_placements(text: str, origin: int = 0) -> Iterator[Unchecked]:
    return placements_in(_normalised(text), origin)


def _normalised(text: str) -> str:
    return re.sub("(?m)^```.*", "", narrow(text).replace("\r\n", "\n").lower())
