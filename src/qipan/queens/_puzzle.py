"""A board to complete: its given queens, blocked squares and excluded diagonals."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.results import Drawable
from qipan._core.words import clauses
from qipan.errors import InputError

Indices: TypeAlias = NDArray[np.int32]

CHUNK = 1 << 20
"""Huge arrays are handled this many entries at a time, so that Ctrl-C is heard between."""


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Puzzle(Drawable):
    """An n×n board on which n queens are wanted. Rows and columns count from 0.

    Each list is kept as a sorted, read-only array. Making one raises InputError for what is off the
    board, and LimitError if `n` is past the limit.

    Attributes:
        n: the board's side.
        given: the queens that stand already, as (row, column) pairs.
        blocked: the squares that may take no queen, as such pairs.
        sums: the values of row + column where no queen may stand.
        differences: the same, of row − column.
    """

    n: int
    given: Indices
    blocked: Indices
    sums: Indices
    differences: Indices

    def __init__(
        self,
        n: int,
        *,
        given: ArrayLike = (),
        blocked: ArrayLike = (),
        sums: ArrayLike = (),
        differences: ArrayLike = (),
    ) -> None:
        n = whole_number(n, "n", 0, limits.QUEENS_COMPLETE_SIZE)
        vars(self).update(
            n=n,
            given=_distinct_squares(n, checked_squares(n, given, Message("given queen"))),
            blocked=_distinct_squares(n, checked_squares(n, blocked, Message("blocked square"))),
            sums=checked_diagonals(sums, Message("diagonal::sum"), range(2 * n - 1)),
            differences=checked_diagonals(
                differences, Message("diagonal::difference"), range(1 - n, n)
            ),
        )

    def _contents(self) -> tuple[int | bytes, ...]:
        parts = (self.given, self.blocked, self.sums, self.differences)
        return (self.n, *(part.tobytes() for part in parts))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        return (
            f"<Puzzle {self.n}×{self.n}: {len(self.given)} given, {len(self.blocked)} blocked,"
            f" {len(self.sums) + len(self.differences)} excluded diagonals>"
        )


def read_only(indices: ArrayLike) -> Indices:
    array = np.ascontiguousarray(indices, dtype=np.int32)
    array.flags.writeable = False
    return array


def integer_array(values: object, problem: str) -> NDArray[np.integer]:
    """`values` as an array of integers; anything else is refused with the message `problem`."""
    try:
        array = np.asarray(values)
        if array.ndim == 0:  # NumPy does not look inside sets and iterators.
            array = np.asarray(list(array.item()))
    except (TypeError, ValueError):
        raise InputError(problem) from None
    if array.ndim == 0 or isinstance(values, str | bytes | dict):
        raise InputError(problem)
    if len(array) == 0:
        return np.zeros(0, np.int32)
    if array.dtype.kind not in "iu":
        raise InputError(problem)
    return array


def checked_squares(n: int, pairs: object, name: str, origin: int = 0) -> Indices:
    """(row, column) `pairs`, which count from `origin`, as an array that counts from 0."""
    problem = Message(
        "each {name} must be a pair of whole numbers on the board: a row and a column", name=name
    )
    squares = integer_array(pairs, problem)
    if len(squares) == 0:
        return read_only(squares.reshape(0, 2))
    if squares.shape[1:] != (2,):
        raise InputError(problem)
    outside = ((squares < origin) | (squares >= n + origin)).any(axis=1)
    if outside.any():
        row, column = squares[outside.argmax()]
        raise InputError(
            Message(
                "the {name} ({row}, {column}) is off the board, whose rows and columns run from "
                "{first} to {last}",
                name=name,
                row=row,
                column=column,
                first=origin,
                last=n - 1 + origin,
            )
        )
    return read_only(squares.astype(np.int32) - origin)


def checked_columns(n: int, columns: NDArray[np.integer], origin: int = 0) -> Indices:
    """Each row's column, counted from 0, with −1 for an empty row."""
    if len(columns) > n:
        raise InputError(
            Message(
                "{columns:,} columns are given for a board of {n:,} rows", columns=len(columns), n=n
            )
        )
    if origin == 0 and columns.min() >= -1 and columns.max() < n:
        return read_only(columns.astype(np.int32))
    outside = ((columns < origin) & (columns != -1)) | (columns >= n + origin)
    if outside.any():
        row = int(outside.argmax())
        problem = Message(
            "row {row} has its queen in column {column}, but the columns run from {first} to "
            "{last}",
            row=row + origin,
            column=columns[row],
            first=origin,
            last=n - 1 + origin,
        )
        hint = Message("if they count from 1, say so with origin 1") if columns[row] == n else ""
        raise InputError(clauses(problem, hint))
    return read_only(np.maximum(columns.astype(np.int32) - origin, -1))


def _distinct_squares(n: int, squares: Indices) -> Indices:
    rows, columns = squares.T.astype(np.int64)
    return read_only(np.column_stack(np.divmod(_distinct(rows * n + columns), max(n, 1))))


def checked_diagonals(values: object, name: str, allowed: range) -> Indices:
    least, most = allowed.start, allowed.stop - 1
    problem = Message(
        "each excluded {name} must be a whole number from {least} to {most}",
        name=name,
        least=least,
        most=most,
    )
    numbers = integer_array(values, problem)
    if numbers.ndim != 1:
        raise InputError(problem)
    outside = (numbers < least) | (numbers > most)
    if outside.any():
        raise InputError(
            Message("{problem}, not {value}", problem=problem, value=numbers[outside.argmax()])
        )
    return read_only(_distinct(numbers))


def _distinct(numbers: NDArray[np.integer]) -> NDArray[np.integer]:
    # np.unique hashes, which is many times slower than this on millions of integers.
    ordered = np.sort(numbers)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))
