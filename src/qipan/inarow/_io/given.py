"""From whatever a call is given as its board, to a `Board`."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan.errors import InputError
from qipan.inarow._board import Board, find_line
from qipan.inarow._cells import Cells, ShapeLike
from qipan.inarow._io.read import read_board
from qipan.inarow._results import Density, Optima, Solution, TableRow, Verdict

Grid = NDArray[Any] | Sequence[Sequence[Any]]
BoardLike = (
    Board | ShapeLike | os.PathLike[str] | Grid | Solution | TableRow | Verdict | Optima | Density
)


def question(
    given: BoardLike, k: int | None, origin: int = 0, encoding: str | None = None
) -> Board:
    """The board to remove stones from, which must have an answer. A result gives its own."""
    whole_number(origin, "origin", 0, 1)
    board = _board(given, k, origin, encoding)
    if board.fixed and (line := find_line(board.fixed.mask(), board.k)):
        first, last = (tuple(place + origin for place in cell) for cell in (line[0], line[-1]))
        raise InputError(
            Message(
                "no removal can fix this board: the {k} stones in a row from {first} to {last} "
                "must all stay",
                k=board.k,
                first=first,
                last=last,
            )
        )
    return board


def outcome(given: BoardLike, k: int | None = None, encoding: str | None = None) -> Board:
    """The board to check or to save. A solution gives the one that it leaves."""
    if isinstance(given, Solution):
        if given.removed is None:
            raise InputError(
                Message("this solution does not list its stones: solve with cells=True")
            )
        given = given.board.without(given.removed)
    return _board(given, k, 0, encoding)


def _board(given: BoardLike, k: int | None, origin: int, encoding: str | None) -> Board:
    if isinstance(given, Board):
        board = given
    elif isinstance(given, Solution | TableRow | Verdict | Optima):
        board = given.board
    elif isinstance(given, Density):
        shape = tuple(side + (given.k if k is None else k) for side in given.period)
        board = Board(shape, given.k, given.removed.repeated(shape))
    elif isinstance(given, os.PathLike):
        board = read_board(given, origin=origin, encoding=encoding)
    else:
        board = _from_grid(given) if _is_grid(given) else Board(given)  # type: ignore[arg-type]
    return board if k is None else Board(board.shape, k, board.empty, board.fixed)


def _is_grid(given: object) -> bool:
    """One row of whole numbers is a shape."""
    if isinstance(given, np.ndarray):
        return given.ndim > 1 or given.dtype == np.bool_
    return isinstance(given, list | tuple) and any(
        isinstance(row, list | tuple | np.ndarray) and np.iterable(row) for row in given
    )


def _from_grid(rows: object) -> Board:
    try:
        grid = np.asarray(rows)
    except ValueError:
        raise InputError(Message("the board is ragged: its rows differ in length")) from None
    if not ((grid == 0) | (grid == 1)).all():
        raise InputError(Message("an array must hold only 1 (a stone) and 0 (empty)"))
    return Board(grid.shape, empty=Cells.where(grid == 0))
