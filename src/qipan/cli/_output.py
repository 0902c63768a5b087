"""What every command prints with: JSON lines, errors and progress."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Protocol

from qipan._core.language import shown
from qipan._core.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
TERMINATED = 143

_QUIET_SECONDS = 0.7


class _Result(Protocol):
    def to_dict(self) -> Mapping[str, object]: ...


def print_json(result: _Result | Mapping[str, object]) -> None:
    import json

    print(json.dumps(result if isinstance(result, Mapping) else result.to_dict()), flush=True)


def report(message: str | Exception) -> None:
    """One line on standard error."""
    print("qipan:", printable(" ".join(shown(message).split())), file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A `progress(done, total)` callback that shows a bar and the time left.

    The bar appears only on a terminal, and only once the work has proved slow.
    """
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    started = monotonic()
    bar: Progress | None = None
    with ExitStack() as stack:

        def update(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                if monotonic() - started < _QUIET_SECONDS:
                    return
                bar = stack.enter_context(_new_bar())
                bar.add_task(shown(label), completed=done, total=total)
            bar.update(bar.task_ids[0], completed=done, total=total)

        yield update


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # Answers stay on standard output unless both streams share the screen.
    return Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        speed_estimate_period=600,
    )
