"""The reduction as a page: a map to zoom, and a game to watch."""

from itertools import cycle

from qipan._core.language import tr
from qipan._core.words import sentences
from qipan.draw._g3.diagram import Diagram, name_of
from qipan.draw._kit.page import Page
from qipan.draw._xiangqi.atlas import atlas
from qipan.draw._xiangqi.diagram import Diagram as Position, side_name

# A game takes solving the instance, which is instant up to here.
_MOST_VARIABLES_PLAYED = 16


def page(diagram: Diagram) -> Page:
    reduction, replay, terrain = diagram.reduction, diagram.replay, diagram.terrain()
    if replay is None and len(reduction.game.variables) <= _MOST_VARIABLES_PLAYED:
        replay = reduction.demo()
    extras: dict[str, object] = {
        "kinds": {
            name: {"name": kind.name, "hue": kind.hue, "tint": kind.tint}
            for name, kind in diagram.kinds().items()
        },
        "gadgets": [
            {"kind": gadget.kind, "side": gadget.side, "label": name_of(gadget), "box": gadget.box}
            for gadget in reduction.gadgets
        ],
    }
    if replay is None:
        return atlas(Position(terrain.board, diagram.title, diagram.caption), terrain, **extras)
    ending = {
        "red": tr("The game is won by Red."),
        "black": tr("The game is won by Black."),
        "draw": tr("The game is drawn."),
        "unknown": tr("The game is not finished."),
    }[replay.winner]
    caption = sentences(diagram.caption, ending)
    movers = cycle((terrain.board.turn, terrain.board.turn.opponent))
    notes = [
        note and tr("story::{side} {deed}.", side=side_name(side), deed=note)
        for note, side in zip(replay.notes, movers, strict=False)
    ]
    game = Position(terrain.board, diagram.title, caption, replay.moves, ["", *notes])
    clocks = [(None, None), *replay.clocks]
    return atlas(game, terrain, clocks=clocks, race=reduction.race, **extras)
