"""`gadget`: one of the paper's components as a playable position, with what search finds."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from qipan._core.arguments import one_of
from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan.g3._paper.components import COMPONENTS, Experiment
from qipan.g3._paper.diagram import Diagram
from qipan.g3._paper.search import Goal, fastest
from qipan.xiangqi import Board


@public
@dataclass(frozen=True)
class Finding:
    """One statement of the paper, tested on our reading of its component.

    Attributes:
        name: a short name for it.
        statement: what the paper says.
        fen: the position.
        setup: the moves from `fen` to where the search starts.
        stated: the moves that the paper counts, or None if it says that the goal is out of reach.
        moves: the fewest moves that force the goal, or None if `depth` moves do not.
        depth: how many moves were searched.
        line: the play that reaches the goal.
    """

    name: str
    statement: str
    fen: str
    setup: tuple[str, ...]
    stated: int | None
    moves: int | None
    depth: int
    line: tuple[str, ...]

    @property
    def agrees(self) -> bool:
        """Whether the search finds what the paper states."""
        return self.moves == self.stated

    @property
    def outcome(self) -> str:
        """What the search found, in words."""
        if self.moves is None:
            found = Message("the goal cannot be forced within {depth} moves", depth=self.depth)
        else:
            found = Message(
                "the goal is forced in {moves}: {line}", moves=self.moves, line=" ".join(self.line)
            )
        return (
            Message("after {setup}, {outcome}", setup=" ".join(self.setup), outcome=found)
            if self.setup
            else found
        )

    def to_dict(self) -> dict[str, Any]:
        """Its part of what `qipan g3 gadget --json` prints."""
        return attributes(self, *vars(self), "agrees")


@public
@dataclass(frozen=True)
class PaperGadget:
    """A component as the text describes it. `Board(gadget.fen)` plays it.

    Attributes:
        name: the component.
        fen: a whole position that holds it.
        findings: the paper's statements about it, each tested by search.
    """

    name: str
    fen: str
    findings: tuple[Finding, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `qipan g3 gadget --json` prints."""
        return attributes(self, "name", "fen", "findings")


def gadget(name: str) -> PaperGadget:
    """Build `controller`, `switch`, `crossing`, `exchange`, `palace` or `delay`, and search it.

    Any other name raises `InputError`.
    """
    one_of(name, Message("the gadget"), list(map(str, COMPONENTS)))
    name = next(known for known in COMPONENTS if known == name)
    main = COMPONENTS[name][0]
    fen = Diagram(main.diagram).board(main.first).fen()
    return PaperGadget(name, fen, tuple(map(run, COMPONENTS[name])))


@cache
def run(experiment: Experiment) -> Finding:
    diagram = Diagram(experiment.diagram)
    board = diagram.board(experiment.first)
    fen, setup = board.fen(), tuple(experiment.setup.split())
    for move in setup:
        board.push(move)
    line = fastest(board, _goal(experiment.goal, diagram), experiment.depth)
    return Finding(
        experiment.name,
        experiment.statement,
        fen,
        setup,
        experiment.stated,
        None if line is None else (len(line) + 1) // 2,
        experiment.depth,
        tuple(map(str, line or ())),
    )


def _goal(text: str, diagram: Diagram) -> Goal:
    if text == "mate":
        return lambda board: False  # The search knows that a mate meets every goal.
    if text == "no elephant":
        points = [diagram.point(sign) for sign in "B2345"]
        return lambda board: all(board.piece_at(point) != "B" for point in points)
    piece, point = text[0], diagram.point(text[1])

    def holds(board: Board) -> bool:
        return board.piece_at(point) == piece

    return holds
