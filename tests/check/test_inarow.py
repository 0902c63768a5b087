"""Stored proofs stay valid, damaged ones are rejected, and no false claim gets through."""

import base64
import copy
import random
import zlib

import pytest

from qipan.check import ProofError, verify
from tests.check.forging import (
    REMOVE,
    change,
    less,
    load,
    more,
    paths,
    verdicts_despite_junk,
)
from tests.inarow.proofs.oracle import fewest

NAMES = ["7x8", "13x17", "cases", "typed", "window", "sliding", "density", "layouts", "packed"]


def packed(octets):
    return base64.b64encode(zlib.compress(octets)).decode()


def rejection(proof):
    with pytest.raises(ProofError) as error:
        verify(proof)
    return str(error.value)


def board_proof(shape, k, lower, argument, lemmas=(), **typed):
    """Its upper bound removes every stone."""
    claim = {"shape": shape, "k": k, "lower": lower, "upper": 10**50} | typed
    board = {"period": [1] * len(shape), "rows": ["."]}
    body = {"claim": claim, "board": board, "lemmas": list(lemmas), "argument": argument}
    return {"format": "qipan-proof", "version": 1, "kind": "inarow"} | body


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_proof_passes(name):
    proof = load(name)
    assert verify(proof).claim.items() >= proof["claim"].items()


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("7x8", "format", "proof", "format: must be"),
        ("7x8", "version", 3, "only versions 1 and 2"),
        ("7x8", "version", True, "must be an integer"),
        ("7x8", "kind", "verify", "kind: must be one of"),
        ("7x8", "claim", REMOVE, '"claim" is missing'),
        ("7x8", "claim.lower", 12, "above the upper"),
        ("7x8", "claim", lambda claim: claim | {"lower": 12, "upper": 12}, "round up to 12"),
        ("7x8", "claim", lambda claim: claim | {"lower": 10, "upper": 10}, "removes 11"),
        ("7x8", "claim.k", 4, "4 stones remain in a row"),
        ("7x8", "claim.k", 6, "leaves the board"),
        ("7x8", "claim.shape", [7, 7], "the board"),
        ("7x8", "claim.shape", [7, 9], "removes 13"),
        ("7x8", "claim.shape", [7, 8, 1, 1], "1 to 3 sides"),
        ("7x8", "claim.empty", [[0, 0], [0, 1]], "stone on an empty cell"),
        ("7x8", "board.rows.0", "ooooo", "5 stones remain in a row"),
        ("7x8", "board.rows.0", "oxooo", r"rows\[0\]: must be 5 marks"),
        ("7x8", "board.rows.0", REMOVE, "must hold 5 rows"),
        ("7x8", "argument.method", "trust", "method: must be one of"),
        ("7x8", "argument.rules.0.step", [0, 0], "stand still"),
        ("7x8", "argument.rules.0.step", [0, 2], "at most 1"),
        ("7x8", "argument.rules.0.start", [0, 4], "leaves the board"),
        ("7x8", "argument.rules.0.start", [-1, 0], "at least 0"),
        ("7x8", "argument.steps", [], "still open"),
        ("7x8", "argument.steps", lambda steps: steps * 2, "after the last case"),
        ("7x8", "argument.steps.0.scale", 0, "does not round up"),
        ("7x8", "argument.steps.0.scale", 1, "does not round up"),
        ("7x8", "argument.steps.0.scale", -6, "at least 0"),
        ("7x8", "argument.steps.0.times.0", -1, r"times\[0\]: must be at least 0"),
        ("7x8", "argument.steps.0.times.0", 1000, "does not round up"),
        ("7x8", "argument.steps.0.times.0", 1.0, "must be an integer"),
        ("7x8", "argument.steps.0.times.0", REMOVE, "numbers"),
        ("13x17", "argument.strips.0.copies", more, "more strips than fit"),
        ("13x17", "argument.strips.0.width", less, "its lemma's shape"),
        ("13x17", "argument.strips.0", REMOVE, "gives 27, not 44"),
        ("13x17", "argument.axis", 1, "its lemma's shape"),
        ("13x17", "lemmas.0.minimum", more, "gives 17, not 18"),
        ("13x17", "lemmas.0.weights", [2] * 85, "every cell counts the same"),
        ("13x17", "lemmas.2.weights", [2] * 56, "a lemma with weights"),
        ("13x17", "lemmas.3.argument.strips.0.lemma", 3, "an earlier lemma"),
        ("cases", "argument.steps.-1", REMOVE, "still open"),
        ("cases", "argument.steps", lambda steps: steps[:1] + steps, "a settled cell"),
        ("cases", "argument.steps.0", 10**6, "at most"),
        ("cases", "argument.steps.1", {"like": 1, "symmetry": 0}, "a closed case"),
        ("cases", "argument.symmetries", REMOVE, "one of the symmetries"),
        ("cases", "argument.symmetries.0.axes", [0, 0], "each axis once"),
        ("cases", "argument.symmetries.0.axes", [1, 0], "changes the shape"),
        ("cases", "argument.symmetries", lambda turns: turns[1:] + turns[:1], "the images"),
        ("packed", "argument.sums", REMOVE, '"sums" is missing'),
        ("packed", "argument.sums.-1", REMOVE, "fewer than the steps"),
        ("packed", "argument.sums", lambda blocks: blocks[::-1], "does not round up"),
        ("packed", "argument.sums.0", "棋", "is damaged"),
        ("packed", "argument.sums.0", packed(b"\xff"), "is damaged"),
        ("packed", "argument.sums.0", lambda block: block[:12], "is cut off"),
        ("packed", "argument.sums.0", packed(b"\1"), "numbers for each sum"),
        ("packed", "argument.sums.0", lambda _: packed(bytes(10**7)), "past the limit"),
        ("packed", "argument.rules", lambda rules: rules[::-1], "does not round up"),
        ("layouts", "argument.steps.0", 0, "does not round up"),
        ("typed", "claim.fixed", [], "does not round up"),
        ("typed", "claim.empty", [], "removes"),
        ("typed", "claim.empty", lambda cells: cells * 2, "a cell twice"),
        ("typed", "claim.empty.0", [9, 9], "outside the board"),
        ("typed", "board", {"period": [1, 1], "rows": ["."]}, "a stone that must stay"),
        ("window", "lemmas.0.minimum", more, "does not round up to 21"),
        ("window", "lemmas.0.weights.2", more, "changes the weights"),
        ("window", "argument.rules.-1.start", [2, 2], "leaves the board"),
        ("window", "lemmas", [], "an earlier lemma"),
        ("sliding", "claim.lower", more, "does not round up"),
        ("sliding", "argument.rules.0.copies.0", 10**9, "leave the board"),
        ("sliding", "argument.scale", lambda scale: scale // 2, "does not round up"),
        ("sliding", "argument.times", lambda times: [2 * n for n in times], "does not round up"),
        ("density", "claim.lower", "51/100", "gives 1/2"),
        ("density", "claim.upper", "49/100", "removes 1/2"),
        ("density", "claim.lower", "1/0", "a fraction"),
        ("density", "claim.lower", "1e999999999", "a fraction"),
        ("density", "claim.k", 2, "2 stones remain"),
        ("density", "claim.dims", 3, "3 numbers"),
        ("density", "board", {"period": [2, 2], "rows": ["oo", ".."]}, "3 stones remain"),
        ("density", "window", 1, "an earlier lemma"),
    ],
)
def test_damage_is_rejected_where_it_lies(name, path, value, reason):
    proof = load(name)
    change(proof, path, value)
    with pytest.raises(ProofError, match=reason):
        verify(proof)


