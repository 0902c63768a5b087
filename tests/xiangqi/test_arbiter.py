"""Rulings by search: each agrees with the tables, and its proof passes the checker."""

import math
import random
from collections import Counter

import pytest

from qipan import check, xiangqi
from qipan._core.deadline import Deadline
from qipan.errors import InputWarning
from qipan.xiangqi import Board, Color, _strategies, decide
from qipan.xiangqi._endings.material import material_of
from qipan.xiangqi._ruling import play
from qipan.xiangqi._ruling.arbiter import Arbiter
from qipan.xiangqi._ruling.endings import Endings
from qipan.xiangqi._ruling.pursuit import Aim
from tests.xiangqi.random_boards import random_board, random_shape

MEMORY = 1 << 30
WON_BY_THE_BAN = "k2/2R/2P/2r/2K w - - 0 1 palace=3x1"
HORSE_AND_ADVISOR = "3k5/4a4/9/9/9/9/9/9/4N4/4K4 w"


@pytest.fixture
def no_tables(monkeypatch):
    monkeypatch.setattr(Endings, "seconds_for", lambda *_: math.inf)


def rounds(count):
    """A deadline that does not depend on the machine's speed."""

    class Counted(Deadline):
        polls = 0

        def __call__(self):
            self.polls += 1
            return self.polls > count

    return Counted()


def assert_proved(arbiter, board, ruling):
    claim = check.verify(play.proof(arbiter, board, Deadline())).claim
    assert (claim["fen"], claim["ruling"]) == (board.fen(), ruling)
    played = board.copy()
    for move in play.line(arbiter, board):
        played.push(move)
    if ruling != "draw":
        assert not played.legal_moves or played.repetitions() == 2


def tiny_boards(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        yield random_board(rng, pieces=3, letters="RRrrCcNnPpAa", **random_shape(rng, 4))


@pytest.mark.parametrize("threads", [1, 3])
def test_the_search_alone_agrees_with_the_tables(no_tables, threads):
    seen = Counter()
    for board in tiny_boards(threads, 150):
        arbiter, truth = Arbiter(MEMORY, threads), decide(board, threads=1)
        ruling = arbiter.rule(board, rounds(8), truth.ruling)
        seen[ruling, truth.result] += 1
        for side in Color:
            wins = truth.ruling == ("win" if side is board.turn else "loss")
            assert arbiter.can_reach(board, Aim(side, False)) in (wins, None), board.fen()
        if ruling != "unknown":
            assert ruling == truth.ruling
            assert_proved(arbiter, board, ruling)
    assert min(seen[each, each] for each in ("win", "loss", "draw")) > 5


def test_the_search_wins_by_the_ban(no_tables):
    board, arbiter = Board(WON_BY_THE_BAN), Arbiter(MEMORY)
    assert xiangqi.solve(board).result == "none"
    assert (arbiter.rule(board, Deadline()), arbiter.mate_in(board)) == ("win", None)
    assert_proved(arbiter, board, "win")
    assert arbiter.mate_prover(board).known.at_most is None


def test_what_tables_say_has_a_proof():
    seen = set()
    for board in [*tiny_boards(7, 60), Board("kr/1c/R1/CK b palace=2x1"), Board(WON_BY_THE_BAN)]:
        arbiter = Arbiter(MEMORY)
        arbiter.endings.obtain(material_of(board), Deadline())
        seen.add(ruling := arbiter.rule(board, Deadline()))
        assert_proved(arbiter, board, ruling)
    assert seen == {"win", "loss", "draw"}


@pytest.mark.parametrize(
    ("fen", "ruling", "most_positions"),
    [
        ("2bakab2/9/9/9/9/9/9/9/9/R2K5 w", "draw", 20_000),
        ("3aka3/9/b7b/9/9/9/9/9/9/R2K5 w", "win", 20_000),
        ("4k4/9/9/7R1/9/9/9/3n5/9/3K5 b", "loss", 2_000),
    ],
)
def test_a_tables_proof_keeps_to_a_small_part_of_it(monkeypatch, fen, ruling, most_positions):
    monkeypatch.setattr(_strategies, "MOST_POSITIONS", most_positions)
    arbiter, board = Arbiter(MEMORY), Board(fen)
    arbiter.endings.obtain(material_of(board), Deadline())
    assert_proved(arbiter, board, ruling)
    assert play.proof(arbiter, board, Deadline(0)) is None


def test_a_tiny_table_that_proves_slow_leaves_time_for_the_search(monkeypatch):
    allowed = []
    monkeypatch.setattr(Endings, "obtain", lambda _, __, limit: allowed.append(limit.remaining))
    assert Arbiter(MEMORY).rule(Board("4k4/9/9/9/9/9/9/9/9/RR1K5 w"), Deadline(100)) == "win"
    assert allowed[0] <= 50


def test_the_search_says_which_endings_it_lacks(no_tables):
    arbiter = Arbiter(MEMORY)
    arbiter.rule(Board("3k5/4a4/9/9/9/9/9/9/3r5/3K1N3 w"), rounds(6))
    met = arbiter.endings.most_met()
    assert max(met, key=met.get).name == "KN-KA"


def test_the_search_ends_in_a_stored_table_and_outlives_its_damage(monkeypatch):
    board = Board("3k5/4a4/9/9/9/9/9/9/3r5/3K1N3 w")  # The general takes the chariot.
    xiangqi.tables.build(HORSE_AND_ADVISOR)
    monkeypatch.setattr(Endings, "_guess", lambda self, materials: 1e9 * len(materials))
    arbiter = Arbiter(MEMORY)
    assert arbiter.rule(board, Deadline()) == "win"
    assert arbiter.steps < 20_000
    assert_proved(arbiter, board, "win")

    (path,) = xiangqi.tables.folder().glob("KN-KA.*")
    data = bytearray(path.read_bytes())
    for at in range(len(data) // 10, len(data) * 8 // 10, 16):
        data[at] ^= 1
    path.write_bytes(data)
    monkeypatch.setattr("qipan.xiangqi._endings.store._BYTES_VERIFIED_UNASKED", 0)
    with pytest.warns(InputWarning, match="KN-KA"):
        assert Arbiter(MEMORY).rule(board, rounds(6)) != "draw"


def test_a_limit_gives_unknown_and_no_proof():
    arbiter, board = Arbiter(MEMORY), Board()
    assert arbiter.rule(board, rounds(2)) == "unknown"
    assert (play.proof(arbiter, board, Deadline()), play.line(arbiter, board)) == (None, ())
    assert Arbiter(1 << 20).rule(board, Deadline()) == "unknown"


def test_a_search_whose_memory_is_full_goes_on_with_what_it_has_proved(no_tables, monkeypatch):
    board = Board("4k4/4a4/9/9/9/9/9/9/N8/5K3 w")
    cramped = Arbiter(16 << 20)
    monkeypatch.setattr("qipan.xiangqi._ruling.pursuit._FIRST_TERM", math.inf)
    assert cramped.rule(board, Deadline()) == "win"
    assert cramped.steps > cramped._teams[Aim(Color.RED, False)].leader.steps + 10_000
    assert_proved(cramped, board, "win")
