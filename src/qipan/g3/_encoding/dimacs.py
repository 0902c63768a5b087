"""DIMACS and QDIMACS, with the liberties that solvers' test suites take."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from qipan import limits
from qipan._core.language import Message
from qipan._core.notices import notice
from qipan._core.text import narrow
from qipan.errors import InputError, LimitError

Clause = tuple[int, ...]

_HEADER = re.compile(r"p\s+cnf\s+(\d{1,18})\s+(\d{1,18})")
_NUMBER = re.compile(r"[-+]?\d{1,18}")


class Quantified(NamedTuple):
    prefix: dict[int, str]
    """`e` or `a` for each variable that a clause uses, outermost first."""
    clauses: list[Clause]
    """Each is an OR of literals: a variable's number, negative for NOT."""


def parse_dimacs(lines: Iterable[str]) -> Quantified:
    reader = _Reader()
    for number, line in enumerate(map(str.strip, map(narrow, lines)), 1):
        if line.startswith("%"):  # SATLIB's files end with a line of `%`, and then one of `0`.
            break
        try:
            reader.read(line.lower())
        except InputError as error:
            raise type(error)(
                Message("line {number}: {error}", number=number, error=error)
            ) from None
    return reader.finish()


def numbers_in(words: Iterable[str]) -> list[int]:
    numbers = []
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise InputError(Message("{word!r:.40} is not a literal, such as 3 or -3", word=word))
        numbers.append(int(word))
    return numbers


class _Reader:
    def __init__(self) -> None:
        self._declared: tuple[int, int] | None = None
        self._prefix: dict[int, str] = {}
        self._clauses: list[Clause] = []
        self._open: list[int] = []

    def read(self, line: str) -> None:
        if not line or line.startswith(("c", "```")):
            return
        # A remark may follow a clause.
        first, *words = re.split(r"\sc(?:\s|$)", line, maxsplit=1)[0].split()
        if first == "p":
            self._read_header(" ".join([first, *words]))
        elif first in ("e", "a"):
            self._read_block(first, numbers_in(words))
        else:
            self._read_literals(numbers_in([first, *words]))

    def _read_header(self, line: str) -> None:
        if not (header := _HEADER.fullmatch(line)):
            raise InputError(
                Message("expected a header such as `p cnf 3 2`, not {line!r:.40}", line=line)
            )
        if self._declared or self._clauses:
            raise InputError(Message("the header must come once, before the clauses"))
        self._declared = int(header[1]), int(header[2])

    def _read_block(self, quantifier: str, variables: list[int]) -> None:
        if self._clauses or self._open:
            raise InputError(Message("a quantifier stands after a clause"))
        for variable in variables[:-1] if variables[-1:] == [0] else variables:
            if variable < 1 or variable in self._prefix:
                raise InputError(
                    Message("{variable} is no variable, or is quantified twice", variable=variable)
                )
            self._prefix[variable] = quantifier

    def _read_literals(self, literals: list[int]) -> None:
        for literal in literals:
            if literal:
                self._open.append(literal)
            else:
                self._close()

    def _close(self) -> None:
        self._clauses.append(tuple(dict.fromkeys(self._open)))
        self._open = []
        if len(self._clauses) > limits.G3_CLAUSES:
            raise LimitError(
                Message("it is past the limit of {limit:,} clauses", limit=limits.G3_CLAUSES)
            )

    def finish(self) -> Quantified:
        if self._open:
            notice(Message("the last clause does not end with 0: the file may be cut short"))
            self._close()
        self._compare_with_header()
        kept = [
            each for each in self._clauses if set(each).isdisjoint(-literal for literal in each)
        ]
        used = {abs(literal) for clause in kept for literal in clause}
        free = dict.fromkeys(sorted(used - self._prefix.keys()), "e")  # They come outermost.
        return Quantified(free | {v: q for v, q in self._prefix.items() if v in used}, kept)

    def _compare_with_header(self) -> None:
        if self._declared is None:
            if not self._clauses:
                raise InputError(
                    Message("it has neither a header such as `p cnf 3 2` nor a clause")
                )
            return
        variables, clauses = self._declared
        if len(self._clauses) == clauses + 1 and not self._clauses[-1]:
            notice(Message("a 0 after the last of the header's clauses is passed over"))
            self._clauses.pop()
        if len(self._clauses) != clauses:
            notice(
                Message(
                    "the header says {clauses:,} clauses, and the {found:,} here are read",
                    clauses=clauses,
                    found=len(self._clauses),
                )
            )
        if (
            highest := max((max(map(abs, c), default=0) for c in self._clauses), default=0)
        ) > variables:
            notice(
                Message(
                    "the header says {variables:,} variables, but the clauses use number "
                    "{highest:,}",
                    variables=variables,
                    highest=highest,
                )
            )
