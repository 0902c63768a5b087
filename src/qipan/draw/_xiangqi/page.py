"""Xiangqi as a page: a mate to defend, a game to replay, or a large board to explore."""

import json
from collections.abc import Iterator, Mapping
from itertools import chain

from qipan import xiangqi
from qipan._core.arguments import one_of
from qipan._core.language import Message, tr
from qipan._core.results import attributes
from qipan.draw._kit.page import Page, still
from qipan.draw._kit.svg import element
from qipan.draw._xiangqi import shapes
from qipan.draw._xiangqi.defences import defences
from qipan.draw._xiangqi.diagram import CHARACTERS, LARGEST_IN_FULL, Diagram, Region
from qipan.draw._xiangqi.figure import figure
from qipan.draw._xiangqi.terrain import Terrain
from qipan.errors import InputError
from qipan.xiangqi import Game

_LARGEST_AT_A_GLANCE = 26


def page(diagram: Diagram) -> Page:
    if diagram.book:
        from qipan.draw._xiangqi.report import report

        return report(diagram.book, diagram.flipped)
    diagram = diagram.replay or diagram
    longest = max(diagram.board.files, diagram.board.ranks)
    if diagram.proof and longest <= LARGEST_IN_FULL:
        return _with_board("mate", diagram, defences(diagram.board, diagram.proof()))
    # The map has neither variations nor a second way up.
    is_map_enough = longest > _LARGEST_AT_A_GLANCE and not (diagram.flipped or diagram.variations)
    if is_map_enough or longest > LARGEST_IN_FULL:
        from qipan.draw._xiangqi.atlas import atlas

        return atlas(diagram, Terrain.of(diagram.board, live=chain(*diagram.line)))
    if not (diagram.line or any(diagram.comments)):
        return still(figure(diagram))
    if (game := diagram.game) is None:
        (game := Game(diagram.board)).add_line(diagram.line)
    data = {"comment": game.comment, "nodes": list(_nodes(game)), "tags": _tags(game.tags)}
    return _with_board("game", diagram, data)


def board(diagram: Diagram, notation: str | None = None) -> str:
    """The bare board, with a layer on which `web/position.js` sets the pieces."""
    one_of(notation, "notation", (None, *xiangqi.NOTATIONS))
    position, whole, flipped = diagram.board, Region.whole(diagram.board), diagram.flipped
    if max(position.files, position.ranks) > LARGEST_IN_FULL:
        raise InputError(
            Message("a board to play on has at most {side} points a side", side=LARGEST_IN_FULL)
        )
    sheet = shapes.bare(position, whole, flipped=flipped)
    setting = {
        "rows": list(Terrain.of(position, "").rows(whole)),
        **attributes(position, "files", "ranks", "palace", "river"),
        "turn": position.turn.value,
        "firstMove": position.fullmove_number,
        "flipped": flipped,
        "symbols": {letter: sheet.define(shapes.piece(letter)) for letter in CHARACTERS},
    }
    x, y = shapes.spot(whole, 0, 0, flipped)
    layer = {"class": "pieces", "data-board": json.dumps(setting)}
    sheet.add(element("g", transform=f"translate({x:g} {y:g})", **layer))
    framed = shapes.framed(sheet, position, 44, flipped, notation)
    return framed.document(diagram.title, inline=True)


def _with_board(name: str, diagram: Diagram, data: Mapping[str, object]) -> Page:
    return Page(name, diagram.title, diagram.caption, board(diagram), data)


def _nodes(game: Game) -> Iterator[dict[str, object]]:
    position = game.board()
    depth = 0
    for ply, node in game.walk():
        for _ in range(depth - ply):
            position.pop()
        name = xiangqi.write_move(position, node.move) + node.mark
        position.push(node.move)
        depth = ply + 1
        extras = {"comment": node.comment, "ends": not (node.variations or position.legal_moves)}
        yield {"ply": depth, "move": str(node.move), "name": name} | {
            key: value for key, value in extras.items() if value
        }


def _tags(tags: Mapping[str, str]) -> list[tuple[str, str]]:
    """Who played, where, and how it ended."""

    def known(*names: str) -> str:
        return " ".join(tags[name] for name in names if tags.get(name, "").strip("?.*- "))

    results = {"1-0": tr("result::Red wins"), "0-1": tr("result::Black wins")}
    results["1/2-1/2"] = tr("result::Draw")
    entries = (
        (tr("player::Red"), known("RedTeam", "Red", "White")),
        (tr("player::Black"), known("BlackTeam", "Black")),
        (tr("tag::Result"), results.get(known("Result"), known("Result"))),
        (tr("tag::Event"), known("Event", "Site", "Date")),
        (tr("tag::Annotator"), known("Annotator")),
    )
    return [(term, value) for term, value in entries if value]
