"""The ledger: an append-only, checksummed log of finished units. docs/cluster.md has the format."""

import errno
import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO, NamedTuple

from qipan._core.arguments import StrPath
from qipan._core.files import reading, writing
from qipan._core.language import Message
from qipan._core.words import system_reason
from qipan.errors import InputError
from qipan.jobs._job import Batch, Part, Problem

_FORMAT = "qipan-ledger"
_VERSION = 1
_LONGEST_LINE = 1 << 22
_SYNC_SECONDS = 2.0


class Header(NamedTuple):
    problem: Problem
    part: Part

    def line(self) -> bytes:
        fields = {"format": _FORMAT, "version": _VERSION, **self.problem._asdict()}
        return _encode(fields | {"part": list(self.part)}, 0)

    def describe(self) -> str:
        return Message(
            "{problem} ({part})", problem=self.problem.describe(), part=self.part.describe()
        )


class Ledger:
    """Reads a ledger as a stream, as often as it is iterated. Another process may be writing it."""

    def __init__(self, path: StrPath, locked: BinaryIO | None = None) -> None:
        self.path = os.fspath(path)
        self._locked = locked
        if self.path == "-":
            raise InputError(Message("a ledger must be a file: it is read more than once"))
        with self._opened() as stream:
            self.header = self._parse_header(stream.readline(_LONGEST_LINE))
        self.damaged_lines = 0
        """Whole lines that failed their checksum in the last pass. Their units count as missing."""
        self.whole_bytes = 0
        """The length without a cut-off tail, in the last pass."""

    def __iter__(self) -> Iterator[Batch]:
        for fields in self.entries():
            if batch := self._parse_batch(fields):
                yield batch
            else:
                self.damaged_lines += 1

    def entries(self) -> Iterator[dict[str, Any]]:
        """The fields of each line that passes its checksum."""
        seed = _seed(self.header.problem)
        with self._opened() as stream:
            self.damaged_lines, self.whole_bytes = 0, len(stream.readline(_LONGEST_LINE))
            while line := stream.readline(_LONGEST_LINE):
                if not line.endswith(b"\n"):
                    continue
                self.whole_bytes = stream.tell()
                if fields := _decode(line, seed):
                    yield fields
                elif line.strip():
                    self.damaged_lines += 1

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        """On SMB a lock bars every other descriptor, so its holder reads through the locked one."""
        if self._locked is None:
            with reading(self.path) as stream:
                yield stream
            return
        with open(self._locked.fileno(), "rb", closefd=False) as stream:
            stream.seek(0)
            yield stream

    def _parse_header(self, line: bytes) -> Header:
        fields = _decode(line, 0) if line.endswith(b"\n") else {}
        if fields.get("format") != _FORMAT:
            raise InputError(
                Message(
                    "{path} is not a Qipan ledger, or its first line is damaged", path=self.path
                )
            )
        if fields.get("version") != _VERSION:
            raise InputError(
                Message(
                    "{path} is a ledger of version {version}: upgrade Qipan",
                    path=self.path,
                    version=fields.get("version"),
                )
            )
        match fields:
            case {
                "name": str(name),
                "size": int(size),
                "scheme": str(scheme),
                "units": int(units),
                "part": [int(number), int(parts)],
            } if 0 <= units <= sys.maxsize and 1 <= number <= parts:
                return Header(Problem(name, size, scheme, units), Part(number, parts))
        raise InputError(Message("{path}: the first line does not name a problem", path=self.path))

    def _parse_batch(self, fields: dict[str, Any]) -> Batch | None:
        match fields:
            case {
                "first": int(first),
                "values": [_, *_] as values,
                "version": str(version),
                "kernel": str(kernel),
                "seconds": float(seconds),
            } if 0 <= first <= self.header.problem.units - len(values):
                if all(type(value) is int for value in values):
                    return Batch(first, list(values), version, kernel, seconds)
        return None


