import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message, message_of, tr
from qipan._core.text import narrow
from qipan._core.words import labelled
from qipan.cli import _options
from qipan.cli._commands.queens import _problem
from qipan.cli._output import print_json, progress_bar, report
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.queens import Count


def _part(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d{1,20})\s*/\s*(\d{1,20})\s*", narrow(text)):
        return int(match[1]), int(match[2])
    raise ValueError(Message("{text!r:.40} is not a part such as 3/100", text=text))


@click.command("count", context_settings=_options.NEGATIVE_NUMBERS)
@click.argument("sizes", nargs=-1, metavar="[N]...")
@click.option("--unique", is_flag=True, help="Count up to rotation and reflection.")
@_problem.variant
@_problem.queens
@click.option("--bfile", is_flag=True, help="Print `N count` lines, as the OEIS takes them.")
@_problem.method
@click.option("--checkpoint", metavar="FILE", help="Keep a ledger here, and resume from it.")
@click.option("--part", type=_part, metavar="I/OF", help="Count only part I of OF, from 1.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--device",
    type=click.Choice(["cpu", "cuda"], case_sensitive=False),
    default="cpu",
    help="Count on the processor, or on an NVIDIA GPU.",
)
@_problem.scheme
@_options.threads
@_options.time_limit()
@_options.memory
@_options.input_encoding
@_options.as_json
def command(
    sizes: tuple[str, ...],
    input_encoding: str | None,
    time: float | None,
    as_json: bool,
    bfile: bool,
    **options: Any,
) -> None:
    """Count the solutions on an N×N board.

    N may be a range such as 1..12. With no N, sizes are read from standard input.
    """
    from qipan.queens import count

    bare = sizes in ((), ("-",))
    listed = [] if bare else [n for word in sizes for n in _sizes(word)]
    if bfile and (as_json or options["part"]):
        raise InputError(Message("--bfile does not go with --json or --part"))
    if options["checkpoint"] is not None and len(listed) != 1:
        raise InputError(Message("a checkpoint belongs to one count: give exactly one N"))
    deadline = Deadline(time)
    for n in _typed_sizes(input_encoding) if bare else listed:
        with progress_bar(f"n={n}") as progress:
            result = count(n, time=deadline.remaining, progress=progress, **options)
        if as_json:
            print_json(result)
        elif bfile and not result.complete:
            report(Message("the b-file ends before n={n}, as the time ran out", n=n))
            return
        elif bfile:
            print(n, result.count, flush=True)
        elif bare and result.complete:
            print(result.count, flush=True)
        else:
            print(_describe(result, options), flush=True)


def _sizes(word: str) -> range:
    first, dots, last = narrow(word).partition("..")
    if dots and not (first and last):
        raise InputError(Message("{word!r:.40} is not a range such as 1..12", word=word))
    sizes = range(_size(first), _size(last or first) + 1)
    if not sizes:
        raise InputError(Message("the range {word} runs backward", word=word))
    return sizes


def _size(word: str) -> int:
    try:
        number = _options.parse_whole_number(word)
    except ValueError as error:
        raise InputError(message_of(error)) from None
    return whole_number(number, "n", limit=limits.QUEENS_COUNT_SIZE)


def _typed_sizes(encoding: str | None) -> Iterator[int]:
    from qipan._core.files import typed_lines

    is_empty = True
    for line_number, line in enumerate(typed_lines(encoding), 1):
        # "1,000" is one number, and "8,100" may be: a size has no three digits.
        for word in re.findall(r"\d{1,3}(?:,\d{3})+(?!\d)|[^\s,;]+", narrow(line)):
            is_empty = False
            try:
                yield from _sizes(word.replace(",", "").strip('"').removesuffix(".0"))
            except InputError as error:
                raise InputError(
                    Message("standard input, line {line}: {error}", line=line_number, error=error)
                ) from None
    if is_empty:
        report(Message("warning: standard input holds no size, so nothing was counted"))


def _describe(result: "Count", options: dict[str, Any]) -> str:
    if result.complete:
        found = _problem.solutions(
            result.count or 0, options["variant"], options["queens"], options["unique"]
        )
        return labelled(f"n={result.n}", found).shown()
    if result.count is None:
        return tr("n={n}: unknown, the time ran out", n=result.n)
    if result.done == result.units:
        number, parts = options["part"]
        # Where a count has a second scheme, only parts of the same one may be added up.
        return (
            tr(
                "n={n}: part {number}/{parts} of the scheme colours-1 adds {count} (not the total)",
                n=result.n,
                number=number,
                parts=parts,
                count=result.count,
            )
            if result.scheme == "colours-1"
            else tr(
                "n={n}: part {number}/{parts} adds {count} (not the total)",
                n=result.n,
                number=number,
                parts=parts,
                count=result.count,
            )
        )
    advice = (
        tr("the same command resumes")
        if options["checkpoint"]
        else tr("--checkpoint would keep them")
    )
    return tr(
        "n={n}: incomplete, the time ran out after {done:,} of {units:,} units; {advice}. The sum "
        "so far is {count} (not the total)",
        n=result.n,
        done=result.done,
        units=result.units,
        advice=advice,
        count=result.count,
    )
