"""Xiangqi's searches for moves: a ruling on each legal one, and Qipan's reply in play."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from qipan import xiangqi
from qipan._core.deadline import Deadline
from qipan.serve._tasks.work import Answer, Work, seconds
from qipan.serve._tasks.xiangqi import played
from qipan.xiangqi import Board, Judgement, Move

_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
_WORTH = {"loss": 0, "draw": 1, "win": 2}
_MOST_PIECES_IN_A_TABLE = 10
_FIRST_SECONDS_A_MOVE = 0.03


def rule(work: Work, fen: str, time: str) -> Answer:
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
