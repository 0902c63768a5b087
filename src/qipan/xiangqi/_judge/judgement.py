"""The results of checking a book."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from qipan._core.language import Counted, Message
from qipan._core.pickles import public
from qipan._core.results import Drawable, attributes
from qipan._core.words import clauses, listed, sentences
from qipan.xiangqi._board import Board
from qipan.xiangqi._endings.value import RULES, Ruling
from qipan.xiangqi._judge.claims import Claim
from qipan.xiangqi._mate.solution import Dual, Flaw, describe_flaw, numbered, position_at
from qipan.xiangqi._pieces import Color, Move, move_names

OUTCOMES: tuple[Claim, ...] = ("loss", "draw", "win")
"""From the worst to the best."""


@public
@dataclass(frozen=True)
class Judgement(Drawable):
    """What has been proved of one problem, beside what its book says.

    Rulings and claims are for the side to move: `win`, `draw` or `loss`.

    Attributes:
        fen: the position.
        at_least: what the side to move is proved to get.
        at_most: what it is proved not to exceed. The two meet if there is a `ruling`.
        line: best play as far as it is proved. Empty without a ruling.
        mate_in: the winner's moves, if a mate is proved.
        shortest: whether a faster mate has been ruled out.
        printed: the record's own main line.
        flaws: the faults proved in it.
        cooks: other first moves that are proved to mate as quickly as the printed one.
        duals: such moves later in the printed line.
        sound: whether every printed move is proved to keep the result. None if that is open.
        certified: whether the ruling has a proof. None without a ruling, or unless it is asked for.
        result_claim: what the record's result tag asserts, or None.
        title_claim: what its title asserts, or None.
        file: the file from which the problem was read, or None.
        index: its place in that file, from 0.
        title: the record's title or, failing that, the name of a file that holds it alone.
        rules: the bans on repetition that were applied.
        seconds: the time taken, in whichever run did the work.
    """

    fen: str
    at_least: Claim = "loss"
    at_most: Claim = "win"
    line: tuple[Move, ...] = ()
    mate_in: int | None = None
    shortest: bool | None = None
    printed: tuple[Move, ...] = ()
    flaws: tuple[Flaw, ...] = ()
    cooks: tuple[Move, ...] = ()
    duals: tuple[Dual, ...] = ()
    sound: bool | None = None
    certified: bool | None = None
    result_claim: Claim | None = None
    title_claim: Claim | None = None
    file: str | None = None
    index: int = 0
    title: str | None = None
    rules: tuple[str, ...] = RULES
    seconds: float = field(default=0.0, compare=False)
    _proof: str | None = field(default=None, repr=False, compare=False)

    @property
    def ruling(self) -> Ruling:
        """`win`, `loss`, `draw` or `unknown`."""
        return self.at_least if self.at_least == self.at_most else "unknown"

    @property
    def claim(self) -> Claim | None:
        """What the result tag asserts or, without one, the title."""
        return self.result_claim or self.title_claim

    @property
    def agrees(self) -> bool | None:
        """Whether the claim is proved right. None if there is none, or the question is open."""
        if self.claim is None:
            return None
        least, claimed, most = map(OUTCOMES.index, (self.at_least, self.claim, self.at_most))
        return (least == most or None) if least <= claimed <= most else False

    @property
    def proof(self) -> dict[str, object] | None:
        """The proof as `qipan.check.verify` takes it, if `judge` was given `proof=True`."""
        return None if self._proof is None else dict(json.loads(self._proof))

    def describe(self) -> str:
        """The ruling in words, and whether it bears the book out."""
        parts = [self._finding()]
        if self.agrees:
            is_whole = self.title_claim in (None, self.claim)
            parts.append(
                Message("The book agrees.") if is_whole else Message("The result tag agrees.")
            )
        elif self.claim and self.agrees is None:
            parts.append(Message("The book gives {claim}.", claim=self._named(self.claim)))
        if self.certified is False:
            parts.append(
                Message(
                    "This is uncertified: its proof is too large to check, or to write in time."
                )
            )
        return sentences(*parts)

    def errata(self, notation: str = "chinese") -> list[str]:
        """A sentence on each error: a wrong result, or a move that throws the result away.

        Raises `InputError` for an unknown notation.
        """
        found = []
        if self.claim and self.agrees is False:
            found.append(
                Message(
                    "The book gives {claim}, but {truth}.",
                    claim=self._named(self.claim),
                    truth=self._truth(),
                )
            )
        if self.result_claim and self.title_claim and self.result_claim != self.title_claim:
            tag, title = self._named(self.result_claim), self._named(self.title_claim)
            found.append(
                Message(
                    "The result tag gives {tag}, but the title gives {title}.", tag=tag, title=title
                )
            )
        return found + [self._flaw(flaw, notation) for flaw in self.flaws if flaw.kind == "fails"]

    def remarks(self, notation: str = "chinese") -> list[str]:
        """A sentence on each lesser finding: slower wins, better defences, cooks and duals.

        Raises `InputError` for an unknown notation.
        """
        found = [self._flaw(flaw, notation) for flaw in self.flaws if flaw.kind != "fails"]
        if moves := self._slow_mate():
            found.append(
                Message(
                    "The printed mate takes {moves} moves, where {mate_in} will do.",
                    moves=moves,
                    mate_in=self.mate_in,
                )
            )
        if self.cooks:
            found.append(
                Message("Cooks: {moves}.", moves=self._listed(Dual(0, self.cooks), notation))
            )
        if self.duals:
            duals = clauses(*(self._listed(dual, notation) for dual in self.duals))
            found.append(Message("Duals: {moves}.", moves=duals))
        return found

    def to_dict(self) -> dict[str, Any]:
        """What `qipan xiangqi judge --json` prints."""
        return {
            **attributes(self, "file", "index", "title", "fen", "ruling", "rules", "claim"),
            "agrees": self.agrees,
            "line": move_names(self.line),
            **attributes(self, "flaws", "mate_in", "shortest", "at_least", "at_most"),
            "printed": move_names(self.printed),
            "cooks": move_names(self.cooks),
            **attributes(self, "duals", "sound", "result_claim", "title_claim", "certified"),
            "seconds": round(self.seconds, 3),
        }

    def _slow_mate(self) -> int | None:
        """The printed mate's length if it is too long, though no one move is proved to blame."""
        moves, plies = (len(self.printed) + 1) // 2, len(self.printed)
        if self.ruling != "win" or plies % 2 == 0 or moves <= (self.mate_in or moves):
            return None
        if any(flaw.ply % 2 == 0 for flaw in self.flaws):
            return None
        return None if position_at(self.fen, self.printed, plies).legal_moves else moves

    def _side(self, outcome: Claim) -> str:
        turn: Color = Board(self.fen).turn
        return (turn if outcome == "win" else turn.opponent).title()

    def _named(self, claim: Claim) -> str:
        return (
            Message("claim::a draw")
            if claim == "draw"
            else Message("a {side} win", side=self._side(claim))
        )

    def _finding(self) -> str:
        if self.ruling == "unknown":
            is_open = (self.at_least, self.at_most) == ("loss", "win")
            return (
                Message("Unknown.")
                if is_open
                else Message("Unknown, but {truth}.", truth=self._truth())
            )
        if self.ruling == "draw":
            return Message("A draw.")
        winner = self._side(self.ruling)
        if not self.mate_in:
            return Message("{winner} wins.", winner=winner)
        return (
            Message("{winner} wins, with mate in {mate_in}.", winner=winner, mate_in=self.mate_in)
            if self.shortest
            else Message(
                "{winner} wins, with mate in at most {mate_in}.",
                winner=winner,
                mate_in=self.mate_in,
            )
        )

    def _truth(self) -> str:
        if self.at_least == self.at_most != "draw":
            return Message("{side} wins", side=self._side(self.at_least))
        if self.ruling == "draw":
            return Message("it is a draw, unless the ban on perpetual chase decides it")
        return Message(
            "{side} can at least draw",
            side=self._side("win" if self.at_least == "draw" else "loss"),
        )

    def _flaw(self, flaw: Flaw, notation: str) -> str:
        return describe_flaw(flaw, position_at(self.fen, self.printed, flaw.ply), notation)

    def _listed(self, dual: Dual, notation: str) -> str:
        board = position_at(self.fen, self.printed, dual.ply)
        return listed(numbered(board, move, notation) for move in dual.moves)


