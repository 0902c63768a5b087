"""A board drawn square by square."""

import re

import numpy as np

from qipan._core.arguments import one_of
from qipan._core.language import Counted, Message
from qipan._core.notices import notice
from qipan._core.tables import VACANT, Line, read_grid, table_lines, without_titles
from qipan.errors import InputError
from qipan.queens._puzzle import Puzzle

_QUEENS, _BLOCKED, _FREE = "q♛♕后g!", "x#×*", ".·-_"
MARKS = _QUEENS + _BLOCKED + _FREE + "01"
# What a 1 and a 0 stand for.
ONES = {"queens": ("q", "."), "free": (".", "x"), "blocked": ("x", ".")}

_PLAIN = str.maketrans(
    dict.fromkeys(_QUEENS, "q") | dict.fromkeys(_BLOCKED, "x") | dict.fromkeys(_FREE + VACANT, ".")
)
_ROW_BREAK = re.compile(r"[\]}]\s*,?\s*[\[{]|(?<=[^\s'\"\[]{2}['\"])\s*,")
_LIST_PUNCTUATION = str.maketrans("", "", "[]{},'")
_OWN_LINES = re.compile(r"n=\d+:[ 一-龥]|g given queen|! conflict|[g!] [一-龥]|n *= *\d+ *$")


def body_of(text: str) -> list[Line]:
    """The lines of a grid or of a list of numbers."""
    if re.match(r"\s*[\[{]", text) and not re.search(r"[2-9]|-1", text):
        # A program's list of rows, as strings or as lists.
        text = _ROW_BREAK.sub("\n", text.replace("\n", "")).translate(_LIST_PUNCTUATION)
    return without_titles(table_lines(text), MARKS, _OWN_LINES)


def grids_in(lines: list[Line]) -> list[list[Line]]:
    """Several square boards, or else one, whose rows blank lines may divide."""
    written = [line for line in lines if line.text.strip(" ;,\t")]
    if len(written) > 2 and written[0].text.strip(" ;,\t") == str(len(written) - 1):
        lines = [line for line in lines if line != written[0]]  # The size, as judges give it.
    blocks = read_grid(lines, _FREE + "0")
    if all(len(block) == len(row.text) > 1 for block in blocks for row in block) and blocks:
        return blocks
    return [_squared([row for block in blocks for row in block])]


def _squared(rows: list[Line]) -> list[Line]:
    """A spreadsheet may save empty cells beyond the board."""
    if len(widths := {len(row.text) for row in rows}) != 1 or (n := min(*widths, len(rows))) < 2:
        return rows
    if widths == {len(rows)} or any(row.text[n:].strip() for row in rows):
        return rows
    spare = len(rows) - n
    above, below = (
        not "".join(row.text for row in part).strip() for part in (rows[:spare], rows[n:])
    )
    if spare and above == below:
        return rows
    notice(Message("empty cells beyond a board of {n} by {n} are passed over", n=n))
    return [Line(row.number, row.text[:n]) for row in (rows[:n] if below else rows[spare:])]


def puzzle_of(rows: list[Line], ones: str | None) -> Puzzle:
    """`q` is a queen, `x` a blocked square and `.` a free one."""
    one_of(ones, "ones", (None, *ONES))
    n = len(rows)
    if n == 0:
        raise InputError(Message("puzzle::it is empty"))
    for number, marks in rows:
        if stray := re.search(f"[^{re.escape(MARKS)}{VACANT}]", marks):
            raise InputError(
                Message(
                    "line {number}: {sign!r} is not Q (a queen), x or # (blocked) or . (free)",
                    number=number,
                    sign=stray[0],
                )
            )
    for number, marks in rows:
        if len(marks) != n:
            raise InputError(
                Message(
                    "line {number} has {squares} squares, but the board has {n} rows and must be "
                    "square",
                    number=number,
                    squares=len(marks),
                    n=n,
                )
            )
    signs = "".join(row.text for row in rows)
    one, nought = ONES[ones or "queens"]
    digits = str.maketrans({"1": one, "0": nought, VACANT: nought if "0" not in signs else "."})
    grid = np.frombuffer(signs.translate(digits).translate(_PLAIN).encode(), np.uint8).reshape(n, n)
    puzzle = Puzzle(n, given=np.argwhere(grid == ord("q")), blocked=np.argwhere(grid == ord("x")))
    if ones is None and "1" in signs and _clash(puzzle):
        notice(
            Message(
                "each 1 is read as a queen, which makes {queens} on {rows}; --ones free or --ones "
                "blocked reads it the other way",
                queens=Counted("{count:,} queen", "{count:,} queens", len(puzzle.given)),
                rows=Counted("{count:,} row", "{count:,} rows", n),
            )
        )
    return puzzle


def _clash(puzzle: Puzzle) -> bool:
    rows, columns = puzzle.given.T
    lines = (rows, columns, rows + columns, rows - columns)
    return any(len(np.unique(line)) < len(line) for line in lines)
