"""The parts of a paper, apart from any markup. All their text is plain, and is escaped later."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qipan._core.text import width
from qipan.draw._inarow.diagram import Excerpt, Mark
from qipan.draw._kit import palette as colour

SIGNS = {"o": Mark.STONE, "x": Mark.REMOVED, ".": Mark.EMPTY, "#": Mark.FIXED, "*": Mark.NEVER}
"""How the checker's explanations write a cell. Anything else is a line's letter, or a weight."""
SYMBOL = re.compile(r"\b([CFc]|x_c)\b", re.ASCII)
SPACE_IN_CELL = re.compile(r"(?<=\d,) (?=\d+[,)])")
_HUES = (colour.SKY, colour.YELLOW, colour.GREEN, colour.PURPLE, colour.ORANGE, colour.MUTED)
TINTS = [colour.paler(hue, share) for share in (0.5, 0.8) for hue in _HUES]


class Heading(NamedTuple):
    text: str
    level: int = 1


class Paragraph(NamedTuple):
    text: str
    lead: str = ""
    """Bold words that open it."""
    has_symbols: bool = False
    """Whether `SYMBOL` is set as mathematics. Never so where a user's text may stand."""


class Items(NamedTuple):
    items: Sequence[str]

    @property
    def width(self) -> int:
        """That of the widest, with a gap, in letters."""
        return 3 + max(map(width, self.items))

    @property
    def abreast(self) -> int:
        return min(6, max(1, 76 // self.width))


class Table(NamedTuple):
    """Its first row is the head."""

    rows: Sequence[Sequence[str]]


class Programme(NamedTuple):
    """The integer programme. Its symbols are the same in every language."""

    has_fixed: bool


class Grid(NamedTuple):
    cells: Sequence[Sequence[Mark | str]]
    title: str = ""
    corner: tuple[int, ...] = (0, 0)
    """The numbers of its first row and column."""
    unit: tuple[int, ...] | None = None
    """The rows and columns of an outline in its first corner."""


class Figure(NamedTuple):
    grids: list[Grid]
    caption: str = ""
    cube: Excerpt | None = None


Part = Heading | Paragraph | Items | Table | Programme | Figure


class Paper(NamedTuple):
    title: str
    author: str
    parts: Sequence[Part]


def tint(label: str) -> int | None:
    """Which of `TINTS` lies behind a line's letter. A weight has none."""
    return (ord(label) - ord("A")) % len(TINTS) if label.isalpha() else None
