"""Xiangqi as a figure: a position, or the two ends of a line with its moves."""

from qipan._core.language import tr
from qipan.draw._kit import layout, palette as colour
from qipan.draw._kit.glyphs import text_width
from qipan.draw._kit.layout import Figure, flow, headed, stack
from qipan.draw._kit.svg import Sheet
from qipan.draw._xiangqi import shapes
from qipan.draw._xiangqi.diagram import LARGEST_IN_FULL, Diagram, Region, focus, last_move
from qipan.draw._xiangqi.terrain import Terrain
from qipan.xiangqi import Board, Color, Move

_OVERVIEW_SIDE = 560
_DETAIL_SIDE = 21
_LISTED_PLIES = 200
_ROW = 1400


def figure(diagram: Diagram) -> Figure:
    board, line, flipped = diagram.board, diagram.line, diagram.flipped
    if not line:
        return layout.figure(
            diagram.title, panel(board, last_move(board), flipped), diagram.caption
        )
    start = headed(tr("The start, and the first move"), panel(board, line[0], flipped))
    end = headed(tr("The end, and the last move"), panel(diagram.final(), line[-1], flipped))
    boards = flow([start, end], _ROW)
    body = stack([boards, _move_list(diagram, boards.width)], gap=14)
    return layout.figure(diagram.title, body, diagram.line_caption)


def panel(board: Board, move: Move | None, flipped: bool, notation: str | None = None) -> Sheet:
    terrain = Terrain.of(board, live=move or ())
    longest = max(board.files, board.ranks)
    if longest <= LARGEST_IN_FULL:
        sheet = shapes.position(terrain, Region.whole(board), move, flipped)
        return shapes.framed(sheet, board, min(44, max(15, 660 / longest)), flipped, notation)

    from qipan.draw._xiangqi.overview import outline, overview_sheet

    centre = move.to_square if move else focus(board)
    region = Region.around(board, centre, _DETAIL_SIDE, _DETAIL_SIDE)
    side = _OVERVIEW_SIDE * (2 if board.files > 2 * board.ranks else 1)
    overview, cell = overview_sheet(terrain, side)
    overview.add(outline(board, region, cell, 10, fill="none", stroke=colour.BLUE, stroke_width=2))
    detail = shapes.position(terrain, region, move)
    return flow(
        [
            shapes.labelled(overview, Region.whole(board), 1, cell),
            shapes.labelled(detail, region, _OVERVIEW_SIDE / (_DETAIL_SIDE + 2 * shapes.BORDER)),
        ],
        _ROW,
    )


def _move_list(diagram: Diagram, width: float) -> Sheet:
    plies = ["…"] * (diagram.board.turn is Color.BLACK) + diagram.notation()
    first = diagram.board.fullmove_number
    entries = [
        f"{first + ply // 2}. {' '.join(plies[ply : ply + 2])}"
        for ply in range(0, min(len(plies), _LISTED_PLIES), 2)
    ]
    if len(plies) > _LISTED_PLIES:
        entries.append(tr("plies::and {count:,} more", count=len(plies) - _LISTED_PLIES))
    room = max(text_width(entry, 14) for entry in entries)
    cells = [Sheet(room, 20) for _ in entries]
    for cell, entry in zip(cells, entries, strict=True):
        cell.label(entry, 0, 10, 14, anchor="start")
    return flow(cells, width, gap=22, line_gap=3)
