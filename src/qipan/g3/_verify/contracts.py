"""Each tile's contract, by exhaustive search on the points cut from the board.

A contract says how many moves it takes to bring a hole from an entry to an exit, net of the moves
that the defender spends. The chains predict that number, and two searches confirm it. In one the
attacker has every legal move, recaptures included, and is no faster. In the other the defender may
move its variable or capture at every turn, and the attacker is no slower.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import inf
from typing import NamedTuple

from qipan._core.language import Message
from qipan.g3._compile.layout import Layout
from qipan.g3._compile.paint import Box, box_of
from qipan.g3._game import SIDES, side_name
from qipan.g3._machine.chains import Step
from qipan.g3._machine.grid import EMPTY, FaultError, Leap, side_of
from qipan.g3._machine.reading import Machine, Setting
from qipan.g3._verify.local import LocalGame, Trap, fastest, surest
from qipan.xiangqi import Square

_Plan = frozenset[Step]

# A hole enters from a point outside the tile, one leap away.
_MARGIN = 2


class Searched(NamedTuple):
    tiles: int
    contracts: int
    positions: int


def check_tiles(machine: Machine, layout: Layout, *, unopposed: bool = False) -> Searched:
    """`layout` only says where to cut. Cut-outs that hold the same pieces are searched once.

    `unopposed` searches the switches as a counter-attack meets them: no cannon ever fires.
    """
    steps = {side: _live_steps(machine, side) for side in SIDES}
    seen, tiles, contracts, positions = set(), 0, 0, 0
    for owner in SIDES:
        for placed in layout.tiles(owner):
            if unopposed and placed.kind != "switch":
                continue
            tiles += 1
            box = box_of(layout, placed, owner)
            for side in SIDES if placed.kind == "starter" else (owner,):
                cut_out = _CutOut(machine, box, side, steps[side])
                if (picture := cut_out.picture()) not in seen:
                    seen.add(picture)
                    name = Message(
                        "{side}'s {kind} ({label})",
                        side=side_name(side),
                        kind=placed.kind,
                        label=placed.label,
                    )
                    for searched in cut_out.check(name, unopposed):
                        contracts, positions = contracts + 1, positions + searched
    return Searched(tiles, contracts, positions)


def _live_steps(machine: Machine, side: str) -> dict[int, set[Step]]:
    attack, steps = machine.attacks[side], defaultdict(set)
    ways = (way.steps for ways in attack.ways for way in ways)
    for path in (attack.bus, machine.clocks[side].steps, *ways):
        for step in path:
            steps[step.piece].add(step)
    return steps


class _CutOut:
    def __init__(self, machine: Machine, box: Box, side: str, steps: dict[int, set[Step]]) -> None:
        self._machine, self._grid, self._side = machine, machine.grid, side
        corner = (box.left, box.bottom) if side == "red" else (box.right, box.top)
        self._corner = Square(*corner)
        self._width = box.right - box.left + 1 + 2 * _MARGIN
        self._height = box.top - box.bottom + 1 + 2 * _MARGIN
        self._box = [
            self._grid.point((file, rank))
            for rank in range(box.bottom, box.top + 1)
            for file in range(box.left, box.right + 1)
        ][:: 1 if side == "red" else -1]
        self._steps = {point: steps[point] for point in self._box if point in steps}
        self._all = sorted(step for steps in self._steps.values() for step in steps)

    def picture(self) -> tuple[str, frozenset[Leap]]:
        """What the cut-out holds and how it is entered, as its side sees it."""
        letters = "".join(self._grid.letters[point] for point in self._box)
        leaps = frozenset(self._local_leap(step.leap) for step in self._all)
        return letters if self._side == "red" else letters.swapcase(), leaps

    def check(self, name: str, unopposed: bool) -> Iterator[int]:
        """Searches from each entry with each value of the variable, and yields the positions."""
        entries = {step.needs for step in self._all if step.needs.isdisjoint(self._steps)}
        settings = {self._machine.condition(step) for step in self._all} - {None}
        for entry, setting in product(entries, {None} if unopposed else settings or {None}):
            game = self._game(entry, setting)
            if unopposed:
                game = game._replace(traps=frozenset())
            plans = {goal: self._plans_for(goal, entry) for goal in self._goals()}
            promised = {
                goal: min((self._cost(plan, setting) for plan in found), default=inf)
                for goal, found in plans.items()
            }
            goals = tuple(frozenset(map(self._local, goal)) for goal in promised)
            fewest, positions = fastest(game, goals, max(promised.values()))
            for (goal, moves), local, least in zip(promised.items(), goals, fewest, strict=True):
                most = surest(game, local, self._leaps(plans[goal])) if game.traps else least
                if not least == moves == most:
                    raise FaultError(
                        Message(
                            "{name} should move {piece} in {moves} moves, but search finds from "
                            "{least} to {most}",
                            name=name,
                            piece=self._grid.name(min(goal)),
                            moves=moves,
                            least=least,
                            most=most,
                        )
                    )
            yield positions

    def _goals(self) -> list[frozenset[int]]:
        """Each exit and each plug of a lane, together with the bus's exit if it passes here."""
        attack = self._machine.attacks[self._side]
        bus = [step.piece for step in attack.bus if step.piece in self._steps][-1:]
        needed = {need for step in self._all for need in step.needs}
        plugs = {plug for lane in attack.lanes for plug in lane.route.plugs}
        return [
            frozenset([piece, *bus])
            for piece in self._steps
            if piece in plugs or piece not in needed
        ]

    def _plans_for(self, pieces: frozenset[int], entry: frozenset[int]) -> list[_Plan]:
        """The sets of steps that move all these pieces."""
        choices = [
            {
                plan | {step}
                for step in self._steps.get(piece, ())
                for plan in self._plans_for(step.needs, entry)
            }
            for piece in pieces - entry
        ]
        return list({frozenset().union(*plans) for plans in product(*choices)})

    def _cost(self, plan: _Plan, setting: Setting | None) -> float:
        cost: float = len(plan)
        for step in plan:
            lands = step.leap.target in self._machine.shielded_by
            if setting is None or self._machine.condition(step) in (None, setting):
                cost += lands  # The reader must step off.
            else:
                cost += inf if lands else 1  # Its owner can flip a variable.
        return cost

    def _leaps(self, plans: list[_Plan]) -> frozenset[Leap]:
        leaps = {step.leap for plan in plans for step in plan}
        landings = {leap.target for leap in leaps}
        for ways in self._machine.attacks[self._side].ways:
            leaps |= {w.step_off for w in ways if w.step_off and w.step_off.origin in landings}
        return frozenset(map(self._local_leap, leaps))

    def _game(self, entry: frozenset[int], setting: Setting | None) -> LocalGame:
        machine, grid, local = self._machine, self._grid, self._local
        ports = {point for step in self._all for point in step.leap if point is not None}
        points = machine.seal.open.intersection(self._box) | ports
        pieces = {p: grid.letters[p] for p in points - entry if grid.letters[p] != EMPTY}
        if setting and (variable := machine.variables[setting.variable]).owner == self._side:
            pieces[variable.ends[setting.value]] = pieces.pop(variable.ends[variable.start])
        own = {letter for letter in pieces.values() if side_of(letter) == self._side}
        leaps = frozenset(
            (letter.upper(), self._local_leap(leap))
            for letter in own
            for point in points
            for leap in grid.leaps(letter, point)
            if leap.target in points and (leap.leg is None or leap.leg in points)
        )
        traps = frozenset(
            Trap(
                local(landing),
                frozenset(map(local, points.intersection(line[: line.index(landing)]))),
                shield == setting,
            )
            for landing in (step.leap.target for step in self._all)
            if (shield := machine.shielded_by.get(landing))
            for line in machine.seal.fire.values()
            if landing in line
        )
        as_red = frozenset(
            (letter.upper() if letter in own else letter.lower(), local(point))
            for point, letter in pieces.items()
        )
        return LocalGame(self._width * self._height, as_red, leaps, traps)

    def _local(self, point: int) -> int:
        (file, rank), turn = self._grid.square(point), 1 if self._side == "red" else -1
        row, column = turn * (rank - self._corner.rank), turn * (file - self._corner.file)
        return (row + _MARGIN) * self._width + column + _MARGIN

    def _local_leap(self, leap: Leap) -> Leap:
        leg = None if leap.leg is None else self._local(leap.leg)
        return Leap(self._local(leap.origin), leg, self._local(leap.target))
