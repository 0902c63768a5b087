"""`count`: chooses where a count runs, and what is made of its total."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from qipan import limits
from qipan._core.arguments import StrPath, one_of, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import threads_that_fit
from qipan._core.results import attributes
from qipan._core.threads import thread_count
from qipan.errors import InputError
from qipan.jobs import LocalWorkers, Part, Workers, sum_units
from qipan.queens import _job
from qipan.queens._counting.schemes import choose_scheme, scheme_named
from qipan.queens._counting.units import METHODS, Scheme

# A launch must be long enough to fill a GPU.
_CUDA_BATCH_SECONDS = 2.0


@dataclass(frozen=True)
class Count:
    """A number of solutions. `int(result)` gives it, and raises InputError for a partial sum.

    Attributes:
        n: the board's side.
        count: the total if `complete`. Otherwise the sum so far, or None for a count without units.
        complete: whether `count` is the total.
        units: how many units the count, or its part, has.
        done: how many of them are in `count`.
        resumed: how many of those came from the checkpoint.
        scheme: the name of the units' numbering. Only parts of one scheme add up.
        symmetries: for a count of classes, "square": the four turns and the four mirrors.
    """

    n: int
    count: int | None
    complete: bool
    units: int | None = None
    done: int | None = None
    resumed: int = 0
    scheme: str | None = field(default=None, compare=False)
    symmetries: str | None = field(default=None, compare=False)

    @property
    def count_text(self) -> str | None:
        """`count` in decimal, for readers that round big integers."""
        return None if self.count is None else str(self.count)

    def to_dict(self) -> dict[str, Any]:
        """What `qipan queens count --json` prints."""
        return attributes(self, "n", "count", "count_text", "complete") | attributes(
            self, "units", "done", "resumed", "scheme", "symmetries"
        )

    def __int__(self) -> int:
        if not self.complete or self.count is None:
            raise InputError(Message("the count for n={n} is not complete", n=self.n))
        return self.count


def count(
    n: int,
    *,
    unique: bool = False,
    variant: str | None = None,
    queens: int | None = None,
    method: str = "join",
    threads: int | None = None,
    time: float | None = None,
    memory: int | None = None,
    checkpoint: StrPath | None = None,
    part: tuple[int, int] | None = None,
    scheduler: object = None,
    device: str = "cpu",
    scheme: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Count:
    """Count the ways to place `n` queens on an n×n board so that none attacks another.

    `unique` counts up to the square's symmetries, `variant` is "torus" or "super", and `queens`
    places that many instead of `n`. For long counts, `checkpoint` names a ledger to keep and to
    resume from, `part=(i, parts)` counts one share, `scheduler` is a Dask address or `Client`, and
    `device="cuda"` uses a GPU. `scheme` names the numbering of the units, which is otherwise the
    checkpoint's or the fastest. `progress(done, total)` hears of the work.

    Raises InputError for a bad argument or an unusable ledger, LimitError if `n` is past the limit
    or not even one thread fits in `memory`, and UnavailableError if the cluster or GPU is missing.
    """
    one_of(method, "method", METHODS)
    one_of(device, "device", _job.DEVICES)
    deadline, share = Deadline(time), _part(part)
    units = choose_scheme(n, variant, queens, scheme, method=method, device=device)
    if scheme is None and checkpoint is not None:
        units = _scheme_to_resume(checkpoint, units)
    _job.require_device(units, device)
    if unique and share.parts > 1:
        raise InputError(
            Message("unique counts of parts do not add up: merge the parts' ledgers first")
        )
    with ExitStack() as stack:
        workers = _workers(stack, units, method, device, threads, memory, scheduler)
        summed = sum_units(_job.problem(units), share, workers, checkpoint, deadline, progress)
    complete = share.parts == 1 and summed.done == summed.units
    if (variant, units.queens) != (None, units.n) and (checkpoint, part, scheduler) == (None,) * 3:
        result = Count(units.n, summed.total if complete else None, complete)
    else:
        done = (summed.units, summed.done, summed.resumed)
        result = Count(units.n, summed.total, complete, *done, units.name)
    return _up_to_symmetry(units, result, thread_count(threads), deadline) if unique else result


def _scheme_to_resume(checkpoint: StrPath, fastest: Scheme) -> Scheme:
    """The ledger's own, if it is one of this count. Any fault is reported when it is opened."""
    from qipan.jobs import Ledger

    with suppress(InputError, OSError):
        if Path(checkpoint).is_file():
            held = scheme_named(Ledger(checkpoint).header.problem.scheme, fastest.n)
            if held and (held.variant, held.queens) == (fastest.variant, fastest.queens):
                return held
    return fastest


def _part(part: tuple[int, int] | None) -> Part:
    match part:
        case None:
            return Part()
        case (number, parts):
            parts = whole_number(parts, Message("the number of parts"), 1, limits.PARTS)
            if not 1 <= whole_number(number, Message("the part")) <= parts:
                raise InputError(
                    Message(
                        "there is no part {number}/{parts}: parts count from 1 to {parts}",
                        number=number,
                        parts=parts,
                    )
                )
            return Part(int(number), parts)
    raise InputError(Message("part must be a pair such as (1, 8), not {part!r:.40}", part=part))


def _workers(
    stack: ExitStack,
    scheme: Scheme,
    method: str,
    device: str,
    threads: int | None,
    memory: int | None,
    scheduler: object,
) -> Workers:
    if scheduler is not None:
        from qipan.jobs import ClusterWorkers, connect

        client = stack.enter_context(connect(scheduler))
        return ClusterWorkers(client, _job.WORKER_ENTRY, (scheme.name, scheme.n, method, device))
    if device == "cuda":
        return LocalWorkers(_job.computer(scheme, method, device), 1, _CUDA_BATCH_SECONDS)
    fitting = threads_that_fit(threads, memory, *scheme.memory_bytes(method))
    return LocalWorkers(_job.computer(scheme, method), fitting)


def _up_to_symmetry(scheme: Scheme, plain: Count, threads: int, deadline: Deadline) -> Count:
    from qipan.queens._counting.symmetry import unique_from_total

    classes = unique_from_total(scheme, int(plain), threads, deadline) if plain.complete else None
    return replace(plain, count=classes, complete=classes is not None, symmetries="square")
