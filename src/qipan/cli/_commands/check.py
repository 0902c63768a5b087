import click

from qipan import check
from qipan._core.files import display_name, read_text, reading
from qipan._core.language import Message, current_language
from qipan.cli import _options
from qipan.cli._output import CHECK_FAILED, print_json, report


@click.command()
@click.argument("file")
@click.option("--explain", is_flag=True, help="Write the proof out as an argument.")
@_options.origin
@_options.input_encoding
@_options.as_json
def command(
    file: str, input_encoding: str | None, explain: bool, origin: int, as_json: bool
) -> None:
    """Check a saved proof, without trusting whatever wrote it.

    Exits with 0 and says what was proved, or with 1 and names the step that fails.
    """
    try:
        with reading(file) as stream:
            verdict = check.verify(
                check.load(stream) if input_encoding is None else read_text(file, input_encoding)
            )
    except check.ProofError as error:
        if as_json:
            print_json(error)
        report(Message("{file} is rejected: {error}", file=display_name(file), error=error))
        raise click.exceptions.Exit(CHECK_FAILED) from None
    if as_json:
        # As released, --lang chooses the language of these sentences. Nothing else changes JSON.
        lang = current_language() if click.get_current_context().obj else "en"
        print_json(verdict.to_dict(lang, explain=explain, origin=origin))
    else:
        lang = current_language()
        print(verdict.explain(lang, origin=origin) if explain else verdict.statement(lang))
