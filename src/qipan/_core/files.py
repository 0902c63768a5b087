"""Reading files within the limit, and writing files whole or not at all."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from qipan import limits
from qipan._core.arguments import StrPath
from qipan._core.language import Message
from qipan._core.text import decode, decoded
from qipan._core.words import system_reason
from qipan.errors import InputError, LimitError

_READ_BYTES = 1 << 24
_UNSEEN = dict.fromkeys(map(ord, "\u200b\x1a"))
_KEPT_BESIDE_RECORDS = re.compile(
    r"\.(bmp|csv|db|docx?|gif|ini|jpe?g|json|md|pdf|png|svg|xlsx?)", re.IGNORECASE
)


def display_name(path: StrPath) -> str:
    return Message("standard input") if os.fspath(path) == "-" else os.fspath(path)


@contextmanager
def reading(path: StrPath) -> Iterator[BinaryIO]:
    """The file's bytes as a stream; `-` is standard input."""
    if os.fspath(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 - only opening's errors are reworded
    except (OSError, ValueError) as error:
        raise InputError(
            Message(
                "cannot read {path}: {reason}", path=os.fspath(path), reason=system_reason(error)
            )
        ) from None
    with stream:
        yield stream


def read_bytes(path: StrPath) -> bytes:
    too_large = LimitError(
        Message(
            "{file} is past the limit of {limit:,} bytes",
            file=display_name(path),
            limit=limits.FILE_BYTES,
        )
    )
    with reading(path) as stream:
        if os.fspath(path) != "-" and Path(path).stat().st_size > limits.FILE_BYTES:
            raise too_large
        chunks: list[bytes] = []
        while chunk := stream.read(_READ_BYTES):
            chunks.append(chunk)
            if sum(map(len, chunks)) > limits.FILE_BYTES:
                raise too_large
    return b"".join(chunks)


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """The file's text, with `\\n` for every line end. Without `encoding`, its bytes tell."""
    return decode(read_bytes(path), display_name(path), encoding)


def typed_lines(encoding: str | None = None) -> Iterator[str]:
    """The lines of standard input, each as soon as it arrives."""
    stream = cast(BufferedReader, sys.stdin.buffer)
    yield from lines_of(iter(partial(stream.read1, _READ_BYTES), b""), encoding)


def lines_of(blocks: Iterable[bytes], encoding: str | None) -> Iterator[str]:
    """The lines of a text that is never held whole.

    A byte that the encoding cannot read becomes U+FFFD. Titles are often cut inside a character,
    and in a move or a number the sign is refused like any other.
    """
    line: list[str] = []
    length = 0
    after_return = False
    for text in decoded(blocks, encoding, "replace"):
        *ended, rest = re.split(
            r"\r\n?|\n", text.removeprefix("\n" * after_return).translate(_UNSEEN)
        )
        after_return = text.endswith("\r")
        for end in ended:
            yield "".join([*line, end])
            line, length = [], 0
        line.append(rest)
        length += len(rest)
        if length > limits.FILE_BYTES:
            raise LimitError(
                Message("a line is past the limit of {limit:,} characters", limit=limits.FILE_BYTES)
            )
    if length:
        yield "".join(line)


class Folder(NamedTuple):
    readable: list[Path]
    passed_over: list[Path]
    unreadable: list[OSError]


def files_in(folder: Path) -> Folder:
    """The files below `folder` but the hidden ones, with 第2局 before 第10局."""
    found = Folder([], [], [])
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=found.unreadable.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    for path in sorted(paths, key=_by_numbers):
        is_pipe = path.exists() and not path.is_file()  # Reading it would block.
        passed = is_pipe or _KEPT_BESIDE_RECORDS.fullmatch(path.suffix)
        (found.passed_over if passed else found.readable).append(path)
    return found


def _by_numbers(path: Path) -> list[tuple[str, str]]:
    return [(re.sub("[0-9]+", lambda run: run[0].zfill(20), part), part) for part in path.parts]


@contextmanager
def writing(path: StrPath) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `path` once the block succeeds; `-` is standard output."""
    if os.fspath(path) == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        target = Path(path)
        if target.exists() and not target.is_file():  # A device or a pipe must not be replaced.
            with target.open("wb") as stream:
                yield stream
        else:
            yield from _replacing(target.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            Message(
                "cannot write {path}: {reason}", path=os.fspath(path), reason=system_reason(error)
            )
        ) from None


def _replacing(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".qipan-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(path: StrPath, data: bytes) -> None:
    with writing(path) as stream:
        stream.write(data)


def write_text(path: StrPath, text: str) -> None:
    write_bytes(path, text.encode())
