"""Shares the time among the searches and the tables, until a position's ruling is proved."""

import math
from collections.abc import Mapping
from time import monotonic

from qipan._core.deadline import Deadline
from qipan._core.threads import map_threads
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.material import material_of
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.table_file import DamagedTableError
from qipan.xiangqi._endings.value import Ruling
from qipan.xiangqi._mate.prover import Known, Prover
from qipan.xiangqi._pieces import Color
from qipan.xiangqi._ruling.endings import Endings
from qipan.xiangqi._ruling.pursuit import BEYOND_MATES, Aim, Team

# Steps times points: 100,000 steps for the look at checks alone on the standard board.
_CHECKS_EFFORT = 9_000_000
# A table that takes less is built before any search, so its answer does not depend on a race.
_AT_ONCE = 0.02
_FIRST_ROUND, _LARGEST_ROUND = 2_000, 100_000
# The shares of the mover's win, the mover's draw, the other side's draw and its win.
_SHARES: dict[Ruling | None, tuple[float, ...]] = {
    "win": (1, 0.02, 0.04, 0.01),
    "draw": (0.4, 1, 1, 0.1),
    "loss": (0.01, 0.04, 0.02, 1),
    None: (1, 0.02, 0.02, 0.01),
}
# What was not expected gains on the rest, the longer nothing is proved.
_SHARE_A_SECOND, _MOST_SHARE_BY_WAITING = 0.03, 0.5


