"""The lines of a flat board's lower bound."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np

from qipan._core.language import Counted, Message, tr
from qipan._core.words import sentences
from qipan.draw._inarow.diagram import Block, Cell, Diagram, Excerpt, Layout, Mark, solid
from qipan.draw._inarow.marks import centre, empty_grid
from qipan.draw._kit import palette as colour
from qipan.draw._kit.glyphs import text_width
from qipan.draw._kit.layout import headed, with_axes
from qipan.draw._kit.svg import Sheet, element, polyline, rectangle, stroke

_DIRECTIONS = {
    (0, 1): (Message("Rows, with weights"), colour.BLUE),
    (1, 0): (Message("Columns, with weights"), colour.GREEN),
    (1, 1): (Message("Diagonals, with weights"), colour.PURPLE),
    (1, -1): (Message("Anti-diagonals, with weights"), colour.ORANGE),
}
_LANE = 0.3
_PANEL_SCALE = 34


class _Line(NamedTuple):
    cells: list[Cell]
    weight: int

    @property
    def step(self) -> tuple[int, int]:
        return self.cells[1][0] - self.cells[0][0], self.cells[1][1] - self.cells[0][1]


class Proof(NamedTuple):
    argument: str
    disjoint: Sheet | None
    """The blocks whose lines meet no other, on the whole board."""
    panels: list[Sheet]
    """The other blocks: one panel a layout, or for a weighted sum one a direction."""


def proof(diagram: Diagram, excerpt: Excerpt, scale: float) -> Proof:
    """It shows each sum with the numbers that the proof has, as the checker's explanation does."""
    alone: list[_Line] = []
    grey: list[Cell] = []
    panels: list[Sheet] = []
    remarks, drawn = [tr("Every line drawn must lose a stone.")], []
    for block in diagram.blocks:
        box = _Box(block, excerpt)
        if len(block.layouts) == 1 and box.is_separate(
            lines := _lines(block.layouts[0]), box.fixed
        ):
            alone += [_Line(list(map(box.on_board, line.cells)), 1) for line in lines]
            continue
        grey += map(box.on_board, np.ndindex(box.sides))
        if block.layouts not in drawn:  # Equal blocks share their panels.
            drawn.append(block.layouts)
            remarks += box.argue(panels)
    if not alone:
        return Proof(sentences(*remarks), None, panels)
    board = empty_grid(*excerpt.marks.shape[1:])
    board.stamp(rectangle(-0.5, -0.5, 1, 1, fill=colour.MUTED, opacity=0.15), map(centre, grey))
    _draw_separate(board, alone)
    heading: str = Counted("{count:,} disjoint line", "{count:,} disjoint lines", len(alone))
    if grey:
        heading = tr("{lines}. The grey is argued below.", lines=heading)
    disjoint = headed(heading, with_axes(board, scale, *excerpt.names[1:]))
    return Proof(sentences(*remarks), disjoint, panels)


def _lines(layout: Layout) -> list[_Line]:
    pairs = zip(layout.lines, layout.weights, strict=True)
    return [_Line([solid(cell)[1:] for cell in cells], weight) for cells, weight in pairs]


def _loads(lines: Sequence[_Line], staying: Set[Cell]) -> Counter[Cell]:
    loads: Counter[Cell] = Counter()
    for cells, weight in lines:
        loads.update({cell: weight for cell in cells if cell not in staying})
    return loads


