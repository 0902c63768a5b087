from collections import Counter
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from qipan._core.language import Counted, Message, tr
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._commands.inarow._shared import cells_text
from qipan.cli._output import INTERRUPTED, report

if TYPE_CHECKING:
    from qipan.inarow import Solution

_CELLS_SHOWN = 500
_SECONDS_PER_LISTED_CELL = 3e-7
_SECONDS_PER_PROOF = {1: 0, 2: 0.2, 3: 0.4}  # By dimension: lemmas in space take megabytes.
_LONGEST_SIDE_WITH_DRAWN_PROOF = 40


@click.command("solve", context_settings=_options.NEGATIVE_NUMBERS)
@_shared.shape_argument
@_shared.k_option
@_shared.board_option
@click.option(
    "--method",
    type=click.Choice(
        ["auto", "search", "dolls", "transfer", "mip", "cases", "paper"], case_sensitive=False
    ),
    default="auto",
    help="Use one method only. `paper` is the greedy marking of the five-in-a-row paper.",
)
@click.option("--proof", "proof_file", metavar="FILE", help="Save a proof for `qipan check`.")
@click.option("-o", "--output", metavar="FILE", help="Save the board as a grid, or as .csv.")
@click.option("--export", "model_file", metavar="FILE", help="Save the model as .lp or .mps.")
@click.option(
    "--no-cells", is_flag=True, help="Give only the counts. The board may be of any size."
)
@click.option("--served", is_flag=True, help="Say how many directions each removal serves fully.")
@click.option("--checkpoint", metavar="FILE", help="Search by cases, and resume from this ledger.")
@click.option("--scheduler", metavar="ADDRESS", help="Search by cases on this Dask cluster.")
@_options.time_limit(10)
@_options.threads
@_options.memory
@_options.seed
@_options.picture
@_options.origin
@_shared.ones_option
@_options.input_encoding
@_options.as_json
def command(
    shape: tuple[str, ...],
    input_encoding: str | None,
    ones: str | None,
    k: int | None,
    board_file: str | None,
    proof_file: str | None,
    output: str | None,
    no_cells: bool,
    served: bool,
    time: float,
    picture: str | None,
    origin: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Remove the fewest stones from a board of SHAPE, such as 13x17 or 6x7x6.

    At the time limit, or on Ctrl-C, it gives the best board so far and both bounds.
    """
    started = monotonic()
    from dataclasses import replace

    from qipan import inarow

    _shared.require_free_output(as_json, proof_file, output)
    board = _shared.named_board(shape, board_file, k, origin, ones, input_encoding)
    cells = not no_cells or served or output is not None or picture is not None
    drawn_proof = (
        picture is not None
        and board.dims == 2
        and max(board.shape) <= _LONGEST_SIDE_WITH_DRAWN_PROOF
    )
    output_seconds = cells * board.size * _SECONDS_PER_LISTED_CELL
    if proof_file is not None:
        output_seconds += _SECONDS_PER_PROOF[board.dims]
    with _shared.live_bounds() as live:
        solution = inarow.solve(
            board,
            time=_shared.time_left(time, started, output_seconds),
            cells=cells,
            proof=drawn_proof,
            progress=live.bounds,
            tree_progress=live.tree,
            served=served,
            output=output,
            proof_file=proof_file,
            origin=origin,
            **options,
        )
    if as_json:
        _shared.print_solution(replace(solution, removed=None) if no_cells else solution)
    elif "-" not in (proof_file, output):
        _print(solution, not no_cells, served, origin)
    if proof_file is not None and solution.proof is None:
        report(Message("no proof was written, because a line survives"))
    _shared.save_picture(solution, picture, origin)
    if solution.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _print(solution: "Solution", cells: bool, served: bool, origin: int) -> None:
    is_paper = solution.method == "paper"
    verdict = _paper_verdict(solution, origin) if is_paper else _shared.verdict_text(solution)
    _shared.print_answer(_shared.heading(solution.board), verdict)
    if solution.tree is not None and solution.tree.bound > solution.lower:
        print(_shared.tree_text(solution.tree))
    if cells and solution.removed is not None:
        _shared.print_board(solution, origin)
        if len(solution.removed) > _CELLS_SHOWN:
            print(tr("To list the removed stones, use --json or -o FILE."))
        elif solution.removed and not served:
            print(tr("Removed: {cells}", cells=cells_text(solution.removed, origin)))
    if served:
        _print_served(solution, origin)


def _paper_verdict(solution: "Solution", origin: int) -> str:
    values = {
        "action": tr("the paper's method removes {stones}", stones=_shared.stones(solution.upper)),
        "lower": solution.lower,
    }
    if solution.line:
        return tr(
            "{action}, and fails: the line {line} survives. At least {lower:,} must go.",
            line=cells_text(solution.line, origin),
            **values,
        )
    if solution.optimal:
        return tr("{action}, which is optimal (certified).", **values)
    if solution.better is not None:
        return tr(
            "{action}, which is not optimal: {better:,} will do.", better=solution.better, **values
        )
    return tr("{action}, which is not proved optimal: at least {lower:,} must go.", **values)


def _print_served(solution: "Solution", origin: int) -> None:
    served, removed = solution.served(), solution.removed or ()
    for directions, stones in sorted(Counter(served).items(), reverse=True):
        line = Counted(
            "Serving {count:,} direction fully: {stones}",
            "Serving {count:,} directions fully: {stones}",
            directions,
            stones=_shared.stones(stones),
        ).shown()
        if len(removed) <= _CELLS_SHOWN:
            chosen = (
                cell for cell, count in zip(removed, served, strict=True) if count == directions
            )
            line += f" {cells_text(chosen, origin)}"
        print(line)
