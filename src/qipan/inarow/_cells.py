"""Shapes, and sets of cells.

A cell is a tuple of coordinates in the shape's order. Its *index* is its place in row-major order.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.text import narrow
from qipan._core.words import dimensions, labelled
from qipan.errors import InputError, LimitError

Shape = tuple[int, ...]
Cell = tuple[int, ...]
ShapeLike = str | int | Iterable[int]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_CELLS_PER_BATCH = 1 << 16


def to_shape(value: ShapeLike) -> Shape:
    """The sides of a board, from text such as `6x7x6`, from one number or from several."""
    sides: Iterable[object]
    if isinstance(value, str):
        words = re.split(r"\s*[x×✕*,]\s*", narrow(value).strip().strip("()[]").strip().lower())
        if not all(re.fullmatch(r"[+-]?[0-9]{1,100}", word) for word in words):
            raise InputError(
                Message("{value!r:.40} is not a shape such as 13x17 or 6x7x6", value=value)
            )
        sides = map(int, words)
    else:
        sides = value if isinstance(value, Iterable) else [value]
    shape = tuple(whole_number(side, Message("a side"), 1, limits.INAROW_SIDE) for side in sides)
    whole_number(len(shape), Message("the number of dimensions"), 1, limits.INAROW_DIMENSIONS)
    return shape


def require_listable(shape: Shape, advice: str = "") -> None:
    """Refuse a board that is too large to hold cell by cell."""
    if (size := math.prod(shape)) > limits.INAROW_CELLS:
        excess = Message(
            "{shape} has {size:,} cells, past the limit of {limit:,}",
            shape=dimensions(shape),
            size=size,
            limit=limits.INAROW_CELLS,
        )
        raise LimitError(labelled(excess, advice) if advice else excess)


class Cells(Sequence[Cell]):
    """An immutable set of cells, in row-major order, at eight bytes a cell.

    It reads as a sequence of tuples. `numpy.asarray` turns it into one row of coordinates a cell.

    Attributes:
        shape: The sides of their board.
        indices: Each cell's place in row-major order, rising.
    """

    __slots__ = ("indices", "shape")
    shape: Shape
    indices: Indices

    def __init__(self, shape: Shape, indices: ArrayLike = ()) -> None:
        """`indices` must rise strictly."""
        self.shape = shape
        self.indices = np.array(indices, np.intp)
        self.indices.flags.writeable = False

    @classmethod
    def where(cls, mask: Mask) -> "Cells":
        """The cells at which an array is true."""
        return cls(mask.shape, np.flatnonzero(mask))

    @classmethod
    def of(cls, shape: Shape, cells: Iterable[Iterable[int]]) -> "Cells":
        """The given cells. Raises `InputError` if one is not on the board."""
        if isinstance(cells, Cells) and cells.shape == shape:
            return cells
        if not isinstance(cells, Iterable):
            raise InputError(Message("{cells!r:.40} is not a list of cells", cells=cells))
        indices = {_index(shape, cell) for cell in cells}
        if indices:
            require_listable(shape)
        return cls(shape, sorted(indices))

    def mask(self) -> Mask:
        """An array of the board's shape that is true at these cells. May raise `LimitError`."""
        require_listable(self.shape)
        mask = np.zeros(self.shape, np.bool_)
        mask.flat[self.indices] = True
        return mask

    def repeated(self, shape: Shape) -> "Cells":
        """These cells as a pattern that repeats over a board of `shape`. May raise `LimitError`."""
        return Cells.where(tiled(self.mask(), shape))

    def __reduce__(self) -> tuple[Any, ...]:
        return Cells, (self.shape, self.indices)

    def __len__(self) -> int:
        return len(self.indices)

    @overload
    def __getitem__(self, place: int) -> Cell: ...
    @overload
    def __getitem__(self, place: slice) -> list[Cell]: ...
    def __getitem__(self, place: int | slice) -> Cell | list[Cell]:
        if not isinstance(place, slice):
            return tuple(map(int, np.unravel_index(self.indices[place], self.shape)))
        indices = self.indices[place]
        axes = np.unravel_index(indices, self.shape) if len(indices) else ()
        return list(zip(*(axis.tolist() for axis in axes), strict=True))

    def __iter__(self) -> Iterator[Cell]:
        for start in range(0, len(self), _CELLS_PER_BATCH):
            yield from self[start : start + _CELLS_PER_BATCH]

    def __contains__(self, cell: object) -> bool:
        try:
            index = _index(self.shape, cell)
        except InputError:
            return False
        place = int(np.searchsorted(self.indices, index)) if len(self) else 0
        return place < len(self) and bool(self.indices[place] == index)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if not len(self):
            return np.zeros((0, len(self.shape)), dtype or np.intp)
        return np.stack(np.unravel_index(self.indices, self.shape), axis=1, dtype=dtype)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Cells):
            return self.shape == other.shape and np.array_equal(self.indices, other.indices)
        return isinstance(other, list | tuple) and self[:] == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(self[:]) if len(self) <= 100 else f"<{len(self):,} cells>"


def tiled(unit: Mask, shape: Shape) -> Mask:
    """`unit`, repeated and cut to fill `shape`."""
    require_listable(shape)
    unit = unit[tuple(slice(side) for side in shape)]
    return np.pad(unit, [(0, end - at) for at, end in zip(unit.shape, shape, strict=True)], "wrap")


def _index(shape: Shape, cell: object) -> int:
    coordinates = tuple(cell) if isinstance(cell, Iterable) else (cell,)
    if len(coordinates) != len(shape) or not all(
        isinstance(coordinate, SupportsIndex) and 0 <= int(coordinate) < side
        for coordinate, side in zip(coordinates, shape, strict=True)
    ):
        raise InputError(
            Message(
                "{cell!r:.40} is not a cell of a {shape} board", cell=cell, shape=dimensions(shape)
            )
        )
    index = 0
    for coordinate, side in zip(coordinates, shape, strict=True):
        index = index * side + int(coordinate)
    return index
