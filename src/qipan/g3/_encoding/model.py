"""A satisfying assignment as the strategy in a game from `encode`, which is then never solved."""

import os
from collections.abc import Callable, Iterable
from functools import partial

from qipan._core.arguments import StrPath, whole_number
from qipan._core.files import display_name, read_text
from qipan._core.language import Message
from qipan._core.notices import about
from qipan._core.text import narrow
from qipan.errors import InputError
from qipan.g3._encoding.dimacs import numbers_in
from qipan.g3._encoding.encode import NOT, name_of
from qipan.g3._game import Game, safe_flips

Model = StrPath | Iterable[int]


def following(game: Game, model: Model) -> Callable[[Game], str]:
    """Chooses the flip for either side. The whole game is played first, to see that Red wins."""
    literals = _read(model) if isinstance(model, str | os.PathLike) else _checked(model)
    if both := literals & {-literal for literal in literals}:
        raise InputError(
            Message(
                "the assignment makes variable {variable} both true and false", variable=max(both)
            )
        )
    wanted = frozenset(map(name_of, literals))
    refused = frozenset(name_of(-literal) for literal in literals)
    choose = partial(_choice, wanted)
    position = game
    for _ in range(len(game.variables) + 1):  # Each step sets a new variable.
        flips = set(safe_flips(position))
        if position.to_move == "red" and flips <= refused:
            raise InputError(Message("the assignment does not satisfy the formula of this game"))
        if not flips:
            return choose
        if position.to_move == "black" and len(flips) > 1:
            break
        position = position.flip(choose(position))
    raise InputError(
        Message("an assignment is a strategy only in the game of a formula without `a` lines")
    )


def _choice(wanted: frozenset[str], position: Game) -> str:
    """A link, or a variable that the assignment leaves out, is false if it can be."""
    flips = list(safe_flips(position)) or position.owned(position.to_move)
    return max(flips, key=lambda name: (name in wanted, name.startswith(NOT)))


def _checked(model: Iterable[int]) -> set[int]:
    if not isinstance(model, Iterable):
        raise InputError(
            Message("a model is a file or a list of literals, not {model!r:.40}", model=model)
        )
    return {whole_number(literal, Message("a literal"), -(10**18)) for literal in model} - {0}


def _read(path: StrPath) -> set[int]:
    """The competition's `s` and `v` lines, MiniSat's result file, or bare literals."""
    lines = [
        line.replace(",", " ").split() for line in narrow(read_text(path)).lower().splitlines()
    ]
    with about(display_name(path)):
        if any(word.startswith("unsat") for words in lines if words[:1] != ["c"] for word in words):
            raise InputError(
                Message("the solver found the formula unsatisfiable, so Red has no strategy")
            )
        values = [words[1:] for words in lines if words[:1] == ["v"]] or [
            words for words in lines if words and words[0] not in ("c", "s", "sat", "satisfiable")
        ]
        if not values:
            raise InputError(Message("it holds no assignment, such as `v 1 -2 3 0`"))
        return set(numbers_in(word for words in values for word in words)) - {0}
