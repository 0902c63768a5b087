"""XQF, the format of XQStudio (象棋演播室): a header of 1,024 bytes, then the tree of moves.

Version 10 is described by its author, Dong Shiwei. From version 11 the same fields are scrambled
with keys that the header carries, and from version 12 the pieces are shuffled as well.
"""

from dataclasses import dataclass
from itertools import cycle

from qipan._core.language import Message
from qipan.errors import InputError
from qipan.xiangqi._pieces import Color, Move, Square
from qipan.xiangqi._records.formats.assembly import (
    RESULTS,
    Cursor,
    Link,
    assemble,
    grid_of,
    legacy_decoder,
    linked_steps,
)
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page

_HEADER_BYTES = 1024
_LAST_PLAIN_VERSION = 10
_FIRST_SHUFFLED_VERSION = 12
_LAST_VERSION = 18
_KEY_PHRASE = b"[(C) Copyright Mr. Dong Shiwei.]"
_PIECES, _TURN, _RESULT = 0x10, 0x32, 0x33
# Each field's offset and size. Its first byte is the text's length.
_TAGS = {
    "Title": (0x50, 64),
    "Event": (0xD0, 64),
    "Date": (0x110, 16),
    "Site": (0x120, 16),
    "Red": (0x130, 16),
    "Black": (0x140, 16),
    "TimeControl": (0x150, 64),
    "RedTime": (0x190, 16),
    "BlackTime": (0x1A0, 16),
    "Annotator": (0x1D0, 16),
    "Author": (0x1E0, 16),
}


@dataclass(frozen=True)
class _Keys:
    """What has been added to each kind of value."""

    piece: int = 0
    start: int = 0
    end: int = 0
    length: int = 0
    stream: bytes = b"\0"


def is_xqf(head: bytes) -> bool:
    return head.startswith(b"XQ") and b"\0" in head[:_HEADER_BYTES] and head[2] < ord(" ")


def read(data: bytes, encoding: str | None) -> Game | Page:
    header = Cursor(data).take(_HEADER_BYTES)
    version = header[2]
    if version > _LAST_VERSION:
        raise InputError(
            Message(
                "XQF version {version} is unknown: the last is {last_version}",
                version=version,
                last_version=_LAST_VERSION,
            )
        )
    keys = _keys(header) if version > _LAST_PLAIN_VERSION else _Keys()
    body = zip(data[_HEADER_BYTES:], cycle(keys.stream))
    cursor = Cursor(bytes((byte - key) % 256 for byte, key in body))

    def next_record() -> tuple[Move, bytes, bool, bool]:
        start, end, flags, _ = cursor.take(4)
        move = Move(_square(start - 24 - keys.start), _square(end - 32 - keys.end))
        if version <= _LAST_PLAIN_VERSION:
            return move, cursor.counted(), bool(flags & 0xF0), bool(flags & 0x0F)
        comment = cursor.take(cursor.integer() - keys.length) if flags & 0x20 else b""
        return move, comment, bool(flags & 0x80), bool(flags & 0x40)

    def next_link() -> Link:
        move, comment, continued, replaceable = next_record()
        return move, decode(comment), continued, replaceable

    # The first record is not a move. It holds the opening comment.
    _, comment, has_moves, _ = next_record()
    fields = {tag: header[at + 1 : at + size][: header[at]] for tag, (at, size) in _TAGS.items()}
    decode = legacy_decoder([*fields.values(), comment], encoding)
    tags = {tag: decode(text) for tag, text in fields.items()}
    tags["Result"] = RESULTS.get(header[_RESULT], "")
    points = header[_PIECES : _PIECES + 32]
    if version >= _FIRST_SHUFFLED_VERSION:
        turned = (keys.piece + 1) % 32
        points = points[-turned:] + points[:-turned]
    return assemble(
        grid_of(_square(point - keys.piece) for point in points),
        Color.BLACK if header[_TURN] == 1 else Color.RED,
        tags,
        decode(comment),
        linked_steps(next_link) if has_moves and cursor.left else (),
    )


def _keys(header: bytes) -> _Keys:
    mask, fills, seeds = header[3], header[8:12], header[12:16]

    def stretch(seed: int, factor: int) -> int:
        return (54 * seed * seed + 221) * factor % 256

    piece = stretch(seeds[1], seeds[1])
    start = stretch(seeds[2], piece)
    filters = [seed & mask | fill for seed, fill in zip(seeds, fills, strict=True)]
    return _Keys(
        piece,
        start,
        end=stretch(seeds[3], start),
        length=(seeds[0] * 256 + seeds[1]) % 32000 + 767,
        stream=bytes(letter & bits for letter, bits in zip(_KEY_PHRASE, cycle(filters))),
    )


def _square(byte: int) -> Square:
    return Square(*divmod(byte % 256, 10))
