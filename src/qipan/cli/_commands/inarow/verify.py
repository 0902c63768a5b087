import click

from qipan._core.language import Counted, tr
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._output import CHECK_FAILED, print_json


@click.command("verify")
@click.argument("file")
@_shared.k_option
@click.option("--shape", metavar="SHAPE", help="The board's shape, if FILE only lists cells.")
@_options.picture
@_options.origin
@_shared.ones_option
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    ones: str | None,
    k: int | None,
    shape: str | None,
    picture: str | None,
    origin: int,
    as_json: bool,
) -> None:
    """Check that no k stones stand in a row on the board in FILE.

    FILE is a grid (o stone, . empty), CSV (1 stone, 0 empty), an answer of `solve --json`, or a
    list of the removed cells. A list needs --shape or a first line such as 6x7, and counts from
    --origin.
    """
    from qipan import inarow

    verdict = inarow.verify(
        inarow.read_board(file, k, shape=shape, origin=origin, ones=ones, encoding=input_encoding)
    )
    board = verdict.board
    if as_json:
        print_json(verdict)
    else:
        finding: str = Counted(
            "valid, with {count:,} empty cell.",
            "valid, with {count:,} empty cells.",
            len(board.empty),
        )
        if verdict.line:
            line = _shared.cells_text(verdict.line, origin)
            finding = tr("not valid. The line {line} remains.", line=line)
        _shared.print_answer(_shared.heading(board), finding)
        _shared.print_board(verdict, origin)
    _shared.save_picture(verdict, picture, origin)
    if not verdict:
        raise click.exceptions.Exit(CHECK_FAILED)
