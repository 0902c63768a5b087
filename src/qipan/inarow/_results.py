"""What the library's calls return."""

from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

import numpy as np

from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.results import Drawable, attributes
from qipan.errors import InputError
from qipan.inarow._board import Board, directions_served
from qipan.inarow._cells import Cell, Cells, Shape


@dataclass(frozen=True, repr=False)
class _Answer(Drawable):
    board: Board = field(repr=False)

    @property
    def shape(self) -> Shape:
        """The board's sides."""
        return self.board.shape

    @property
    def k(self) -> int:
        """The length of a line."""
        return self.board.k

    def __repr__(self) -> str:
        names = ("shape", "k", *(field.name for field in fields(self) if field.repr))
        parts = (f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({', '.join(parts)})"


@public
@dataclass(frozen=True)
class CaseTree:
    """How far a long search has got with the tree of cases that would prove a lower bound.

    Attributes:
        bound: The lower bound.
        closed: The share of the tree's units that are closed, from 0 to 1.
        cases: The cases in those units.
        seconds: The time that they took, added up over threads, workers and earlier runs.
    """

    bound: int
    closed: float = 0.0
    cases: int = 0
    seconds: float = field(default=0.0, compare=False)

    @property
    def seconds_left(self) -> float | None:
        """An estimate of what the other units will take one thread. None if none is closed."""
        return self.seconds * (1 / self.closed - 1) if self.closed else None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints under `tree`."""
        return attributes(self, "bound", "closed", "cases", "seconds", "seconds_left")


@dataclass(frozen=True, repr=False)
class Solution(_Answer):
    """The best board found, and how far from the best possible it can be.

    Attributes:
        board: The question: the board before any removal.
        upper: The number of stones removed.
        lower: No valid board removes fewer.
        certified: The lower bound that `proof` establishes. A search can put `lower` above it.
        removed: The stones removed, unless they were not asked for.
        method: What found the board or, if it is optimal, what showed that.
        line: A line that survives. Only `paper` can leave one, and `upper` is then no bound.
        interrupted: Whether Ctrl-C ended the search.
        proof: The document that `qipan.check` verifies, if it was asked for.
        better: For `paper`, a smaller number of removals that will do, if one was found.
        tree: For a long search, how far it got with its last lower bound.
    """

    upper: int
    lower: int
    certified: int
    removed: Cells | None
    method: str
    line: tuple[Cell, ...] | None = None
    interrupted: bool = False
    proof: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    better: int | None = field(default=None, repr=False, compare=False)
    _served: tuple[int, ...] | None = field(default=None, repr=False, compare=False)
    tree: CaseTree | None = field(default=None, repr=False, compare=False)

    @property
    def valid(self) -> bool:
        """Whether no line survives."""
        return self.line is None

    @property
    def optimal(self) -> bool:
        """Whether it is established that no valid board removes fewer stones."""
        return self.valid and self.lower == self.upper

    def served(self) -> tuple[int, ...]:
        """For each stone in `removed`, the number of directions that it serves fully.

        It does so when it lies on a line in that direction, and is the only gap in every such line.
        Raises `InputError` if the cells were not asked for.
        """
        if self._served is not None:
            return self._served
        if self.removed is None:
            raise InputError(Message("the directions served need the removed cells"))
        return directions_served(self.board, self.removed)

    def to_dict(self, *, packed: bool = False) -> dict[str, Any]:
        """What `--json` prints. If `packed`, sets of cells stay `Cells`, which are far smaller."""
        keys = ("shape", "k", "upper", "lower", "certified", "optimal", "method", "valid", "line")
        record = attributes(self, *keys) | ({} if self.valid else {"upper": None})
        if self.tree is not None:
            record["tree"] = self.tree.to_dict()
        cells = {"removed": self.removed}
        if not self.board.is_plain:
            cells |= {"empty": self.board.empty, "fixed": self.board.fixed}
        record |= cells if packed else _listed(**cells)
        return record if self._served is None else record | {"served": list(self._served)}


@public
@dataclass(frozen=True, repr=False)
class TableRow(_Answer):
    """The bounds for one board of a table.

    Attributes:
        board: The question: the board before any removal.
        upper: The number of stones that the best board removes.
        lower: No valid board removes fewer.
        certified: The lower bound that a proof file would establish.
        method: What found the board or, if it is optimal, what showed that.
        term: Its index in a b-file: the side that varies or, if several do, its place from 1.
    """

    upper: int
    lower: int
    certified: int
    method: str
    term: int = 0

    @property
    def optimal(self) -> bool:
        """Whether the bounds meet."""
        return self.lower == self.upper

    @property
    def kept(self) -> int:
        """The number of stones that the best board keeps."""
        return self.board.size - self.upper

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        solution = Solution(self.board, self.upper, self.lower, self.certified, None, self.method)
        return solution.to_dict() | {"kept": self.kept}


@dataclass(frozen=True, repr=False)
class Verdict(_Answer):
    """Whether a board is free of lines. It is true only if so.

    Attributes:
        board: The board that was checked, without the removed stones.
        line: k stones in a row that remain, if there are any.
    """

    line: tuple[Cell, ...] | None

    @property
    def valid(self) -> bool:
        """Whether no line remains."""
        return self.line is None

    def __bool__(self) -> bool:
        return self.valid

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        record = attributes(self, "shape", "k", "valid", "line")
        return record | {"empty_cells": len(self.board.empty)}


@dataclass(frozen=True, repr=False)
class Optima(_Answer):
    """Every optimal board, counted. What the time did not allow to establish is None.

    Attributes:
        board: The question: the board before any removal.
        upper: The number of stones that each of them removes, with the given ones.
        count: How many there are.
        classes: How many differ by more than a symmetry of the question.
        always: The stones that every one removes.
        never: The stones that every one keeps.
        optional: The other stones.
        given: The stones that were removed first.
        boards: The stones that each removes, for as many as were asked for.
    """

    upper: int
    count: int | None
    classes: int | None
    always: Cells | None
    never: Cells | None
    optional: Cells | None
    given: Cells
    boards: tuple[Cells, ...] = field(default=(), repr=False)

    @property
    def complete(self) -> bool:
        """Whether the time allowed both counts."""
        return self.classes is not None

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return (
            attributes(self, "shape", "k", "upper", "count", "classes")
            | _listed(always=self.always, never=self.never, optional=self.optional)
            | _listed(given=self.given)
            | {"complete": self.complete, "boards": list(map(_rows, self.boards))}
        )


@dataclass(frozen=True)
class Density(Drawable):
    """The best periodic pattern found, and how far from the best possible it can be.

    Attributes:
        k: The length of a line.
        dims: The number of dimensions.
        lower: No valid board, periodic or not, removes a smaller share.
        upper: The share that the pattern removes.
        period: The sides of the box that the pattern repeats.
        removed: The stones removed within one period.
        proof: The document that `qipan.check` verifies, if it was asked for.
    """

    k: int
    dims: int
    lower: Fraction
    upper: Fraction
    period: Shape
    removed: Cells
    proof: dict[str, Any] | None = field(default=None, repr=False, compare=False)

    @property
    def optimal(self) -> bool:
        """Whether the bounds meet."""
        return self.lower == self.upper

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return (
            attributes(self, "k", "dims")
            | {"lower": str(self.lower), "upper": str(self.upper)}
            | attributes(self, "optimal", "period")
            | _listed(removed=self.removed)
        )


def _listed(**sets: Cells | None) -> dict[str, Any]:
    return {key: _rows(cells) for key, cells in sets.items()}


def _rows(cells: Cells | None) -> Any:
    return None if cells is None else np.asarray(cells).tolist()
