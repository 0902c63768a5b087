"""The long search by cases: one tree for each lower bound, in units of work that `jobs` can run.

All trees of a board share their top, which has a few thousand open cases. A unit closes one of them
for one bound. Its value is the number of cases that this took or, if it finds a board that beats
the bound, the complement of that board's bit mask. Each case is verified in integers, but no sum
is kept, so the search leaves no proof.
"""

import math
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from random import Random
from sys import maxsize
from threading import Lock
from time import perf_counter

import numpy as np

from qipan._core.arguments import StrPath
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.words import dimensions
from qipan._version import __version__
from qipan.errors import InputError, UnavailableError
from qipan.inarow._board import Board, find_line
from qipan.inarow._cases import Keep
from qipan.inarow._cells import Cells, Shape
from qipan.inarow._control.bounds import Bounds
from qipan.inarow._proofs import flat_brancher
from qipan.inarow._results import CaseTree
from qipan.jobs import Batch, LocalWorkers, Problem, Stages, Workers

# Clients call this by name on workers that may run another release: keep name and signature.
_WORKER_ENTRY = "qipan.inarow._exact.cases:close_for_client"
_LEAST_UNITS = 2000
_CUTOFF_STEP = 0.5


class Top:
    """The top of a board's trees. Every machine grows the same one, and `scheme` names it."""

    def __init__(self, board: Board, deadline: Deadline) -> None:
        """Raises `TimeoutError` at the deadline."""
        self._brancher = flat_brancher(board)
        self.cutoff: float = math.floor(self._brancher.relaxed())
        """Each open case is estimated to remove more."""
        ends = 0
        while ends < _LEAST_UNITS and (not ends or self.cutoff < board.size):
            self.cutoff += _CUTOFF_STEP
            tree = self._brancher.tree(self.cutoff, Keep.OUTLINE)
            if not tree.grow(maxsize, deadline):
                raise TimeoutError
            ends = tree.closed_cases()
        self._outline = np.array(tree.outline(), np.intc)
        # In a random order, the units that are done are a fair sample of them all.
        dice = Random(0)
        self._ends = sorted(range(ends), key=lambda _: dice.random())
        marks = (board.empty.indices, [-1], board.fixed.indices, [-1], self._outline)
        self.scheme = f"cases-1-{zlib.crc32(np.concatenate(marks).astype('<i4').tobytes()):08x}"
        name = f"{board.k} in a row on {dimensions(board.shape, 'x')}, cells:"
        self.problem = Problem(name, board.size, self.scheme, (board.size + 1) * ends)

    def units(self, bound: int) -> range:
        return range(bound * len(self._ends), (bound + 1) * len(self._ends))

    def bound_of(self, unit: int) -> int:
        return unit // len(self._ends)

    def compute(self, units: range, deadline: Deadline) -> Batch:
        started, values = perf_counter(), []
        for unit in units:
            tree = self._brancher.tree(self.bound_of(unit) - 1, Keep.COUNT)
            tree.narrow(self._outline, self._ends[unit % len(self._ends)])
            if tree.grow(maxsize, deadline):
                values.append(tree.closed_cases())
            elif (removed := tree.board()) is not None:
                values.append(~sum(1 << cell for cell in removed))
            else:
                break
        return Batch(units.start, values, __version__, "cases", perf_counter() - started)


class CaseSearch:
    """Raises the lower bound a stone at a time. What the ledger holds counts from the start."""

    def __init__(
        self,
        stack: ExitStack,
        bounds: Bounds,
        checkpoint: StrPath | None,
        deadline: Deadline,
        progress: Callable[[CaseTree], None],
    ) -> None:
        """Raises `TimeoutError` if the deadline comes before the units are known."""
        self._bounds, self._board, self._progress = bounds, bounds.board, progress
        self._top = Top(self._board, deadline)
        self._trees: dict[int, CaseTree] = {}
        self._done: defaultdict[int, int] = defaultdict(int)
        self._stage = Deadline()
        self._bound = 0
        self._stages = Stages(stack, self._top.problem, checkpoint)
        for batch in self._stages.resumed:
            self._record(batch)

    def run(self, threads: int, client: object, deadline: Deadline) -> None:
        bounds = self._bounds
        while not (bounds.closed or deadline()):
            # A bound below the top's cutoff would cost no less than the one at it.
            least = max(bounds.lower + 1, math.floor(self._top.cutoff) + 1, *self._trees)
            self._bound, self._stage = min(least, bounds.upper), deadline.within()
            self._progress(self._trees.setdefault(self._bound, CaseTree(self._bound)))
            units = self._top.units(self._bound)
            self._stages.run(units, self._workers(threads, client), self._stage, self._record)

    def _workers(self, threads: int, client: object) -> Workers:
        if client is None:
            return LocalWorkers(self._top.compute, threads)
        from qipan.jobs import ClusterWorkers

        board = self._board
        typed = (tuple(cells.indices.tolist()) for cells in (board.empty, board.fixed))
        return ClusterWorkers(
            client, _WORKER_ENTRY, (self._top.scheme, board.shape, board.k, *typed)
        )

    def _record(self, batch: Batch) -> None:
        for unit, value in zip(batch.units, batch.values, strict=True):
            if value < 0:
                self._offer(~value)
                continue
            bound = self._top.bound_of(unit)
            self._done[bound] += 1
            tree = self._trees.get(bound, CaseTree(bound))
            self._trees[bound] = tree = replace(
                tree,
                closed=self._done[bound] / len(self._top.units(bound)),
                cases=tree.cases + value,
                seconds=tree.seconds + batch.seconds / len(batch.values),
            )
            if tree.closed == 1:
                self._bounds.prove(bound, "cases")
        if self._bounds.upper < self._bound:
            self._stage.cancel()
        if self._bound:
            self._progress(self._trees[self._bound])

    def _offer(self, mask: int) -> None:
        board = self._board
        removed = Cells(board.shape, [cell for cell in range(board.size) if mask >> cell & 1])
        if find_line(board.without(removed).stones(), board.k):
            raise InputError(Message("the ledger or a worker gives a board that has a line left"))
        self._bounds.offer(removed, "cases")


_worker_lock = Lock()


@lru_cache(maxsize=2)
def _worker_top(shape: Shape, k: int, empty: tuple[int, ...], fixed: tuple[int, ...]) -> Top:
    return Top(Board(shape, k, Cells(shape, empty), Cells(shape, fixed)), Deadline())


def close_for_client(
    scheme: str,
    shape: Shape,
    k: int,
    empty: tuple[int, ...],
    fixed: tuple[int, ...],
    first: int,
    stop: int,
    seconds: float | None,
) -> Batch:
    with _worker_lock:  # The first thread grows the top, and the others wait for it.
        top = _worker_top(tuple(shape), k, tuple(empty), tuple(fixed))
    if top.scheme != scheme:
        raise UnavailableError(
            Message(
                "Qipan {version} does not know the unit scheme {scheme}",
                version=__version__,
                scheme=scheme,
            )
        )
    return top.compute(range(first, stop), Deadline(seconds))