class _Box:
    """A block, as rows and columns."""

    def __init__(self, block: Block, excerpt: Excerpt) -> None:
        self._layouts = block.layouts
        self._corner, self.sides = solid(block.corner)[1:], solid(block.shape, 1)[1:]
        spans = [slice(at, at + side) for at, side in zip(self._corner, self.sides, strict=True)]
        self._names = [names[span] for names, span in zip(excerpt.names[1:], spans, strict=True)]
        marks = excerpt.marks[0][tuple(spans)]
        self.fixed: set[Cell] = set(map(tuple, np.argwhere(marks == Mark.FIXED).tolist()))

    def on_board(self, cell: Cell) -> Cell:
        return cell[0] + self._corner[0], cell[1] + self._corner[1]

    @staticmethod
    def is_separate(lines: Sequence[_Line], staying: Set[Cell]) -> bool:
        return {line.weight for line in lines} | {*_loads(lines, staying).values()} <= {1}

    def argue(self, panels: list[Sheet]) -> Iterator[str]:
        """Adds its panels, and yields what they show."""
        staying = set(self.fixed)
        for number, layout in enumerate(self._layouts, start=1):
            lines = _lines(layout)
            spared = {solid(cell)[1:] for cell in layout.spared}
            loads = _loads(lines, staying)
            if not self.is_separate(lines, staying):
                panels += self._by_direction(lines)
                total, most = sum(layout.weights), max(loads.values(), default=0)
                yield tr(
                    "The weights add up to {total}, and one removal meets at most {most} of that, "
                    "so the weighted lines need {need}.",
                    total=total,
                    most=most,
                    need=-(-total // max(most, 1)),
                )
            elif loads:
                heading = Counted(
                    "Layout {number}: {count:,} line",
                    "Layout {number}: {count:,} lines",
                    len(lines),
                    number=number,
                )
                panels.append(self._layout(heading, lines, staying, spared))
                yield _layout_remark(number, len(lines), bool(spared))
            else:
                panels.append(self._layout(tr("A whole line stays"), lines, staying, spared))
                yield tr("Then a whole line stays, so one more must go.")
            staying |= spared

    def _layout(
        self, heading: str, lines: Sequence[_Line], staying: Set[Cell], spared: Set[Cell]
    ) -> Sheet:
        panel = empty_grid(*self.sides)
        _draw_separate(panel, lines)
        panel.stamp(stroke("M0 0h0", colour.INK, 0.34), map(centre, sorted(staying)))
        ring = element("circle", r=0.33, fill="none", stroke=colour.INK, stroke_width=0.08)
        panel.stamp(ring, map(centre, sorted(spared)))
        return headed(heading, with_axes(panel, _PANEL_SCALE, *self._names))

    def _by_direction(self, lines: Sequence[_Line]) -> Iterator[Sheet]:
        for step, (name, hue) in _DIRECTIONS.items():
            if parallel := [line for line in lines if line.step == step]:
                panel = empty_grid(*self.sides)
                panel.place(_side_by_side(parallel, hue), 0, 0)
                yield headed(name, with_axes(panel, _PANEL_SCALE, *self._names))


def _layout_remark(number: int, lines: int, spares: bool) -> str:
    if spares:
        return tr(
            "If only {count} go, layout {number} uses them up, so the ringed stones stay: "
            "those on no line, and their mirror images.",
            count=lines,
            number=number,
        )
    return tr(
        "The lines of layout {number} meet only on stones that stay, so they need {count}.",
        number=number,
        count=lines,
    )


def _draw_separate(sheet: Sheet, lines: Sequence[_Line]) -> None:
    for line in lines:
        path, hue = polyline(map(centre, line.cells)), _DIRECTIONS[line.step][1]
        sheet.add(stroke(path, colour.PAPER, 0.56), stroke(path, hue, 0.44))
    stones = (centre(cell) for line in lines for cell in line.cells)
    sheet.stamp(stroke("M0 0h0", colour.PAPER, 0.18), stones)


def _side_by_side(lines: Sequence[_Line], hue: str) -> Sheet:
    """Parallel lines, moved apart where they share stones."""
    sheet, labels = Sheet(0, 0), Sheet(0, 0)
    down, right = lines[0].step
    for bundle in _bundles(lines):
        lanes = min(len(bundle), len(bundle[0].cells))
        pitch = min(_LANE, 0.8 / lanes)
        for place, (cells, weight) in enumerate(bundle):
            aside = (place % lanes - (lanes - 1) / 2) * pitch / (down**2 + right**2)
            ends = [centre(cells[0]), centre(cells[-1])]
            (x0, y0), (x1, y1) = ends = [(x - down * aside, y + right * aside) for x, y in ends]
            sheet.add(stroke(polyline(ends), hue, min(0.08, pitch / 2)))
            sheet.stamp(stroke("M0 0h0", hue, min(0.19, pitch)), ends)
            _weight_label(labels, str(weight), (x0 + x1) / 2, (y0 + y1) / 2, hue)
    sheet.place(labels, 0, 0)
    return sheet


def _bundles(lines: Sequence[_Line]) -> list[list[_Line]]:
    """Parallel lines, in runs of which each overlaps the one before."""
    down, right = lines[0].step
    bundles: list[list[_Line]] = []
    for line in sorted(lines, key=lambda at: (at.cells[0][0] * right - at.cells[0][1] * down, at)):
        if not bundles or line.cells[0] not in bundles[-1][-1].cells:
            bundles.append([])
        bundles[-1].append(line)
    return bundles


def _weight_label(sheet: Sheet, weight: str, x: float, y: float, hue: str) -> None:
    size = min(0.34, 0.8 / text_width(weight, 1))
    width = max(text_width(weight, size) + 0.16, 0.42)
    style: dict[str, str | float] = {"fill": colour.PAPER, "stroke": hue, "stroke_width": 0.04}
    sheet.add(rectangle(x - width / 2, y - 0.21, width, 0.42, rx=0.21, **style))
    sheet.label(weight, x, y, size)
