import json
from functools import partial
from itertools import pairwise

import numpy as np
import pytest

from qipan import check, inarow
from qipan._core.deadline import Deadline
from qipan.errors import InputError, LimitError
from qipan.inarow import Board, Cells
from qipan.inarow._control.bounds import Bounds
from qipan.inarow._control.timesharing import TimeSharing
from qipan.inarow._exact.exhaustive import Exhaustive
from qipan.inarow._exact.tiles import Tiles
from qipan.inarow._model import Model
from qipan.inarow._pattern import Pattern
from qipan.inarow._upper.formulas import formula
from qipan.inarow._upper.local import LocalSearch
from qipan.inarow._upper.mending import mend
from qipan.inarow._upper.paper import unit_board
from qipan.inarow._upper.periodic import PatternSearch, fitted
from tests.inarow import reference


class Polls(Deadline):
    """Ends after so many questions, on a machine of any speed."""

    def __init__(self, count):
        super().__init__()
        self._left = count

    def __call__(self):
        self._left -= 1
        return self._left < 0


def solved(board, k=None, **options):
    solution = inarow.solve(board, k, **{"time": None, "threads": 1, **options})
    assert inarow.verify(solution.board, removed=solution.removed).valid
    assert solution.certified <= solution.lower <= solution.upper == len(solution.removed)
    assert not any(
        cell in solution.removed for cell in (*solution.board.fixed, *solution.board.empty)
    )
    return solution


def bounds_of(board):
    return Bounds(board, fitted(formula(board), board), "formula")


def is_valid(bounds):
    removal, board = bounds.removal, bounds.board
    cells = removal.on(board.shape) if isinstance(removal, Pattern) else removal
    allowed = not (cells.mask() & (board.fixed.mask() | board.empty.mask())).any()
    return allowed and len(cells) == bounds.upper and inarow.verify(board, removed=cells).valid


@pytest.mark.parametrize("board", reference.SMALL_BOARDS, ids=repr)
def test_small_boards_against_plain_python(board):
    solution = solved(board, proof=True)
    assert solution.optimal
    assert frozenset(solution.removed) in reference.optimal_removals(board)
    assert check.verify(solution.proof).claim["lower"] == solution.certified


def test_five_in_a_row_in_two_dimensions():
    for rows, columns in reference.cells((13, 13)):
        short, long = sorted((rows + 1, columns + 1))
        solution = solved((rows + 1, columns + 1))
        expected = short * long // 5 if short >= 5 else short * (long // 5)
        assert solution.upper == solution.certified == expected


