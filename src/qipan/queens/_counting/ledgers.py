"""`status` and `merge`: what the ledgers of a count hold."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from qipan._core.arguments import StrPath
from qipan._core.language import Message
from qipan._core.results import attributes
from qipan.errors import InputError
from qipan.jobs import Ledger, Part, Tally, write_ledger
from qipan.queens._counting.schemes import scheme_named


@dataclass(frozen=True)
class LedgerStatus:
    """The state of a count, from one ledger or several.

    Attributes:
        n: the board's side.
        scheme: the name of the units' numbering.
        part: the part that a single ledger counts, if it is not the whole.
        count: the total if `complete`, and otherwise only the sum so far.
        complete: whether every unit of the whole count is done.
        units: how many units the count, or its part, has.
        done: how many of them are in `count`.
        missing: the units that no ledger holds.
        conflicts: the units recorded with different values, which are left out of `count`.
        compared: how many units were recorded more than once, and so compared.
        damaged_lines: how many lines failed their checksum.
        core_seconds: the time that the units in `count` took.
        counted_by: how many units each version and kernel counted.
        variant: "torus" or "super", if the count is of one.
        queens: how many queens are placed, if not n.
    """

    n: int
    scheme: str
    part: tuple[int, int] | None
    count: int
    complete: bool
    units: int
    done: int
    missing: tuple[range, ...]
    conflicts: tuple[range, ...]
    compared: int
    damaged_lines: int
    core_seconds: float = field(compare=False)
    counted_by: Mapping[str, int] = field(hash=False)
    variant: str | None = None
    queens: int | None = None

    @property
    def count_text(self) -> str:
        """`count` in decimal, for readers that round big integers."""
        return str(self.count)

    def to_dict(self) -> dict[str, Any]:
        """What `qipan queens status --json` and `merge --json` print. A range is [first, last]."""
        return attributes(self, *vars(self), "count_text") | {
            "missing": [[units[0], units[-1]] for units in self.missing],
            "conflicts": [[units[0], units[-1]] for units in self.conflicts],
        }


def status(ledger: StrPath) -> LedgerStatus:
    """How far the count in `ledger` has come. The count may be running.

    Raises InputError if the file cannot be read, or is no ledger of queens.
    """
    tally = tally_of([ledger])
    return summarise(tally, tally.ledgers[0].header.part)


def merge(ledgers: Iterable[StrPath], *, output: StrPath | None = None) -> LedgerStatus:
    """Add up ledgers of one count, and compare them where they overlap.

    `output` names a new ledger for the units that are done. Resuming it counts the rest.
    Raises InputError unless all are ledgers of one count, or if `output` exists already.
    """
    tally = tally_of(ledgers)
    if output is not None:
        write_ledger(output, tally.problem, tally.batches())
    return summarise(tally, Part())


def tally_of(paths: Iterable[StrPath]) -> Tally:
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    # A file named twice must not seem to confirm itself.
    ledgers = [Ledger(path) for path in {os.path.realpath(path): path for path in paths}.values()]
    if not ledgers:
        raise InputError(Message("no ledger was given"))
    if ledgers[0].header.problem.name != "queens":
        raise InputError(
            Message(
                "{path} is a ledger of {problem}",
                path=ledgers[0].path,
                problem=ledgers[0].header.problem.describe(),
            )
        )
    return Tally(ledgers)


def summarise(tally: Tally, part: Part) -> LedgerStatus:
    problem = tally.problem
    blocks = [range(problem.units)] if part.parts == 1 else list(part.blocks(problem.units))
    not_done = (piece for block in blocks for piece in tally.done.outside(block))
    scheme = scheme_named(problem.scheme, problem.size)
    return LedgerStatus(
        n=problem.size,
        scheme=problem.scheme,
        part=(part.number, part.parts) if part.parts > 1 else None,
        count=tally.total,
        complete=part.parts == 1 and tally.done.size == problem.units,
        units=sum(map(len, blocks)),
        done=tally.done.size,
        missing=tuple(gap for piece in not_done for gap in tally.conflicts.outside(piece)),
        conflicts=tuple(tally.conflicts),
        compared=tally.repeated.size,
        damaged_lines=sum(ledger.damaged_lines for ledger in tally.ledgers),
        core_seconds=tally.seconds,
        counted_by=dict(tally.counted_by),
        variant=scheme.variant if scheme else None,
        queens=scheme.queens if scheme and scheme.queens != scheme.n else None,
    )
