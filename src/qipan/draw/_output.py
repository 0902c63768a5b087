"""The public calls: each hands a result to the package that draws its problem."""

from importlib import import_module
from itertools import product
from pathlib import PurePath
from typing import Any

import qipan
from qipan._core.arguments import StrPath, one_of, whole_number
from qipan._core.files import write_bytes
from qipan._core.language import Message
from qipan.draw._kit.errors import no_picture
from qipan.draw._kit.layout import Figure
from qipan.draw._kit.page import Page
from qipan.draw._kit.terminal import Terminal
from qipan.errors import InputError

_PAINTERS = {
    "qipan.draw._inarow": "_inarow",
    "qipan.draw._xiangqi": "_xiangqi",
    "qipan.g3": "_g3",
    "qipan.inarow": "_inarow",
    "qipan.queens": "_queens",
    "qipan.xiangqi": "_xiangqi",
}
_MODULES = {"board": "page", "latex": "page"}
_PNG_ZOOM = 2
_PNG_SIDE = 6000


def _render(form: str, thing: object, origin: int, flipped: bool, *settings: object) -> Any:
    """Each problem's folder has `results.describe`, which gives the plain data of a diagram, and
    the modules `text`, `figure` and `page`, whose functions of those names render it.
    """
    one_of(origin := whole_number(origin, "origin"), "origin", (0, 1))
    folder = f"qipan.draw.{_painter_of(thing)}"
    diagram = import_module(f"{folder}.results").describe(thing, origin)
    if flipped:
        if not hasattr(diagram, "flip"):
            raise InputError(Message("only a Xiangqi board can be flipped"))
        diagram = diagram.flip()
    painter = import_module(f"{folder}.{_MODULES.get(form, form)}")
    if not hasattr(painter, form):
        raise no_picture(thing)
    return getattr(painter, form)(diagram, *settings)


def _painter_of(thing: object) -> str:
    # Going by the class's package spares a quick command the import of the other problems.
    sample = thing[0] if isinstance(thing, list) and thing else thing
    if getattr(sample, "ndim", None) == 1:  # Only queens come as a bare row of numbers.
        return "_queens"
    for kind, (package, name) in product(type(sample).__mro__, _PAINTERS.items()):
        if f"{kind.__module__}.".startswith(f"{package}."):
            return name
    raise no_picture(thing)


def text(thing: object, origin: int = 0, *, flipped: bool = False) -> str:
    """`thing` as a board for standard output, without a final line end.

    It has colour only on a terminal, and is ASCII where the locale calls for that. Here and in
    the other calls, `flipped` puts Black at the foot of a Xiangqi board, and what has no picture
    raises `InputError`.
    """
    lines: str = _render("text", thing, origin, flipped, Terminal.of_standard_output())
    return lines


def svg(thing: object, origin: int = 0, *, flipped: bool = False) -> str:
    """`thing` as an SVG document."""
    figure: Figure = _render("figure", thing, origin, flipped)
    title, sheet = figure
    return sheet.document(title)


def png(thing: object, origin: int = 0, *, flipped: bool = False) -> bytes:
    """`thing` as a PNG file, which is the same whatever fonts are installed."""
    from qipan.draw._kit.png import rasterise

    figure: Figure = _render("figure", thing, origin, flipped)
    title, sheet = figure
    zoom = min(_PNG_ZOOM, _PNG_SIDE / max(sheet.width, sheet.height))
    width, height = (round(zoom * round(side)) for side in (sheet.width, sheet.height))
    return rasterise(sheet.document(title, outlined=True), width, height)


def html(thing: object, origin: int = 0, *, flipped: bool = False) -> str:
    """`thing` as one HTML page that needs no server and no network."""
    page: Page = _render("page", thing, origin, flipped)
    return page.document()


def board(
    thing: object, origin: int = 0, *, flipped: bool = False, notation: str | None = None
) -> str:
    """A Xiangqi or a queens board as an `<svg>` element, for the scripts of `web_files` to play on.

    A Xiangqi board's files are named for the `notation` of the moves beside it. Raises `InputError`
    for any other thing, or a board too large to be seen whole.
    """
    settings = [notation] if _painter_of(thing) == "_xiangqi" else []
    markup: str = _render("board", thing, origin, flipped, *settings)
    return markup


def save(thing: object, path: StrPath, origin: int = 0, *, flipped: bool = False) -> None:
    """Write `thing` to `path`, as the .svg, .png or .html that its name ends in.

    An `inarow.Report` may also go to a .tex file.
    """
    match PurePath(path).suffix.lower():
        case ".svg":
            write_bytes(path, svg(thing, origin, flipped=flipped).encode())
        case ".png":
            write_bytes(path, png(thing, origin, flipped=flipped))
        case ".html":
            write_bytes(path, html(thing, origin, flipped=flipped).encode())
        case ".tex" if _painter_of(thing) == "_inarow" and isinstance(thing, qipan.inarow.Report):
            write_bytes(path, _render("latex", thing, origin, flipped).encode())
        case _:
            raise InputError(
                Message("a picture's name must end in .svg, .png or .html, not {path}", path=path)
            )
