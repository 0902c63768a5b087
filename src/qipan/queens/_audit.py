"""`audit`: evidence that a ledger is right, since a count has no short proof."""

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import threads_that_fit
from qipan._core.results import attributes
from qipan._core.threads import map_threads
from qipan.errors import InputError
from qipan.jobs import Tally
from qipan.queens import _job
from qipan.queens._counting.ledgers import tally_of
from qipan.queens._counting.schemes import scheme_named
from qipan.queens._counting.symmetry import fixed_by_rotations
from qipan.queens._counting.units import Scheme

# The symmetric counts get this share of the time, so that they cannot crowd out the sample.
_CONGRUENCE_SHARE = 0.25


class Mismatch(NamedTuple):
    """A unit on which the ledger and the recount differ.

    Attributes:
        unit: its index.
        recorded: its value in the ledger.
        recounted: its value by the other method.
    """

    unit: int
    recorded: int
    recounted: int

    def to_dict(self) -> dict[str, Any]:
        """An entry of the audit's `wrong`, in JSON."""
        return self._asdict()


@dataclass(frozen=True)
class Audit:
    """What recounting a sample found. It is true only if it passed.

    Passing is evidence, and proof only if every unit was sampled.

    Attributes:
        n: the board's side.
        valid: False if anything is wrong, and None if nothing could be checked in the time.
        units: how many units the ledger holds.
        sampled: how many of them were recounted.
        wrong: those whose recount differs.
        conflicts: how many units the ledger itself records with two values.
        congruences: those that could be applied, and whether the total meets each.
        share: the share of wrong units that `chance` supposes.
        chance: how likely the sample was to hold a wrong unit, had there been that many.
    """

    n: int
    valid: bool | None
    units: int
    sampled: int
    wrong: tuple[Mismatch, ...]
    conflicts: int
    congruences: Mapping[str, bool] = field(hash=False)
    share: float
    chance: float

    def __bool__(self) -> bool:
        return self.valid is True

    def to_dict(self) -> dict[str, Any]:
        """What `qipan queens audit --json` prints."""
        return attributes(self, *vars(self))


class _Recorded(NamedTuple):
    unit: int
    value: int
    other_method: str


def audit(
    ledger: StrPath,
    *,
    sample: int = 1000,
    share: float = 0.01,
    time: float | None = 600,
    threads: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Audit:
    """Recount up to `sample` random units of `ledger`, each by the method that did not count it.

    Raises InputError for a bad argument or a file that is no ledger of queens, and LimitError if
    not even one thread fits in `memory`.
    """
    sample = whole_number(sample, "sample", 1, limits.AUDIT_SAMPLE)
    if not (isinstance(share, int | float) and 0 < share <= 1):
        raise InputError(
            Message("share must be above 0 and at most 1, not {share!r:.40}", share=share)
        )
    rng = random.Random(None if seed is None else whole_number(seed, "seed"))
    tally = tally_of([ledger])
    n = whole_number(tally.problem.size, Message("the ledger's n"), limit=limits.QUEENS_COUNT_SIZE)
    scheme = scheme_named(tally.problem.scheme, n)
    if scheme is None or tally.problem != _job.problem(scheme):
        raise InputError(
            Message(
                "this release cannot recount {problem}: upgrade Qipan",
                problem=tally.problem.describe(),
            )
        )
    chosen = _recorded(tally, _draw(tally.done, sample, rng))
    methods = {recorded.other_method for recorded in chosen}
    needs = [scheme.memory_bytes(method) for method in methods]
    shared, each = sum(need[0] for need in needs), sum(need[1] for need in needs)
    threads = threads_that_fit(threads, memory, shared, each)
    deadline = Deadline(time)
    congruences = _congruences(scheme, tally, threads, deadline)
    counters = {method: scheme.counter(method) for method in methods}

    def recount(recorded: _Recorded) -> list[int]:
        counter = counters[recorded.other_method]
        return [] if deadline() else counter.count(recorded.unit, recorded.unit + 1, deadline)

    # A time limit favours quick units, so only the sample's unbroken beginning counts as random.
    sampled, unbiased, wrong = 0, 0, []
    with closing(map_threads(recount, chosen, threads, deadline)) as recounts:
        for tried, (recorded, values) in enumerate(zip(chosen, recounts, strict=True), 1):
            if not values:
                continue
            sampled += 1
            unbiased += sampled == tried
            if values[0] != recorded.value:
                wrong.append(Mismatch(recorded.unit, recorded.value, values[0]))
            if progress:
                progress(sampled, len(chosen))

    failed = bool(wrong or tally.conflicts) or not all(congruences.values())
    units = tally.done.size
    return Audit(
        n=n,
        valid=False if failed else True if sampled else None,
        units=units,
        sampled=sampled,
        wrong=tuple(sorted(wrong)),
        conflicts=tally.conflicts.size,
        congruences=congruences,
        share=share,
        chance=_chance_of_catching(math.ceil(share * units), unbiased, units),
    )


def _draw(held: Iterable[range], sample: int, rng: random.Random) -> list[int]:
    """Distinct units in random order, so that a sample cut short is still a random one."""
    ranges = list(held)
    starts = [0, *accumulate(map(len, ranges))]
    ranks = rng.sample(range(starts[-1]), min(sample, starts[-1]))
    return [ranges[i := bisect_right(starts, rank) - 1][rank - starts[i]] for rank in ranks]


def _recorded(tally: Tally, units: list[int]) -> list[_Recorded]:
    ordered, found = sorted(units), {}
    for batch in tally.batches():
        other = "join" if batch.kernel.startswith("backtrack") else "backtrack"
        low, high = bisect_left(ordered, batch.first), bisect_left(ordered, batch.units.stop)
        for unit in ordered[low:high]:
            found[unit] = _Recorded(unit, batch.values[unit - batch.first], other)
    return [found[unit] for unit in units]


def _congruences(scheme: Scheme, tally: Tally, threads: int, deadline: Deadline) -> dict[str, bool]:
    """Both follow from Burnside's lemma, and say nothing of a partial sum."""
    met: dict[str, bool] = {}
    if tally.done.size < tally.problem.units or not 2 <= scheme.queens <= scheme.n:
        return met
    if scheme.variant is None and scheme.queens == scheme.n >= 6:
        met["Q(n) = 0 (mod 4)"] = tally.total % 4 == 0
    stage = deadline.within(deadline.remaining * _CONGRUENCE_SHARE)
    if (fixed := fixed_by_rotations(scheme, threads, stage)) is not None:
        met[Message("Q(n) + half-turn + 2 quarter-turn = 0 (mod 8)")] = (
            tally.total + fixed
        ) % 8 == 0
    return met


def _chance_of_catching(wrong: int, sampled: int, units: int) -> float:
    return 1 - math.prod(max(0, 1 - wrong / (units - drawn)) for drawn in range(sampled))
