"""What the terminal can show, and grids of characters laid out for it."""

import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from qipan._core.text import padded, width as text_width

# The SGR codes of the sixteen colours that follow the user's theme.
BOLD = "1"
DIM = "2"
RED = "1;31"
YELLOW = "1;33"
BLUE = "1;34"

_PIPE_WIDTH = 100


class Symbol(NamedTuple):
    fancy: str
    ascii: str
    style: str = ""


class Terminal(NamedTuple):
    colour: bool = False
    encoding: str = "utf-8"
    width: int = _PIPE_WIDTH

    @classmethod
    def of_standard_output(cls) -> "Terminal":
        # Python writes UTF-8 even under the C locale, where the screen may not read it.
        plain_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
        encoding = "ascii" if plain_locale else getattr(sys.stdout, "encoding", None) or "utf-8"
        if sys.stdout is None or not sys.stdout.isatty():
            return cls(encoding=encoding)
        import shutil

        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        if colour and sys.platform == "win32":  # An old console prints the codes as text.
            from rich.console import detect_legacy_windows

            colour = not detect_legacy_windows()
        return cls(colour, encoding, shutil.get_terminal_size().columns)

    def can_show(self, text: str) -> bool:
        return text.encode(self.encoding, "ignore").decode(self.encoding) == text

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text

    def render(self, symbols: Sequence[Symbol]) -> list[str]:
        """Each symbol in its style: all fancy or, if one cannot be shown, all ASCII."""
        fancy = self.can_show("".join(symbol.fancy for symbol in symbols))
        return [self.paint(each.fancy if fancy else each.ascii, each.style) for each in symbols]


class Block(NamedTuple):
    """Lines that all take `width` columns on the screen."""

    lines: list[str]
    width: int

    def __str__(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)


def grid_width(rows: range, columns: range) -> int:
    return len(str(rows[-1])) + 1 + len(columns) * (len(str(columns[-1])) + 1)


def grid(
    terminal: Terminal, cells: Sequence[Sequence[str]], rows: range, columns: range, title: str = ""
) -> Block:
    """`cells`, each one column wide, with their rows and columns numbered."""
    margin, pitch = len(str(rows[-1])), len(str(columns[-1])) + 1
    width = max(grid_width(rows, columns), text_width(title))
    padding = " " * (width - grid_width(rows, columns))
    numbers = "".join(f"{column:>{pitch}}" for column in columns)
    lines = [padded(title, width)] if title else []
    lines.append(" " * (margin + 1) + terminal.paint(numbers, DIM) + padding)
    for row, symbols in zip(rows, cells, strict=True):
        body = "".join(" " * (pitch - 1) + symbol for symbol in symbols)
        lines.append(f"{terminal.paint(f'{row:>{margin}}', DIM)} {body}{padding}")
    return Block(lines, width)


def side_by_side(terminal: Terminal, blocks: Sequence[Block], gap: int = 4) -> str:
    """`blocks` in even rows, as many abreast as fit."""
    width = max(block.width for block in blocks)
    most = max(1, (terminal.width + gap) // (width + gap))
    abreast = -(-len(blocks) // -(-len(blocks) // most))
    bands = []
    for first in range(0, len(blocks), abreast):
        band = [
            [line + " " * (width - block.width) for line in block.lines]
            for block in blocks[first : first + abreast]
        ]
        bands.append(
            "\n".join((" " * gap).join(parts).rstrip() for parts in zip(*band, strict=True))
        )
    return "\n\n".join(bands)
