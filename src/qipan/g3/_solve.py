"""Solving G3 by retrograde analysis over every assignment.

An assignment is an integer with one bit a variable. A position's value, for its mover, is
`plies + 1` if won, `-(plies + 1)` if lost, and 0 if drawn. The table holds the values of positions
*as reached by a move*: where the other side's formula is true, that side has just lost. No move
led to the start, so the start is valued by looking one move ahead.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import memory_allowed
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan.errors import InputError, LimitError
from qipan.g3._formula import Formula
from qipan.g3._game import SIDES, Game, opponent

_Assignments = NDArray[np.int32]
_Frontier = dict[str, list[_Assignments]]

# Small enough to stay in cache, and to notice a deadline at once.
_BATCH = 1 << 16
# For each mover: a value, a count of open moves, and a place in a frontier.
_BYTES_PER_ASSIGNMENT = 2 * (4 + 1 + 4)


@public
@dataclass(frozen=True)
class Solution:
    """The result of best play: the winner hurries, and the loser holds out.

    Attributes:
        winner: `red`, `black` or `draw`; `unknown` if the time ran out.
        plies: the length of the game, with the losing flip. None unless a side wins.
        move: the variable that the side to move should flip.
        line: the flips of best play: to the end or, in a draw, to the first repeated position.
    """

    winner: str
    plies: int | None
    move: str | None
    line: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `qipan g3 solve --json` prints."""
        return attributes(self, "winner", "plies", "move", "line")


class _OutOfTimeError(Exception):
    pass


