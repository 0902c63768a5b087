"""English and Chinese. The library makes `Message`s, and only what shows them picks a language.

A template is a literal in `str.format`'s syntax, with named holes. Users' text is only ever a
value. Where one English text has two meanings, a prefix tells them apart: "verb::Play".
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from qipan.errors import InputError

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).parents[1] / "locale"
_SENSE = re.compile(r"^[a-z ]+::")

_default: str | None = None
_override: ContextVar[str | None] = ContextVar("language", default=None)


class Message(str):
    """English text that remembers its template and values, so that it can be shown in Chinese.

    As a string it is always the English, which is what JSON and stored files hold.
    """

    _template: str
    _values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        values = {name: _carried(value) for name, value in values.items()}
        message = super().__new__(cls, _SENSE.sub("", template).format_map(values))
        message._template, message._values = template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), str(self)), vars(self)

    def shown(self) -> str:
        """In the current language."""
        language = current_language()
        return str(self) if language == "en" else self._translated(catalogue(language))

    def _translated(self, translations: "NullTranslations") -> str:
        return self._filled(translations.gettext(self._template))

    def _filled(self, template: str) -> str:
        inner = {name: v.shown() for name, v in self._values.items() if isinstance(v, Message)}
        return _respaced(_SENSE.sub("", template), inner).format_map(self._values | inner)


def _respaced(template: str, inner: dict[str, str]) -> str:
    """A space parts Chinese from a digit or a letter, but not from more Chinese.

    A translator cannot tell which of them an inner message will begin or end with.
    """

    def gap(left: str, space: str, right: str) -> str:
        if not (left.isalnum() and right.isalnum()) or (left + right).isascii():
            return space
        return " " * (left.isascii() or right.isascii())

    def respace(hole: re.Match[str]) -> str:
        if not (text := inner.get(hole[3])):
            return hole[0]
        before, after = template[: hole.start()][-1:], template[hole.end() :][:1]
        return gap(before, hole[1], text[0]) + hole[2] + gap(text[-1], hole[4], after)

    return re.sub(r"( ?)(\{(\w+)\})( ?)", respace, template)


class Counted(Message):
    """A message with a singular and a plural. Its number fills the hole `count`."""

    _forms: tuple[str, str, int]

    def __new__(cls, one: str, many: str, count: int, /, **values: object) -> Self:
        message = super().__new__(cls, one if count == 1 else many, count=count, **values)
        message._forms = one, many, int(count)
        return message

    def _translated(self, translations: "NullTranslations") -> str:
        return self._filled(translations.ngettext(*self._forms))


class Joined(Message):
    """Parts with a separator between them. Each of them may be a message."""

    _separator: str
    _parts: list[str]

    def __new__(cls, separator: str, parts: Iterable[object]) -> Self:
        texts = [message_of(part) for part in parts]
        message = str.__new__(cls, separator.join(texts))
        message._separator, message._parts = separator, texts
        return message

    def _translated(self, translations: "NullTranslations") -> str:
        return shown(self._separator).join(map(shown, self._parts))


class _Quoted(Message):
    """The text of another's error. A kernel's may be in the catalogue as it stands.

    The checker imports nothing from here, so its reasons translate themselves.
    """

    _original: object

    def __new__(cls, error: BaseException) -> Self:
        message = str.__new__(cls, error)
        message._original = next((text for text in error.args if isinstance(text, str)), None)
        return message

    def _translated(self, translations: "NullTranslations") -> str:
        if in_language := getattr(self._original, "in_language", None):
            return str(in_language(current_language()))
        return translations.gettext(str(self)) if self else ""


def tr(template: str, /, **values: object) -> str:
    """Plain text in the current language."""
    return Message(template, **values).shown()


def template(text: str, plural: str = "") -> str:
    """Puts into the catalogue a text that other code fills in: a kernel's, or click's."""
    return text


def recognised(text: str, *templates: str) -> str:
    """A kernel's English as a message, if one of the templates gives it."""
    for each in templates:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(each))
        if match := re.fullmatch(pattern.replace(r"\{\{", r"\{"), text):
            return Message(each, **match.groupdict())
    return text


def shown(value: object) -> str:
    """A message, an error or a warning in the current language, and anything else as `str`."""
    text = message_of(value)
    return text.shown() if isinstance(text, Message) else text


def message_of(value: object) -> str:
    """As `str` in English, but a message stays one, and an error gives up its own."""
    value = _carried(value)
    return value if isinstance(value, Message) else str(value)


def _carried(value: object) -> object:
    if not isinstance(value, BaseException):
        return value
    is_ours = value.args and isinstance(value.args[0], Message)
    return value.args[0] if is_ours else _Quoted(value)


def current_language() -> str:
    return _override.get() or _default or language_named(os.environ.get("QIPAN_LANG", "")) or "en"


def language_named(name: str) -> str | None:
    """Which of our languages a name such as "zh", "ZH" or "zh_CN.UTF-8" means."""
    language = re.split(r"[-_.@:]", name.strip().lower())[0]
    return language if language in LANGUAGES else None


def set_language(language: str | None) -> None:
    """Choose "en" or "zh" for errors, warnings and pictures. None leaves it to `QIPAN_LANG`.

    The fields of results, and so JSON, are always English. Raises `InputError` for another name.
    """
    global _default
    _default = None if language is None else _required(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Another language within the block, for this thread or task alone."""
    token = _override.set(_required(language))
    try:
        yield
    finally:
        _override.reset(token)


def _required(name: str) -> str:
    if language := language_named(str(name)):
        return language
    raise InputError(Message("the language must be en or zh, not {name!r:.40}", name=name))


@cache
def catalogue(language: str) -> "NullTranslations":
    """Every package's translations."""
    import gettext

    translations = gettext.NullTranslations()
    for path in sorted(CATALOGUES.glob(f"{language}/LC_MESSAGES/*.mo")):
        with path.open("rb") as stream:
            translations.add_fallback(gettext.GNUTranslations(stream))
    return translations
