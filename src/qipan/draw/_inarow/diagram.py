"""What a picture of stones shows, whichever result it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qipan._core.language import Message, tr
from qipan._core.words import dimensions, listed
from qipan.errors import InputError
from qipan.inarow import Cells, Report

Cell = tuple[int, ...]
Shape = tuple[int, ...]
Line = Sequence[Cell]


class Mark(IntEnum):
    STONE = 0
    REMOVED = 1
    EMPTY = 2
    FIXED = 3
    GIVEN = 4
    ALWAYS = 5
    NEVER = 6
    OPTIONAL = 7


MEANINGS = {
    Mark.STONE: Message("legend::stone"),
    Mark.REMOVED: Message("legend::removed"),
    Mark.EMPTY: Message("legend::empty"),
    Mark.FIXED: Message("legend::fixed stone"),
    Mark.GIVEN: Message("legend::removed first"),
    Mark.ALWAYS: Message("legend::must remove"),
    Mark.NEVER: Message("legend::must keep"),
    Mark.OPTIONAL: Message("legend::optional"),
}
REMOVALS = (Mark.REMOVED, Mark.GIVEN, Mark.ALWAYS)


class Layout(NamedTuple):
    """A sum of lines, and the stones that it shows to stay, their mirror images included."""

    lines: list[list[Cell]]
    weights: list[int]
    spared: list[Cell]


class Block(NamedTuple):
    """A box with an argument of its own, whose cells count from the box's `corner`."""

    corner: Cell
    shape: Shape
    layouts: list[Layout]


class Excerpt(NamedTuple):
    """The part of a board that a picture has room for, always as layers of rows."""

    marks: NDArray[np.uint8]
    names: tuple[range, ...]
    """The numbers of its layers, rows and columns, as the reader counts them."""
    line: list[Cell]
    """The cells of the surviving line that it holds, as places in `marks`."""
    note: str
    """Says which part it is, unless it is the whole board."""

    @property
    def present(self) -> list[Mark]:
        return [Mark(int(mark)) for mark in np.flatnonzero(np.bincount(self.marks.ravel()))]


@dataclass(frozen=True)
class Diagram:
    shape: Shape
    k: int
    title: str
    caption: str
    origin: int
    cells: Mapping[Mark, Cells] | None
    """The cells that hold anything but a plain stone; None if the result does not list them."""
    line: Line = ()
    """A line that survives."""
    unit: Shape | None = None
    """The period with which the removals repeat."""
    blocks: Sequence[Block] = ()
    """The parts of the lower bound's argument."""
    endless: bool = False
    """Whether the board is only a part of one on which `unit` repeats for ever."""
    report: Report | None = None
    """What a page writes up, where a figure shows only its board."""

    def excerpt(self, sides: Shape) -> Excerpt:
        """At most `sides` layers, rows and columns, about the surviving line or the corner."""
        if self.cells is None:
            raise InputError(Message("there is no picture of a board whose cells were not listed"))
        shape = solid(self.shape, 1)
        line = [solid(cell) for cell in self.line]
        focus = line[len(line) // 2] if line else (0, 0, 0)
        spans = [_span(*axis) for axis in zip(shape, sides, focus, strict=True)]
        marks = np.zeros([len(span) for span in spans], np.uint8)
        part = tuple(slice(span.start, span.stop) for span in spans)
        for mark, cells in self.cells.items():
            if cells:
                marks[cells.mask().reshape(shape)[part]] = mark
        names = tuple(range(span.start + self.origin, span.stop + self.origin) for span in spans)
        places = [
            tuple(map(range.index, spans, cell))
            for cell in line
            if all(map(range.__contains__, spans, cell))
        ]
        return Excerpt(marks, names, places, self._note(names))

    def _note(self, names: Sequence[range]) -> str:
        layers, rows, columns = ({"first": span[0], "last": span[-1]} for span in names)
        spans = (
            tr("layers {first} to {last}", **layers),
            tr("rows {first} to {last}", **rows),
            tr("columns {first} to {last}", **columns),
        )
        axes = zip(spans, names, solid(self.shape, 1), strict=True)
        cut = [text for text, span, side in axes if len(span) < side]
        shape = dimensions(self.shape, "x")
        return tr("Shown: {part} of {shape}.", part=listed(cut), shape=shape) if cut else ""


def solid(values: tuple[int, ...], filler: int = 0) -> tuple[int, ...]:
    """A cell or a shape with three axes, however many it had."""
    return (filler,) * (3 - len(values)) + tuple(values)


def _span(side: int, room: int, focus: int) -> range:
    start = max(0, min(focus - room // 2, side - room))
    return range(start, min(side, start + room))
