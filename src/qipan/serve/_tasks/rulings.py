"""Xiangqi's searches: on a position, on each of its moves, on a book, and for a reply in play."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from typing import Any

from qipan import xiangqi
from qipan._core.arguments import one_of
from qipan._core.deadline import Deadline
from qipan._core.language import current_language
from qipan.serve._tasks.work import Answer, Work, names, seconds
from qipan.serve._tasks.xiangqi import notation, played, record
from qipan.xiangqi import Board, Game, Judgement, Judgements, Move

_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
_WORTH = {"loss": 0, "draw": 1, "win": 2}
_MOST_PIECES_IN_A_TABLE = 10
_FIRST_SECONDS_A_MOVE = 0.03
_FILES = {"game.pgn": "pgn", "corrected.pgn": "pgn", "table.csv": "csv", "report.html": "report"}


def judge(work: Work, fen: str, moves: Sequence[str], time: str) -> Answer:
    """At a record's start, its claim and its solution are judged too."""
    game = record(work, fen)
    if moves:
        game = Game(played(game.board(), moves))
    best = None
    for allowed in _longer_and_longer(seconds(time)):
        (found,) = xiangqi.judge(game, time=allowed, memory=work.memory, proof=True)
        if best is None or found.ruling != "unknown" or best.ruling == "unknown":
            best = found
            work.so_far = _verdict(found, game)
        if found.ruling != "unknown" and found.seconds < allowed * 0.9:
            break
    assert work.so_far is not None
    return work.so_far


def _longer_and_longer(time: int) -> list[float]:
    """Short tries go first, so that there is an answer to show, and to keep if it is stopped."""
    return [short for short in (1.5, 10, 60) if short * 5 < time] + [time]


def _verdict(found: Judgement, game: Game) -> Answer:
    return Answer(lambda: _findings(found), {"result": found, "book": [game]}, proof=found.proof)


def _findings(found: Judgement) -> dict[str, object]:
    errata, remarks = found.errata(notation()), found.remarks(notation())
    # The sentences on flaws end the errata, and begin the remarks.
    fatal = [flaw.to_dict() for flaw in found.flaws if flaw.kind == "fails"]
    lesser = [flaw.to_dict() for flaw in found.flaws if flaw.kind != "fails"]
    return {
        "ruling": found.ruling,
        "turn": Board(found.fen).turn.value,
        "finding": found.describe(),
        "errata": [*zip_longest(errata[::-1], fatal[::-1])][::-1],
        "remarks": [*zip_longest(remarks, lesser)],
        "line": names(found.line),
        "printed": names(found.printed),
    }


def book(work: Work, time: str) -> Answer:
    judged: list[Judgement] = []
    written: dict[tuple[str, int], dict[str, object]] = {}
    done = total = 0

    def row(place: int) -> dict[str, object]:
        if (key := (current_language(), place)) not in written:
            written[key] = _findings(judged[place])
        return written[key]

    def so_far(is_over: bool) -> Answer:
        count = len(judged)
        # The tally of fewer problems than the total says that the run was cut short.
        whole = Judgements(tuple(judged), tuple(range(1, count + 1)), total if is_over else count)
        progress = {"done": done, "total": total}

        def view() -> dict[str, object]:
            return {"rows": [*map(row, range(count))], "tally": whole.tally(), **progress}

        return Answer(view, {"result": whole})

    def hear(*progress: int) -> None:
        nonlocal done, total
        done, total = progress
        work.so_far = so_far(is_over=False)

    games = [each for each in work.value("book") if isinstance(each, Game)]
    with suppress(KeyboardInterrupt):
        xiangqi.judge(
            games,
            time=seconds(time),
            memory=work.memory,
            checkpoint=_checkpoint(work),
            on_judgement=judged.append,
            progress=hear,
        )
    return so_far(is_over=True)


def write(work: Work, name: str) -> Answer:
    """A file of what another job found of the `book`."""
    one_of(name, "name", tuple(_FILES))
    found = work.value("result")
    whole = found if isinstance(found, Judgements) else Judgements((found,), (1,), 1)
    with work.scratch() as folder:
        output: dict[str, Any] = {_FILES[name]: folder / name}
        xiangqi.write_judgements(replace(whole, notation=notation()), work.value("book"), **output)
        return Answer(dict, files={name: (folder / name).read_bytes()})


def _checkpoint(work: Work) -> Path:
    """A copy of this book's longest ledger, which a run that is being stopped may still hold."""
    key = sha256(work.parts["book"]).hexdigest()[:16]
    own = work.folder / f"{key}-{os.urandom(4).hex()}.ledger"
    if earlier := list(work.folder.glob(f"{key}-*.ledger")):
        shutil.copy(max(earlier, key=lambda path: path.stat().st_size), own)
    return own


