"""The messages of pages: `{{Text}}` in markup, and `tr("Text")` or `trCounted(…)` in scripts."""

import ast
import re
from collections.abc import Iterator

from qipan._core.language import catalogue, current_language, tr

MARKED = re.compile(r"\{\{(.+?)\}\}", re.DOTALL)
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_CALL = re.compile(rf"\btr\(\s*({_STRING})|\btrCounted\(\s*({_STRING})\s*,\s*({_STRING})")


def translated_markup(template: str) -> str:
    """A template of ours in the current language. Put users' text into it only afterwards."""
    return MARKED.sub(lambda mark: tr(" ".join(mark[1].split())), template)


def script_messages(script: str) -> Iterator[tuple[str, ...]]:
    """Each template in a script, with its plural if it has one."""
    for call in _CALL.finditer(script):
        yield tuple(ast.literal_eval(literal) for literal in call.groups() if literal)


def script_entries(script: str) -> dict[str, str]:
    """The translations that a script needs, by template or singular. English needs none."""
    if (language := current_language()) == "en":
        return {}
    translations = catalogue(language)
    return {
        one: translations.ngettext(one, many[0], 1) if many else translations.gettext(one)
        for one, *many in script_messages(script)
    }
