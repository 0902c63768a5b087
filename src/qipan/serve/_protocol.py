"""What the server and its child processes say to each other, as pickles after their lengths."""

import json
import pickle
import struct
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from qipan._core.language import Message, shown, speaking

STEPS = (
    *("draw.picture", "g3.read", "queens.board", "queens.read", "queens.trace", "rulings.write"),
    *("stones.board", "stones.paper", "stones.read"),
    *("xiangqi.export", "xiangqi.move", "xiangqi.position", "xiangqi.read"),
)
"""Tasks that take a moment. `a.b` is the function `b` of `_tasks/a.py`."""

SEARCHES = (
    *("check.verify", "g3.compile", "g3.play", "g3.solve", "moves.reply", "moves.rule"),
    *("queens.complete", "queens.count", "rulings.book", "rulings.judge", "stones.solve"),
)
"""Tasks that may take long. They answer in both languages, so that a switch does not lose them.

A file that has words in it is therefore left to a step, which speaks the page's language.
"""

LENGTH = struct.Struct("!Q")

Status = Literal["waiting", "working", "done", "stopped", "refused", "failed"]
View = Callable[[], Mapping[str, object]]
"""What the page is told, in the current language."""


class Order(NamedTuple):
    task: str
    question: bytes
    """The task's arguments, as a JSON object."""
    parts: dict[str, bytes]
    """Further arguments, which earlier jobs left."""
    languages: tuple[str, ...]
    memory: int


class Report(NamedTuple):
    status: Status
    views: dict[str, str]
    """JSON, by language."""
    parts: dict[str, bytes]
    """Files to download, whose names have a suffix, and pickles for later jobs."""


def framed(message: Order | Report | None) -> bytes:
    """None asks a child to stop."""
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


def rendered(view: View, languages: Iterable[str]) -> dict[str, str]:
    views = {}
    for language in languages:
        with speaking(language):
            views[language] = json.dumps(_shown_within(view()), separators=(",", ":"))
    return views


def fault(status: Status, error: object, languages: Iterable[str]) -> Report:
    return Report(status, rendered(lambda: {"error": shown(error)}, languages), {})


def _shown_within(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _shown_within(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_shown_within(each) for each in value]
    return shown(value) if isinstance(value, Message | Exception) else value
