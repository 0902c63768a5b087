"""The reduction as a figure: the map of its gadgets, and one of each kind piece by piece."""

import math

from qipan import g3
from qipan._core.language import tr
from qipan._core.words import sentences
from qipan.draw._g3.diagram import Diagram, Kind, name_of, region_of
from qipan.draw._kit import layout, palette as colour
from qipan.draw._kit.glyphs import text_width
from qipan.draw._kit.layout import Figure, flow, stack
from qipan.draw._kit.svg import Sheet, element, rectangle
from qipan.draw._xiangqi import shapes
from qipan.draw._xiangqi.diagram import CHARACTERS, Region
from qipan.draw._xiangqi.overview import outline, overview_sheet
from qipan.draw._xiangqi.terrain import Terrain
from qipan.xiangqi import Square

_MAP_SIDE = 768
_DETAIL_SIDE = 13
_DETAIL_SCALE = 17.4
_BADGE = 7.5
_OF_VARIABLES = ("controller", "switch")
_TILED = (*_OF_VARIABLES, "crossing", "tally")


def figure(diagram: Diagram) -> Figure:
    terrain, kinds = diagram.terrain(), diagram.kinds()
    gadgets = diagram.reduction.gadgets
    examples = {name: next(each for each in gadgets if each.kind == name) for name in kinds}
    details = [_detail(terrain, examples[name], kind) for name, kind in kinds.items()]
    abreast = 3 * (max(detail.width for detail in details) + 14)
    body = flow([_map(diagram, terrain), flow(details, abreast, gap=14, line_gap=12)])
    note = tr(
        "The pale pieces are walls that can never move. "
        "Beside the map is one gadget of each kind, or a part of it."
    )
    return layout.figure(diagram.title, body, sentences(diagram.caption, note))


def _map(diagram: Diagram, terrain: Terrain) -> Sheet:
    kinds, board = diagram.kinds(), terrain.board
    regions = [(region_of(gadget), kinds[gadget.kind]) for gadget in diagram.reduction.gadgets]
    regions.sort(key=lambda entry: -entry[0].points)
    tints = [(region, kind.tint) for region, kind in regions]
    sheet, cell = overview_sheet(terrain, _MAP_SIDE, tints)
    for region, kind in regions:
        sheet.add(
            outline(
                board,
                region,
                cell,
                1,
                fill="none",
                stroke=kind.hue,
                stroke_width=min(1.2, cell / 3),
            )
        )
    _label_gadgets(sheet, diagram, cell)
    return shapes.labelled(sheet, Region.whole(board), 1, cell)


def _label_gadgets(sheet: Sheet, diagram: Diagram, cell: float) -> None:
    """Name each side's first gadget of each kind, and each variable's, wherever there is room."""
    kinds, gadgets = diagram.kinds(), diagram.reduction.gadgets
    firsts = {(gadget.kind, gadget.side): gadget for gadget in reversed(gadgets)}
    of_variables = [gadget for gadget in gadgets if gadget.kind in _OF_VARIABLES]
    plates: list[tuple[float, float, float]] = []
    for gadget in [*sorted(firsts.values(), key=lambda g: kinds[g.kind].gadgets), *of_variables]:
        text = kinds[gadget.kind].name + f" {gadget.label}" * (gadget.kind in _OF_VARIABLES)
        width, height = text_width(text, 11) + 2 * _BADGE + 8, 2 * _BADGE
        files, ranks = region_of(gadget)
        x = min(files.start * cell + 2, sheet.width - width - 2)
        y = sheet.height - ranks.stop * cell + 2
        if len(ranks) * cell < 3 * height and gadget.kind not in _TILED:
            # Beside a small gadget, so as not to hide it.
            y = y - height - 4 if y > 2 * height else y + len(ranks) * cell
        if any(
            x < right and left < x + width and abs(y - top) < height for left, right, top in plates
        ):
            continue
        plates.append((x, x + width, y))
        sheet.add(rectangle(x, y, width, height, rx=_BADGE, fill=colour.PAPER, opacity=0.92))
        _badge(sheet, kinds[gadget.kind], x + _BADGE, y + _BADGE)
        sheet.label(text, x + 2 * _BADGE + 3, y + _BADGE, 11, anchor="start")


def _badge(sheet: Sheet, kind: Kind, x: float, y: float) -> None:
    pale = kind.hue in (colour.YELLOW, colour.SKY, colour.ORANGE, colour.PURPLE)
    sheet.add(element("circle", cx=x, cy=y, r=_BADGE, fill=kind.hue, stroke=colour.PAPER))
    sheet.label(str(kind.number), x, y, 11, colour.INK if pale else colour.PAPER)


def _detail(terrain: Terrain, gadget: g3.Gadget, kind: Kind) -> Sheet:
    region = Region.around(terrain.board, _heart(terrain, gadget), _DETAIL_SIDE, _DETAIL_SIDE)
    pieces = shapes.position(terrain, region)
    panel = Sheet(pieces.width * _DETAIL_SCALE, pieces.height * _DETAIL_SCALE)
    panel.place(pieces, 0, 0, _DETAIL_SCALE)
    frame = {"fill": "none", "stroke": kind.hue, "stroke_width": "3"}
    panel.add(rectangle(1, 1, panel.width - 2, panel.height - 2, **frame))
    heading, name = Sheet(panel.width, 2 * _BADGE + 4), name_of(gadget)
    _badge(heading, kind, _BADGE, _BADGE + 2)
    left = 2 * _BADGE + 5
    size = min(13, (panel.width - left) / text_width(name, 1))
    heading.label(name, left, _BADGE + 2, size, anchor="start")
    return stack([heading, panel], gap=4)


def _heart(terrain: Terrain, gadget: g3.Gadget) -> Square:
    """The centre of a gadget or, in one too large to show, its moving piece nearest to that."""
    region = region_of(gadget)
    centre = Square(*(span[len(span) // 2] for span in region))
    moving = [
        Square(file, rank)
        for rank, row in zip(reversed(region.ranks), terrain.rows(region), strict=True)
        for file, cell in zip(region.files, row, strict=True)
        if cell in CHARACTERS
    ]
    if not moving or max(map(len, region)) <= _DETAIL_SIDE:
        return centre
    return min(moving, key=lambda square: math.dist(square, centre))
