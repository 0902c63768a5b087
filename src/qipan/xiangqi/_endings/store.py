"""The folder of stored tables."""

import os
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from qipan._core.language import Message
from qipan._core.notices import notice
from qipan._core.words import system_reason
from qipan.errors import InputError
from qipan.xiangqi._endings.material import Material
from qipan.xiangqi._endings.table_file import SUFFIX, DamagedTableError, TableFile

_BYTES_VERIFIED_UNASKED = 1 << 22
_SECONDS_OF_A_DRAFT = 86_400


def folder() -> Path:
    """Where tables are stored: the folder `QIPAN_TABLES`, or else one in the user's cache."""
    if chosen := os.environ.get("QIPAN_TABLES"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("qipan", appauthor=False) / "tables"


class Store:
    """Finds tables, and remembers the files that proved damaged.

    With `verify`, a file is read through before it is used. Otherwise only a small one is.
    """

    def __init__(self, *, verify: bool = False) -> None:
        self.folder, self._verify = folder(), verify
        self.damaged: dict[Path, DamagedTableError] = {}
        self._opened: dict[Path, TableFile] = {}
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        for path in self.paths():
            self._by_name[path.name.partition(".")[0]].append(path)

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{SUFFIX}"))

    def find(self, material: Material) -> TableFile | None:
        """A sound table that has all of the material's positions."""
        files = map(self.open, self._by_name[material.stronger_as_red().name])
        return next((file for file in files if file and file.material.covers(material)), None)

    def open(self, path: Path) -> TableFile | None:
        if path not in self._opened and path not in self.damaged:
            try:
                file = TableFile(path)
                if self._verify or file.size <= _BYTES_VERIFIED_UNASKED:
                    file.verify()
                self._opened[path] = file
            except DamagedTableError as error:
                self.damaged[path] = error
        return None if path in self.damaged else self._opened[path]

    def warn_of_damage(self) -> None:
        for error in self.damaged.values():
            notice(str(error))

    def refresh(self, path: Path) -> None:
        """Look afresh at a file that this process or another may have written."""
        paths = self._by_name[path.name.partition(".")[0]]
        self.damaged.pop(path, None)
        self._opened.pop(path, None)
        if path not in paths and path.exists():
            paths.append(path)

    def prepare_to_write(self) -> None:
        """Make the folder, and sweep out the drafts of builds that were killed long ago."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                Message(
                    "cannot write {path}: {reason}", path=self.folder, reason=system_reason(error)
                )
            ) from None
        for draft in self.folder.glob(".qipan-*.tmp"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _SECONDS_OF_A_DRAFT:
                    draft.unlink()