def restored(saved: Mapping[str, Any]) -> Judgement:
    """The findings in a judgement's `to_dict()`, without the book's claims and title."""

    def moves(names: Sequence[str]) -> tuple[Move, ...]:
        return tuple(map(Move.parse, names))

    def flaw(fields: dict[str, Any]) -> Flaw:
        named: dict[str, Any] = {k: Move.parse(fields[k]) for k in ("move", "better") if fields[k]}
        return Flaw(**fields | named)

    plain = ("fen", "at_least", "at_most", "mate_in", "shortest", "sound", "certified", "seconds")
    return Judgement(
        **{name: saved[name] for name in plain},
        line=moves(saved["line"]),
        printed=moves(saved["printed"]),
        flaws=tuple(map(flaw, saved["flaws"])),
        cooks=moves(saved["cooks"]),
        duals=tuple(Dual(dual["ply"], moves(dual["moves"])) for dual in saved["duals"]),
    )


@public
@dataclass(frozen=True)
class Judgements(Sequence[Judgement]):
    """A book's judgements in order, as a sequence. `qipan.draw.html` gives its report.

    Attributes:
        problems: the judgements.
        numbers: each one's place in the book, from 1.
        total: the problems in the book, which are more only if the run was cut short.
        unread: the message for each record that could not be read.
        notation: how its sentences write moves.
    """

    problems: tuple[Judgement, ...]
    numbers: tuple[int, ...]
    total: int
    unread: tuple[str, ...] = ()
    notation: str = "chinese"

    @overload
    def __getitem__(self, index: int) -> Judgement: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Judgement, ...]: ...
    def __getitem__(self, index: int | slice) -> Judgement | tuple[Judgement, ...]:
        return self.problems[index]

    def __len__(self) -> int:
        return len(self.problems)

    def __repr__(self) -> str:
        return f"<Judgements of {len(self):,} problem{'s' * (len(self) != 1)}>"

    def numbered(self) -> Iterator[tuple[int, Judgement]]:
        """Each judgement with its place in the book."""
        return zip(self.numbers, self.problems, strict=True)

    def tally(self) -> list[str]:
        """The sentences that sum the book up."""
        rulings = Counter(each.ruling for each in self)
        claims = Counter(each.agrees for each in self if each.claim)
        found: list[str] = [
            Message(
                "{problems}: {wins}, {losses}, {draws}, {unknown:,} unknown.",
                problems=Counted("{count:,} problem", "{count:,} problems", len(self)),
                wins=Counted("{count:,} win", "{count:,} wins", rulings["win"]),
                losses=Counted("{count:,} loss", "{count:,} losses", rulings["loss"]),
                draws=Counted("{count:,} draw", "{count:,} draws", rulings["draw"]),
                unknown=rulings["unknown"],
            )
        ]
        if len(self) < self.total:
            found.append(
                Message(
                    "Partial: the run was cut short, with {left:,} left.",
                    left=self.total - len(self),
                )
            )
        if claims:
            found.append(
                Message(
                    "The book's results: {right:,} right, {wrong:,} wrong, {open:,} open, "
                    "{unstated:,} not stated.",
                    right=claims[True],
                    wrong=claims[False],
                    open=claims[None],
                    unstated=len(self) - claims.total(),
                )
            )
        if solved := [each for each in self if each.printed and each.agrees is not False]:
            sound = Counter(each.sound for each in solved)
            lesser = sum(
                bool({flaw.kind for flaw in each.flaws} - {"fails"} or each._slow_mate())
                for each in solved
            )
            found += [
                Message(
                    "Its solutions, wrong results aside: {sound:,} sound, {unsound:,} unsound, "
                    "{open:,} open.",
                    sound=sound[True],
                    unsound=sound[False],
                    open=sound[None],
                ),
                Message(
                    "A slower win or a better defence: {lesser:,}. Cooks: {cooks:,}. Duals: "
                    "{duals:,}.",
                    lesser=lesser,
                    cooks=sum(bool(each.cooks) for each in solved),
                    duals=sum(bool(each.duals) for each in solved),
                ),
            ]
        if uncertified := sum(each.certified is False for each in self):
            found.append(Message("Uncertified: {uncertified:,}.", uncertified=uncertified))
        if self.unread:
            found.append(
                Message("Records that could not be read: {unread:,}.", unread=len(self.unread))
            )
        return found
