"""What a task is given, and what it gives back."""

import json
import pickle
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from warnings import WarningMessage

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.text import narrow
from qipan.serve._protocol import View

Upload = Mapping[str, str]
"""A file's `name`, which is empty for pasted text, and its `data` in base 64."""


@dataclass(frozen=True)
class Answer:
    view: View
    kept: Mapping[str, object] = field(default_factory=dict)
    """Values for later jobs. The one called `result` can be drawn."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    proof: Mapping[str, object] | None = None

    def packed(self) -> dict[str, bytes]:
        parts = {name: pickle.dumps(value) for name, value in self.kept.items()} | {**self.files}
        if self.proof is not None:
            parts["proof.json"] = json.dumps(self.proof, separators=(",", ":")).encode() + b"\n"
        return parts


@dataclass
class Work:
    folder: Path
    """The server's temporary folder."""
    memory: int
    languages: tuple[str, ...]
    notices: list[WarningMessage]
    parts: Mapping[str, bytes] = field(default_factory=dict)
    """What earlier jobs left, under the names that the question gives them."""
    so_far: Answer | None = None
    """Set by the task: the page shows it meanwhile, and it is the answer if the work is stopped."""

    def value(self, name: str) -> Any:
        """A value that an earlier job kept. No request can supply such bytes."""
        return pickle.loads(self.parts[name]) if name in self.parts else None

    def shared(self, name: str) -> Any:
        """As `value`, for one that is asked for again and again. It must not be changed."""
        return _loaded(self.parts[name]) if name in self.parts else None

    def warnings(self) -> list[object]:
        """Those since the last call."""
        found: list[object] = [notice.message for notice in self.notices]
        self.notices.clear()
        return found

    def progress(self, done: int, total: int) -> None:
        self.so_far = Answer(lambda: {"done": done, "total": total})

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with TemporaryDirectory(dir=self.folder) as folder:
            yield Path(folder)


@lru_cache(maxsize=1)
def _loaded(data: bytes) -> Any:
    return pickle.loads(data)


def content(upload: Upload) -> bytes:
    return b64decode(upload["data"])


def encoding(upload: Upload) -> str | None:
    return None if upload["name"] else "utf-8"


def number(given: object, name: str, least: int = 0, limit: int | None = None) -> int:
    """A whole number as it was typed."""
    text = narrow(str(given)).strip()
    return whole_number(
        int(text) if re.fullmatch(r"-?[0-9]{1,30}", text) else text, name, least, limit
    )


def numbers(given: Sequence[object], name: str, least: int, limit: int) -> list[int]:
    return [number(each, name, least, limit) for each in given]


def seconds(given: object) -> int:
    return number(given, "time", 1, limits.WORKBENCH_SEARCH_SECONDS)


def names(moves: Iterable[object]) -> list[str]:
    return [str(move) for move in moves]
