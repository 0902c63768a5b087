from typing import TYPE_CHECKING

import click

from qipan._core.language import shown, tr
from qipan._core.words import sentences, with_full_stop
from qipan.cli import _options
from qipan.cli._output import print_json

if TYPE_CHECKING:
    from qipan.g3 import Finding


@click.command("gadget")
@click.argument("name")
@_options.picture
@_options.as_json
def command(name: str, picture: str | None, as_json: bool) -> None:
    """Show a component as the paper describes it, and what search finds about it.

    NAME is controller, switch, crossing, exchange, palace or delay.
    """
    from qipan import draw
    from qipan.g3 import gadget
    from qipan.xiangqi import Board

    result = gadget(name.strip().lower())
    board = Board(result.fen)
    if as_json:
        print_json(result)
    else:
        print(
            tr(
                "The paper's {name}, in our reading of the text: we lack the figures.",
                name=result.name,
            )
        )
        print(draw.text(board), result.fen, sep="\n")
        for finding in result.findings:
            _print(finding, result.fen)
    if picture:
        draw.save(board, picture)


def _print(finding: "Finding", main_fen: str) -> None:
    name = shown(finding.name)
    print()
    print(shown(sentences(with_full_stop(name[:1].upper() + name[1:]), finding.statement)))
    if finding.fen != main_fen:
        print(" ", tr("From {fen}", fen=finding.fen))
    print(
        " ",
        (
            tr("Search agrees: {outcome}.", outcome=finding.outcome)
            if finding.agrees
            else tr("Search DISAGREES: {outcome}.", outcome=finding.outcome)
        ),
    )
