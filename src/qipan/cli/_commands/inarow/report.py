from typing import Any

import click

from qipan._core.language import tr
from qipan._core.text import printable
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._output import INTERRUPTED, print_json


@click.command("report", context_settings=_options.NEGATIVE_NUMBERS)
@_shared.shape_argument
@_shared.k_option
@_shared.board_option
@click.option("-o", "--output", metavar="FILE", required=True, help="Write it as .html or .tex.")
@click.option("--title", metavar="TEXT", help="The title.  [default: one that names the problem]")
@click.option("--author", metavar="TEXT", help="The name that stands under the title.")
@click.option("--theorem", is_flag=True, help="Also prove the formula for every m×n board.")
@click.option("--proof", "proof_file", metavar="FILE", help="Save a proof for `qipan check`.")
@_options.time_limit(10)
@_options.threads
@_options.memory
@_options.seed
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
    origin: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Write a paper on a board of SHAPE: the model, the board, the figure, the proof, the results.

    The time limit holds for the search. The proof is checked after that.
    """
    from qipan import inarow

    _shared.require_free_output(as_json, proof_file)
    board = _shared.named_board(shape, board_file, k, origin, ones, input_encoding)
    with _shared.live_bounds() as live:
        result = inarow.report(
            board, progress=live.bounds, proof_file=proof_file, origin=origin, **options
        )
    if as_json:
        print_json(result)
    elif proof_file != "-":
        _shared.print_answer(_shared.heading(board), _shared.verdict_text(result.solution))
        print(tr("The paper is in {file}.", file=printable(result.file)))
    if result.solution.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)
