"""Writes a way of playing as a proof's strategy, with numbers that show its cycles to be safe.

docs/proofs.md has the format. This shares no code with the checker.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from qipan.xiangqi import _retrograde, _unfolding
from qipan.xiangqi._board import Board
from qipan.xiangqi._geometry import Geometry, moves_by_code
from qipan.xiangqi._pieces import Color, Move

Choose = Callable[[Board], Move | None]
"""The holder's move in a position, or None if none is known."""

Written = dict[str, list[Any]]

# The checker's limit, which a solver may not import.
MOST_POSITIONS = 2_000_000
_MOST_WORK = 400_000_000
_LEAST_WRITING_SECONDS = 30


class TooLargeError(Exception):
    """The strategy has more positions than a proof may, or time ran out, or a move is unknown."""


class Unfolded(NamedTuple):
    """Every position in which the holder gets to move."""

    kernel: _unfolding.Strategy
    geometry: Geometry


class TablePlay(NamedTuple):
    """How moves are taken from tables: see native/xiangqi/strategy/table_player.hpp."""

    tables: _retrograde.Tablebase
    draw_will_do: bool = False
    thrift: float = 0


def most_positions(board: Board) -> int:
    """How many the checker takes. On a large board it prices each, and this errs low."""
    points, span = board.files * board.ranks, board.files + board.ranks
    if points <= 90:
        return MOST_POSITIONS
    moves = 2 * span + 4 * len(board.pseudo_legal_moves)
    return _MOST_WORK // (40 * points + 24 * span + moves * (6 * span + points // 10))


def writing_time(time: float | None) -> float | None:
    """A proof has an allowance of its own, so that an answer found late is not left without."""
    return None if time is None else max(time, _LEAST_WRITING_SECONDS)


def ranks_of(board: Board) -> str:
    return board.fen().partition(" ")[0]


def unfold(
    start: Board,
    holder: Color,
    choose: Choose,
    should_stop: Callable[[], bool],
    checks_only: bool = False,
    by_tables: TablePlay | None = None,
    most: int | None = None,
) -> Unfolded:
    """Plays against every reply or, with `checks_only`, against every check.

    The moves come from tables where they can, and else from `choose`. `most` limits the positions.
    """
    geometry = start._geometry

    def choose_code(grid: bytes) -> int | None:
        board = Board.from_grid(
            grid, start.files, start.ranks, turn=holder, palace=start.palace, river=start.river
        )
        return None if (move := choose(board)) is None else geometry.code_of(move)

    kernel = _unfolding.unfold(
        start._position,
        holder is Color.BLACK,
        checks_only,
        most or most_positions(start),
        *(by_tables or TablePlay(_retrograde.Tablebase())),
        choose_code,
        should_stop,
    )
    if kernel is None:
        raise TooLargeError
    return Unfolded(kernel, geometry)


def plain(found: Unfolded) -> Written:
    """For a proof that there is no mate, in which any cycle will do."""
    return _written(found, [])


def winning(found: Unfolded) -> Written | None:
    """None unless, in every cycle, the loser always checks and the holder does not."""
    return None if (numbers := found.kernel.numbers_of_win()) is None else _written(found, numbers)


def holding(found: Unfolded) -> Written | None:
    """None if, in some cycle, the holder always checks and the other side does not."""
    return None if (numbers := found.kernel.numbers_of_draw()) is None else _written(found, numbers)


def proof_of(kind: str, claim: Mapping[str, object], **strategies: Written) -> dict[str, Any]:
    return {"format": "qipan-proof", "version": 1, "kind": kind, "claim": dict(claim), **strategies}


def _written(found: Unfolded, numbers: Sequence[Sequence[int]]) -> Written:
    codes, moves = found.kernel.moves(), moves_by_code(found.geometry)
    names = {code: str(moves[code]) for code in set(codes)}
    rows = zip(map(names.__getitem__, codes), *numbers, strict=True)
    return dict(zip(found.kernel.ranks(), map(list, rows), strict=True))
