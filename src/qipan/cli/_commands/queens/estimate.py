from typing import Any

import click

from qipan._core.language import tr
from qipan._core.words import duration
from qipan.cli import _options
from qipan.cli._commands.queens import _problem
from qipan.cli._output import print_json


@click.command("estimate", context_settings=_options.NEGATIVE_NUMBERS)
@click.argument("n", type=_options.WHOLE_NUMBER)
@_problem.variant
@_problem.queens
@_problem.method
@_problem.scheme
@_options.time_limit(10)
@_options.threads
@_options.memory
@_options.seed
@_options.as_json
def command(n: int, as_json: bool, **options: Any) -> None:
    """Estimate the core-time and memory that counting size N would take on this machine."""
    from qipan.queens import estimate

    result = estimate(n, **options)
    if as_json:
        print_json(result)
        return
    if result.core_seconds is None or result.high is None:
        print(tr("n={n}: unknown, as no unit was finished. Give it more --time.", n=n))
    else:
        print(
            tr(
                "n={n}: about {time} on one core ({low} to {high})",
                n=n,
                time=duration(result.core_seconds),
                low=duration(result.low),
                high=duration(result.high),
            )
        )
    print(tr("Timed {sampled:,} of {units:,} units.", sampled=result.sampled, units=result.units))
    print(tr("One thread needs at most {megabytes:,} MB.", megabytes=result.peak_bytes >> 20))
