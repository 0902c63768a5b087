"""Boards and lists as people type them, draw them with borders, or save them from a spreadsheet."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from qipan._core.language import Message
from qipan._core.notices import notice
from qipan._core.text import DOUBLE_BYTE, UNICODE, decode, encoding_of
from qipan.errors import InputError

VACANT = " "
"""Stands for a spreadsheet's cell that has nothing in it."""

_SEPARATORS = "|;,\t"
_UPRIGHTS = str.maketrans("│┃║", "|||", '"')
_BORDER = re.compile(r"(?=.*[-=─━═])(?=.*([+=─━═]|\|.*(---|:-|-:)))[-+=:|\s─-╿]+")
_WHOLE_FLOAT = re.compile(r"(?<![\d.])\d{1,12}(?:(?:\.\d+)?e\+\d\d?|\.0+)(?![\d.])")
_DECIMAL_COMMA = re.compile(r"(?<=\d),0+(?=[;\s]|$)")
_WORD = re.compile(r"[^\W\d_]")
_QUOTED_CHARACTERS = 30


class Line(NamedTuple):
    number: int
    text: str


def board_encoding(data: bytes) -> str:
    """A board has no prose to tell GBK from Big5 by, but its marks are in only one of them."""
    marked = [each for each in DOUBLE_BYTE if any(sign.encode(each) in data for sign in "×○●■·")]
    return encoding_of(data, [*UNICODE, *(marked or DOUBLE_BYTE)])


def board_text(data: bytes, name: str, encoding: str | None) -> str:
    return decode(data, name, encoding or (None if data.isascii() else board_encoding(data)))


def table_lines(text: str) -> list[Line]:
    """The lines of lower-case text, without quotes, borders, fences and `sep=`. `1.0` is `1`."""
    text = _WHOLE_FLOAT.sub(lambda number: f"{float(number[0]):.15g}", text.translate(_UPRIGHTS))
    if re.search(r"\d,0+;\d,0", text):
        text = _DECIMAL_COMMA.sub("", text)
    return [
        Line(number, line)
        for number, line in enumerate(text.splitlines(), 1)
        if not line.startswith(("sep=", "```")) and not _BORDER.fullmatch(line)
    ]


def without_titles(lines: list[Line], marks: str, known: re.Pattern[str]) -> list[Line]:
    """Blanks the lines of words above and below the table, and numbered ones between its parts.

    `marks` are the signs of its cells. Each such line is reported, unless it is a `known` one.
    """
    wordy = {line for line in lines if known.match(line.text) or _is_wordy(line.text, marks)}
    rows = [line.number for line in lines if line not in wordy and line.text.strip(" ;,\t")]
    if not rows:
        return lines
    titles = [
        line
        for line in sorted(wordy)
        if line.number < rows[0] or not line.text.lstrip()[:1].isdecimal()
        if not rows[0] < line.number < rows[-1] or re.search(r"\d", line.text)
    ]
    if unknown := [line for line in titles if not known.match(line.text)]:
        number, words = unknown[0].number, unknown[0].text.strip(" ;,\t")[:_QUOTED_CHARACTERS]
        more = len(unknown) - 1
        notice(
            Message(
                "line {number} is passed over as a title, as are {more:,} more: {words!r}",
                number=number,
                more=more,
                words=words,
            )
            if more
            else Message(
                "line {number} is passed over as a title: {words!r}", number=number, words=words
            )
        )
    numbers = {line.number for line in titles}
    return [Line(line.number, "") if line.number in numbers else line for line in lines]


def _is_wordy(text: str, marks: str) -> bool:
    """A row with a slip of the hand in it is not: its error must be heard."""
    if not _WORD.search(text) or _are_labels(text.translate(str.maketrans("|;,", "   ")).split()):
        return False
    fields = [field.strip() for field in re.split("[|;,\t]", text) if field.strip()]
    words = fields if len(fields) > 1 else text.split()
    cells = sum(word.isdecimal() or not word.strip(marks) for word in words)
    if 2 * cells >= len(words) and (len(fields) > 1 or cells > 2):
        return False
    signs = [sign for sign in text if sign.isalnum() or sign in marks]
    letters = sum(
        1 if sign.isascii() else 2 for sign in signs if sign.isalpha() and sign not in marks
    )
    return letters >= 2 and 3 * letters > len(signs)


