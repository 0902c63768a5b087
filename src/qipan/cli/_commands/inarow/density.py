from time import monotonic

import click

from qipan._core.language import tr
from qipan._core.words import dimensions
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._output import print_json


@click.command("density")
@_shared.k_option
@click.option(
    "--dims", type=_options.WHOLE_NUMBER, default=2, metavar="D", help="1, 2 or 3.  [default: 2]"
)
@click.option("--proof", metavar="FILE", help="Save a proof of both bounds, for `qipan check`.")
@_options.time_limit(10)
@_options.threads
@_options.seed
@_options.picture
@_options.origin
@_options.as_json
def command(
    k: int | None,
    dims: int,
    proof: str | None,
    time: float,
    threads: int | None,
    seed: int | None,
    picture: str | None,
    origin: int,
    as_json: bool,
) -> None:
    """Bound the share of stones that an endless board must lose, and find a repeating pattern."""
    started = monotonic()
    from qipan import inarow

    result = inarow.density(
        5 if k is None else k,
        dims,
        time=_shared.time_left(time, started),
        threads=threads,
        seed=seed,
        proof_file=proof,
    )
    if as_json:
        print_json(result)
    else:
        lower, upper = (f"{share} ({float(share):.2%})" for share in (result.lower, result.upper))
        share = tr("share::from {lower} to {upper}", lower=lower, upper=upper)
        share = tr("share::exactly {share}", share=upper) if result.optimal else share
        print(
            tr(
                "{dims}D, k={k}: the least share of stones to remove is {share}.",
                dims=dims,
                k=result.k,
                share=share,
            )
        )
        unit = {"shape": dimensions(result.period), "stones": _shared.stones(len(result.removed))}
        print(tr("The pattern repeats a unit board of {shape}, without {stones}.", **unit))
        _shared.print_board(result, origin)
    _shared.save_picture(result, picture, origin)
