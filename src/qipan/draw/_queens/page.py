"""Queens as a page: a search is animated, and any other board stands still."""

from dataclasses import replace
from itertools import islice

from qipan.draw._kit import palette as colour
from qipan.draw._kit.layout import with_axes
from qipan.draw._kit.page import Page, still
from qipan.draw._kit.svg import element
from qipan.draw._queens import chessboard
from qipan.draw._queens.diagram import Diagram, Strip
from qipan.draw._queens.figure import figure

_MOST_STEPS = 100_000
_KINDS = ("place", "reject", "backtrack", "solution")


def page(diagram: Diagram | Strip) -> Page:
    if isinstance(diagram, Diagram) or diagram.trace is None:
        return still(figure(diagram))
    trace = diagram.trace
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
    caption = f"The {trace.algorithm} search, step by step."
    if next(search, None):
        caption = f"The first {most:,} steps of the {trace.algorithm} search."

    board = chessboard.chequered(trace.n)
    board.add(element("g", id="marks"))
    symbols = {
        "queen": chessboard.QUEEN,
        "latest": chessboard.queen(colour.BLUE),
        "solved": chessboard.queen(colour.GREEN),
        "rejected": chessboard.BLOCKED,
        "conflict": chessboard.CONFLICT,
    }
    data = {
        "n": trace.n,
        "origin": diagram.origin,
        "kinds": _KINDS,
        "steps": steps,
        "symbols": {name: board.define(symbol) for name, symbol in symbols.items()},
    }
    names = range(diagram.origin, diagram.origin + trace.n)
    picture = with_axes(board, 520 / trace.n, names, names).document(diagram.title, inline=True)
    return Page("queens", diagram.title, caption, picture, data)
