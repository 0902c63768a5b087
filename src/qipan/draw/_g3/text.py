"""The reduction in the terminal: a coarse map of its gadgets."""

from itertools import product

from qipan._core.text import width
from qipan.draw._g3.diagram import Diagram, region_of
from qipan.draw._kit.terminal import BOLD, DIM, RED, Terminal

_ROWS = 28


def text(diagram: Diagram, terminal: Terminal) -> str:
    size, kinds = diagram.reduction.size, diagram.kinds()
    # A character is about twice as high as it is wide.
    columns = min(2 * _ROWS, terminal.width)
    cells = [[terminal.paint(".", DIM)] * columns for _ in range(_ROWS)]
    regions = [(region_of(gadget), gadget) for gadget in diagram.reduction.gadgets]
    for (files, ranks), gadget in sorted(regions, key=lambda entry: -entry[0].points):
        mark = terminal.paint(str(kinds[gadget.kind].number), RED if gadget.side == "red" else BOLD)
        for row, column in product(_scaled(ranks, _ROWS, size), _scaled(files, columns, size)):
            cells[-1 - row][column] = mark
    keys = [""]
    for kind in kinds.values():
        key = f"{kind.number}={kind.name}({kind.gadgets:,})"
        if keys[-1] and width(f"{keys[-1]}   {key}") > columns:
            keys.append("")
        keys[-1] = f"{keys[-1]}   {key}".lstrip()
    return "\n".join([*map("".join, cells), *keys])


def _scaled(span: range, cells: int, size: int) -> range:
    first = span.start * cells // size
    return range(first, max(first + 1, span.stop * cells // size))
