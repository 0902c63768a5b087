"""How `find`, `complete` and `verify` print queens."""

from typing import TYPE_CHECKING

import click

from qipan._core.language import Joined, shown, tr
from qipan._core.text import printable

if TYPE_CHECKING:
    from qipan.queens import Placement

LARGEST_SHOWN = 40

output = click.option(
    "-o", "--output", metavar="FILE", help="Write the columns to this file, not to the screen."
)


def name_square(square: tuple[int, int], origin: int) -> str:
    return f"({square[0] + origin}, {square[1] + origin})"


def show(
    placement: "Placement", *, as_json: bool, origin: int, output: str | None, picture: str | None
) -> None:
    if as_json:
        placement.write("-", as_json=True)  # `to_dict` would take gigabytes on a large board.
    elif output != "-" or placement.queens is None:
        _describe(placement, origin, output)
    if picture is not None:
        from qipan import draw

        draw.save(placement, picture, origin)


def _describe(placement: "Placement", origin: int, output: str | None) -> None:
    if placement.queens is None:
        print(
            tr("n={n}: impossible: {reason}", n=placement.n, reason=_reason(placement, origin))
            if placement.status == "impossible"
            else tr("n={n}: unknown: {reason}", n=placement.n, reason=_reason(placement, origin))
        )
    elif output is not None:
        print(
            tr(
                "n={n}: solved; each row's column is in {output}",
                n=placement.n,
                output=printable(output),
            )
        )
    else:
        print(tr("n={n}: solved; each row's column:", n=placement.n))
        placement.write("-", origin=origin)
    if 0 < placement.n <= LARGEST_SHOWN and (placement.queens is not None or placement.conflict):
        from qipan import draw

        print(draw.text(placement, origin))


def _reason(placement: "Placement", origin: int) -> str:
    if placement.starved:
        return (
            tr("row {number} has no free square", number=placement.starved[1] + origin)
            if placement.starved[0] == "row"
            else tr("column {number} has no free square", number=placement.starved[1] + origin)
        )
    if placement.conflict:
        squares = Joined(
            tr("between squares:: and "),
            (name_square(square, origin) for square in placement.conflict),
        )
        return tr("{reason}, at {squares}", reason=placement.reason, squares=squares)
    return shown(placement.reason)
