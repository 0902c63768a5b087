"""Plays out what an arbiter has proved: as one line, or against every reply, as a proof."""

from contextlib import suppress
from functools import partial
from typing import Any

from qipan._core.deadline import Deadline
from qipan.xiangqi import _strategies as strategies
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.table_file import DamagedTableError
from qipan.xiangqi._endings.value import RULES, move_values
from qipan.xiangqi._pieces import Color, Move
from qipan.xiangqi._ruling.arbiter import Arbiter
from qipan.xiangqi._ruling.pursuit import Aim

_LONGEST_LINE = 400
# A draw's size can differ twentyfold between these, and writing is far quicker than checking.
_THRIFTS = (0.5, 0.2, 2, 1, 0.05)
_SMALL_ENOUGH = 15_000


def best_move(arbiter: Arbiter, board: Board) -> Move | None:
    """A move that wins, or holds a draw, or holds out longest. None if nothing is proved."""
    board = board.copy(stack=False)
    if (value := arbiter.endings.value(board)) is not None:
        if value.ruling == "draw":
            return arbiter.endings.holding_move(board)
        return next(iter(move_values(board, arbiter.endings.value)), None)
    if way := arbiter.way(board, Aim(board.turn, True)):
        return way.move
    lengths = {}
    for move in board.legal_moves:
        board.push(move)
        way = arbiter.way(board, Aim(board.turn, False))
        board.pop()
        if way is None:
            return None
        lengths[move] = way.at_most or 0
    return max(lengths, key=lengths.__getitem__, default=None)


def line(arbiter: Arbiter, board: Board) -> tuple[Move, ...]:
    """Best play as far as it is proved: to mate, a repetition or an ending that is drawn."""
    board = board.copy(stack=False)
    for _ in range(_LONGEST_LINE):
        if board.repetitions() > 1 or (move := best_move(arbiter, board)) is None:
            break
        value = arbiter.endings.value(board)
        if value is not None and value.ruling == "draw" and board.move_stack:
            break
        board.push(move)
    return board.move_stack


def proof(arbiter: Arbiter, board: Board, deadline: Deadline) -> dict[str, Any] | None:
    """A proof of kind `ruling`. None if there is no ruling, or if a limit is reached."""
    ruling, written = arbiter.ruling(board), {}
    holders = {"win": [board.turn], "loss": [board.turn.opponent], "draw": list(Color)}
    number = strategies.holding if ruling == "draw" else strategies.winning
    for holder in holders.get(ruling, []):
        try:
            found = _smallest(arbiter, board, holder, ruling == "draw", deadline)
        except (DamagedTableError, MemoryError):
            return None
        if found is None or (numbered := number(found)) is None:
            return None
        written[holder.value] = numbered
    if not written or sum(map(len, written.values())) > strategies.MOST_POSITIONS:
        return None
    claim = {"fen": board.fen(), "ruling": ruling, "rules": list(RULES)}
    return strategies.proof_of("ruling", claim, **written)


def _smallest(
    arbiter: Arbiter, board: Board, holder: Color, is_draw: bool, deadline: Deadline
) -> strategies.Unfolded | None:
    """The smallest of a few strategies. Once there is one, they get only part of the time."""
    best, most = None, None
    choose = partial(best_move, arbiter)

    def should_stop() -> bool:
        arbiter.endings.trim()
        return deadline()

    for thrift in _THRIFTS if is_draw else _THRIFTS[:1]:
        by_tables = strategies.TablePlay(arbiter.endings.tables, is_draw, thrift)
        with suppress(strategies.TooLargeError):
            best = strategies.unfold(board, holder, choose, should_stop, False, by_tables, most)
            most, deadline = len(best.kernel), deadline.within(deadline.remaining / 3)
            if most < _SMALL_ENOUGH:
                break
    return best
