"""What lets the costs of tiles add up, whatever pieces cross their borders.

Lemma 4 counts moves by piece and by leap, and not by tile. These are the facts that it needs.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from qipan._core.language import Message
from qipan.g3._game import side_name
from qipan.g3._machine.grid import EMPTY, FaultError, Leap
from qipan.g3._machine.reading import Machine, Way

# Coming back for a reader must cost as much as a claim, though the defender spends a move on it.
_LEAPS_BACK = 3


def check_borders(machine: Machine, side: str) -> int:
    """Returns the number of this side's readers."""
    _check_files_are_spared(machine, side)
    _check_ways_are_apart(machine, side)
    for honest in (True, False):
        for value in (False, True):
            _check_plan(machine, list(_plan(machine, side, honest, value)))
    return _check_readers(machine, side)


def _check_readers(machine: Machine, side: str) -> int:
    """A reader leaps over a point of the bus's track, and so only while the one hole is there."""
    grid, attack = machine.grid, machine.attacks[side]
    readers = [[way.steps[0] for way in ways if way.step_off] for ways in attack.ways]
    if not any(readers):
        return 0
    track = _track(machine, side, next(filter(None, readers))[0].leap.leg or 0)
    places = {point: place for place, point in enumerate(track)}
    legs = {step.leap.target: step.leap.leg for step in attack.bus}
    charged: set[int] = set()
    for pair in readers:
        stretch: set[int] = set()
        for reader in pair:
            place = places.get(reader.leap.leg or 0, len(track))
            if place + _LEAPS_BACK >= len(track) or legs[track[place]] != reader.leap.target:
                raise FaultError(
                    Message("{piece} does not land in the bus's way", piece=grid.name(reader.piece))
                )
            stretch.update(range(place, place + _LEAPS_BACK))
        if stretch & charged:
            raise FaultError(
                Message(
                    "{piece} shares the bus with another switch", piece=grid.name(pair[0].piece)
                )
            )
        charged |= stretch
    return sum(map(len, readers))


def _track(machine: Machine, side: str, point: int) -> list[int]:
    """The points that this elephant can reach: a path from its one hole, all of it the bus's."""
    grid, letter = machine.grid, machine.grid.letters[point]
    points = machine.seal.range_of(letter, point)
    leaps = [step.leap for step in machine.attacks[side].bus if step.piece in points]
    track = [leap.target for leap in leaps[:1]] + [leap.origin for leap in leaps]
    is_path = set(track) == points and all(
        machine.seal.reach[letter, at] <= set(track[max(place - 1, 0) : place + 2])
        for place, at in enumerate(track)
    )
    if not is_path or [at for at in track if grid.letters[at] == EMPTY] != track[:1]:
        raise FaultError(
            Message("the bus of {piece} is not one track with one hole", piece=grid.name(point))
        )
    return track


def _check_files_are_spared(machine: Machine, side: str) -> None:
    """So a move that puts a piece in front of a reader is never one that the attack needs."""
    attack = machine.attacks[side]
    steps = [*attack.bus]
    for way in (way for ways in attack.ways for way in ways):
        steps += way.steps[way.step_off is not None :]
    for step in steps:
        if step.leap.target in machine.shielded_by:
            raise FaultError(
                Message(
                    "{piece} would land on a cannon's file", piece=machine.grid.name(step.piece)
                )
            )


def _check_ways_are_apart(machine: Machine, side: str) -> None:
    """Neither the clock nor one variable's ways touch a point that another's leave or fill."""
    groups = [[leap for way in ways for leap in _leaps(way)] for ways in machine.attacks[side].ways]
    groups.append([step.leap for step in machine.clocks[side].steps])
    changed = [
        {point for leap in group for point in (leap.origin, leap.target)} for group in groups
    ]
    legs = [{leap.leg for leap in group} for group in groups]
    for one, other in combinations(range(len(groups)), 2):
        shared = changed[one] & (changed[other] | legs[other]) or changed[other] & legs[one]
        if shared:
            raise FaultError(
                Message(
                    "two of {side}'s chains meet on {square}",
                    side=side_name(side),
                    square=machine.grid.square(min(shared)),
                )
            )


def _leaps(way: Way) -> list[Leap]:
    first, *rest = (step.leap for step in way.steps)
    return [first, *filter(None, [way.step_off]), *rest]


def _plan(machine: Machine, side: str, honest: bool, value: bool) -> Iterator[Leap]:
    """The bus with one kind of way for every variable. Readings go as it passes, claims after."""
    attack = machine.attacks[side]
    after: dict[int | None, list[Leap]] = defaultdict(list)
    for ways in attack.ways:
        fitting = (way for way in ways if way.setting.value == value)
        way = max(fitting, key=lambda way: way.honest == honest)
        after[min(way.steps[0].needs) if way.honest else None] += _leaps(way)
    for step in attack.bus:
        yield step.leap
        yield from after[step.piece]
    yield from after[None]


def _check_plan(machine: Machine, plan: list[Leap]) -> None:
    """Each leap finds its leg and its target empty, given the right values of the variables."""
    grid = machine.grid
    is_empty = {end: True for variable in machine.variables for end in variable.ends}
    for origin, leg, target in plan:
        if not all(is_empty.get(p, grid.letters[p] == EMPTY) for p in (leg or target, target)):
            raise FaultError(
                Message("the attack is held up at {move}", move=grid.move(origin, target))
            )
        is_empty[origin], is_empty[target] = True, False
