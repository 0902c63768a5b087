"""Finds the games in FENs, files and folders, and tells each file's format from its content."""

import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from qipan import limits
from qipan._core.arguments import StrPath
from qipan._core.files import display_name, files_in, lines_of, reading
from qipan._core.language import Message, message_of
from qipan._core.notices import notice
from qipan._core.text import narrow, require_encoding
from qipan._core.words import labelled, listed, system_reason
from qipan.errors import InputError, LimitError
from qipan.xiangqi._board import Board
from qipan.xiangqi._fen import START_FEN
from qipan.xiangqi._fen_words import SIDE
from qipan.xiangqi._records.formats.pending import DamagedError, NoRecordError, Pending
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page

Source = StrPath | bytes | Board | Game
OnError = Callable[[InputError], None]

_BLOCK_BYTES = 1 << 16
# A page may hold much script before its first record.
_TELLING_LINES = 2000
_NAMED_FILES = 5


def read_games(
    *sources: Source,
    on_error: OnError | None = None,
    encoding: str | None = None,
    lenient: bool = False,
) -> Generator[Game, None, None]:
    """The games of each source in turn: a FEN, a file of any format, its bytes, a folder, or `-`.

    A `Game` stands for itself, and a `Board` for a game without moves. Without `encoding`, a file's
    bytes tell. What is passed over, such as a page of text, gets an `InputWarning`.

    Games are read one at a time, and every move is checked. A fault raises an `InputError` that
    names the file, the game and the move. If `on_error` is given it is called with that error
    instead, and reading goes on with the next game or file. With `lenient`, a game keeps what
    precedes a bad move, and has the fault among its warnings.
    """
    with closing(read(*sources, on_error=on_error, encoding=encoding, lenient=lenient)) as records:
        for record in records:
            if isinstance(record, Game):
                yield record
            else:
                notice(
                    _about(
                        record.file, Message("a page of text, without a position, is passed over")
                    )
                )


def read(
    *sources: Source,
    on_error: OnError | None = None,
    encoding: str | None = None,
    lenient: bool = False,
) -> Generator[Game | Page, None, None]:
    """`read_games`, with the pages of text among the games. Raises `InputError` as that does."""
    require_encoding(encoding)
    reader = _Reader(encoding, lenient)
    for source in sources:
        if not isinstance(source, Board | Game | str | bytes | os.PathLike):
            raise InputError(
                Message(
                    "a source must be a board, a game, a FEN or a path, not {source!r:.40}",
                    source=source,
                )
            )
        for record in reader.in_source(source):
            if not isinstance(record, InputError):
                yield record
            elif on_error:
                on_error(record)
            else:
                raise record from None


def read_position(source: Source, *, encoding: str | None = None) -> Board:
    """A new board: a copy of one, a FEN's position, or the start of a game or a file's first game.

    Raises `InputError` if there is none, or it cannot be played.
    """
    if (fen := as_fen(source)) is not None:
        return Board(fen)
    with closing(read_games(source, encoding=encoding)) as games:
        for game in games:
            for warning in game.warnings:
                notice(_about(game.file, warning))
            return game.board()
    raise InputError(Message("{source!s:.200} holds no position", source=source))


def each_source(sources: Source | Iterable[Source]) -> Iterable[Source]:
    """For a call that takes one source or many. What is neither is left for `read_games`."""
    return (
        [sources]
        if isinstance(sources, str | bytes) or not isinstance(sources, Iterable)
        else sources
    )


def as_fen(source: Source) -> str | None:
    if not isinstance(source, str) or os.path.lexists(source):
        return None
    if source in ("start", "startpos"):
        return START_FEN
    ranks, *fields = narrow(source).replace(",", " ", 1).split(maxsplit=2) or [""]
    if "/" not in ranks.strip("/") or "." in ranks:
        return None
    has_side = bool(fields) and re.fullmatch(f".|{SIDE}", fields[0]) is not None
    only_pieces = re.fullmatch(r"[0-9{}/KABENHRCPkabenhrcp]+", ranks) is not None
    return source if has_side or only_pieces or ranks.count("/") == 9 else None


def _about(file: str | None, text: str | Exception) -> str:
    return message_of(text) if file is None else labelled(display_name(file), text)


