"""The greedy method of the five-in-a-row paper, exactly as it is described.

On an unbounded board, remove any undecided stone, mark the k − 1 stones on each side of it in every
direction as kept, and do the same with the stones k steps away. The result has period k, so the
marking runs on a torus of side k. The answer is the best shift of that pattern.
"""

from functools import reduce

import numpy as np

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan.errors import InputError
from qipan.inarow._board import Board, directions, find_line
from qipan.inarow._cells import Cell, Mask
from qipan.inarow._pattern import Pattern


def unit_board(k: int, dims: int) -> Mask:
    """The stones that the marking removes within one period."""
    removed = np.zeros((k,) * dims, np.bool_)
    decided = removed.copy()
    moves = np.multiply.outer(np.array(directions(dims)).T, np.arange(k))
    for cell in np.ndindex(removed.shape):
        if not decided[cell]:
            removed[cell] = True
            decided[tuple((np.array(cell)[:, None, None] + moves) % k)] = True
    return removed


def best_shift(board: Board) -> Pattern:
    """The shift of the unit board that removes the fewest stones: one of 25, for five in a row."""
    if not board.is_plain:
        raise InputError(
            Message("the paper's method needs a full board, without empty or fixed cells")
        )
    k = whole_number(board.k, Message("k, for the paper's method,"), 2, limits.INAROW_PAPER_K)
    unit = unit_board(k, board.dims)
    repeats = [
        np.array([(side + k - 1 - place) // k for place in range(k)], object)
        for side in board.shape
    ]
    totals = sum(
        reduce(
            np.multiply.outer,
            [axis[(place - np.arange(k)) % k] for axis, place in zip(repeats, cell, strict=True)],
        )
        for cell in np.argwhere(unit)
    )
    corner = np.unravel_index(np.argmin(totals), unit.shape)
    return Pattern.where(np.roll(unit, np.negative(corner), tuple(range(board.dims))))


def surviving_line(pattern: Pattern, board: Board) -> tuple[Cell, ...] | None:
    # Two periods a side hold a copy of every line.
    corner = tuple(min(side, 2 * board.k) for side in board.shape)
    return find_line(~pattern.mask(corner), board.k)
