"""Bring the Chinese catalogues up to date with the source, and compile them.

python tools/messages.py [PACKAGE…]
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from qipan._core.web_language import MARKED, script_messages

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src/qipan"
FOLDER = SOURCE / "locale/zh/LC_MESSAGES"
# The functions whose first arguments are templates, and how many at most.
MARKERS = {"Message": 1, "tr": 1, "Counted": 2, "template": 2}

# The checker words its reasons as plain f-strings, in the last argument of these.
REJECTIONS = ("require", "fail", "ProofError", "RuleError")

Key = str | tuple[str, ...]


class Catalogue(Catalog):
    """Without the dates and versions that would make each run differ from the last."""

    mime_headers = (
        ("Language", "zh"),
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Plural-Forms", "nplurals=1; plural=0;"),
    )

    def __init__(self) -> None:
        super().__init__("zh", header_comment="# Chinese, model-written.", fuzzy=False)


def package_of(path: Path) -> str:
    """A command's messages go with those of its package."""
    parts = path.relative_to(SOURCE).with_suffix("").parts
    if parts[:2] == ("cli", "_commands") and parts[2] != "__init__":
        return parts[2]
    return "core" if len(parts) == 1 else parts[0].lstrip("_")


def sources() -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted(SOURCE.rglob("*")):
        if path.suffix in (".py", ".js", ".html"):
            found.setdefault(package_of(path), []).append(path)
    return found


def messages_in(path: Path) -> Iterator[Key]:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        yield from (" ".join(marked.split()) for marked in MARKED.findall(text))
    elif path.suffix == ".js":
        yield from (forms if forms[1:] else forms[0] for forms in script_messages(text))
    else:
        tree = ast.parse(text)
        if "_commands" in path.parts and path.stem == "__init__":
            yield ast.get_docstring(tree)
        for node in sorted(ast.walk(tree), key=lambda node: getattr(node, "lineno", 0)):
            yield from _python_messages(node, is_cli=path.is_relative_to(SOURCE / "cli"))
            if path.is_relative_to(SOURCE / "check"):
                yield from _reasons(node)


def _python_messages(node: ast.AST, is_cli: bool) -> Iterator[Key]:
    if is_cli and isinstance(node, ast.FunctionDef) and node.name == "command":
        yield ast.get_docstring(node)
    if is_cli and isinstance(node, ast.keyword) and node.arg in ("help", "epilog", "short_help"):
        yield from map(inspect.cleandoc, _literals([node.value]))
    if isinstance(node, ast.Call) and (count := MARKERS.get(getattr(node.func, "id", ""))):
        forms = _literals(node.args[:count])
        if forms:
            yield forms if forms[1:] else forms[0]


def _reasons(node: ast.AST) -> Iterator[str]:
    """The holes are {a}, {b} and so on, as `qipan.check._language` fills them."""
    if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in REJECTIONS:
        reason, names = node.args[-1], iter("abcdefgh")
        if isinstance(reason, ast.JoinedStr):
            pieces = (_literals([part]) or (f"{{{next(names)}}}",) for part in reason.values)
            text = "".join(piece for (piece,) in pieces)
            yield from [text] if any(map(str.isalpha, re.sub(r"\{.\}", "", text))) else []
        else:
            yield from _literals([reason])


def _literals(nodes: list[ast.expr]) -> tuple[str, ...]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return tuple(value for value in values if isinstance(value, str))


def translations(package: str) -> dict[Key, str]:
    """What the package's .po file holds."""
    path = FOLDER / f"{package}.po"
    if not path.exists():
        return {}
    with path.open("rb") as stream:
        entries = [entry for entry in read_po(stream) if entry.id]
    return {e.id: e.string[0] if e.pluralizable else e.string for e in entries}


def update(package: str, known: dict[Key, str]) -> list[Key]:
    """Write the package's .po and .mo files. Returns the messages that lack a translation."""
    catalogue = Catalogue()
    for path in sources()[package]:
        for key in messages_in(path):
            text = known.get(key, "")
            place = [(path.relative_to(SOURCE).as_posix(), None)]
            entry = catalogue.add(key, text if isinstance(key, str) else (text,), place)
            entry.flags.clear()
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / f"{package}.po").open("wb") as stream:
        write_po(stream, catalogue, width=None)
    with (FOLDER / f"{package}.mo").open("wb") as stream:
        write_mo(stream, catalogue)
    return [entry.id for entry in catalogue if entry.id and not known.get(entry.id)]


def all_translations() -> dict[Key, str]:
    return {key: text for name in sources() for key, text in translations(name).items() if text}


if __name__ == "__main__":
    shared = all_translations()
    for name in sys.argv[1:] or sources():
        own = {key: text for key, text in translations(name).items() if text}
        if missing := update(name, shared | own):
            print(f"{(FOLDER / name).relative_to(ROOT)}.po: {len(missing)} to translate")
