"""A Xiangqi board, or a region of one, with its pieces and arrows. A point is one unit wide."""

import math
from collections import defaultdict
from itertools import product
from typing import NamedTuple

from qipan.draw._kit import palette as colour
from qipan.draw._kit.glyphs import EM, engraving
from qipan.draw._kit.layout import with_axes
from qipan.draw._kit.svg import Point, Sheet, element, polyline, rectangle, stroke
from qipan.draw._xiangqi.diagram import CHARACTERS, EMPTY, Region, file_name, file_numbers, palaces
from qipan.draw._xiangqi.terrain import Terrain, letter_of
from qipan.xiangqi import Board, Move, Square

RED = "#b83a00"
RED_WALL = "#f3dccb"
BLACK_WALL = "#d3d8de"
BORDER = 0.12

_IVORY = "#fffdf7"
_NUMBERS_ROOM = 22
_CHARACTER_MIDDLE = 0.38
_STARTING_POINTS = [*product((1, 7), (2, 7)), *product(range(0, 9, 2), (3, 6))]


def _character(character: str, size: float, fill: str) -> str:
    transform = f"translate({-size / 2:g} {size * _CHARACTER_MIDDLE:g}) scale({size / EM:g})"
    return element("path", d=engraving(character).path, fill=fill, transform=transform)


class PieceColours(NamedTuple):
    face: str
    rim: str
    ink: str
    ground: str | None = None
    """What fills the rest of the point."""


def piece_colours(cell: str, packed: bool) -> PieceColours:
    """Red is light and Black is dark, as in printed books.

    On a packed board the walls fade, and all other pieces are solid.
    """
    letter = letter_of(cell)
    if cell != letter:
        if letter.isupper():
            return PieceColours("#f8e8dc", RED_WALL, "#d3a07c", RED_WALL)
        return PieceColours("#e0e4e8", BLACK_WALL, "#939ea9", BLACK_WALL)
    if letter.isupper():
        return (
            PieceColours(RED, RED, _IVORY, RED_WALL) if packed else PieceColours(_IVORY, RED, RED)
        )
    return PieceColours(colour.INK, colour.INK, _IVORY, BLACK_WALL if packed else None)


def piece(cell: str, packed: bool = False) -> str:
    face, rim, ink, ground = piece_colours(cell, packed)
    disc = element("circle", r=0.44, fill=face, stroke=rim, stroke_width=0.04)
    name = _character(CHARACTERS[letter_of(cell)], 0.54, ink)
    if ground:
        return rectangle(-0.51, -0.51, 1.02, 1.02, fill=ground) + disc + name
    return disc + element("circle", r=0.375, fill="none", stroke=ink, stroke_width=0.014) + name


def board_colours(packed: bool) -> tuple[str, str]:
    """The board's surface and its lines. Among walls, the empty points are the corridors."""
    return (colour.PAPER, colour.RULE) if packed else ("#f8eed8", "#7a6644")


def spot(region: Region, file: float, rank: float, flipped: bool = False) -> Point:
    x, y = file - region.files.start + 0.5, region.ranks.stop - rank - 0.5
    if flipped:
        x, y = len(region.files) - x, len(region.ranks) - y
    return x + BORDER, y + BORDER


def bare(board: Board, region: Region, packed: bool = False, flipped: bool = False) -> Sheet:
    """The lines, the river and the palaces."""
    surface, grain = board_colours(packed)
    sheet = Sheet(len(region.files) + 2 * BORDER, len(region.ranks) + 2 * BORDER)
    sheet.add(rectangle(0, 0, sheet.width, sheet.height, rx=0.12, fill=surface))
    segments = _grid(board, region)
    for palace in palaces(board):
        segments += _diagonal_steps(palace, region)
    if board.is_standard:
        segments += _starting_marks()
    path = "".join(polyline(spot(region, *end, flipped) for end in ends) for ends in segments)
    sheet.add(stroke(path, grain, 0.024))
    if region == Region.whole(board):
        x, y = spot(region, -0.1, board.ranks - 0.9)
        size = board.files - 0.8, board.ranks - 0.8
        sheet.add(rectangle(x, y, *size, fill="none", stroke=grain, stroke_width=0.055))
        if board.files >= 7 and 0 < board.river < board.ranks:
            # Between the files, where no piece on a bank covers them.
            west, east = (board.files - 1) // 4, board.files - 1 - (board.files - 1) // 4
            files = (west - 0.5, west + 0.5, east - 0.5, east + 0.5)
            for character, file in zip("楚河漢界", files, strict=True):
                place = spot(region, file, 0)[0], spot(region, 0, board.river - 0.5, flipped)[1]
                sheet.stamp(_character(character, 0.5, grain), [place])
    return sheet


