"""The entry point: turns every way of ending into one line and an exit status."""

import codecs
import io
import os
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

import click

from qipan._core.language import Message, message_of, tr
from qipan._core.threads import starting_threads
from qipan._core.words import labelled, system_reason
from qipan.cli import _language
from qipan.cli._commands import command
from qipan.cli._frame import discard_output
from qipan.cli._group import prepared
from qipan.cli._output import BAD_INPUT, INTERRUPTED, TERMINATED, report
from qipan.errors import InputWarning, QipanError

_PLAIN_SIGNS = str.maketrans(
    {"×": "x", "…": "...", "–": "-", "−": "-", "≤": "<=", "≥": ">=", "²": "^2", "Σ": "sum"}
    | {"⌊": " floor(", "⌋": ")", "⌈": " ceil(", "⌉": ")"}
)


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from qipan._version import __version__
        from qipan.queens import kernel_path

        print(tr("qipan {version} (kernel path: {path})", version=__version__, path=kernel_path()))
        context.exit()


command.params.append(
    click.Option(
        ["--version"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_print_version,
        help="Show the version and the kernel path in use.",
    )
)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    rest, asked = _language.without_option(arguments)
    with _language.chosen(asked):
        return _run(rest, asked)


def _run(arguments: list[str], asked: str | None) -> int:
    """The context's `obj` is the language that --lang named, if it did."""
    try:
        _language.require_known(asked)
        root = prepared(command, "qipan")
        try:
            with (
                _printing_warnings(),
                starting_threads(),
                root.make_context(
                    "qipan", arguments, help_option_names=["-h", "--help"], obj=asked
                ) as context,
            ):
                root.invoke(context)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        discard_output()
    except (click.ClickException, QipanError, OSError, MemoryError) as error:
        report(_describe(error))
        return BAD_INPUT
    return 0


def _describe(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return _language.usage_error(error)
    if isinstance(error, OSError):
        reason = system_reason(error)
        return reason if error.filename is None else labelled(error.filename, reason)
    return Message("out of memory") if isinstance(error, MemoryError) else message_of(error)


@contextmanager
def _printing_warnings() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = lambda message, *_, **__: report(
            Message("warning: {message}", message=message)
        )
        yield


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """What stands in for characters that the output's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN_SIGNS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def main() -> NoReturn:
    codecs.register_error("qipan", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="qipan")
    # NumPy's linear algebra is never used, and ends the process if it cannot start its threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    ending = INTERRUPTED

    def terminate(*_: object) -> None:
        """Slurm and Docker send SIGTERM where a person would press Ctrl-C."""
        nonlocal ending
        if ending != TERMINATED:  # `timeout` sends two, and the second would cut the saving short.
            ending = TERMINATED
            raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, terminate)
    status = run(sys.argv[1:])
    sys.exit(ending if status == INTERRUPTED else status)
