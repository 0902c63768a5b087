"""Stones as a page on which to turn the cube and see what each removal cuts, or as a paper."""

import numpy as np

from qipan._core.language import shown
from qipan._core.words import sentences
from qipan.draw._inarow.diagram import MEANINGS, REMOVALS, Diagram, Excerpt, Mark, solid
from qipan.draw._kit.page import Page

_FLAT = (1, 100, 100)
_SOLID = (24, 24, 24)
_WIDEST_MARGIN = 4


def page(diagram: Diagram) -> Page:
    if diagram.report:
        from qipan.draw._inarow.paper import contents, markup

        return markup.page(contents.paper(diagram, diagram.report))
    excerpt = diagram.excerpt(_SOLID if len(diagram.shape) == 3 else _FLAT)
    goes_on = diagram.endless or excerpt.note
    data = {
        "sides": excerpt.marks.shape,
        "first": [names[0] for names in excerpt.names],
        "dims": len(diagram.shape),
        "k": diagram.k,
        "marks": "".join(map(str, excerpt.marks.ravel().tolist())),
        "kinds": [
            {
                "name": mark.name.lower(),
                "meaning": shown(MEANINGS[mark]),
                "removal": mark in REMOVALS,
            }
            for mark in Mark
        ],
        "line": excerpt.line,
        "surroundings": _surroundings(diagram, excerpt) if goes_on else None,
        "margin": min(diagram.k - 1, _WIDEST_MARGIN) if diagram.endless else 0,
    }
    return Page("stones", diagram.title, sentences(diagram.caption, excerpt.note), data=data)


def latex(diagram: Diagram) -> str:
    from qipan.draw._inarow.paper import contents, latex

    assert diagram.report is not None
    return latex.document(contents.paper(diagram, diagram.report))


def _surroundings(diagram: Diagram, excerpt: Excerpt) -> dict[str, object]:
    """The box that the lines through the excerpt reach, as `web/lattice.js` takes it.

    Without it, the edge of the picture would be taken for that of the board.
    """
    shape, dims = solid(diagram.shape, 1), len(diagram.shape)
    periods = solid(diagram.unit, 1) if diagram.endless and diagram.unit else shape
    corner, spans = [], []
    for axis, (names, side) in enumerate(zip(excerpt.names, shape, strict=True)):
        reach, start = (diagram.k - 1) * (axis >= 3 - dims), names[0] - diagram.origin
        low, high = start - reach, start + len(names) + reach
        if not diagram.endless:
            low, high = max(low, 0), min(high, side)
        corner.append(low - start)
        spans.append(np.arange(low, high) % periods[axis])
    indices = {
        int(mark): np.flatnonzero(cells.mask().reshape(shape)[np.ix_(*spans)]).tolist()
        for mark, cells in (diagram.cells or {}).items()
        if cells
    }
    return {"corner": corner, "sides": list(map(len, spans)), "indices": indices}
