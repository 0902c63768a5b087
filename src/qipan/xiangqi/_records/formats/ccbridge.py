"""The binary formats of CCBridge (象棋桥): a CBR record, and CBL libraries of versions 2 and 3."""

import zlib
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from qipan import limits
from qipan._core.language import Message
from qipan.errors import InputError, LimitError
from qipan.xiangqi._pieces import Color, Move, Square
from qipan.xiangqi._records.formats.assembly import (
    FILES,
    RANKS,
    RESULTS,
    Cursor,
    Link,
    assemble,
    from_top,
    grid_of,
    legacy_decoder,
    linked_steps,
    tidy,
)
from qipan.xiangqi._records.formats.pending import NoRecordError, Pending
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.tree import Step

RECORD_MARK = b"CCBridge Record\0"
LIBRARY_MARK = b"CCBridgeLibrary\0"
OLD_LIBRARY_MARK = b"CCBridge"

# A record's texts, in UTF-16, with their sizes in bytes. Those in lower case are not kept.
_TEXTS = {
    "script": 128,
    "Title": 128,
    "Category": 256,
    "Source": 64,
    "kind of event": 64,
    "Event": 64,
    "Round": 64,
    "Section": 32,
    "Board": 32,
    "Date": 64,
    "Site": 64,
    "TimeControl": 64,
    "Red": 64,
    "RedTeam": 64,
    "RedTime": 64,
    "RedRating": 32,
    "Black": 64,
    "BlackTeam": 64,
    "BlackTime": 64,
    "BlackRating": 32,
    "Arbiter": 64,
    "Recorder": 64,
    "Annotator": 64,
    "annotator's address": 64,
    "Author": 64,
    "author's address": 64,
    "created": 64,
    "changed": 64,
}
_NEW_IN_VERSION_2 = ("script", "Arbiter", "Recorder")
_VERSION, _FIRST_TEXT = 19, 52
# After the texts.
_ECCO_BYTES, _RESULT, _TURN, _POINTS, _DETAILS_BYTES = 4, 40, 76, 84, 178
_LAST, _REPLACEABLE, _COMMENTED = 1, 2, 4
_LETTERS = {
    side + number: ord(letter)
    for side, letters in ((0x10, "RNBAKCP"), (0x20, "rnbakcp"))
    for number, letter in enumerate(letters, 1)
}

# A library of version 3: a header, a table of entries, then the records in whole blocks.
_CAPACITY, _LIBRARY_HEADER_BYTES, _ENTRY_BYTES, _BLOCK_BYTES = 60, 66624, 276, 4096
_LIVE = 2

_OLD_VERSIONS = range(20, 30)
_OLD_TAGS = ("Title", "Event", "Round", "Date", "Site", "Red", "Black")
_OLD_DATES_BYTES = 2 * 19


