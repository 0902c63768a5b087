import math
from typing import TYPE_CHECKING, Any

import click

from qipan._core.language import Message, shown, tr
from qipan._core.words import labelled, with_full_stop
from qipan.cli import _options
from qipan.cli._output import CHECK_FAILED, print_json, progress_bar

if TYPE_CHECKING:
    from qipan.queens import Audit

_VERDICTS = {
    True: Message("nothing wrong was found"),
    False: Message("the ledger is WRONG"),
    None: Message("unknown, as no unit was recounted"),
}
_WRONG_SHOWN = 20


@click.command("audit")
@click.argument("file")
@click.option(
    "--sample",
    type=_options.WHOLE_NUMBER,
    default=1000,
    show_default=True,
    metavar="K",
    help="Recount at most K units.",
)
@click.option(
    "--share",
    type=float,
    default=0.01,
    show_default=True,
    help="Give the chance of catching this share of wrong units.",
)
@_options.time_limit(600)
@_options.threads
@_options.memory
@_options.seed
@_options.as_json
def command(file: str, as_json: bool, **options: Any) -> None:
    """Recount random units of the ledger FILE by the other method. A wrong one exits with 1."""
    from qipan.queens import audit

    with progress_bar(Message("Recounting")) as progress:
        result = audit(file, progress=progress, **options)
    if as_json:
        print_json(result)
    else:
        _print(result)
    if result.valid is False:
        raise click.exceptions.Exit(CHECK_FAILED)


def _print(result: "Audit") -> None:
    print(shown(with_full_stop(labelled(f"n={result.n}", _VERDICTS[result.valid]))))
    print(
        tr(
            "Recounted {sampled:,} of {units:,} units: {wrong:,} differ.",
            sampled=result.sampled,
            units=result.units,
            wrong=len(result.wrong),
        )
    )
    for unit, recorded, recounted in result.wrong[:_WRONG_SHOWN]:
        print(
            " ",
            tr(
                "unit {unit}: recorded as {recorded}, recounted as {recounted}",
                unit=unit,
                recorded=recorded,
                recounted=recounted,
            ),
        )
    if result.conflicts:
        print(
            tr(
                "{conflicts:,} units are recorded with two different values.",
                conflicts=result.conflicts,
            )
        )
    for congruence, met in result.congruences.items():
        print(
            tr("{congruence}: holds", congruence=congruence)
            if met
            else tr("{congruence}: FAILS", congruence=congruence)
        )
    if not result.congruences:
        print(tr("No congruence was applied: they need the total of a complete count."))
    percent = math.floor(result.chance * 1000) / 10  # Rounding up could claim certainty.
    print(
        tr(
            "Had {share:g}% of the units been wrong, this sample would have caught one with a "
            "chance of {percent:g}% or more.",
            share=result.share * 100,
            percent=percent,
        )
    )