def solve(
    game: Game,
    *,
    time: float | None = None,
    memory: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Solution:
    """Who wins `game`, in how many plies, and how. `progress` hears of the positions decided.

    Raises `LimitError` if the variables are too many, or their table does not fit in `memory`.
    """
    if not isinstance(game, Game):
        raise InputError(
            Message("solve takes a Game, as read_game returns, not {game!r:.40}", game=game)
        )
    _check_size(game)
    needed = _BYTES_PER_ASSIGNMENT << len(game.variables)
    if needed > memory_allowed(memory):
        raise LimitError(
            Message(
                "{variables} variables need {needed:,} bytes of memory",
                variables=len(game.variables),
                needed=needed,
            )
        )
    try:
        return Table(game, Deadline(time), progress).solution(game)
    except _OutOfTimeError:
        return Solution("unknown", None, None, ())


class Table:
    """The value of every position of one instance."""

    def __init__(
        self,
        game: Game,
        deadline: Deadline | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        _check_size(game)
        self._game = game
        self._deadline = deadline or Deadline()
        self._progress = progress
        self._decided = 0
        self._size = 1 << len(game.variables)
        self._bits = {name: 1 << place for place, name in enumerate(game.variables)}
        self._values = {side: np.zeros(self._size, np.int32) for side in SIDES}
        self._work_backwards()

    def solution(self, position: Game) -> Solution:
        """Best play from any position of this instance."""
        side = position.to_move
        if not position.owned(side):
            return Solution(opponent(side), 0, None, ())
        assignment = sum(self._bits[name] for name in position.true)
        line = tuple(self._best_line(side, assignment))
        reply_value = self._values[opponent(side)][assignment ^ self._bits[line[0]]]
        if reply_value == 0:
            return Solution("draw", None, line[0], line)
        return Solution(side if reply_value < 0 else opponent(side), len(line), line[0], line)

    def _best_line(self, side: str, assignment: int) -> Iterator[str]:
        seen = set()
        while (side, assignment) not in seen:
            seen.add((side, assignment))
            replies = self._values[opponent(side)]
            values = {n: int(replies[assignment ^ self._bits[n]]) for n in self._game.owned(side)}
            name = max(values, key=lambda name: _preference(values[name]))
            yield name
            if abs(values[name]) == 1:
                return
            if values[name]:
                seen.clear()  # A decided game ends, even if it passes through its start again.
            side, assignment = opponent(side), assignment ^ self._bits[name]

    def _work_backwards(self) -> None:
        open_moves: dict[str, NDArray[np.uint8]] = {}
        won: _Frontier = {}
        lost: _Frontier = {}
        for side in SIDES:
            over = self._truth_table(self._game.formula(opponent(side)))
            moves = len(self._game.owned(side))
            open_moves[side] = np.zeros(self._size, np.uint8)
            for part in self._parts():
                open_moves[side][part] = ~over[part] * np.uint8(moves)
            won[side] = self._decide(side, self._members(over, True), 1)
            lost[side] = [] if moves else self._decide(side, self._members(over, False), -1)
        value = 1
        while any(won.values()) or any(lost.values()):
            value += 1
            wins = {s: self._wins(s, lost[opponent(s)], open_moves[s]) for s in SIDES}
            losses = {s: self._losses(s, won[opponent(s)], open_moves[s]) for s in SIDES}
            won = {side: self._decide(side, wins[side], value) for side in SIDES}
            lost = {side: self._decide(side, losses[side], -value) for side in SIDES}

    def _wins(
        self, side: str, lost_replies: list[_Assignments], open_moves: NDArray[np.uint8]
    ) -> Iterator[_Assignments]:
        """Open positions with a move to a lost one."""
        for before in self._predecessors(side, lost_replies, open_moves):
            open_moves[before] = 0
            yield before

    def _losses(
        self, side: str, won_replies: list[_Assignments], open_moves: NDArray[np.uint8]
    ) -> Iterator[_Assignments]:
        """Open positions whose last open move leads to a won one."""
        for before in self._predecessors(side, won_replies, open_moves):
            left = open_moves[before] - np.uint8(1)
            open_moves[before] = left
            yield before[left == 0]

    def _predecessors(
        self, side: str, frontier: list[_Assignments], open_moves: NDArray[np.uint8]
    ) -> Iterator[_Assignments]:
        """One variable at a time, so that no batch holds a position twice."""
        while frontier:
            batch = frontier.pop()
            for name in self._game.owned(side):
                self._check_time()
                before = batch ^ np.int32(self._bits[name])
                yield before[open_moves.take(before) != 0]

    def _decide(self, side: str, found: Iterator[_Assignments], value: int) -> list[_Assignments]:
        """Give the positions their value, and regroup them into sorted batches."""
        batches = []
        for batch in _batches(found):
            self._values[side][batch] = value
            batches.append(batch)
            self._decided += len(batch)
            if self._progress:
                self._progress(self._decided, 2 * self._size)
        return batches

    def _parts(self) -> Iterator[slice]:
        for first in range(0, self._size, _BATCH):
            self._check_time()
            yield slice(first, first + _BATCH)

    def _members(self, table: NDArray[np.bool_], value: bool) -> Iterator[_Assignments]:
        for part in self._parts():
            yield (np.flatnonzero(table[part] == value) + part.start).astype(np.int32)

    def _truth_table(self, formula: Formula) -> NDArray[np.bool_]:
        """A clause is a test on an assignment's high bits and one on its low bits."""
        width = min(self._size, 1 << 12)
        low, high = np.arange(width), np.arange(0, self._size, width)
        table = np.zeros((len(high), width), np.bool_)
        for clause in formula:
            self._check_time()
            ones = sum({self._bits[name] for name, value in clause if value})
            zeros = sum({self._bits[name] for name, value in clause if not value})
            if not ones & zeros:
                tested = ones | zeros
                table[high & tested == ones & -width] |= low & tested == ones % width
        return table.ravel()

    def _check_time(self) -> None:
        if self._deadline():
            raise _OutOfTimeError


def _check_size(game: Game) -> None:
    whole_number(
        len(game.variables), Message("the number of variables"), limit=limits.G3_SOLVE_VARIABLES
    )


def _batches(pieces: Iterator[_Assignments]) -> Iterator[_Assignments]:
    held: list[_Assignments] = []
    size = 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size >= _BATCH:
            yield np.sort(np.concatenate(held))
            held, size = [], 0
    if size:
        yield np.sort(np.concatenate(held))


def _preference(reply_value: int) -> tuple[int, int]:
    """Ranks a move by the opponent's value after it: quick wins, then draws, then slow losses."""
    return (-int(np.sign(reply_value)), reply_value)
