"""FEN, with three extensions for other boards: long runs, `n{120}`, and `palace=` and `river=`."""

import re
from typing import NamedTuple

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message, recognised, template
from qipan._core.text import narrow
from qipan.errors import InputError
from qipan.xiangqi import _rules
from qipan.xiangqi._fen_words import PIECE_NAMES, SIDE, in_letters, side_in
from qipan.xiangqi._geometry import DEFAULT_PALACE, STANDARD, Geometry
from qipan.xiangqi._pieces import Color

START_FEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

_SIDES = {"w": Color.RED, "r": Color.RED, "b": Color.BLACK}
_MOST_FIELDS = 8


class Setup(NamedTuple):
    """All that a FEN says. The grid has a letter or a dot for each point, from Red's edge."""

    grid: bytes
    geometry: Geometry
    turn: Color
    halfmove_clock: int = 0
    fullmove_number: int = 1


# As the kernel words them.
_PLACEMENT_FAULTS = (
    template("the FEN's rank {rank} has '{letter}', which is no piece"),
    template("the FEN's rank {rank} has a '{{' that is not closed after its number"),
    template("the FEN's rank {rank} has a run that is too long"),
    template("the FEN's rank {rank} has a run of no points"),
    template("the FEN's rank {rank} has no points"),
    template("the FEN's rank {rank} has {points} points, where others have {files}"),
)


def read_fen(fen: str) -> Setup:
    if not isinstance(fen, str):
        raise InputError(Message("a FEN is text, not {fen!r:.40}", fen=fen))
    placement, *fields = narrow(fen).replace(",", " ", 1).split(maxsplit=_MOST_FIELDS) or [""]
    if not placement.isascii() and set(placement) <= set(f"0123456789/{PIECE_NAMES}"):
        placement = in_letters(placement)
    ranks = whole_number(
        placement.count("/") + 1, Message("the number of ranks"), 1, limits.XIANGQI_SIDE
    )
    if ranks == 1:
        raise InputError(
            Message("{fen!r:.40} is not a FEN: it has no ranks divided by '/'", fen=fen)
        )
    files = _count_files(placement)
    rest = " ".join(fields).lower() or "w"
    word = re.match(rf"(?:{SIDE})(?!\S)|\S+", rest)
    assert word is not None
    side, fields = word[0], rest[word.end() :].split()
    if (turn := _SIDES.get(side) or side_in(side)) is None:
        raise InputError(
            Message("the FEN's side to move must be w, r or b, not {side!r:.40}", side=side)
        )
    counters, palace, river = _read_fields(fields)
    geometry = Geometry.checked(files, ranks, palace, river)
    grid = _rules.expand_placement(placement, files, ranks, Deadline())
    return Setup(grid, geometry, turn, *counters)


def write_fen(setup: Setup) -> str:
    geometry = setup.geometry
    fields = [
        _rules.write_placement(setup.grid, geometry.files, geometry != STANDARD, Deadline()),
        "w" if setup.turn is Color.RED else "b",
        f"- - {setup.halfmove_clock} {setup.fullmove_number}",
    ]
    if geometry.palace != DEFAULT_PALACE:
        fields.append("palace={}x{}".format(*geometry.palace))
    if geometry.river != geometry.ranks // 2:
        fields.append(f"river={geometry.river}")
    return " ".join(fields)


def _count_files(placement: str) -> int:
    if not (placement.isascii() and placement.isprintable()):
        stray = re.split(r"([^!-~])", placement, maxsplit=1)
        rank = stray[2].count("/")
        raise InputError(
            Message(
                "the FEN's rank {rank} has {sign!r}, which is no piece", rank=rank, sign=stray[1]
            )
        )
    try:
        return _rules.measure_placement(placement, Deadline())
    except ValueError as error:
        raise InputError(recognised(f"the FEN's {error}", *_PLACEMENT_FAULTS)) from None


def _read_fields(fields: list[str]) -> tuple[list[int], tuple[int, int], int | None]:
    """The counters, the palace and the river, from the fields after the side."""
    counters: list[int] = []
    palace = river = None
    for field in fields:
        if field == "-":
            continue
        if len(counters) < 2 and re.fullmatch(r"[0-9]{1,18}", field):
            counters.append(int(field))
        elif not palace and (match := re.fullmatch(r"palace=([0-9]{1,9})[x×*]([0-9]{1,9})", field)):
            palace = int(match[1]), int(match[2])
        elif river is None and (match := re.fullmatch(r"river=([0-9]{1,9})", field)):
            river = int(match[1])
        else:
            raise InputError(
                Message(
                    "the FEN has {field!r:.40} after its side to move, where only two counters, "
                    "palace=WxH and river=R may stand, once each",
                    field=field,
                )
            )
    return counters, palace or DEFAULT_PALACE, river
