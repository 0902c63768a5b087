"""Boards as people type and save them: grids, CSV, lists of coordinates, and Qipan's own JSON."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from qipan._core.arguments import StrPath, one_of, whole_number
from qipan._core.files import display_name, read_bytes
from qipan._core.language import Message
from qipan._core.notices import about, notice
from qipan._core.tables import VACANT, Line, board_text, read_grid, table_lines, without_titles
from qipan._core.text import narrow
from qipan._core.words import clauses, dimensions, json_fault
from qipan.errors import InputError
from qipan.inarow._board import Board
from qipan.inarow._cells import (
    Cell,
    Cells,
    Shape,
    ShapeLike,
    require_listable,
    to_shape,
)

STONE, EMPTY, FIXED = "o", ".", "#"

# What a 1 and a 0 stand for.
ONES = {"stones": (STONE, EMPTY), "removed": (EMPTY, STONE)}

_STONES, _GAPS, _FIXED = "o●○★", ".·x×", "#■"
_MARKS = _STONES + _GAPS + _FIXED + "01"
_PLAIN = str.maketrans(
    dict.fromkeys(_STONES, STONE) | dict.fromkeys(_GAPS, EMPTY) | dict.fromkeys(_FIXED, FIXED)
)
_OWN_HEADING = re.compile(r"\s*(\d+(?:[×x]\d+)*), ?k=(\d+):(?: |(?=[一-龥]))")
_OWN_LINES = re.compile(
    rf"{_OWN_HEADING.pattern}|\S (stone|removed|empty|fixed stone|line that)\b|removed: |serving \d"
    r"|shown: |to list |layer \d|第 ?\d+ ?层"
    r"|\S (棋子|取走的棋子|空格|不可动的棋子|初值棋子|剩下的连珠)(?!\S)"
    r"|取走:|在 \d 个方向|图中只画出|要列出"
)
# Marks that some people use for a stone and others for a gap, if they meet on one board.
_UNCLEAR_PAIRS = (("0", "o"), ("0", "."), ("0", "·"), ("●", "○"), ("●", "o"))
_COLUMN_FIRST = re.compile(r"(col|列).*(row|行)")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_SHAPE_LINE = re.compile(r"\D*(\d+(?: *[x×*] *\d+)+)\D*")


def read_board(
    path: StrPath,
    k: int | None = None,
    *,
    shape: ShapeLike | None = None,
    origin: int = 0,
    ones: str | None = None,
    encoding: str | None = None,
) -> Board:
    """The board in a file, in any form that `parse_board` knows. `-` is standard input.

    Without `encoding`, the bytes tell. Raises `InputError` if the file cannot be read or holds no
    board.
    """
    text = board_text(read_bytes(path), display_name(path), encoding)
    with about(display_name(path)):
        return parse_board(text, k, shape=shape, origin=origin, ones=ones)


def parse_board(
    text: str,
    k: int | None = None,
    *,
    shape: ShapeLike | None = None,
    origin: int = 0,
    ones: str | None = None,
) -> Board:
    """A board from a grid, from CSV, from a list of its empty cells, or from an answer in JSON.

    In a grid `o` or `1` is a stone, `.` or `0` is empty, `#` must stay, and a blank line starts the
    next layer. A list counts from `origin`, and needs `shape` or a first line such as `6x7`. If
    `ones` is "removed" and not "stones", a 1 is a gap and a 0 a stone.

    Raises `InputError`, with the line at fault, and `LimitError` for too many cells.
    """
    if not isinstance(text, str):
        raise InputError(Message("a board's text must be a string, not {text!r:.40}", text=text))
    sides = None if shape is None else to_shape(shape)
    whole_number(origin, "origin", 0, 1)
    text = narrow(text).lower()
    one_of(ones, "ones", (None, *ONES))
    if text.lstrip().startswith("{"):
        board = _from_json(text)
    elif heading := _OWN_HEADING.match(text):
        board = _from_answer(text, to_shape(heading[1]), int(heading[2]))
    else:
        board = _from_lines(table_lines(text), sides, origin, ones)
    if sides and [side for side in sides if side > 1] != [side for side in board.shape if side > 1]:
        raise InputError(
            Message(
                "the board is {shape}, not {sides}",
                shape=dimensions(board.shape),
                sides=dimensions(sides),
            )
        )
    return board if k is None else Board(board.shape, k, board.empty, board.fixed)


def parse_cell(text: str, shape: Shape, origin: int = 0) -> Cell:
    """One cell, from text such as `2,3` or `(2, 3)`."""
    cells = _cells_in(narrow(text), shape, origin)
    if len(cells) != 1:
        raise InputError(
            Message(
                "{text!r:.40} is not one cell of a {shape} board",
                text=text,
                shape=dimensions(shape),
            )
        )
    return cells[0]


def _from_answer(text: str, shape: Shape, k: int) -> Board:
    """What a command printed, in which `*` is a stone of the line that is left."""
    refusal = InputError(
        Message("this answer does not show its whole board: save that with -o or --json")
    )
    try:
        drawn = _from_grid(table_lines(text.replace("*", STONE)), None)
    except InputError:
        raise refusal from None
    if drawn.size != math.prod(shape):
        raise refusal
    empty, fixed = (
        Cells.where(cells.mask().reshape(shape)) for cells in (drawn.empty, drawn.fixed)
    )
    return Board(shape, k, empty, fixed)


def _from_lines(lines: list[Line], shape: Shape | None, origin: int, ones: str | None) -> Board:
    filled = [Line(number, text) for number, line in lines if (text := line.strip(",;|\t "))]
    if filled and (heading := _SHAPE_LINE.fullmatch(filled[0].text)):
        shape, first = to_shape(heading[1]), filled.pop(0)
        lines = [line for line in lines if line.number > first.number]
    if shape is None:
        if not filled:
            raise InputError(Message("there is no board: the text is empty"))
        return _from_grid(lines, ones)
    if (filled and not re.search(r"[\d\]]", filled[-1].text)) or any(
        "○" in line for _, line in filled
    ):
        return _from_grid(lines, ones)
    # Numbers could be either; a grid of the right size is meant as a grid.
    if filled and not re.search(r"[(\[]|.[2-9]\d*\W*$", filled[-1].text):
        digits = [line for line in lines if not re.search(r"[^\W\d]{2}", line.text)]
        with suppress(InputError):
            rows = [row.text for block in read_grid(digits, "0") for row in block]
            if not "".join(rows).strip(_MARKS + VACANT) and sum(map(len, rows)) == math.prod(shape):
                return _from_grid(lines, ones)
    if not filled:
        notice(Message("no cell is listed, so every stone stays"))
    return _from_list(filled, shape, origin)


def _from_grid(lines: list[Line], ones: str | None) -> Board:
    blocks = read_grid(without_titles(lines, _MARKS, _OWN_LINES), ".·0")
    if not (layers := [rows for block in blocks if (rows := _without_empty_ends(block))]):
        raise InputError(Message("there is no board: the text is empty"))
    (first_number, first), height = layers[0][0], len(layers[0])
    for number, row in chain.from_iterable(layers):
        if stray := re.search(f"[^{_MARKS}{VACANT}]", row):
            fault = Message(
                "line {number} has {sign!r}, which is not o (a stone), . (empty) or # (a stone "
                "that must stay)",
                number=number,
                sign=stray[0],
            )
            advice = Message("a list of cells needs the board's shape")
            raise InputError(clauses(fault, advice) if re.search(r"\d", row) else fault)
        if len(row) != len(first):
            raise InputError(
                Message(
                    "the board is ragged: line {number} has {count} cells, and line {first_number} "
                    "has {first}",
                    number=number,
                    count=len(row),
                    first_number=first_number,
                    first=len(first),
                )
            )
    for layer in layers:
        if len(layer) != height:
            raise InputError(
                Message(
                    "the board is ragged: the layer at line {number} has {count} rows, and the "
                    "first has {height} (a blank line starts the next layer)",
                    number=layer[0].number,
                    count=len(layer),
                    height=height,
                )
            )
    shape = (len(layers), height, len(first))[len(layers) == 1 :]
    require_listable(shape)
    marks = _plain_marks("".join(row.text for layer in layers for row in layer), ones)
    grid = np.frombuffer(marks.encode(), np.uint8).reshape(shape)
    return Board(
        shape, empty=Cells.where(grid == ord(EMPTY)), fixed=Cells.where(grid == ord(FIXED))
    )


def _without_empty_ends(rows: list[Line]) -> list[Line]:
    written = [at for at, row in enumerate(rows) if row.text.strip()]
    return rows[written[0] : written[-1] + 1] if written else []


def _plain_marks(marks: str, ones: str | None) -> str:
    for one, other in _UNCLEAR_PAIRS:
        if one in marks and other in marks:
            raise InputError(
                Message(
                    "the board mixes {one!r} with {other!r}: use o and '.', or 1 and 0",
                    one=one,
                    other=other,
                )
            )
    if any(cross in marks for cross in "x×") and not set(marks) & set(f"{_STONES}1{VACANT}"):
        raise InputError(
            Message("x marks a removed stone, but the board has no other: use o for a stone")
        )
    if ones is None and 0 < marks.count("1") < marks.count("0") + marks.count(VACANT):
        notice(
            Message("each 1 is read as a stone; --ones removed reads it as a stone that is gone")
        )
    one, nought = ONES[ones or "stones"]
    marks = marks.translate(_PLAIN | str.maketrans("10", one + nought))
    if VACANT not in marks:
        return marks
    if STONE in marks and EMPTY in marks:
        raise InputError(
            Message("the board has marks for stones and for gaps, and also cells with neither")
        )
    if STONE not in marks and ones is None:
        notice(Message("each empty cell is read as a stone; to say otherwise write o and '.'"))
    return marks.replace(VACANT, EMPTY if STONE in marks else STONE)


def _from_list(lines: list[Line], shape: Shape, origin: int) -> Board:
    if lines and lines[0][1] == "[":  # Indented JSON spreads a cell over several lines.
        lines = [Line(lines[0][0], " ".join(line for _, line in lines))]

    def cells() -> Iterator[Cell]:
        started = False
        for number, line in lines:
            try:
                found = (
                    [] if line.startswith("#") and not started else _cells_in(line, shape, origin)
                )
            except InputError as error:
                raise InputError(
                    Message("line {number}: {error}", number=number, error=error)
                ) from None
            if started and not found and re.search(r"\w", line):
                raise InputError(
                    Message("line {number} holds no cell: {line!r:.40}", number=number, line=line)
                )
            if not found and _COLUMN_FIRST.search(line):
                raise InputError(
                    Message(
                        "line {number} puts columns before rows, but rows must come first",
                        number=number,
                    )
                )
            if not found and re.search(r"\w", line):
                notice(
                    Message(
                        "line {number} is passed over as a title: {line!r:.40}",
                        number=number,
                        line=line,
                    )
                )
            started = started or bool(found)
            yield from found

    return Board(shape, empty=cells())


def _cells_in(text: str, shape: Shape, origin: int) -> list[Cell]:
    """The cells in text such as `0 2`, `(0, 2), (1, 4)` or `[[0, 2], [1, 4]]`."""
    cells = []
    for group in re.findall(r"[(\[]([^()\[\]]*)[)\]]", text) or text.split(
        ";" if "," in text else "\n"
    ):
        if not (words := _NUMBER.findall(group)):
            continue
        if len(words) != len(shape) or any("." in word or len(word) > 20 for word in words):
            raise InputError(
                Message(
                    "{group!r:.40} is not a cell of {count} whole numbers",
                    group=group.strip(),
                    count=len(shape),
                )
            )
        cell = tuple(int(word) - origin for word in words)
        if not all(0 <= place < side for place, side in zip(cell, shape, strict=True)):
            raise InputError(
                Message(
                    "({words}) is not on a {shape} board, counting from {origin}",
                    words=", ".join(words),
                    shape=dimensions(shape),
                    origin=origin,
                )
            )
        cells.append(cell)
    return cells


def _from_json(text: str) -> Board:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            Message("the JSON is malformed: {error}", error=json_fault(error))
        ) from None
    lists = [record.get(key, []) for key in ("removed", "empty", "fixed")]
    if (
        "shape" not in record
        or "removed" not in record
        or not all(isinstance(cells, list) for cells in lists)
    ):
        raise InputError(Message("a board in JSON needs a shape and a list of the removed cells"))
    removed, empty, fixed = lists
    return Board(record["shape"], record.get("k", 5), removed + empty, fixed)
