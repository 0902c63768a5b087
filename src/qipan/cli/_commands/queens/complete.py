from typing import TYPE_CHECKING, Any

import click

from qipan._core.language import Counted, Message, tr
from qipan.cli import _options
from qipan.cli._commands.queens import _placements
from qipan.cli._output import print_json, progress_bar, report
from qipan.errors import InputError

if TYPE_CHECKING:
    from qipan.queens import Puzzle


_NO_PROOF = {
    "solved": Message("no proof was written: the puzzle has a completion"),
    "unknown": Message("no proof was written, as the puzzle is not settled"),
    "impossible": Message(
        "no proof was written: time or memory ran out, or it would be too long to check"
    ),
}


@click.command("complete")
@click.argument("file")
@click.option(
    "--diagonals",
    type=_options.WHOLE_NUMBER,
    metavar="D",
    help="Exclude only the first D of the file's diagonals.",
)
@click.option("--count", is_flag=True, help="Count the completions.")
@click.option("--list", "--all", "every", is_flag=True, help="List the completions, one a line.")
@click.option("--limit", type=_options.WHOLE_NUMBER, metavar="K", help="List at most K.")
@click.option(
    "--method",
    type=click.Choice(["auto", "exact", "local", "cp"], case_sensitive=False),
    default="auto",
    help="Use only backtracking, local search or clause learning.  [default: by the instance]",
)
@click.option(
    "--proof",
    "proof_file",
    metavar="FILE",
    help="If it is impossible, save a proof for `qipan check`.",
)
@_options.seed
@_placements.output
@_options.picture
@_options.origin
@_options.threads
@_options.time_limit()
@_options.memory
@click.option(
    "--ones",
    type=click.Choice(["queens", "free", "blocked"], case_sensitive=False),
    help="What a 1 stands for, in a grid of 1 and 0.  [default: queens]",
)
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    ones: str | None,
    diagonals: int | None,
    count: bool,
    every: bool,
    limit: int | None,
    method: str,
    proof_file: str | None,
    seed: int | None,
    threads: int | None,
    time: float | None,
    memory: int | None,
    **how: Any,
) -> None:
    """Complete a board with given queens, blocked squares or excluded diagonals.

    FILE is a CSPLib .param file, a JSON object such as {"n": 8, "queens": [[0, 3]], "blocked":
    [[1, 1]]}, or a grid with Q for a queen, x or # for a blocked square and . for a free one.
    """
    from qipan import queens

    every = every or limit is not None
    if count and (every or how["output"]):
        raise InputError(Message("--count does not go with --list, --limit or --output"))
    if (count or every) and (method in ("local", "cp") or seed is not None or how["picture"]):
        raise InputError(Message("--method, --seed and --picture are for finding one completion"))
    if proof_file is not None and (count or every):
        raise InputError(Message("--proof does not go with --count, --list or --limit"))
    if proof_file == "-" and how["as_json"]:
        raise InputError(Message("--json and --proof cannot both go to standard output"))
    puzzle = queens.read_puzzle(file, diagonals=diagonals, ones=ones, encoding=input_encoding)
    shared: dict[str, Any] = {"time": time, "memory": memory}
    if count:
        _count(puzzle, how["as_json"], threads=threads, **shared)
    elif every:
        _list(
            puzzle,
            how["output"] or "-",
            limit=limit,
            origin=how["origin"],
            as_json=how["as_json"],
            **shared,
        )
    else:
        shared |= {"output": how["output"], "origin": how["origin"], "proof_file": proof_file}
        placement = queens.complete(puzzle, method=method, seed=seed, threads=threads, **shared)
        if proof_file != "-" or placement.proof is None:
            _placements.show(placement, **how)
        if proof_file is not None and placement.proof is None:
            report(_NO_PROOF[placement.status])


def _count(puzzle: "Puzzle", as_json: bool, **options: Any) -> None:
    from qipan.queens import count_completions

    with progress_bar(Message("Counting")) as progress:
        result = count_completions(puzzle, progress=progress, **options)
    if as_json:
        print_json(result)
    elif result.complete:
        print(
            Counted(
                "n={n}: {count} completion",
                "n={n}: {count} completions",
                result.count or 0,
                n=result.n,
            ).shown()
        )
    else:
        print(
            tr("n={n}: at least {count} completions; time ran out", n=result.n, count=result.count)
        )


def _list(puzzle: "Puzzle", output: str, **options: Any) -> None:
    from qipan.queens import write_completions

    listing = write_completions(puzzle, output, **options)
    if listing.timed_out:
        report(
            Message(
                "the list is incomplete: time ran out after {count:,} completions",
                count=listing.count,
            )
        )
    elif listing.complete and listing.count == 0:
        report(Message("there is no completion"))
