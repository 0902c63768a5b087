"""Queens in the terminal."""

from qipan._core.language import shown, tr
from qipan._core.words import sentences
from qipan.draw._kit.terminal import (
    BLUE,
    BOLD,
    DIM,
    RED,
    Block,
    Symbol,
    Terminal,
    grid,
    grid_width,
    side_by_side,
)
from qipan.draw._queens.diagram import Diagram, Strip

_FREE = Symbol("·", ".", DIM)
_BLOCKED = Symbol("×", "x", DIM)
_QUEEN = Symbol("Q", "Q", BLUE)
_GIVEN = Symbol("G", "G", BOLD)
_CLASHING = Symbol("!", "!", RED)

_LARGEST = 40
_LISTED = 8


def text(diagram: Diagram | Strip, terminal: Terminal) -> str:
    if isinstance(diagram, Strip):
        frames = [_board(frame, terminal, frame.title) for frame in diagram.frames]
        return side_by_side(terminal, frames)
    if diagram.n == 0:
        return ""
    if diagram.n > _LARGEST or grid_width(diagram.names, diagram.names) > terminal.width:
        return _summary(diagram)
    given, clashing = terminal.render([_GIVEN, _CLASHING])
    keys = [f"{given} {tr('given queen')}"] * bool(diagram.given and diagram.queens)
    keys += [f"{clashing} {tr('legend::conflict')}"] * bool(diagram.conflict)
    return "\n".join(filter(None, [str(_board(diagram, terminal)), "   ".join(keys)]))


def _board(diagram: Diagram, terminal: Terminal, title: str = "") -> Block:
    free, blocked, queen, given, clashing = terminal.render(
        [_FREE, _BLOCKED, _QUEEN, _GIVEN, _CLASHING]
    )
    cells = [[free] * diagram.n for _ in range(diagram.n)]
    for symbol, squares in (
        (blocked, [*diagram.blocked, *diagram.excluded()]),
        (queen, diagram.queens),
        (given if diagram.queens else queen, diagram.given),
        (clashing, diagram.conflict),
    ):
        for row, column in squares:
            cells[row][column] = symbol
    return grid(terminal, cells, diagram.names, diagram.names, title)


def _summary(diagram: Diagram) -> str:
    summary = tr("The {n}x{n} board is too large to show here.", n=diagram.n)
    if not diagram.queens:
        return summary
    squares = " ".join(
        f"({row + diagram.origin}, {column + diagram.origin})"
        for row, column in diagram.queens[:_LISTED]
    )
    return f"{shown(sentences(summary, tr('Among its queens:')))}\n{squares}"
