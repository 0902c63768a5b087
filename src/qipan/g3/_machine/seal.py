"""The seal: everywhere that any piece could ever stand.

A point that could ever be empty is taken to be empty all the time, which only adds moves. Two
pieces are not followed, because the tempo argument deals with them: a chariot that has a mate or
has given check, and a cannon that has captured.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, takewhile

from qipan._core.language import Message
from qipan.g3._game import SIDES, opponent, side_name
from qipan.g3._machine.grid import EMPTY, FaultError, Grid, Leap, letter_of, side_of
from qipan.xiangqi import Board, Square


def live_squares(board: Board) -> frozenset[Square]:
    """The points of a compiled board that are not wall."""
    grid = Grid(board)
    return frozenset(map(grid.square, Seal(grid).open))


class Seal:
    """Raises `FaultError` unless the colours keep apart and only cannons can capture."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.open: set[int] = set()
        """The points that could ever be empty. All the rest is wall."""
        self.reach: dict[tuple[str, int], set[int]] = defaultdict(set)
        """Where a leaping piece of some letter could go from a point."""
        self._waiting: dict[int, list[tuple[str, Leap]]] = defaultdict(list)
        self._work: list[tuple[str, Leap]] = []
        self._followed: set[tuple[str, int]] = set()
        self._follow_leaps()

        self.checks = {side: self._checking_points(side) for side in SIDES}
        """The points from which a side's chariot would give check."""
        self.lanes = {chariot: self._lanes_of(chariot) for chariot in grid.find("Rr")}
        """The points that each chariot could reach."""
        self.ground = {side: self._ground_of(side) for side in SIDES}
        """The points on which a side could stand, or needs empty to give check."""
        if shared := self.ground["red"] & self.ground["black"]:
            raise FaultError(
                Message("both colours could stand on {square}", square=grid.square(min(shared)))
            )
        self.fire = {cannon: self._fire_of(cannon) for cannon in grid.find("Cc")}
        """The points on which each cannon could capture, nearest first."""

    def line(self, start: int, step: int) -> list[int]:
        """The open points from the one after `start` up to the wall."""
        return list(takewhile(self.open.__contains__, count(start + step, step)))

    def range_of(self, letter: str, point: int) -> set[int]:
        """The points to which a leaping piece could travel from `point`."""
        seen, stack = {point}, [point]
        while stack:
            fresh = self.reach.get((letter, stack.pop()), set()) - seen
            seen |= fresh
            stack += fresh
        return seen

    def _follow_leaps(self) -> None:
        grid = self.grid
        for point in grid.find("PAKpak"):
            self._follow(grid.letters[point], point)
        for point in grid.find(f"{EMPTY}RrCc"):
            self._open(point)
        while self._work:
            letter, leap = self._work.pop()
            if leap.leg is not None and leap.leg not in self.open:
                self._waiting[leap.leg].append((letter, leap))
            elif grid.holds_enemy(leap.target, side_of(letter)):
                raise FaultError(
                    Message(
                        "a {side} piece could capture {piece} from {square}",
                        side=side_name(side_of(letter)),
                        piece=grid.name(leap.target),
                        square=grid.square(leap.origin),
                    )
                )
            elif leap.target not in self.open:
                self._waiting[leap.target].append((letter, leap))
            else:
                self.reach[letter, leap.origin].add(leap.target)
                self._open(leap.origin)
                self._follow(letter, leap.target)

    def _open(self, point: int) -> None:
        if point in self.open:
            return
        self.open.add(point)
        self._work += self._waiting.pop(point, ())
        for kinds, steps in (("Nn", self.grid.straights), ("Bb", self.grid.diagonals)):
            for step in steps:
                if (letter := self.grid.letters[point + step]) in kinds:
                    leaps = self.grid.leaps_by(letter, point + step, -step)
                    self._work += ((letter, leap) for leap in leaps)

    def _follow(self, letter: str, point: int) -> None:
        if (letter, point) not in self._followed:
            self._followed.add((letter, point))
            self._work += ((letter, leap) for leap in self.grid.leaps(letter, point))

    def _checking_points(self, side: str) -> set[int]:
        general = self.grid.letters.index(letter_of("K", opponent(side)))
        if general in self.open:
            raise FaultError(Message("{piece} could move", piece=self.grid.name(general)))
        return {point for step in self.grid.straights for point in self.line(general, step)}

    def _lanes_of(self, chariot: int) -> set[int]:
        grid, side = self.grid, side_of(self.grid.letters[chariot])
        seen, stack = {chariot}, [chariot]
        for step in grid.straights:
            line = self.line(chariot, step)
            if line and line[-1] in self.checks[side] and grid.half(line[-1]) != side:
                seen.update(line)  # The clock's: not followed on this line, where it has a mate.
        while stack:
            point = stack.pop()
            for beside in (point + step for step in grid.straights):
                if grid.holds_enemy(beside, side):
                    raise FaultError(
                        Message(
                            "{piece} could capture {victim}",
                            piece=grid.name(chariot),
                            victim=grid.name(beside),
                        )
                    )
                if beside in self.open and beside not in seen:
                    seen.add(beside)
                    stack += [] if beside in self.checks[side] else [beside]
        return seen

    def _ground_of(self, side: str) -> set[int]:
        ground = set(self.checks[side])
        for (letter, origin), targets in self.reach.items():
            if side_of(letter) == side:
                ground |= {origin, *targets}
        for chariot, lanes in self.lanes.items():
            if side_of(self.grid.letters[chariot]) == side:
                ground |= lanes
        return ground

    def _fire_of(self, cannon: int) -> list[int]:
        enemy_ground = self.ground[opponent(side_of(self.grid.letters[cannon]))]
        lines = [line for line in self._lines_of(cannon) if not enemy_ground.isdisjoint(line)]
        if len(lines) != 1:
            raise FaultError(
                Message(
                    "{piece} guards {lines} lines, not one",
                    piece=self.grid.name(cannon),
                    lines=len(lines),
                )
            )
        return lines[0]

    def _lines_of(self, cannon: int) -> Iterator[list[int]]:
        grid = self.grid
        for step in grid.straights:
            screen = cannon + step
            if screen in self.open:
                raise FaultError(
                    Message(
                        "{piece} could slide to {square}",
                        piece=grid.name(cannon),
                        square=grid.square(screen),
                    )
                )
            line = self.line(screen, step)
            end = screen + step * (len(line) + 1)
            if grid.holds_enemy(end, side_of(grid.letters[cannon])):
                raise FaultError(
                    Message(
                        "{piece} could capture {victim}",
                        piece=grid.name(cannon),
                        victim=grid.name(end),
                    )
                )
            yield line
