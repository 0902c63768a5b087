"""The results of the mate search."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal

from qipan._core.language import Message, shown, tr
from qipan._core.pickles import public
from qipan._core.results import Drawable, attributes
from qipan._core.words import clauses, sentences, with_full_stop
from qipan.xiangqi._board import Board
from qipan.xiangqi._mate.tree import Tree
from qipan.xiangqi._notation.writing import write_move
from qipan.xiangqi._pieces import Color, Move, move_names
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.tree import Branching
from qipan.xiangqi._strategies import Written, proof_of

_MOST_MOVES_IN_RECORD = 20_000


@public
@dataclass(frozen=True)
class Dual:
    """Other ways to mate as quickly, later in the main line.

    Attributes:
        ply: the main line's move that they could replace, counted from 0.
        moves: the other moves.
    """

    ply: int
    moves: tuple[Move, ...]

    def to_dict(self) -> dict[str, Any]:
        """Its part of what `qipan xiangqi solve --json` prints."""
        return {"ply": self.ply, "moves": move_names(self.moves)}


@public
@dataclass(frozen=True)
class Flaw:
    """A proved fault in a published solution.

    Attributes:
        ply: where it stands in the published line, counted from 0.
        move: the published move.
        kind: `fails` if no mate can be forced after it or, from `judge`, if it throws the result
            away; `slower` if it does not mate as quickly as `better`; and `weak_defence` if
            `better` lasts longer or holds.
        better: a move without the fault, if one is known.
        mate_in: the length of a mate known after the published move, counted from it.
        checks_only: whether that holds only among mates by checks. A quiet move may then do more.
        had: from `judge`, for `fails`: the least that the mover could force before the move.
        leaves: the most that it can force after it.
    """

    ply: int
    move: Move
    kind: Literal["fails", "slower", "weak_defence"]
    better: Move | None
    mate_in: int | None
    checks_only: bool = False
    had: Literal["win", "draw"] | None = None
    leaves: Literal["draw", "loss"] | None = None

    def to_dict(self) -> dict[str, Any]:
        """Its part of what `qipan xiangqi solve --json` prints."""
        moves = {"move": str(self.move), "better": self.better and str(self.better)}
        return {each.name: getattr(self, each.name) for each in fields(self)} | moves


@public
@dataclass(frozen=True)
class Review:
    """The judgement of a published solution.

    Attributes:
        line: its moves.
        flaws: the faults that were proved.
        complete: whether every move could be judged, so that each of the others is a best one.
    """

    line: tuple[Move, ...]
    flaws: tuple[Flaw, ...]
    complete: bool

    def to_dict(self) -> dict[str, Any]:
        """Its part of what `qipan xiangqi solve --json` prints."""
        return {"line": move_names(self.line), **attributes(self, "flaws", "complete")}


@public
@dataclass(frozen=True)
class Solution(Drawable):
    """Whether the side to move can force mate.

    Attributes:
        fen: the position.
        result: `mate`, `none` (proved: no forced mate of the kind asked for, which need not
            mean a draw) or `unknown`.
        mate_in: the attacker's moves.
        shortest: whether a faster mate has been ruled out.
        line: the mate against the longest defence.
        checks_only: whether every attacking move had to check.
        reason: the limit that left the result unknown: `time` or `memory`.
        cooks: other first moves that mate as quickly. None unless asked for and established.
        duals: such moves later in the line. None unless asked for and established.
        published: the judgement of the record's own moves, if it has any.
        file: the file from which the problem was read, or None.
        index: its place in that file, from 0.
        title: the record's title.
        steps: the search's effort, which does not depend on the machine.
        seconds: the time taken.
        certified: whether `proof` covers the whole answer, `none` and an asked-for `shortest`
            included. False if that would be too large. None if no proof was asked for.
    """

    fen: str
    result: Literal["mate", "none", "unknown"]
    mate_in: int | None = None
    shortest: bool | None = None
    line: tuple[Move, ...] | None = None
    checks_only: bool = False
    reason: Literal["time", "memory"] | None = None
    cooks: tuple[Move, ...] | None = None
    duals: tuple[Dual, ...] | None = None
    published: Review | None = None
    file: str | None = None
    index: int = 0
    title: str | None = None
    steps: int = field(default=0, compare=False)
    seconds: float = field(default=0.0, compare=False)
    _tree: Tree | None = field(default=None, repr=False, compare=False)
    certified: bool | None = field(default=None, compare=False)
    _defence: Written | None = field(default=None, repr=False, compare=False)

    @cached_property
    def proof(self) -> dict[str, object] | None:
        """The proof as `qipan.check.verify` takes it, ready to be saved as JSON.

        Every mate has one. It covers `shortest`, and `none` has one, only if `proof` was asked for.
        """
        manner = {"checks_only": True} if self.checks_only else {}
        if self._tree is None:
            if self._defence is None:
                return None
            return proof_of("no-mate", {"fen": self.fen} | manner, defence=self._defence)
        claim, body = {"fen": self.fen, "mate_in": self.mate_in}, {}
        if self._defence is not None:
            claim, body = claim | {"shortest": True} | manner, {"defence": self._defence}
        return proof_of("mate", claim, **body) | {"nodes": self._tree.nodes()}

    def game(self) -> Game:
        """The solution as a record, with the other defences as variations."""
        game = Game(self.fen, {"Title": self.title} if self.title else {})
        if self._tree is None:
            return game
        game.tags["Result"] = "1-0" if game.board().turn == "red" else "0-1"
        notes = [Message("Mate in {mate_in}.", mate_in=self.mate_in)]
        if not self._tree.unfold(game, _MOST_MOVES_IN_RECORD):
            notes.append(Message("The variations furthest from the main line are left out."))
        game.comment = shown(sentences(*notes))
        points: list[Branching] = [game, *game.main_line()]
        for cook in self.cooks or ():
            game.add(cook, tr("Cook."))
        for dual in self.duals or ():
            for move in dual.moves:
                points[dual.ply].add(move, tr("Dual."))
        return game

    def describe_flaws(self, notation: str = "chinese") -> list[str]:
        """A sentence on each flaw of `published`. Raises `InputError` for an unknown notation."""
        if self.published is None:
            return []
        line = self.published.line
        return [
            describe_flaw(flaw, position_at(self.fen, line, flaw.ply), notation)
            for flaw in self.published.flaws
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `qipan xiangqi solve --json` prints."""
        return {
            **attributes(self, "file", "index", "title", "fen", "result", "mate_in", "shortest"),
            "line": move_names(self.line),
            **attributes(self, "checks_only", "reason"),
            "cooks": move_names(self.cooks),
            **attributes(self, "duals", "published", "certified", "steps"),
            "seconds": round(self.seconds, 3),
        }


