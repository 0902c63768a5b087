"""The problem: a board of stones, and the lines of k stones that must each lose one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.results import Drawable
from qipan.errors import InputError
from qipan.inarow._cells import Cell, Cells, Indices, Mask, Shape, ShapeLike, to_shape

Direction = tuple[int, ...]


def directions(dims: int) -> list[Direction]:
    """The steps along a line, one of each opposite pair: 1, 4 or 13 of them."""
    return [step for step in product((-1, 0, 1), repeat=dims) if step > (0,) * dims]


@dataclass(frozen=True, init=False)
class Board(Drawable):
    """A stone on every cell but the empty ones.

    Raises `InputError` for a bad shape or cell, and `LimitError` past a limit. So does a method
    that goes through the cells of a board that is too large to list.

    Attributes:
        shape: One to three sides. The last two are rows and columns.
        k: The length of a line.
        empty: The cells without a stone.
        fixed: The stones that must stay.
    """

    shape: Shape
    k: int
    empty: Cells
    fixed: Cells

    def __init__(
        self,
        shape: ShapeLike,
        k: int = 5,
        empty: Iterable[Iterable[int]] = (),
        fixed: Iterable[Iterable[int]] = (),
    ) -> None:
        sides = to_shape(shape)
        object.__setattr__(self, "shape", sides)
        object.__setattr__(self, "k", whole_number(k, "k", 2, limits.INAROW_K))
        object.__setattr__(self, "empty", Cells.of(sides, empty))
        object.__setattr__(self, "fixed", Cells.of(sides, fixed))
        if both := Cells(sides, np.intersect1d(self.empty.indices, self.fixed.indices, True)):
            raise InputError(Message("cell {cell} cannot be both empty and fixed", cell=both[0]))

    @property
    def dims(self) -> int:
        """The number of sides."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of cells."""
        return math.prod(self.shape)

    @property
    def is_plain(self) -> bool:
        """Whether every cell holds a stone that may be removed."""
        return not self.empty and not self.fixed

    @property
    def short_axes(self) -> tuple[int, ...]:
        """The axes along which no line fits."""
        return tuple(axis for axis, side in enumerate(self.shape) if side < self.k)

    @property
    def directions(self) -> list[Direction]:
        """The directions in which the board has room for a line."""
        return [
            step
            for step in directions(self.dims)
            if all(side >= self.k for side, move in zip(self.shape, step, strict=True) if move)
        ]

    def stones(self) -> Mask:
        """An array of the board's shape that is true where a stone stands."""
        return ~self.empty.mask()

    def lines(self) -> Indices:
        """Every line of k stones, as one row of rising row-major indices."""
        stones = self.stones()
        rows = [
            np.flatnonzero(line_starts(stones, step, self.k))[:, None]
            + stride(self.shape, step) * np.arange(self.k)
            for step in self.directions
        ]
        return np.concatenate(rows) if rows else np.zeros((0, self.k), np.intp)

    def without(self, cells: Iterable[Iterable[int]]) -> "Board":
        """The board once the stones on `cells` are removed. Raises `InputError` if one is fixed."""
        empty = self.empty.mask() | Cells.of(self.shape, cells).mask()
        return Board(self.shape, self.k, Cells.where(empty), self.fixed)


def stride(shape: Shape, step: Direction) -> int:
    """How far one step moves a cell's index."""
    return sum(move * math.prod(shape[axis + 1 :]) for axis, move in enumerate(step))


def shifted(stones: Mask, step: Direction, distance: int) -> Mask:
    """For each cell, whether a stone stands `distance` steps further on."""
    moves = [
        (max(-side, min(side, move * distance)), side)
        for move, side in zip(step, stones.shape, strict=True)
    ]
    ahead = np.zeros_like(stones)
    ahead[tuple(slice(max(0, -by), side - max(0, by)) for by, side in moves)] = stones[
        tuple(slice(max(0, by), side - max(0, -by)) for by, side in moves)
    ]
    return ahead


def line_starts(stones: Mask, step: Direction, k: int) -> Mask:
    """The cells from which k stones stand in a row. Each pass doubles the length known."""
    length = 1
    while length < k:
        distance = min(length, k - length)
        stones = stones & shifted(stones, step, distance)
        length += distance
    return stones


def find_line(stones: Mask, k: int) -> tuple[Cell, ...] | None:
    """Some k stones in a row, if there are any."""
    for step in directions(stones.ndim):
        starts = line_starts(stones, step, k)
        if starts.any():
            first = np.array(np.unravel_index(starts.argmax(), stones.shape))
            return tuple(tuple((first + np.multiply(step, i)).tolist()) for i in range(k))
    return None


def directions_served(board: Board, removed: Cells) -> tuple[int, ...]:
    """For each removed stone, the directions in which it breaks lines and shares none of them."""
    stones, gaps = board.stones(), removed.mask()
    served = np.zeros(board.shape, np.uint8)
    for step in board.directions:
        lines = line_starts(stones, step, board.k)
        gaps_on_line = np.zeros(board.shape, np.uint16)
        for distance in range(board.k):
            gaps_on_line += shifted(gaps, step, distance)
        shared = lines & (gaps_on_line > 1)
        served += _on_lines(lines, step, board.k) & ~_on_lines(shared, step, board.k)
    return tuple(served.flat[removed.indices].tolist())


def _on_lines(starts: Mask, step: Direction, k: int) -> Mask:
    cells = starts.copy()
    for distance in range(1, k):
        cells |= shifted(starts, step, -distance)
    return cells
