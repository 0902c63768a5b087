import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from qipan._core.deadline import Deadline
from qipan._core.language import Message, shown, tr
from qipan._core.text import padded
from qipan.cli import _options
from qipan.cli._commands.queens._placements import name_square
from qipan.cli._output import print_json

if TYPE_CHECKING:
    from qipan.queens import Step, Work

_ALGORITHMS = ("pairwise", "arrays")
_TOTALS = {
    "placements": Message("trace::placements"),
    "rejections": Message("trace::rejections"),
    "backtracks": Message("trace::backtracks"),
    "solutions": Message("trace::solutions"),
    "tests": Message("trace::tests"),
}
_PROMPT = Message("Enter: next step   s: next solution   r: run to the end   q: quit")


@click.command("trace", context_settings=_options.NEGATIVE_NUMBERS)
@click.argument("n", type=_options.WHOLE_NUMBER)
@click.option(
    "--algorithm",
    type=click.Choice(["arrays", "pairwise"], case_sensitive=False),
    default="arrays",
    show_default=True,
    help="Test a square in three occupancy arrays, or against each queen above it.",
)
@click.option("--first", is_flag=True, help="Stop at the first solution.")
@click.option("--limit", type=_options.WHOLE_NUMBER, metavar="K", help="Stop after K steps.")
@click.option("--summary", is_flag=True, help="Print only the work of the two algorithms.")
@click.option(
    "--step/--no-step",
    "stepping",
    default=None,
    help="Show the board, and wait after each step.  [default: on a terminal]",
)
@_options.picture
@_options.origin
@_options.time_limit()
@_options.as_json
def command(
    n: int,
    algorithm: str,
    first: bool,
    limit: int | None,
    summary: bool,
    stepping: bool | None,
    picture: str | None,
    origin: int,
    time: float | None,
    as_json: bool,
) -> None:
    """Follow the textbook backtracking search on an N×N board, step by step.

    With --picture FILE.html it writes a page that plays the search.
    """
    from qipan.queens import Work, trace

    search = trace(n, algorithm=algorithm, first=first, limit=limit)
    deadline = Deadline(time)
    compared = search.compare(time=time)
    if picture is not None:
        from qipan import draw

        draw.save(search, picture, origin)
        if not summary and not as_json:
            print(tr("n={n}: the search is drawn in {picture}", n=n, picture=picture))
            return

    works = tuple(Work(n=n, algorithm=name) for name in _ALGORITHMS)

    def steps() -> Iterator["Step"]:
        nonlocal works
        for step, so_far in compared:
            works = so_far
            yield step

    if stepping is None:
        stepping = sys.stdin.isatty() and sys.stdout.isatty()
    if stepping and not summary and not as_json:
        _step_through(n, steps(), origin)
    else:
        _print_steps(steps(), summary, origin, as_json)
    if deadline() and not as_json:
        print(tr("time ran out; the work so far:"))
    if summary or not as_json:
        _compare(works, as_json)


def _print_steps(steps: Iterable["Step"], quiet: bool, origin: int, as_json: bool) -> None:
    for step in steps:
        if quiet:
            continue
        if as_json:
            print_json(step)
        else:
            print(_describe(step, origin))


def _step_through(n: int, steps: Iterable["Step"], origin: int) -> None:
    from qipan import draw
    from qipan.queens import Placement, Puzzle

    answer = ""
    for step in steps:
        if answer == "r" or (answer == "s" and step.kind != "solution"):
            continue
        clash = (step.attacker, (step.row, step.column)) if step.attacker else None
        standing = Puzzle(n, given=tuple(enumerate(step.queens)))
        click.clear()
        print(draw.text(Placement(n, "unknown", conflict=clash, puzzle=standing), origin))
        print(_describe(step, origin).strip())
        print(shown(_PROMPT), flush=True)
        answer = (sys.stdin.readline() or "q").strip().lower()
        if answer == "q":
            return


def _describe(step: "Step", origin: int) -> str:
    square = name_square((step.row, step.column), origin)
    if step.kind == "solution":
        text = tr(
            "solution {columns}", columns=" ".join(str(column + origin) for column in step.queens)
        )
    elif step.attacker:
        text = tr(
            "reject {square}: attacked by {attacker}",
            square=square,
            attacker=name_square(step.attacker, origin),
        )
    else:
        text = (
            tr("place {square}", square=square)
            if step.kind == "place"
            else tr("backtrack {square}", square=square)
        )
    return "  " * step.row + text


def _compare(works: Iterable["Work"], as_json: bool) -> None:
    if as_json:
        for work in works:
            print_json(work)
        return
    headings = (padded(heading.shown(), 12, right=True) for heading in _TOTALS.values())
    print(padded(tr("trace::algorithm"), 10), *headings, sep="")
    for work in works:
        print(
            f"{work.algorithm:<10}" + "".join(f"{getattr(work, total):>12,}" for total in _TOTALS)
        )
