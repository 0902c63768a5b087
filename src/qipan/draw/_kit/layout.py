"""The parts that figures share: axes, headings, legends, and panels side by side."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from qipan._core.language import shown
from qipan.draw._kit.glyphs import text_width
from qipan.draw._kit.palette import INK, MUTED, PAPER
from qipan.draw._kit.svg import Sheet, printable, rectangle

_MARGIN = 20
_NARROWEST = 380
_AXIS_SIZE = 11
_LONGEST_TITLE = 200
# What stays on one line, with the space before it and the Chinese punctuation round it.
_WORD = re.compile(r" ?[（《“]*(?:[^ \u2e80-\uffff]+|.)[，。、；：！？）》”]*")

Legend = Sequence[tuple[str, str]]
"""Symbols, one unit wide and centred on the origin, each with its meaning."""


class Figure(NamedTuple):
    title: str
    sheet: Sheet


def figure(title: str, body: Sheet, caption: str = "", legend: Legend = ()) -> Figure:
    """`body` on white paper, under its title and caption and above its legend."""
    if len(title := shown(title)) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE] + "…"
    width = max(body.width, _NARROWEST)
    heading = stack([paragraph(title, width, 18), paragraph(caption, width, 13, MUTED)], gap=0)
    keys = flow([_key(*entry) for entry in legend], width, gap=18, line_gap=4)
    content = stack([heading, body, keys], gap=14)
    sheet = Sheet(content.width + 2 * _MARGIN, content.height + 2 * _MARGIN)
    sheet.add(rectangle(0, 0, round(sheet.width), round(sheet.height), fill=PAPER))
    sheet.place(content, _MARGIN, _MARGIN)
    return Figure(title, sheet)


def _key(symbol: str, meaning: str) -> Sheet:
    icon = Sheet(1, 1)
    icon.stamp(symbol, [(0.5, 0.5)])
    sheet = Sheet(26 + text_width(shown(meaning), 12), 20)
    sheet.place(icon, 0, 0, 20)
    sheet.label(meaning, 26, 10, 12, anchor="start")
    return sheet


def paragraph(text: str, width: float, size: float, colour: str = INK) -> Sheet:
    lines = list(_wrap(printable(text), width, size))
    sheet = Sheet(max((text_width(line, size) for line in lines), default=0), 0)
    for line in lines:
        sheet.label(line, 0, sheet.height + 0.75 * size, size, colour, "start")
        sheet.height += 1.5 * size
    return sheet


def _wrap(text: str, width: float, size: float) -> Iterator[str]:
    """Lines broken at spaces, between Chinese characters, or wherever a long word fills one."""
    line = ""
    for word in _WORD.findall(text):
        for piece in word if text_width(word, size) > width else [word]:
            if line and text_width(line + piece, size) > width:
                yield line
                line = ""
            line = (line + piece).lstrip()
    if line:
        yield line


def stack(sheets: Sequence[Sheet], gap: float = 20) -> Sheet:
    """`sheets` from top to bottom, without the empty ones."""
    return flow([sheet for sheet in sheets if sheet.height], 0, line_gap=gap)


def flow(
    sheets: Sequence[Sheet], width: float = float("inf"), gap: float = 28, line_gap: float = 20
) -> Sheet:
    """`sheets` from left to right, on as many lines as `width` calls for."""
    whole = Sheet(0, 0)
    x = y = 0.0
    for sheet in sheets:
        if x and x + sheet.width > width:
            x, y = 0, whole.height + line_gap
        whole.place(sheet, x, y)
        whole.width = max(whole.width, x + sheet.width)
        whole.height = max(whole.height, y + sheet.height)
        x += max(sheet.width + gap, 1)
    return whole


def headed(heading: str, panel: Sheet) -> Sheet:
    return stack([paragraph(heading, max(panel.width, 120), 13), panel], gap=4)


def with_axes(
    board: Sheet,
    scale: float,
    rows: range,
    columns: range,
    *,
    cell: float = 1,
    column_name: Callable[[int], str] = str,
) -> Sheet:
    """`board`, enlarged by `scale`, with its rows and columns named.

    Its cells are `cell` of its units wide. What they leave over is a border, equal on both sides.
    """
    pitch = cell * scale
    row_room = max(text_width(str(row), _AXIS_SIZE) for row in (rows[0], rows[-1]))
    column_room = text_width(column_name(columns[-1]), _AXIS_SIZE)
    left, top = row_room + 7, _AXIS_SIZE + 7
    width, height = board.width * scale, board.height * scale
    sheet = Sheet(left + width + max(0, column_room - pitch) / 2 + 1, top + height + 1)
    sheet.place(board, left, top, scale)
    for place, row in _ticks(rows, pitch, _AXIS_SIZE + 2):
        y = top + height / 2 + (place + 0.5 - len(rows) / 2) * pitch
        sheet.label(str(row), left - 6, y, _AXIS_SIZE, MUTED, "end")
    for place, column in _ticks(columns, pitch, column_room + 4):
        x = left + width / 2 + (place + 0.5 - len(columns) / 2) * pitch
        sheet.label(column_name(column), x, top - 10, _AXIS_SIZE, MUTED)
    return sheet


def _ticks(numbers: range, pitch: float, room: float) -> list[tuple[int, int]]:
    """The round ones among `numbers` that have room for a label, each after its place."""
    if pitch < room:
        room *= 2.5
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if stride * pitch >= room)
    low, high = sorted((numbers[0], numbers[-1]))
    chosen = range(low + -low % stride, high + 1, stride) or [low]
    return [(numbers.index(value), value) for value in chosen]
