"""Xiangqi's records and positions. Nothing here searches.

A position is a start, which is a FEN or the `game` of an earlier job, and the moves from it.
"""

import re
from collections.abc import Sequence
from copy import deepcopy
from pathlib import PurePosixPath

from qipan import draw, limits, xiangqi
from qipan._core.arguments import whole_number
from qipan._core.language import Message, current_language
from qipan._core.words import labelled
from qipan.errors import InputError
from qipan.serve._tasks.draw import drawing
from qipan.serve._tasks.work import Answer, Upload, Work, content, encoding, names, number
from qipan.xiangqi import Board, Color, Game, Node, Page

_WARNINGS_SHOWN = 100
_TAGS_SHOWN = ("Red", "Black", "Date", "Site", "Result")


def read(work: Work, files: Sequence[Upload]) -> Answer:
    """The games of some files. Each is kept under its number, and `book` has pages too."""
    games: list[Game] = []
    book: list[Game | Page] = []
    faults: list[object] = []
    for upload in files:
        records, errors = _read(upload, len(games))
        games += [record for record in records if isinstance(record, Game)]
        book += records
        name = upload["name"]
        faults += [labelled(name, each) if name else each for each in errors + work.warnings()]
    if not games:
        _refuse_as_fen(files)
        raise InputError(faults[0] if faults else Message("no position was given"))
    first, *others = games
    is_bare = not (others or faults or first.variations or first.title or first.comment)
    view = {
        "titles": [game.title for game in games],
        "fen": first.start if is_bare else None,
        "warnings": faults[:_WARNINGS_SHOWN],
        "warningCount": len(faults),
    }
    return Answer(lambda: view, {str(n): game for n, game in enumerate(games, 1)} | {"book": book})


def _refuse_as_fen(files: Sequence[Upload]) -> None:
    """The reader passes over a FEN that is badly misshapen, where the board says what is wrong."""
    for upload in files:
        text = "" if upload["name"] else content(upload).decode(errors="replace").strip()
        if re.fullmatch(r"\w+(/\w*){2,}.*", text, re.ASCII):
            Board(text)


def _read(upload: Upload, earlier: int) -> tuple[list[Game | Page], list[object]]:
    records: list[Game | Page] = []
    games: list[Game] = []
    errors: list[object] = []
    for record in xiangqi.read(
        content(upload), on_error=errors.append, encoding=encoding(upload), lenient=True
    ):
        records.append(record)
        if not isinstance(record, Game):
            continue
        games.append(record)
        total = earlier + len(games)
        whole_number(total, Message("the number of records"), limit=limits.WORKBENCH_RECORDS)
        place = Message("game {number}", number=record.index + 1)
        errors += [labelled(place, warning) for warning in record.warnings]
    if len(games) == 1 and not games[0].title and upload["name"]:
        games[0].tags["Title"] = PurePosixPath(upload["name"]).stem
    return records, errors


def position(
    work: Work,
    fen: str,
    moves: Sequence[str],
    ply: str | None,
    flipped: bool,
    goes_on: bool,
    setup: str | None,
) -> Answer:
    """The board after `ply` of the `moves`, after which the record's line `goes_on`."""
    game = record(work, fen)
    board = game.board()
    sides = max(board.files, board.ranks)
    whole_number(sides, Message("the board's side"), limit=limits.WORKBENCH_SIDE)
    if setup is not None:
        return _set_up(board, setup, flipped)
    line = _line(game, moves, goes_on)
    at = len(moves) if ply is None else min(number(ply, "ply"), len(line))
    view = _diagram(board, flipped) | {
        "title": game.title,
        "tags": {name: game.tags[name] for name in _TAGS_SHOWN if game.tags.get(name, "*") != "*"},
        "first": board.turn.value,
        "firstNumber": board.fullmove_number,
        "line": _listed(game, line),
        "ply": at,
    }
    for node in line[:at]:
        board.push(node.move)
    point = line[at - 1] if at else game
    termination, winner = board.outcome() or (None, None)
    view |= {
        "fen": board.fen(),
        "turn": board.turn.value,
        "comment": point.comment,
        "variations": names(dict.fromkeys(node.move for node in point.variations + line[at:][:1])),
        "legal": {
            str(move): xiangqi.write_move(board, move, notation()) for move in board.legal_moves
        },
        "check": str(board.general(board.turn)) if board.is_check() else None,
        "termination": termination,
        "winner": winner and winner.value,
    }
    return Answer(lambda: view)


def export(
    work: Work, fen: str, moves: Sequence[str], ply: int, flipped: bool, form: str
) -> Answer:
    """The record with the reader's `moves` added, as PGN, or a picture of it after `ply` moves."""
    game = deepcopy(record(work, fen))
    if form == "pgn":
        game.add_line(played(game.board(), moves).move_stack)
        return Answer(dict, files={"game.pgn": game.pgn(notation()).encode()})
    board = played(game.board(), moves[: number(ply, "ply")])
    return drawing(xiangqi.Snapshot(board, game, ply), form, flipped)


def move(work: Work, fen: str, moves: Sequence[str], text: str) -> Answer:
    """A move in any notation as its two squares, or the reason why it cannot be played."""
    board = played(record(work, fen).board(), [*moves, str(text)])
    return Answer(lambda: {"move": str(board.peek())})


def notation() -> str:
    return "chinese" if current_language() == "zh" else "wxf"


def record(work: Work, fen: str) -> Game:
    game: Game | None = work.shared("game")
    return Game(fen or xiangqi.START_FEN) if game is None else game


def played(board: Board, moves: Sequence[str]) -> Board:
    for each in moves:
        board.push(each)
    return board


def _line(game: Game, moves: Sequence[str], goes_on: bool) -> list[Node]:
    """A move that the record lacks gets a node of its own."""
    line: list[Node] = []
    for each in played(game.board(), moves).move_stack:
        recorded = (line[-1] if line else game).variations
        line.append(next((node for node in recorded if node.move == each), Node(each)))
    return line + list((line[-1] if line else game).main_line() if goes_on else ())


def _listed(game: Game, line: Sequence[Node]) -> list[dict[str, object]]:
    written = xiangqi.write_line(game.board(), [node.move for node in line], notation())
    return [
        {
            "move": str(node.move),
            "name": name + node.mark,
            "hasComment": bool(node.comment),
            "hasOthers": any(other is not node for other in before.variations),
        }
        for before, node, name in zip([game, *line], line, written, strict=False)
    ]


def _set_up(board: Board, setup: str, flipped: bool) -> Answer:
    """`setup` is the side to move and the rows, which may be no position that can be played."""
    turn, *rows = str(setup).split("/")
    if turn not in tuple(Color) or [len(row) for row in rows] != [board.files] * board.ranks:
        raise InputError(Message("the pieces in the address do not fit the board"))
    board.turn = Color(turn)
    for rank, row in enumerate(reversed(rows)):
        for file, letter in enumerate(row):
            board.set_piece_at((file, rank), None if letter == "." else letter)
    view = _diagram(board, flipped) | {"line": [], "ply": 0, "turn": turn}
    try:
        view["fen"] = Board(board.fen()).fen()
    except InputError as error:
        view["fault"] = error
    return Answer(lambda: view)


def _diagram(board: Board, flipped: bool) -> dict[str, object]:
    grid = board.grid().decode()
    rows = [grid[start : start + board.files] for start in range(0, len(grid), board.files)]
    return {
        "picture": draw.board(board, flipped=bool(flipped), notation=notation()),
        "shape": [board.files, board.ranks, *board.palace, board.river, bool(flipped)],
        "rows": rows[::-1],
    }
