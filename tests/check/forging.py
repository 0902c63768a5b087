"""Stored proofs, and ways to damage them. A path is keys and indices, joined by dots."""

import copy
import json
import random
from contextlib import suppress
from pathlib import Path

from qipan.check import ProofError, verify

FIXTURES = Path(__file__).parent / "fixtures"
REMOVE = object()
JUNK = [None, True, -1, 0, 3, 10**14, 10**70, 0.5, "", "棋", [], [[]], {}, {"lemma": 0}, REMOVE]


def load(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())


def change(proof, path, value):
    *parents, last = (int(key) if key.lstrip("-").isdigit() else key for key in path.split("."))
    for key in parents:
        proof = proof[key]
    if value is REMOVE:
        del proof[last]
    else:
        proof[last] = value(proof[last]) if callable(value) else value


def paths(value, prefix=""):
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield f"{prefix}{key}", part
            yield from paths(part, f"{prefix}{key}.")


def more(number):
    return number + 1


def less(number):
    return number - 1


def verdicts_despite_junk(name):
    """Puts one wrong value in each of many copies, and gives the verdicts of those that pass."""
    original, dice, verdicts = load(name), random.Random(name), []
    places = {"".join(filter(str.isalpha, path)) + path[-1]: path for path, _ in paths(original)}
    for path in dice.choices(sorted(places.values()), k=120):
        proof = copy.deepcopy(original)
        change(proof, path, dice.choice(JUNK))
        with suppress(ProofError):
            verdicts.append(verify(proof))
    return verdicts
