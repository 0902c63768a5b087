"""The game G3 of Stockmeyer and Chandra, and its TOML file.

A move flips exactly one of the mover's variables. A side loses when its own formula is true after
its own move, or when it has no variable to flip. Endless play is a draw.
"""

import json
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from qipan import limits
from qipan._core.arguments import StrPath, one_of, whole_number
from qipan._core.files import display_name, read_text
from qipan._core.language import Message, recognised, template
from qipan._core.notices import about
from qipan._core.pickles import public
from qipan._core.text import narrow
from qipan._core.words import excess, labelled
from qipan.errors import InputError
from qipan.g3._formula import NAME, Clause, Formula, Literal, formula_text, is_true, parse_formula

__all__ = ["SIDES", "Clause", "Formula", "Game", "Literal", "opponent", "parse_game", "read_game"]

SIDES = ("red", "black")
_REQUIRED = ("red", "black", "red_loses", "black_loses")
_KEYS = (*_REQUIRED, "true", "to_move")


def opponent(side: str) -> str:
    return "black" if side == "red" else "red"


def side_name(side: str) -> str:
    """A side, or `draw`, as a message takes it."""
    return {
        "red": Message("side::red"),
        "black": Message("side::black"),
        "draw": Message("ruling::draw"),
    }[side]


@public
@dataclass(frozen=True, init=False)
class Game:
    """A position of G3.

    A formula may be given as text, such as `"x1 & ~y | x2"`. Raises `InputError` if it cannot be
    read, or a variable is not declared exactly once.

    Attributes:
        red: Red's variables.
        black: Black's variables.
        red_loses: the formula that makes Red lose: an OR of clauses, each an AND of `Literal`s.
        black_loses: the same for Black.
        true: the variables that are true.
        to_move: `red` or `black`.
    """

    red: tuple[str, ...]
    black: tuple[str, ...]
    red_loses: Formula
    black_loses: Formula
    true: frozenset[str] = frozenset()
    to_move: str = "red"

    def __init__(
        self,
        red: Iterable[str],
        black: Iterable[str],
        red_loses: Formula | str,
        black_loses: Formula | str,
        true: Iterable[str] = frozenset(),
        to_move: str = "red",
    ) -> None:
        red, black = tuple(red), tuple(black)
        vars(self).update(
            red=red,
            black=black,
            red_loses=_formula(red_loses, "red_loses", red + black),
            black_loses=_formula(black_loses, "black_loses", red + black),
            true=frozenset(true),
            to_move=to_move,
        )
        self._check()

    def _check(self) -> None:
        one_of(self.to_move, "to_move", SIDES)
        declared = Counter(self.variables)
        for name, times in declared.items():
            if times > 1:
                raise InputError(Message("the variable {name} is declared twice", name=name))
        used = {"true": sorted(self.true)} | {
            f"{side}_loses": [name for clause in self.formula(side) for name, _ in clause]
            for side in SIDES
        }
        for key, names in used.items():
            for name in names:
                if name not in declared:
                    raise InputError(
                        Message(
                            "{key} uses {name}, which neither red nor black declares",
                            key=key,
                            name=name,
                        )
                    )

    @property
    def variables(self) -> tuple[str, ...]:
        """Red's variables, and then Black's."""
        return (*self.red, *self.black)

    def owned(self, side: str) -> tuple[str, ...]:
        """The variables that `side` may flip. Raises `InputError` for what is no side."""
        one_of(side, "side", SIDES)
        return self.red if side == "red" else self.black

    def formula(self, side: str) -> Formula:
        """The formula that makes `side` lose. Raises `InputError` for what is no side."""
        one_of(side, "side", SIDES)
        return self.red_loses if side == "red" else self.black_loses

    def formula_text(self, side: str) -> str:
        """That formula as an instance's file has it. Raises `InputError` for what is no side."""
        return formula_text(self.formula(side))

    def loses(self, side: str) -> bool:
        """Whether the formula of `side` is true now. That counts only just after its own move."""
        return is_true(self.formula(side), self.true)

    def to_dict(self) -> dict[str, Any]:
        """The keys of its file, which `qipan g3 encode --json` prints."""
        return {
            "red": list(self.red),
            "black": list(self.black),
            "red_loses": self.formula_text("red"),
            "black_loses": self.formula_text("black"),
            "true": sorted(self.true),
            "to_move": self.to_move,
        }

    def toml(self) -> str:
        """The text of its file, with a line for each clause."""
        lines = (
            f"{key} = '''\n{_broken(value)}'''"
            if " | " in value
            else f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in self.to_dict().items()
        )
        return "\n".join([*lines, ""])

    def flip(self, name: str) -> "Game":
        """The position after the side to move flips `name`. Raises `InputError` if it may not."""
        if name not in self.owned(self.to_move):
            raise InputError(
                Message(
                    "{name!r:.40} is not one of {side}'s variables",
                    name=name,
                    side=side_name(self.to_move),
                )
            )
        return replace(self, true=self.true ^ {name}, to_move=opponent(self.to_move))


