from typing import TYPE_CHECKING

import click

from qipan._core.language import Counted, Message, tr
from qipan._core.text import printable
from qipan._core.words import duration, listed, size
from qipan.cli import _options
from qipan.cli._output import print_json, progress_bar, report

if TYPE_CHECKING:
    from qipan.xiangqi import TableBuild

_LONG_SECONDS = 1
_MOST_NAMED = 12


@click.command()
@click.argument("positions", nargs=-1, required=True, metavar="POSITION...")
@click.option("--dry-run", is_flag=True, help="Only estimate the time, memory and disk.")
@click.option(
    "--useful",
    is_flag=True,
    help="Choose the tables that help judge most on these problems, within --time (10 minutes).",
)
@_options.time_limit()
@_options.memory
@_options.threads
@_options.input_encoding
@_options.as_json
def command(
    positions: tuple[str, ...],
    dry_run: bool,
    useful: bool,
    time: float | None,
    memory: int | None,
    threads: int | None,
    input_encoding: str | None,
    as_json: bool,
) -> None:
    """Store the tables for the pieces of each position.

    The tables for all that captures can leave are stored too, in the folder QIPAN_TABLES or else
    in your cache. POSITION is a FEN or a file. A build that was stopped goes on from the last
    table that it finished.
    """
    from qipan import xiangqi

    def announce(plan: "TableBuild") -> None:
        if not dry_run and plan.estimated_seconds > _LONG_SECONDS:
            report(_estimate(plan))

    with progress_bar(Message("Building tables")) as progress:
        build = xiangqi.tables.build(
            positions,
            dry_run=dry_run,
            useful=useful,
            time=time,
            memory=memory,
            threads=threads,
            encoding=input_encoding,
            on_plan=announce,
            progress=progress,
        )
    if as_json:
        print_json(build)
    elif useful and not build.built and not build.missing:
        print(tr("No further table that fits the limits would help with these problems."))
    elif not build.built and not build.missing:
        print(tr("Every table is already stored in {folder}", folder=printable(build.folder)))
    else:
        print(_estimate(build) if dry_run else _outcome(build))


def _estimate(plan: "TableBuild") -> str:
    return tr(
        "To build: {tables} with {positions:,} positions. "
        "That takes roughly {time}, {memory} of memory and {disk} of disk.",
        tables=_tables(len(plan.missing)),
        positions=plan.positions,
        time=duration(plan.estimated_seconds),
        memory=size(plan.memory),
        disk=size(plan.estimated_size),
    )


def _outcome(build: "TableBuild") -> str:
    stored = tr(
        "Stored {tables}, {total}, in {folder}",
        tables=_tables(len(build.built)),
        total=size(sum(table.size for table in build.built)),
        folder=printable(build.folder),
    )
    if not build.missing:
        return stored
    is_long = len(build.missing) > _MOST_NAMED
    names = _tables(len(build.missing)) if is_long else listed(build.missing)
    left = tr("Still to build, since {reason}: {names}", reason=build.reason, names=names)
    return f"{stored}\n{left}"


def _tables(count: int) -> Message:
    return Counted("{count:,} table", "{count:,} tables", count)
