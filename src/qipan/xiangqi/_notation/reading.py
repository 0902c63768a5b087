"""Reads a move in any notation. The notations are told apart by their shapes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from qipan._core.arguments import whole_number
from qipan._core.language import Joined, Message
from qipan._core.pickles import public
from qipan._core.text import narrow
from qipan.errors import InputError
from qipan.xiangqi._base_board import BaseBoard
from qipan.xiangqi._notation.phrases import Absolute, Order, Phrase, Relative, Tandem
from qipan.xiangqi._pieces import IllegalMoveError, InvalidMoveError, Move, Square

NUMERALS = "一二三四五六七八九"

_SPELLINGS = {
    "K": "帅帥将將",
    "A": "仕士",
    "B": "相象Ee",
    "N": "马馬傌㐷Hh",
    "R": "车車俥伡",
    "C": "炮砲包",
    "P": "兵卒",
}
_KINDS = {sign: kind for kind, signs in _SPELLINGS.items() for sign in kind + kind.lower() + signs}
_NUMBERS = {sign: n for signs in (NUMERALS, "123456789") for n, sign in enumerate(signs, 1)}
_DIRECTIONS = {
    sign: direction
    for direction, signs in ((1, "进進上+"), (-1, "退下-"), (0, "平=."))
    for sign in signs
}
_ORDERS: dict[str, Order] = {
    **dict.fromkeys("前+", "front"),
    **dict.fromkeys("中=.", "middle"),
    **dict.fromkeys("后後-", "rear"),
    **{letter: n for letters in ("abcde", "ABCDE") for n, letter in enumerate(letters, 1)},
    **_NUMBERS,
}

CHINESE_PIECE = f"[{''.join(sign for sign in _KINDS if not sign.isascii())}]"
_NUMBER = f"[1-9{NUMERALS}]"
_ORDER = "[前中后後一二三四五]"
_LETTER = "[KABENHRCPkabenhrcp]"
_CHINESE = (
    f"(?:{_ORDER}{CHINESE_PIECE}{_NUMBER}?|[1-5][兵卒]|{_ORDER}{_NUMBER}"
    f"|{CHINESE_PIECE}(?:{_NUMBER}|[前中后後])?)[进進上退下平]{_NUMBER}"
)
# Names of soldiers that only WXF's edition of 1997 has: `3+.4`, `++.4` and `77.6`.
_TANDEM = r"(?:[1-9][-+]|\+\+|--|66|77|88|99)"
_WXF = (
    f"(?:{_LETTER}[-+1-9]|[Pp][=.a-eA-E]|[-+]{_LETTER}[1-9]?|[-+1-5][1-9]|[1-5][Pp]|{_TANDEM})"
    r"[-+=.][1-9](?![0-9])"
)
_ICCS = "|".join(
    f"[{letters}]{{1,4}}[0-9]{{1,5}}-?[{letters}]{{1,4}}[0-9]{{1,5}}(?![0-9])"
    for letters in ("a-z", "A-Z")
)
_SAN = "([KABENHRCP])?([a-w])?([0-9]{1,2})?[-x]?([a-w])([0-9]{1,2})(?![0-9a-z])"

MOVE = f"(?:{_CHINESE}|{_WXF}|{_ICCS}|(?![-0-9]){_SAN.replace('([', '(?:[')})"
"""A pattern without groups that matches a move, once its characters are narrow."""

PLAIN_MOVE = f"(?:{_CHINESE}|(?<![0-9A-Za-z])(?:(?=[-+]?{_LETTER}){_WXF}|{_ICCS}))"
"""The moves among those that no ordinary word or number looks like."""


@public
class AmbiguousMoveError(InputError):
    """The text fits several legal moves."""


class Reading(NamedTuple):
    phrase: Phrase | None
    style: str
    """Many records give each side its own: `numerals` and `digits`, or `upper` and `lower`."""
    tandem: Tandem | None = None
    """What it says by WXF's edition of 1997, if that differs."""


