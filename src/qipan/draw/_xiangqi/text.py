"""Xiangqi in the terminal: Chinese pieces or, where they cannot be shown, FEN letters."""

from qipan._core.language import tr
from qipan.draw._kit.terminal import BLUE, BOLD, DIM, RED, Symbol, Terminal
from qipan.draw._xiangqi.diagram import (
    CHARACTERS,
    EMPTY,
    Diagram,
    Region,
    file_name,
    file_numbers,
    focus,
)
from qipan.draw._xiangqi.terrain import Terrain
from qipan.xiangqi import Board

# The empty point is full-width like the pieces, so that the files line up in any font.
_SYMBOLS = {EMPTY: Symbol("＋", " .", DIM)} | {
    letter: Symbol(character, f" {letter}", RED if letter.isupper() else BOLD)
    for letter, character in CHARACTERS.items()
}
_MOST_RANKS = 40
_SAMPLE = 15, 12


def text(diagram: Diagram, terminal: Terminal) -> str:
    board = diagram.board
    if board.ranks <= _MOST_RANKS and 3 * (board.files + 1) <= terminal.width:
        return _region_text(board, Region.whole(board), terminal, diagram.flipped)
    region = Region.around(board, focus(board), *_SAMPLE)
    note = tr(
        "Shown: {region}, of {files:,} files and {ranks:,} ranks.",
        region=region,
        files=board.files,
        ranks=board.ranks,
    )
    return f"{_region_text(board, region, terminal, diagram.flipped)}\n{note}"


def _region_text(board: Board, region: Region, terminal: Terminal, flipped: bool) -> str:
    symbols = dict(zip(_SYMBOLS, terminal.render(list(_SYMBOLS.values())), strict=True))
    chinese = terminal.can_show("".join(symbol.fancy for symbol in _SYMBOLS.values()))
    way = -1 if flipped else 1
    names = [file_name(file) for file in region.files[::way]]
    gap = " " * max(1, *(len(name) - 1 for name in names))
    margin = len(str(region.ranks[-1]))
    rows = zip(reversed(region.ranks), Terrain.of(board, "").rows(region), strict=True)
    lines: list[str] = []
    for rank, row in list(rows)[::way]:
        if rank == board.river - (not flipped) and lines:
            river = "~" * ((len(gap) + 2) * len(names) - len(gap))
            lines.append(" " * margin + gap + terminal.paint(river, BLUE))
        number = terminal.paint(f"{rank:>{margin}}", DIM)
        lines.append(gap.join([number, *(symbols[letter] for letter in row[::way])]))
    if chinese and region == Region.whole(board) and (numbers := file_numbers(board, flipped)):
        above, below = (gap.join([" " * margin, *each]) for each in numbers)
        lines = [above, *lines, below]
    # The letters stay even then, since messages and ICCS name points by them.
    footer = "".join(
        gap + _full_width(name) if chinese and len(name) == 1 else name.rjust(len(gap) + 2)
        for name in names
    )
    return "\n".join([*lines, " " * margin + terminal.paint(footer, DIM)])


def _full_width(letter: str) -> str:
    return chr(ord(letter) - ord("a") + ord("ａ"))