class Arbiter:
    """Rules on positions of one shape of board. What one search learns serves the next."""

    def __init__(self, memory: int, threads: int = 1) -> None:
        self._store, self._memory, self._threads = Store(), memory // 2, threads
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.endings = Endings(self._store, self._memory, self._threads)
        self._teams: dict[Aim, Team] = {}

    @property
    def steps(self) -> int:
        return sum(team.steps for team in self._teams.values())

    def rule(self, board: Board, deadline: Deadline, expected: Ruling | None = None) -> Ruling:
        """The ruling for the side to move. Most of the time goes into what is `expected`."""
        win, draw = Aim(board.turn, False), Aim(board.turn, True)
        aims = (win, draw, win.contrary, draw.contrary)
        self._work(
            board, dict(zip(aims, _SHARES.get(expected, _SHARES[None]), strict=True)), deadline
        )
        return self.ruling(board)

    def examine(self, board: Board, aim: Aim, deadline: Deadline) -> bool | None:
        """Whether `aim` can be reached, or None if time runs out. Both answers are looked for."""
        self._work(board, {aim: 1, aim.contrary: 1}, deadline)
        return self.can_reach(board, aim)

    def ruling(self, board: Board) -> Ruling:
        """What has been proved so far."""
        wins, holds = (self.can_reach(board, Aim(board.turn, draw)) for draw in (False, True))
        if wins or holds is False:
            return "win" if wins else "loss"
        return "draw" if holds and wins is False else "unknown"

    def can_reach(self, board: Board, aim: Aim) -> bool | None:
        """What has been proved so far, by a table or by a way to play."""
        if (value := self.endings.value(board)) is not None:
            if value.ruling == "draw":
                return aim.draw_will_do
            return (value.ruling == "win") == (board.turn is aim.side)
        if self.way(board, aim):
            return True
        return False if self.way(board, aim.contrary) else None

    def way(self, board: Board, aim: Aim) -> Known | None:
        """What a search has found, if it reaches the aim. A win is preferred to a draw."""
        for each in dict.fromkeys([Aim(aim.side, False), aim]):
            if each in self._teams:
                known = self._teams[each].leader.known_of(board)
                if known.at_most is not None:
                    return known
        return None

    def mate_in(self, board: Board) -> int | None:
        """The winner's moves, at most, if a mate is proved. Only a table's is the shortest."""
        if (value := self.endings.value(board)) is not None:
            return (value.plies + 1) // 2 if value.ruling != "draw" and value.stage == 0 else None
        for side in Color:
            if (way := self.way(board, Aim(side, False))) and (way.at_most or 0) < BEYOND_MATES:
                return way.at_most
        return None

    def mate_prover(self, board: Board) -> Prover:
        """A prover of mates for the side to move, which knows those found so far."""
        prover = Prover(board, False, self._memory // 2)
        prover.adopt(self._team(board, Aim(board.turn, False)).leader)
        return prover

    def learn_from(self, prover: Prover) -> None:
        """Take over the mates of a `mate_prover`, which must be back at its start."""
        self._team(prover.board, Aim(prover.board.turn, False)).leader.adopt(prover)

    def _team(self, board: Board, aim: Aim) -> Team:
        if aim not in self._teams:
            self._teams[aim] = Team(board, aim, self.endings.kernels, self._memory // 4)
        return self._teams[aim]

    def _work(self, board: Board, shares: Mapping[Aim, float], deadline: Deadline) -> None:
        while True:
            try:
                self._search(board, shares, deadline)
            except DamagedTableError as error:
                self._store.damaged[error.path] = error
                self._start_afresh()
            else:
                return self._store.warn_of_damage()

    def _search(self, board: Board, shares: Mapping[Aim, float], deadline: Deadline) -> None:
        material, started = material_of(board), monotonic()
        table_seconds = self.endings.seconds_for(material, deadline.remaining)
        if material and table_seconds == 0:
            return
        if material and table_seconds < _AT_ONCE:
            # On a slow machine the search must still get its turn.
            if self.endings.obtain(material, deadline.within(deadline.remaining / 2)):
                return
            table_seconds = math.inf
        if Aim(board.turn, False) in shares:
            self._try_checks(board, deadline)
        for aim in shares:
            self._team(board, aim).go_to(board)
        size = _FIRST_ROUND
        while (aims := self._open(board, shares)) and not deadline():
            spent = monotonic() - started
            is_due = spent > table_seconds / 4 or deadline.remaining < table_seconds * 1.3
            if material and table_seconds < math.inf and is_due:
                table_seconds = math.inf
                self.endings.obtain(material, deadline)
                continue
            least = min(spent * _SHARE_A_SECOND, _MOST_SHARE_BY_WAITING) * max(aims.values())
            aims = {aim: max(share, least) for aim, share in aims.items()}
            self._round(aims, size, deadline.within())
            if self.endings.grant_wishes(deadline):  # Less is left to build, at a speed now known.
                table_seconds = self.endings.seconds_for(material, deadline.remaining)
            size = min(size + size // 2, _LARGEST_ROUND)

    def _open(self, board: Board, shares: Mapping[Aim, float]) -> dict[Aim, float]:
        """The aims that are still worth a search, with their shares as things stand."""
        aims = {}
        for aim, share in shares.items():
            team, rival = self._teams[aim], self._teams[aim.contrary]
            is_over = team.leader.is_full or team.leader.known.has_no_mate
            if not is_over and self.can_reach(board, aim) is None:
                is_favoured = rival.leader.known.has_no_mate or rival.dead_ends > team.dead_ends
                aims[aim] = max(share, is_favoured) / (1 + team.dead_ends) ** 0.5
        return aims

    def _round(self, aims: Mapping[Aim, float], size: int, deadline: Deadline) -> None:
        total = sum(aims.values())

        def take_turns(thread: int) -> None:
            for aim, share in aims.items():
                self._teams[aim].members[thread].pursue(deadline, 1 + int(size * share / total))

        list(map_threads(take_turns, range(self._threads), self._threads, deadline))
        for aim in aims:
            self._teams[aim].confer()
            self._teams[aim].renew()

    def _try_checks(self, board: Board, deadline: Deadline) -> None:
        """Quiet moves can hide for minutes a long mate that checks alone find at once."""
        scout = Prover(board, True, self._memory // 2)
        scout.search(deadline, _CHECKS_EFFORT // (board.files * board.ranks))
        if scout.known.at_most is not None:
            self.learn_from(scout)
