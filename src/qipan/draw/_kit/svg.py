"""A small SVG builder: sheets that are drawn on, placed on each other, and written out."""

import re
import zlib
from collections.abc import Iterable
from typing import Literal, NamedTuple

from qipan._core.language import shown
from qipan.draw._kit import glyphs
from qipan.draw._kit.palette import INK

Anchor = Literal["start", "middle", "end"]
Point = tuple[float, float]

_FONTS = "'Noto Sans', 'Noto Sans CJK SC', 'Helvetica Neue', Arial, sans-serif"
_NAMESPACES = ' xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_UNWRITABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MIDDLE_TO_BASELINE = 0.36
_FITTED_LENGTH = 8


def printable(text: str) -> str:
    """`text` in the reader's language, on one line, without what XML or UTF-8 cannot hold."""
    return " ".join(_UNWRITABLE.sub(" ", shown(text)).split())


def escape(text: str) -> str:
    return printable(text).translate(_ENTITIES)


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """Markup with `content` as it is. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {name.replace("_", "-")}="'
        f'{value.translate(_ENTITIES) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def polyline(points: Iterable[Point]) -> str:
    """The path data that joins `points`."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def stroke(path: str, colour: str, width: float, **attributes: str | float) -> str:
    style: dict[str, str | float] = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return element(
        "path", d=path, fill="none", stroke=colour, stroke_width=width, **style | attributes
    )


def rectangle(x: float, y: float, width: float, height: float, **attributes: str | float) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


class _Label(NamedTuple):
    text: str
    left: float
    baseline: float
    size: float
    colour: str


class Sheet:
    """A rectangle of drawing, with x to the right and y down."""

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self._parts: list[str | _Label] = []
        self._definitions: dict[str, str] = {}

    def add(self, *markup: str) -> None:
        self._parts.extend(markup)

    def define(self, symbol: str) -> str:
        """Store `symbol` for reuse, and return its id.

        The id comes from the content, so pictures that share a notebook's page cannot clash.
        """
        name = f"s{zlib.crc32(symbol.encode()):x}"
        self._definitions[name] = element("g", symbol, id=name)
        return name

    def stamp(self, symbol: str, points: Iterable[Point]) -> None:
        """Draw `symbol` with its origin at each of `points`."""
        places = [f'x="{number(x)}" y="{number(y)}"' for x, y in points]
        if places:
            name = self.define(symbol)
            self.add(*(f'<use xlink:href="#{name}" {place}/>' for place in places))

    def label(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str = INK,
        anchor: Anchor = "middle",
    ) -> None:
        """Write `text`, with its middle at height `y`."""
        text = printable(text)
        left = x - glyphs.text_width(text, size) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self._parts.append(_Label(text, left, y + size * _MIDDLE_TO_BASELINE, size, colour))

    def place(self, other: "Sheet", x: float, y: float, scale: float = 1) -> None:
        scaling = "" if scale == 1 else f" scale({scale:.6g})"
        self.add(f'<g transform="translate({number(x)} {number(y)}){scaling}">')
        self._parts.extend(other._parts)
        self.add("</g>")
        self._definitions |= other._definitions

    def hand_definitions_to(self, other: "Sheet") -> None:
        """For many pictures on one page, on which `other` then holds their symbols once."""
        other._definitions |= self._definitions
        self._definitions = {}

    def document(self, title: str, *, outlined: bool = False, inline: bool = False) -> str:
        """The sheet as an SVG file or, if `inline`, as an element of an HTML page.

        Labels are text that a reader can select and edit, unless they are `outlined`.
        """
        write = self._outlines if outlined else _text_element if inline else self._text_anywhere
        body = [part if isinstance(part, str) else write(part) for part in self._parts]
        width, height = round(self.width), round(self.height)
        return "\n".join(
            [
                f'<svg{"" if inline else _NAMESPACES} width="{width}" height="{height}"'
                f' viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}">',
                element("title", escape(title)),
                element("defs", "\n".join(self._definitions.values())),
                *body,
                "</svg>\n",
            ]
        )

    def _text_anywhere(self, label: _Label) -> str:
        """A viewer may lack a Chinese font, so such text is unseen, and its outlines are drawn."""
        if not glyphs.is_chinese(label.text):
            return _text_element(label)
        return self._outlines(label) + _text_element(label, fill_opacity=0)

    def _outlines(self, label: _Label) -> str:
        uses, x = [], 0
        for glyph in map(glyphs.letter, label.text):
            if glyph.path:
                name = self.define(element("path", d=glyph.path))
                uses.append(f'<use xlink:href="#{name}" x="{x}"/>')
            x += glyph.advance
        position = f"translate({number(label.left)} {number(label.baseline)})"
        transform = f"{position} scale({label.size / glyphs.EM:.6g})"
        return element("g", "".join(uses), transform=transform, fill=label.colour)


def _text_element(label: _Label, **style: float) -> str:
    width = glyphs.text_width(label.text, label.size)
    # The reader's font is not the one measured: a long label is held to its room, a short one
    # to its centre.
    fit: dict[str, str | float] = (
        {"x": label.left, "textLength": width, "lengthAdjust": "spacingAndGlyphs"}
        if len(label.text) >= _FITTED_LENGTH
        else {"x": label.left + width / 2, "text_anchor": "middle"}
    )
    fit |= {"y": label.baseline, "font_size": label.size, "fill": label.colour}
    return element("text", escape(label.text), **fit, **style)
