"""Chooses how to list the positions, and says why when they do not fit."""

from dataclasses import replace

from qipan import limits
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import working_memory
from qipan._core.threads import thread_count
from qipan._core.words import size
from qipan.errors import LimitError
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.decision import Decision, decision_from, undecided
from qipan.xiangqi._endings.graph import BYTES_A_MOVE, Graph
from qipan.xiangqi._endings.material import Material, material_of
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.table_file import DamagedTableError
from qipan.xiangqi._endings.tablebase import (
    BYTES_A_POSITION,
    HOPELESS,
    Progress,
    Tablebase,
    bytes_in_memory,
    reason_of,
)
from qipan.xiangqi._records.reading import Source, read_position

DEFAULT_MEMORY = 2 << 30

_MOVES_IN_FIRST_LOOK = 2000
# In placements. With more than the first, a near mate is looked for in case the time runs out.
# With more than the second, it is the answer, though it leaves the other moves unknown.
_WORTH_A_LOOK, _NOT_WORTH_WAITING_FOR = 20_000_000, 100_000_000


def decide(
    position: Source,
    *,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
) -> Decision:
    """Win, loss or draw for the side to move, and after each of its moves.

    In the `ruling`, a side that alone checks for ever loses; chases are not considered. In the
    `result`, all endless play is a draw. Stored tables are used, and the rest are worked out but
    not stored. If they do not fit in `memory` bytes (by default 2 GB) or `time` seconds, both are
    `unknown`. A damaged table gets an `InputWarning`, and is passed over. `position` is a board, a
    FEN or a file, and a bad one raises `InputError`.
    """
    deadline, threads = Deadline(time), thread_count(threads)
    memory = working_memory(memory, DEFAULT_MEMORY)
    board = read_position(position, encoding=encoding)
    material = material_of(board)
    if material is None:
        reason = Message(
            "there are too many points or pieces for a table, and too many positions to list"
        )
        return _without_tables(board, reason, memory, deadline)
    if (count := material.placements_with_captures) > HOPELESS:
        reason = Message(
            "its pieces can be placed in {count:.0e} ways, too many for any memory", count=count
        )
        return _without_tables(board, reason, memory, deadline)
    store = Store()
    while True:
        try:
            decision = _with_tables(board, material, store, memory, threads, deadline, progress)
        except DamagedTableError as error:
            store.damaged[error.path] = error
        else:
            store.warn_of_damage()
            return decision


def _with_tables(
    board: Board,
    material: Material,
    store: Store,
    memory: int,
    threads: int,
    deadline: Deadline,
    progress: Progress | None,
) -> Decision:
    tables, positions = Tablebase(store), material.placements_with_captures
    if store.find(material) or material.placements * BYTES_A_POSITION <= memory:
        missing = tables.load(material.with_captures())
        count = sum(each.placements for each in missing)
        need = max(count * BYTES_A_POSITION, bytes_in_memory(missing))
    else:  # It may have a great many smaller tables, which are not worth listing.
        missing, count, need = [material.stronger_as_red()], positions, positions * BYTES_A_POSITION
    names = tuple(each.name for each in missing)
    if need > memory:
        reason = Message(
            "its {count:.3g} positions need {need} of memory, and the limit is {limit}",
            count=count,
            need=size(need),
            limit=size(memory),
        )
        return replace(_without_tables(board, reason, memory, deadline), missing_tables=names)
    near = None
    try:
        is_long = count > _NOT_WORTH_WAITING_FOR
        if is_long or (count > _WORTH_A_LOOK and deadline.remaining < float("inf")):
            near = _decide_by_graph(board, memory, deadline)
        if near is None or not is_long:
            tables.build_in_memory(missing, threads, deadline, progress)
            near = decision_from(board, tables.probe, positions)
    except (LimitError, MemoryError) as error:
        near = near or undecided(board, reason_of(error))
    return replace(near, missing_tables=names)


def _without_tables(board: Board, reason: str, memory: int, deadline: Deadline) -> Decision:
    try:
        return _decide_by_graph(board, memory, deadline) or undecided(board, reason)
    except (LimitError, MemoryError) as error:
        return undecided(board, reason_of(error))


def _decide_by_graph(board: Board, memory: int, deadline: Deadline) -> Decision | None:
    most_moves = min(limits.XIANGQI_DECIDE_MOVES, memory // BYTES_A_MOVE)
    graph, moves = Graph(board), _MOVES_IN_FIRST_LOOK
    while True:
        try:
            graph.grow(min(moves, most_moves), deadline)
        except LimitError:  # One position has more moves than a list may hold.
            return None
        if decision := graph.decision():
            return decision
        if deadline():
            raise LimitError(Message("the time ran out"))
        if moves >= most_moves:
            return None
        moves *= 4
