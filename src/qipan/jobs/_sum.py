"""Running a job from start to finish, or from where its ledger stops."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, NamedTuple

from qipan._core.arguments import StrPath
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan.errors import InputError
from qipan.jobs._job import Batch, Part, Problem, Workers
from qipan.jobs._ranges import RangeSet
from qipan.jobs._schedule import run

if TYPE_CHECKING:
    from qipan.jobs._ledger import Appender
    from qipan.jobs._tally import Tally

_STRIPES = 256
# A batch lies within one stripe, so short stripes would mean short batches and more overhead.
_SHORTEST_STRIPE = 4096


class Sum(NamedTuple):
    total: int
    units: int
    done: int
    resumed: int


def sum_units(
    problem: Problem,
    part: Part,
    workers: Workers,
    checkpoint: StrPath | None,
    deadline: Deadline,
    progress: Callable[[int, int], None] | None,
) -> Sum:
    """Add up the units of `part`, as far as the deadline allows."""
    wanted = RangeSet(part.blocks(problem.units))
    units = wanted.size
    with ExitStack() as stack:
        appender, held, total = None, RangeSet(), 0
        if checkpoint is not None:
            appender, tally = resume(stack, checkpoint, problem, part)
            held, total = tally.done, tally.total
            if any(map(wanted.outside, held)):
                raise InputError(
                    Message(
                        "{path} holds units that are not of {part}",
                        path=appender.ledger.path,
                        part=part.describe(),
                    )
                )
        done = held.size

        def record(batch: Batch) -> None:
            nonlocal total, done
            if appender:
                appender.append(batch)
            total += sum(batch.values)
            done += len(batch.values)
            if progress:
                progress(done, units)

        pending = (piece for stripe in _scattered(wanted) for piece in held.outside(stripe))
        run(pending, workers, deadline, record)
    return Sum(total, units, done, held.size)


def _scattered(units: RangeSet) -> list[range]:
    """Costs drift with the index, so only an even spread makes the time left predictable."""
    size = max(_SHORTEST_STRIPE, units.size // _STRIPES)
    stripes = [block[at : at + size] for block in units for at in range(0, len(block), size)]
    return [stripes[i] for i in sorted(range(len(stripes)), key=lambda i: f"{i:016b}"[::-1])]


def resume(
    stack: ExitStack, checkpoint: StrPath, problem: Problem, part: Part
) -> tuple["Appender", "Tally"]:
    from qipan.jobs._ledger import Header, appending
    from qipan.jobs._tally import Tally

    appender = stack.enter_context(appending(checkpoint, Header(problem, part)))
    tally = Tally([appender.ledger])
    if tally.conflicts:
        raise InputError(
            Message(
                "{path} gives unit {unit} two values; merging it into a new ledger leaves such "
                "units out",
                path=appender.ledger.path,
                unit=next(iter(tally.conflicts)).start,
            )
        )
    return appender, tally
