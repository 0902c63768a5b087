"""Outputs are checked before the work: each can be written, and none replaces an input."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from qipan._core.arguments import StrPath
from qipan._core.files import files_in
from qipan._core.language import Message
from qipan._core.words import system_reason
from qipan.errors import InputError

_Identity = tuple[int, int]


def require_writable(*outputs: StrPath | None, inputs: Iterable[object] = ()) -> None:
    """Refuse now what `writing` would refuse later, and whatever `require_apart` does."""
    require_apart(*outputs, inputs=inputs)
    for name in _names(outputs):
        if code := _obstacle(name):
            raise InputError(
                Message("cannot write {path}: {reason}", path=name, reason=system_reason(code))
            )


def require_apart(*outputs: StrPath | None, inputs: Iterable[object] = ()) -> None:
    """Refuse a file that is written twice, or is one of the `inputs` under any name.

    Inputs may be files, folders and `-`. Whatever else a call was given is ignored.
    """
    names, places = _names(outputs), set()
    for name in names:
        place = os.path.realpath(name)
        if place in places and (_identity(name) or (Path(name).suffix and not Path(name).exists())):
            raise InputError(
                Message("{name} is named for two outputs: give each its own file", name=name)
            )
        places.add(place)
    existing = {identity: name for name in names if (identity := _identity(name))}
    for identity in _identities(inputs) if existing else ():
        if identity in existing:
            raise InputError(
                Message(
                    "{name} is one of the inputs: write to another file", name=existing[identity]
                )
            )


def _names(paths: Iterable[StrPath | None]) -> list[str]:
    names = [os.fspath(path) for path in paths if path is not None and os.fspath(path) != "-"]
    if any(not name or "\0" in name for name in names):
        raise InputError(Message("an output's name is empty, or holds a null character"))
    return names


def _identity(file: StrPath | int) -> _Identity | None:
    """Of a plain file. Links share it."""
    with suppress(OSError, ValueError):
        if os.path.isfile(file):  # noqa: PTH113 - it may be a descriptor
            found = os.stat(file)  # noqa: PTH116
            return found.st_dev, found.st_ino
    return None


def _identities(inputs: Iterable[object]) -> Iterator[_Identity | None]:
    for path in (os.fspath(each) for each in inputs if isinstance(each, str | os.PathLike)):
        if path == "-":
            with suppress(OSError, ValueError):
                yield _identity(sys.stdin.fileno())
        elif os.path.isdir(path):  # noqa: PTH112 - a FEN may be too long for a path
            yield from map(_identity, files_in(Path(path)).readable)
        else:
            yield _identity(path)


def _obstacle(name: str) -> int | None:
    target = Path(name)
    try:
        if names_folder(name):
            return errno.EISDIR
        if target.exists() and not os.access(target, os.W_OK):
            return errno.EACCES
        if target.exists() and not target.is_file():
            return None
        # Only a trial tells: the superuser has access to places that take no file.
        trial = Path(os.path.realpath(target)).with_name(f".qipan-{os.urandom(6).hex()}.tmp")
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        return error.errno
    return None


def names_folder(path: StrPath) -> bool:
    return os.fspath(path).endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112


def numbered_files(folder: StrPath, suffixes: str) -> list[Path]:
    """Those named as a batch names its answers."""
    name = re.compile(rf"\d{{4,}}\.({suffixes})")
    return [file for file in Path(folder).iterdir() if name.fullmatch(file.name) and file.is_file()]


class Output:
    """One file for one answer, or a folder of numbered files for several.

    `is_ours` tells by its content whether Qipan wrote a file. The first answer clears the folder of
    the numbered files that it did write, so that none passes for a new answer. Others stay.
    """

    def __init__(
        self,
        path: StrPath,
        several: bool,
        suffix: str,
        is_ours: Callable[[bytes], object],
        inputs: Iterable[object] = (),
    ) -> None:
        self._path, self._suffix = Path(path), suffix
        self._stale: list[Path] = []
        self.is_folder = os.fspath(path) != "-" and (several or names_folder(path))
        if not self.is_folder:
            require_writable(path, inputs=inputs)
            return
        try:
            self._path.mkdir(parents=True, exist_ok=True)
            numbered = numbered_files(path, suffix)
            self._stale = [file for file in numbered if is_ours(file.read_bytes())]
        except OSError as error:
            raise InputError(
                Message(
                    "cannot use the folder {path}: {reason}", path=path, reason=system_reason(error)
                )
            ) from None
        require_apart(*self._stale, inputs=inputs)
        require_writable(first := self._numbered(1))
        if first not in self._stale:
            self._require_free(first)

    def keeps(self, number: int, is_current: Callable[[bytes], object]) -> bool:
        """Before the first answer: whether an earlier run's file will do. If so, it stays."""
        file = self._numbered(number) if self.is_folder else self._path
        if not (file.is_file() and is_current(file.read_bytes())):
            return False
        self._stale = [other for other in self._stale if other != file]
        return True

    def begin(self) -> None:
        """An answer has come, whether or not it has a file."""
        while self._stale:
            self._stale.pop().unlink(missing_ok=True)

    def file(self, number: int) -> Path:
        """Where the answer with this number goes, counting from 1."""
        if not self.is_folder:
            return self._path
        self.begin()
        self._require_free(file := self._numbered(number))
        return file

    def _numbered(self, number: int) -> Path:
        return self._path / f"{number:04}.{self._suffix}"

    def _require_free(self, file: Path) -> None:
        if file.exists():
            raise InputError(
                Message("{file} is in the way, and is no answer of Qipan's: move it", file=file)
            )
