import click

from qipan._core.language import tr
from qipan.cli import _options
from qipan.cli._output import print_json


@click.command()
@click.option(
    "--port",
    type=_options.WHOLE_NUMBER,
    metavar="N",
    help="The port to listen on; 0 takes any.  [default: 7326, or any if that is taken]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@_options.as_json
def command(port: int | None, no_browser: bool, as_json: bool) -> None:
    """Open the workbench in your browser.

    It needs no network, and only this machine can reach it.
    """
    from qipan import serve

    serve.run(port, browser=not no_browser, on_ready=_as_json if as_json else _announce)


def _as_json(address: str) -> None:
    print_json({"address": address})


def _announce(address: str) -> None:
    print(address)
    print(tr("The workbench is at the address above. Ctrl-C stops it."), flush=True)
