"""Reading the machine off a board: variables, formulas, and what an attack and a clock cost.

Nothing here knows the tiles or the instance. Whatever does not fit the proof is a `FaultError`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qipan._core.language import Message
from qipan.g3._game import SIDES, opponent, side_name
from qipan.g3._machine.chains import Chains, Path, Step
from qipan.g3._machine.grid import EMPTY, FaultError, Grid, Leap, letter_of, side_of
from qipan.g3._machine.routes import Route, routes
from qipan.g3._machine.seal import Seal
from qipan.xiangqi import Board


class Setting(NamedTuple):
    """A literal. Variables are numbered from the first file."""

    variable: int
    value: bool


@dataclass(frozen=True)
class Variable:
    owner: str
    ends: tuple[int, int]
    """The elephant's point for false, and for true."""
    start: bool


@dataclass(frozen=True)
class Way:
    """One way from the bus through a literal's chain to the variable's tally."""

    setting: Setting
    steps: Path
    honest: bool
    """Whether it needs the literal to be true."""
    step_off: Leap | None
    """The second move of a reader that lands in a cannon's fire."""

    @property
    def moves(self) -> int:
        return len(self.steps) + (self.step_off is not None)


@dataclass(frozen=True)
class Lane:
    """A clause, and the runner's route through it."""

    settings: frozenset[Setting]
    route: Route

    @property
    def is_contradictory(self) -> bool:
        return len({variable for variable, _ in self.settings}) < len(self.settings)


@dataclass(frozen=True)
class Attack:
    bus: Path
    ways: tuple[tuple[Way, ...], ...]
    """For each variable."""
    lanes: tuple[Lane, ...]
    escort: Route
    cannon: int
    """The defender's, in the exchange."""


@dataclass(frozen=True)
class Clock:
    steps: Path
    mate: tuple[int, int]
    """The chariot's move."""

    @property
    def moves(self) -> int:
        return len(self.steps) + 1


def read_machine(board: Board) -> "Machine":
    return Machine(Seal(Grid(board)))


