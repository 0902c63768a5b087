from typing import TYPE_CHECKING

import click

from qipan._core.text import printable
from qipan._core.words import counted, duration, size
from qipan.cli import _options
from qipan.cli._output import print_json, progress_bar, report

if TYPE_CHECKING:
    from qipan.xiangqi import TableBuild

_LONG_SECONDS = 1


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

    with progress_bar("Building tables") as progress:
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
        print("No further table that fits the limits would help with these problems.")
    elif not build.built and not build.missing:
        print(f"Every table is already stored in {printable(build.folder)}")
    else:
        print(_estimate(build) if dry_run else _outcome(build))


def _estimate(plan: "TableBuild") -> str:
    return (
        f"To build: {counted(len(plan.missing), 'table')} with {plan.positions:,} positions. "
        f"That takes roughly {duration(plan.estimated_seconds)}, {size(plan.memory)} of memory "
        f"and {size(plan.estimated_size)} of disk."
    )


def _outcome(build: "TableBuild") -> str:
    tables, length = counted(len(build.built), "table"), sum(table.size for table in build.built)
    stored = f"Stored {tables}, {size(length)}, in {printable(build.folder)}"
    if not build.missing:
        return stored
    return f"{stored}\nStill to build, since {build.reason}: {', '.join(build.missing)}"
