"""Forged theorems are rejected."""

import pytest

from qipan.check import ProofError, verify
from tests.check.forging import REMOVE, change, less, load, more, verdicts_despite_junk


def test_the_stored_theorem_passes_and_is_explained():
    verdict = verify(load("theorem"))
    assert verdict.claim["formula"] == "⌊mn/5⌋ if m ≥ 5, and m⌊n/5⌋ if m < 5"
    assert "f(m + 5, n) ≥ f(m, n) + f(5, n)" in verdict.explain()
    assert "归纳步骤" in verdict.explain("zh")


def saving(claim):
    words = "by the remainders of m and n mod 5, d is 1 for {2, 3}, and otherwise 0"
    formula = f"⌊mn/5⌋ − d if m ≥ 5, and m⌊n/5⌋ if m < 5; {words}"
    return claim | {"formula": formula, "savings": [[2, 3, 1]]}


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("claim.formula", "⌊mn/5⌋", "must read"),
        ("claim.savings", [[2, 3, 1]], "must read"),
        ("claim.savings", [[3, 2, 1]], "rising"),
        ("claim", saving, "gives 7×8 at least 11, not 10"),
        ("claim.k", 10**9, "past the limit"),
        ("bases.-1", REMOVE, "must hold 35 boards"),
        ("bases", lambda bases: bases[::-1], "needs a lemma on 1×5"),
        ("bases.24.lemma", less, "needs a lemma on 7×8"),
        ("lemmas.24.minimum", less, "gives 7×8 at least 10, not 11"),
        ("lemmas.24.minimum", more, "does not round up"),
        ("lemmas.24.weights", [2] * 56, "needs a lemma on 7×8"),
        ("lemmas.4.minimum", less, "at least 4, not 5"),
        ("bases.24.pattern", 0, "remain in a row"),
        ("bases.24.pattern", 99, "at most"),
        ("patterns.0", {"period": [1, 4], "rows": ["ooo."]}, "must repeat after 5"),
        ("patterns.0", {"period": [1, 5], "rows": ["oo.o."]}, "removes 2 from 1×5, not 1"),
        ("bases.5.pattern", 0, "removes 2 from 1×6, not 1"),
    ],
)
def test_damage_is_rejected_where_it_lies(path, value, reason):
    proof = load("theorem")
    change(proof, path, value)
    with pytest.raises(ProofError, match=reason):
        verify(proof)


def test_a_wrong_value_anywhere_is_no_crash_and_proves_nothing_else():
    for verdict in verdicts_despite_junk("theorem"):
        assert verdict.claim == load("theorem")["claim"]
        assert verdict.explain().endswith(verdict.statement())
