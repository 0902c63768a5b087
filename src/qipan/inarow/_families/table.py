"""`table`: ranges of boards, with the work that they have in common done once."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.outputs import require_writable
from qipan._core.spreadsheets import spreadsheet
from qipan._core.text import narrow
from qipan._core.threads import thread_count
from qipan._core.words import dimensions
from qipan.errors import InputError
from qipan.inarow._board import Board
from qipan.inarow._cells import Shape, ShapeLike, to_shape
from qipan.inarow._control.timesharing import TimeSharing, Turn
from qipan.inarow._exact.exhaustive import Strip
from qipan.inarow._exact.tiles import Tiles
from qipan.inarow._results import TableRow
from qipan.inarow._solve.methods import search_memory
from qipan.inarow._solve.search import Search
from qipan.inarow._solve.start import Work

_COLUMNS = ("shape", "k", "upper", "lower", "certified", "optimal", "kept", "method")
_SIDES = re.compile(r"\s*([0-9]{1,20})\s*(?:\.\.\s*([0-9]{1,20})\s*)?")
_MOST_SWEPT_CELLS = 200_000


def table(
    shapes: str | Iterable[ShapeLike],
    k: int = 5,
    *,
    time: float | None = 10,
    threads: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
    until_open: bool = False,
    csv_file: StrPath | None = None,
    on_row: Callable[[TableRow], None] | None = None,
) -> list[TableRow]:
    """Solve each of `shapes`, for up to `time` seconds a board.

    In text, `1..17` means squares, and `4..9x21` and `5..7x5..7x5` range over sides. With
    `until_open` the table ends with the first board that is not settled, as a b-file must.
    `on_row` gets each row as it is done, and `csv_file` saves them all, after Ctrl-C too.

    Raises `InputError` for a bad argument or a file that cannot be written, and `LimitError` for
    too many boards.
    """
    Deadline(time)
    boards = [Board(shape, k) for shape in _expand(shapes)]
    seed = whole_number(0 if seed is None else seed, "seed")
    search = Search("auto", thread_count(threads), search_memory(memory), seed, certifying=0)
    require_writable(csv_file)
    solver, rows = _Solver(boards, search, time), []
    with spreadsheet(csv_file, _COLUMNS) as write:
        for board, term in zip(boards, _terms(boards), strict=True):
            rows.append(row := replace(solver.solve(board), board=board, term=term))
            write(row.to_dict() | {"shape": dimensions(board.shape, "x")})
            if on_row is not None:
                on_row(row)
            if until_open and not row.optimal:
                break
    return rows


def _expand(shapes: str | Iterable[ShapeLike]) -> list[Shape]:
    if not isinstance(shapes, Iterable):
        raise InputError(
            Message(
                "{shapes!r:.40} is not a range of boards such as 1..17 or 4..9x21", shapes=shapes
            )
        )
    found: list[Shape] = []
    for entry in [shapes] if isinstance(shapes, str) else shapes:
        sides = _ranges(entry)
        count = len(found) + math.prod(side.stop - side.start for side in sides)
        whole_number(
            count, Message("the number of boards in a table"), limit=limits.INAROW_TABLE_BOARDS
        )
        found += product(*sides) if len(sides) > 1 else ((side, side) for side in sides[0])
    if not found:
        raise InputError(Message("a table needs at least one board"))
    return found


def _ranges(entry: ShapeLike) -> list[range]:
    if not isinstance(entry, str):
        return [range(side, side + 1) for side in to_shape(entry)]
    sides = []
    for word in re.split(r"[x×✕*,]", narrow(entry).lower()):
        if not (match := _SIDES.fullmatch(word)):
            raise InputError(
                Message(
                    "{shapes!r:.40} is not a range of boards such as 1..17 or 4..9x21", shapes=entry
                )
            )
        sides.append(range(int(match[1]), int(match[2] or match[1]) + 1))
        if not sides[-1]:
            raise InputError(Message("the range {word} runs backwards", word=word.strip()))
    return sides


def _terms(boards: list[Board]) -> Iterable[int]:
    shapes = [board.shape for board in boards]
    if len(set(map(len, shapes))) == 1:
        axes = set(zip(*shapes, strict=True))
        varying = {sides for sides in axes if len(set(sides)) > 1} or axes
        if len(varying) == 1:
            return varying.pop()
    return range(1, len(boards) + 1)


class _Solver:
    """A turned board is the same board, one sweep gives every length of a cross-section, and the
    small boards' bounds add up to bounds for the large ones.
    """

    def __init__(self, boards: list[Board], search: Search, time: float | None) -> None:
        self._search, self._time = search, time
        self._solved: dict[Shape, TableRow] = {}
        self._swept: dict[Shape, tuple[int, str]] = {}
        self._lengths: defaultdict[Shape, set[int]] = defaultdict(set)
        for board in boards:
            *section, length = sorted(board.shape)
            self._lengths[tuple(section)].add(length)

    def solve(self, board: Board) -> TableRow:
        sides = tuple(sorted(board.shape))
        if sides not in self._solved:
            self._solved[sides] = self._solve(Board(sides, board.k))
        return self._solved[sides]

    def _solve(self, board: Board) -> TableRow:
        work, deadline = Work(board), Deadline(self._time)
        if not work.bounds.closed and not board.short_axes:
            self._sweep(board, deadline.within(0.7 * deadline.remaining))
            if board.shape in self._swept:
                optimum, method = self._swept[board.shape]
                return TableRow(board, optimum, optimum, work.certificate.lower, method)
            work.bounds.prove(self._tiled(board.shape), "strips")
        self._search.narrow(work, deadline)
        return TableRow(board, work.upper, work.lower, work.certificate.lower, work.bounds.method)

    def _sweep(self, board: Board, deadline: Deadline) -> None:
        section = board.shape[:-1]
        lengths = self._lengths.pop(section, set())
        lengths = {n for n in lengths if n * math.prod(section) <= _MOST_SWEPT_CELLS}
        if len(lengths) < 2 or board.k > 4:
            return
        strip = Strip(section, board.k, self._search.threads, self._search.memory)

        def sweep(turn: Turn) -> None:
            for length, optimum in strip.optima(max(lengths), turn, every_length=True):
                self._swept[*section, length] = optimum, strip.method

        sharing = TimeSharing(self._search.threads, deadline)
        sharing.start(sweep)
        sharing.run(lambda: None)

    def _tiled(self, sides: Shape) -> int:
        tiles = Tiles(sides)
        for other, row in self._solved.items():
            if len(other) == len(sides) and all(map(int.__le__, other, sides)):
                tiles.add(other[:-1], other[-1], row.lower)
        return tiles.bound()
