"""Queens as a figure: a board, a plot of dots when it is large, or a strip of boards."""

from collections.abc import Sequence

from qipan._core.language import tr
from qipan._core.words import sentences
from qipan.draw._kit import layout, palette as colour
from qipan.draw._kit.layout import Figure, flow, headed, with_axes
from qipan.draw._kit.svg import Sheet, element, number, polyline, rectangle, stroke
from qipan.draw._queens import chessboard
from qipan.draw._queens.diagram import Diagram, Square, Strip

LARGEST_BOARD = 100
_PLOT_SIDE = 640
_STRIP_WIDTH = 900


def figure(diagram: Diagram | Strip) -> Figure:
    if isinstance(diagram, Strip):
        return _strip(diagram)
    if diagram.n == 0:
        return layout.figure(diagram.title, Sheet(0, 0), tr("The board has no squares."))
    if diagram.n > LARGEST_BOARD:
        return _plot(diagram)
    scale = min(48, max(10, 720 / diagram.n))
    body = with_axes(chessboard.board(diagram), scale, diagram.names, diagram.names)
    legend = _legend(diagram, chessboard.QUEEN, chessboard.GIVEN, chessboard.BLOCKED)
    return layout.figure(diagram.title, body, diagram.caption, legend)


def _legend(diagram: Diagram, queen: str, given: str, blocked: str) -> layout.Legend:
    entries = [
        (diagram.queens and diagram.given, queen, tr("queen placed")),
        (diagram.given, given, tr("given queen")),
        (diagram.blocked, blocked, tr("blocked square")),
        (diagram.sums or diagram.differences, chessboard.EXCLUDED, tr("excluded diagonal")),
        (diagram.conflict, chessboard.CONFLICT, tr("legend::conflict")),
    ]
    return [(symbol, meaning) for present, symbol, meaning in entries if present]


def _plot(diagram: Diagram) -> Figure:
    scale = _PLOT_SIDE / diagram.n
    size = max(1.6, min(5, 90 / max(1, len(diagram.queens), len(diagram.given)) ** 0.5))
    plot = Sheet(_PLOT_SIDE, _PLOT_SIDE)
    plot.add(rectangle(0, 0, _PLOT_SIDE, _PLOT_SIDE, fill="none", stroke=colour.MUTED))
    plot.add(stroke(chessboard.diagonals(diagram, scale), colour.ORANGE, 0.5))

    def spots(squares: Sequence[Square]) -> list[tuple[float, float]]:
        return [(round(x * scale, 1), round(y * scale, 1)) for x, y in chessboard.centres(squares)]

    kinds = [
        (diagram.blocked, colour.RULE, "square"),
        (diagram.queens, colour.INK, "round"),
        (diagram.given, colour.SKY, "square"),
    ]
    for squares, hue, cap in kinds:
        dots = "".join(f"M{number(x)} {number(y)}h.01" for x, y in spots(squares))
        plot.add(stroke(dots, hue, size, stroke_linecap=cap))
    if ends := spots(diagram.conflict):
        plot.add(stroke(polyline(ends), colour.VERMILION, 2))
        plot.stamp(element("g", chessboard.CONFLICT, transform="scale(18)"), ends)

    body = with_axes(plot, 1, diagram.names, diagram.names, cell=scale)
    blocked, queen, given = (stroke("M0 0h.01", h, 0.4, stroke_linecap=cap) for _, h, cap in kinds)
    note = tr("The dots are an even sample.") if diagram.sampled else tr("Each dot is a square.")
    caption = sentences(diagram.caption, note)
    return layout.figure(diagram.title, body, caption, _legend(diagram, queen, given, blocked))


def _strip(strip: Strip) -> Figure:
    panels = []
    for place, frame in enumerate(strip.frames, 1):
        scale = max(12, 128 / frame.n)
        panel = Sheet(frame.n * scale, frame.n * scale)
        panel.place(chessboard.board(frame), 0, 0, scale)
        panels.append(headed(f"{place}. {frame.title}" if frame.title else str(place), panel))
    body = flow(panels, _STRIP_WIDTH, gap=18, line_gap=12)
    legend = [(chessboard.BLOCKED, tr("square rejected"))] if strip.trace else []
    return layout.figure(strip.title, body, strip.caption, legend)
