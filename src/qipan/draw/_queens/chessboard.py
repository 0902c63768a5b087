"""A chequered board and its symbols, with one unit a square."""

from collections.abc import Iterable

from qipan.draw._kit import palette as colour
from qipan.draw._kit.svg import Point, Sheet, element, polyline, rectangle, stroke
from qipan.draw._queens.diagram import Diagram, Square

_LIGHT = "#f7f4ec"
_DARK = "#cfd8df"

_CROWN = "M-23 17L-34-16L-18-1L-18-26L-7-5L0-31L7-5L18-26L18-1L34-16L23 17Q0 11-23 17Z"
_BASE = "M-23 21Q0 15 23 21L22 26Q0 21-22 26ZM-22 29Q0 24 22 29L27 36Q0 40-27 36Z"
_JEWELS = ((-35, -19), (-18, -29), (0, -34), (18, -29), (35, -19))


def queen(fill: str) -> str:
    jewels = "".join(element("circle", cx=x, cy=y, r=5) for x, y in _JEWELS)
    body = element("path", d=_CROWN + _BASE) + jewels
    return element("g", body, transform="scale(.01)", fill=fill)


QUEEN = queen(colour.INK)
GIVEN = element("circle", r=0.47, fill=colour.BLUE) + element(
    "g", queen(colour.PAPER), transform="translate(0 -.02) scale(.8)"
)
BLOCKED = stroke("M-.2-.2L.2 .2M-.2 .2L.2-.2", colour.MUTED, 0.08)
CONFLICT = element("circle", r=0.46, fill="none", stroke=colour.VERMILION, stroke_width=0.09)
EXCLUDED = stroke("M-.4 .4L.4-.4", colour.ORANGE, 0.09)


def centres(squares: Iterable[Square]) -> list[Point]:
    return [(column + 0.5, row + 0.5) for row, column in squares]


def _chequered(n: int) -> Sheet:
    sheet = Sheet(n, n)
    # Where a stripe across meets a stripe down, the even-odd rule cancels both.
    stripes = "".join(f"M0 {odd}h{n}v1H0zM{odd} 0v{n}h1V0z" for odd in range(1, n, 2))
    sheet.add(
        rectangle(0, 0, n, n, fill=_LIGHT),
        element("path", d=stripes, fill=_DARK, fill_rule="evenodd"),
        rectangle(0, 0, n, n, fill="none", stroke=colour.MUTED, stroke_width=n / 300),
    )
    return sheet


def diagonals(diagram: Diagram, scale: float = 1) -> str:
    """The path data of the excluded diagonals, from edge to edge."""
    n = diagram.n
    ends = [
        ((0, s + 1), (s + 1, 0)) if s < n else ((s + 1 - n, n), (n, s + 1 - n))
        for s in diagram.sums
    ]
    ends += [((0, d), (n - d, n)) if d >= 0 else ((-d, 0), (n, n + d)) for d in diagram.differences]
    return "".join(polyline((x * scale, y * scale) for x, y in line) for line in ends)


def bare(diagram: Diagram) -> Sheet:
    sheet = _chequered(diagram.n)
    if path := diagonals(diagram):
        sheet.add(stroke(path, colour.ORANGE, 0.07, stroke_linecap="butt"))
    return sheet


def board(diagram: Diagram) -> Sheet:
    sheet = bare(diagram)
    sheet.stamp(BLOCKED, centres(diagram.blocked))
    if len(diagram.conflict) == 2:
        sheet.add(stroke(polyline(centres(diagram.conflict)), colour.VERMILION, 0.09))
    sheet.stamp(QUEEN, centres(sorted({*diagram.queens} - {*diagram.given})))
    sheet.stamp(GIVEN, centres(diagram.given))
    sheet.stamp(CONFLICT, centres(diagram.conflict))
    return sheet
