"""The text formats that store coordinates: DhtmlXQ (东萍) and CCBridge's XML, CBF."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from xml.etree import ElementTree

from qipan._core.language import Message, recognised, template
from qipan._core.text import narrow
from qipan.errors import InputError
from qipan.xiangqi._board import Board
from qipan.xiangqi._fen import START_FEN
from qipan.xiangqi._pieces import Color, InvalidMoveError, Move
from qipan.xiangqi._records.formats.assembly import (
    RESULTS,
    Link,
    assemble,
    from_top,
    grid_of,
    linked_steps,
    tidy,
)
from qipan.xiangqi._records.formats.pending import Pending
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.tags import result_of
from qipan.xiangqi._records.tree import Branching, Node, steps_of

_DHTMLXQ_TAGS = {
    "title": "Title",
    "event": "Event",
    "date": "Date",
    "place": "Site",
    "round": "Round",
    "group": "Section",
    "table": "Board",
    "red": "Red",
    "redteam": "RedTeam",
    "redrating": "RedRating",
    "redtime": "RedTime",
    "black": "Black",
    "blackteam": "BlackTeam",
    "blackrating": "BlackRating",
    "blacktime": "BlackTime",
    "timerule": "TimeControl",
    "open": "Opening",
    "class": "Category",
    "remark": "Annotator",
    "author": "Author",
}
_CBF_TAGS = {
    "Name": "Title",
    "From": "Source",
    "Contest": "Event",
    "Group": "Section",
    "Table": "Board",
    "TimeRule": "TimeControl",
    "Referee": "Arbiter",
    "Commentator": "Annotator",
    "Creator": "Author",
    **{tag: tag for tag in ("Round", "Date", "Site", "Recorder", "ECCO")},
    **{
        side + detail: side + detail
        for side in ("Red", "Black")
        for detail in ("", "Team", "Time", "Rating")
    },
}
_DHTMLXQ_MARK = re.compile(r"\[(/?)(?:DhtmlXQ_|(?=\d+_\d+_\d+\]))(\w+)\]", re.IGNORECASE)
_DHTMLXQ_EDGE = re.compile(r"\[(/?)DhtmlXQ(?:HTML)?\]", re.IGNORECASE)
_BRANCH = re.compile(r"(?:move_)?(\d{1,9})_(\d{1,9})_(\d{1,9})")
_COMMENT = re.compile(r"comment(?:(\d{1,9})_)?(\d{1,9})")


_Marks = list[tuple[str, str, str]]


def read_dhtmlxq(lines: Iterable[str]) -> Iterator[Pending]:
    """Each `[DhtmlXQ]` block, wherever it stands in a page or a forum post.

    A page may leave a field of its block empty, and set it in a script before or after the block.
    """
    held: _Marks = []
    is_block = is_filled = False
    for marks, in_block in _pieces(lines):
        fills = bool(held) and in_block != is_block and not is_filled and _fit(held, marks)
        if held and not fills:
            yield partial(_dhtmlxq_game, held)
        held, is_block, is_filled = held + marks if fills else marks, in_block, fills
    if held:
        yield partial(_dhtmlxq_game, held)


def _pieces(lines: Iterable[str]) -> Iterator[tuple[_Marks, bool]]:
    """The marks of each block, and of each stretch between blocks that has any."""
    piece: list[str] = []
    in_block = False
    for line in chain(lines, ["[/DhtmlXQ]"]):
        first, *rest = _DHTMLXQ_EDGE.split(line)
        piece.append(first)
        for closing, text in zip(rest[::2], rest[1::2], strict=True):
            if parts := _DHTMLXQ_MARK.split("\n".join(piece))[1:]:
                yield list(zip(parts[0::3], parts[1::3], parts[2::3], strict=True)), in_block
            piece, in_block = [text], not closing


def _fields(marks: _Marks) -> dict[str, str]:
    # Closing marks are often misspelt, so a field runs to the next mark of any kind.
    return {name.lower(): text.strip() for end, name, text in marks if not end and text.strip()}


def _fit(one: _Marks, other: _Marks) -> bool:
    fields = _fields(one)
    return all(fields.get(name, text) == text for name, text in _fields(other).items())


def _dhtmlxq_game(marks: _Marks) -> Game | Page:
    if not marks[-1][0]:
        raise InputError(
            Message("the record is cut short in its field {field}", field=marks[-1][1])
        )
    fields = _fields(marks)
    tags = {tag: fields.get(name, "") for name, tag in _DHTMLXQ_TAGS.items()}
    tags["Result"] = result_of(fields.get("result", ""))
    if points := _digits(fields.get("binit", "")):
        if not re.fullmatch("[0-9]{64}", points):
            raise InputError(Message("the field binit must hold 64 digits"))
        grid = grid_of(from_top(int(points[at]), int(points[at + 1])) for at in range(0, 64, 2))
        turn = Color.RED
    else:
        grid, turn = _standard_start(fields.get("fen"))
    root = _dhtmlxq_tree(fields)
    return assemble(grid, turn, tags, root.comment, steps_of(root))


def _dhtmlxq_tree(fields: dict[str, str]) -> Branching:
    """Branch 0 is the main line. The field `move_P_N_B` is branch B, which leaves P at ply N."""
    root = Branching()
    branches = {0: _extend([root], fields.get("movelist", ""))}
    named = [match for name in fields if (match := _BRANCH.fullmatch(name))]
    for match in sorted(named, key=lambda match: int(match[3])):
        parent, ply, number = map(int, match.groups())
        if not 1 <= ply <= len(branches.get(parent, ())):
            raise InputError(
                Message("the variation {name} leaves from a move that is not there", name=match[0])
            )
        branches[number] = _extend(branches[parent][:ply], fields[match[0]])
    for name, text in fields.items():
        if match := _COMMENT.fullmatch(name):
            line = branches.get(int(match[1] or 0), [root])
            line[min(int(match[2]), len(line) - 1)].comment += tidy(text.replace("||", "\n"))
    return root


def _extend(line: list[Branching], moves: str) -> list[Branching]:
    digits = _digits(moves)
    for at in range(0, len(digits), 4):
        node = Node(_move(digits[at : at + 4], len(line)))
        line[-1].variations.append(node)
        line.append(node)
    return line


def read_cbf(lines: Iterable[str]) -> Game | Page:
    text = "\n".join(lines)
    # Starting at the record leaves out declarations of entities, and of a stale encoding.
    text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "", text[text.find("<ChineseChessRecord") :])
    try:
        record = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        fault = recognised(
            str(error),
            template("unclosed token: line {line}, column {column}"),
            template("no element found: line {line}, column {column}"),
            template("mismatched tag: line {line}, column {column}"),
            template("undefined entity: line {line}, column {column}"),
            template("not well-formed (invalid token): line {line}, column {column}"),
        )
        raise InputError(
            Message("the CBF record is not well-formed XML: {error}", error=fault)
        ) from None
    head = {field.tag: (field.text or "").strip() for field in record.iterfind("Head/*")}
    tags = {tag: head.get(name, "") for name, tag in _CBF_TAGS.items()}
    tags["Result"] = {str(code): result for code, result in RESULTS.items()}.get(
        head.get("RecordResult", ""), ""
    )
    moves = record.findall("MoveList/Move")[::-1]
    opening = moves.pop().text if moves and moves[-1].get("value") == "00-00" else ""
    count = len(moves)

    def next_link() -> Link:
        if not moves:
            raise InputError(Message("the record is cut short: a variation is missing"))
        element = moves.pop()
        move = _move(_digits(element.get("value", "")).replace("-", ""), count - len(moves))
        continued = bool(moves) and element.get("end") != "1"
        return move, tidy(element.text or ""), continued, element.get("branch") == "1"

    steps = list(linked_steps(next_link)) if moves else []
    if moves:
        raise InputError(
            Message("{moves} moves stand after the record's last variation", moves=len(moves))
        )
    return assemble(*_standard_start(head.get("FEN")), tags, tidy(opening or ""), steps)


def _standard_start(fen: str | None) -> tuple[bytes, Color]:
    board = Board(fen or START_FEN)
    if not board.is_standard:
        raise InputError(Message("this format holds only games on the standard board"))
    return board.grid(), board.turn


def _digits(text: str) -> str:
    return "".join(narrow(text).split())


def _move(digits: str, ply: int) -> Move:
    if not re.fullmatch("[0-9]{4}", digits):
        raise InvalidMoveError(
            Message(
                "move {number}: {digits!r:.40} is not four digits",
                number=(ply + 1) // 2,
                digits=digits,
            )
        )
    file, row, end_file, end_row = map(int, digits)
    return Move(from_top(file, row), from_top(end_file, end_row))
