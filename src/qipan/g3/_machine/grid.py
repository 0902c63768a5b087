"""A board as the verifier sees it: letters, river and palaces, and how the short pieces move."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from qipan._core.language import Message
from qipan.xiangqi import Board, Move, Square

EMPTY = "."
EDGE = "#"

_RIM = 2  # No piece leaps farther, so no index leaves the text.


class FaultError(Exception):
    """The board does not work as the proof needs. The message says where."""


class Leap(NamedTuple):
    """A move of a piece that does not slide."""

    origin: int
    leg: int | None
    """The point that must be empty: a horse's leg or an elephant's eye."""
    target: int


def side_of(letter: str) -> str:
    return "red" if letter.isupper() else "black"


def letter_of(kind: str, side: str) -> str:
    return kind if side == "red" else kind.lower()


class Grid:
    """A point is an index into `letters`, which has a rim of `EDGE` all round."""

    def __init__(self, board: Board) -> None:
        self._board = board
        files, points = board.files, board.grid().decode()
        self.width = width = files + 2 * _RIM
        rim = EDGE * _RIM
        ranks = (
            rim + points[start : start + files] + rim for start in range(0, len(points), files)
        )
        self.letters = rim * width + "".join(ranks) + rim * width
        self.straights = (1, -1, width, -width)
        self.diagonals = (width + 1, width - 1, 1 - width, -1 - width)
        self._first_black_point = (board.river + _RIM) * width

    def point(self, square: tuple[int, int]) -> int:
        file, rank = square
        return (rank + _RIM) * self.width + file + _RIM

    def square(self, point: int) -> Square:
        rank, file = divmod(point, self.width)
        return Square(file - _RIM, rank - _RIM)

    def move(self, origin: int, target: int) -> Move:
        return Move(self.square(origin), self.square(target))

    def name(self, point: int) -> str:
        """Such as "the red horse on h2", for a point that starts with a piece."""
        piece = self._board.piece_at(self.square(point))
        where = str(self.square(point))
        return (
            where
            if piece is None
            else Message(
                "the {side} {piece} on {square}",
                side=piece.color.lower(),
                piece=piece.name,
                square=where,
            )
        )

    def find(self, letters: str) -> list[int]:
        return [match.start() for match in re.finditer(f"[{letters}]", self.letters)]

    def half(self, point: int) -> str:
        return "red" if point < self._first_black_point else "black"

    def holds_enemy(self, point: int, side: str) -> bool:
        letter = self.letters[point]
        return letter.isalpha() and side_of(letter) != side

    def leaps(self, letter: str, origin: int) -> Iterator[Leap]:
        """Every move that the piece would have if nothing were in its way."""
        side, kind = side_of(letter), letter.upper()
        if kind in "NB":
            for step in self.straights if kind == "N" else self.diagonals:
                yield from self.leaps_by(letter, origin, step)
        elif kind == "P":
            forward = self.width if side == "red" else -self.width
            for step in (forward,) if self.half(origin) == side else (forward, 1, -1):
                yield Leap(origin, None, origin + step)
        elif kind in "AK":
            for step in self.straights if kind == "K" else self.diagonals:
                if self._in_palace(origin + step, side):
                    yield Leap(origin, None, origin + step)

    def leaps_by(self, letter: str, origin: int, step: int) -> tuple[Leap, ...]:
        """The moves of a horse or an elephant whose leg is one `step` away."""
        leg, beyond = origin + step, origin + 2 * step
        if letter in "Bb":
            return (Leap(origin, leg, beyond),) if self.half(beyond) == side_of(letter) else ()
        aside = self.width if abs(step) == 1 else 1
        return Leap(origin, leg, beyond + aside), Leap(origin, leg, beyond - aside)

    def _in_palace(self, point: int, side: str) -> bool:
        (file, rank), (width, height) = self.square(point), self._board.palace
        depth = rank if side == "red" else self._board.ranks - 1 - rank
        return 0 <= depth < height and 0 <= file - (self._board.files - width) // 2 < width