def moves(work: Work, fen: str, time: str) -> Answer:
    """What the mover gets after each legal move, the best first."""
    for found in _rule_on_moves(work, Board(fen), Deadline(seconds(time))):
        rows = [{"move": str(move), **ruling} for move, ruling in found.items()]
        settled = sum(row["least"] == row["most"] for row in rows)
        work.so_far = _fixed({"moves": rows, "done": settled, "total": len(rows)})
    assert work.so_far is not None
    return work.so_far


def _fixed(view: Mapping[str, object]) -> Answer:
    return Answer(lambda: view)


_Rulings = dict[Move, dict[str, Any]]


def _rule_on_moves(work: Work, board: Board, deadline: Deadline) -> Iterator[_Rulings]:
    """Tables settle every move of an ending. Any others get turns that grow longer."""
    found: _Rulings = {move: _ruling("loss", "win") for move in board.legal_moves}
    yield found
    if found and len(board.piece_map()) <= _MOST_PIECES_IN_A_TABLE:
        found |= _by_tables(work, board, deadline)
    allowed = _FIRST_SECONDS_A_MOVE
    while not deadline() and (open_ := [m for m, r in found.items() if r["least"] != r["most"]]):
        for move in open_:
            if not deadline():
                after = _judged(work, played(board.copy(), [str(move)]), allowed, deadline)
                found[move] = max(found[move], _before(after), key=_certainty)
                yield _best_first(found)
        allowed *= 4
    yield _best_first(found)


def _by_tables(work: Work, board: Board, deadline: Deadline) -> _Rulings:
    decision = xiangqi.decide(board, time=deadline.remaining / 3, memory=work.memory)
    found = {}
    for move, ruling in (decision.moves or {}).items():
        stage, plies = (decision.distances or {}).get(move, (1, 0))
        if ruling != "unknown":
            found[move] = _ruling(ruling, ruling, None if stage else (plies + 1) // 2, True)
    return found


def _judged(work: Work, board: Board, time: float, deadline: Deadline | None = None) -> Judgement:
    time = time if deadline is None else min(time, deadline.remaining)
    return xiangqi.judge(Board(board.fen()), time=time, memory=work.memory)[0]


def _ruling(
    least: str, most: str, mate_in: int | None = None, exact: object = False
) -> dict[str, Any]:
    return {"least": least, "most": most, "mateIn": mate_in, "isExact": bool(exact)}


def _before(after: Judgement) -> dict[str, Any]:
    """For the side whose move led to the position."""
    mate_in = after.mate_in
    if mate_in is not None and after.ruling == "loss":
        mate_in += 1
    return _ruling(_OPPOSITE[after.at_most], _OPPOSITE[after.at_least], mate_in, after.shortest)


def _certainty(ruling: Mapping[str, Any]) -> int:
    return _WORTH[ruling["least"]] - _WORTH[ruling["most"]]


def _best_first(found: _Rulings) -> _Rulings:
    def rank(move: Move) -> tuple[int, int, float]:
        ruling = found[move]
        length = ruling["mateIn"] or float("inf")
        hurry = length if ruling["least"] == "win" else -length
        return -_WORTH[ruling["least"]], -_WORTH[ruling["most"]], hurry

    return {move: found[move] for move in sorted(found, key=rank)}


def reply(work: Work, moves: Sequence[str], time: str) -> Answer:
    """Qipan's move, after `moves` from the position of the judgement `result`.

    With it comes what Qipan is proved to get. That is more than at the start if its opponent erred.
    """
    start: Judgement = work.value("result")
    board = played(Board(start.fen), moves)
    promised = start.at_least if len(moves) % 2 == 0 else _OPPOSITE[start.at_most]
    if board.move_stack == start.line[: len(moves)] and start.line[len(moves) :]:
        return _fixed({"move": str(start.line[len(moves)]), "gets": promised, "had": promised})
    found, proved = _judged(work, board, 1), _move_of_proof(start, board)
    # A proof never goes round in circles, as one search after another might.
    if proved and not found.shortest and _WORTH[found.at_least] <= _WORTH[promised]:
        return _fixed({"move": proved, "gets": promised, "had": promised})
    deadline = Deadline(seconds(time))
    if not found.line:
        found = _judged(work, board, deadline.remaining / 2)
    if found.line:
        return _fixed({"move": str(found.line[0]), "gets": found.ruling, "had": promised})
    *_, rulings = _rule_on_moves(work, board, deadline)
    move, best = next(iter(rulings.items()))
    gets = best["least"] if best["least"] == best["most"] else "unknown"
    return _fixed({"move": str(move), "gets": gets, "had": promised})


def _move_of_proof(start: Judgement, board: Board) -> str | None:
    """docs/proofs.md has the form of a strategy."""
    strategy: Any = (start.proof or {}).get(board.turn.value, {})
    entry = strategy.get(board.fen().partition(" ")[0])
    return None if entry is None else str(entry[0])
