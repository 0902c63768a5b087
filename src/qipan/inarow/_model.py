"""A board as a hitting-set problem: choose the fewest elements so that each line has one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qipan import limits
from qipan._core.language import Message
from qipan._core.words import dimensions
from qipan.errors import LimitError
from qipan.inarow._board import Board, line_starts
from qipan.inarow._cells import Cells, Indices, Shape
from qipan.inarow._highs import Programme


@dataclass(frozen=True)
class Model:
    shape: Shape
    cells: Indices
    """Each element's cell, rising: the stones that lie on a line and may be removed."""
    lines: NDArray[np.intc]
    """k elements a line. Where a stone is fixed, another element of the line is repeated."""

    @classmethod
    def of(cls, board: Board) -> "Model":
        """The model of a board that has no line of fixed stones."""
        if (lines := line_count(board)) * board.k > limits.INAROW_MODEL_ENTRIES:
            raise LimitError(
                Message(
                    "{shape} has {lines:,} lines of {k} stones, past the limit of {limit:,} "
                    "stones on the lines of one model",
                    shape=dimensions(board.shape),
                    lines=lines,
                    k=board.k,
                    limit=limits.INAROW_MODEL_ENTRIES,
                )
            )
        table = board.lines()
        if board.fixed:
            table[board.fixed.mask().ravel()[table]] = -1
            table = np.where(table < 0, table.max(axis=1, keepdims=True), table)
        used = np.zeros(board.size, np.bool_)
        used[table] = True
        return cls(board.shape, np.flatnonzero(used), (np.cumsum(used, dtype=np.intc) - 1)[table])

    @property
    def size(self) -> int:
        return len(self.cells)

    def coordinates(self) -> Indices:
        """One row for each axis, one column for each element."""
        return np.array(np.unravel_index(self.cells, self.shape))

    def entries(self) -> tuple[Indices, Indices]:
        """The line and the element of each incidence, line by line and without repeats."""
        lines = np.sort(self.lines, axis=1)
        distinct = np.diff(lines, axis=1, prepend=-1) > 0
        return np.nonzero(distinct)[0], lines[distinct].astype(np.intp)

    def relaxation(self) -> Programme:
        """The linear programme in which elements may be removed in part."""
        lines, elements = self.entries()
        count = len(self.lines)
        costs, factors = np.ones(self.size), np.ones(len(lines))
        return Programme(costs, lines, elements, factors, np.ones(count), np.full(count, np.inf))

    def removal(self, elements: ArrayLike) -> Cells:
        return Cells(self.shape, np.sort(self.cells[np.asarray(elements, np.intp)]))

    def elements(self, cells: Cells) -> Indices:
        """The elements among `cells`."""
        return np.flatnonzero(np.isin(self.cells, cells.indices))


def line_count(board: Board) -> int:
    if board.empty:
        stones = board.stones()
        return sum(
            int(np.count_nonzero(line_starts(stones, step, board.k))) for step in board.directions
        )
    total = 0
    for step in board.directions:
        starts = 1
        for side, move in zip(board.shape, step, strict=True):
            starts *= side - abs(move) * (board.k - 1)
        total += starts
    return total


def classes(size: int, groups: NDArray[np.integer]) -> Indices:
    """A class number for each of `size` elements, such that each row of `groups` lies in one class.

    Classes are numbered in the order of their first elements.
    """
    least = np.arange(size)
    while True:
        roots = least[groups]
        target = roots.min(axis=1, keepdims=True)
        if (roots == target).all():
            return np.asarray(np.cumsum(least == np.arange(size)) - 1)[least]
        np.minimum.at(least, roots.ravel(), np.broadcast_to(target, roots.shape).ravel())
        while not np.array_equal(jumped := least[least], least):
            least = jumped