def _grid(board: Board, region: Region) -> list[list[Point]]:
    # Where the board goes on, its lines run to the picture's edge.
    left, right = max(0, region.files[0] - 0.5), min(board.files - 1, region.files[-1] + 0.5)
    low, high = max(0, region.ranks[0] - 0.5), min(board.ranks - 1, region.ranks[-1] + 0.5)
    segments: list[list[Point]] = [[(left, rank), (right, rank)] for rank in region.ranks]
    banks = [(low, min(high, board.river - 1)), (max(low, board.river), high)]
    for file in region.files:
        spans = [(low, high)] if file in (0, board.files - 1) else banks
        segments += [[(file, start), (file, end)] for start, end in spans if start < end]
    return segments


def _diagonal_steps(palace: Region, region: Region) -> list[list[Point]]:
    """The visible steps of the diagonals that leave the palace's four corners."""
    length = min(len(palace.files), len(palace.ranks))
    diagonals = product((palace.files, palace.files[::-1]), (palace.ranks, palace.ranks[::-1]))
    steps = {
        tuple(sorted((files[step + end], ranks[step + end]) for end in (0, 1)))
        for files, ranks in diagonals
        for step in range(length - 1)
    }
    return [
        list(step)
        for step in sorted(steps)
        if all(file in region.files and rank in region.ranks for file, rank in step)
    ]


def _starting_marks() -> list[list[Point]]:
    """The corners round the points on which cannons and soldiers start."""
    return [
        [(file + dx * a, rank + dy * b) for a, b in ((0.22, 0.08), (0.08, 0.08), (0.08, 0.22))]
        for (file, rank), dx, dy in product(_STARTING_POINTS, (-1, 1), (-1, 1))
        if 0 <= file + dx <= 8
    ]


def position(
    terrain: Terrain, region: Region, move: Move | None = None, flipped: bool = False
) -> Sheet:
    """The pieces on the board, with an arrow for `move`."""
    sheet = bare(terrain.board, region, terrain.packed, flipped)
    spots = defaultdict(list)
    for rank, row in zip(reversed(region.ranks), terrain.rows(region), strict=True):
        for file, cell in zip(region.files, row, strict=True):
            if cell != EMPTY:
                spots[cell].append(spot(region, file, rank, flipped))
    for cell, places in spots.items():
        sheet.stamp(piece(cell, terrain.packed), places)
    if move:
        sheet.add(_arrow(terrain.board, region, move, flipped))
    return sheet


def _arrow(board: Board, region: Region, move: Move, flipped: bool) -> str:
    start, end = (spot(region, *_nearest(region, square), flipped) for square in move)
    length = math.dist(start, end)
    # The arrow stops short of a piece, so as not to hide its name.
    tail = 0.42 if board.piece_at(move.from_square) else 0
    tip = max(tail + 0.3, length - (0.36 if board.piece_at(move.to_square) else 0))
    neck = max(tail, tip - 0.36)
    half = [(tail, 0.065), (neck, 0.065), (neck, 0.21), (tip, 0)]
    outline = polyline([*half, *((x, -y) for x, y in half[-2::-1])]) + "Z"
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return element(
        "path",
        d=outline,
        transform=f"translate({start[0]:g} {start[1]:g}) rotate({angle:.2f})",
        fill=colour.BLUE,
        stroke=colour.PAPER,
        stroke_width=0.025,
    )


def _nearest(region: Region, square: Square) -> Square:
    file, rank = (max(s[0], min(s[-1], at)) for s, at in zip(region, square, strict=True))
    return Square(file, rank)


def labelled(sheet: Sheet, region: Region, scale: float, cell: float = 1) -> Sheet:
    ranks = region.ranks[::-1]
    return with_axes(sheet, scale, ranks, region.files, cell=cell, column_name=file_name)


def framed(
    sheet: Sheet, board: Board, scale: float, flipped: bool, notation: str | None = None
) -> Sheet:
    """A whole board, with the axes on which its moves are found."""
    if not (numbers := file_numbers(board, flipped, notation)):
        way = -1 if flipped else 1
        files, ranks = Region.whole(board)
        return with_axes(sheet, scale, ranks[::-way], files[::way], column_name=file_name)
    height = sheet.height * scale
    frame = Sheet(sheet.width * scale, height + 2 * _NUMBERS_ROOM)
    frame.place(sheet, 0, _NUMBERS_ROOM, scale)
    for row, y in zip(numbers, (0.45 * _NUMBERS_ROOM, height + 1.55 * _NUMBERS_ROOM), strict=True):
        for place, name in enumerate(row):
            frame.label(name, (place + 0.5 + BORDER) * scale, y, 14, colour.INK)
    return frame
