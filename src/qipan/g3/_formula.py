"""Formulas in disjunctive normal form, and their text: `x1 & ~y | ~x1 & x2`."""

import re
from collections.abc import Container
from typing import NamedTuple

from qipan import limits
from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.text import narrow
from qipan.errors import InputError, LimitError


@public
class Literal(NamedTuple):
    """A condition on one variable.

    Attributes:
        name: the variable.
        value: what it must be for the literal to be true.
    """

    name: str
    value: bool

    def __str__(self) -> str:
        return self.name if self.value else f"~{self.name}"


Clause = tuple[Literal, ...]
Formula = tuple[Clause, ...]

NAME = re.compile(r"[^\W\d]\w*")
_TOKEN = re.compile(rf"{NAME.pattern}|&&|\|\||\S")
_SPELLINGS = {"&&": "&", "∧": "&", "||": "|", "∨": "|", "!": "~", "¬": "~"}


def is_true(formula: Formula, true: Container[str]) -> bool:
    """Whether `formula` holds when just the variables in `true` are true."""
    return any(all((name in true) == value for name, value in clause) for clause in formula)


def formula_text(formula: Formula) -> str:
    return " | ".join(" & ".join(map(str, clause)) for clause in formula)


def parse_formula(text: str) -> Formula:
    """Read a formula. Brackets may group, but the result must be an OR of ANDs of literals."""
    return _Parser(text).whole() if text.strip() else ()


class _Parser:
    def __init__(self, text: str) -> None:
        self._matches = _TOKEN.finditer(narrow(text))
        self._advance()

    def whole(self) -> Formula:
        formula = self._disjunction(0)
        if self._token:
            raise self._expected(Message("& or |"))
        return formula

    def _disjunction(self, depth: int) -> Formula:
        clauses = list(self._conjunction(depth))
        while self._take("|"):
            clauses += self._conjunction(depth)
            if len(clauses) > limits.G3_CLAUSES:
                raise LimitError(
                    Message("it is past the limit of {limit:,} clauses", limit=limits.G3_CLAUSES)
                )
        return tuple(clauses)

    def _conjunction(self, depth: int) -> Formula:
        formula, place = self._factor(depth), self._place
        while self._take("&"):
            other = self._factor(depth)
            if len(formula) > 1 or len(other) > 1:
                raise InputError(
                    Message("the & {place} joins an |: write an OR of ANDs", place=place)
                )
            clause = tuple(dict.fromkeys(formula[0] + other[0]))
            if len(clause) > limits.G3_CLAUSE_LITERALS:
                raise LimitError(
                    Message(
                        "the clause {place} is past the limit of {limit} literals",
                        place=place,
                        limit=limits.G3_CLAUSE_LITERALS,
                    )
                )
            formula = (clause,)
        return formula

    def _factor(self, depth: int) -> Formula:
        if self._take("("):
            if depth >= limits.NESTING:
                raise LimitError(
                    Message("its brackets nest past the limit of {limit}", limit=limits.NESTING)
                )
            formula = self._disjunction(depth + 1)
            if not self._take(")"):
                raise self._expected(Message("a closing bracket"))
            return formula
        value = True
        while self._take("~"):
            value = not value
        if not NAME.fullmatch(name := self._token):
            raise self._expected(Message("a variable"))
        self._advance()
        return ((Literal(name, value),),)

    def _advance(self) -> None:
        match = next(self._matches, None)
        self._token = _SPELLINGS.get(match[0], match[0]) if match else ""
        self._place = (
            Message("at character {number}", number=match.start() + 1)
            if match
            else Message("at the end")
        )

    def _take(self, token: str) -> bool:
        found = self._token == token
        if found:
            self._advance()
        return found

    def _expected(self, wanted: str) -> InputError:
        if self._token:
            return InputError(
                Message(
                    "expected {wanted} {place}, not {token!r:.40}",
                    wanted=wanted,
                    place=self._place,
                    token=self._token,
                )
            )
        return InputError(Message("expected {wanted} {place}", wanted=wanted, place=self._place))
