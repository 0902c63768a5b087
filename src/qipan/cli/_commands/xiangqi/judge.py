from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

import click

from qipan._core.language import Message, shown, tr
from qipan._core.text import printable
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import (
    lenient,
    notation,
    numbered_moves,
    pgn_encoding,
    reporting_faults,
)
from qipan.cli._output import print_json, progress_bar, report

if TYPE_CHECKING:
    from qipan.xiangqi import Judgement, Judgements


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--proof", metavar="PATH", help="Write proofs for `qipan check`.")
@click.option("--pgn", metavar="FILE", help="Write the corrected book.")
@click.option("--csv", "table", metavar="FILE", help="Write the table for a spreadsheet.")
@click.option("--report", "page", metavar="FILE", help="Write an .html page with diagrams.")
@click.option("--checkpoint", metavar="FILE", help="Keep the findings here, and resume from them.")
@click.option("--scheduler", metavar="ADDRESS", help="Share the problems on this Dask cluster.")
@pgn_encoding
@notation
@_options.time_limit(10)
@_options.memory
@_options.threads
@lenient
@_options.input_encoding
@_options.as_json
def command(
    paths: tuple[str, ...],
    proof: str | None,
    pgn: str | None,
    table: str | None,
    page: str | None,
    checkpoint: str | None,
    scheduler: str | None,
    encoding: str,
    notation: str,
    time: float,
    memory: int | None,
    threads: int | None,
    lenient: bool,
    input_encoding: str | None,
    as_json: bool,
) -> None:
    """Check a book: rule on each problem, and find its errors.

    Each PATH is a FEN, a file or a folder, and each problem gets --time to itself. The ruling is
    held against the record's result or title, and the record's moves are reviewed. With several
    problems, --proof names a folder, whose files are numbered in the order of the output.
    """
    from qipan import xiangqi

    numbers = count(1)

    def show(judgement: "Judgement") -> None:
        if as_json:
            print_json(judgement)
        else:
            print(*_description(next(numbers), judgement, notation), sep="\n", flush=True)

    with reporting_faults() as note:
        with progress_bar(Message("Judging")) as progress:
            book = xiangqi.judge(
                paths,
                time=time,
                memory=memory,
                threads=threads,
                proof=proof,
                pgn=pgn,
                csv=table,
                report=page,
                checkpoint=checkpoint,
                scheduler=scheduler,
                notation=notation,
                output_encoding=encoding,
                encoding=input_encoding,
                lenient=lenient,
                on_judgement=show,
                on_error=note,
                progress=progress,
            )
        if len(book) > 1 and not as_json:
            print("", *map(shown, book.tally()), "", *_errata(book), sep="\n")
            if any(judgement.ruling == "unknown" for judgement in book):
                report(
                    Message(
                        "stored tables may settle more: "
                        "give the same files to qipan xiangqi tables build --useful"
                    )
                )
        if proof and len(book) == 1 and not book[0].certified:
            report(Message("there is no proof to write; older files stay"))


def _name(number: int, judgement: "Judgement") -> str:
    return f"[{number}] {printable(judgement.title or judgement.file or judgement.fen[:100])}"


def _description(number: int, judgement: "Judgement", notation: str) -> Iterator[str]:
    from qipan.xiangqi import Board

    yield "\n" * (number > 1) + _name(number, judgement)
    yield shown(judgement.describe())
    if judgement.line:
        yield numbered_moves(Board(judgement.fen), judgement.line, notation)
    yield from (
        tr("Error: {sentence}", sentence=sentence) for sentence in judgement.errata(notation)
    )
    if judgement.sound and judgement.agrees is not False:
        yield tr("Every printed move keeps the result.")
    elif judgement.sound is None and judgement.printed and judgement.ruling != "unknown":
        yield tr("Not every printed move could be judged.")
    yield from (f"  {shown(sentence)}" for sentence in judgement.remarks(notation))


def _errata(book: "Judgements") -> list[str]:
    lines = []
    for number, judgement in book.numbered():
        if errata := judgement.errata(book.notation):
            lines += [_name(number, judgement), *(f"  {shown(sentence)}" for sentence in errata)]
    lines += (tr("Unread: {message}", message=printable(shown(message))) for message in book.unread)
    return [tr("Errata:"), *lines] if lines else [tr("No error was proved.")]
