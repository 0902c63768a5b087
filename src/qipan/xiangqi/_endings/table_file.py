"""The file of one stored table. docs/xiangqi-endings.md describes the format."""

import json
import struct
import zlib
from itertools import accumulate
from pathlib import Path

from qipan._core.deadline import Deadline
from qipan._core.files import writing
from qipan._core.language import Message
from qipan._core.threads import map_threads
from qipan._core.words import system_reason
from qipan.errors import InputError
from qipan.xiangqi import _retrograde
from qipan.xiangqi._endings.material import STANDARD, Group, Material, Shape
from qipan.xiangqi._endings.value import RULES

VERSION = 1
SUFFIX = ".qtb"

_MAGIC = b"QIPANXTB"
_HEAD = struct.Struct("<8sI")  # The magic and the version.
_TAIL = struct.Struct("<QI8s")  # The directory's length and checksum, and the magic again.
_COMPRESSION = 5
_BLOCKS_A_TASK = 8


class DamagedTableError(InputError):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(
            Message("the table {path} cannot be used: {fault}", path=path, fault=fault)
        )
        self.path, self.fault = path, fault


def file_name(material: Material) -> str:
    """The material, the board if it is not the standard one, and a digest of the domains."""
    files, ranks = material.shape[:2]
    size = "" if material.shape == STANDARD else f".{files}x{ranks}"
    digest = zlib.crc32(json.dumps(_described(material)).encode())
    return f"{material.name}{size}.{digest:08x}{SUFFIX}"


def _described(material: Material) -> dict[str, object]:
    groups = [(letter, pieces, domain.hex()[1::2]) for letter, pieces, domain in material.groups]
    return {"rules": RULES, "shape": material.shape, "groups": groups}


def write_table(path: Path, material: Material, table: _retrograde.Table, threads: int) -> None:
    """The file appears whole, or not at all."""

    def compressed(first: int) -> list[bytes]:
        numbers = range(first, min(first + _BLOCKS_A_TASK, table.blocks))
        return [zlib.compress(table.block(number), _COMPRESSION) for number in numbers]

    firsts = range(0, table.blocks, _BLOCKS_A_TASK)
    blocks = []
    with writing(path) as stream:
        stream.write(_HEAD.pack(_MAGIC, VERSION))
        for some in map_threads(compressed, firsts, min(threads, len(firsts)), Deadline()):
            stream.writelines(some)
            blocks += [(len(block), zlib.crc32(block)) for block in some]
        contents = {**_described(material), "stages": table.stages, "blocks": blocks}
        directory = zlib.compress(json.dumps(contents).encode())
        stream.write(directory + _TAIL.pack(len(directory), zlib.crc32(directory), _MAGIC))


class TableFile:
    """Reads only the directory. Anything here may raise `DamagedTableError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.size = path.stat().st_size
            contents = json.loads(zlib.decompress(self._directory()))
            rules, self._stages = tuple(contents["rules"]), list(contents["stages"])
            groups = (
                Group(letter, pieces, bytes(map(int, points)))
                for letter, pieces, points in contents["groups"]
            )
            self.material = Material(Shape(*contents["shape"]), tuple(groups))
            lengths, self._checksums = zip(*contents["blocks"], strict=True)
            self._offsets = list(accumulate(lengths, initial=_HEAD.size))
        except DamagedTableError:
            raise
        except OSError as error:
            raise DamagedTableError(path, system_reason(error)) from None
        except (ValueError, TypeError, KeyError, zlib.error):
            raise DamagedTableError(path, Message("its directory is malformed")) from None
        if rules != RULES:
            raise DamagedTableError(path, Message("it was built under other rules"))

    def _directory(self) -> bytes:
        if self.size < _HEAD.size + _TAIL.size:
            raise DamagedTableError(self.path, Message("it is cut short"))
        magic, version = _HEAD.unpack(self._read(0, _HEAD.size))
        if magic != _MAGIC:
            raise DamagedTableError(self.path, Message("it does not begin as a table does"))
        if version != VERSION:
            raise DamagedTableError(
                self.path,
                Message(
                    "its format is version {version}, not {wanted}", version=version, wanted=VERSION
                ),
            )
        end = self.size - _TAIL.size
        length, checksum, magic = _TAIL.unpack(self._read(end, self.size))
        if magic != _MAGIC or length > end:
            raise DamagedTableError(self.path, Message("it is cut short, or its end is damaged"))
        return self._checked(end - length, end, checksum)

    def _read(self, start: int, end: int) -> bytes:
        # A search may have thousands of tables, which is more than a process may keep open.
        try:
            with self.path.open("rb", buffering=0) as stream:
                stream.seek(start)
                data = stream.read(end - start)
        except OSError as error:
            raise DamagedTableError(self.path, system_reason(error)) from None
        if len(data) < end - start:
            raise DamagedTableError(self.path, Message("it is cut short"))
        return data

    def _checked(self, start: int, end: int, checksum: int) -> bytes:
        data = self._read(start, end)
        if zlib.crc32(data) != checksum:
            raise DamagedTableError(self.path, Message("it is damaged, since a checksum is wrong"))
        return data

    def _block(self, number: int) -> bytes:
        start, end = self._offsets[number : number + 2]
        return self._checked(start, end, self._checksums[number])

    def verify(self) -> None:
        for number in range(len(self._checksums)):
            self._block(number)

    def table(self) -> _retrograde.Table:
        """A table that reads and checks each block when it is first probed."""
        return _retrograde.Table(
            *self.material.for_kernel(), self._stages, lambda at: zlib.decompress(self._block(at))
        )
