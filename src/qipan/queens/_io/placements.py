"""Placements to be checked: grids, JSON, bare numbers as judges print them, and Qipan's answers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.notices import notice
from qipan._core.tables import Line
from qipan.errors import InputError
from qipan.queens._io.formats import is_json, is_param, json_fields, parse_param
from qipan.queens._io.grids import body_of, grids_in, puzzle_of
from qipan.queens._puzzle import integer_array

_Numbers = NDArray[np.int64]

_PUNCTUATION = str.maketrans(dict.fromkeys("()[]{},;|\t", " "))
_NOT_A_NUMBER = re.compile(r"[^0-9 \n-]|-(?!1\b)|(?<=[0-9])-")
_DIGITS_AND_SPACES = str.maketrans("", "", "0123456789 \n")
_PIECE = re.compile(r".{1,1000000}\S*", re.DOTALL)  # Ctrl-C is heard between pieces.
_LABEL = re.compile(r"^[^\n:]{1,30}:(?=[\s(\[{]*\d+[ ,]+\d[\d ,()\[\]{}]*$)", re.MULTILINE)
_ANSWER = re.compile(
    r"^n=(\d{1,12}):(?: |(?=[一-龥]))"
    r"(?:(?:solved; each row's column|有解;各行皇后所在的列):\n(.*))?",
    re.MULTILINE,
)
_SMALLEST_BOARD = 4
_SHORT = 1 << 22


class Unchecked(NamedTuple):
    """A placement as it was written down. Without `n`, it has an entry for each row."""

    queens: NDArray[np.integer]
    n: int | None = None
    origin: int = 0


def placements_in(text: str, origin: int) -> Iterator[Unchecked]:
    """Each placement in normalised text, which has at least one. Numbers count from `origin`."""
    if is_json(text):
        yield from map(_placement_in, _json_objects(text))
    elif is_answer(text):
        yield from _answers(text)
    elif is_param(text):
        puzzle = parse_param(text, None)
        yield Unchecked(puzzle.given, puzzle.n)
    elif len(text) > _SHORT and re.search(r"[2-9]\d \d", text[-1000:]) and text[0].isdecimal():
        yield from _numbered(text, origin)  # Millions of numbers are spared the search for a grid.
    elif _is_grid(lines := body_of(_LABEL.sub("", text))):
        yield from _drawn(lines)
    else:
        by_number = dict(lines)
        body = "\n".join(by_number.get(at, "") for at in range(1, lines[-1].number + 1))
        yield from _numbered(body, origin)


def is_answer(text: str) -> bool:
    return _ANSWER.match(text.lstrip()) is not None


def _answers(text: str) -> Iterator[Unchecked]:
    """What `find` and `complete` print. A diagram that differs from its columns is checked too."""
    _, *parts = _ANSWER.split(text.lstrip())
    for n, listed, rest in zip(map(int, parts[0::3]), parts[1::3], parts[2::3], strict=True):
        diagram = rest if listed is not None else rest.partition("\n")[2]
        drawn = list(_drawn(body_of(diagram))) if diagram.strip() else []
        if listed is not None:
            columns = _numbers(listed)
            origin = int(columns.max(initial=0) == n > 0 and columns.min() > 0)
            yield Unchecked(columns, n, origin)
            squares = [
                [row, column - origin] for row, column in enumerate(columns[: bool(drawn) * n])
            ]
            drawn = [each for each in drawn if each.queens.tolist() != squares]
        elif not drawn:
            raise InputError(Message("the answer for n={n} holds no placement", n=n))
        yield from drawn


def _json_objects(text: str) -> Iterator[dict[str, object]]:
    if text.count("{") == 1:
        yield json_fields(text)
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield json_fields(line, number)


def _placement_in(fields: dict[str, object]) -> Unchecked:
    if "queens" not in fields:
        raise InputError(Message("it has no queens to check"))
    queens = integer_array(fields["queens"], Message("queens must be whole numbers"))
    return Unchecked(queens, whole_number(fields.get("n", len(queens)), "n"))


def _is_grid(lines: list[Line]) -> bool:
    """Whether it has a grid's marks, or is rows of zeros, ones and empty cells."""
    text = "\n".join(line.text for line in lines)
    if re.search("[q♛♕后·]", text) or not re.search("[0-9]", text):
        return True
    if re.search(r"\d[ ,;\t|]+([2-9]|\d\d)", text[-min(len(text) // 4, 1000) :]):
        return False
    try:
        rows = grids_in(lines)[0]
    except InputError:
        return False
    return len(rows) > 2 and all(len(row.text) > 2 and not row.text.strip("01 .") for row in rows)


def _drawn(lines: list[Line]) -> Iterator[Unchecked]:
    for rows in grids_in(lines):
        puzzle = puzzle_of(rows, "queens")
        if not len(puzzle.given) and len(puzzle.blocked) == puzzle.n:
            notice(
                Message("x, # and * are read as blocked squares: if they are the queens, write Q")
            )
        yield Unchecked(puzzle.given, puzzle.n)


def _numbered(text: str, origin: int) -> Iterator[Unchecked]:
    """Columns, on any lines; or (row, column) pairs; or a whole placement on each line."""
    numbers = _numbers(text.translate(_PUNCTUATION))
    # Brackets around each pair or placement serve as line ends.
    groups = text.translate(_PUNCTUATION | str.maketrans("])}", "\n\n\n")).split("\n")
    widths = [_count_words(group) for group in groups if group and not group.isspace()]
    n = None
    if _begins_with_size(numbers, widths):
        n, numbers, widths = int(numbers[0]), numbers[1:], widths[1:]
        notice(
            Message(
                "the first line is read as the size, {n}; on one line it would be a column", n=n
            )
        )
    if _ends_with_count(numbers, widths):
        notice(
            Message(
                "the last line, {number}, is read as a count of placements, and not checked",
                number=numbers[-1],
            )
        )
        numbers, widths = numbers[:-1], widths[:-1]
    if len(set(widths)) == 1 and widths[0] == 2 and len(widths) + bool(n) > 1:
        yield Unchecked(numbers.reshape(-1, 2), n, origin)
    elif _are_placements(numbers, widths):
        yield from (Unchecked(queens, n, origin) for queens in numbers.reshape(len(widths), -1))
    elif max(widths, default=1) == 1 or len(widths) == 1 or not _repeats(numbers):
        yield Unchecked(numbers, n, origin)
    elif min(widths) >= _SMALLEST_BOARD and numbers.max() <= max(widths):
        lines = np.split(numbers, np.cumsum(widths[:-1]))
        yield from (Unchecked(queens, n, origin) for queens in lines)
    else:
        notice(
            Message(
                "all {numbers:,} numbers are read as the columns of one placement; for pairs, or "
                "for several placements, give every line as many numbers as the others",
                numbers=len(numbers),
            )
        )
        yield Unchecked(numbers, n, origin)


def _count_words(group: str) -> int:
    return len(group.split()) if len(group) < _SHORT else len(_numbers(group))


def _are_placements(numbers: _Numbers, widths: list[int]) -> bool:
    return len(set(widths)) == 1 and max(_SMALLEST_BOARD, numbers.max()) <= widths[0]


def _repeats(numbers: _Numbers) -> bool:
    """Whether they cannot be the columns of one solution."""
    return len(np.unique(numbers)) < len(numbers) or numbers.max() > len(numbers)


def _begins_with_size(numbers: _Numbers, widths: list[int]) -> bool:
    if len(widths) < 2 or widths[0] != 1 or numbers[0] < 1:
        return False
    if set(widths[1:]) == {1}:
        return numbers[0] == len(widths) - 1 and _repeats(numbers)
    if set(widths[1:]) == {2}:
        return bool(len(widths) - 1 <= numbers[0] >= numbers[1:].max())
    return numbers[0] in (widths[1], len(numbers) - 1)


def _ends_with_count(numbers: _Numbers, widths: list[int]) -> bool:
    """Judges print some or all of the solutions, and then how many there are."""
    listed = len(widths) - 1
    if listed < 1 or widths[-1] != 1 or not _are_placements(numbers[:-1], widths[:-1]):
        return False
    return bool(numbers[-1] == listed or numbers[-1] > listed > 1) and _repeats(numbers)


def _numbers(text: str) -> _Numbers:
    # The pattern is slow on a huge file, which seldom has anything for it to look at.
    if text.translate(_DIGITS_AND_SPACES) and (stray := _NOT_A_NUMBER.search(text)):
        line = text.count("\n", 0, stray.start()) + 1
        word = text[stray.start() : stray.start() + 20].split(" ")[0].split("\n")[0]
        raise InputError(
            Message("line {line}: {word!r} is not a row or a column", line=line, word=word)
        )
    pieces = (piece[0] for piece in _PIECE.finditer(text) if not piece[0].isspace())
    return np.concatenate(
        [np.zeros(0, np.int64), *(np.fromstring(piece, np.int64, sep=" ") for piece in pieces)]
    )
