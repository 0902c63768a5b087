"""A solid board seen from above one corner, with its removed stones as blocks."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from qipan._core.language import tr
from qipan.draw._inarow.diagram import Excerpt, Mark
from qipan.draw._inarow.marks import SURVIVOR
from qipan.draw._kit import palette as colour
from qipan.draw._kit.svg import Point, Sheet, element, polyline, stroke

# Angles at which the lattice's points seldom hide each other.
_TURN = math.radians(24)
_TILT = math.radians(16)
_BLOCK = 0.21
_AXIS_ROOM = 44
_HAZE = 0.62
_HAZE_STEPS = 8


def view(place: Sequence[float]) -> tuple[float, float, float]:
    """Right, down and nearer, for a layer, a row and a column. The first layer is on top."""
    layer, row, column = place
    forward = row * math.cos(_TURN) + column * math.sin(_TURN)
    return (
        column * math.cos(_TURN) - row * math.sin(_TURN),
        layer * math.cos(_TILT) + forward * math.sin(_TILT),
        forward * math.cos(_TILT) - layer * math.sin(_TILT),
    )


def _face(axis: int, level: float, low: Sequence[float], high: Sequence[float]) -> str:
    """The path round a box's cross-section at `level` on `axis`."""
    spans = [[level] if other == axis else [low[other], high[other]] for other in range(3)]
    first, second, third, fourth = (view(corner)[:2] for corner in product(*spans))
    return polyline([first, second, fourth, third]) + "Z"


_REMOVED = ("#f08c3c", colour.VERMILION, "#943f00")
_BLOCKS = {
    Mark.REMOVED: _REMOVED,
    Mark.ALWAYS: _REMOVED,
    Mark.GIVEN: ("#7b8794", "#3e4c59", colour.INK),
}
_DOTS = {
    Mark.STONE: (0.05, "#8793a0"),
    Mark.OPTIONAL: (0.05, "#8793a0"),
    Mark.FIXED: (0.17, colour.INK),
    Mark.NEVER: (0.13, colour.BLUE),
}


@cache
def _symbol(mark: Mark, haze: float) -> str:
    """A block or a dot. The eye takes the paler ones, with more `haze`, for farther off."""
    if mark in _DOTS:
        radius, fill = _DOTS[mark]
        return element("circle", r=radius, fill=colour.paler(fill, haze))
    if mark not in _BLOCKS:
        return ""
    low, high = [-_BLOCK] * 3, [_BLOCK] * 3
    faces = (_face(axis, level, low, high) for axis, level in enumerate((-_BLOCK, _BLOCK, _BLOCK)))
    return "".join(
        element("path", d=face, fill=colour.paler(fill, haze), stroke="white", stroke_width=0.015)
        for face, fill in zip(faces, _BLOCKS[mark], strict=True)
    )


def cube(excerpt: Excerpt, height: float) -> Sheet:
    low, high = [-0.5] * 3, [side - 0.5 for side in excerpt.marks.shape]
    drawing = Sheet(0, 0)
    for axis, level in enumerate((high[0], low[1], low[2])):
        wall = _face(axis, level, low, high)
        drawing.add(element("path", d=wall, fill=colour.SHADE), stroke(wall, colour.RULE, 0.03))
    places = sorted(np.ndindex(excerpt.marks.shape), key=lambda place: view(place)[2])
    for order, place in enumerate(places):
        haze = _HAZE * round(_HAZE_STEPS * (1 - order / len(places))) / _HAZE_STEPS
        if symbol := _symbol(Mark(excerpt.marks.item(place)), haze):
            drawing.stamp(symbol, [view(place)[:2]])
    if line := [view(place)[:2] for place in excerpt.line]:
        drawing.add(stroke(polyline(line), colour.INK, 0.09))
        drawing.stamp(element("g", SURVIVOR, transform="scale(.6)"), line)
    for axis, level in enumerate((low[0], high[1], high[2])):
        drawing.add(stroke(_face(axis, level, low, high), colour.MUTED, 0.025, opacity=0.6))
    return _with_axes(drawing, excerpt, height)


def _with_axes(drawing: Sheet, excerpt: Excerpt, height: float) -> Sheet:
    layers, rows, columns = (side - 0.5 for side in excerpt.marks.shape)
    left, right = view((0, rows, -0.5))[0], view((0, -0.5, columns))[0]
    top, bottom = view((-0.5, -0.5, -0.5))[1], view((layers, rows, columns))[1]
    scale = min(height / max(bottom - top, right - left), 64)
    sheet = Sheet((right - left) * scale + _AXIS_ROOM + 2, (bottom - top) * scale + _AXIS_ROOM)

    def spot(*place: float) -> Point:
        x, y, _ = view(place)
        return (x - left) * scale + _AXIS_ROOM, (y - top) * scale + 2

    sheet.place(drawing, *spot(0, 0, 0), scale)
    for layer, name in enumerate(excerpt.names[0]):
        x, y = spot(layer, rows, -0.5)
        sheet.label(str(name), x - 6, y, 11, colour.MUTED, "end")
    x, y = spot(-0.5, rows, -0.5)
    sheet.label(tr("axis::layer"), x - 6, y - 4, 11, colour.MUTED, "end")
    x, y = spot(layers, rows, columns / 2)
    sheet.label(tr("axis::columns"), x - 8, y + 16, 11, colour.MUTED)
    x, y = spot(layers, rows / 2, columns)
    sheet.label(tr("axis::rows"), x + 8, y + 12, 11, colour.MUTED, "start")
    return sheet