def read_grid(lines: list[Line], blanks: str) -> list[list[Line]]:
    """The blocks that blank lines divide, each a list of rows with one character for each cell.

    Numbers or letters that label the rows and columns are left out. A cell with nothing in it is
    `VACANT`. Where the grid has one of the `blanks` to say so, such cells round it are margin.
    """
    filled = [line.text.strip(" ") for line in lines if line.text.strip(" ")]
    # Bars on every line are a frame; otherwise they divide cells, which may be empty.
    framed = [all(text[at] == "|" for text in filled if "|" in text) for at in (0, -1)]
    blocks = [
        part
        for has_text, group in groupby(lines, lambda line: bool(line.text.strip(" ")))
        if has_text
        for part in _without_labels([(line.number, _fields(line.text, *framed)) for line in group])
    ]
    rows = [[Line(number, _cells(number, fields)) for number, fields in block] for block in blocks]
    if any(blank in row.text for block in rows for row in block for blank in blanks):
        return [part for block in rows for part in _without_margin(block)]
    return rows


_Fields = tuple[int, list[str]]


def _fields(text: str, left_frame: bool, right_frame: bool) -> list[str]:
    text = text.strip(" ")
    separator = next((sign for sign in _SEPARATORS if sign in text), None)
    if separator == "|":
        text = text[left_frame : len(text) - right_frame]
    fields = [field.strip() for field in text.split(separator)]
    written = [field for field in fields if field]
    if len(written) == 1 and len(written[0]) > 1:  # A whole row in one cell.
        return written[0].split()
    return fields


def _are_labels(fields: list[str]) -> bool:
    """Whether they count up or down in numbers or letters, with one end at 0, 1 or a."""
    if all(field.isdecimal() and len(field) < 9 for field in fields):
        values = list(map(int, fields))
    elif all(len(field) == 1 and "a" <= field <= "z" for field in fields):
        values = [ord(field) - ord("a") + 1 for field in fields]
    else:
        return False
    steps = {second - first for first, second in pairwise(values)}
    return bool(values) and min(values) <= 1 and steps in ({1}, {-1}, set())


def _without_labels(rows: list[_Fields]) -> list[list[_Fields]]:
    """Blocks that stand side by side, as printed layers do, come one after another."""
    head = [field for field in rows[0][1] if field]
    abreast = head.count(head[0]) if head else 1
    if abreast > 1 and len(head) > 2 * abreast and head == head[: len(head) // abreast] * abreast:
        each = len(head) // abreast
        if _are_labels(head[:each]) and all(len(row) == len(head) + abreast for _, row in rows[1:]):
            return [
                _unlabelled([(n, row[at : at + each + 1]) for n, row in rows[1:]], each)
                for at in range(0, abreast * (each + 1), each + 1)
            ]
    width = None
    for at in (0, -1):
        labels = [field for field in rows[at][1] if field]
        others = rows[1:] if at == 0 else rows[:-1]
        # Noughts and ones are labels only over rows that have one field more, for their own.
        is_plain = set(labels) - {"0", "1"} or (
            all(len(row) == len(labels) + 1 and all(row) for _, row in others)
            and any(not row[-1].isdecimal() for _, row in others)
        )
        if others and is_plain and _are_labels(labels):
            rows, width = others, len(labels)
    return [_unlabelled(rows, width)]


def _unlabelled(rows: list[_Fields], width: int | None) -> list[_Fields]:
    firsts = [row[0] if row else "" for _, row in rows]
    is_plain = set(firsts) - {"0", "1"} or all(len(row) - 1 == width for _, row in rows)
    if is_plain and _are_labels(firsts) and all(len(row) > 1 for _, row in rows):
        return [(number, row[1:]) for number, row in rows]
    return rows


def _cells(number: int, fields: list[str]) -> str:
    if all(len(field) <= 1 for field in fields):
        return "".join(field or VACANT for field in fields)
    if len(fields) > 1 and not all(fields):
        raise InputError(
            Message("line {number} must have at most one mark between separators", number=number)
        )
    return "".join("".join(fields).split())


def _without_margin(block: list[Line]) -> list[list[Line]]:
    left = min(len(row.text) - len(row.text.lstrip()) for row in block)
    right = max(len(row.text.rstrip()) for row in block)
    return [
        [Line(row.number, row.text[left:right]) for row in group]
        for has_marks, group in groupby(block, lambda row: bool(row.text.strip()))
        if has_marks
    ]
