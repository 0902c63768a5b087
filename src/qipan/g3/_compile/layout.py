"""Where each tile goes.

Both sides have the same plan, each in its own frame: rows count from the river (row 0 is its
bank, and negative rows are the other half), and columns from its left.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from qipan._core.language import Message
from qipan.g3._compile import tiles
from qipan.g3._compile.tiles import Tile
from qipan.g3._game import SIDES, Game, Literal, opponent

PALACE_HEIGHT = 3

_CLOCK_FILE = 2
_ATTACK_FILE = 6
_STARTER_COLUMN = 10
_BUS_COLUMNS = range(22, 34, 4)
_COLLECTOR_FILE = 30
_FIRST_VARIABLE_COLUMN = 34
_VARIABLE_WIDTH = 24
_FIRST_CLAUSE_ROW = 21
_CLAUSE_HEIGHT = 8
_FIRST_FOLD_ROW = 2
_FOLD_HEIGHT = 8
_RUN_WIDTH = 4
_MIRRORED_CROSSINGS = {
    tile: tile.mirrored() for tile in (tiles.PLAIN_CROSSING, tiles.PLUGGED_CROSSING)
}

_STARTER = Message("gadget::starter")
_LOCK = Message("gadget::lock")
_TALLY = Message("gadget::tally")
_EXCHANGE = Message("gadget::exchange")
_PALACE = Message("gadget::palace")
_CONTROLLER = Message("gadget::controller")
_SWITCH = Message("gadget::switch")
_CROSSING = Message("gadget::crossing")
_DELAY = Message("gadget::delay")
_CLOCK = Message("gadget::clock")


class Placed(NamedTuple):
    """A tile with its anchor on a point. Tiles of one kind and label make one gadget."""

    tile: Tile
    row: int
    column: int
    kind: str
    label: str


class Lane(NamedTuple):
    """A straight stretch of empty points, with both its ends."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Layout:
    game: Game

    @cached_property
    def race(self) -> int:
        """The moves of an honest attack, up to its check. The clock is cut to the same length."""
        return self._race(self._clause_rows)

    @cached_property
    def size(self) -> int:
        """A multiple of 4, which keeps every corner on an elephant's point of the wall."""
        depth = self._tail_row + 2 * PALACE_HEIGHT
        return max(self._width + 1, 2 * depth)

    @cached_property
    def margin(self) -> int:
        """The columns of plain wall on the left. The right has one more."""
        return (self.size - self._width) // 2

    @cached_property
    def palace_width(self) -> int:
        """Each general stands in a front corner of its palace, so it cannot step out."""
        return self._width - 2 * _ATTACK_FILE

    def lanes(self) -> Iterator[Lane]:
        first, last = self._lane_row(0), self._lane_row(self._clause_rows - 1)
        distributor = self._lock_column + 4
        for clause in range(self._clause_rows):
            yield Lane(self._lane_row(clause), _COLLECTOR_FILE, self._lane_row(clause), distributor)
        yield Lane(len(tiles.LOCK.rows), distributor, last, distributor)
        yield Lane(first, _COLLECTOR_FILE, self._escort_row, _COLLECTOR_FILE)
        yield Lane(self._escort_row, _ATTACK_FILE, self._escort_row, self._escort_column)
        yield Lane(self._general_row, _ATTACK_FILE, self._escort_row, _ATTACK_FILE)
        yield Lane(self._general_row, _CLOCK_FILE, self._tail_row, _CLOCK_FILE)

    def tiles(self, side: str) -> Iterator[Placed]:
        yield Placed(tiles.STARTER, 0, _STARTER_COLUMN, _STARTER, _STARTER)
        for column in _BUS_COLUMNS:
            yield Placed(tiles.BUS, 0, column, _STARTER, _STARTER)
        names = self.game.variables if side == "red" else self.game.variables[::-1]
        for place, name in enumerate(names):
            yield from self._variable(side, name, _FIRST_VARIABLE_COLUMN + place * _VARIABLE_WIDTH)
        yield Placed(tiles.LOCK, 0, self._lock_column, _LOCK, Message("gadget::runner"))
        yield Placed(tiles.ESCORT, self._escort_row, self._escort_column, _TALLY, names[-1])
        yield Placed(tiles.EXCHANGE, self._escort_row, _ATTACK_FILE, _EXCHANGE, _EXCHANGE)
        general = Message("black general") if side == "red" else Message("red general")
        yield Placed(tiles.PALACE, self._general_row, _CLOCK_FILE, _PALACE, general)
        yield from self._clock()

    def _variable(self, side: str, name: str, column: int) -> Iterator[Placed]:
        if name in self.game.owned(side):
            yield Placed(tiles.CONTROLLER[name in self.game.true], 0, column, _CONTROLLER, name)
        else:
            yield Placed(tiles.SWITCH, 0, column, _SWITCH, name)
        clauses = self.game.formula(opponent(side))
        # A spare lane holds both literals of every variable, so it is never of use.
        spare = (Literal(name, False), Literal(name, True))
        for index in range(self._clause_rows):
            clause = clauses[index] if index < len(clauses) else spare
            lane = (
                Message("clause {number}", number=index + 1)
                if index < len(clauses)
                else Message("spare lane {number}", number=index + 1)
            )
            row, label = (
                _FIRST_CLAUSE_ROW + index * _CLAUSE_HEIGHT,
                Message("{name} in {lane}", name=name, lane=lane),
            )
            false, true = (
                tiles.PLUGGED_CROSSING if literal in clause else tiles.PLAIN_CROSSING
                for literal in spare
            )
            yield Placed(false, row, column, _CROSSING, label)
            yield Placed(_MIRRORED_CROSSINGS[true], row, column + 12, _CROSSING, label)
        yield Placed(tiles.TALLY, self._tally_row, column, _TALLY, name)

    def _clock(self) -> Iterator[Placed]:
        for index, runs in enumerate(self._folds):
            row = _FIRST_FOLD_ROW + index * _FOLD_HEIGHT
            label = Message("clock, beside the lanes") if index < self._clause_rows + 4 else _CLOCK
            columns = range(self._spine_column - 2, 0, -_RUN_WIDTH)
            yield Placed(tiles.FOLD_MOUTH, row, self._spine_column, _DELAY, label)
            for column in columns[:runs]:
                yield Placed(tiles.FOLD_RUN, row, column, _DELAY, label)
            yield Placed(tiles.FOLD_TURN, row, columns[runs], _DELAY, label)
        plugs, row = self._clock_shortfall(self._clause_rows) % tiles.FOLD_RUN.moves, self._tail_row
        for index, column in enumerate(self._tail_columns):
            tail = tiles.PLUGGED_TAIL if index < plugs else tiles.PLAIN_TAIL
            yield Placed(tail, row, column, _DELAY, _CLOCK)
        yield Placed(tiles.ALARM, row, _CLOCK_FILE, _DELAY, _CLOCK)

    def _race(self, rows: int) -> int:
        variable = tiles.SWITCH.moves + rows * tiles.PLAIN_CROSSING.moves + tiles.TALLY.moves
        ends = tiles.STARTER.moves + len(_BUS_COLUMNS) * tiles.BUS.moves + tiles.LOCK.moves
        return ends + len(self.game.variables) * variable

    def _clock_shortfall(self, rows: int) -> int:
        """How many moves the clock would lack if it went straight down past the lanes and back."""
        descent = (rows + 4) * (tiles.FOLD_MOUTH.moves + tiles.FOLD_TURN.moves)
        tail = len(self._tail_columns) * tiles.PLAIN_TAIL.moves
        return self._race(rows) - (1 + descent + tail + tiles.ALARM.moves)

    @cached_property
    def _clause_rows(self) -> int:
        """Both sides have as many lanes, so that their attacks are equally long."""
        rows = max(1, *(len(self.game.formula(side)) for side in SIDES))
        while self._clock_shortfall(rows) < 0:
            rows += 1
        return rows

    @cached_property
    def _folds(self) -> list[int]:
        """The runs in each fold. A fold without any is as long as one run."""
        longest = (self._spine_column - 2 * _ATTACK_FILE) // _RUN_WIDTH + 1
        runs = self._clock_shortfall(self._clause_rows) // tiles.FOLD_RUN.moves
        whole, rest = divmod(runs, longest)
        return [0] * (self._clause_rows + 4) + [longest - 1] * whole + [rest - 1] * (rest > 0)

    def _lane_row(self, clause: int) -> int:
        return _FIRST_CLAUSE_ROW + clause * _CLAUSE_HEIGHT + 2

    @cached_property
    def _tally_row(self) -> int:
        return _FIRST_CLAUSE_ROW + self._clause_rows * _CLAUSE_HEIGHT

    @cached_property
    def _escort_row(self) -> int:
        return self._tally_row + len(tiles.TALLY.rows) - 1

    @cached_property
    def _tail_row(self) -> int:
        return _FIRST_FOLD_ROW + len(self._folds) * _FOLD_HEIGHT

    @cached_property
    def _general_row(self) -> int:
        return PALACE_HEIGHT - 1 - self.size // 2

    @cached_property
    def _lock_column(self) -> int:
        return _FIRST_VARIABLE_COLUMN + len(self.game.variables) * _VARIABLE_WIDTH

    @cached_property
    def _escort_column(self) -> int:
        return self._lock_column - _VARIABLE_WIDTH // 2

    @cached_property
    def _width(self) -> int:
        """Odd, and such that each controller faces its switch."""
        return self._lock_column + _FIRST_VARIABLE_COLUMN - 1

    @cached_property
    def _spine_column(self) -> int:
        """Below the clock's first piece, which is in the other side's starter."""
        return self._width - 1 - _STARTER_COLUMN - tiles.STARTER.rows[0].index("b")

    @cached_property
    def _tail_columns(self) -> range:
        return range(self._spine_column, _CLOCK_FILE + 2, -_RUN_WIDTH)
