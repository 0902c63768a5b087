"""The ladder of checks on one board."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from qipan._core.language import Message, message_of
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan._core.words import clauses
from qipan.errors import InputError
from qipan.g3._compile.compiled import Compiled
from qipan.g3._compile.layout import Layout
from qipan.g3._compile.paint import layout_of, paint
from qipan.g3._formula import formula_text
from qipan.g3._game import SIDES, Clause, Game, Literal, opponent, safe_flips, side_name
from qipan.g3._machine.grid import FaultError, Grid
from qipan.g3._machine.reading import Machine
from qipan.g3._machine.seal import Seal
from qipan.g3._solve import Table
from qipan.g3._verify.borders import check_borders
from qipan.g3._verify.contracts import check_tiles
from qipan.g3._verify.race import RACE_VARIABLES, check_race, check_tempo
from qipan.g3._verify.trials import Trials
from qipan.xiangqi import Board, IllegalMoveError, Square

# They repeat, on examples, what follows from the other rungs. Nothing rests on them.
_CROSS_CHECKS = ("race", "play-outs")
_START_VARIABLES = 24
_ON_PAPER = (
    Message("That the rungs add up to the winner of the whole board: the board was not solved."),
    Message("That other instances give sound boards of polynomial size."),
    Message("That G3 is EXPTIME-hard, which is Stockmeyer and Chandra's theorem."),
)


@public
@dataclass(frozen=True)
class Check:
    """One rung of the ladder. It is false if it failed.

    Attributes:
        name: the rung, as docs/reduction.md lists it.
        passed: whether it passed, or None if it was not run.
        detail: what was found.
    """

    name: str
    passed: bool | None
    detail: str

    def __bool__(self) -> bool:
        return self.passed is not False

    def to_dict(self) -> dict[str, Any]:
        """Its part of what `qipan g3 verify --json` prints."""
        return attributes(self, "name", "passed", "detail")


@public
@dataclass(frozen=True)
class Verification:
    """The checks on one board. It is true only if the board is valid.

    Attributes:
        valid: whether no rung failed, and every one that the claim rests on has passed.
        checks: the rungs, in order.
        not_established: what the checks leave to the written proof.
    """

    valid: bool
    checks: tuple[Check, ...]
    not_established: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.valid

    def to_dict(self) -> dict[str, Any]:
        """What `qipan g3 verify --json` prints."""
        return attributes(self, "valid", "checks", "not_established")


def verify(
    game: Game | Compiled,
    board: Board | Compiled | None = None,
    *,
    raw: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Verification:
    """Check, from its pieces alone, that `board` has the winner of `game`.

    The default board is the one that `reduce` gives. A raw board is recognised by its palace.
    A `Reduction` stands for its board and, in place of `game`, also for the game on that board.
    A board that fails gives a false result. Raises `InputError` for what is no game or board.
    """
    if isinstance(game, Compiled):
        return verify(game.game, board or game, raw=True, progress=progress)
    if isinstance(board, Compiled):
        board = board.board
    layout = layout_of(game, raw)
    if board is None:
        board = paint(layout)
    elif not isinstance(board, Board):
        raise InputError(Message("expected a Board, not {board!r:.40}", board=board))
    elif board.palace[0] == layout_of(game, True).palace_width:
        layout = layout_of(game, True)
    ladder = _Ladder(game, layout, board)
    checks: list[Check] = []
    for name, rung in ladder.rungs.items():
        checks.append(_climb(name, rung, not all(checks)))
        if progress:
            progress(len(checks), len(ladder.rungs))
    valid = all(checks) and all(c.passed or c.name in _CROSS_CHECKS for c in checks)
    skipped = [
        Message("The {name} rung: {detail}.", name=c.name, detail=c.detail)
        for c in checks
        if c.passed is None
    ] * all(checks)
    return Verification(valid, tuple(checks), (*skipped, *_ON_PAPER))


class _SkippedError(Exception):
    pass


def _climb(name: str, rung: Callable[[], str], fallen: bool) -> Check:
    if fallen:
        return Check(name, None, Message("not reached"))
    try:
        return Check(name, True, rung())
    except (FaultError, IllegalMoveError) as fault:
        return Check(name, False, message_of(fault))
    except _SkippedError as reason:
        return Check(name, None, message_of(reason))


class _Ladder:
    """Each rung returns what it found, and may use what the rungs before it have built."""

    def __init__(self, instance: Game, layout: Layout, board: Board) -> None:
        self._instance, self._layout, self._board = instance, layout, board
        self._game = layout.game
        self.rungs = {
            Message("rung::seal"): self._check_seal,
            Message("rung::machine"): self._read_machine,
            Message("rung::rest"): self._check_rest,
            Message("rung::formulas"): self._check_formulas,
            Message("rung::assignment"): self._check_assignment,
            Message("rung::start"): self._check_start,
            Message("rung::tempo"): self._check_tempo,
            Message("rung::borders"): self._check_borders,
            Message("rung::tiles"): self._check_tiles,
            Message("rung::counter"): self._check_counter,
            Message("rung::exchange"): self._check_exchange,
            Message("rung::race"): self._check_race,
            Message("rung::play-outs"): self._check_play_outs,
            Message("rung::layout"): self._check_layout,
        }

    def _check_seal(self) -> str:
        self._seal = seal = Seal(Grid(self._board))
        walls = self._board.files * self._board.ranks - len(seal.open)
        return Message(
            "{walls:,} pieces of wall can neither move nor be captured; the colours share no "
            "point; only the {cannons} cannons can capture first",
            walls=walls,
            cannons=len(seal.fire),
        )

    def _read_machine(self) -> str:
        self._machine = machine = Machine(self._seal)
        self._trials = Trials(machine, self._board)
        red, black = (len(attack.lanes) for attack in machine.attacks.values())
        return Message(
            "{variables} variables; attacks with {red} and {black} lanes; two clocks",
            variables=len(machine.variables),
            red=red,
            black=black,
        )

    def _check_rest(self) -> str:
        self._trials.check_rest()
        return Message("the only legal moves set a variable or start an attack")

    def _check_formulas(self) -> str:
        game, machine = self._game, self._machine
        owners = [variable.owner for variable in machine.variables]
        if owners != [side for side in SIDES for _ in game.owned(side)]:
            red, black = (owners.count(side) for side in SIDES)
            raise FaultError(
                Message(
                    "the sides own {red} and {black} variables, not {red_wanted} and "
                    "{black_wanted}",
                    red=red,
                    black=black,
                    red_wanted=len(game.red),
                    black_wanted=len(game.black),
                )
            )
        texts = []
        for side in SIDES:
            lanes = sorted(
                machine.attacks[opponent(side)].lanes,
                key=lambda lane: lane.route.stops,
                reverse=side == "black",
            )
            formula = tuple(
                tuple(
                    Literal(game.variables[index], value) for index, value in sorted(lane.settings)
                )
                for lane in lanes
                if not lane.is_contradictory
            )
            texts.append(f"{side}_loses = {formula_text(formula) or 'false'}")
            if _essential(formula) != _essential(game.formula(side)):
                raise FaultError(Message("the board says {found}", found=texts[-1]))
        return clauses(*texts)

    def _check_assignment(self) -> str:
        values = zip(self._game.variables, self._machine.variables, strict=True)
        true = [name for name, variable in values if variable.start]
        found = Message(
            "true = [{names}], with {side} to move",
            names=str(", ".join(true)),
            side=self._board.turn.lower(),
        )
        if set(true) != self._game.true or self._board.turn != self._game.to_move:
            raise FaultError(Message("the board says {found}", found=found))
        return found

    def _check_start(self) -> str:
        """Where the second player's formula starts true, the first wins the board at once."""
        game, first = self._game, self._game.to_move
        if not game.loses(second := opponent(first)):
            return Message(
                "{formula} starts false, so there is no start trap", formula=second + "_loses"
            )
        if not any(safe_flips(game)):
            winner = second
        elif len(game.variables) <= _START_VARIABLES:
            winner = Table(game).solution(game).winner
        else:
            raise _SkippedError(
                Message(
                    "{formula} starts true, so {side} wins the board; whether {side} wins the "
                    "game is not solved for more than {limit} variables",
                    formula=second + "_loses",
                    side=side_name(first),
                    limit=_START_VARIABLES,
                )
            )
        if winner != first:
            raise FaultError(
                Message(
                    "the board gives {side}, and G3 {winner}: this is the start trap",
                    side=side_name(first),
                    winner=side_name(winner),
                )
            )
        return Message(
            "{formula} starts true, so {side} wins the board, and it wins the game too",
            formula=second + "_loses",
            side=side_name(first),
        )

    def _check_borders(self) -> str:
        readers = sum(check_borders(self._machine, side) for side in SIDES)
        return Message(
            "the costs of the tiles add up: {readers} readers lie on buses that have one hole",
            readers=readers,
        )

    def _check_counter(self) -> str:
        *_, positions = check_tiles(self._machine, self._layout, unopposed=True)
        return Message(
            "no switch is faster if its readers are left alone: {positions:,} positions",
            positions=positions,
        )

    def _check_tempo(self) -> str:
        race = check_tempo(self._machine)
        return Message(
            "every attack and both clocks take {race:,} moves; a false literal costs one more",
            race=race,
        )

    def _check_tiles(self) -> str:
        size = self._layout.size
        if (self._board.files, self._board.ranks) != (size, size):
            raise FaultError(
                Message("the board is not {size}x{size}, so its tiles cannot be found", size=size)
            )
        tiles, contracts, positions = check_tiles(self._machine, self._layout)
        return Message(
            "{tiles:,} tiles keep their tempo, both at least and at most: {contracts} distinct "
            "searches of {positions:,} positions",
            tiles=tiles,
            contracts=contracts,
            positions=positions,
        )

    def _check_exchange(self) -> str:
        self._trials.check_mates()
        return Message(
            "one chariot is lost to the cannon, two force mate, and each clock ends in mate"
        )

    def _check_race(self) -> str:
        if len(self._game.variables) > RACE_VARIABLES:
            raise _SkippedError(
                Message(
                    "not solved for more than {limit} variables",
                    limit=RACE_VARIABLES,
                )
            )
        winner, compared = check_race(self._machine, self._instance, self._game)
        result = (
            Message("claim::a draw")
            if winner == "draw"
            else Message("a win for {winner}", winner=side_name(winner))
        )
        return Message(
            "{result}, as the G3 solver says; {compared} positions of the game agree too",
            result=result,
            compared=compared,
        )

    def _check_play_outs(self) -> str:
        return Message(
            "{races} races end in the predicted checkmate", races=self._trials.check_races()
        )

    def _check_layout(self) -> str:
        board, compiled = self._board, paint(self._layout)
        points = [np.frombuffer(each.grid(), np.uint8) for each in (board, compiled)]
        if len(changed := np.flatnonzero(points[0] != points[1])):
            rank, file = divmod(int(changed[0]), board.files)
            raise FaultError(
                Message("{square} is not as the tiles have it", square=Square(file, rank))
            )
        if board != compiled:
            raise FaultError(Message("the river or the palace is not where the tiles need it"))
        return Message("every point is as the tiles of the written proof have it")


def _essential(formula: Iterable[Clause]) -> set[frozenset[Literal]]:
    """The clauses that can be true, and that contain no other."""
    clauses = {frozenset(c) for c in formula if len(set(c)) == len({name for name, _ in c})}
    return {clause for clause in clauses if not any(other < clause for other in clauses)}
