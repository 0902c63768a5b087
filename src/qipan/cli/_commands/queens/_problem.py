"""The options and words that say what is counted, and how."""

import click

from qipan._core.language import Counted, Joined, Message
from qipan.cli import _options

variant = click.option(
    "--variant",
    type=click.Choice(["torus", "super"], case_sensitive=False),
    help="Diagonals wrap round, or queens also move as knights.",
)
queens = click.option(
    "--queens", type=_options.WHOLE_NUMBER, metavar="K", help="Place K queens, not N."
)
method = click.option(
    "--method",
    type=click.Choice(["join", "backtrack"], case_sensitive=False),
    default="join",
    show_default=True,
    help="The fast method, or the plain one that audits it.",
)
scheme = click.option(
    "--scheme",
    metavar="NAME",
    help="Number the units as arms-1 or colours-1.  [default: the checkpoint's, or the faster]",
)


def solutions(count: int, variant: str | None, queens: int | None, unique: bool = False) -> Message:
    """Such as "40 solutions with 5 queens on the torus"."""
    remarks = [] if queens is None else [Message("with {queens} queens", queens=queens)]
    if variant is not None:
        remarks.append(
            Message("on the torus") if variant == "torus" else Message("for superqueens")
        )
    if unique and variant == "torus":
        remarks.append(
            Message("up to the square's 8 rotations and reflections; shifts count as different")
        )
    elif unique:
        remarks.append(Message("up to symmetry"))
    found = Counted("{count} solution", "{count} solutions", count)
    if not remarks:
        return found
    return Message(
        "{solutions} {remarks}",
        solutions=found,
        remarks=Joined(Message("between remarks:: "), remarks),
    )
