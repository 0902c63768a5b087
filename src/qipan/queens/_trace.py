"""The two textbook backtracking searches, one step at a time.

Both fill the rows from the top and try the columns from the left, so they visit the same squares.
They differ in how they learn whether a square is attacked.
"""

import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from itertools import islice
from typing import Any, Literal, NamedTuple

from qipan import limits
from qipan._core.arguments import one_of, whole_number
from qipan._core.deadline import Deadline
from qipan._core.results import Drawable


class Step(NamedTuple):
    """One step of a search.

    Attributes:
        kind: "place", "reject" (a square is refused), "backtrack" (a queen is lifted), "solution".
        row: that of the step's square. For a solution, that of the queen that completed it.
        column: that of the same square.
        queens: the columns of the queens that stand after the step, from the top row.
        attacker: the queen that attacks a rejected square.
        tests: the comparisons or look-ups that the step took.
    """

    kind: Literal["place", "reject", "backtrack", "solution"]
    row: int
    column: int
    queens: tuple[int, ...]
    attacker: tuple[int, int] | None = None
    tests: int = 0

    def to_dict(self) -> dict[str, Any]:
        """A line of what `qipan queens trace --json` prints."""
        attacker = None if self.attacker is None else list(self.attacker)
        return self._asdict() | {"queens": list(self.queens), "attacker": attacker}


def pairwise(n: int) -> Iterator[Step]:
    """Compare each square with every queen above it: up to three tests a queen."""
    queens: list[int] = []

    def attacker(row: int, column: int) -> tuple[int | None, int]:
        for above, other in enumerate(queens):
            clashes = [
                column == other,
                row - column == above - other,
                row + column == above + other,
            ]
            if any(clashes):
                return above, 3 * above + clashes.index(True) + 1
        return None, 3 * row

    def fill(row: int) -> Iterator[Step]:
        for column in range(n):
            above, tests = attacker(row, column)
            if above is not None:
                yield Step("reject", row, column, (*queens,), (above, queens[above]), tests)
                continue
            queens.append(column)
            yield Step("place", row, column, (*queens,), tests=tests)
            if row == n - 1:
                yield Step("solution", row, column, (*queens,))
            else:
                yield from fill(row + 1)
            queens.pop()
            yield Step("backtrack", row, column, (*queens,))

    return fill(0)


def arrays(n: int) -> Iterator[Step]:
    """Keep the row of the queen on each column and diagonal: up to three tests a square."""
    queens: list[int] = []
    on_column: list[int | None] = [None] * n
    on_rising: list[int | None] = [None] * (2 * n - 1)
    on_falling: list[int | None] = [None] * (2 * n - 1)

    def attacker(row: int, column: int) -> tuple[int | None, int]:
        holders = on_column[column], on_rising[row + column], on_falling[row - column + n - 1]
        for tests, above in enumerate(holders, 1):
            if above is not None:
                return above, tests
        return None, 3

    def mark(row: int, column: int, holder: int | None) -> None:
        on_column[column] = on_rising[row + column] = on_falling[row - column + n - 1] = holder

    def fill(row: int) -> Iterator[Step]:
        for column in range(n):
            above, tests = attacker(row, column)
            if above is not None:
                yield Step("reject", row, column, (*queens,), (above, queens[above]), tests)
                continue
            queens.append(column)
            mark(row, column, row)
            yield Step("place", row, column, (*queens,), tests=tests)
            if row == n - 1:
                yield Step("solution", row, column, (*queens,))
            else:
                yield from fill(row + 1)
            mark(row, column, None)
            queens.pop()
            yield Step("backtrack", row, column, (*queens,))

    return fill(0)


ALGORITHMS = {"pairwise": pairwise, "arrays": arrays}


@dataclass(frozen=True)
class Work:
    """What a run of steps adds up to. Only the five totals are compared.

    Attributes:
        placements: how many queens were put down.
        rejections: how many squares were refused.
        backtracks: how many queens were lifted.
        solutions: how often the board was full.
        tests: the comparisons or look-ups that all this took.
        n: the board's side, if known.
        algorithm: the search's name, if known.
    """

    placements: int = 0
    rejections: int = 0
    backtracks: int = 0
    solutions: int = 0
    tests: int = 0
    n: int | None = field(default=None, compare=False, repr=False)
    algorithm: str | None = field(default=None, compare=False, repr=False)

    def after(self, step: Step) -> "Work":
        """The totals with one more step."""
        return Work(
            self.placements + (step.kind == "place"),
            self.rejections + (step.kind == "reject"),
            self.backtracks + (step.kind == "backtrack"),
            self.solutions + (step.kind == "solution"),
            self.tests + step.tests,
            self.n,
            self.algorithm,
        )

    def to_dict(self) -> dict[str, Any]:
        """A line of what `qipan queens trace --summary --json` prints."""
        return {"n": self.n, "algorithm": self.algorithm} | asdict(self)


@dataclass(frozen=True)
class Trace(Drawable):
    """A search that runs afresh, and lazily, each time that it is iterated for its steps.

    Attributes:
        n: the board's side.
        algorithm: "pairwise" or "arrays".
        first: whether it ends at the first solution.
        limit: the most steps that it takes, or None.
    """

    n: int
    algorithm: str
    first: bool
    limit: int | None = None

    def __iter__(self) -> Iterator[Step]:
        for step in islice(ALGORITHMS[self.algorithm](self.n), self.limit):
            yield step
            if self.first and step.kind == "solution":
                return

    def work(self) -> Work:
        """What all its steps add up to."""
        return reduce(Work.after, self, Work(n=self.n, algorithm=self.algorithm))

    def compare(
        self, *, limit: int | None = None, time: float | None = None
    ) -> Iterator[tuple[Step, tuple[Work, ...]]]:
        """Each step, with the work so far of the "pairwise" and of the "arrays" search.

        It ends after `limit` steps or `time` seconds. Raises InputError if either is negative.
        """
        return islice(self._side_by_side(Deadline(time)), _most_steps(limit))

    def _side_by_side(self, deadline: Deadline) -> Iterator[tuple[Step, tuple[Work, ...]]]:
        own = list(ALGORITHMS).index(self.algorithm)
        works = tuple(Work(n=self.n, algorithm=name) for name in ALGORITHMS)
        for steps in zip(*(replace(self, algorithm=name) for name in ALGORITHMS), strict=True):
            if deadline():
                return
            works = tuple(map(Work.after, works, steps))
            yield steps[own], works


def _most_steps(limit: int | None) -> int | None:
    return None if limit is None else min(whole_number(limit, "limit"), sys.maxsize)


def trace(
    n: int, *, algorithm: str = "arrays", first: bool = False, limit: int | None = None
) -> Trace:
    """The steps of the "pairwise" or the "arrays" search: all, or up to the `first` solution.

    It ends after `limit` steps. Raises InputError for a bad argument, and LimitError if `n` is
    too large.
    """
    one_of(algorithm, "algorithm", ALGORITHMS)
    n = whole_number(n, "n", 1, limits.QUEENS_COUNT_SIZE)
    return Trace(n, algorithm, bool(first), _most_steps(limit))
