"""Which methods work on a board, and with what share of the time."""

import math
from collections.abc import Callable
from functools import partial

from qipan import limits
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import working_memory
from qipan._core.words import dimensions
from qipan.errors import InputError, LimitError
from qipan.inarow._cells import Cells
from qipan.inarow._control.bounds import Bounds
from qipan.inarow._control.timesharing import Turn
from qipan.inarow._exact.dolls import Dolls
from qipan.inarow._exact.exhaustive import Exhaustive
from qipan.inarow._exact.mip import by_mip
from qipan.inarow._model import Model, line_count
from qipan.inarow._upper.local import LocalSearch
from qipan.inarow._upper.mending import mend
from qipan.inarow._upper.periodic import PatternSearch

METHODS = ("auto", "search", "dolls", "transfer", "mip", "cases", "paper")

_DEFAULT_MEMORY = 4 << 30
_MOST_FOLDED_ENTRIES = 1_500_000
_LEAST_MENDED_CELLS = 1500
_MOST_STREAMS = 32
_FAVOURITE = 16
_NARROW_SECTION = 8
# Past so many lines HiGHS gets nowhere in any time that a user would wait.
_FLAT_MIP_LINES = 8000
_SOLID_MIP_LINES = 1500
_EASY_MIP_LINES = 1200

Entry = tuple[Callable[[Turn], None], float]
"""A method, and its share of the time."""


def search_memory(memory: int | None) -> int:
    """The bytes that one search may take. The rest is for Python and the methods beside it."""
    return working_memory(memory, _DEFAULT_MEMORY, share=2 / 3)


class Methods:
    """Improves the bounds: `open` takes a moment, and then the `entries` share the time."""

    def __init__(self, bounds: Bounds, method: str, threads: int, memory: int, seed: int) -> None:
        self._bounds, self._board = bounds, bounds.board
        self._method, self._threads, self._memory, self._seed = method, threads, memory, seed
        self._exhaustive = Exhaustive(bounds, threads, memory)
        self._listable = self._board.size <= limits.INAROW_CELLS
        entries = line_count(self._board) * self._board.k
        self._small = self._listable and entries <= _MOST_FOLDED_ENTRIES
        self._model = Model.of(self._board) if self._small or method in ("dolls", "mip") else None
        self._flat = self._board.dims - len(self._board.short_axes) < 3
        self._require_possible()
        self._first_stream = self._stream(0)

    @property
    def certifying_share(self) -> float:
        """Proofs by cases close more boards with long lines than any method here does."""
        return _FAVOURITE if self._board.k > 4 and self._flat else 2

    def open(self, deadline: Deadline) -> None:
        """A little local search, which often finds the best board that any method will."""
        self._first_stream.open(deadline)

    def entries(self, seconds: float) -> list[Entry]:
        """The methods that are worth a part of so many seconds."""
        entries = self._exact_methods(seconds)
        if self._method in ("auto", "search", "cases"):
            entries += self._searches(max(1, self._threads - 1 if entries else self._threads))
        return entries

    def _require_possible(self) -> None:
        name = dimensions(self._board.shape)
        if self._method == "transfer" and not self._exhaustive.can_transfer(math.inf):
            if (self._board.k, self._board.dims, self._board.is_plain) != (3, 2, True):
                raise InputError(
                    Message("the transfer method needs k=3 and a full two-dimensional board")
                )
            raise LimitError(
                Message(
                    "{name} is too wide for a transfer in {memory:,} MB",
                    name=name,
                    memory=self._memory >> 20,
                )
            )
        if self._method == "dolls" and self._model and not Dolls.of(self._model, 0):
            raise LimitError(Message("{name} is too large for a Russian-doll search", name=name))

    def _stream(self, number: int) -> LocalSearch | PatternSearch:
        if self._model and self._small:
            return LocalSearch(self._model, self._bounds, self._seed, number)
        return PatternSearch(self._bounds, self._seed, number)

    def _searches(self, streams: int) -> list[Entry]:
        def search(number: int, turn: Turn) -> None:
            (self._stream(number) if number else self._first_stream).run(turn)

        entries: list[Entry] = [
            (partial(search, number), 1) for number in range(min(streams, _MOST_STREAMS))
        ]
        if self._listable and self._board.size >= _LEAST_MENDED_CELLS:
            entries.append((partial(mend, self._bounds, self._seed), 1))
        return entries

    def _exact_methods(self, seconds: float) -> list[Entry]:
        """Sweeps are strongest when lines are short, and the linear bound when they are long."""
        model, exhaustive = self._model, self._exhaustive
        auto = self._method == "auto"
        if self._method == "transfer" or (auto and exhaustive.can_transfer(seconds)):
            return [(exhaustive.transfer, 2 * _FAVOURITE)]
        entries: list[Entry] = []
        if model and (auto or self._method == "dolls"):
            entries.append(self._dolls(model, patient=not auto))
        most_lines = _FLAT_MIP_LINES if self._flat else _SOLID_MIP_LINES
        if model and (self._method == "mip" or (auto and len(model.lines) <= most_lines)):
            entries.append(self._mip(model))
        if auto and self._board.k in (3, 4):
            entries += [(partial(exhaustive.strips, ladder), 1) for ladder in exhaustive.ladders()]
        return entries

    def _dolls(self, model: Model, patient: bool) -> Entry:
        board = self._board
        promising = board.k <= 4 or board.size <= _NARROW_SECTION * max(board.shape)
        return partial(
            self._exhaustive.dolls, model, patient=patient
        ), _FAVOURITE if promising else 1

    def _mip(self, model: Model) -> Entry:
        removal = self._bounds.removal
        cells = removal if isinstance(removal, Cells) else removal.on(model.shape)
        promising = self._board.k > 4 and self._flat and len(model.lines) <= _EASY_MIP_LINES
        method = partial(by_mip, model, model.elements(cells), self._bounds)
        return method, _FAVOURITE / 2 if promising else 1
