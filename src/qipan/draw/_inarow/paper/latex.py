"""The paper as one LaTeX file, with its figures in TikZ."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template

import numpy as np

from qipan._core.language import current_language, tr
from qipan.draw._inarow.cube import view
from qipan.draw._inarow.diagram import Excerpt, Mark
from qipan.draw._inarow.paper import parts
from qipan.draw._kit import palette
from qipan.draw._kit.svg import printable

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {
        sign: f"\\text{name}{{}}"
        for sign, name in zip(
            '\\^~<>|"`',
            [
                "backslash",
                "asciicircum",
                "asciitilde",
                "less",
                "greater",
                "bar",
                "quotedbl",
                "asciigrave",
            ],
            strict=True,
        )
    }
    | {
        sign: f"\\ensuremath{{{name}}}"
        for sign, name in zip(
            "×−≤≥≈⌊⌋⌈⌉Λ",
            [
                r"\times",
                r"-",
                r"\le",
                r"\ge",
                r"\approx",
                r"\lfloor",
                r"\rfloor",
                r"\lceil",
                r"\rceil",
                r"\Lambda",
            ],
            strict=True,
        )
    }
    # After a line break, these would be read as its options.
    | {"[": "{[}", "*": "{*}"}
)
_LIGATURE = re.compile(r"([-',])(?=\1)")
_BEYOND_LATIN = re.compile("[^\0-\xff‘’“”–—…]")
_TEXT_WIDTH_MM = 150
_LARGEST_CELL_MM = 6.5
_CELL_AMONG_MANY_MM = 5
_CUBE_MM = 80

_PREAMBLE = Path(__file__).with_name("preamble.tex")
_LATIN_CLASS = r"""\documentclass[11pt]{article}
\usepackage{iftex}
\ifPDFTeX \usepackage[T1]{fontenc} \usepackage{lmodern} \fi"""
_SYMBOLS = {
    Mark.STONE: r"\stone",
    Mark.REMOVED: r"\removed",
    Mark.EMPTY: r"\vacant",
    Mark.FIXED: r"\fixed",
    Mark.NEVER: r"\staying",
}
_COLOURS = {"ink": palette.INK, "vermilion": palette.VERMILION, "sea": palette.BLUE} | {
    f"tint{number}": tint for number, tint in enumerate(parts.TINTS)
}


def document(paper: parts.Paper) -> str:
    body = "\n\n".join(
        [
            f"\\title{{{_text(paper.title)}}}\n\\author{{{_text(paper.author)}}}\n\\date{{}}",
            "\\begin{document}\n\\maketitle",
            *map(_markup, paper.parts),
            "\\end{document}\n",
        ]
    )
    body = body.replace("\n\n\\begin{alignat", "\n\\begin{alignat")
    document_class = _LATIN_CLASS
    if current_language() == "zh":
        document_class = r"\documentclass[zihao=-4]{ctexart}"
    elif _BEYOND_LATIN.search(body):  # A Chinese name on an English paper.
        document_class = r"\documentclass[11pt, scheme=plain]{ctexart}"
    colours = (
        rf"\definecolor{{{name}}}{{HTML}}{{{hue[1:].upper()}}}" for name, hue in _COLOURS.items()
    )
    preamble = Template(_PREAMBLE.read_text(encoding="utf-8"))
    return preamble.substitute(document_class=document_class, colours="\n".join(colours)) + body


def _text(text: str) -> str:
    return _LIGATURE.sub(r"\1\\/", printable(text).translate(_ESCAPES))


def _markup(part: parts.Part) -> str:
    match part:
        case parts.Heading(text, level):
            return f"\\{'section' if level == 1 else 'subsection*'}{{{_text(text)}}}"
        case parts.Paragraph(text, _, True):
            pieces = parts.SYMBOL.split(text)
            pieces[::2] = (piece.translate(_ESCAPES) for piece in pieces[::2])
            return "$".join(pieces)
        case parts.Paragraph(text, lead):
            text = parts.SPACE_IN_CELL.sub("~", _text(text))
            return (lead and f"\\medskip\\noindent\\textbf{{{_text(lead)}}} ") + text
        case parts.Items(items):
            return _environment("quote", r"\raggedright", *_items(items, part.abreast))
        case parts.Table(rows):
            return _environment("center", _table(rows))
        case parts.Programme(has_fixed):
            return _environment(
                "alignat*",
                r"{2} \min\quad & \sum_{c \in C} x_c \\",
                r"\text{s.t.}\quad & \sum_{c \in L} x_c \ge 1, &\qquad& L \in \Lambda \\",
                *[r"& x_c = 0, && c \in F \\"] * has_fixed,
                r"& x_c \in \{0, 1\}, && c \in C",
            )
    return _figure(part)


def _environment(name: str, *lines: str) -> str:
    return "\n".join([f"\\begin{{{name}}}", *lines, f"\\end{{{name}}}"])


def _items(items: Sequence[str], abreast: int) -> Iterator[str]:
    for item in map(_text, items):
        width = f"{0.98 / abreast:.3f}\\linewidth"
        yield f"\\makebox[{width}][l]{{{item}}}\\allowbreak%" if abreast > 1 else item + r"\par"


def _table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = (" & ".join(map(_text, row)) + r" \\" for row in rows)
    columns = "{l" + "r" * (len(rows[0]) - 1) + "}"
    return _environment("tabular", columns, r"\toprule", head, r"\midrule", *body, r"\bottomrule")


def _figure(figure: parts.Figure) -> str:
    largest = _CELL_AMONG_MANY_MM if len(figure.grids) > 1 else _LARGEST_CELL_MM
    pictures = [_grid(grid, largest) + r"\hspace{4mm}" for grid in figure.grids]
    if figure.cube:
        pictures.append(_cube(figure.cube))
    caption = figure.caption and rf"\par\nopagebreak\medskip {{\small {_text(figure.caption)}\par}}"
    return _environment("center", r"\setlength\lineskip{4mm}", *pictures, caption).replace(
        "\n\n", "\n"
    )


def _grid(grid: parts.Grid, largest: float) -> str:
    (top, left), rows, columns = grid.corner, len(grid.cells), len(grid.cells[0])
    places = defaultdict(list)
    for row, column in np.ndindex(rows, columns):
        places[grid.cells[row][column]].append(f"{row + top}/{column + left}")
    size = min(largest, _TEXT_WIDTH_MM / max(rows, columns + 1))
    lines = [
        f"[board={size:.1f}]",
        f"\\axes{{{top}}}{{{top + rows - 1}}}{{{left}}}{{{left + columns - 1}}}",
        *(f"\\cells{{{_symbol(cell)}}}{{{', '.join(at)}}}" for cell, at in places.items()),
    ]
    if grid.unit:
        corner, across = f"({left - 0.5}, {top - 0.5})", f"({grid.unit[1]}, {grid.unit[0]})"
        lines.append(rf"\draw[sea, very thick] {corner} rectangle +{across};")
    if grid.title:
        place = f"({left + (columns - 1) / 2}, {top + rows - 0.5})"
        lines.append(rf"\node[below, font=\small] at {place} {{{_text(grid.title)}}};")
    return _environment("tikzpicture", *lines)


def _symbol(cell: Mark | str) -> str:
    if isinstance(cell, Mark):
        return _SYMBOLS[cell]
    tint = parts.tint(cell)
    return f"\\tile{{{'white' if tint is None else f'tint{tint}'}}}{{{cell}}}"


def _cube(excerpt: Excerpt) -> str:
    """The box's edges and its removed stones, as `cube.py` sees them. Nearer ones are darker."""
    shape = excerpt.marks.shape

    def spot(*place: float) -> str:
        return "({:.2f}, {:.2f})".format(*view(place)[:2])

    lines = [f"[board={min(12, _CUBE_MM / (1.3 * max(shape))):.1f}, font=\\small]"]
    for corner in np.ndindex(2, 2, 2):
        start = np.multiply(corner, shape) - 0.5
        for axis in (axis for axis in range(3) if not corner[axis]):
            end = start + np.eye(3)[axis] * shape
            lines.append(rf"\draw[ink!35] {spot(*start)} -- {spot(*end)};")
    removed = sorted(np.argwhere(excerpt.marks == Mark.REMOVED).tolist(), key=lambda p: view(p)[2])
    for order, place in enumerate(removed, 1):
        hue = f"vermilion!{30 + 70 * order // len(removed)}"
        lines.append(rf"\filldraw[fill={hue}, draw=white] {spot(*place)} circle (.2);")
    layers, rows, columns = (side - 0.5 for side in shape)
    for side, middle, name in (
        ("left", (layers / 2, rows, -0.5), tr("axis::layer")),
        ("below", (layers, rows, columns / 2), tr("axis::column")),
        ("below right", (layers, rows / 2, columns), tr("axis::row")),
    ):
        lines.append(rf"\node[{side}] at {spot(*middle)} {{{name}}};")
    return _environment("tikzpicture", *lines)
