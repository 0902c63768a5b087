"""The race, with the costs that were measured on the board."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from qipan._core.language import Message
from qipan.g3._game import SIDES, Game, opponent, side_name
from qipan.g3._machine.grid import FaultError
from qipan.g3._machine.reading import Lane, Machine
from qipan.g3._solve import Table

RACE_VARIABLES = 18
"""The most variables for which the race is solved: the method is naive on purpose."""

_POSITIONS_COMPARED = 256


def honest_moves(machine: Machine, side: str, lane: Lane) -> int:
    """The moves of an attack through `lane` with no false literal, up to its check."""
    attack = machine.attacks[side]
    chains = sum(min(way.moves for way in ways if way.honest) for ways in attack.ways)
    return len(attack.bus) + chains + lane.route.moves


def check_tempo(machine: Machine) -> int:
    """Every attack and both clocks are equally long, and a false literal costs one move more."""
    race = machine.clocks["red"].moves
    for side in SIDES:
        clock, attack = machine.clocks[opponent(side)].moves, machine.attacks[side]
        if clock != race:
            raise FaultError(
                Message(
                    "red's clock takes {race} moves, and black's {clock}", race=race, clock=clock
                )
            )
        for lane in attack.lanes:
            if (moves := honest_moves(machine, side, lane)) != race:
                raise FaultError(
                    Message(
                        "an attack by {side} takes {moves} moves, and the clock {race}",
                        side=side_name(side),
                        moves=moves,
                        race=race,
                    )
                )
        for variable, ways in zip(machine.variables, attack.ways, strict=True):
            least = min(way.moves for way in ways)
            extras = sorted((way.honest, way.setting.value, way.moves - least) for way in ways)
            claims = [] if variable.owner == side else [(False, False, 1), (False, True, 1)]
            if extras != [*claims, (True, False, 0), (True, True, 0)]:
                where = machine.grid.square(variable.ends[0])
                costs = sorted(way.moves for way in ways)
                raise FaultError(
                    Message(
                        "{side}'s ways past the variable on {where} cost {costs}",
                        side=side_name(side),
                        where=where,
                        costs=costs,
                    )
                )
    return race


def check_race(machine: Machine, instance: Game, on_board: Game) -> tuple[str, int]:
    """The winner, which must be the solver's, and how many other positions were compared."""
    wins, losses = _solve_race(machine)

    def winner(position: Game) -> str:
        side = position.to_move
        bits = sum(1 << n for n, name in enumerate(on_board.variables) if name in position.true)
        return side if wins[side][bits] else opponent(side) if losses[side][bits] else "draw"

    expected = Table(instance).solution(instance).winner
    if winner(on_board) != expected:
        raise FaultError(
            Message(
                "the race gives {found}, and the G3 solver {expected}",
                found=side_name(winner(on_board)),
                expected=side_name(expected),
            )
        )
    table, compared, size = Table(on_board), 0, 1 << len(on_board.variables)
    for bits in range(0, size, size // _POSITIONS_COMPARED | 1):
        true = frozenset(name for n, name in enumerate(on_board.variables) if bits >> n & 1)
        for side in SIDES:
            position = replace(on_board, true=true, to_move=side)
            expected = side if position.loses(opponent(side)) else table.solution(position).winner
            if winner(position) != expected:
                raise FaultError(
                    Message(
                        "the race and G3 differ with {side} to move and {true} true",
                        side=side_name(side),
                        true=sorted(true),
                    )
                )
            compared += 1
    return winner(on_board), compared


_Verdicts = dict[str, NDArray[np.bool_]]


def _solve_race(machine: Machine) -> tuple[_Verdicts, _Verdicts]:
    """By iteration: the mover may flip, or attack and win if it is no slower than the clock."""
    assignments = np.arange(1 << len(machine.variables))
    flips = {
        side: [assignments ^ 1 << n for n, v in enumerate(machine.variables) if v.owner == side]
        for side in SIDES
    }
    wins = {side: _attack_wins(machine, side, assignments) for side in SIDES}
    losses = {side: np.zeros_like(wins[side]) for side in SIDES}
    decided = -1
    while decided < (decided := sum(int((wins[s] | losses[s]).sum()) for s in SIDES)):
        for side in SIDES:
            cornered = np.ones_like(wins[side])
            for flipped in flips[side]:
                wins[side] |= losses[opponent(side)][flipped]
                cornered &= wins[opponent(side)][flipped]
            losses[side] = cornered & ~wins[side]
    return wins, losses


def _attack_wins(machine: Machine, side: str, assignments: NDArray[np.int_]) -> NDArray[np.bool_]:
    wins = np.zeros(len(assignments), np.bool_)
    for lane in machine.attacks[side].lanes:
        false_literals = sum(
            assignments >> variable & 1 != value for variable, value in lane.settings
        )
        moves = honest_moves(machine, side, lane) + false_literals
        wins |= moves <= machine.clocks[opponent(side)].moves
    return wins