@pytest.mark.parametrize(
    ("shape", "k", "expected"),
    [
        ((10**6, 10**6), 5, 2 * 10**11),
        ((10**12, 10**12 - 3), 5, 10**12 * (10**12 - 3) // 5),
        ((10**12,), 7, 10**12 // 7),
        ((10**9, 4, 10**9), 5, 8 * 10**17),
        ((10**6 + 1,) * 3, 2, (10**6 + 1) ** 3 - 500_001**3),
    ],
)
def test_closed_forms_of_any_size(shape, k, expected):
    solution = inarow.solve(shape, k, cells=False, proof=True, time=None)
    assert (solution.upper, solution.certified, solution.removed) == (expected, expected, None)
    assert check.verify(solution.proof).claim["upper"] == expected


@pytest.mark.parametrize("k", range(2, 15))
def test_the_formula_is_valid(k):
    for shape in [(3 * k + 1,), (2 * k + 1, k + 3), (k + 2, 2, 2 * k), (k + 1, k + 3, k + 2)]:
        assert is_valid(bounds_of(Board(shape, k)))


@pytest.mark.parametrize(
    ("shape", "k", "method", "expected"),
    [
        ("9x10", 3, "transfer", 43),
        ("10x7", 3, "dolls", 33),
        ("8x8", 4, "dolls", 20),
        ("8x8", 6, "mip", 11),
        ("9x11", 7, "auto", 13),
        ("7x2x7", 4, "auto", 26),
    ],
)
@pytest.mark.parametrize("threads", [1, 3])
def test_each_exact_method(shape, k, method, expected, threads, monkeypatch):
    monkeypatch.setattr("qipan.inarow._solve.start.Work.certify", lambda self, deadline: None)
    monkeypatch.setattr("qipan.inarow._solve.methods.Methods.open", lambda self, deadline: None)
    solution = solved(shape, k, method=method, threads=threads)
    assert (solution.optimal, solution.upper) == (True, expected)


def test_the_reference_bounds(shared):
    for row in json.loads((shared / "data/inarow/bounds.json").read_text()):
        if np.prod(row["shape"]) <= 36 or (row["k"] == 5 and len(row["shape"]) == 2):
            assert solved(row["shape"], row["k"]).lower == row["lower"] == row["upper"]


@pytest.mark.parametrize(("shape", "best_known"), [("5x5x5", 28), ("6x7x6", 63), ("10x10x10", 296)])
def test_local_search_reaches_the_best_known_boards(shape, best_known):
    bounds = bounds_of(Board(shape))
    LocalSearch(Model.of(bounds.board), bounds, 0, 0).round(Deadline())
    assert bounds.upper <= best_known
    assert is_valid(bounds)


def test_a_seed_repeats_a_search():
    def search(seed):
        bounds = bounds_of(reference.typed_board((6, 6, 6), 4, 1))
        stream = LocalSearch(Model.of(bounds.board), bounds, seed, 0)
        for _ in range(2):
            stream.round(Deadline())
        assert is_valid(bounds)
        return bounds.removal

    assert search(7) == search(7) != search(8)


@pytest.mark.parametrize(
    ("shape", "k", "density"),
    [((600, 600), 3, 1 / 2), ((100,) * 3, 5, 37 / 125)],
)
def test_patterns_for_large_boards(shape, k, density):
    bounds = bounds_of(Board(shape, k))
    search = PatternSearch(bounds, 0, 0)
    for _ in range(3):
        search.round(Deadline())
    assert bounds.upper <= round(density * bounds.board.size)
    assert is_valid(bounds)


def test_mending_improves_a_typed_board():
    bounds = bounds_of(reference.typed_board((50, 40), 4, 2))
    first = bounds.upper
    assert is_valid(bounds)
    mend(bounds, 0, Polls(12))
    assert bounds.upper < first
    assert is_valid(bounds)


def test_tiles_add_up():
    tiles = Tiles((7, 11))
    tiles.add((3,), 3, 3)
    assert tiles.bound() == 2 * 3 * 3
    tiles.add((4,), 5, 8)
    assert tiles.bound() == 2 * 8 + 3 * 3


@pytest.mark.parametrize(
    ("shape", "k", "strips", "optimum"),
    [((6, 6), 3, 16, 16), ((8, 8), 4, 18, 20), ((4, 4, 4), 3, 28, 32)],
)
def test_strips_bound_a_wider_board(shape, k, strips, optimum):
    bounds = bounds_of(Board(shape, k))
    exhaustive, sharing = Exhaustive(bounds, 1, 1 << 26), TimeSharing(1, Deadline())
    for ladder in exhaustive.ladders():
        sharing.start(partial(exhaustive.strips, ladder))
    sharing.run(lambda: None)
    assert strips <= bounds.lower <= optimum


def test_without_time_there_is_still_a_board():
    solution = solved("9x8x7", time=0)
    assert solution.lower > 0
    assert not solution.optimal


def test_each_board_so_far_is_valid_and_of_the_size_stated():
    seen = []
    solution = solved("6x7x6", on_best=seen.append)
    assert seen[-1].upper == solution.upper
    assert all(inarow.verify(best) and len(best.removed) == best.upper for best in seen)


def test_ctrl_c_gives_the_best_board_so_far():
    seen = []

    def progress(lower, upper):
        seen.append((lower, upper))
        if upper == 63:
            raise KeyboardInterrupt

    solution = solved("6x7x6", progress=progress)
    assert (solution.interrupted, solution.upper) == (True, 63)
    assert all(a[0] <= b[0] and a[1] >= b[1] for a, b in pairwise(seen))


@pytest.mark.parametrize(
    ("board", "options", "error", "words"),
    [
        (
            Board("3x3", 3, fixed=[(0, 0), (1, 1), (2, 2)]),
            {},
            InputError,
            r"from \(0, 0\) to \(2, 2\)",
        ),
        ("9000x9000", {}, LimitError, "without the cells"),
        ("6x7", {"method": "guess"}, InputError, "method"),
        ("6x7", {"seed": -1}, InputError, "seed"),
        ("6x7", {"time": "soon"}, InputError, "time"),
        ("9x9x9", {"method": "transfer"}, InputError, "k=3"),
        ("9x9x9", {"method": "dolls"}, LimitError, "too large"),
        (Board("17x17", 3), {"method": "transfer", "memory": 1 << 28}, LimitError, "too wide"),
        (Board("6x7", empty=[(0, 0)]), {"method": "paper"}, InputError, "full board"),
    ],
)
def test_refusals(board, options, error, words):
    with pytest.raises(error, match=words):
        inarow.solve(board, **options)


def test_the_papers_marking():
    assert Cells.where(unit_board(5, 2)) == [(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)]
    assert [cell[0] for cell in Cells.where(unit_board(5, 3))] == [0] * 5


@pytest.mark.parametrize(
    ("shape", "upper", "lower"), [("6x7", 8, 8), ("13x17", 44, 44), ("4x9", 7, 4)]
)
def test_the_papers_method_in_two_dimensions(shape, upper, lower):
    solution = solved(shape, method="paper")
    assert (solution.upper, solution.lower, solution.optimal) == (upper, lower, upper == lower)


def test_the_papers_method_fails_in_three_dimensions():
    solution = inarow.solve("6x7x6", method="paper", time=0, proof=True)
    assert (solution.valid, solution.optimal, solution.proof) == (False, False, None)
    assert frozenset(solution.line) in reference.lines(solution.board.without(solution.removed))


def test_directions_served():
    board = reference.typed_board((7, 8), 4, 3)
    solution = solved(board)
    removed = set(solution.removed)

    def direction(line):
        return tuple(np.subtract(sorted(line)[1], sorted(line)[0]))

    for cell, served in zip(solution.removed, solution.served(), strict=True):
        through = [line for line in reference.lines(board) if cell in line]
        shared = {direction(line) for line in through if line & removed != {cell}}
        assert served == len({direction(line) for line in through} - shared)