def _broken(formula: str) -> str:
    return formula.replace(" | ", " |\n")


def safe_flips(position: Game) -> Iterator[str]:
    """The variables that the side to move can flip without losing at once."""
    formula, names = position.formula(position.to_move), position.owned(position.to_move)
    for clause in formula:
        if is_true((clause,), position.true):  # Then the flip must break this very clause.
            names = tuple(name for name, _ in clause if name in names)
    return (name for name in names if not is_true(formula, position.true ^ {name}))


def read_game(path: StrPath, *, encoding: str | None = None) -> Game:
    """Read an instance from a TOML file; `-` is standard input. Raises `InputError`."""
    text = read_text(path, encoding)
    with about(display_name(path)):
        return parse_game(text)


def parse_game(text: str) -> Game:
    """Read an instance from TOML text. Raises `InputError`, or `LimitError` if too large."""
    table = _table(text)
    red, black = _names(table, "red"), _names(table, "black")
    whole_number(
        len(red) + len(black), Message("the number of variables"), limit=limits.G3_VARIABLES
    )
    return Game(
        red,
        black,
        _text(table, "red_loses"),
        _text(table, "black_loses"),
        frozenset(map(_Spelling(red + black), _names(table, "true"))),
        str(table.get("to_move", "red")).strip().lower(),
    )


def _table(text: str) -> dict[str, Any]:
    try:
        table = tomllib.loads(narrow(text))
    except (ValueError, RecursionError) as error:
        raise InputError(Message("not valid TOML: {reason}", reason=_toml_reason(error))) from None
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise InputError(Message("a key is given twice, in different letter case"))
    for key in lowered:
        one_of(key, Message("each key"), _KEYS)
    for key in _REQUIRED:
        if key not in lowered:
            raise InputError(Message("the key {key} is missing", key=key))
    return lowered


def _toml_reason(error: Exception) -> str:
    """Python's reader says what is wrong, and then where."""
    if not isinstance(error, tomllib.TOMLDecodeError):
        return excess(error)
    what, _, where = str(error).rpartition(" (at ")
    reason = recognised(
        what,
        template("Invalid value"),
        template("Invalid statement"),
        template("Unclosed array"),
        template("Unterminated string"),
        template("Cannot overwrite a value"),
        template("Illegal character {sign}"),
        template("Expected '=' after a key in a key/value pair"),
        template("Expected newline or end of document after a statement"),
    )
    place = recognised(
        where[:-1], template("line {line}, column {column}"), template("end of document")
    )
    return Message("{reason} (at {place})", reason=reason, place=place)


def _names(table: dict[str, Any], key: str) -> tuple[str, ...]:
    names = table.get(key, [])
    if not isinstance(names, list):
        raise InputError(Message('{key} must be a list of names, such as ["x1", "x2"]', key=key))
    for name in names:
        if not (isinstance(name, str) and NAME.fullmatch(name.strip())):
            raise InputError(
                Message(
                    "{key} lists {name!r:.40}: a name is a letter, then letters or digits",
                    key=key,
                    name=name,
                )
            )
    return tuple(name.strip() for name in names)


class _Spelling:
    """Gives a name as it was declared. Letter case matters only where two names need it."""

    def __init__(self, declared: tuple[str, ...]) -> None:
        folded = Counter(name.casefold() for name in declared)
        self._declared = {n.casefold(): n for n in declared if folded[n.casefold()] == 1}

    def __call__(self, name: str) -> str:
        return self._declared.get(name.casefold(), name)


def _text(table: dict[str, Any], key: str) -> str:
    if not isinstance(text := table[key], str):
        raise InputError(
            Message('{key} must be text, such as "x1 & ~y | x2", or "" for false', key=key)
        )
    return text


def _formula(given: Formula | str, key: str, declared: tuple[str, ...]) -> Formula:
    if not isinstance(given, str):
        try:
            return tuple(tuple(map(Literal._make, clause)) for clause in given)
        except TypeError:
            raise InputError(
                Message("{key} must be text, or clauses of Literals", key=key)
            ) from None
    spelling = _Spelling(declared)
    try:
        formula = parse_formula(given)
    except InputError as error:
        raise type(error)(labelled(key, error)) from None
    return tuple(
        tuple(dict.fromkeys(Literal(spelling(name), value) for name, value in clause))
        for clause in formula
    )
