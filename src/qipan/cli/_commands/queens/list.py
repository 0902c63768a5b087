from typing import Any

import click

from qipan._core.language import Message
from qipan.cli import _options
from qipan.cli._commands.queens import _problem
from qipan.cli._output import report


@click.command("list", context_settings=_options.NEGATIVE_NUMBERS)
@click.argument("n", type=_options.WHOLE_NUMBER)
@click.option("--unique", is_flag=True, help="List the least solution of each symmetry class.")
@_problem.variant
@_problem.queens
@click.option("--limit", type=_options.WHOLE_NUMBER, metavar="K", help="Stop after K solutions.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Write the list to this file.")
@_options.picture
@_options.origin
@_options.threads
@_options.time_limit()
@_options.as_json
def command(n: int, output: str, picture: str | None, origin: int, **options: Any) -> None:
    """List the solutions on an N×N board in lexicographic order: each row's column."""
    from qipan.queens import write_solutions

    listing = write_solutions(n, output, origin=origin, **options)
    if listing.timed_out:
        report(
            Message(
                "the list is incomplete: time ran out after {count:,} solutions",
                count=listing.count,
            )
        )
    if picture is not None:
        from qipan import draw

        draw.save(listing, picture, origin)
