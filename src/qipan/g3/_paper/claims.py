"""`audit`: each claim of the paper, tested against its own words and assumptions.

A claim about the text's arithmetic `holds` or `fails`. A claim about a figure, which we lack, is
only `reproduced` or `not reproduced` by our reading of the text.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, count
from math import comb
from typing import Any

from qipan import limits
from qipan._core.language import Counted, Message
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan._core.words import clauses, labelled
from qipan.g3._formula import parse_formula
from qipan.g3._game import SIDES, Game, opponent
from qipan.g3._paper.components import COMPONENTS
from qipan.g3._paper.gadget import run
from qipan.g3._paper.placements import placements
from qipan.g3._paper.steps import Steps, allowed_steps
from qipan.g3._solve import Table

_FIGURE_7 = Game(
    ("x1", "x2"), ("y",), parse_formula("x1 & ~x2 & ~y | ~x1 & x2"), parse_formula("x1 & y | ~y")
)
_LARGEST_SIDE_TESTED = 60

# Claims about the figures: name, section, statement, and the experiments that test it.
_FIGURE_CLAIMS = (
    (
        "nine moves",
        "3.2.1",
        Message("A chariot reaches a clause channel in 3 + 6 moves."),
        "controller: true literal",
        "switch: passage",
    ),
    (
        "controller",
        "3.1.1",
        Message("The elephant's move decides by which channel the chariot leaves."),
        "controller: true literal",
        "controller: false literal",
        "controller: clock channel",
    ),
    (
        "repeated flips",
        "3",
        Message("The board simulates G3, whose variables flip again and again."),
        "controller: second flip",
    ),
    (
        "switch cannons",
        "3.1.2",
        Message("As many cannons as variables keep chariots from returning."),
        "switch: one cannon",
        "switch: two cannons",
        "switch: no cannon",
    ),
    (
        "crossing",
        "3.1.3",
        Message("Only the chariots of a clause's literals enter its channel."),
        "crossing: member",
        "crossing: stopping",
        "crossing: non-member",
    ),
    (
        "exchange",
        "3.1.4",
        Message("p chariots pass p-x cannons in p-x+1 moves."),
        "exchange: enough chariots",
        "exchange: one too few",
    ),
    (
        "palace",
        "3.1.5",
        Message("Two advisors cost one chariot, with a move between the pairs."),
        "palace: bent",
    ),
    (
        "delay",
        "3.1.5",
        Message("The horses, and two more moves, take the general."),
        "delay: clock",
    ),
    (
        "trespass",
        "4.1",
        Message("A chariot that enters the clock channel is lost."),
        "controller: trespass",
    ),
    (
        "safe elephant",
        "4.1",
        Message("The chariot cannot take the elephant."),
        "controller: elephant hunt",
    ),
    (
        "corner horse",
        "4.1",
        Message("A wall horse that steps out is taken without risk."),
        "controller: corner horse",
    ),
    (
        "guard cannons",
        "4.2",
        Message("If the guard horse is taken, cannons shut the literal's channel."),
        "crossing: guard cannons",
    ),
    (
        "idle walls",
        "3",
        Message("The board simulates G3, in which nobody may pass."),
        "crossing: idle guard",
    ),
)


@public
@dataclass(frozen=True)
class Claim:
    """One statement of the paper, with its verdict.

    Attributes:
        name: a short name for it.
        section: where the paper makes it.
        statement: what it says.
        verdict: `holds`, `fails`, `gap` (the argument needs it, and the text omits it),
            `reproduced` or `not reproduced`.
        evidence: what was covered, or the smallest counter-example.
    """

    name: str
    section: str
    statement: str
    verdict: str
    evidence: str

    def to_dict(self) -> dict[str, Any]:
        """What `qipan g3 audit --json` prints."""
        return attributes(self, "name", "section", "statement", "verdict", "evidence")


def audit() -> tuple[Claim, ...]:
    """Test the claims of Gao and Xu."""
    return (_rule(), _positions(), *_race(), _survivors(), *_size(), *_figures(), _table())


def _verdict(holds: bool) -> str:
    return "holds" if holds else "fails"


def _for_all(
    name: str,
    section: str,
    statement: str,
    test: Callable[[Steps], bool],
    describe: Callable[[Steps], str] = lambda case: Message(
        "{attack} against {clock}", attack=case.attack, clock=case.clock
    ),
    assuming: Callable[[Steps], bool] = lambda case: True,
) -> Claim:
    cases = list(filter(assuming, allowed_steps()))
    wrong = [case for case in cases if not test(case)]
    evidence = Message(
        "true in {right} of the {cases} cases (k, p, x) it covers",
        right=len(cases) - len(wrong),
        cases=len(cases),
    )
    if wrong:
        evidence = clauses(
            evidence,
            Message(
                "the smallest counter-example is {case}: {detail}",
                case=str(wrong[0]),
                detail=describe(wrong[0]),
            ),
        )
    return Claim(name, section, statement, _verdict(not wrong), evidence)


def _race() -> Iterator[Claim]:
    yield _for_all(
        "sums",
        "3.2.1",
        Message("The attack's terms add up to 10p+3x-1 moves, and the clock's to 12k+p."),
        lambda s: (s.attack, s.clock) == (10 * s.p + 3 * s.x - 1, 12 * s.k + s.p),
    )
    yield _for_all(
        "palace term",
        "3.2.1",
        Message("Taking the 2(x-1) advisors costs 3x-4 moves."),
        lambda s: s.attack_terms["palace"] >= 2 * (s.x - 1),
        lambda s: Counted("{count:,} move", "{count:,} moves", s.attack_terms["palace"]),
    )
    margins = [case.margin for case in allowed_steps()]
    yield _for_all(
        "one move more",
        "3.2.1",
        Message("The clock takes one move more than the attack."),
        lambda s: s.margin == 1,
        lambda s: Message(
            "{clock} against {attack}; overall {least} to {most} more",
            clock=s.clock,
            attack=s.attack,
            least=min(margins),
            most=max(margins),
        ),
    )
    yield _for_all(
        "attacker wins",
        "3.2.1",
        Message("So the attack on a true clause wins."),
        lambda s: s.margin > 0,
    )
    yield _for_all(
        "horses",
        "3.1.5",
        Message("12k-5 horses give the clock that margin of one move."),
        lambda s: s.clock_terms["horses"] == 9 * s.p + 3 * s.x - 5,
        lambda s: Message(
            "{horses} horses, where it takes {needed}",
            horses=s.clock_terms["horses"],
            needed=9 * s.p + 3 * s.x - 5,
        ),
    )
    # Red moves first, with the elephant, so Red wins a race of equal lengths.
    yield _for_all(
        "five chariots",
        "3.2.2",
        Message(
            "If p=k and x=k-1, the defender wins when more than 4 chariots must change channel."
        ),
        lambda s: s.attack + 5 >= s.clock,
        assuming=lambda s: s.p == s.k == s.x + 1,
    )
    other_cases = _for_all(
        "false clause",
        "3.2.2",
        Message(
            "Not stated, but needed: at any width, gathering on a false clause can cost the race."
        ),
        lambda s: s.attack + s.k - 1 >= s.clock,
        lambda s: Message(
            "at most {most} can wait on a false clause, but it takes {margin} at one move each. "
            "The attacker still needs a true clause to move to, so this is no false win",
            most=s.k - 1,
            margin=s.margin,
        ),
    )
    yield replace(other_cases, verdict="gap") if other_cases.verdict == "fails" else other_cases
    yield _for_all(
        "thick walls",
        "3.1.5",
        Message(
            "The clock ends before a chariot digs through a wall 13k thick. (That freezes nothing.)"
        ),
        lambda s: s.clock <= 13 * s.k,
    )


def _survivors() -> Claim:
    served = {case.p for case in allowed_steps()}
    unserved = [p for p in range(1, limits.G3_CLAUSE_LITERALS + 1) if p not in served]
    return Claim(
        "odd x",
        "3.1.4",
        Message("Every clause has an odd x with 1 <= x < p."),
        _verdict(not unserved),
        Message(
            "no x exists for p in {unserved}; Figure 7's own clause ~y has p=1", unserved=unserved
        ),
    )


def _size() -> Iterator[Claim]:
    def possible(variables: int, width: int) -> int:
        """Clauses of one width never imply each other, so all of these may stand together."""
        return comb(variables, width) << width

    def channels(variables: int) -> int:
        """With k=2, the clauses of both formulas that can hold one given variable."""
        return len(SIDES) * 2 * possible(variables - 1, 1)

    sharing = next(m for m in count(1) if channels(m) > 4)
    yield Claim(
        "four clause channels",
        "5",
        Message("A variable needs at most 4 clause channels."),
        "fails",
        Message(
            "with {sharing} variables and k=2, the two formulas can have {channels} clauses that "
            "hold the same variable",
            sharing=sharing,
            channels=channels(sharing),
        ),
    )
    crowded = next(m for m in count(2) if possible(m, 2) > 4 * m)
    yield Claim(
        "size",
        "5",
        Message("With m variables the board has size O(mk)."),
        "fails",
        Message(
            "each clause needs a channel, and with k=2 a formula can have 2m(m-1): {clauses} for "
            "m={crowded}. The size is still polynomial in the instance",
            clauses=possible(crowded, 2),
            crowded=crowded,
        ),
    )


def _positions() -> Claim:
    def positions(points: int) -> int:
        """A mover, two generals, and one of 12 other pieces or none on every other point."""
        return int(2 * points * (points - 1) * 13 ** (points - 2))

    sides = range(2, _LARGEST_SIDE_TESTED + 1)
    wrong = [n for n in sides if positions(n * n) > 15 ** (n * n)]
    return Claim(
        "positions",
        "2.2",
        Message("An n×n board has at most 15^(n·n) positions."),
        _verdict(not wrong),
        Message(
            "{wrong} exceptions among the sides 2 to {last}, even counting the side to move. "
            "Membership in EXPTIME also needs rules that ignore a game's history",
            wrong=len(wrong),
            last=sides[-1],
        ),
    )


def _rule() -> Claim:
    names = _FIGURE_7.variables
    assignments = [
        frozenset(c) for size in range(len(names) + 1) for c in combinations(names, size)
    ]
    starts = [replace(_FIGURE_7, true=true, to_move=side) for true in assignments for side in SIDES]
    table, formal = Table(_FIGURE_7), _winners_testing_before_the_move(starts)
    changed = sum(table.solution(start).winner != formal.get(start, "draw") for start in starts)
    return Claim(
        "rule of G3",
        "1",
        Message("Testing the mover's formula before the move, and after it, define the same game."),
        _verdict(not changed),
        Message(
            "the text says each in turn, and they differ on {changed} of Figure 7's {starts} "
            "starts. One missing prime in our copy's formal sentence would explain it",
            changed=changed,
            starts=len(starts),
        ),
    )


def _table() -> Claim:
    return Claim(
        "table 1",
        "0",
        Message("Xiangqi's state space and game tree are about as large as those of chess."),
        "not reproduced",
        Message(
            "our copy lacks the table's numbers. The standard board has {placements:,} "
            "placements, far below the 10^48 that is usually quoted. The proof does not use the "
            "table",
            placements=placements(),
        ),
    )


def _winners_testing_before_the_move(positions: list[Game]) -> dict[Game, str]:
    winners: dict[Game, str] = {}
    for _ in positions:
        for position in positions:
            side = position.to_move
            moves = () if position.loses(side) else position.owned(side)
            results = {winners.get(position.flip(name)) for name in moves}
            if side in results or None not in results:
                winners[position] = side if side in results else opponent(side)
    return winners


def _figures() -> Iterator[Claim]:
    experiments = {labelled(name, e.name): e for name, tests in COMPONENTS.items() for e in tests}
    for claim, section, statement, *names in _FIGURE_CLAIMS:
        findings = {
            name: run(e) for wanted in names for name, e in experiments.items() if name == wanted
        }
        agreed = all(finding.agrees for finding in findings.values())
        evidence = clauses(
            *(
                Message("[{name}] {outcome}", name=name, outcome=finding.outcome)
                for name, finding in findings.items()
            )
        )
        yield Claim(
            claim, section, statement, "reproduced" if agreed else "not reproduced", evidence
        )
