from typing import TYPE_CHECKING

import click

from qipan._core.language import tr
from qipan._core.text import printable
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import warned_about
from qipan.cli._output import print_json

if TYPE_CHECKING:
    from qipan.xiangqi import Board

_LONGEST_FEN_SHOWN = 300


@click.command()
@click.argument("position")
@click.option(
    "--game",
    "number",
    type=_options.WHOLE_NUMBER,
    default=1,
    metavar="N",
    help="Take a file's Nth game.  [default: 1]",
)
@click.option(
    "--ply",
    type=_options.WHOLE_NUMBER,
    metavar="N",
    help="Play N moves of the main line first; -1 plays them all.",
)
@_options.picture
@_options.origin
@_options.input_encoding
@_options.as_json
def command(
    position: str,
    input_encoding: str | None,
    number: int,
    ply: int | None,
    picture: str | None,
    origin: int,
    as_json: bool,
) -> None:
    """Draw a position, given as a FEN or a file.

    The .html picture of a record steps through its moves.
    """
    from qipan import draw, xiangqi

    shown = xiangqi.show(position, game=number, ply=ply, encoding=input_encoding)
    board, title = shown.board, warned_about(shown.game).title
    if as_json:
        print_json(shown)
    else:
        fen = board.fen()
        fen = fen if len(fen) <= _LONGEST_FEN_SHOWN else ""
        print(
            "\n".join(
                filter(None, (printable(title or ""), draw.text(board, origin), _state(board), fen))
            )
        )
    if picture is not None:
        draw.save(shown, picture, origin)


def _state(board: "Board") -> str:
    outcome = board.outcome()
    if outcome is None:
        return (
            tr("{side} to move, in check.", side=board.turn.title())
            if board.is_check()
            else tr("state::{side} to move.", side=board.turn.title())
        )
    if outcome.winner is None:
        return tr("Drawn by repetition.")
    side = outcome.winner.opponent.title()
    return {
        "checkmate": tr("{side} has lost by checkmate.", side=side),
        "stalemate": tr("{side} has lost by stalemate.", side=side),
        "perpetual_check": tr("{side} has lost by perpetual check.", side=side),
        "perpetual_chase": tr("{side} has lost by perpetual chase.", side=side),
    }[outcome.termination]
