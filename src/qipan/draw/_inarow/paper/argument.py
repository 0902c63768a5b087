"""The checker's explanation of a proof, read back into paragraphs, lists, tables and boards.

So the paper argues exactly what was checked. The explanation indents all that is not prose.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from qipan._core.language import shown
from qipan._core.words import sentences
from qipan.draw._inarow.paper.parts import SIGNS, Figure, Grid, Items, Paragraph, Part, Table

_PART = re.compile(r"^(Part \d\. .*|[一二三]、.*)\n", re.MULTILINE)
_CELL = re.compile(r"[A-Zox.#*]|\d+")
_LABEL = re.compile(r"(layer|Layout|Pattern|Case) \d+[.:]?|第 \d+ (层|种摆法。)|(图案|情形) \d+：")
_SUMMARY = re.compile("Add up these bounds|a weighted sum of|The proof holds the other")


def is_complete(english: str) -> bool:
    """Whether an explanation gives every step, so that a reader needs no proof file."""
    return not _SUMMARY.search(english)


def sections(explanation: str) -> list[tuple[str, str]]:
    """The text before the first part, and then each part under its title. The claim is left out."""
    opening, *rest = _PART.split(explanation.rpartition("\n")[0] + "\n")
    return [("", opening), *zip(rest[::2], rest[1::2], strict=True)]


def parts_of(text: str, origin: int) -> list[Part]:
    parts: list[Part] = []
    follows_gap = False
    for indent, group in groupby(text.splitlines(), _indent):
        lines = [line.strip() for line in group]
        if indent is None:
            follows_gap = True
            continue
        if indent:
            _add(parts, _display(lines, origin))
        else:
            parts += _prose(lines, follows_gap)
        follows_gap = False
    return parts


def _indent(line: str) -> bool | None:
    return line.startswith("    ") if line else None


def _prose(lines: Sequence[str], opens_with_claim: bool) -> Iterator[Paragraph]:
    """After a gap comes the statement of a lemma."""
    lead = ""
    body: list[str] = []
    for place, line in enumerate(lines):
        is_claim = opens_with_claim and place == 0 and line[-1] in ".。"
        label = _LABEL.match(line)
        if opening := line if is_claim else label and label[0]:
            if lead or body:
                yield Paragraph(shown(sentences(*body)), lead)
            lead, body = opening, []
        body.append(line.removeprefix(opening or "").strip())
    yield Paragraph(shown(sentences(*body)), lead)


def _display(lines: Sequence[str], origin: int) -> Part:
    rows = [line.split() for line in lines]
    if all(_CELL.fullmatch(word) for row in rows for word in row):
        cells = [[SIGNS.get(word, word) for word in row] for row in rows]
        return Figure([Grid(cells, corner=(origin, origin))])
    if all(word.isdigit() for word in rows[0]):
        # A triangle of numbers, each row after its name.
        body = [[name[:-1], *[""] * (len(rows[0]) - len(row)), *row] for name, *row in rows[1:]]
        return Table([["a \\ b", *rows[0]], *body])
    return Items(lines)


def _add(parts: list[Part], part: Part) -> None:
    """A board takes the label before it as its title, and joins the boards before that."""
    label = parts[-1] if parts else None
    title = isinstance(label, Paragraph) and not label.text and _LABEL.fullmatch(label.lead)
    if not (title and isinstance(part, Figure)):
        parts.append(part)
        return
    grid = part.grids[0]._replace(title=title[0].rstrip(":："))
    parts.pop()
    if parts and isinstance(parts[-1], Figure):
        parts[-1].grids.append(grid)
    else:
        parts.append(Figure([grid]))