class Appender:
    """The one writer of a ledger. Iterate `ledger` to its end before the first `append`."""

    def __init__(self, ledger: Ledger, stream: BinaryIO) -> None:
        self.ledger = ledger
        self._stream = stream
        self._seed = _seed(ledger.header.problem)
        self._sync_due: float | None = None

    def append(self, batch: Batch) -> None:
        self._write(_batch_line(batch, self._seed))

    def append_entry(self, fields: dict[str, Any]) -> None:
        """For a job whose results are not numbers."""
        self._write(_encode(fields, self._seed))

    def _write(self, line: bytes) -> None:
        with _reporting(self.ledger.path):
            if self._sync_due is None:
                self._stream.truncate(self.ledger.whole_bytes)
                self._sync_due = 0.0
            _write_all(self._stream, line)
            # A killed process loses nothing that it wrote; syncing is against a lost machine.
            if monotonic() >= self._sync_due:
                os.fsync(self._stream.fileno())
                self._sync_due = monotonic() + _SYNC_SECONDS


@contextmanager
def appending(path: StrPath, header: Header) -> Iterator[Appender]:
    """Create or reopen the ledger of `header`, locked against other writers."""
    name = os.fspath(path)
    if name == "-" or (Path(path).exists() and not Path(path).is_file()):
        raise InputError(Message("{name} cannot be a ledger: it is not a plain file", name=name))
    with _locked(name) as stream:
        with _reporting(name):
            stream.seek(0)
            beginning = stream.read(len(header.line()))
            if header.line().startswith(beginning):  # New, or cut off within its first line.
                _write_all(stream, header.line()[len(beginning) :])
        ledger = Ledger(path, stream)
        if ledger.header != header:
            raise InputError(
                Message(
                    "{name} is the ledger of {found}, not of {wanted}",
                    name=name,
                    found=ledger.header.describe(),
                    wanted=header.describe(),
                )
            )
        yield Appender(ledger, stream)
        with _reporting(name):
            os.fsync(stream.fileno())


def write_ledger(path: StrPath, problem: Problem, batches: Iterable[Batch]) -> None:
    """Write a new ledger of the whole count. An existing file may hold work, so it stays."""
    if Path(path).exists():
        raise InputError(
            Message(
                "{path} exists already: name a new file for the merged ledger", path=os.fspath(path)
            )
        )
    seed = _seed(problem)
    with writing(path) as stream:
        stream.write(Header(problem, Part()).line())
        stream.writelines(_batch_line(batch, seed) for batch in batches)


@contextmanager
def _locked(name: str) -> Iterator[BinaryIO]:
    """The system drops the lock when the process ends, so a crash leaves none behind."""
    with _reporting(name):
        stream = Path(name).open("a+b", buffering=0)  # noqa: SIM115 - closed just below
    with stream:
        try:
            _lock(stream.fileno())
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise InputError(
                    Message("another process is writing the ledger {name}", name=name)
                ) from None
            raise InputError(
                Message(
                    "cannot lock the ledger {name}: {reason}",
                    name=name,
                    reason=system_reason(error),
                )
            ) from None
        yield stream


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        # Windows locks also bar readers, so lock a byte that lies past any content.
        os.lseek(descriptor, 1 << 42, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def _reporting(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            Message(
                "cannot write the ledger {name}: {reason}; what it holds is kept",
                name=name,
                reason=system_reason(error),
            )
        ) from None


def _write_all(stream: BinaryIO, data: bytes) -> None:
    while data:
        data = data[stream.write(data) :]


def _seed(problem: Problem) -> int:
    """Checksums start from the problem, so a line from another problem's ledger fails here."""
    return zlib.crc32(" ".join(map(str, problem)).encode())


def _batch_line(batch: Batch, seed: int) -> bytes:
    return _encode(batch._asdict() | {"seconds": round(float(batch.seconds), 6)}, seed)


def _encode(fields: dict[str, Any], seed: int) -> bytes:
    body = json.dumps(fields, separators=(",", ":")).encode()
    return b"%08x %s\n" % (zlib.crc32(body, seed), body)


def _decode(line: bytes, seed: int) -> dict[str, Any]:
    """A line's fields, or none if it is damaged."""
    checksum, _, body = line.strip().partition(b" ")
    if checksum != b"%08x" % zlib.crc32(body, seed):
        return {}
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
