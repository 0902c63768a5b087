"""Reasons for rejecting a proof, in Chinese. No verdict depends on anything here.

The trusted part words each reason in English, and knows nothing of catalogues. Here a reason is
matched against the catalogue's templates, which `make messages` takes from that part's source.
"""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from qipan.check._trusted.fields import ProofError

CATALOGUES = Path(__file__).parents[1] / "locale"


def template(text: str, plural: str = "") -> str:
    """Puts into the catalogue a text that other code fills in."""
    return text


_AT_PLACE = template("{label}: {text}")
_PARTS_OF_REASONS = (
    template("the proof"),
    template("{fault}: line {line} column {column} (char {place})"),
    template("Expecting value"),
    template("Expecting '{sign}' delimiter"),
    template("Expecting property name enclosed in double quotes"),
    template("Extra data"),
    template("Unterminated string starting at"),
    template("No such file or directory"),
    template("Is a directory"),
    template("Permission denied"),
)


class Reason(str):
    """English text that can give itself in another language."""

    __slots__ = ()

    def in_language(self, lang: str) -> str:
        return _translated(str(self), _translations(lang))


@contextmanager
def giving_reasons() -> Iterator[None]:
    try:
        yield
    except ProofError as error:
        error.args = (Reason(error),)
        raise


@cache
def _translations(lang: str) -> dict[str, str]:
    """The wordiest templates come first, as a shorter one may fit the same text."""
    catalogue = gettext.translation("check", CATALOGUES, [lang], fallback=True)
    entries = vars(catalogue).get("_catalog", {})  # gettext has no public way to list them.
    templates = (each for each in entries if each and isinstance(each, str))
    ordered = sorted(templates, key=lambda each: -len(re.sub(r"\{\w+\}", "", each)))
    return {each: entries[each] for each in ordered}


def _translated(text: str, translations: dict[str, str]) -> str:
    # Most reasons follow their place in the proof, which a hole must not swallow.
    is_placed = re.match(r"(the proof|\S+): ", text) and _AT_PLACE in translations
    for english in [_AT_PLACE] if is_placed else translations:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(english))
        if match := re.fullmatch(pattern, text):
            parts = {
                name: _translated(part, translations) for name, part in match.groupdict().items()
            }
            return translations[english].format_map(parts)
    return text