def read_record(data: bytes) -> Game | Page:
    if not data.startswith(RECORD_MARK):
        raise InputError(Message("the library's entry is not a record"))
    cursor = Cursor(data)
    version = cursor.take(_FIRST_TEXT)[_VERSION]
    if version > 2:
        raise InputError(
            Message("CBR version {version} is unknown: the last is 2", version=version)
        )
    names = [name for name in _TEXTS if version != 1 or name not in _NEW_IN_VERSION_2]
    texts = {name: _wide(cursor.take(_TEXTS[name])) for name in names}
    details = cursor.take(_DETAILS_BYTES)

    def comment(flags: int) -> str:
        return _wide(cursor.counted()) if flags & _COMMENTED else ""

    def square(point: int) -> Square:
        return _old_square(point) if version == 1 else from_top(point % FILES, point // FILES)

    def next_link() -> Link:
        flags, _, start, end = cursor.take(4)
        move = Move(square(start), square(end))
        return move, comment(flags), not flags & _LAST, bool(flags & _REPLACEABLE)

    tags = {name: text for name, text in texts.items() if name[0].isupper()}
    tags["ECCO"] = details[:_ECCO_BYTES].partition(b"\0")[0].decode("ascii", "ignore")
    tags["Result"] = RESULTS.get(details[_RESULT], "")
    rows = [details[_POINTS + FILES * row :][:FILES] for row in reversed(range(RANKS))]
    grid = bytes(_LETTERS.get(code, ord(".")) for code in b"".join(rows))
    flags = cursor.integer()
    opening = comment(flags)
    has_moves = cursor.left and not flags & _LAST
    turn = Color.BLACK if details[_TURN] == 2 else Color.RED
    return assemble(grid, turn, tags, opening, linked_steps(next_link) if has_moves else ())


def read_library(stream: BinaryIO) -> Iterator[Pending]:
    """The records that have not been deleted, in the order in which CCBridge shows them."""
    size = stream.seek(0, 2)

    def piece(offset: int, length: int) -> bytes:
        if offset + length > size:
            raise InputError(Message("the library is cut short or damaged"))
        stream.seek(offset)
        return stream.read(length)

    def record(offset: int, length: int) -> Game | Page:
        return _unless_heading(read_record(piece(offset, length)))

    capacity = Cursor(piece(_CAPACITY, 4)).integer()
    table = Cursor(piece(_LIBRARY_HEADER_BYTES, capacity * _ENTRY_BYTES))
    offset = _LIBRARY_HEADER_BYTES + table.left
    live = []
    while table.left:
        entry = Cursor(table.take(_ENTRY_BYTES))
        flags, order, blocks, length = (entry.integer() for _ in range(4))
        if flags & _LIVE:
            live.append((order, offset, length))
        offset += blocks * _BLOCK_BYTES
    for _, offset, length in sorted(live):
        yield partial(record, offset, length)


def read_old_library(data: bytes, encoding: str | None) -> Iterator[Pending]:
    """Version 2 is one zlib stream: the library's own description, then each record by its size."""
    header = Cursor(data, len(OLD_LIBRARY_MARK))
    version, _, size = (header.integer() for _ in range(3))
    if version not in _OLD_VERSIONS:
        raise InputError(
            Message("CCBridge library version {version} is unknown", version=version / 10)
        )
    if size > limits.FILE_BYTES:
        raise LimitError(
            Message(
                "the library unpacks past the limit of {limit:,} bytes", limit=limits.FILE_BYTES
            )
        )
    try:
        cursor = Cursor(zlib.decompressobj().decompress(header.take(header.left), size + 1))
    except zlib.error:
        raise InputError(Message("the library is damaged: it does not unpack")) from None
    for _ in range(5):  # Its name, origin and author.
        cursor.counted()
    cursor.take(_OLD_DATES_BYTES)
    count = cursor.integer()
    cursor.counted()
    for _ in range(count):
        yield partial(_old_record, cursor.take(cursor.integer() - 4), encoding)


def _old_record(data: bytes, encoding: str | None) -> Game | Page:
    cursor = Cursor(data)
    # The start counts files and rows from 1, though moves count them from 0.
    grid = grid_of(_old_square(point - 0x11) for point in cursor.take(32))
    cursor.take(12)
    fields = {tag: cursor.counted() for tag in _OLD_TAGS}
    result = cursor.integer()
    fields["Annotator"], _, fields["Author"], _, opening = (cursor.counted() for _ in range(5))
    turn = Color.RED if cursor.integer(1) else Color.BLACK
    cursor.take(_OLD_DATES_BYTES)
    moves = Cursor(cursor.take(6 * cursor.integer()))
    comments = iter(cursor.take(cursor.left).split(b"\r\n"))
    decode = legacy_decoder([*fields.values(), opening], encoding)

    def text(raw: bytes) -> str:
        return tidy(decode(raw).replace("||", "\n"))

    steps = []
    while moves.left:
        ply, (start, end, _, _) = moves.integer(2), moves.take(4)
        move = Move(_old_square(start), _old_square(end))
        steps.append(Step(ply - 1, move, text(next(comments, b""))))
    tags = {tag: decode(raw) for tag, raw in fields.items()} | {"Result": RESULTS.get(result, "")}
    return _unless_heading(assemble(grid, turn, tags, text(opening), steps))


def _unless_heading(record: Game | Page) -> Game | Page:
    if isinstance(record, Page) and not record.comment:
        raise NoRecordError(Message("the heading {title!r}", title=record.title))
    return record


def _old_square(point: int) -> Square:
    return from_top(*divmod(point, 16))


def _wide(data: bytes) -> str:
    return tidy(data.decode("utf-16-le", "replace").partition("\0")[0])
