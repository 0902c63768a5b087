"""The workbench's own files, with the boards that it shares with the pages of `qipan.draw`."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template

from qipan import draw, limits
from qipan._core.language import speaking
from qipan._core.web_language import script_entries, translated_markup

_WEB = Path(__file__).parent / "web"


@cache
def static_files() -> dict[str, str]:
    own = (path for path in _WEB.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    files = {path.relative_to(_WEB).as_posix(): path.read_text("utf-8") for path in own}
    return files | {f"pages/{name}": text for name, text in draw.web_files().items()}


@cache
def first_page(language: str) -> str:
    scripts = "\n".join(text for name, text in static_files().items() if name.endswith(".js"))
    # Changed files get new addresses, so a browser may keep the old ones for ever.
    edition = sha256(repr(static_files()).encode()).hexdigest()[:12]
    with speaking(language):
        return Template(translated_markup((_WEB / "index.html").read_text("utf-8"))).substitute(
            language=language,
            web=f"/_/web/{edition}",
            most_bytes=limits.WORKBENCH_REQUEST_BYTES,
            messages=json.dumps(script_entries(scripts)).replace("<", r"\u003c"),
        )
