"""Kind `queens`: a puzzle has no completion.

The steps are a tree in preorder. A number names an empty line: row r is r, and column c is n + c.
Its queen must stand on one of its free squares, and a subtree refutes each in turn, so a line with
no free square is a leaf. The other leaves are a clash, weights, and the spread of the diagonals.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from qipan.check import limits
from qipan.check._trusted.fields import Field
from qipan.check._trusted.proved import Pace, Proved

Square = tuple[int, int]


class Open(NamedTuple):
    """The lines that may still take a queen, as bit masks."""

    rows: int
    columns: int
    sums: int  # By row + column.
    differences: int  # By n - 1 + row - column.
    mirrored: int  # The same lines, by n - 1 - row + column.


class Puzzle:
    def __init__(self, claim: Field) -> None:
        n = self.n = claim["n"].integer(0, limits.QUEENS_SIDE)
        self.given, self.blocked = (_squares(claim[key], n) for key in ("given", "blocked"))
        self.sums = claim["sums"].integers(len(claim["sums"]), 0, 2 * n - 2)
        self.differences = claim["differences"].integers(len(claim["differences"]), 1 - n, n - 1)
        self._blocked_on: dict[int, list[int]] = defaultdict(list)
        for row, column in self.blocked:
            self._blocked_on[row].append(column)
            self._blocked_on[n + column].append(row)
        self._unblocked: dict[int, int] = {}

    def start(self) -> Open:
        n, diagonals = self.n, max(0, 2 * self.n - 1)
        differences = [*self.differences, *(row - column for row, column in self.given)]
        return Open(
            _all_but(n, (row for row, _ in self.given)),
            _all_but(n, (column for _, column in self.given)),
            _all_but(diagonals, [*self.sums, *(row + column for row, column in self.given)]),
            _all_but(diagonals, (n - 1 + difference for difference in differences)),
            _all_but(diagonals, (n - 1 - difference for difference in differences)),
        )

    def free_squares(self, lines: Open, line: int) -> list[Square] | None:
        """Those of a row or column, in order. None if it has its queen."""
        n = self.n
        if line not in self._unblocked:
            self._unblocked[line] = _all_but(n, self._blocked_on[line])
        free = self._unblocked[line]
        if line < n:
            free &= lines.columns & lines.sums >> line & lines.mirrored >> n - 1 - line
            return [(line, column) for column in _bits(free)] if lines.rows >> line & 1 else None
        column = line - n
        free &= lines.rows & lines.sums >> column & lines.differences >> n - 1 - column
        return [(row, column) for row in _bits(free)] if lines.columns >> column & 1 else None

    def after(self, lines: Open, row: int, column: int) -> Open:
        """For a queen on a free square."""
        return Open(
            lines.rows ^ 1 << row,
            lines.columns ^ 1 << column,
            lines.sums ^ 1 << row + column,
            lines.differences ^ 1 << self.n - 1 + row - column,
            lines.mirrored ^ 1 << self.n - 1 - row + column,
        )


def check(proof: Field, pace: Pace) -> Proved:
    puzzle, steps = Puzzle(proof["claim"]), proof["steps"]
    n, cases = puzzle.n, [puzzle.start()]
    for step in steps:
        step.require(bool(cases), "comes after the last case")
        lines = cases.pop()
        if isinstance(step.value, dict):
            _check_leaf(puzzle, lines, step)
            continue
        squares = puzzle.free_squares(lines, step.integer(0, 2 * n - 1))
        if squares is None:
            step.fail("names a line that has its queen already")
        step.require(len(cases) + len(squares) <= len(steps), "has more cases than there are steps")
        cases += [puzzle.after(lines, *square) for square in reversed(squares)]
    steps.require(not cases, "end before every case is refuted")

    given, blocked = len(set(puzzle.given)), len(set(puzzle.blocked))
    excluded = len(set(puzzle.sums)) + len(set(puzzle.differences))
    return Proved(
        {
            key: proof["claim"][key].value
            for key in ("n", "given", "blocked", "sums", "differences")
        },
        f"Proved: the {n}×{n} board (given queens: {given}, blocked squares: {blocked}, excluded "
        f"diagonals: {excluded}) cannot be completed to {n} queens that do not attack each other.",
        f"已证明：该 {n}×{n} 棋盘（已放皇后 {given} 个，禁格 {blocked} 个，"
        f"禁用斜线 {excluded} 条）无法补全为互不攻击的 {n} 个皇后。",
    )


def _check_leaf(puzzle: Puzzle, lines: Open, step: Field) -> None:
    if "clash" in step:
        _check_clash(puzzle, step["clash"])
    elif "weights" in step:
        least, most = weigh(puzzle, lines, step["weights"])
        step.require(least > most, "the weights leave room for the queens")
    else:
        step.require(step["spread"].value is True, "must be a line, a clash, weights or the spread")
        step.require(lacks_diagonals(puzzle, lines), "the free diagonals can hold the queens")


def _check_clash(puzzle: Puzzle, clash: Field) -> None:
    squares = _squares(clash, puzzle.n)
    clash.require(set(squares) <= set(puzzle.given), "must name given queens")
    match squares:
        case [(row, column)]:
            excluded = row + column in puzzle.sums or row - column in puzzle.differences
            clash.require(excluded or (row, column) in puzzle.blocked, "is on an allowed square")
        case [one, other] if one != other:
            down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
            clash.require(0 in (down, across, down - across), "they do not attack each other")
        case _:
            clash.fail("must name one queen, or two")


def weigh(puzzle: Puzzle, lines: Open, weights: Field) -> tuple[int, int]:
    """The least and the most that the missing queens weigh, each the sum of her three lines.

    Each is at least her row's lightest square. They take each empty column, and no diagonal twice.
    """
    n = puzzle.n
    columns = weights["columns"].integers(n, -limits.INTEGER)
    sums, differences = (weights[key].integers(2 * n - 1) for key in ("sums", "differences"))
    least = 0
    for row in _bits(lines.rows):
        squares = puzzle.free_squares(lines, row) or []
        weighed = (columns[c] + sums[row + c] + differences[n - 1 + row - c] for _, c in squares)
        least += min(weighed, default=0)
    return least, sum(columns[c] for c in _bits(lines.columns)) + sum(sums) + sum(differences)


def lacks_diagonals(puzzle: Puzzle, lines: Open) -> bool:
    """From any centre, (r + c)² + (r − c)² = 2r² + 2c², whose sum over the missing queens is known.

    The centre is the mean of the empty rows and columns. Times `missing`, all stays whole.
    """
    rows, columns = _bits(lines.rows), _bits(lines.columns)
    missing, row, column = len(rows), sum(rows), sum(columns)

    def squares(numbers: list[int], centre: int) -> list[int]:
        return sorted((missing * number - centre) ** 2 for number in numbers)

    families = (
        squares(_bits(lines.sums), row + column),
        squares(_bits(lines.differences), row - column + missing * (puzzle.n - 1)),
    )
    if any(len(family) < missing for family in families):
        return True
    needed = 2 * sum(squares(rows, row) + squares(columns, column))
    least = sum(sum(family[:missing]) for family in families)
    most = sum(sum(family[len(family) - missing :]) for family in families)
    return not least <= needed <= most


def _squares(field: Field, n: int) -> list[Square]:
    return [(row, column) for row, column in (square.integers(2, 0, n - 1) for square in field)]


def _all_but(count: int, closed: Iterable[int]) -> int:
    digits = bytearray(b"1" * count + b"0")
    for bit in closed:
        digits[bit] = ord("0")
    return int(digits[::-1], 2)


def _bits(mask: int) -> list[int]:
    digits, found = bin(mask)[::-1], [-1]
    while (bit := digits.find("1", found[-1] + 1)) >= 0:
        found.append(bit)
    return found[1:]
