"""Chooses the tables that would settle most of a book, for the time that they take."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from qipan._core.deadline import Deadline
from qipan._core.threads import map_threads
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.material import Material, material_of
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.tablebase import bytes_in_memory
from qipan.xiangqi._ruling.arbiter import Arbiter

# Each problem is tried first, for at most a second, and in all for at most this share of the time.
_LONGEST_TRIAL, _SHARE_OF_TRIALS = 1, 0.1
_LEAST_MEMORY_A_TRIAL = 256 << 20
# A problem's own table settles it, and is worth 1. Those that its search meets share this much.
_WORTH_OF_ENDINGS_MET = 0.5


def useful_materials(
    boards: Sequence[Board],
    store: Store,
    memory: int,
    threads: int,
    deadline: Deadline,
    seconds_for: Callable[[Material], float],
) -> list[Material]:
    """Those without a table, the most useful first, and each after the ones that it needs."""
    worths = _worths(boards, memory, threads, deadline)
    chosen: list[Material] = []
    by_name: dict[str, list[Material]] = defaultdict(list)
    seconds = deadline.remaining

    def is_lacking(material: Material) -> bool:
        is_chosen = any(other.covers(material) for other in by_name[material.name])
        return not is_chosen and not store.find(material)

    for wanted in sorted(worths, key=lambda each: each.placements_with_captures / worths[each]):
        # No table has as few as a quarter as many positions as placements.
        if (
            wanted.placements > 2 * memory
            or not is_lacking(wanted)
            or seconds_for(wanted) > seconds
        ):
            continue
        needed = list(filter(is_lacking, wanted.with_captures()))
        cost = sum(map(seconds_for, needed))
        if cost <= seconds and all(bytes_in_memory([each]) <= memory for each in needed):
            seconds -= cost
            chosen += needed
            for material in needed:
                by_name[material.name].append(material)
    return chosen


def _worths(
    boards: Sequence[Board], memory: int, threads: int, deadline: Deadline
) -> dict[Material, float]:
    threads = max(1, min(threads, memory // _LEAST_MEMORY_A_TRIAL))
    seconds = min(_LONGEST_TRIAL, deadline.remaining * _SHARE_OF_TRIALS * threads / len(boards))

    def trial(board: Board) -> dict[Material, float]:
        arbiter = Arbiter(memory // threads)
        if arbiter.rule(board, deadline.within(seconds)) != "unknown":
            return {}
        met = arbiter.endings.most_met()
        worths = {
            each: _WORTH_OF_ENDINGS_MET * count / sum(met.values()) for each, count in met.items()
        }
        return worths | {own: 1 for own in [material_of(board)] if own}

    total: dict[Material, float] = defaultdict(float)
    for worths in map_threads(trial, boards, threads, deadline):
        for material, worth in worths.items():
            total[material.stronger_as_red()] += worth
    return total
