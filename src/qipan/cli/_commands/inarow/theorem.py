import click

from qipan._core.language import Message, tr
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._output import print_json, report


@click.command("theorem")
@_shared.k_option
@click.option("--proof", metavar="FILE", help="Save one proof for all boards, for `qipan check`.")
@_options.time_limit(60)
@_options.as_json
def command(k: int | None, proof: str | None, time: float, as_json: bool) -> None:
    """Find and prove the formula for every m×n board, thin ones included."""
    from qipan import inarow

    _shared.require_free_output(as_json, proof)
    result = inarow.theorem(5 if k is None else k, time=time, proof_file=proof)
    if as_json:
        print_json(result)
    elif not result:
        print(
            tr(
                "k={k}: this method gives no formula for every m×n board: {reason}.",
                k=result.k,
                reason=result.reason,
            )
        )
    elif proof != "-":
        print(
            tr(
                "k={k}: for sides m ≤ n, the fewest stones to remove is {formula}.",
                k=result.k,
                formula=result.formula,
            )
        )
    if proof is not None and not result:
        report(Message("no proof was written, because there is no formula"))
