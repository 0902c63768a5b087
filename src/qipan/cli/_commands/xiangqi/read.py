from typing import TYPE_CHECKING

import click

from qipan._core.language import Message, shown, tr
from qipan._core.text import printable
from qipan._core.words import labelled, phrases
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import (
    lenient,
    notation,
    numbered_moves,
    reporting_faults,
    warned_about,
)
from qipan.cli._output import print_json

if TYPE_CHECKING:
    from qipan.xiangqi import Game, Page


_TAGS = {
    "Red": Message("tag::Red"),
    "White": Message("tag::White"),
    "Black": Message("tag::Black"),
    "Date": Message("tag::Date"),
    "Result": Message("tag::Result"),
}


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@notation
@lenient
@_options.input_encoding
@_options.as_json
def command(
    paths: tuple[str, ...], input_encoding: str | None, lenient: bool, notation: str, as_json: bool
) -> None:
    """Read game records, and check every move.

    A PATH is a file or a folder of PGN, WXF, plain text, DhtmlXQ, XQF, CBF, CBR, CBL or FENs.
    The format and the encoding are told from the content.
    """
    from qipan.xiangqi import read

    with reporting_faults() as note:
        records = read(*paths, on_error=note, encoding=input_encoding, lenient=lenient)
        for count, game in enumerate(map(warned_about, records)):
            if as_json:
                print_json(game)
            else:
                print("\n" * (count > 0) + "\n".join(_description(game, notation)))


def _description(game: "Game | Page", notation: str) -> list[str]:
    from qipan.xiangqi import START_FEN, Page

    if isinstance(game, Page):
        heading = tr("{file}, a page of text: {title}", file=game.file, title=game.title or "")
        return list(map(printable, [heading, *game.comment.splitlines()]))
    place = tr("{file}, game {number}", file=game.file, number=game.index + 1) if game.file else ""
    heading = (
        shown(labelled(place, game.title)) if place and game.title else place or game.title or ""
    )
    details = (labelled(name, game.tags[tag]) for tag, name in _TAGS.items() if game.tags.get(tag))
    lines = [printable(heading), printable(shown(phrases(*details)))]
    if game.start != START_FEN or not game.moves:
        lines.append(tr("Start: {fen}", fen=game.start))
    record = game.to_dict()
    if game.moves:
        lines.append(numbered_moves(game.board(), game.moves, notation))
        lines.append(tr("Final: {fen}", fen=record["final"]))
    if count := record["variations"]:
        lines.append(tr("Variations: {count:,}", count=count))
    return [line for line in lines if line]
