"""What a Xiangqi picture shows, whichever result it came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from qipan import xiangqi
from qipan._core.language import Counted, Message, current_language, tr
from qipan._core.words import sentences
from qipan.errors import InputError
from qipan.xiangqi import Board, Move, Square

# The traditional forms differ between the sides, so they need no colour.
CHARACTERS = dict(zip("KABNRCPkabnrcp", "帥仕相傌俥炮兵將士象馬車砲卒", strict=True))
EMPTY = "."
LARGEST_IN_FULL = 80
_CHINESE, _WXF = ("一二三四五六七八九", "１２３４５６７８９"), ("123456789", "123456789")

Node = dict[str, Any]
Proof = tuple[list[Node], bool]
"""The nodes of a proof of mate, and whether it was asked to be by checks."""


@dataclass(frozen=True)
class Diagram:
    board: Board
    title: str
    caption: str = ""
    line: Sequence[Move] = ()
    """Moves that follow from `board`."""
    comments: Sequence[str] = ()
    """A remark on the start, and on each move of the line."""
    proof: Callable[[], Proof] | None = None
    """Gives a proof of mate, which only a page needs, and which can be large."""
    replay: "Diagram | None" = None
    """The game that a page steps through, where a figure shows only this position."""
    book: "xiangqi.Judgements | None" = None
    """What a page reports on, where a figure shows only its first problem."""
    game: "xiangqi.Game | None" = None
    """The record whose main line this is."""
    flipped: bool = False
    """Whether Black is at the foot of the picture."""

    @property
    def variations(self) -> int:
        ends = sum(not node.variations for _, node in self.game.walk()) if self.game else 0
        return max(0, ends - 1)

    @property
    def line_caption(self) -> str:
        """For a picture that has room for the main line alone."""
        if not self.variations:
            return self.caption
        note = Counted(
            "Only the main line is shown: the record also has {count:,} variation.",
            "Only the main line is shown: the record also has {count:,} variations.",
            self.variations,
        )
        return sentences(self.caption, note)

    def flip(self) -> "Diagram":
        if max(self.board.files, self.board.ranks) > LARGEST_IN_FULL:
            raise InputError(
                Message("a board to flip has at most {side} points a side", side=LARGEST_IN_FULL)
            )
        return replace(self, flipped=True, replay=self.replay and self.replay.flip())

    def final(self) -> Board:
        board = self.board.copy()
        for move in self.line:
            board.push(move)
        return board

    def notation(self) -> list[str]:
        return xiangqi.write_line(self.board, self.line, "chinese")


class Region(NamedTuple):
    """A rectangle of points."""

    files: range
    ranks: range

    @classmethod
    def whole(cls, board: Board) -> "Region":
        return cls(range(board.files), range(board.ranks))

    @classmethod
    def around(cls, board: Board, square: Square, files: int, ranks: int) -> "Region":
        """At most `files` by `ranks` points, centred on `square` as far as the edges allow."""
        return cls(_span(board.files, files, square.file), _span(board.ranks, ranks, square.rank))

    @property
    def points(self) -> int:
        return len(self.files) * len(self.ranks)

    def __str__(self) -> str:
        first, last = (Square(self.files[end], self.ranks[end]) for end in (0, -1))
        return tr("region::{first} to {last}", first=first, last=last)


def palaces(board: Board) -> tuple[Region, Region]:
    width, height = board.palace
    files = range((board.files - width) // 2, (board.files - width) // 2 + width)
    return Region(files, range(height)), Region(files, range(board.ranks - height, board.ranks))


def file_name(file: int) -> str:
    return str(Square(file, 0)).removesuffix("0")


def file_numbers(
    board: Board, flipped: bool, notation: str | None = None
) -> tuple[str, str] | None:
    """For WXF or in Chinese, the numbers above and below the board, from each side's own right.

    Both notations end at 9 files and 10 ranks. The moves of a larger board name their points, as
    those of ICCS do, so its letters stay.
    """
    is_numbered = notation == "wxf" or (current_language() == "zh" and notation != "iccs")
    if not is_numbered or board.files > 9 or board.ranks > 10:
        return None
    red, black = (names[: board.files] for names in (_WXF if notation == "wxf" else _CHINESE))
    return (red, black[::-1]) if flipped else (black, red[::-1])


def side_name(side: str) -> str:
    return tr("player::Red") if side == "red" else tr("player::Black")


def last_move(board: Board) -> Move | None:
    return board.peek() if board.move_stack else None


def focus(board: Board) -> Square:
    """The point that a part of a large board is chosen to show."""
    move = last_move(board)
    if move is not None:
        return move.to_square
    return board.general(board.turn.opponent) if board.is_valid() else Square(0, 0)


def _span(side: int, room: int, centre: int) -> range:
    start = max(0, min(centre - room // 2, side - room))
    return range(start, min(side, start + room))
