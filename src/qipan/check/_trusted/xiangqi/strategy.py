"""A strategy: one side's move in each of a set of positions that the other side cannot leave.

It maps the ranks of a FEN, with the *holder* to move, to `[move, number, …]`. The numbers mean
something else in each kind of proof. Nothing is searched: each entry is played once.
"""

from collections.abc import Iterator
from itertools import groupby, product
from operator import attrgetter
from typing import NamedTuple

from qipan.check import limits
from qipan.check._trusted.fields import Field
from qipan.check._trusted.proved import Pace
from qipan.check._trusted.xiangqi.rules import Move, Position, RuleError, move_name


class Entry(NamedTuple):
    field: Field
    after: bytes
    """The board after the holder's move."""
    in_check: bool
    gives_check: bool
    numbers: tuple[int, ...]


def read_position(fen: Field) -> Position:
    try:
        return Position(fen.text(), limits.XIANGQI_POINTS)
    except RuleError as error:
        fen.fail(str(error))


def brief(fen: Field) -> str:
    text = " ".join(fen.text().split())
    return text if len(text) <= 120 else f"{text[:60]}...{text[-40:]}"


class Strategy:
    def __init__(self, field: Field, start: Position, red: bool, numbers: int, pace: Pace) -> None:
        self._field, self._start, self._red, self._pace = field, start, red, pace
        self.entries: dict[bytes, Entry] = {}
        for ranks, entry in field.members().items():
            entry.require(len(entry) == 1 + numbers, f"must hold a move and {numbers} numbers")
            move, *rest = entry
            try:
                position = start.with_ranks(ranks, red)
                before, in_check = bytes(position.cells), position.is_check()
                position.push(move.text())
            except RuleError as error:
                entry.fail(str(error))
            entry.require(before not in self.entries, "is a position that is listed already")
            values = tuple(number.integer() for number in rest)
            self.entries[before] = Entry(
                entry, bytes(position.cells), in_check, position.is_check(), values
            )

    def require_start(self, checks_only: bool = False) -> list[Entry]:
        """The entries at which play from the start first gives the holder the move."""
        start = bytes(self._start.cells)
        if self._start.red_to_move != self._red:
            return self._answers(start, self._field, checks_only)
        self._field.require(start in self.entries, "lacks the start")
        return [self.entries[start]]

    def following(self, entry: Entry, checks_only: bool = False) -> list[Entry]:
        """The entries to which the other side's replies lead. There must be one for each."""
        return self._answers(entry.after, entry.field, checks_only)

    def steps(self) -> Iterator[tuple[Entry, Entry]]:
        """Each entry with each that follows it. Those whose moves meet share the work."""
        after = attrgetter("after")
        for _, alike in groupby(sorted(self.entries.values(), key=after), after):
            entries = list(alike)
            yield from product(entries, self.following(entries[0]))

    def require_no_mate_in_one(self, cells: bytes, field: Field, checks_only: bool) -> None:
        position = self._start.with_cells(cells, not self._red)
        for move in self._tried(position, field):
            position.make(move)
            if _counts(position, checks_only):
                escapes = (each for each in self._tried(position, field) if position.is_safe(each))
                field.require(any(escapes), f"{move_name(move)} mates")
            position.pop()

    def _answers(self, cells: bytes, field: Field, checks_only: bool) -> list[Entry]:
        position, found = self._start.with_cells(cells, not self._red), []
        for move in self._tried(position, field):
            position.make(move)
            # A position that is listed has been found playable, so the move to it is legal.
            if entry := self.entries.get(bytes(position.cells)):
                if entry.in_check or not checks_only:
                    found.append(entry)
            elif _counts(position, checks_only):
                field.fail(f"the legal reply {move_name(move)} is not answered")
            position.pop()
        return found

    def _tried(self, position: Position, field: Field) -> Iterator[Move]:
        for move in position.candidates():
            self._pace(field)
            yield move


def _counts(position: Position, checks_only: bool) -> bool:
    """Whether the move just made is legal and, if that is asked, checks."""
    return (not checks_only or position.is_check()) and not position.in_danger(
        not position.red_to_move
    )
