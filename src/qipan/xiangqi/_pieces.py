"""The vocabulary of Xiangqi: sides, pieces, squares, moves and the ways that a game ends."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, NamedTuple

from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.text import narrow
from qipan.errors import InputError

_NAMES = {
    "K": Message("red::general"),
    "A": Message("red::advisor"),
    "B": Message("red::elephant"),
    "N": Message("red::horse"),
    "R": Message("red::chariot"),
    "C": Message("red::cannon"),
    "P": Message("red::soldier"),
}
# Chinese has other names for some of Black's pieces.
_NAMES |= {
    "k": Message("black::general"),
    "a": Message("black::advisor"),
    "b": Message("black::elephant"),
    "n": _NAMES["N"],
    "r": _NAMES["R"],
    "c": _NAMES["C"],
    "p": Message("black::soldier"),
}
_SQUARE = r"([a-z]{1,8})([0-9]{1,9})"


@public
class InvalidMoveError(InputError):
    """The text is not a move at all."""


@public
class IllegalMoveError(InputError):
    """The move cannot be played in the position."""


@public
class Color(StrEnum):
    """A side, equal to its name in lower case.

    Attributes:
        RED: has the upper-case letters, and rank 0 as its edge.
        BLACK: has the lower-case letters.
    """

    RED = "red"
    BLACK = "black"

    @property
    def opponent(self) -> "Color":
        """The other side."""
        return Color.BLACK if self is Color.RED else Color.RED

    def title(self) -> str:
        """The name with a capital. In a message, it is translated with the rest."""
        return Message("side::Red") if self is Color.RED else Message("side::Black")

    def lower(self) -> str:
        """The name in lower case. In a message, it is translated with the rest."""
        return Message("side::red") if self is Color.RED else Message("side::black")


@public
class Piece(str):
    """A piece, equal to its FEN letter: one of `KABNRCP` for Red, lower case for Black.

    Any other letter raises `InputError`.
    """

    __slots__ = ()

    def __new__(cls, letter: str) -> "Piece":
        if not (isinstance(letter, str) and letter in _NAMES):
            raise InputError(
                Message(
                    "{letter!r:.40} is not a piece: use one of KABNRCP, in either case",
                    letter=letter,
                )
            )
        return super().__new__(cls, letter)

    @property
    def color(self) -> Color:
        """Its side."""
        return Color.RED if self.isupper() else Color.BLACK

    @property
    def kind(self) -> str:
        """The letter in upper case."""
        return self.upper()

    @property
    def name(self) -> str:
        """The English name, such as `horse`."""
        return _NAMES[self]


@public
class Square(NamedTuple):
    """A point of the board.

    Attributes:
        file: counted from 0, at Red's left hand.
        rank: counted from 0, at Red's edge.
    """

    file: int
    rank: int

    @classmethod
    def parse(cls, text: str) -> "Square":
        """Read a name such as `h2`. Raises `InputError`."""
        match = re.fullmatch(_SQUARE, narrow(text).strip().lower())
        if match is None:
            raise InputError(Message("{text!r:.40} is not a square such as h2", text=text))
        return cls(_file_number(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{_file_name(self.file)}{self.rank}"


@public
class Move(NamedTuple):
    """A move, written as its two squares: `h2e2`.

    Attributes:
        from_square: where the piece stands.
        to_square: where it goes.
    """

    from_square: Square
    to_square: Square

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read `h2e2` or `H2-E2`. Raises `InvalidMoveError`; see also `parse_move`."""
        match = re.fullmatch(f"{_SQUARE} ?-? ?{_SQUARE}", narrow(text).strip().lower())
        if match is None:
            raise InvalidMoveError(Message("{text!r:.40} is not a move such as h2e2", text=text))
        return cls(
            Square(_file_number(match[1]), int(match[2])),
            Square(_file_number(match[3]), int(match[4])),
        )

    def __str__(self) -> str:
        return f"{self.from_square}{self.to_square}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


@public
class Outcome(NamedTuple):
    """How a game ended.

    Attributes:
        termination: by which rule.
        winner: the side that won, or None for a draw.
    """

    termination: Literal[
        "checkmate", "stalemate", "perpetual_check", "perpetual_chase", "repetition"
    ]
    winner: Color | None


SquareLike = Square | tuple[int, int] | str
MoveLike = Move | tuple[SquareLike, SquareLike] | str


def move_names(moves: Iterable[Move] | None) -> list[str] | None:
    return None if moves is None else list(map(str, moves))


def _file_name(file: int) -> str:
    """Files run a…z, aa, ab…, like a spreadsheet's columns."""
    name = ""
    while file >= 0:
        name = chr(ord("a") + file % 26) + name
        file = file // 26 - 1
    return name


def _file_number(name: str) -> int:
    number = 0
    for letter in name:
        number = number * 26 + ord(letter) - ord("a") + 1
    return number - 1
