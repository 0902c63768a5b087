"""`show`: one position of a record, and how the game stands there."""

from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.results import Drawable
from qipan.errors import InputError
from qipan.xiangqi._board import Board
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.reading import Source, read_games


@public
@dataclass(frozen=True)
class Snapshot(Drawable):
    """A position of a record.

    Attributes:
        board: the position, with the moves that led to it.
        game: the whole record.
        ply: the moves that were asked for, with -1 for all, or None.
    """

    board: Board = field(hash=False)
    game: Game
    ply: int | None

    def to_dict(self) -> dict[str, Any]:
        """What `qipan xiangqi show --json` prints."""
        board = self.board
        termination, winner = board.outcome() or (None, None)
        return {
            "title": self.game.title,
            "fen": board.fen(),
            "files": board.files,
            "ranks": board.ranks,
            "turn": board.turn.value,
            "check": board.is_check(),
            "termination": termination,
            "winner": winner and winner.value,
        }


def show(
    position: Source, *, game: int = 1, ply: int | None = None, encoding: str | None = None
) -> Snapshot:
    """The position after `ply` moves of a source's `game`-th game, ready for `qipan.draw`.

    `game` counts from 1, and a `ply` of -1 is the end of the main line. Raises `InputError` if
    there is no such game or ply, or the game cannot be read.
    """
    record = _nth_game(position, whole_number(game, "game", 1), encoding)
    board, moves = record.board(), record.moves
    if ply is not None and (ply := whole_number(ply, "ply", -1)) > len(moves):
        raise InputError(
            Message(
                "ply must be from 0 to {moves}, or -1 for the end, not {ply}",
                moves=len(moves),
                ply=ply,
            )
        )
    for move in moves if ply == -1 else moves[: ply or 0]:
        board.push(move)
    return Snapshot(board, record, ply)


def _nth_game(source: Source, number: int, encoding: str | None) -> Game:
    faults: list[InputError] = []
    with closing(read_games(source, on_error=faults.append, encoding=encoding)) as games:
        for count, game in enumerate(games, 1):
            if count + len(faults) == number:
                return game
            if count + len(faults) > number:
                break
    raise (
        faults[-1]
        if faults
        else InputError(
            Message("there is no game {number} in {source!s:.200}", number=number, source=source)
        )
    )
