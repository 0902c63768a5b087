"""`tables build --useful` chooses the tables for a book."""

import pytest

from qipan import xiangqi
from qipan.xiangqi import START_FEN, tables
from qipan.xiangqi._tables import choice

HORSE = "3k5/4a4/9/9/4N4/9/9/9/9/4K4 w"
CHARIOT = "2b1k1b2/4n4/9/9/9/9/9/9/9/R2K5 w"
MATE = "4k4/9/9/9/9/9/9/9/9/RR1K5 w"


@pytest.fixture
def nothing_is_solved(monkeypatch):
    monkeypatch.setattr(choice, "_LONGEST_TRIAL", 0)


def chosen(problems, **limits):
    return tables.build(problems, useful=True, dry_run=True, threads=1, **limits).missing


def test_the_cheapest_come_first_and_each_after_those_that_it_needs(nothing_is_solved):
    names = chosen([START_FEN, CHARIOT, HORSE])
    assert names[:4] == ("K-K", "KN-K", "KA-K", "KN-KA")
    assert names[-1] == "KR-KNBB"
    assert set(names) == set(tables.build([CHARIOT, HORSE], dry_run=True).missing)


def test_what_does_not_fit_is_passed_over(nothing_is_solved, monkeypatch):
    assert chosen([CHARIOT, HORSE], memory=4 << 20)[-1] == "KN-KA"
    monkeypatch.setattr("qipan.xiangqi._tables.build._CORE_SECONDS_A_POSITION", 1e-3)
    assert chosen([CHARIOT, HORSE])[-1] == "KN-KA"


def test_a_problem_that_is_solved_at_once_needs_none():
    assert chosen([MATE]) == ()


def test_what_is_built_settles_the_problem_and_is_not_chosen_again(nothing_is_solved, qipan):
    assert "Stored 4 tables" in qipan("xiangqi", "tables", "build", HORSE, "--useful").out
    assert xiangqi.decide(HORSE, time=0).ruling == "win"
    assert "No further table" in qipan("xiangqi", "tables", "build", HORSE, "--useful").out
