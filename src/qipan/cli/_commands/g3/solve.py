from typing import TYPE_CHECKING

import click

from qipan._core.deadline import Deadline
from qipan._core.language import Counted, Message, tr
from qipan._core.text import padded
from qipan.cli import _options
from qipan.cli._output import print_json, progress_bar

if TYPE_CHECKING:
    from qipan.g3 import Game, Solution

_SIDES = {"red": Message("side::Red"), "black": Message("side::Black")}
_PLIES_SHOWN = 60


@click.command("solve")
@click.argument("file")
@_options.time_limit()
@_options.memory
@_options.threads
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    time: float | None,
    memory: int | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Say who wins the G3 instance in FILE, and how. The analysis needs only one thread."""
    from qipan._core.threads import thread_count
    from qipan.g3 import read_game, solve

    thread_count(threads)
    deadline = Deadline(time)
    game = read_game(file, encoding=input_encoding)
    with progress_bar(Message("Positions decided")) as progress:
        solution = solve(game, time=deadline.remaining, memory=memory, progress=progress)
    if as_json:
        print_json(solution)
    else:
        print(_verdict(game, solution))
        _print_line(game, solution.line)


def _verdict(game: "Game", solution: "Solution") -> str:
    mover, winner = _SIDES[game.to_move], _SIDES.get(solution.winner)
    if solution.winner == "unknown":
        return tr("Unknown: the time ran out.")
    if solution.move is None:
        return tr("{winner} wins: {mover} has no variable to flip.", winner=winner, mover=mover)
    if solution.winner == "draw":
        return tr(
            "Draw: neither side can force a win. {mover} holds by flipping {move}.",
            mover=mover,
            move=solution.move,
        )
    length = Counted(
        "formula game::{count} ply", "formula game::{count} plies", solution.plies or 0
    )
    return tr(
        "{winner} wins in {length}. {mover}'s best move is to flip {move}.",
        winner=winner,
        length=length,
        mover=mover,
        move=solution.move,
    )


def _print_line(game: "Game", line: tuple[str, ...]) -> None:
    for ply, name in enumerate(line[:_PLIES_SHOWN], 1):
        side, game = game.to_move, game.flip(name)
        text = tr("sets {label} = {value}", label=name, value=int(name in game.true))
        if game.loses(side):
            text = tr("{move}, and {formula} is true", move=text, formula=side + "_loses")
        print(f"{ply:3}.", padded(_SIDES[side].shown(), 5), text)
    if len(line) > _PLIES_SHOWN:
        print("    ", tr("and {more} more, which --json lists", more=len(line) - _PLIES_SHOWN))
