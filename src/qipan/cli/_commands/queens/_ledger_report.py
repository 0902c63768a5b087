"""What `queens status` and `queens merge` print."""

from typing import TYPE_CHECKING

import click

from qipan._core.language import tr
from qipan._core.words import duration, labelled, listed
from qipan.cli._commands.queens._problem import solutions
from qipan.cli._output import CHECK_FAILED, print_json

if TYPE_CHECKING:
    from qipan.queens import LedgerStatus

_RANGES_SHOWN = 8


def report_ledgers(status: "LedgerStatus", as_json: bool) -> None:
    if as_json:
        print_json(status)
    else:
        _print(status)
    if status.conflicts:
        raise click.exceptions.Exit(CHECK_FAILED)


def _print(status: "LedgerStatus") -> None:
    name = f"n={status.n}"
    if status.part:
        name = tr(
            "n={n}, part {number}/{parts}", n=status.n, number=status.part[0], parts=status.part[1]
        )
    if status.complete:
        print(labelled(name, solutions(status.count, status.variant, status.queens)).shown())
    else:
        print(
            tr(
                "{name}: incomplete; the sum so far is {count} (not the total)",
                name=name,
                count=status.count,
            )
        )
    print(
        tr(
            "Done: {done:,} of {units:,} units, in {time}",
            done=status.done,
            units=status.units,
            time=duration(status.core_seconds),
        )
    )
    for counter, units in status.counted_by.items():
        print(" ", tr("{units:,} by {counter}", units=units, counter=counter))
    if 0 < status.done < status.units:
        left = status.core_seconds * (status.units / status.done - 1)
        print(
            tr("Left: roughly {time} of one core, if the rest are like these", time=duration(left))
        )
    if status.missing:
        print(tr("Missing units: {units}", units=_listing(status.missing)))
    if status.conflicts:
        print(
            tr("Conflicting units, left out of the sum: {units}", units=_listing(status.conflicts))
        )
    elif status.compared:
        print(
            tr(
                "Counted more than once, with the same result: {compared:,} units",
                compared=status.compared,
            )
        )
    if status.damaged_lines:
        print(tr("Damaged lines, ignored: {damaged_lines:,}", damaged_lines=status.damaged_lines))


def _listing(ranges: tuple[range, ...]) -> str:
    spans = [f"{r[0]}-{r[-1]}" if len(r) > 1 else str(r[0]) for r in ranges[:_RANGES_SHOWN]]
    rest = sum(map(len, ranges[_RANGES_SHOWN:]))
    return (
        tr("{spans} and {rest:,} more, which --json lists", spans=listed(spans), rest=rest)
        if rest
        else listed(spans)
    )
