"""What the commands that read records and print moves share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

import click

from qipan._core.language import Message, tr
from qipan.cli._output import BAD_INPUT, report
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.xiangqi import Board, Game, Move, Page

_Record = TypeVar("_Record", bound="Game | Page")

notation = click.option(
    "--notation",
    type=click.Choice(["chinese", "traditional", "wxf", "iccs"], case_sensitive=False),
    default="chinese",
    show_default=True,
    help="How to write moves.",
)
pgn_encoding = click.option(
    "--encoding",
    type=click.Choice(["utf-8", "gbk"], case_sensitive=False),
    default="utf-8",
    help="For --pgn: older programs need gbk.",
)
lenient = click.option(
    "--lenient", is_flag=True, help="Keep what precedes a bad move, with a warning."
)


@contextmanager
def reporting_faults() -> Iterator[Callable[[InputError], None]]:
    """An `on_error` that reports a bad game, and makes the exit status 2."""
    failed = False

    def note(error: InputError) -> None:
        nonlocal failed
        failed = True
        report(error)

    yield note
    if failed:
        raise click.exceptions.Exit(BAD_INPUT)


@contextmanager
def each_game(
    sources: Sequence[str], encoding: str | None, lenient: bool
) -> Iterator[Iterator["Game"]]:
    """The games of FENs, files and folders, with their faults and warnings reported."""
    from qipan.xiangqi import read_games

    with reporting_faults() as note:
        games = read_games(*sources, on_error=note, encoding=encoding, lenient=lenient)
        with closing(games):
            yield map(warned_about, games)


def warned_about(game: _Record) -> _Record:
    for warning in getattr(game, "warnings", ()):
        placed = tr(
            "{file}: game {number}: {warning}",
            file=game.file,
            number=game.index + 1,
            warning=warning,
        )
        report(Message("warning: {message}", message=placed))
    return game


def numbered_moves(board: "Board", moves: Iterable["Move"], notation: str) -> str:
    """A line of play for a person: numbered, with four full moves to a row."""
    from qipan.xiangqi import Color, write_line

    names = ["..."] * (board.turn == Color.BLACK) + write_line(board, moves, notation)
    pairs = [
        f"{board.fullmove_number + at // 2:>3}. {' '.join(names[at : at + 2])}"
        for at in range(0, len(names), 2)
    ]
    return "\n".join(" ".join(pairs[at : at + 4]) for at in range(0, len(pairs), 4))
