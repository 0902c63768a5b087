"""Building tables, and storing them."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import working_memory
from qipan._core.outputs import require_writable
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan._core.threads import thread_count
from qipan._core.words import size
from qipan.errors import LimitError
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.material import Material, material_of
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.table_file import file_name, write_table
from qipan.xiangqi._endings.tablebase import (
    HOPELESS,
    Progress,
    Tablebase,
    bytes_in_memory,
    reason_of,
    with_progress,
)
from qipan.xiangqi._records.reading import Source, each_source, read_games
from qipan.xiangqi._tables.choice import useful_materials
from qipan.xiangqi._tables.listing import StoredTable, described

# Both are middling figures for the endings in the manual.
_CORE_SECONDS_A_POSITION = 6e-8
_STORED_BYTES_A_POSITION = 0.2
_USEFUL_SECONDS = 600


@public
@dataclass(frozen=True)
class TableBuild:
    """The tables that some positions need, and how far they have been built.

    Attributes:
        folder: where they are stored.
        built: the tables that this call stored.
        missing: the materials that still have none, the smallest first.
        positions: the entries of those that were missing at the start.
        memory: about how many bytes the largest of them needs while it is built.
        estimated_size: a rough guess at their bytes on disk.
        estimated_seconds: a rough guess at the time to build them.
        seconds: the time taken.
        reason: why some are still missing after a build.
    """

    folder: str
    built: tuple[StoredTable, ...]
    missing: tuple[str, ...]
    positions: int
    memory: int
    estimated_size: int
    estimated_seconds: float
    seconds: float = field(default=0.0, compare=False)
    reason: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `qipan xiangqi tables build --json` prints."""
        return attributes(self, *self.__dataclass_fields__)


def build(
    positions: Source | Iterable[Source],
    *,
    dry_run: bool = False,
    useful: bool = False,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
    on_plan: Callable[[TableBuild], None] | None = None,
    progress: Progress | None = None,
) -> TableBuild:
    """Store the tables for the pieces of each position, and for all that captures can leave.

    `positions` are boards, FENs or files, of which every game's start is taken. Sound tables are
    kept, and damaged ones get an `InputWarning` and are built again. With `useful`, each position
    is searched for a moment instead, and those tables are chosen that would help `judge` most and
    fit the limits. `time` is then ten minutes by default.

    `on_plan` gets the estimate before the work, and with `dry_run` that is all. What is finished
    within `time` seconds stays. Raises `InputError` for a bad position or a folder that cannot be
    written, and `LimitError` if the tables would not fit on the disk or in `memory` bytes (by
    default half the machine's).
    """
    deadline = Deadline(_USEFUL_SECONDS if useful and time is None else time)
    started, threads = monotonic(), thread_count(threads)
    memory, store = working_memory(memory), Store(verify=True)
    boards = [game.board() for game in read_games(*each_source(positions), encoding=encoding)]
    if useful and boards:
        seconds_for = partial(_seconds, threads=threads)
        missing = useful_materials(boards, store, memory, threads, deadline, seconds_for)
    else:
        missing = [material for material in _needed(boards) if not store.find(material)]
    store.warn_of_damage()
    plan = _plan(store, missing, threads)
    if missing and not dry_run:
        store.prepare_to_write()
        require_writable(store.folder / file_name(missing[0]))
        _require_room(plan, memory)
    if on_plan is not None:
        on_plan(plan)
    if dry_run:
        return plan
    built, reason = [], None
    try:
        for material, advance in with_progress(missing, progress):
            path = store.folder / file_name(material)
            store.refresh(path)
            if not store.find(material):  # Another process may have been quicker.
                _build_one(store, material, path, threads, deadline, advance)
                built.append(described(store, path))
    except (LimitError, MemoryError) as error:
        reason = reason_of(error)
    left = tuple(material.name for material in missing if not store.find(material))
    seconds = round(monotonic() - started, 3)
    return replace(plan, built=tuple(built), missing=left, seconds=seconds, reason=reason)


def _build_one(
    store: Store,
    material: Material,
    path: Path,
    threads: int,
    deadline: Deadline,
    advance: Callable[[int], None],
) -> None:
    smaller = Tablebase(store)
    smaller.load(material.after_one_capture())
    write_table(path, material, smaller.build(material, threads, deadline, advance), threads)
    store.refresh(path)


def _needed(boards: Iterable[Board]) -> list[Material]:
    needed: dict[Material, None] = {}
    for board in boards:
        material = material_of(board, whole=True)
        if material is None or material.placements > HOPELESS:
            raise LimitError(
                Message("there are too many points or pieces for a table: {board!r}", board=board)
            )
        needed |= dict.fromkeys(material.with_captures())
    return list(needed)


def _seconds(material: Material, threads: int) -> float:
    return material.positions * _CORE_SECONDS_A_POSITION / threads


def _plan(store: Store, missing: Sequence[Material], threads: int) -> TableBuild:
    sizes = [material.positions for material in missing]
    return TableBuild(
        str(store.folder),
        built=(),
        missing=tuple(material.name for material in missing),
        positions=sum(sizes),
        memory=max((bytes_in_memory([material]) for material in missing), default=0),
        estimated_size=round(sum(sizes) * _STORED_BYTES_A_POSITION),
        estimated_seconds=round(sum(_seconds(material, threads) for material in missing), 3),
    )


def _require_room(plan: TableBuild, memory: int) -> None:
    if plan.memory > memory:
        raise LimitError(
            Message(
                "the largest table needs {need} of memory, and the limit is {limit}",
                need=size(plan.memory),
                limit=size(memory),
            )
        )
    if plan.estimated_size > (free := shutil.disk_usage(plan.folder).free):
        raise LimitError(
            Message(
                "the tables need about {need}, and {folder} has {free} free",
                need=size(plan.estimated_size),
                folder=plan.folder,
                free=size(free),
            )
        )
