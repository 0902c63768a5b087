"""A board's shape: its size, palaces and river, and the numbers by which kernels know points."""

import operator
from functools import lru_cache
from typing import NamedTuple

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan.errors import InputError, LimitError
from qipan.xiangqi._pieces import (
    Color,
    IllegalMoveError,
    InvalidMoveError,
    Move,
    MoveLike,
    Piece,
    Square,
    SquareLike,
)

DEFAULT_PALACE = (3, 3)
_KEPT_MOVES = 50_000


class Geometry(NamedTuple):
    files: int
    ranks: int
    palace: tuple[int, int]
    river: int

    @classmethod
    def checked(
        cls, files: int, ranks: int, palace: tuple[int, int], river: int | None
    ) -> "Geometry":
        files = whole_number(files, Message("the number of files"), 1, limits.XIANGQI_SIDE)
        ranks = whole_number(ranks, Message("the number of ranks"), 1, limits.XIANGQI_SIDE)
        if files * ranks > limits.XIANGQI_POINTS:
            raise LimitError(
                Message(
                    "a {files}x{ranks} board is past the limit of {limit:,} points",
                    files=files,
                    ranks=ranks,
                    limit=limits.XIANGQI_POINTS,
                )
            )
        if not isinstance(palace, tuple | list) or len(palace) != 2:
            raise InputError(
                Message("palace must be a width and a height, not {palace!r:.40}", palace=palace)
            )
        width, height = (whole_number(side, Message("a side of the palace"), 1) for side in palace)
        if width > files or height > ranks:
            raise InputError(
                Message(
                    "a {width}x{height} palace does not fit a {files}x{ranks} board",
                    width=width,
                    height=height,
                    files=files,
                    ranks=ranks,
                )
            )
        river = ranks // 2 if river is None else whole_number(river, "river")
        if river > ranks:
            raise InputError(
                Message("river={river} is off a board of {ranks} ranks", river=river, ranks=ranks)
            )
        return cls(files, ranks, (width, height), river)

    def square(self, index: int) -> Square:
        return Square(index % self.files, index // self.files)

    def index_of(self, square: SquareLike) -> int:
        try:
            file, rank = Square.parse(square) if isinstance(square, str) else square
            file, rank = operator.index(file), operator.index(rank)
        except (TypeError, ValueError):
            raise InputError(
                Message("{square!r:.40} is not a square such as h2", square=square)
            ) from None
        if not (0 <= file < self.files and 0 <= rank < self.ranks):
            name = Square(file, rank) if file >= 0 else (file, rank)
            raise _OffBoardError(
                Message(
                    "{square} is off the {files}x{ranks} board",
                    square=name,
                    files=self.files,
                    ranks=self.ranks,
                )
            )
        return rank * self.files + file

    def code_of(self, move: MoveLike) -> int:
        try:
            start, end = Move.parse(move) if isinstance(move, str) else move
            return self.index_of(start) << 32 | self.index_of(end)
        except _OffBoardError as error:
            raise IllegalMoveError(Message("the move is illegal: {error}", error=error)) from None
        except (TypeError, ValueError):
            raise InvalidMoveError(
                Message("{move!r:.40} is not a move such as h2e2", move=move)
            ) from None

    def check_places(self, grid: bytes) -> None:
        """Refuse a grid whose generals, advisors or elephants stand where they cannot."""
        for letter in "Kk":
            self._check_one_general(grid, Piece(letter))
        for letter in "KkAaBb":
            piece, byte = Piece(letter), letter.encode()
            for start, end in self._forbidden_spans(piece):
                if (index := grid.find(byte, start, end)) >= 0:
                    side, square = piece.color.lower(), self.square(index)
                    raise InputError(
                        Message(
                            "the {side} {piece} on {square} is across the river",
                            side=side,
                            piece=piece.name,
                            square=square,
                        )
                        if piece.kind == "B"
                        else Message(
                            "the {side} {piece} on {square} is outside its palace",
                            side=side,
                            piece=piece.name,
                            square=square,
                        )
                    )

    def _check_one_general(self, grid: bytes, general: Piece) -> None:
        first, last = grid.find(general.encode()), grid.rfind(general.encode())
        if first < 0:
            raise InputError(
                Message(
                    "there is no {side} {piece}", side=general.color.lower(), piece=general.name
                )
            )
        if first != last:
            raise InputError(
                Message(
                    "there are {side} generals on both {first} and {last}",
                    side=general.color.lower(),
                    first=self.square(first),
                    last=self.square(last),
                )
            )

    def _forbidden_spans(self, piece: Piece) -> list[tuple[int, int]]:
        points, is_red = self.files * self.ranks, piece.color is Color.RED
        if piece.kind == "B":
            bank = self.river * self.files
            return [(bank, points) if is_red else (0, bank)]
        width, height = self.palace
        ranks = range(height) if is_red else range(self.ranks - height, self.ranks)
        starts = [rank * self.files + (self.files - width) // 2 for rank in ranks]
        return list(zip([0, *(start + width for start in starts)], [*starts, points], strict=True))


STANDARD = Geometry(9, 10, DEFAULT_PALACE, 5)


class _OffBoardError(InputError):
    pass


class MovesByCode(dict[int, Move]):
    """Looking a move up is many times quicker than making it again."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry

    def __missing__(self, code: int) -> Move:
        if len(self) >= _KEPT_MOVES:
            self.clear()
        square = self._geometry.square
        move = self[code] = Move(square(code >> 32), square(code & 0xFFFFFFFF))
        return move


moves_by_code = lru_cache(maxsize=8)(MovesByCode)
