"""From a game to its layout, and from the layout to the points of a board."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qipan import limits
from qipan._core.language import Message
from qipan._core.pickles import public
from qipan.errors import InputError, LimitError
from qipan.g3._compile.layout import PALACE_HEIGHT, Layout, Placed
from qipan.g3._compile.opening import with_opening
from qipan.g3._compile.tiles import Tile
from qipan.g3._game import Game
from qipan.xiangqi import Board, Color

_Points = NDArray[np.uint8]


@public
class Box(NamedTuple):
    """A rectangle of the board. Files and ranks count from 0.

    Attributes:
        left: its first file.
        bottom: its first rank.
        right: its last file.
        top: its last rank.
    """

    left: int
    bottom: int
    right: int
    top: int

    def joined(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def layout_of(game: Game, raw: bool) -> Layout:
    if not isinstance(game, Game):
        raise InputError(
            Message("expected a Game, as read_game returns, not {game!r:.40}", game=game)
        )
    layout = Layout(game if raw and game.variables else with_opening(game))
    if layout.size**2 > limits.XIANGQI_POINTS:
        raise LimitError(
            Message(
                "the board would be {size:,}x{size:,}, past the limit of {limit:,} points",
                size=layout.size,
                limit=limits.XIANGQI_POINTS,
            )
        )
    return layout


def paint(layout: Layout) -> Board:
    size, bank, margin = layout.size, layout.size // 2, layout.margin
    points = np.empty((size, size), np.uint8)  # Rank 0 first.
    for row, pair in enumerate((b"BN", b"NB")):
        points[row:bank:2] = np.tile(np.frombuffer(pair, np.uint8), bank)
    points[bank:] = points[bank - 1 :: -1] | ord(" ")  # The mirror image, in lower case.
    frames = {"red": points[::-1], "black": points[:, -2::-1]}
    for frame in frames.values():
        for top, left, bottom, right in layout.lanes():
            frame[bank + top : bank + bottom + 1, margin + left : margin + right + 1] = ord(".")
    for side, frame in frames.items():
        for placed in layout.tiles(side):
            letters, drawn = _letters(placed.tile, side)
            top = bank + placed.row - placed.tile.anchor[0]
            left = margin + placed.column - placed.tile.anchor[1]
            window = frame[top : top + letters.shape[0], left : left + letters.shape[1]]
            np.copyto(window, letters, where=drawn)
    palace = layout.palace_width, PALACE_HEIGHT
    return Board.from_grid(points.data, size, size, turn=Color(layout.game.to_move), palace=palace)


def box_of(layout: Layout, placed: Placed, side: str) -> Box:
    size, (letters, _) = layout.size, _letters(placed.tile, side)
    height, width = letters.shape
    top = size // 2 + placed.row - placed.tile.anchor[0]
    left = layout.margin + placed.column - placed.tile.anchor[1]
    if side == "red":
        return Box(left, size - top - height, left + width - 1, size - 1 - top)
    return Box(size - 1 - left - width, top, size - 2 - left, top + height - 1)


@cache
def _letters(tile: Tile, side: str) -> tuple[_Points, NDArray[np.bool_]]:
    """The tile in the side's colours, and which of its points are drawn."""
    rows = [row if side == "red" else row.swapcase() for row in tile.rows]
    letters = np.array([list(row.encode()) for row in rows], np.uint8)
    return letters, letters != ord("#")
