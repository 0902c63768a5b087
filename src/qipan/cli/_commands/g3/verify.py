import click

from qipan._core.language import Message, shown, tr
from qipan._core.text import padded
from qipan.cli import _options
from qipan.cli._commands.g3 import _shared
from qipan.cli._output import CHECK_FAILED, print_json, progress_bar

_MARKS = {True: Message("rung::ok"), False: Message("rung::FAILED"), None: "-"}


@click.command("verify")
@click.argument("file")
@click.option("--board", metavar="BOARD.fen", help="Check this board.  [default: compile one]")
@_shared.raw
@_shared.threads
@_options.picture
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    board: str | None,
    raw: bool,
    picture: str | None,
    as_json: bool,
) -> None:
    """Check, from its pieces alone, that a board has the winner of the G3 instance in FILE."""
    from qipan.g3 import read_game, reduce, verify
    from qipan.xiangqi import read_position

    game = read_game(file, encoding=input_encoding)
    position = read_position(board, encoding=input_encoding) if board else None
    with progress_bar(Message("Rungs")) as progress:
        result = verify(game, position, raw=raw, progress=progress)
    if as_json:
        print_json(result)
    else:
        for check in result.checks:
            mark, name = shown(_MARKS[check.passed]), shown(check.name)
            print(padded(mark, 6), padded(name, 10), shown(check.detail))
        if result.valid:
            print(
                tr("Valid. Not established here:"), *map(shown, result.not_established), sep="\n  "
            )
        elif all(result.checks):
            print(tr("Unknown: no rung failed, but the claim rests on one that could not be run."))
        else:
            print(tr("Not valid."))
    if picture:
        from qipan import draw

        draw.save(reduce(game, raw=raw) if position is None else position, picture)
    if not result:
        raise click.exceptions.Exit(CHECK_FAILED)
