"""One solution of an empty board of any size: by formula, or at random."""

from collections.abc import Iterator

import numpy as np

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan.queens._complete_kernel import Board, Repair
from qipan.queens._puzzle import CHUNK, Indices, read_only
from qipan.queens._results import OUT_OF_TIME, Placement, saved

ENDLESS = 2**63


def find(
    n: int,
    *,
    seed: int | None = None,
    time: float | None = None,
    output: StrPath | None = None,
    origin: int = 0,
) -> Placement:
    """A solution: by formula or, given a seed, a random one that the seed repeats.

    Random solutions are not equally likely. The file `output` gets the columns, counted from
    `origin`. Raises InputError for a bad argument or output, and LimitError for `n` past the limit.
    """
    n = whole_number(n, "n", 0, limits.QUEENS_FIND_SIZE)
    origin = whole_number(origin, "origin", 0, 1)
    return saved(_find(n, seed, Deadline(time)), output, origin)


def _find(n: int, seed: int | None, deadline: Deadline) -> Placement:
    start = kernel_seed(seed)
    if n in (2, 3):
        return Placement(n, "impossible", reason=Message("no solution exists for n = 2 or n = 3"))
    if seed is None:
        if (regular := by_formula(n, deadline)) is None:
            return Placement(n, "unknown", reason=OUT_OF_TIME)
        return Placement(n, "solved", read_only(regular), "formula")
    nothing = read_only(())
    queens = np.empty(n, np.int32)
    if Repair(Board(n, nothing, nothing, nothing, nothing), start).run(ENDLESS, queens, deadline):
        return Placement(n, "solved", read_only(queens), "local")
    return Placement(n, "unknown", reason=OUT_OF_TIME)


def kernel_seed(seed: int | None) -> int:
    return 0 if seed is None else whole_number(seed, "seed") % 2**64


def by_formula(n: int, deadline: Deadline) -> Indices | None:
    """The classical staircase of knight's moves, for any n but 2 and 3, unless time runs out."""
    queens = np.empty(n, np.int32)
    row = 0
    for run in _runs_of_columns(n):
        for first in range(0, len(run), CHUNK):
            if first and deadline():
                return None
            part = run[first : first + CHUNK]
            queens[row : row + len(part)] = np.arange(part.start, part.stop, 2, dtype=np.int32)
            row += len(part)
    return queens


def _runs_of_columns(n: int) -> Iterator[range]:
    """The odd columns and then the even ones, mended where the two stairs share diagonals."""
    if n % 6 == 2:
        runs = [(1, n), (2, 3), (0, 1), (6, n), (4, 5)]
    elif n % 6 == 3:
        runs = [(3, n), (1, 2), (4, n), (0, 3)]
    else:
        runs = [(1, n), (0, n)]
    return (range(start, stop, 2) for start, stop in runs)
