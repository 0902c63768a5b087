"""Checks that are played on the whole board, under the full rules."""

from collections.abc import Mapping, Sequence

from qipan._core.language import Message
from qipan.g3._game import SIDES, opponent, side_name
from qipan.g3._machine.grid import EMPTY, FaultError, letter_of
from qipan.g3._machine.reading import Machine
from qipan.g3._play.racer import Racer
from qipan.xiangqi import Board, Color, Move

_CLAUSES_RACED = 4


class Trials:
    def __init__(self, machine: Machine, board: Board) -> None:
        self._machine, self._grid, self._board = machine, machine.grid, board
        self._start = [variable.start for variable in machine.variables]

    def check_rest(self) -> None:
        """With each variable at either end, a side's only moves are its flips and its starter."""
        for side in SIDES:
            starter = self._machine.attacks[side].bus[0].leap
            for values in (self._start, [not value for value in self._start]):
                expected = {self._grid.move(starter.origin, starter.target)} | {
                    self._grid.move(variable.ends[value], variable.ends[not value])
                    for variable, value in zip(self._machine.variables, values, strict=True)
                    if variable.owner == side
                }
                if odd := expected ^ set(self._position(side, self._set(values)).legal_moves):
                    raise FaultError(
                        Message(
                            "{side} cannot play {move} at rest", side=side_name(side), move=min(odd)
                        )
                        if min(odd) in expected
                        else Message(
                            "{side} can play {move} at rest", side=side_name(side), move=min(odd)
                        )
                    )

    def check_mates(self) -> None:
        """Two chariots force mate through the exchange, and one does not. The clock's mates."""
        for side in SIDES:
            attack, clock = self._machine.attacks[side], self._machine.clocks[side]
            home, *_, junction, corner = attack.lanes[0].route.stops
            arrived = {home: EMPTY, junction: letter_of("R", side)}
            check, capture = (
                self._grid.move(junction, corner),
                self._grid.move(attack.cannon, corner),
            )
            for escorted in (False, True):
                cleared = dict.fromkeys(attack.escort.plugs if escorted else (), EMPTY)
                board = self._position(side, arrived | cleared)
                board.push(check)
                if board.legal_moves != [capture]:
                    raise FaultError(
                        Message(
                            "the check {check} does not force {capture}",
                            check=check,
                            capture=capture,
                        )
                    )
                board.push(capture)
                recaptures = [move for move in board.legal_moves if board.is_capture(move)]
                if recaptures != [self._grid.move(*attack.escort.stops)] * escorted:
                    raise FaultError(
                        Message(
                            "the escort is not {side}'s one answer to {capture}",
                            side=side_name(side),
                            capture=capture,
                        )
                    )
                if escorted:
                    self._check_mate(board, recaptures[0])
            board = self._position(side, {clock.steps[-1].piece: EMPTY})
            self._check_mate(board, self._grid.move(*clock.mate))

    def check_races(self) -> int:
        """Attacks from the start and from each clause, against the clock. Returns how many."""
        races = 0
        for side in SIDES:
            lanes = self._machine.attacks[side].lanes
            made_true = [dict(lane.settings) for lane in lanes if not lane.is_contradictory]
            for changes in [{}, *made_true[:_CLAUSES_RACED]]:
                values = [changes.get(index, value) for index, value in enumerate(self._start)]
                true = any(all(values[v] == value for v, value in lane.settings) for lane in lanes)
                board = self._race(side, values)
                if not board.is_checkmate() or (board.turn != side) != true:
                    raise FaultError(
                        Message(
                            "a true attack by {side} does not end as it should",
                            side=side_name(side),
                        )
                        if true
                        else Message(
                            "a false attack by {side} does not end as it should",
                            side=side_name(side),
                        )
                    )
                races += 1
        return races

    def _race(self, side: str, values: Sequence[bool]) -> Board:
        board = self._position(side, self._set(values))
        racers = {racer: Racer(self._machine, racer) for racer in SIDES}
        racers[side].attack(board)
        racers[opponent(side)].run_clock()
        for _ in range(2 * self._machine.clocks[opponent(side)].moves + 2):
            if board.legal_moves:
                board.push(racers[board.turn].move(board))
        return board

    def _check_mate(self, board: Board, move: Move) -> None:
        board.push(move)
        if not board.is_checkmate():
            raise FaultError(Message("{move} is not checkmate", move=move))

    def _set(self, values: Sequence[bool]) -> dict[int, str]:
        changes = {}
        for variable, value in zip(self._machine.variables, values, strict=True):
            changes[variable.ends[not value]] = EMPTY
            changes[variable.ends[value]] = letter_of("B", variable.owner)
        return changes

    def _position(self, turn: str, changes: Mapping[int, str]) -> Board:
        board, points = self._board, bytearray(self._board.grid())
        for point, letter in changes.items():
            file, rank = self._grid.square(point)
            points[rank * board.files + file] = ord(letter)
        return Board.from_grid(
            points,
            board.files,
            board.ranks,
            turn=Color(turn),
            palace=board.palace,
            river=board.river,
        )
