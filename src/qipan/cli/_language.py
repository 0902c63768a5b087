"""Which language a run speaks, and click's own words in it."""

import gettext
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from qipan._core.language import (
    CATALOGUES,
    LANGUAGES,
    Message,
    language_named,
    set_language,
    shown,
    template,
)
from qipan._core.text import narrow
from qipan._core.words import sentences, with_full_stop
from qipan.errors import InputError

# For the help, and for a missing value. `without_option` takes it off the line before click looks.
OPTION = click.Option(
    ["--lang"],
    type=click.Choice(LANGUAGES),
    metavar="en|zh",
    expose_value=False,
    help="Answer in English or in Chinese (中文).",
)

_CLICKS_WORDS = (
    template("Options"),
    template("Commands"),
    template("Show this message and exit."),
    template("default: {default}"),
    template("required"),
    template("Missing command."),
    template("Missing argument"),
    template("Missing option"),
    template("Choose from:\n\t{choices}"),
    template("No such command {name!r}."),
    template("No such option {name!r}."),
    template("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    template("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    template("Option {name!r} does not take a value."),
    template(
        "Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."
    ),
    template("Invalid value: {message}"),
    template("Invalid value for {param_hint}: {message}"),
    template("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    template("{value!r} is not a valid {number_type}."),
    template("{value} is not in the range {range}."),
)


def without_option(arguments: Sequence[str]) -> tuple[list[str], str | None]:
    """The other arguments, and the value of the last --lang, wherever it stands.

    It is needed before parsing, since the help and the parser's own errors depend on it.
    """
    rest, asked = [], None
    words = iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word.startswith("--lang="):
            asked = word.partition("=")[2]
        elif word == "--lang" and (value := next(words, None)) is not None:
            asked = value
        else:
            rest.append(word)
    return rest, asked


@contextmanager
def chosen(asked: str | None) -> Iterator[None]:
    """Speak as --lang says, or else QIPAN_LANG, or else the system, if a person is watching."""
    names = (asked or "", os.environ.get("QIPAN_LANG", ""), _system_language())
    language = next(filter(None, (language_named(narrow(name)) for name in names)), "en")
    set_language(language)
    if language == "zh":
        _make_room_for_chinese()
    try:
        with _click_speaking(language):
            yield
    finally:
        set_language(None)


def require_known(asked: str | None) -> None:
    source, name = "--lang", asked
    if asked is None:
        source, name = "QIPAN_LANG", os.environ.get("QIPAN_LANG") or None
    if name is not None and not language_named(narrow(name)):
        raise InputError(
            Message("{source} must be en or zh, not {name!r:.40}", source=source, name=name)
        )


def _make_room_for_chinese() -> None:
    """On a Western Windows, say, a redirected stream would show each character as an escape."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not "证".encode(stream.encoding, "ignore"):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _system_language() -> str:
    if not sys.stdout.isatty():
        return ""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not name:
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    # As in GNU gettext, LANGUAGE comes first, unless no locale is set.
    return name if name in ("", "C", "POSIX") else os.environ.get("LANGUAGE") or name


@contextmanager
def _click_speaking(language: str) -> Iterator[None]:
    """Click asks gettext's default domain, which takes its language from the environment."""
    if language == "en":
        yield
        return
    domain, before = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain("cli", CATALOGUES)
    gettext.textdomain("cli")
    os.environ["LANGUAGE"] = language
    try:
        yield
    finally:
        gettext.textdomain(domain)
        del os.environ["LANGUAGE"]
        if before is not None:
            os.environ["LANGUAGE"] = before


def usage_error(error: click.ClickException) -> str:
    """Click has translated its own words by now, but not our messages among them."""
    cause = error.__context__
    is_ours = isinstance(cause, ValueError) and cause.args[:1] == (error.message,)
    vars(error)["message"] = shown(cause if is_ours else error.message)
    text = error.format_message()
    if isinstance(error, click.MissingParameter):  # Click adds this full stop itself.
        missing, _, choices = text.partition("'.")
        return shown(sentences(with_full_stop(f"{missing}'"), choices.strip()))
    return text.replace("。 ", "。")
