"""The paper's count of moves in the race (its section 3.2.1), term by term."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan.errors import InputError

_TOTALS = ("attack_terms", "attack", "clock_terms", "clock", "margin", "allowed")


@public
@dataclass(frozen=True)
class Steps:
    """The race for one clause, as the paper counts it.

    Attributes:
        k: the literals of the widest clause.
        p: the literals of this one.
        x: the chariots that survive the exchange.
    """

    k: int
    p: int
    x: int

    @property
    def attack_terms(self) -> dict[str, int]:
        """The attack's moves, stage by stage."""
        return {
            Message("term::to the clause channel"): (3 + 6) * self.p,
            Message("term::exchange"): self.p - self.x + 1,
            Message("term::to the palace"): self.x,
            Message("term::palace"): 2 * (self.x - 1) + (self.x - 1) - 1,
            Message("term::taking the general"): 2,
        }

    @property
    def clock_terms(self) -> dict[str, int]:
        """The clock's moves, stage by stage."""
        return {
            Message("term::out of the controller"): 3,
            Message("term::elephant"): 1,
            Message("term::exchange"): self.p - self.x,
            Message("term::palace"): self.x - 1,
            Message("term::horses"): 12 * self.k - 5,
            Message("term::taking the general"): 2,
        }

    @property
    def attack(self) -> int:
        """The attack's moves in all."""
        return sum(self.attack_terms.values())

    @property
    def clock(self) -> int:
        """The clock's moves in all."""
        return sum(self.clock_terms.values())

    @property
    def margin(self) -> int:
        """How many more moves the clock needs than the attack."""
        return self.clock - self.attack

    @property
    def allowed(self) -> bool:
        """Whether the paper's own conditions hold: x odd, and 1 ≤ x < p ≤ k ≤ 12."""
        return self.x % 2 == 1 and 1 <= self.x < self.p <= self.k <= limits.G3_CLAUSE_LITERALS

    def to_dict(self) -> dict[str, Any]:
        """What `qipan g3 audit -k K -p P -x X --json` prints."""
        return attributes(self, "k", "p", "x", *_TOTALS)

    def __str__(self) -> str:
        return f"(k, p, x) = ({self.k}, {self.p}, {self.x})"


def steps(k: int, p: int, x: int) -> Steps:
    """The paper's step counts for 1 ≤ x ≤ p ≤ k, allowed by it or not; else `InputError`."""
    k, p, x = whole_number(k, "k", 1), whole_number(p, "p", 1), whole_number(x, "x", 1)
    if not x <= p <= k:
        raise InputError(
            Message("x chariots survive of a clause's p, and k is the widest: so x <= p <= k")
        )
    return Steps(k, p, x)


def allowed_steps() -> Iterator[Steps]:
    """Every case that the paper allows, smallest first."""
    widths = range(1, limits.G3_CLAUSE_LITERALS + 1)
    cases = (Steps(k, p, x) for k in widths for p in widths for x in widths)
    return (case for case in cases if case.allowed)
