"""`optima`: all the optimal boards, and what they have in common."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from qipan._core.arguments import whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.threads import thread_count
from qipan._core.words import dimensions
from qipan.errors import InputError, LimitError
from qipan.inarow._board import Board
from qipan.inarow._cells import Cells, Indices, Mask, require_listable
from qipan.inarow._control.timesharing import TimeSharing
from qipan.inarow._exact.dolls import Dolls
from qipan.inarow._io.given import BoardLike, question
from qipan.inarow._io.read import parse_cell
from qipan.inarow._model import Model
from qipan.inarow._optima.counting import MOST_RELAXED_ELEMENTS, Counts, by_branching, by_paths
from qipan.inarow._results import Optima
from qipan.inarow._solve.call import solve
from qipan.inarow._solve.methods import search_memory
from qipan.inarow._symmetry import element_images


def optima(
    board: BoardLike,
    k: int | None = None,
    *,
    given: Iterable[Iterable[int] | str] = (),
    limit: int | None = 0,
    unique: bool = False,
    time: float | None = 10,
    threads: int | None = None,
    memory: int | None = None,
    origin: int = 0,
    encoding: str | None = None,
) -> Optima:
    """Count the optimal boards, and sort the stones by whether all, none or some of them remove it.

    The `given` stones are removed first, whether or not that costs a removal more, and only the
    symmetries that keep them in place count. Up to `limit` boards are listed (None for all), and
    with `unique` only one of each class. `board` is whatever `solve` takes. Messages, and cells
    given as text such as `"2,3"`, count from `origin`.

    Raises `InputError` for a bad argument or a line of fixed stones, and `LimitError` for a board
    that is too large to count.
    """
    deadline = Deadline(time)
    board = question(board, k, origin, encoding)
    require_listable(board.shape)
    first = _given_stones(board, given, origin)
    if limit is not None:
        whole_number(limit, "limit", 0, 2**62)
    rest = board.without(first)
    model = Model.of(rest)
    images = element_images(model, board.empty, board.fixed, first)
    counts = _count(model, images, thread_count(threads), search_memory(memory), deadline)
    if counts is None:
        upper = solve(rest, method="search", time=0.1, threads=1).upper
        return Optima(board, upper + len(first), None, None, None, None, None, first)

    def cells(elements: Mask) -> Mask:
        return model.removal(np.flatnonzero(elements)).mask()

    kept, removed = cells(counts.kept), cells(counts.removed)
    boards = counts.boards(deadline)
    if unique:
        boards = (chosen for chosen in boards if _is_least(chosen, images))
    return Optima(
        board,
        counts.optimum + len(first),
        counts.count,
        counts.classes,
        always=Cells.where(removed & ~kept | first.mask()),
        never=Cells.where(rest.stones() & ~removed),
        optional=Cells.where(removed & kept),
        given=first,
        boards=tuple(Cells.where(cells(chosen) | first.mask()) for chosen in islice(boards, limit)),
    )


def _given_stones(board: Board, given: Iterable[Iterable[int] | str], origin: int) -> Cells:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(Message("{cells!r:.40} is not a list of cells", cells=given))
    cells = [parse_cell(one, board.shape, origin) if isinstance(one, str) else one for one in given]
    stones = Cells.of(board.shape, cells)
    for cell in stones:
        if cell in board.empty or cell in board.fixed:
            named = tuple(place + origin for place in cell)
            raise InputError(
                Message("the given cell {cell} holds no stone that may be removed", cell=named)
            )
    return stones


def _count(
    model: Model, images: list[Indices], threads: int, memory: int, deadline: Deadline
) -> Counts | None:
    sharing = TimeSharing(threads, deadline.within())
    results: list[Counts] = []

    def enter(method: Callable[[Deadline], Iterator[Counts]], share: float) -> None:
        def run(turn: Deadline) -> None:
            for counts in method(turn):
                results.append(counts)
                if counts.classes is not None:
                    sharing.deadline.cancel()

        sharing.start(run, share)

    dolls, relaxable = Dolls.of(model, memory), 0 < model.size <= MOST_RELAXED_ELEMENTS
    if not (dolls or relaxable):
        raise LimitError(
            Message(
                "{shape} is too large to count its optimal boards", shape=dimensions(model.shape)
            )
        )
    if dolls:
        enter(partial(by_paths, model, dolls, images, memory), 1)
    if relaxable:
        enter(
            partial(by_branching, model, images, threads), 3 if model.lines.shape[1] > 4 else 1 / 4
        )
    sharing.run(lambda: None)
    return max(results, key=lambda counts: counts.classes is not None, default=None)


def _is_least(chosen: Mask, images: list[Indices]) -> bool:
    own = chosen.tobytes()
    return all(own <= chosen[image].tobytes() for image in images)
