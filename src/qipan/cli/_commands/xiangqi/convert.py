from typing import TYPE_CHECKING

import click

from qipan._core.language import Counted, Message
from qipan._core.text import printable
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import lenient, notation, reporting_faults
from qipan.cli._output import print_json, report
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.xiangqi import Conversion


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="PATH",
    help="A .pgn file, a .fen file of start positions, or a folder for one PGN file a source.",
)
@notation
@click.option(
    "--encoding",
    type=click.Choice(["utf-8", "gbk"], case_sensitive=False),
    default="utf-8",
    show_default=True,
    help="Older programs want gbk.",
)
@lenient
@_options.input_encoding
@_options.as_json
def command(
    paths: tuple[str, ...],
    input_encoding: str | None,
    lenient: bool,
    output: str,
    notation: str,
    encoding: str,
    as_json: bool,
) -> None:
    """Convert records of any format to PGN or FEN.

    PGN keeps the variations, comments and tags.
    """
    from qipan.xiangqi import convert

    if as_json and output == "-":
        raise InputError(Message("--json and -o - cannot share standard output"))

    def show(written: "Conversion") -> None:
        for warning in written.warnings:
            report(Message("warning: {message}", message=warning))
        if as_json:
            print_json(written)
        elif written.file != "-":
            print(
                Counted(
                    "Wrote {count:,} game to {file}",
                    "Wrote {count:,} games to {file}",
                    written.games,
                    file=printable(written.file),
                ).shown()
            )

    with reporting_faults() as note:
        convert(
            paths,
            output,
            notation=notation,
            output_encoding=encoding,
            encoding=input_encoding,
            lenient=lenient,
            on_error=note,
            on_written=show,
        )
