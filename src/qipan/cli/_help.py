"""Help pages in Chinese, whose characters are two columns wide and have no spaces between them."""

import inspect
import re
from collections.abc import Iterable, Iterator
from copy import copy

import click

from qipan._core.language import Message, catalogue, current_language, tr
from qipan._core.text import padded, width

# What stays on one line: a word or a character, with the punctuation that opens and closes it.
_UNBROKEN = re.compile(r"[（“《\[]*(?:[!-~×–]+|\S)[，。、；：？！）”》…\]]* *")


def translate(command: click.Command) -> None:
    """Put the command's help into the current language. Its options are copied first."""
    command.context_class = _Context
    command.help = _translated(command.help)
    command.epilog = _translated(command.epilog)
    command.short_help = "".join(command.help.partition("。")[:2])
    command.options_metavar = tr("[OPTIONS]")
    if isinstance(command, click.Group):
        command.subcommand_metavar = tr("COMMAND [ARGS]...")
    command.params = [copy(parameter) for parameter in command.params]
    for option in command.params:
        if isinstance(option, click.Option):
            option.help = _translated(option.help)


def _translated(text: str | None) -> str:
    if isinstance(text, Message):
        return text.shown()
    return catalogue(current_language()).gettext(inspect.cleandoc(text)) if text else ""


def _wrapped(text: str, columns: int) -> Iterator[str]:
    """Each line of `text` is a paragraph. Lines after \\b stay as they are, as in click."""
    for block in re.split(r"(?<=\n)\n", text):
        if block.startswith("\b"):
            yield from block.split("\n")[1:]
            continue
        for paragraph in block.split("\n"):
            line = ""
            for piece in _UNBROKEN.findall(paragraph):
                if line and width(line + piece.rstrip()) > columns:
                    yield line.rstrip()
                    line = ""
                line += piece
            yield line


def indented(text: str, columns: int) -> str:
    """A paragraph in the current language, set in by four spaces."""
    if current_language() == "en":
        return click.wrap_text(text, columns, "    ", "    ")
    return "\n".join(f"    {line}" for line in _wrapped(text, columns - 4))


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        self.write_text(tr("Usage: {line}", line=f"{prog} {args}"))

    def write_heading(self, heading: str) -> None:
        self.write_text(tr("{heading}:", heading=heading))

    def write_text(self, text: str) -> None:
        self._write_beside(" " * self.current_indent, text)

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = list(rows)
        columns = min(max(width(term) for term, _ in rows), col_max)
        for term, text in rows:
            if width(term) > columns:
                self.write(f"{' ' * self.current_indent}{term}\n")
                term = ""
            self._write_beside(
                " " * self.current_indent + padded(term, columns + col_spacing), text
            )

    def _write_beside(self, margin: str, text: str) -> None:
        for line in _wrapped(text, self.width - width(margin)):
            self.write((margin + line).rstrip() + "\n")
            margin = " " * width(margin)


class _Context(click.Context):
    formatter_class = _Formatter
