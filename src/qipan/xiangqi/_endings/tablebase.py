"""The tables that one call has at hand: stored ones, and those that it builds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from qipan._core.deadline import Deadline
from qipan._core.language import Message, message_of, template
from qipan.errors import LimitError
from qipan.xiangqi import _retrograde
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.material import Material
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.value import Value
from qipan.xiangqi._pieces import Color

Progress = Callable[[int, int], None]

HOPELESS = 1e14  # Placements.
BYTES_A_POSITION = 2
template("its wins are longer than a table can tell")  # The kernel raises it.


class Tablebase:
    """For one shape of board. `kernel` is what another kernel probes, as `endings::Tablebase`.

    Wherever a stored table is read, it may raise `DamagedTableError`.
    """

    def __init__(self, store: Store) -> None:
        self.kernel, self._store = _retrograde.Tablebase(), store
        self._held: dict[str, list[Material]] = defaultdict(list)

    def add(self, material: Material, table: _retrograde.Table) -> None:
        self.kernel.add(table)
        self._held[material.name].append(material)

    def load(self, materials: Iterable[Material]) -> list[Material]:
        """Open the stored tables of materials from `with_captures`, and return those without."""
        missing = []
        for material in materials:
            if any(held.covers(material) for held in self._held[material.name]):
                continue
            if file := self._store.find(material):
                self.add(file.material, file.table())
            else:
                missing.append(material)
        return missing

    def build(
        self, material: Material, threads: int, deadline: Deadline, advance: Callable[[int], None]
    ) -> _retrograde.Table:
        """A new table, from the smaller ones. `advance` hears how many of its positions are done.

        Raises `LimitError` at the deadline.
        """

        def should_stop(share: float) -> bool:
            advance(int(min(share, 1) * material.positions))
            return deadline()

        try:
            table = _retrograde.build(*material.for_kernel(), self.kernel, threads, should_stop)
        except OverflowError as error:
            raise LimitError(message_of(error)) from None
        if table is None:
            raise LimitError(Message("the time ran out"))
        return table

    def build_in_memory(
        self,
        missing: Sequence[Material],
        threads: int,
        deadline: Deadline,
        progress: Progress | None = None,
    ) -> None:
        """Build and add what `load` did not find. Nothing is stored."""
        for material, advance in with_progress(missing, progress):
            self.add(material, self.build(material, threads, deadline, advance))

    def probe(self, board: Board) -> Value | None:
        found = self.kernel.probe(board.grid(), board.files, board.turn is Color.BLACK)
        return None if found is None else Value(*found)


def with_progress(
    materials: Sequence[Material], progress: Progress | None
) -> Iterable[tuple[Material, Callable[[int], None]]]:
    """Each material, with a function that turns its own progress into that of them all."""
    done, total = 0, sum(material.positions for material in materials)

    def advance(positions: int) -> None:
        if progress is not None:
            progress(done + positions, total)

    for material in materials:
        yield material, advance
        done += material.positions
        advance(0)


def bytes_in_memory(materials: Sequence[Material]) -> int:
    """What `build_in_memory` needs."""
    tables = BYTES_A_POSITION * sum(material.positions for material in materials)
    return tables + max((material.working_bytes for material in materials), default=0)


def reason_of(error: LimitError | MemoryError) -> str:
    if isinstance(error, LimitError):
        return message_of(error)
    return Message("the system had no more memory to give")
