from typing import TYPE_CHECKING

import click

from qipan._core.files import typed_lines
from qipan._core.language import Message, tr
from qipan._core.text import narrow
from qipan.cli import _options
from qipan.cli._commands.g3 import _shared
from qipan.cli._output import print_json
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.g3 import Match, Replay


@click.command("play")
@click.argument("file")
@click.option(
    "--side",
    type=click.Choice(["red", "black"], case_sensitive=False),
    help="The side that Qipan plays.  [default: the one that moves second]",
)
@click.option(
    "--model",
    metavar="FILE",
    help="For a game from `encode`: a SAT solver's assignment, which Qipan plays as Red.",
)
@click.option("--plain", is_flag=True, help="For a program: one move a line, and nothing else.")
@click.option("--demo", is_flag=True, help="Play both sides.")
@click.option("-o", "--output", metavar="GAME.pgn", help="Write the game here.")
@_shared.raw
@_shared.threads
@_options.picture
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    side: str | None,
    model: str | None,
    plain: bool,
    demo: bool,
    output: str | None,
    raw: bool,
    picture: str | None,
    as_json: bool,
) -> None:
    """Play on the Xiangqi board of the G3 instance in FILE."""
    from qipan import draw, g3
    from qipan.cli._commands.g3._terminal import Person, narrate

    if not demo and (as_json or "-" in (file, model)):
        raise InputError(
            Message("--json needs --demo")
            if as_json
            else Message("a file on standard input needs --demo")
        )
    lines = (narrow(line).strip() for line in typed_lines(input_encoding))
    opponent = None if demo else filter(None, lines) if plain else Person(lines)
    watch = _print_own_move if plain else narrate
    replay = g3.play(
        g3.read_game(file, encoding=input_encoding),
        opponent,
        side=side,
        raw=raw,
        output=output,
        watch=watch,
        model=model,
    )
    if demo and output != "-":
        _print_demo(replay, plain, as_json)
    if picture:
        draw.save(replay if demo else replay.game().final(), picture)


def _print_own_move(match: "Match") -> None:
    board = match.board
    if board.turn != match.side and board.move_stack:
        print(board.peek(), flush=True)


def _print_demo(replay: "Replay", plain: bool, as_json: bool) -> None:
    from qipan.xiangqi import Color

    moves, first = [str(move) for move in replay.moves], Color(replay.reduction.game.to_move)
    if as_json:
        print_json(replay)
    elif plain:
        print(*moves, sep="\n")
    else:
        for ply, (move, note) in enumerate(zip(moves, replay.notes, strict=True)):
            side = first.opponent if ply % 2 else first
            if note:
                print(f"{ply + 1:6}. {move:14}", tr("{side} {note}", side=side.title(), note=note))
        if replay.winner == "draw":
            print(tr("Draw: the position repeats, and any attack would lose."))
        else:
            print(
                tr(
                    "{winner} wins by checkmate after {plies:,} plies.",
                    winner=Color(replay.winner).title(),
                    plies=len(moves),
                )
            )
