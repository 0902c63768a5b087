"""Self-contained HTML pages, assembled from the source files in `web/`."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from qipan._core.language import current_language
from qipan._core.web_language import script_entries, translated_markup
from qipan.draw._kit.layout import Figure
from qipan.draw._kit.svg import escape

_WEB = Path(__file__).parents[1] / "web"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
# Inside a script element, "<" could end the element or open a comment.
_SAFE_JSON = str.maketrans({"<": r"\u003c", ">": r"\u003e", "&": r"\u0026"})


class Page(NamedTuple):
    name: str
    """Its markup is `web/NAME.html`. It may have `NAME.css`, and with data it has `NAME.js`."""
    title: str
    caption: str
    picture: str = ""
    """Markup for the page's `${picture}`."""
    data: Mapping[str, object] | None = None

    def document(self) -> str:
        import base64
        import hashlib
        from string import Template

        script = _bundle("page.js" if self.data is None else f"{self.name}.js", set())
        styles = ("page.css", f"{self.name}.css")
        return Template(_source("frame.html")).substitute(
            language=current_language(),
            title=escape(self.title),
            caption=escape(self.caption),
            style="".join(_source(name) for name in styles if (_WEB / name).exists()),
            main=Template(translated_markup(_source(f"{self.name}.html"))).substitute(
                picture=self.picture, player=translated_markup(_source("player.html"))
            ),
            messages=_json(script_entries(script)),
            data=_json(self.data),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )


def still(figure: Figure) -> Page:
    """A page for a figure that has nothing to step through."""
    return Page("still", figure.title, "", figure.sheet.document(figure.title, inline=True))


def web_files() -> dict[str, str]:
    """The pages' scripts by file name, for another front end of the same release."""
    return {path.name: _source(path.name) for path in sorted(_WEB.glob("*.js"))}


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).translate(_SAFE_JSON)


def _source(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _bundle(name: str, included: set[str]) -> str:
    """The module `name` after those that it imports, as one module: a page can fetch no other."""
    included.add(name)
    source = _source(name)
    needed = [_bundle(each, included) for each in _IMPORT.findall(source) if each not in included]
    return "".join(needed) + _EXPORT.sub("", _IMPORT.sub("", source))
