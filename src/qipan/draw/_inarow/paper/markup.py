"""The paper as a page that prints well."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from qipan._core.language import tr
from qipan.draw._inarow import marks
from qipan.draw._inarow.cube import cube
from qipan.draw._inarow.diagram import Mark
from qipan.draw._inarow.paper import parts
from qipan.draw._kit.layout import with_axes
from qipan.draw._kit.page import Page
from qipan.draw._kit.palette import INK, PAPER
from qipan.draw._kit.svg import Sheet, element, escape, rectangle, stroke

# The argument calls these two stones "*" and "#".
_SYMBOLS = marks.SYMBOLS | {
    Mark.NEVER: marks.SYMBOLS[Mark.NEVER]
    + stroke("M0-.2V.2M-.17-.1L.17 .1M-.17 .1L.17-.1", PAPER, 0.06),
    Mark.FIXED: element("circle", r=0.38, fill=INK)
    + stroke("M-.04-.2L-.11 .2M.11-.2L.04 .2M-.17-.07H.2M-.2 .07H.17", PAPER, 0.05),
}
_SUM = "∑<sub>{}</sub> <i>x<sub>c</sub></i>"


def page(paper: parts.Paper) -> Page:
    numbers = count(1)
    body = [
        _heading(part, numbers) if isinstance(part, parts.Heading) else _markup(part)
        for part in paper.parts
    ]
    return Page("paper", paper.title, paper.author, "\n".join(body))


def _heading(heading: parts.Heading, numbers: "count[int]") -> str:
    if heading.level > 1:
        return element("h3", escape(heading.text))
    return element("h2", f"{next(numbers)}&emsp;{escape(heading.text)}")


def _markup(part: parts.Part) -> str:
    match part:
        case parts.Paragraph(text, lead, has_symbols):
            text = parts.SYMBOL.sub(_italic, escape(text)) if has_symbols else escape(text)
            text = parts.SPACE_IN_CELL.sub("&nbsp;", text)
            return element("p", (lead and element("b", escape(lead)) + " ") + text)
        case parts.Items(items):
            width = f"--item: {part.width * 0.46:.1f}em"
            return element("ul", _each("li", items), style=width)
        case parts.Table([head, *body]):
            rows = [_each("th", head), *(_each("td", row) for row in body)]
            return element("table", "\n".join(element("tr", row) for row in rows))
        case parts.Programme(has_fixed):
            return _programme(has_fixed)
    assert isinstance(part, parts.Figure)
    return _figure(part)


def _italic(symbol: re.Match[str]) -> str:
    letter, _, index = symbol[0].partition("_")
    return element("i", letter + (index and element("sub", index)))


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _programme(has_fixed: bool) -> str:
    rows = [
        ("min", _SUM.format("<i>c</i>∈<i>C</i>"), ""),
        ("s.t.", _SUM.format("<i>c</i>∈<i>L</i>") + " ≥ 1,", "<i>L</i> ∈ Λ"),
        *[("", "<i>x<sub>c</sub></i> = 0,", "<i>c</i> ∈ <i>F</i>")] * has_fixed,
        ("", "<i>x<sub>c</sub></i> ∈ {0, 1},", "<i>c</i> ∈ <i>C</i>"),
    ]
    cells = "".join(f"<span>{cell}</span>" for row in rows for cell in row)
    return element("div", cells, **{"class": "programme"})


def _figure(figure: parts.Figure) -> str:
    panels = [(grid.title, _grid(grid, len(figure.grids) > 1)) for grid in figure.grids]
    if figure.cube:
        panels.append((tr("The removals in space"), cube(figure.cube, 380)))
    unnamed = figure.caption or tr("A board of the proof")
    pictures = "".join(
        element("div", sheet.document(title or unnamed, inline=True) + escape(title))
        for title, sheet in panels
    )
    caption = figure.caption and element("figcaption", escape(figure.caption))
    return element("figure", pictures + caption)


def _grid(grid: parts.Grid, is_one_of_many: bool) -> Sheet:
    rows, columns = len(grid.cells), len(grid.cells[0])
    sheet, places = marks.empty_grid(rows, columns), defaultdict(list)
    for row, column in np.ndindex(rows, columns):
        places[grid.cells[row][column]].append(marks.centre((row, column)))
    for cell, centres in places.items():
        if isinstance(cell, Mark):
            sheet.stamp(_SYMBOLS[cell], centres)
            continue
        if (tint := parts.tint(cell)) is not None:
            sheet.stamp(rectangle(-0.46, -0.46, 0.92, 0.92, fill=parts.TINTS[tint]), centres)
        for x, y in centres:
            sheet.label(cell, x, y, min(0.55, 1.5 / len(cell)))
    if grid.unit:
        sheet.add(marks.unit_outline(0, 0, grid.unit[1], grid.unit[0], 0.1))
    scale = min(22 if is_one_of_many else 28, 660 / columns)
    top, left = grid.corner
    return with_axes(sheet, scale, range(top, top + rows), range(left, left + columns))
