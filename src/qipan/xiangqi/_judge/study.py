"""The work on one problem, which may be done on another machine."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import Any, NamedTuple, cast

from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import working_memory
from qipan._core.threads import thread_count
from qipan._version import __version__
from qipan.errors import UnavailableError
from qipan.jobs import Batch
from qipan.xiangqi._board import Board
from qipan.xiangqi._judge import review
from qipan.xiangqi._judge.claims import Claim
from qipan.xiangqi._judge.judgement import Judgement
from qipan.xiangqi._mate.outputs import proof_text
from qipan.xiangqi._mate.solution import Dual, Flaw
from qipan.xiangqi._mate.solve import improve, try_checks
from qipan.xiangqi._pieces import Move
from qipan.xiangqi._ruling import play
from qipan.xiangqi._ruling.arbiter import Arbiter
from qipan.xiangqi._strategies import writing_time

SCHEME = "findings-1"
"""Names the form of what workers return and checkpoints hold."""
WORKER_ENTRY = f"{__name__}:work"

# Of the time left: for the start, and then for the rulings along the printed line. The start goes
# first, since working back from the line's end settles fewer problems in the same time.
_START_SHARE, _LINE_SHARE = 0.92, 0.6
_MATE_STEPS = 300_000


class Question(NamedTuple):
    """A problem in plain values."""

    fen: str
    printed: str
    expected: Claim | None


class Task(NamedTuple):
    time: float | None
    certify: bool
    memory: int
    threads: int

    def batch(self, question: Question, unit: int, whole: Deadline) -> Batch:
        """Its one value is the findings and the proof's text. It has none if `whole` ends first."""
        started = monotonic()
        study = _Study(question, self)
        judgement, proof = study.run(whole.within(self.time)), None
        if self.certify and judgement.ruling != "unknown":
            proof = study.proof(whole.within(writing_time(self.time)))
            judgement = replace(judgement, certified=proof is not None)
        seconds = monotonic() - started
        values = [] if whole() else [(replace(judgement, seconds=seconds).to_dict(), proof)]
        return Batch(unit, cast(Any, values), __version__, SCHEME, seconds)


def work(
    scheme: str,
    time: float | None,
    certify: bool,
    memory: int | None,
    questions: Sequence[tuple[Any, ...]],
    first: int,
    *_: object,
) -> Batch:
    """What a cluster's worker calls."""
    if scheme != SCHEME:
        raise UnavailableError(
            Message("its Qipan {version} judges problems in another form", version=__version__)
        )
    task = Task(time, certify, working_memory(memory) // thread_count(None), 1)
    return task.batch(Question(*questions[0]), first, Deadline())


class _Study:
    def __init__(self, question: Question, task: Task) -> None:
        self._printed = tuple(map(Move.parse, question.printed.split()))
        self._boards = review.positions_of(Board(question.fen), self._printed)
        self._start = self._boards[0]
        self._expected = question.expected
        self._spare_memory = task.memory // 8
        self._arbiter = Arbiter(task.memory - self._spare_memory, task.threads)

    def run(self, deadline: Deadline) -> Judgement:
        self._rule(deadline)
        least, most = review.bounds(self._arbiter, self._start)
        judgement = Judgement(self._start.fen(), least, most, printed=self._printed)
        if judgement.ruling != "unknown":
            judgement = self._with_line(judgement)
        found = review.by_tables(self._arbiter, self._boards, self._printed)
        if judgement.ruling in ("win", "loss") and self._arbiter.endings.value(self._start) is None:
            judgement, searched = self._search_mates(judgement, deadline)
            exact = {*found.flaws, *found.others}
            found.flaws.update((p, f) for p, f in searched.flaws.items() if p not in exact)
            found.others.update((p, m) for p, m in searched.others.items() if p not in exact)
            found.kept.update(searched.kept)
        return self._reviewed(judgement, found) if self._printed else judgement

    def proof(self, deadline: Deadline) -> str | None:
        proof = play.proof(self._arbiter, self._start, deadline)
        return None if proof is None else proof_text(proof)

    def _rule(self, deadline: Deadline) -> None:
        share = deadline.remaining * (_START_SHARE if self._printed else 1)
        ruling = self._arbiter.rule(self._start, deadline.within(share), self._expected)
        if ruling == "unknown":
            review.rule_along(self._arbiter, self._boards, self._expected, deadline)
        else:
            share = deadline.remaining * _LINE_SHARE
            review.rule_along(self._arbiter, self._boards, ruling, deadline.within(share))

    def _with_line(self, judgement: Judgement) -> Judgement:
        mate_in = self._arbiter.mate_in(self._start)
        is_exact = self._arbiter.endings.value(self._start) is not None
        line = play.line(self._arbiter, self._start)
        shortest = None if mate_in is None else is_exact
        return replace(judgement, line=line, mate_in=mate_in, shortest=shortest)

    def _search_mates(
        self, judgement: Judgement, deadline: Deadline
    ) -> tuple[Judgement, review.Findings]:
        """Reviews the winner's printed attack, and shortens the mate that was found."""
        found, skipped = review.Findings({}, {}, set()), int(judgement.ruling == "loss")
        if skipped == len(self._boards):
            return judgement, found
        prover = self._arbiter.mate_prover(self._boards[skipped])
        scout = try_checks(prover, self._spare_memory, deadline)
        # A win that was proved by a table or by the ban often has a plain mate too.
        prover.search(deadline.within(deadline.remaining / 3), _MATE_STEPS)
        if self._printed[skipped:]:
            share = deadline.within(deadline.remaining * 0.7)
            found = review.by_search(prover, scout, self._printed, skipped, share)
        if not skipped and prover.known.at_most is not None:
            improve(prover, False, deadline)
            tree = prover.tree()
            shortest = tree.mate_in <= prover.known.at_least
            line = tree.main_line()
            judgement = replace(judgement, line=line, mate_in=tree.mate_in, shortest=shortest)
        return judgement, found

    def _reviewed(self, judgement: Judgement, found: review.Findings) -> Judgement:
        kept = list(review.blunders(self._arbiter, self._boards, self._printed))
        thrown = {flaw.ply: flaw for flaw in kept if isinstance(flaw, Flaw)}
        flaws = found.flaws | thrown
        if not flaws and judgement.shortest and len(self._printed) == len(judgement.line):
            is_mate = not self._boards[-1].legal_moves  # Then it is as good as the line found.
            judgement = replace(judgement, line=self._printed) if is_mate else judgement
        others = {ply: moves for ply, moves in found.others.items() if moves and ply not in flaws}
        return replace(
            judgement,
            flaws=tuple(flaws[ply] for ply in sorted(flaws)),
            cooks=others.pop(0, ()),
            duals=tuple(Dual(ply, others[ply]) for ply in sorted(others)),
            sound=False
            if thrown
            else all(k or p in found.kept for p, k in enumerate(kept)) or None,
        )
