import click

from qipan._core.language import Counted, tr
from qipan._core.text import padded, printable
from qipan._core.words import size
from qipan.cli import _options
from qipan.cli._output import CHECK_FAILED, print_json


@click.command()
@_options.as_json
def command(as_json: bool) -> None:
    """List the stored tables, and check that each is whole.

    The exit status is 1 if one is damaged.
    """
    from qipan import xiangqi

    tables = xiangqi.tables.list()
    width = max((len(table.material) for table in tables), default=0)
    for table in tables:
        if as_json:
            print_json(table)
        elif table.fault:
            print(
                printable(tr("{file} cannot be used: {fault}.", file=table.file, fault=table.fault))
            )
        else:
            positions = tr("{positions:>15,} positions", positions=table.positions)
            length = padded(size(table.size).shown(), 9, right=True)
            print(f"{table.material:{width}}  {table.board}  {positions}  {length}")
    if not as_json:
        total, folder = size(sum(table.size for table in tables)), xiangqi.tables.folder()
        print(
            Counted(
                "{count:,} table, {total}, in {folder}",
                "{count:,} tables, {total}, in {folder}",
                len(tables),
                total=total,
                folder=printable(str(folder)),
            ).shown()
        )
    if any(table.fault for table in tables):
        raise click.exceptions.Exit(CHECK_FAILED)