class Machine:
    def __init__(self, seal: Seal) -> None:
        self.seal, self.grid = seal, seal.grid
        self.shielded_by: dict[int, Setting] = {}
        """For each point of a guarded file, the literal that makes it safe."""
        self.variables = self._read_variables()
        self._vacated_by = {
            end: Setting(index, not value)
            for index, variable in enumerate(self.variables)
            for value, end in enumerate(variable.ends)
        }
        self._chains = Chains(seal, self._vacated_by)
        self.attacks = {side: self._read_attack(side) for side in SIDES}
        self.clocks = {side: self._read_clock(side) for side in SIDES}
        self._check_starters()

    def condition(self, step: Step) -> Setting | None:
        """The literal without which `step` is blocked, or its piece is captured."""
        leg, target = step.leap.leg, step.leap.target
        if target in self._vacated_by:
            raise FaultError(
                Message(
                    "{piece} could land on a variable's point", piece=self.grid.name(step.piece)
                )
            )
        return self._vacated_by.get(leg or target) or self.shielded_by.get(target)

    def _read_variables(self) -> tuple[Variable, ...]:
        """A variable is an elephant that leaps between the near ends of two cannons' files."""
        grid = self.grid
        files = {
            line[0]: line
            for cannon, line in self.seal.fire.items()
            if grid.half(cannon) == side_of(grid.letters[cannon])
        }
        variables: list[Variable] = []
        elephants = [point for point in files if grid.letters[point] in "Bb"]
        for point in sorted(elephants, key=grid.square):
            letter = grid.letters[point]
            others = [p for p in self.seal.reach[letter, point] if p in files]
            if len(others) != 1 or grid.letters[others[0]] != EMPTY:
                raise FaultError(
                    Message(
                        "{piece} does not have one other file to shield", piece=grid.name(point)
                    )
                )
            false, true = sorted((point, others[0]), reverse=side_of(letter) == "black")
            for value, end in ((False, false), (True, true)):
                self.shielded_by |= dict.fromkeys(files[end], Setting(len(variables), value))
            variables.append(Variable(side_of(letter), (false, true), point == true))
        if 2 * len(variables) != len(files):
            raise FaultError(
                Message(
                    "{files} cannons stand behind {variables} variables",
                    files=len(files),
                    variables=len(variables),
                )
            )
        return tuple(variables)

    def _read_attack(self, side: str) -> Attack:
        cannon, corner = self._exchange(side)
        chariots = [
            routes(self.seal, chariot, corner)
            for chariot, lanes in self.seal.lanes.items()
            if corner in lanes
        ]
        chariots.sort(key=lambda found: max(route.moves for route in found))
        if len(chariots) != 2 or [route.moves for route in chariots[0]] != [1]:
            raise FaultError(
                Message(
                    "{side} needs one runner, and one escort in line with the exchange",
                    side=side_name(side),
                )
            )
        (escort,), runs = chariots
        locks = {plug for route in runs for plug in self._first_plug(route)}
        bus = self._chains.only_path(locks, Message("{side}'s runner", side=side_name(side)))
        self._check_unconditional(bus, side)
        ways = self._read_ways(side, escort, bus)
        lanes = self._read_lanes(runs, locks, ways)
        attack = Attack(bus, ways, lanes, escort, cannon)
        self._check_right_of_way(attack, side)
        return attack

    def _check_right_of_way(self, attack: Attack, side: str) -> None:
        used = {
            point
            for route in (attack.escort, *(lane.route for lane in attack.lanes))
            for point in route.points(self.grid.width)
        }
        ways = [way for ways in attack.ways for way in ways]
        leaps = [step.leap for path in (attack.bus, *(way.steps for way in ways)) for step in path]
        for leap in (*leaps, *(way.step_off for way in ways if way.step_off)):
            if leap.leg in self.seal.ground[opponent(side)]:
                raise FaultError(
                    Message(
                        "{side} could block {piece}",
                        side=side_name(opponent(side)),
                        piece=self.grid.name(leap.origin),
                    )
                )
            if leap.target in used:
                raise FaultError(
                    Message(
                        "{piece} would land in a chariot's way", piece=self.grid.name(leap.origin)
                    )
                )

    def _exchange(self, side: str) -> tuple[int, int]:
        """The cannon that guards the one point from which the attack can give check."""
        for cannon, line in self.seal.fire.items():
            if self.grid.letters[cannon] == letter_of("C", opponent(side)):
                corner = line[0]
                if corner in self.seal.checks[side]:
                    for chariot, lanes in self.seal.lanes.items():
                        if corner in lanes and lanes & self.seal.checks[side] != {corner}:
                            raise FaultError(
                                Message(
                                    "{piece} can avoid the exchange", piece=self.grid.name(chariot)
                                )
                            )
                    return cannon, corner
        raise FaultError(
            Message("no cannon guards the exchange of {side}'s attack", side=side_name(side))
        )

    def _first_plug(self, route: Route) -> list[int]:
        home = route.stops[0]
        plugs = [home + step for step in self.grid.straights if home + step in route.plugs]
        if not plugs:
            raise FaultError(Message("{piece} is not locked", piece=self.grid.name(home)))
        return plugs

    def _read_ways(self, side: str, escort: Route, bus: Path) -> tuple[tuple[Way, ...], ...]:
        on_bus = {step.piece for step in bus}
        ways: dict[int, tuple[Way, ...]] = {}
        taken: set[int] = set()
        for tally in sorted(escort.plugs):
            paths = self._chains.paths(tally, on_bus)
            found = tuple(self._read_way(side, path, paths, bus) for path in paths)
            honest = sorted(way.setting for way in found if way.honest)
            pieces = {step.piece for path in paths for step in path}
            variable = honest[0].variable if honest else -1
            if (
                honest != [(variable, False), (variable, True)]
                or variable in ways
                or pieces & taken
            ):
                raise FaultError(
                    Message("{piece} is not the tally of one variable", piece=self.grid.name(tally))
                )
            ways[variable] = found
            taken |= pieces
        if len(ways) != len(self.variables):
            raise FaultError(
                Message(
                    "{side}'s escort waits for {ways} of {variables} variables",
                    side=side_name(side),
                    ways=len(ways),
                    variables=len(self.variables),
                )
            )
        return tuple(ways[variable] for variable in sorted(ways))

    def _read_way(self, side: str, path: Path, paths: Sequence[Path], bus: Path) -> Way:
        """A path that reads nothing claims the literal of the one that it joins."""
        settings = [
            (step, setting)
            for other in paths
            if other[-1] == path[-1]
            for step in other
            if (setting := self.condition(step))
        ]
        if len(settings) != 1:
            raise FaultError(
                Message(
                    "the chain to {piece} reads {settings} literals",
                    piece=self.grid.name(path[-1].piece),
                    settings=len(settings),
                )
            )
        ((reader, setting),) = settings
        self._check_unconditional([step for step in path if step != reader], side)
        lands = reader in path and reader.leap.target in self.shielded_by
        return Way(setting, path, reader in path, self._step_off(reader, bus) if lands else None)

    def _step_off(self, reader: Step, bus: Path) -> Leap:
        """The reader lands in the bus's way, where nothing could avenge it, and must move on."""
        grid, landing = self.grid, reader.leap.target
        letter = grid.letters[reader.piece]
        if not any(
            step.leap.leg == landing and step.leap.target == reader.leap.leg for step in bus
        ):
            raise FaultError(
                Message("losing {piece} would not stop the bus", piece=grid.name(reader.piece))
            )
        for kind in "BNP":
            avenger = letter_of(kind, side_of(letter))
            for point in self.seal.range_of(avenger, landing) - {reader.piece}:
                if grid.letters[point] == avenger:
                    raise FaultError(
                        Message(
                            "{piece} could recapture on {square}",
                            piece=grid.name(point),
                            square=grid.square(landing),
                        )
                    )
        for leap in grid.leaps(letter, landing):
            clear = all(grid.letters[point] == EMPTY for point in leap[1:] if point is not None)
            if clear and leap.target not in self.shielded_by:
                return leap
        raise FaultError(
            Message("{piece} cannot step out of the cannon's fire", piece=grid.name(reader.piece))
        )

    def _read_lanes(
        self, runs: list[Route], locks: set[int], ways: tuple[tuple[Way, ...], ...]
    ) -> tuple[Lane, ...]:
        freed_by: dict[int, Setting] = {}
        for found in ways:
            pieces = [(way.setting, {step.piece for step in way.steps}) for way in found]
            for setting in {way.setting for way in found}:
                always = set.intersection(*(own for of, own in pieces if of == setting))
                always.difference_update(*(other for of, other in pieces if of != setting))
                freed_by |= dict.fromkeys(always, setting)
        for route in runs:
            if stray := route.plugs - locks - freed_by.keys():
                raise FaultError(
                    Message("{piece} belongs to no literal", piece=self.grid.name(min(stray)))
                )
        return tuple(
            Lane(frozenset(freed_by[plug] for plug in route.plugs - locks), route) for route in runs
        )

    def _read_clock(self, side: str) -> Clock:
        grid, corner = self.grid, self.attacks[side].escort.stops[-1]
        chariots = [
            chariot
            for chariot in grid.find(letter_of("R", side))
            if corner not in self.seal.lanes[chariot]
        ]
        mates = [
            (c, point) for c in chariots for point in self.seal.lanes[c] & self.seal.checks[side]
        ]
        if len(chariots) != 1 or len(mates) != 1:
            raise FaultError(
                Message(
                    "{side} needs one chariot that mates at the end of its clock",
                    side=side_name(side),
                )
            )
        (route,) = routes(self.seal, *mates[0])
        path = self._chains.only_path(route.plugs, Message("{side}'s clock", side=side_name(side)))
        if route.moves != 1 or path[0] != self.attacks[opponent(side)].bus[0]:
            raise FaultError(
                Message(
                    "{side}'s clock is not started by the other side's attack", side=side_name(side)
                )
            )
        self._check_unconditional(path[2:], side)
        return Clock(path[1:], mates[0])

    def _check_unconditional(self, steps: Sequence[Step], side: str) -> None:
        """These are the side's own moves, and the other side can neither block nor punish them."""
        for step in steps:
            if side_of(self.grid.letters[step.piece]) != side:
                raise FaultError(
                    Message(
                        "{side} depends on {piece}",
                        side=side_name(side),
                        piece=self.grid.name(step.piece),
                    )
                )
            if self.condition(step) or step.leap.leg in self.seal.ground[opponent(side)]:
                raise FaultError(
                    Message(
                        "{side} could stop {piece}",
                        side=side_name(opponent(side)),
                        piece=self.grid.name(step.piece),
                    )
                )

    def _check_starters(self) -> None:
        starters = {attack.bus[0] for attack in self.attacks.values()}
        for step in self._chains.free():
            if step not in starters:
                raise FaultError(
                    Message("{piece} can move at rest", piece=self.grid.name(step.piece))
                )