def test_a_mirror_may_not_move_a_fixed_stone():
    argument = {
        "method": "cases",
        "rules": [],
        "steps": [],
        "symmetries": [{"axes": [0], "flips": [1]}],
    }
    proof = board_proof([3], 3, 0, argument, fixed=[[0]])
    proof["board"] = {"period": [3], "rows": ["o.o"]}
    assert "moves the fixed stones" in rejection(proof)


def test_a_bound_for_a_full_board_must_pay_for_the_empty_cells():
    rows = {"method": "rows", "axis": 0}
    assert verify(board_proof([10], 5, 1, rows, empty=[[4]])).claim["lower"] == 1
    assert "gives 2, not 3" in rejection(board_proof([10], 5, 2, rows, empty=[[4]]))


def test_a_lemma_of_space_says_nothing_about_the_plane():
    proof = load("density")
    lemma = {"shape": [3, 3, 3], "minimum": 9, "argument": {"method": "rows", "axis": 0}}
    proof["lemmas"] = [lemma]
    assert "too many dimensions" in rejection(proof)


@pytest.mark.parametrize("name", NAMES)
def test_a_wrong_value_anywhere_is_no_crash(name):
    for verdict in verdicts_despite_junk(name):
        assert verdict.explain("zh").endswith(verdict.statement("zh"))


@pytest.mark.parametrize("name", ["cases", "typed", "packed"])
def test_whatever_survives_tampering_is_true(name):
    original, dice, survivors = load(name), random.Random(name), 0
    original["claim"]["upper"] += 3
    numbers = [path for path, value in paths(original) if type(value) is int]
    claimed = [path for path in numbers if path.startswith("claim")]
    for _ in range(400):
        proof = copy.deepcopy(original)
        for path in [dice.choice(claimed), *dice.sample(numbers, dice.randrange(3))]:
            change(proof, path, dice.choice([more, less]))
        try:
            claim = verify(proof).claim
        except ProofError:
            continue
        survivors += 1
        empty, fixed = (frozenset(map(tuple, claim[key])) for key in ("empty", "fixed"))
        optimum = fewest(tuple(claim["shape"]), claim["k"], empty, fixed)
        assert claim["lower"] <= optimum <= claim["upper"]
    assert 0 < survivors < 400


def test_a_short_proof_cannot_ask_for_a_long_check():
    vast = {"shape": [5000, 5000], "minimum": 1, "argument": {"method": "rows", "axis": 0}}
    rule = {"lemma": 0, "start": [0, 0], "axes": [0, 1], "flips": [0, 0]}
    cases = {"method": "cases", "rules": [rule]}
    assert "steps" in rejection(board_proof([5000, 5000], 5, 1, cases, [vast]))
    assert "cells" in rejection(board_proof([10**9, 10**9], 5, 1, cases, [vast]))
    assert "cells" in rejection(board_proof([10**12], 10**11, 1, cases))
    chain = {"method": "cases", "rules": [], "steps": list(range(10**5))}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("qipan.check.limits.WORK", 10**6)
        assert "past the limit" in rejection(board_proof([10**6], 5, 1, chain))
