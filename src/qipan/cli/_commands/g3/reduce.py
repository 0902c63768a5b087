from collections import Counter

import click

from qipan._core.language import Joined, tr
from qipan._core.words import listed
from qipan.cli import _options
from qipan.cli._commands.g3 import _shared
from qipan.cli._output import print_json


@click.command("reduce")
@click.argument("file")
@click.option("-o", "--output", metavar="BOARD.fen", help="Write the board here; - prints it.")
@_shared.raw
@_shared.threads
@_options.picture
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    output: str | None,
    raw: bool,
    picture: str | None,
    as_json: bool,
) -> None:
    """Compile the G3 instance in FILE to a Xiangqi position with the same winner."""
    from qipan.g3 import read_game, reduce

    in_json = as_json and output == "-"
    reduction = reduce(
        read_game(file, encoding=input_encoding), raw=raw, output=None if in_json else output
    )
    if as_json:
        print_json(reduction.to_dict(with_fen=in_json))
    elif output != "-":
        kinds = Counter(gadget.kind for gadget in reduction.gadgets)
        print(
            tr(
                "A {size}x{size} board with a race of {race:,} moves.",
                size=reduction.size,
                race=reduction.race,
            )
        )
        counts = listed(Joined(" ", (kind, f"{count:,}")) for kind, count in sorted(kinds.items()))
        print(tr("Gadgets: {counts}", counts=counts))
        print(
            tr("Written to {output}.", output=output)
            if output
            else tr("Give -o BOARD.fen to write it.")
        )
    if picture:
        from qipan import draw

        draw.save(reduction, picture)
