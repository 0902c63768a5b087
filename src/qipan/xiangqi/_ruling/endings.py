"""The tables of one problem: the stored ones that its search meets, and those worth building."""

import math
from time import monotonic

from qipan._core.deadline import Deadline
from qipan.errors import LimitError
from qipan.xiangqi import _search, _unfolding
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.material import Material, material_of
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.table_file import DamagedTableError
from qipan.xiangqi._endings.tablebase import HOPELESS, Tablebase, bytes_in_memory
from qipan.xiangqi._endings.value import Value
from qipan.xiangqi._geometry import moves_by_code
from qipan.xiangqi._pieces import Color, Move

# One thread's seconds, as first guessed: for a placement, and for a table however small.
_SECONDS_A_PLACEMENT, _SECONDS_A_TABLE = 1.5e-8, 4e-4
# A table is built once meeting its ending, at this price, has cost the search as much.
_SECONDS_A_MEETING = 2e-5
# A stored table costs nothing, so it is worth finding even for an ending that is seldom met.
_WISHES_HEARD, _WISHES_HEARD_WITH_A_STORE = 24, 200


class Endings:
    """Each thread probes one of `kernels`, where a stored table may raise `DamagedTableError`."""

    def __init__(self, store: Store, memory: int, threads: int) -> None:
        self._store, self._memory, self._threads = store, memory, threads
        self._tables = Tablebase(store)
        self.tables = self._tables.kernel
        self.kernels = [_search.KnownEndings(self.tables) for _ in range(threads)]
        self._wished: dict[str, Material | None] = {}
        self._wishes_heard = _WISHES_HEARD_WITH_A_STORE if store.paths() else _WISHES_HEARD
        self._guessed_seconds = self._real_seconds = 0.05

    def value(self, board: Board) -> Value | None:
        try:
            return self._tables.probe(board)
        except DamagedTableError:
            return None  # A search will meet it too, and start again without it.

    def holding_move(self, board: Board) -> Move | None:
        """A move that keeps a table's draw, and that does not lead to checking for ever."""
        try:
            code = _unfolding.table_move(board._position, self.tables)
        except DamagedTableError:
            return None
        return None if code is None else moves_by_code(board._geometry)[code]

    def seconds_for(self, material: Material | None, most: float) -> float:
        """What `obtain` would take. Infinite if that is more than `most`, or too much memory."""
        if material is None or material.placements_with_captures > HOPELESS:
            return math.inf
        fits = material.placements <= self._memory and self._seconds([material]) <= most
        if not fits and not self._store.find(material):
            return math.inf  # It may have a great many smaller tables, which are not worth listing.
        missing = self._tables.load(material.with_captures())
        seconds = self._seconds(missing)
        return seconds if seconds <= most and bytes_in_memory(missing) <= self._memory else math.inf

    def obtain(self, material: Material, deadline: Deadline) -> bool:
        """Open or build a material's table and the smaller ones. False if a limit came first."""
        missing, started = self._tables.load(material.with_captures()), monotonic()
        try:
            self._tables.build_in_memory(missing, self._threads, deadline)
        except (LimitError, MemoryError):
            return False
        finally:
            self._memory -= bytes_in_memory(missing)
        self._guessed_seconds += self._guess(missing)
        self._real_seconds += monotonic() - started
        return True

    def grant_wishes(self, deadline: Deadline) -> bool:
        """Obtain the tables whose lack has cost more than they would. False if there is none."""
        granted = False
        for meetings, grid in self.kernels[0].wishes(self._wishes_heard):
            material = self._material(grid)
            worth = min(meetings * _SECONDS_A_MEETING, deadline.remaining / 2)
            if material and self.seconds_for(material, worth) <= worth:
                granted |= self.obtain(material, deadline)
                self.kernels[0].forget_wish(grid)
        self.trim()
        return granted

    def trim(self) -> None:
        """Free what was read from files, if it is too much. No other thread may be probing."""
        self.tables.trim(max(self._memory, 0))

    def most_met(self) -> dict[Material, int]:
        """The endings without a table that the search has met most, and how often."""
        wishes = self.kernels[0].wishes(_WISHES_HEARD)
        return {each: meetings for meetings, grid in wishes if (each := self._material(grid))}

    def _material(self, grid: str) -> Material | None:
        if grid not in self._wished:
            turn = Color.RED if grid[-1] == "w" else Color.BLACK
            self._wished[grid] = material_of(Board.from_grid(grid[:-1].encode(), 9, 10, turn=turn))
        return self._wished[grid]

    def _guess(self, materials: list[Material]) -> float:
        placements = sum(material.placements for material in materials)
        return placements * _SECONDS_A_PLACEMENT / self._threads + len(materials) * _SECONDS_A_TABLE

    def _seconds(self, materials: list[Material]) -> float:
        return self._guess(materials) * self._real_seconds / self._guessed_seconds
