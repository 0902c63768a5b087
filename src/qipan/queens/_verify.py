"""Checks a placement. This shares nothing with the searches, and confirms their answers."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import filterfalse

import numpy as np
from numpy.typing import ArrayLike

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.files import display_name, read_bytes
from qipan._core.language import Message
from qipan._core.notices import about
from qipan._core.tables import board_text
from qipan.queens._io.read import parse_placements
from qipan.queens._puzzle import (
    CHUNK,
    Indices,
    Puzzle,
    checked_columns,
    checked_squares,
    integer_array,
)
from qipan.queens._results import Placement, Square, Verdict

# Numbers one family of lines from 0, given n, rows and columns.
_LineOf = Callable[[int, Indices, Indices], Indices]
_LINES: tuple[_LineOf, ...] = (
    lambda n, rows, columns: rows,
    lambda n, rows, columns: columns,
    lambda n, rows, columns: rows + columns,
    lambda n, rows, columns: rows - columns + (n - 1),
)


def verify(
    queens: ArrayLike | Placement | Puzzle | StrPath,
    *,
    n: int | None = None,
    origin: int = 0,
    encoding: str | None = None,
) -> Verdict:
    """Whether `queens` solves the n×n board; n is by default the number of entries.

    `queens` is each row's column (−1 for an empty row), or (row, column) pairs. They count from
    `origin`; the verdict counts from 0. It may also be a Placement, a Puzzle (for its given queens)
    or a file. Of a file with several placements, the verdict is on the first that fails, or else
    on the first. Raises InputError for what is no placement, or is off the board.
    """
    if isinstance(queens, str | os.PathLike):
        verdicts = verify_all(queens, n=n, origin=origin, encoding=encoding)
        first = next(verdicts)
        return next(filterfalse(None, verdicts), first) if first else first
    if isinstance(queens, Placement | Puzzle):
        placed = queens.given if isinstance(queens, Puzzle) else queens.queens
        return _judge(() if placed is None else placed, queens.n if n is None else n, 0)
    return _judge(queens, n, origin)


def verify_all(
    source: StrPath | bytes, *, n: int | None = None, origin: int = 0, encoding: str | None = None
) -> Iterator[Verdict]:
    """A verdict on each placement in a file, or in its bytes; `-` is standard input.

    Bare numbers count from `origin`. Iterating raises InputError at what is no placement.
    """
    if isinstance(source, bytes):
        text, name = board_text(source, Message("the text"), encoding), ""
    else:
        text = board_text(read_bytes(source), name := display_name(source), encoding)
    verdicts = (
        _judge(written.queens, written.n if n is None else n, written.origin)
        for written in parse_placements(text, origin)
    )
    while True:
        with about(name) if name else nullcontext():
            verdict = next(verdicts, None)
        if verdict is None:
            return
        yield verdict


def _judge(queens: ArrayLike, n: int | None, origin: int) -> Verdict:
    origin = whole_number(origin, "origin", 0, 1)
    entries = integer_array(
        queens, Message("queens must be whole numbers: columns, or (row, column) pairs")
    )
    n = whole_number(len(entries) if n is None else n, "n", 0, limits.QUEENS_FIND_SIZE)
    if entries.ndim == 1 and len(entries):
        placement = checked_columns(n, entries, origin)
    else:
        placement = checked_squares(n, entries, Message("placed::queen"), origin)
    placed = sum(len(rows) for rows, _ in _chunks(placement))
    attack = find_attack(n, placement)
    return Verdict(n, attack is None and placed == n, placed, attack, placement)


def find_attack(n: int, placement: Indices) -> tuple[Square, Square] | None:
    """Two queens on one line, among each row's column or among (row, column) pairs."""
    for line_of in _LINES[placement.ndim == 1 :]:  # One column a row cannot share a row.
        taken = np.zeros(2 * n, bool)
        placed = 0
        for rows, columns in _chunks(placement):
            taken[line_of(n, rows, columns)] = True
            placed += len(rows)
        if np.count_nonzero(taken) < placed:
            on_line = _queens_on(n, placement, line_of, _shared_line(n, placement, line_of))
            return next(on_line), next(on_line)
    return None


def _shared_line(n: int, placement: Indices, line_of: _LineOf) -> int:
    taken = np.zeros(2 * n, bool)
    for rows, columns in _chunks(placement):
        lines = np.sort(line_of(n, rows, columns))
        again = taken[lines]
        again[1:] |= lines[1:] == lines[:-1]
        if again.any():
            break
        taken[lines] = True
    return int(lines[again.argmax()])


def _queens_on(n: int, placement: Indices, line_of: _LineOf, line: int) -> Iterator[Square]:
    for rows, columns in _chunks(placement):
        for index in np.flatnonzero(line_of(n, rows, columns) == line):
            yield int(rows[index]), int(columns[index])


def _chunks(placement: Indices) -> Iterator[tuple[Indices, Indices]]:
    for first in range(0, len(placement), CHUNK):
        part = placement[first : first + CHUNK]
        if part.ndim == 2:
            yield part[:, 0], part[:, 1]
        else:
            occupied = part >= 0
            yield np.arange(first, first + len(part), dtype=np.int32)[occupied], part[occupied]
