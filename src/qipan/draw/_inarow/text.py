"""Stones in the terminal, layer by layer."""

from qipan._core.language import shown, tr
from qipan.draw._inarow.diagram import MEANINGS, Diagram, Mark
from qipan.draw._kit.terminal import (
    BLUE,
    BOLD,
    DIM,
    RED,
    YELLOW,
    Symbol,
    Terminal,
    grid,
    grid_width,
    side_by_side,
)

_SYMBOLS = {
    Mark.STONE: Symbol("○", "o"),
    Mark.REMOVED: Symbol("×", "x", RED),
    Mark.EMPTY: Symbol("·", ".", DIM),
    Mark.FIXED: Symbol("■", "#", BOLD),
    Mark.GIVEN: Symbol("◆", "@", YELLOW),
    Mark.ALWAYS: Symbol("×", "x", RED),
    Mark.NEVER: Symbol("●", "O", BLUE),
    Mark.OPTIONAL: Symbol("◇", "?"),
}
_SURVIVOR = Symbol("★", "*", YELLOW)

_WHOLE_FLAT = (1, 40, 48)
_WHOLE_SOLID = (12, 12, 16)
_SAMPLE = (2, 10, 15)


def text(diagram: Diagram, terminal: Terminal) -> str:
    if diagram.cells is None:
        return ""
    layered = len(diagram.shape) == 3
    excerpt = diagram.excerpt(_WHOLE_SOLID if layered else _WHOLE_FLAT)
    if excerpt.note or grid_width(*excerpt.names[1:]) > terminal.width:
        excerpt = diagram.excerpt(_SAMPLE)
    *symbols, survivor = terminal.render([*(_SYMBOLS[mark] for mark in Mark), _SURVIVOR])
    cells = [[[symbols[mark] for mark in row] for row in layer] for layer in excerpt.marks.tolist()]
    for layer, row, column in excerpt.line:
        cells[layer][row][column] = survivor

    layers, rows, columns = excerpt.names
    blocks = [
        grid(terminal, layer, rows, columns, tr("layer {number}", number=number) if layered else "")
        for number, layer in zip(layers, cells, strict=True)
    ]
    keys = [f"{symbols[mark]} {shown(MEANINGS[mark])}" for mark in excerpt.present]
    if excerpt.line:
        keys.append(f"{survivor} {tr('line that is left')}")
    return "\n".join(filter(None, [side_by_side(terminal, blocks), "   ".join(keys), excerpt.note]))
