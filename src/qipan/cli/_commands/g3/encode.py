import click

from qipan._core.language import Counted, tr
from qipan._core.text import printable
from qipan.cli import _options
from qipan.cli._output import print_json


@click.command("encode")
@click.argument("file")
@click.option("-o", "--output", metavar="GAME.toml", help="Write the game here, not to the screen.")
@_options.input_encoding
@_options.as_json
def command(file: str, output: str | None, input_encoding: str | None, as_json: bool) -> None:
    """Turn a DIMACS or QDIMACS formula into a G3 game that Red wins exactly if it is true."""
    from qipan.g3 import encode

    to_screen = output in (None, "-")
    game = encode(
        file, (None if as_json else "-") if to_screen else output, encoding=input_encoding
    )
    if as_json:
        print_json(game)
    elif not to_screen:
        variables = Counted(
            "{count:,} variable", "{count:,} variables", len(game.variables)
        ).shown()
        clauses = Counted(
            "{count:,} clause", "{count:,} clauses", len(game.red_loses) + len(game.black_loses)
        ).shown()
        print(
            tr(
                "Wrote a game of {variables} and {clauses} to {output}.",
                variables=variables,
                clauses=clauses,
                output=printable(output),
            )
        )
