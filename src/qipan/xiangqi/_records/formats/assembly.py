"""What the formats that store coordinates have in common: from their parts to a checked game."""

import re
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf

from qipan._core.language import Message
from qipan._core.text import DOUBLE_BYTE, encoding_of
from qipan._core.words import labelled
from qipan.errors import InputError
from qipan.xiangqi._board import Board
from qipan.xiangqi._pieces import Color, IllegalMoveError, Move, Square
from qipan.xiangqi._records.formats.pending import DamagedError
from qipan.xiangqi._records.formats.prose import disagreement, side_said
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.tree import Step, grow

Link = tuple[Move, str, bool, bool]
"""A move, its comment, whether a move follows it, and whether another may replace it."""

FILES, RANKS = 9, 10
RESULTS = {1: "1-0", 2: "0-1", 3: "1/2-1/2"}

_ARMY = "RNBAKABNRCCPPPPP"
_WHOLE_CHARACTERS = re.compile(rb"(?:[^\0\x81-\xfe]|[\x81-\xfe][^\0])*+")


class Cursor:
    """Reads binary data from front to back, and refuses to run past its end."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self._data = data
        self._offset = offset

    @property
    def left(self) -> int:
        return len(self._data) - self._offset

    def take(self, size: int) -> bytes:
        if not 0 <= size <= self.left:
            raise InputError(Message("the record is cut short or damaged"))
        self._offset += size
        return self._data[self._offset - size : self._offset]

    def integer(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def counted(self) -> bytes:
        """Bytes that follow their own length."""
        return self.take(self.integer())


def from_top(file: int, row: int) -> Square:
    """Most formats count rows from Black's edge."""
    return Square(file, RANKS - 1 - row)


def is_on_board(square: Square) -> bool:
    return 0 <= square.file < FILES and 0 <= square.rank < RANKS


def grid_of(points: Iterable[Square]) -> bytes:
    """The board, from the points of the 32 pieces in their usual order. Taken ones are off it."""
    grid = bytearray(b"." * FILES * RANKS)
    for letter, square in zip(_ARMY + _ARMY.lower(), points, strict=True):
        if is_on_board(square):
            if grid[square.rank * FILES + square.file] != ord("."):
                raise InputError(Message("two pieces stand on {square}", square=square))
            grid[square.rank * FILES + square.file] = ord(letter)
    return bytes(grid)


def linked_steps(next_link: Callable[[], Link]) -> Iterator[Step]:
    """Unfolds a tree that is stored as each move, then what follows it, then its alternatives."""
    waiting = [0]
    while waiting:
        ply = waiting.pop()
        move, comment, continued, replaceable = next_link()
        yield Step(ply, move, comment)
        waiting += [ply] * replaceable + [ply + 1] * continued


def legacy_decoder(texts: Iterable[bytes], encoding: str | None) -> Callable[[bytes], str]:
    """Old programs write GBK or Big5, as their system did, and do not say which.

    They cut a text at its field's end, even within a character. Such a last byte is dropped.
    """
    whole = (_WHOLE_CHARACTERS.findall(text)[0] for text in texts)
    codec = getincrementaldecoder(encoding or encoding_of(b"\n".join(whole), DOUBLE_BYTE))
    return lambda text: tidy(codec("replace").decode(text.partition(b"\0")[0]))


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def assemble(
    grid: bytes,
    turn: Color,
    tags: Mapping[str, str],
    comment: str,
    steps: Iterable[Step],
) -> Game | Page:
    """The game, with every move checked, or the page of text if the board is empty.

    These formats record the side to move badly or not at all, so the first move decides it.
    """
    tags = {key: value for key, value in tags.items() if value}
    steps, faults = _as_far_as_stored(steps)
    if not steps and not faults and not grid.strip(b"."):
        return Page(tags, comment)
    if steps and is_on_board(start := steps[0].move.from_square):
        turn = Color.BLACK if chr(grid[start.rank * FILES + start.file]).islower() else Color.RED
    try:
        board = Board.from_grid(grid, FILES, RANKS, turn=turn)
    except InputError as error:
        if steps:
            raise
        try:
            board = Board.from_grid(grid, FILES, RANKS, turn=turn.opponent)
        except InputError:
            raise error from None
    game = Game(board, tags, comment)
    if not steps and side_said(game.title or "", []) == board.turn.opponent:
        game.warnings.append(disagreement(board.turn.opponent, board.turn))
    grow(game, _legal_steps(board, steps, game.warnings, faults))
    if faults:
        raise DamagedError(game, faults)
    return game


def _as_far_as_stored(steps: Iterable[Step]) -> tuple[list[Step], list[InputError]]:
    stored: list[Step] = []
    try:
        for step in steps:
            stored.append(step)
    except InputError as error:
        return stored, [error]
    return stored, []


def _legal_steps(
    board: Board, steps: list[Step], warnings: list[str], faults: list[InputError]
) -> Iterator[Step]:
    """An illegal move in the main line is a fault. In a variation it is a warning.

    The programs that write these formats let such moves in, published books have them, and
    nobody can mend the file in an editor. The variation stops before the move.
    """
    played, left_out_from = 0, inf
    for count, step in enumerate(steps):
        if step.ply >= left_out_from:
            continue
        if not 0 <= step.ply <= played:
            raise InputError(Message("the record's variations do not fit together"))
        for _ in range(played - step.ply):
            board.pop()
        played, left_out_from = step.ply, inf
        try:
            _push(board, step.move)
        except IllegalMoveError as error:
            where = place(board.fullmove_number, board.turn, variation=count > step.ply)
            if count == step.ply:
                faults.append(IllegalMoveError(labelled(where, error)))
                left_out_from = step.ply  # Or its alternative would pass for the main line.
            else:
                warnings.append(
                    Message(
                        "{where}: {error}; the rest of that variation is left out",
                        where=where,
                        error=error,
                    )
                )
                left_out_from = step.ply + 1
        else:
            played += 1
            yield step


def _push(board: Board, move: Move) -> None:
    if not all(map(is_on_board, move)):
        raise IllegalMoveError(Message("the move leaves the board"))
    board.push(move)


def place(number: int, side: Color, *, variation: bool) -> str:
    return (
        Message("move {number} ({side}, in a variation)", number=number, side=side.title())
        if variation
        else Message("move {number} ({side})", number=number, side=side.title())
    )
