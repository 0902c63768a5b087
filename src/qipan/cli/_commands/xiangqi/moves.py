import click

from qipan._core.language import Counted, tr
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import notation
from qipan.cli._output import print_json


@click.command()
@click.argument("position")
@notation
@_options.picture
@_options.origin
@_options.input_encoding
@_options.as_json
def command(
    position: str,
    input_encoding: str | None,
    notation: str,
    picture: str | None,
    origin: int,
    as_json: bool,
) -> None:
    """List the legal moves, one a line.

    POSITION is a FEN or a file.
    """
    from qipan import xiangqi

    result = xiangqi.moves(position, encoding=input_encoding)
    board, moves = result.board, result.moves
    if as_json:
        print_json(result)
    else:
        count = (
            Counted("{count:,} legal move", "{count:,} legal moves", len(moves)).shown()
            if moves
            else tr("no legal move")
        )
        print(
            tr("{side} is in check and has {moves}.", side=board.turn.title(), moves=count)
            if result.check
            else tr("{side} has {moves}.", side=board.turn.title(), moves=count)
        )
        for move in moves:
            name = xiangqi.write_move(board, move, notation)
            print(move if name == str(move) else f"{move}  {name}")
    if picture is not None:
        from qipan import draw

        draw.save(result, picture, origin)
