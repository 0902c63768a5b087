"""`encode`: the players choose the variables in turn, and Red loses on a clause that is false.

Play goes through *steps*, which alternate and begin and end with Red's. A step has two variables of
the game, for true and for false, or just one, with which its player waits.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.files import display_name, lines_of, read_bytes, write_text
from qipan._core.language import Message
from qipan._core.notices import about
from qipan._core.outputs import require_writable
from qipan.g3._encoding.dimacs import Clause, Quantified, parse_dimacs
from qipan.g3._game import SIDES, Game, Literal, opponent

NOT = "not_"
_OWNERS = {"e": "red", "a": "black"}
_PREFACE = """\
# Red wins exactly when the formula is true. Setting x3 chooses true for its variable 3, and
# setting not_x3 chooses false. A player waits with a wait, and a link joins a long clause's parts.
"""


class _Step(NamedTuple):
    side: str
    names: tuple[str, ...]


def encode(
    source: StrPath | bytes, output: StrPath | None = None, *, encoding: str | None = None
) -> Game:
    """A game that Red wins if a formula is true, and Black if it is false.

    `source` is a DIMACS or QDIMACS file, `-` or the bytes of one. The game is written to `output`.
    Raises `InputError` for a malformed formula or a bad output, and `LimitError` if the game would
    be past `limits.G3_VARIABLES` or `limits.G3_CLAUSES`.
    """
    require_writable(output, inputs=[source])
    data, name = (
        (source, Message("the formula"))
        if isinstance(source, bytes)
        else (read_bytes(source), display_name(source))
    )
    with about(name):
        game = _game_of(parse_dimacs(lines_of([data], encoding)))
    if output is not None:
        write_text(output, _PREFACE + game.toml())
    return game


def name_of(literal: int) -> str:
    """The game's variable that chooses this literal."""
    return f"{NOT * (literal < 0)}x{abs(literal)}"


def _game_of(formula: Quantified) -> Game:
    links: list[str] = []
    falsified = [part for clause in formula.clauses for part in _falsifiers(clause, links)]
    choices = [(_OWNERS[kind], name_of(variable)) for variable, kind in formula.prefix.items()]
    steps = list(_alternating(choices + [("red", link) for link in links]))
    owned = {
        side: [name for step in steps if step.side == side for name in step.names] for side in SIDES
    }
    whole_number(
        sum(map(len, owned.values())),
        Message("its game's number of variables"),
        limit=limits.G3_VARIABLES,
    )

    loses: dict[str, list[tuple[Literal, ...]]] = {side: [] for side in SIDES}
    for before, step in zip([None, *steps], steps, strict=False):
        undone = tuple(Literal(name, False) for name in step.names)
        loses[step.side] += (
            [(Literal(name, True), *undone) for name in before.names] if before else [undone]
        )
    loses["black"] += [(Literal(name, True),) for name in steps[-1].names]
    loses["red"] += [tuple(Literal(name, True) for name in part) for part in falsified if part]
    if () in falsified:  # An empty clause is false from the start.
        loses["red"] += [(Literal(name, True),) for name in steps[0].names]
    whole_number(
        len(loses["red"]), Message("its game's number of clauses"), limit=limits.G3_CLAUSES
    )
    return Game(owned["red"], owned["black"], tuple(loses["red"]), tuple(loses["black"]))


def _falsifiers(clause: Clause, links: list[str]) -> Iterator[tuple[str, ...]]:
    """The choices that together make `clause` false. A long one is cut into parts, with `links`.

    Red chooses the links last. A true link passes a part's duty on to the next.
    """
    names = [name_of(-literal) for literal in clause]
    while len(names) > limits.G3_CLAUSE_LITERALS:
        links.append(link := f"link{len(links) + 1}")
        cut = limits.G3_CLAUSE_LITERALS - 1
        yield (*names[:cut], NOT + link)
        names = [link, *names[cut:]]
    yield tuple(names)


def _alternating(choices: list[tuple[str, str]]) -> Iterator[_Step]:
    waits, turn = (f"wait{number}" for number in count(1)), "red"
    for side, name in choices:
        if side != turn:
            yield _Step(turn, (next(waits),))
        yield _Step(side, (name, NOT + name))
        turn = opponent(side)
    if turn == "red":
        yield _Step(turn, (next(waits),))
