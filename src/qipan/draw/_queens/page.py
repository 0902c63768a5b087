"""Queens as a page: a search is animated, and any other board stands still."""

import json
from dataclasses import replace
from itertools import islice

from qipan._core.language import Message, tr
from qipan.draw._kit import palette as colour
from qipan.draw._kit.layout import with_axes
from qipan.draw._kit.page import Page, still
from qipan.draw._kit.svg import element
from qipan.draw._queens import chessboard
from qipan.draw._queens.diagram import Diagram, Strip
from qipan.draw._queens.figure import LARGEST_BOARD, figure
from qipan.errors import InputError

_MOST_STEPS = 100_000
_KINDS = ("place", "reject", "backtrack", "solution")
_ALGORITHMS = {"arrays": Message("search::arrays"), "pairwise": Message("search::pairwise")}
_SYMBOLS = {
    "queen": chessboard.QUEEN,
    "given": chessboard.GIVEN,
    "latest": chessboard.queen(colour.BLUE),
    "solved": chessboard.queen(colour.GREEN),
    "blocked": chessboard.BLOCKED,
    "conflict": chessboard.CONFLICT,
}


def page(diagram: Diagram | Strip) -> Page:
    if isinstance(diagram, Diagram) or diagram.trace is None:
        return still(figure(diagram))
    trace, name = diagram.trace, _ALGORITHMS[diagram.trace.algorithm]
    most = _MOST_STEPS if trace.limit is None else min(trace.limit, _MOST_STEPS)
    search = iter(replace(trace, limit=None))
    steps = [
        field
        for step in islice(search, most)
        for field in (
            _KINDS.index(step.kind),
            step.row,
            step.column,
            step.attacker[0] if step.attacker else 0,
            step.tests,
        )
    ]
    caption = tr("The {name} search, step by step.", name=name)
    if next(search, None):
        caption = tr("The first {count:,} steps of the {name} search.", count=most, name=name)
    data = {"n": trace.n, "origin": diagram.origin, "kinds": _KINDS, "steps": steps}
    picture = board(Diagram(trace.n, diagram.title, "", diagram.origin))
    return Page("queens", diagram.title, caption, picture, data)


def board(diagram: Diagram | Strip) -> str:
    """The squares and the excluded diagonals, with a layer on which a script sets the rest."""
    if isinstance(diagram, Strip) or not 0 < diagram.n <= LARGEST_BOARD:
        raise InputError(
            Message("a board to play on has 1 to {side} squares a side", side=LARGEST_BOARD)
        )
    sheet = chessboard.bare(diagram)
    symbols = {name: sheet.define(symbol) for name, symbol in _SYMBOLS.items()}
    sheet.add(element("g", **{"class": "marks", "data-symbols": json.dumps(symbols)}))
    framed = with_axes(sheet, 520 / diagram.n, diagram.names, diagram.names)
    return framed.document(diagram.title, inline=True)
