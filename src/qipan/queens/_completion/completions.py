"""Counts or lists all the completions of a puzzle."""

from collections.abc import Callable, Iterator

from qipan._core.arguments import StrPath, whole_number
from qipan._core.deadline import Deadline
from qipan._core.files import writing
from qipan._core.language import Message
from qipan._core.outputs import require_writable
from qipan._core.threads import map_threads, thread_count
from qipan.errors import LimitError
from qipan.queens._complete_kernel import Goal, Position, Search
from qipan.queens._completion.inspection import find_conflict, lacks_diagonals
from qipan.queens._completion.remainder import Remainder, parts_of, search_memory, searches_that_fit
from qipan.queens._find import ENDLESS
from qipan.queens._io.read import as_puzzle
from qipan.queens._io.write import write_columns, write_json
from qipan.queens._list import KEPT_SOLUTIONS, Listing, Solution
from qipan.queens._puzzle import Indices, Puzzle
from qipan.queens._results import Completions

_PARTS_PER_THREAD = 256
_SWEEPS = 200
_WORK_BETWEEN_ANSWERS = 2_000_000
_LARGEST_KEPT = 40


def count_completions(
    puzzle: Puzzle | StrPath,
    *,
    threads: int | None = None,
    time: float | None = None,
    memory: int | None = None,
    diagonals: int | None = None,
    encoding: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Completions:
    """How many solutions `puzzle` has, or how many were seen before time ran out.

    `diagonals` and `encoding` are as in `read_puzzle`. Raises InputError for a bad argument or
    puzzle, and LimitError if the free squares are too many for `memory`.
    """
    threads = thread_count(threads)
    tree = _Tree(as_puzzle(puzzle, diagonals, encoding), time, memory)
    if tree.position is None:
        return Completions(tree.puzzle.n, 0, tree.is_exhausted)

    def count(part: Position) -> tuple[int, bool]:
        if tree.deadline():
            return 0, False
        search = Search(part, Goal.COUNT)
        search.run(ENDLESS, tree.deadline)
        return search.solutions, search.finished

    threads = min(threads, searches_that_fit(tree.position, tree.memory))
    parts = parts_of(tree.position, _PARTS_PER_THREAD * threads, tree.memory, tree.deadline)
    total, complete = 0, True
    for done, (found, finished) in enumerate(map_threads(count, parts, threads, tree.deadline), 1):
        total += found
        complete &= finished
        if progress is not None:
            progress(done, len(parts))
    return Completions(tree.puzzle.n, total, complete)


def completions(
    puzzle: Puzzle | StrPath,
    *,
    limit: int | None = None,
    memory: int | None = None,
    diagonals: int | None = None,
    encoding: str | None = None,
) -> Iterator[Indices]:
    """Each solution of `puzzle` once, as each row's column: lazily, and in no special order.

    Raises what `count_completions` does.
    """
    return _Tree(as_puzzle(puzzle, diagonals, encoding), None, memory).solutions(limit)


def write_completions(
    puzzle: Puzzle | StrPath,
    path: StrPath,
    *,
    limit: int | None = None,
    origin: int = 0,
    as_json: bool = False,
    time: float | None = None,
    memory: int | None = None,
    diagonals: int | None = None,
    encoding: str | None = None,
) -> Listing:
    """Write `completions` to a file, one a line: the columns, counted from `origin`, or JSON.

    `-` is standard output. Raises what `count_completions` does, and InputError if the file
    cannot be written.
    """
    origin = whole_number(origin, "origin", 0, 1)
    require_writable(path, inputs=[puzzle])
    tree = _Tree(as_puzzle(puzzle, diagonals, encoding), time, memory)
    n, listed = tree.puzzle.n, 0
    first: list[Solution] = []
    with writing(path) as stream:
        for queens in tree.solutions(limit):
            if as_json:
                write_json(stream, {"n": n, "status": "solved"}, queens)
            else:
                write_columns(stream, queens, origin)
            listed += 1
            if listed <= KEPT_SOLUTIONS and n <= _LARGEST_KEPT:
                first.append(Solution(queens.tolist()))
    timed_out = not tree.is_exhausted and listed != limit
    return Listing(n, listed, tree.is_exhausted, timed_out, tuple(first))


class _Tree:
    """A puzzle made ready for exhaustive search. Without a `position` there is none to do."""

    def __init__(
        self,
        puzzle: Puzzle,
        time: float | None,
        memory: int | None,
    ) -> None:
        self.deadline = Deadline(time)
        self.memory = search_memory(memory)
        self.puzzle = puzzle
        self.position: Position | None = None
        self._remainder: Remainder | None = None
        self.is_exhausted = True
        if find_conflict(self.puzzle) or lacks_diagonals(self.puzzle, self.deadline):
            return
        self._remainder = Remainder.of(self.puzzle, self.memory, self.deadline)
        if self._remainder is None:
            self.is_exhausted = False
            if not self.deadline():
                raise self._too_large()
        elif position := self._remainder.position:
            if not searches_that_fit(position, self.memory):
                raise self._too_large()
            if not position.is_refuted_by_weights(_SWEEPS, self.deadline):
                self.position, self.is_exhausted = position, False

    def solutions(self, limit: int | None) -> Iterator[Indices]:
        turns = range(ENDLESS - 1 if limit is None else whole_number(limit, "limit"))
        return (queens for _, queens in zip(turns, self._search(), strict=False))

    def _search(self) -> Iterator[Indices]:
        if self._remainder is None or self.position is None:
            return
        search = Search(self.position, Goal.LIST)
        while not search.finished and not self.deadline():
            yield from map(self._remainder.queens, search.run(_WORK_BETWEEN_ANSWERS, self.deadline))
        self.is_exhausted = search.finished

    def _too_large(self) -> LimitError:
        return LimitError(
            Message(
                "the puzzle has too many free squares to go through all its completions in "
                "{memory:,} MB of memory",
                memory=self.memory >> 20,
            )
        )
