"""`theorem`: the fewest removals for every m×n board, by induction from finitely many bases.

A step adds k to a side, and so adds a strip that is k wide. That is exact only if some pattern of
period k loses no more in the strip than the strip loses alone.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.outputs import require_writable
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan._core.words import phrases
from qipan.errors import InputError
from qipan.inarow._board import Board
from qipan.inarow._cases import MOST_CELLS
from qipan.inarow._cells import Shape
from qipan.inarow._proofs import reaching, theorem_document, write_proof
from qipan.inarow._upper.formulas import formula

Saving = tuple[int, int, int]


@public
@dataclass(frozen=True)
class Theorem:
    """A formula for the fewest stones to remove from any flat board. It is true if there is one.

    Attributes:
        k: The length of a line.
        formula: For sides m ≤ n, as text. None where the method does not reach.
        savings: Each `(r, s, d)` says that the formula is d below ⌊mn/k⌋, if the sides leave the
            remainders r and s.
        reason: Why there is no formula.
        proof: The document that `qipan.check` verifies, if it was asked for and there is one.
    """

    k: int
    formula: str | None
    savings: tuple[Saving, ...] = ()
    reason: str | None = None
    proof: dict[str, Any] | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.formula is not None

    def removals(self, m: int, n: int) -> int:
        """The formula's value. Raises `InputError` for a bad side, or if there is no formula."""
        m, n = sorted(whole_number(side, Message("a side"), 1) for side in (m, n))
        k = self.k
        if self.formula is None:
            raise InputError(Message("there is no formula for k={k}", k=k))
        if k == 2:
            return m * n - -(-m // 2) * -(-n // 2)
        if m < k:
            return m * (n // k)
        return m * n // k - sum(d for r, s, d in self.savings if {r, s} == {m % k, n % k})

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return attributes(self, "k", "formula", "savings", "reason")


def theorem(
    k: int = 5, *, time: float | None = 60, proof: bool = False, proof_file: StrPath | None = None
) -> Theorem:
    """Find and prove a formula for every m×n board, or say why this method gives none.

    It works for up to `time` seconds. With `proof` the answer carries its proof, and `proof_file`
    saves it, if there is one.

    Raises `InputError` for a bad argument or a file that cannot be written, and `LimitError` for
    too long a line.
    """
    deadline = Deadline(time)
    k = whole_number(k, "k", 2, limits.INAROW_K)
    require_writable(proof_file)
    if reason := _obstacle(k):
        return Theorem(k, None, reason=reason)
    bases = []
    savings: list[Saving] = []
    for shape in _bases(k):
        board, (a, b) = Board(shape, k), shape
        pattern = formula(board)
        removals = pattern.count(shape)
        if (lemma := reaching(board, removals, deadline)) is None:
            reason = Message(
                "on the base {a}×{b}, a board removes fewer than any linear pattern", a=a, b=b
            )
            if deadline():
                reason = Message("the time ran out on the base board {a}×{b}", a=a, b=b)
            return Theorem(k, None, reason=reason)
        bases.append((lemma, pattern))
        if k > 2 and a >= k and removals < a * b // k:
            savings.append((a - k, b - k, a * b // k - removals))
    savings.sort()
    text, document = _text(k, savings), None
    if proof or proof_file is not None:
        claim = {"k": k, "formula": text, "savings": list(map(list, savings))}
        document = theorem_document(claim, bases)
        if proof_file is not None:
            write_proof(proof_file, document)
    return Theorem(k, text, tuple(savings), proof=document)


def _obstacle(k: int) -> str | None:
    if k > 2 and math.gcd(k, 6) > 1:  # Pólya: k queens fit on a k×k torus only if k is prime to 6.
        return Message(
            "a strip that is {k} wide loses one stone in {k}, and no pattern of period {k} "
            "removes so few, because {k} is not prime to 6",
            k=k,
        )
    if (2 * k - 1) ** 2 > MOST_CELLS:
        return Message(
            "the base board {side}×{side} is past the limit of {limit} cells for a proof by cases",
            side=2 * k - 1,
            limit=MOST_CELLS,
        )
    return None


def _bases(k: int) -> list[Shape]:
    return [(a, b) for b in range(k, 2 * k) for a in range(1, b + 1)]


def _text(k: int, savings: list[Saving]) -> str:
    """The checker words the formula for itself, and requires the same text."""
    if k == 2:
        return "mn − ⌈m/2⌉⌈n/2⌉"
    if not savings:
        return Message("⌊mn/{k}⌋ if m ≥ {k}, and m⌊n/{k}⌋ if m < {k}", k=k)
    values = (Message("{d} for {pair}", d=saved, pair=f"{{{r}, {s}}}") for r, s, saved in savings)
    return Message(
        "⌊mn/{k}⌋ − d if m ≥ {k}, and m⌊n/{k}⌋ if m < {k}; by the remainders of m and n mod {k}, "
        "d is {values}, and otherwise 0",
        k=k,
        values=phrases(*values),
    )
