from typing import TYPE_CHECKING, Any

import click

from qipan._core.language import Message, tr
from qipan._core.text import padded
from qipan._core.words import dimensions
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._output import print_json, report

if TYPE_CHECKING:
    from qipan.inarow import TableRow

_COLUMN = 12


@click.command("table")
@click.argument("shapes", nargs=-1, required=True)
@_shared.k_option
@click.option("--kept", is_flag=True, help="Give the stones kept, not those removed.")
@click.option("--bfile", is_flag=True, help="Print `n value` lines, up to the first open board.")
@click.option("--csv", "csv_file", metavar="FILE", help="Save the table for a spreadsheet.")
@_options.time_limit(10)
@_options.threads
@_options.memory
@_options.seed
@_options.as_json
def command(
    shapes: tuple[str, ...],
    k: int | None,
    kept: bool,
    bfile: bool,
    csv_file: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Solve ranges of boards: 1..17 means squares, and 4..9x21 ranges over one side.

    The time limit holds for each board.
    """
    from qipan import inarow

    if as_json + bfile + (csv_file == "-") > 1:
        raise click.UsageError(
            Message("standard output can take only one of --json, --bfile and --csv")
        )
    headed = False

    def show(row: "TableRow") -> None:
        nonlocal headed
        if as_json:
            print_json(row)
        elif bfile and row.optimal:
            print(row.term, row.kept if kept else row.upper, flush=True)
        elif bfile:
            report(
                Message(
                    "the b-file ends here, because {shape} is open", shape=dimensions(row.shape)
                )
            )
        elif csv_file != "-":
            if not headed:
                stones = tr("column::kept") if kept else tr("column::removed")
                print(_aligned(f"k={row.k}", stones, tr("column::lower bound by")))
                headed = True
            print(_line(row, kept), flush=True)

    k = 5 if k is None else k
    inarow.table(shapes, k, until_open=bfile, csv_file=csv_file, on_row=show, **options)


def _line(row: "TableRow", kept: bool) -> str:
    least, most = (row.kept, row.board.size - row.lower) if kept else (row.lower, row.upper)
    value = tr("bounds::{least:,} to {most:,}", least=least, most=most)
    basis = tr("basis::certificate") if row.certified == row.lower else tr("basis::search")
    return _aligned(dimensions(row.shape), f"{least:,}" if row.optimal else value, basis)


def _aligned(board: str, value: str, basis: str) -> str:
    return f"{padded(board, _COLUMN)} {padded(value, _COLUMN, right=True)}  {basis}"
