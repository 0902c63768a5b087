"""What the k-in-a-row commands have in common: naming a board, and printing cells and bounds."""

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

import click

from qipan._core.language import Counted, Message, shown, tr
from qipan._core.words import dimensions, duration, labelled, sentences
from qipan.cli import _options

if TYPE_CHECKING:
    from rich.status import Status

    from qipan.inarow import Board, CaseTree, Solution

_CELLS_PER_WRITE = 1 << 16
# The part of a process that no clock of ours sees: Python's start and exit.
_UNSEEN_SECONDS = 0.15

shape_argument = click.argument("shape", nargs=-1)
k_option = click.option(
    "-k", type=_options.WHOLE_NUMBER, metavar="K", help="The length of a line.  [default: 5]"
)
board_option = click.option(
    "--board",
    "board_file",
    metavar="FILE",
    help="A typed board: o stone, . empty, # stone that must stay.",
)
ones_option = click.option(
    "--ones",
    type=click.Choice(["stones", "removed"], case_sensitive=False),
    help="What a 1 stands for, in a grid of 1 and 0.  [default: stones]",
)


def named_board(
    shape: tuple[str, ...],
    board_file: str | None,
    k: int | None,
    origin: int,
    ones: str | None,
    encoding: str | None,
) -> "Board":
    """The board given as SHAPE, whose words may be `6x7`, `6 x 7` or `6 7`, or as --board."""
    import re

    from qipan.inarow import Board, read_board

    for word in shape:
        if re.match(r"--?[^\d]", word):
            raise click.UsageError(
                Message("{word!r:.40} is not an option of this command", word=word)
            )
    if bool(shape) == (board_file is not None):
        raise click.UsageError(Message("give either a SHAPE such as 13x17, or --board FILE"))
    if board_file is not None:
        return read_board(board_file, k, origin=origin, ones=ones, encoding=encoding)
    return Board(re.sub(r"(?<=\d)\s+(?=-?\d)", "x", " ".join(shape)), 5 if k is None else k)


def time_left(time: float, started: float, output_seconds: float = 0) -> float:
    """What a library call may take, so that the whole process ends within `time`."""
    spent = monotonic() - started + _UNSEEN_SECONDS + output_seconds
    return max(time - spent, time / 4)


def heading(board: "Board") -> str:
    return tr("heading::{shape}, k={k}", shape=dimensions(board.shape), k=board.k)


def stones(count: int) -> str:
    return Counted("{count:,} stone", "{count:,} stones", count)


def print_answer(question: str, answer: str) -> None:
    print(shown(labelled(question, answer)))


def require_free_output(as_json: bool, *files: str | None) -> None:
    if as_json and "-" in files:
        raise click.UsageError(Message("with --json, standard output cannot take a file as well"))


def cells_text(cells: Iterable[tuple[int, ...]], origin: int) -> str:
    return " ".join(f"({','.join(str(place + origin) for place in cell)})" for cell in cells)


def print_board(thing: object, origin: int) -> None:
    from qipan import draw

    if text := draw.text(thing, origin):
        print(text)


def save_picture(thing: object, path: str | None, origin: int) -> None:
    if path is not None:
        from qipan import draw

        draw.save(thing, path, origin)


def print_solution(solution: "Solution") -> None:
    """`print_json`, but millions of cells are written piece by piece, and never held as text."""
    import json

    from qipan.inarow import Cells

    write = sys.stdout.write
    for place, (key, value) in enumerate(solution.to_dict(packed=True).items()):
        write(f"{', ' if place else '{'}{json.dumps(key)}: ")
        if not isinstance(value, Cells):
            write(json.dumps(value))
            continue
        write("[")
        for start in range(0, len(value), _CELLS_PER_WRITE):
            write(
                (", " if start else "") + json.dumps(value[start : start + _CELLS_PER_WRITE])[1:-1]
            )
        write("]")
    print("}", flush=True)


def tree_text(tree: "CaseTree") -> str:
    share = math.floor(1000 * tree.closed) / 10
    text = tr("The tree for at least {bound:,} is {share}% closed.", bound=tree.bound, share=share)
    if tree.seconds_left is None:
        return text
    rest = tr("The rest would take one thread about {time}.", time=duration(tree.seconds_left))
    return shown(sentences(text, rest))


class Live:
    """Callbacks that keep both bounds, and a long search's tree, on a terminal's last lines."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._status: Status | None = None
        self._bounds = ""

    def bounds(self, lower: int, upper: int) -> None:
        if lower < upper:
            self._bounds = tr(
                "At least {lower:,} and at most {upper:,} stones. Ctrl-C takes the best so far.",
                lower=lower,
                upper=upper,
            )
            self._show(self._bounds)

    def tree(self, tree: "CaseTree") -> None:
        self._show(f"{self._bounds}\n{tree_text(tree)}")

    def _show(self, text: str) -> None:
        if not sys.stderr.isatty():
            return
        if self._status is None:
            from rich.console import Console

            self._status = self._stack.enter_context(Console(stderr=True).status(""))
        self._status.update(text)


@contextmanager
def live_bounds() -> Iterator[Live]:
    with ExitStack() as stack:
        yield Live(stack)


def verdict_text(solution: "Solution") -> str:
    values = {"stones": stones(solution.upper), "lower": solution.lower}
    verdict = tr("the best board found removes {stones}, and at least {lower:,} must go", **values)
    if solution.optimal:
        verdict = tr("remove {stones}, which is optimal", **values)
    if solution.certified == solution.lower:
        return tr("{verdict} (certified).", verdict=verdict)
    return tr(
        "{verdict} (by exhaustive search; {certified:,} is certified).",
        verdict=verdict,
        certified=solution.certified,
    )
