"""Stones as a figure: a flat board beside its proof, or layers beside the cube."""

import math

from qipan._core.language import tr
from qipan._core.words import dimensions, sentences
from qipan.draw._inarow import marks
from qipan.draw._inarow.cube import cube
from qipan.draw._inarow.diagram import MEANINGS, Diagram, Excerpt, solid
from qipan.draw._inarow.weights import proof
from qipan.draw._kit import layout
from qipan.draw._kit.layout import Figure, flow, headed, stack, with_axes
from qipan.draw._kit.palette import INK
from qipan.draw._kit.svg import Sheet, polyline, stroke

_WHOLE_FLAT = (1, 100, 100)
_SAMPLE_FLAT = (1, 40, 60)
_WHOLE_SOLID = (20, 20, 20)
_SAMPLE_SOLID = (10, 10, 10)
_WIDEST = 1600


def figure(diagram: Diagram) -> Figure:
    layered = len(diagram.shape) == 3
    excerpt = diagram.excerpt(_WHOLE_SOLID if layered else _WHOLE_FLAT)
    if excerpt.note:
        excerpt = diagram.excerpt(_SAMPLE_SOLID if layered else _SAMPLE_FLAT)
    legend: list[tuple[str, str]] = [
        (marks.SYMBOLS[mark], MEANINGS[mark]) for mark in excerpt.present
    ]
    if excerpt.line:
        legend.append((marks.SURVIVOR, tr("line that is left")))
    if diagram.unit:
        outline = marks.unit_outline(-0.38, -0.38, 0.76, 0.76, 0.13)
        legend.append((outline, tr("unit board, {shape}", shape=dimensions(diagram.unit))))
    body, argument = (_solid(diagram, excerpt), "") if layered else _flat(diagram, excerpt)
    caption = sentences(diagram.caption, argument, excerpt.note)
    return layout.figure(diagram.title, body, caption, legend)


def _flat(diagram: Diagram, excerpt: Excerpt) -> tuple[Sheet, str]:
    """The board, beside the lines of its proof if it has any, and what those show."""
    scale = min(34, max(10, 720 / max(excerpt.marks.shape)))
    board = _layer(diagram, excerpt, 0, scale)
    if not diagram.blocks or excerpt.note:
        return board, ""
    argument, disjoint, panels = proof(diagram, excerpt, scale)
    removals = headed(tr("The removals"), board)
    if disjoint is None:
        return flow([removals, *panels], 3 * (board.width + 30)), argument
    boards = flow([removals, disjoint], _WIDEST)
    return stack([boards, flow(panels, boards.width + 40, gap=20)]), argument


def _solid(diagram: Diagram, excerpt: Excerpt) -> Sheet:
    count, *sides = excerpt.marks.shape
    scale = min(26, max(9, 150 / max(sides)))
    panels = [
        headed(tr("Layer {number}", number=name), _layer(diagram, excerpt, place, scale))
        for place, name in enumerate(excerpt.names[0])
    ]
    abreast = count if count <= 3 else math.ceil(math.sqrt(1.4 * count))
    layers = flow(panels, abreast * (panels[-1].width + 16), gap=16, line_gap=12)
    return flow([layers, cube(excerpt, min(620, max(300, layers.height - 40)))])


def _layer(diagram: Diagram, excerpt: Excerpt, place: int, scale: float) -> Sheet:
    board = marks.layer(excerpt.marks[place])
    if diagram.unit and place < solid(diagram.unit, 1)[0]:
        _, rows, columns = map(min, solid(diagram.unit, 1), excerpt.marks.shape)
        board.add(marks.unit_outline(0, 0, columns, rows, max(0.09, 2 / scale)))
    if line := [marks.centre(cell) for cell in excerpt.line if cell[0] == place]:
        board.add(stroke(polyline(line), INK, 0.14))
        board.stamp(marks.SURVIVOR, line)
    return with_axes(board, scale, *excerpt.names[1:])
