"""The words that people put in a FEN: for the side to move, and for the pieces."""

import re

from qipan._core.language import Message
from qipan._core.notices import notice
from qipan.xiangqi._pieces import Color

SIDE_TO_MOVE = (
    r"[红紅黑][方棋]?(?:先[行走手]?|走棋?|行棋)|[轮輪]到?[红紅黑]方?走?"
    r"|\b(?i:(?:red|white|black) (?:to (?:move|play)|moves(?: first)?|first|mates))\b"
)
SIDE = rf"{SIDE_TO_MOVE}|[红紅黑]方?|(?i:red|white|black)"
"""Patterns without groups. A colour alone names the side only in a FEN's own field."""

_PLAIN = dict(zip("帅帥仕相兵俥傌伡㐷将將士象卒包", "KKABPRNRNkkabpc", strict=True))
_SHARED = "車馬车马炮砲"
PIECE_NAMES = "".join(_PLAIN) + _SHARED


def side_in(text: str) -> Color | None:
    """The side that `text` names, or says is to move."""
    found = re.fullmatch(SIDE, text) or re.search(SIDE_TO_MOVE, text)
    return found and (Color.BLACK if re.search("(?i)黑|black", found[0]) else Color.RED)


def in_letters(ranks: str) -> str:
    """A FEN's ranks, with letters for Chinese pieces."""
    signs = set(ranks)
    if signs & set("俥傌伡㐷") or (signs >= set("帥將") and not signs & set("车马")):
        letters = "rnrnCc"  # Traditional sets give Red's chariot and horse signs of their own.
    else:
        letters = "RNrnCc"
        if signs & set(_SHARED):
            notice(
                Message(
                    "in this FEN 車馬炮 are read as Red's, and 车马砲 as Black's; "
                    "for another reading write RNC for Red and rnc for Black"
                )
            )
    return ranks.translate(str.maketrans(_PLAIN | dict(zip(_SHARED, letters, strict=True))))