@dataclass(frozen=True)
class _Reader:
    """Yields faults among the records, so that one need not end the reading."""

    encoding: str | None
    lenient: bool

    def in_source(self, source: Source) -> Iterator[Game | Page | InputError]:
        if isinstance(source, Board | Game):
            yield source if isinstance(source, Game) else Game(source)
        elif (fen := as_fen(source)) is not None:
            try:
                yield Game(fen)
            except InputError as error:
                yield error
        elif not isinstance(source, bytes) and source != "-" and os.path.isdir(source):  # noqa: PTH112
            yield from self._in_folder(Path(source))
        else:
            yield from self._in_file(source)

    def _in_folder(self, folder: Path) -> Iterator[Game | Page | InputError]:
        files = files_in(folder)
        for error in files.unreadable:
            yield InputError(
                Message(
                    "cannot read {path}: {reason}", path=error.filename, reason=system_reason(error)
                )
            )
        if not files.readable:
            yield InputError(Message("the folder {folder} holds no records", folder=folder))
        elif others := files.passed_over:
            names = listed(path.relative_to(folder) for path in others[:_NAMED_FILES])
            if (more := len(others) - _NAMED_FILES) > 0:
                names = Message("{names} and {more:,} more", names=names, more=more)
            notice(
                Message(
                    "{folder}: files of other kinds are passed over: {names}",
                    folder=folder,
                    names=names,
                )
            )
        for path in files.readable:
            yield from self._in_file(path)

    def _in_file(self, source: StrPath | bytes) -> Iterator[Game | Page | InputError]:
        file = None if isinstance(source, bytes) else os.fspath(source)
        where = None  # A file that cannot be opened is named by its error already.
        opened = nullcontext(BytesIO(source)) if isinstance(source, bytes) else reading(source)
        try:
            with opened as stream:
                where = file
                yield from self._in_turn(self._pending(stream), file)
        except InputError as error:
            yield type(error)(_about(where, error))
        except OSError as error:
            yield InputError(
                _about(where, Message("it cannot be read: {reason}", reason=system_reason(error)))
            )

    def _in_turn(
        self, found: Iterator[Pending], file: str | None
    ) -> Iterator[Game | Page | InputError]:
        index, has_records = 0, False
        passed_over: list[NoRecordError] = []
        for pending in found:
            try:
                record = self._record(pending)
            except NoRecordError as what:
                passed_over.append(what)
                continue
            except InputError as error:
                yield type(error)(
                    _about(file, Message("game {number}: {error}", number=index + 1, error=error))
                )
                index += 1
            else:
                record.file, record.index = file, index
                index += isinstance(record, Game)
                yield record
            has_records = True
        if not has_records:
            raise InputError(Message("no Xiangqi game or position was found"))
        for thing in passed_over:
            notice(_about(file, Message("{thing} holds no game, and is passed over", thing=thing)))

    def _record(self, pending: Pending) -> Game | Page:
        try:
            return pending()
        except DamagedError as damage:
            if not self.lenient:
                raise damage.faults[0] from None
            damage.kept.warnings += (
                Message("{fault}; what follows is left out", fault=fault) for fault in damage.faults
            )
            return damage.kept

    def _pending(self, stream: BinaryIO) -> Iterator[Pending]:
        # Late, so that a command given only a FEN compiles none of the readers' patterns.
        from qipan.xiangqi._records.formats import ccbridge, xqf

        head = stream.read(_BLOCK_BYTES)
        if head.startswith(ccbridge.RECORD_MARK):
            return iter([partial(ccbridge.read_record, _whole(head, stream))])
        if head.startswith(ccbridge.LIBRARY_MARK):
            seekable = stream if stream.seekable() else BytesIO(_whole(head, stream))
            return ccbridge.read_library(seekable)
        if head.startswith(ccbridge.OLD_LIBRARY_MARK) and b"\0" in head[:16]:
            return ccbridge.read_old_library(_whole(head, stream), self.encoding)
        if xqf.is_xqf(head):
            return iter([partial(xqf.read, _whole(head, stream), self.encoding)])
        return _in_text(lines_of(_blocks(head, stream), self.encoding))


def _blocks(head: bytes, stream: BinaryIO) -> Iterator[bytes]:
    """The encoding is judged by the first that is not ASCII, so that one takes in the next."""
    while head:
        yield head if head.isascii() else head + stream.read(_BLOCK_BYTES)
        head = stream.read(_BLOCK_BYTES)


def _in_text(lines: Iterator[str]) -> Iterator[Pending]:
    from qipan.xiangqi._records.formats import free_text, markup

    first = list(islice(lines, _TELLING_LINES))
    opening, lines = "\n".join(first), chain(first, lines)
    if re.search(r"[\0-\x08]", opening[:_BLOCK_BYTES]):
        raise InputError(Message("it is neither text nor an XQF, CBR or CBL file"))
    marked = re.search(r'(<ChineseChessRecord)|(?i:(\[DhtmlXQ))|\[\w+ "', opening)
    if marked and marked[1]:
        return iter([partial(markup.read_cbf, lines)])
    return markup.read_dhtmlxq(lines) if marked and marked[2] else free_text.read_games(lines)


def _whole(head: bytes, stream: BinaryIO) -> bytes:
    data = bytearray(head)
    while block := stream.read(_BLOCK_BYTES):
        data += block
        if len(data) > limits.FILE_BYTES:
            raise LimitError(
                Message("it is past the limit of {limit:,} bytes", limit=limits.FILE_BYTES)
            )
    return bytes(data)
