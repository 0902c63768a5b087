import click

from qipan._core.language import Message, speaking
from qipan.cli import _options
from qipan.cli._output import CHECK_FAILED, print_json, report


@click.command()
@click.argument("file")
@_options.picture
@click.option(
    "--as",
    "problem",
    type=click.Choice(["queens", "inarow", "xiangqi", "g3"], case_sensitive=False),
    help="Read FILE as a board of this problem.  [default: tell from its content]",
)
@click.option(
    "-k", type=_options.WHOLE_NUMBER, metavar="K", help="A line's length, for a grid of stones."
)
@click.option("--flip", is_flag=True, help="Put Black at the foot of a Xiangqi board.")
@_options.origin
@_options.input_encoding
@_options.as_json
def command(
    file: str,
    input_encoding: str | None,
    picture: str | None,
    problem: str | None,
    k: int | None,
    flip: bool,
    origin: int,
    as_json: bool,
) -> None:
    """Draw a saved proof or board, in the terminal or as a picture.

    FILE is a proof, a board or record of any problem, an answer printed by --json, or a FEN.
    A proof is checked first.
    """
    from qipan import check, draw
    from qipan._core.files import display_name

    try:
        thing = draw.load(file, problem=problem, k=k, origin=origin, encoding=input_encoding)
    except check.ProofError as error:
        report(Message("{file} is rejected: {error}", file=display_name(file), error=error))
        raise click.exceptions.Exit(CHECK_FAILED) from None
    if picture is not None:
        draw.save(thing, picture, origin, flipped=flip)
    if as_json:
        with speaking("en"):
            text = draw.text(thing, origin, flipped=flip)
        print_json({"file": file, "picture": picture, "text": text})
    elif picture is None:
        print(draw.text(thing, origin, flipped=flip))
