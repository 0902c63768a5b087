import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from qipan._core.language import Message, tr
from qipan._core.outputs import Output, names_folder
from qipan._core.text import printable
from qipan._core.threads import thread_count
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import each_game, lenient, notation, pgn_encoding
from qipan.cli._commands.xiangqi._solutions import describe
from qipan.cli._output import print_json, progress_bar, report
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.xiangqi import Game, Solution

_PICTURE_FORMATS = ("svg", "png", "html")
_OWN_PICTURE = re.compile(
    rb"Software\0Qipan|font-family=\"'Noto Sans', 'Noto Sans CJK SC'|<script id=\"data\""
)


@click.command()
@click.argument("positions", nargs=-1, required=True, metavar="POSITION...")
@click.option("--checks-only", is_flag=True, help="Every attacking move must check (连将杀).")
@click.option("--shortest", is_flag=True, help="Go on until no faster mate can exist.")
@click.option("--cooks", is_flag=True, help="List the other moves that mate as quickly.")
@click.option("--proof", metavar="PATH", help="Write a proof for `qipan check`.")
@click.option("--pgn", metavar="PATH", help="Write the solution with its variations.")
@click.option("--csv", "table", metavar="FILE", help="Write a summary for a spreadsheet.")
@click.option("--picture", metavar="PATH", help="Draw the answer as .svg, .png or .html.")
@click.option(
    "--picture-format",
    type=click.Choice(_PICTURE_FORMATS),
    default="svg",
    show_default=True,
    help="For a folder of pictures.",
)
@pgn_encoding
@notation
@_options.time_limit(10)
@_options.memory
@_options.threads
@_options.origin
@lenient
@_options.input_encoding
@_options.as_json
def command(
    positions: tuple[str, ...],
    input_encoding: str | None,
    lenient: bool,
    checks_only: bool,
    shortest: bool,
    cooks: bool,
    proof: str | None,
    pgn: str | None,
    table: str | None,
    picture: str | None,
    picture_format: str,
    encoding: str,
    notation: str,
    time: float,
    memory: int | None,
    threads: int | None,
    origin: int,
    as_json: bool,
) -> None:
    """Prove a forced mate for the side to move, or that there is none.

    Each POSITION is a FEN, a file or a folder, and each problem gets --time to itself. A record's
    moves are judged as a published solution. With several problems, --proof, --pgn and --picture
    name a folder, whose files are numbered in the order of the output.
    """
    from qipan import draw, xiangqi

    def show(solution: "Solution") -> None:
        results[solution.result] += 1
        number = results.total()
        if as_json:
            print_json(solution)
        else:
            heading = _heading(solution, number) if several else _board(solution, origin)
            print(*heading, *describe(solution, notation, cooks), sep="\n", flush=True)
        if solution.result != "mate" and not several:
            if proof and not solution.certified:
                report(Message("there is no proof to write; older files stay"))
            if pgn:
                report(Message("no mate was proved, so no solution is written; older files stay"))
        progress(number, total or number + 1)

    settings: dict[str, Any] = {
        "checks_only": checks_only,
        "shortest": shortest,
        "cooks": cooks,
        "time": time,
        "memory": memory,
        "proof": proof,
        "pgn": pgn,
        "csv": table,
        "notation": notation,
        "output_encoding": encoding,
        "on_solution": show,
    }
    threads = thread_count(threads)
    results: Counter[str] = Counter()
    with each_game(positions, input_encoding, lenient) as stream:
        games, total = _counted(stream, positions)
        several = total not in (0, 1) or len(positions) > 1 or names_folder(positions[0])
        pictures = _pictures(picture, several, picture_format) if picture else None
        solutions = (
            xiangqi.solve_all(games, threads=threads, **settings)
            if several
            else (xiangqi.solve(game, **settings) for game in games)
        )
        with closing(solutions), progress_bar(Message("Solving")) as progress:
            for number, solution in enumerate(solutions, 1):
                if pictures:
                    draw.save(solution, pictures.file(number), origin)
        if results.total() > 1 and not as_json:
            print()
            print(
                tr(
                    "{total:,} problems: {mate:,} mate, {none:,} none, {unknown:,} unknown.",
                    total=results.total(),
                    mate=results["mate"],
                    none=results["none"],
                    unknown=results["unknown"],
                )
            )


def _counted(
    games: Iterator["Game"], sources: Iterable[str]
) -> tuple[Iterable["Game"], int | None]:
    """The games, and their number if a look ahead tells. For a progress bar it looks far."""
    ahead = 5000 if sys.stderr.isatty() and "-" not in sources else 2
    first = list(islice(games, ahead))
    return chain(first, games), len(first) if len(first) < ahead else None


def _pictures(path: str, several: bool, suffix: str) -> Output:
    pictures = Output(path, several, suffix, _OWN_PICTURE.search)
    if not pictures.is_folder and Path(path).suffix.lower()[1:] not in _PICTURE_FORMATS:
        raise InputError(Message("--picture {path!r} must end in .svg, .png or .html", path=path))
    return pictures


def _board(solution: "Solution", origin: int) -> list[str]:
    from qipan import draw

    return list(filter(None, (printable(solution.title or ""), draw.text(solution, origin))))


def _heading(solution: "Solution", number: int) -> list[str]:
    name = solution.title or solution.file or solution.fen[:100]
    return [*[""] * (number > 1), f"[{number}] {printable(name)}"]
