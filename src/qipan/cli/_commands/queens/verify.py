from typing import TYPE_CHECKING

import click

from qipan._core.language import tr
from qipan.cli import _options
from qipan.cli._commands.queens._placements import LARGEST_SHOWN, name_square
from qipan.cli._output import CHECK_FAILED, print_json

if TYPE_CHECKING:
    from qipan.queens import Verdict


@click.command("verify")
@click.argument("file")
@_options.picture
@_options.origin
@_options.input_encoding
@_options.as_json
def command(
    file: str, input_encoding: str | None, picture: str | None, origin: int, as_json: bool
) -> None:
    """Check the placement in FILE, or each of them, and name two queens that attack.

    FILE holds each row's column, (row, column) pairs, a grid with Q for a queen, or what `list`,
    `find --json` or `complete --json` print. --origin also applies to its bare numbers.
    """
    from qipan.queens import verify_all

    shown = None  # The first that fails, or else the first.
    for verdict in verify_all(file, origin=origin, encoding=input_encoding):
        if as_json:
            print_json(verdict)
        else:
            print(_describe(verdict, origin))
        if shown is None or (shown.valid and not verdict.valid):
            shown = verdict
    assert shown is not None  # A file without a placement is refused.
    if shown.attack and shown.n <= LARGEST_SHOWN and not as_json:
        from qipan import draw

        print(draw.text(shown, origin))
    if picture is not None:
        from qipan import draw

        draw.save(shown, picture, origin)
    if not shown.valid:
        raise click.exceptions.Exit(CHECK_FAILED)


def _describe(verdict: "Verdict", origin: int) -> str:
    if verdict.attack:
        first, second = verdict.attack
        line = (
            tr("along::row")
            if first[0] == second[0]
            else tr("along::column")
            if first[1] == second[1]
            else tr("along::diagonal")
        )
        return tr(
            "n={n}: invalid: the queens at {first} and {second} attack each other along a {line}",
            n=verdict.n,
            first=name_square(first, origin),
            second=name_square(second, origin),
            line=line,
        )
    if not verdict.valid:
        return tr(
            "n={n}: incomplete: no attacks, but only {placed} of the queens",
            n=verdict.n,
            placed=verdict.placed,
        )
    return tr("n={n}: valid", n=verdict.n)