def parse_move(board: BaseBoard, text: str, *, first_rank: int = 0) -> Move:
    """The legal move that `text` names, in ICCS, Chinese, WXF or SAN.

    `first_rank` is 1 for SAN and ICCS that number the ranks from 1, as pychess does. Raises
    `InvalidMoveError`, `IllegalMoveError` or `AmbiguousMoveError`.
    """
    written = "".join(narrow(text).split()).rstrip("+#!?") if isinstance(text, str) else ""
    if not re.fullmatch(MOVE, written):
        raise InvalidMoveError(
            Message("{text!r:.40} is not a move in ICCS, Chinese, WXF or SAN", text=text)
        )
    later, older = fitting_moves(board, read(written), whole_number(first_rank, "first_rank", 0, 1))
    moves = older if older and len(later) != 1 else later
    if len(moves) != 1:
        raise unfit(text, moves)
    return moves[0]


def fitting_moves(
    board: BaseBoard, reading: Reading, first_rank: int
) -> tuple[list[Move], list[Move]]:
    """The legal moves that it names today, and those that it named in 1997 if they differ."""
    phrase, _, tandem = reading
    if isinstance(phrase, Absolute):
        return phrase.moves(board, first_rank), []
    return phrase.moves(board) if phrase else [], tandem.moves(board) if tandem else []


def unfit(text: str, moves: list[Move]) -> InputError:
    """The error for a text that fits no move, or several."""
    if moves:
        fitting = Joined(Message("between moves:: and "), moves)
        return AmbiguousMoveError(
            Message("{text!r} is ambiguous: it fits {moves}", text=text, moves=fitting)
        )
    return IllegalMoveError(Message("{text!r} is illegal", text=text))


@lru_cache(maxsize=1 << 14)
def read(text: str) -> Reading:
    """What `text`, which `MOVE` matches, says."""
    if not text.isascii():
        return Reading(_relative(text), "numerals" if text[-1] in NUMERALS else "digits")
    if re.fullmatch(_WXF, text):
        letter = next(_piece_signs(text), "")
        phrase = None if re.fullmatch(_TANDEM, text[:-2]) else _relative(text)
        style = letter and ("upper" if letter.isupper() else "lower")
        return Reading(phrase, style, _tandem(text))
    if re.fullmatch(_ICCS, text):
        start, end = Move.parse(text)
        return Reading(Absolute(None, start.file, start.rank, end), "")
    parts = re.fullmatch(_SAN, text)
    assert parts is not None
    letter, file, rank, end_file, end_rank = parts.groups()
    square = Absolute(
        _KINDS[letter or "P"],
        ord(file) - ord("a") if file else None,
        int(rank) if rank else None,
        Square(ord(end_file) - ord("a"), int(end_rank)),
    )
    return Reading(square, "")


def _tandem(text: str) -> Tandem | None:
    name = text[:-2].upper()
    file = next((_NUMBERS[sign] for sign in name if sign.isdigit()), None)
    move = Relative("P", file, None, _DIRECTIONS[text[-2]], _NUMBERS[text[-1]])
    if re.fullmatch(r"[1-9][-+]|\+\+|--", name):
        return Tandem(move, "front" if name[1] == "+" else "rear")
    if name in ("P+", "P-"):
        return Tandem(move, "second" if name[1] == "+" else "second last", least_soldiers=4)
    if re.fullmatch(r"P[1-9]|([1-9])\1", name):
        return Tandem(move, "middle", least_soldiers=3, least_files=1 if name[0] == "P" else 2)
    return None


def _piece_signs(text: str) -> Iterator[str]:
    return (sign for sign in text[:-2] if sign in _KINDS)


def _relative(text: str) -> Relative:
    """The last two signs give the direction and the number; those before tell the piece."""
    piece = next(_piece_signs(text), "")
    rest = text[:-2].replace(piece, "", 1)
    if text[0] == piece and rest in _NUMBERS:
        order, file = "", rest
    else:
        order, file = rest[:1], rest[1:]
    return Relative(
        _KINDS[piece or "P"],  # Only a soldier may go unnamed.
        _NUMBERS.get(file),
        _ORDERS.get(order),
        _DIRECTIONS[text[-2]],
        _NUMBERS[text[-1]],
    )