def position_at(fen: str, line: Sequence[Move], ply: int) -> Board:
    board = Board(fen)
    for move in line[:ply]:
        board.push(move)
    return board


def numbered(board: Board, move: Move, notation: str) -> str:
    number = f"{board.fullmove_number}.{' ...' if board.turn == Color.BLACK else ''}"
    return f"{number} {write_move(board, move, notation)}"


def describe_flaw(flaw: Flaw, board: Board, notation: str) -> str:
    better = write_move(board, flaw.better, notation) if flaw.better else ""
    fault, remedy = _charge(flaw, board, numbered(board, flaw.move, notation), better)
    return with_full_stop(clauses(fault, better and remedy))


def _charge(flaw: Flaw, board: Board, move: str, better: str) -> tuple[str, str]:
    if flaw.had == "win":
        remedy = Message("{better} wins", better=better)
        if flaw.leaves == "loss":
            return Message("{move} turns a win into a loss", move=move), remedy
        return Message("{move} gives up the win", move=move), remedy
    if flaw.had == "draw":
        return Message("{move} loses", move=move), Message("{better} holds", better=better)
    if not flaw.checks_only:
        return {
            "fails": (
                Message("{move} does not force mate", move=move),
                Message("{better} does", better=better),
            ),
            "slower": (
                Message("{move} is not the quickest", move=move),
                Message("{better} mates sooner", better=better),
            ),
            "weak_defence": (
                Message("{move} allows mate in {mate_in}", move=move, mate_in=flaw.mate_in),
                Message("{better} holds longer", better=better),
            ),
        }[flaw.kind]
    if flaw.kind == "fails" and not board.gives_check(flaw.move):
        return (
            Message("{move} is a quiet move, so it was not examined", move=move),
            Message("{better} mates by checks", better=better),
        )
    return {
        "fails": (
            Message("{move} would need a later quiet move to mate", move=move),
            Message("{better} mates by checks alone", better=better),
        ),
        "slower": (
            Message("{move} is not the quickest by checks", move=move),
            Message("{better} mates sooner", better=better),
        ),
        "weak_defence": (
            Message("{move} allows mate in {mate_in}", move=move, mate_in=flaw.mate_in),
            Message("{better} holds longer against checks", better=better),
        ),
    }[flaw.kind]
