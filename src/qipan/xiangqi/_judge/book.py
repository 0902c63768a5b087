"""Checking a whole book: reading it, sharing its problems out, and keeping what is found."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import PurePath
from typing import Any, cast

from qipan import jobs
from qipan._core.arguments import StrPath
from qipan._core.deadline import Deadline
from qipan._core.files import write_text
from qipan._core.language import Message, message_of
from qipan._core.memory import working_memory
from qipan._core.notices import notice
from qipan._core.outputs import Output, names_folder
from qipan._core.threads import thread_count
from qipan.errors import InputError
from qipan.xiangqi._endings.value import RULES
from qipan.xiangqi._judge.claims import claim_of_result, claim_of_title
from qipan.xiangqi._judge.judgement import Judgement, Judgements, restored
from qipan.xiangqi._judge.outputs import Outputs, is_proof_of
from qipan.xiangqi._judge.study import SCHEME, WORKER_ENTRY, Question, Task
from qipan.xiangqi._mate.outputs import proof_path
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.reading import OnError, Source, each_source, read

_LEAST_MEMORY_A_THREAD = 256 << 20
_INTERPRETER_MEMORY = 32 << 20

OnJudgement = Callable[[Judgement], object]
Progress = Callable[[int, int], object]


def judge(
    problems: Source | Iterable[Source],
    *,
    time: float | None = 10,
    memory: int | None = None,
    threads: int | None = None,
    proof: StrPath | bool | None = None,
    pgn: StrPath | None = None,
    csv: StrPath | None = None,
    report: StrPath | None = None,
    checkpoint: StrPath | None = None,
    scheduler: object = None,
    notation: str = "chinese",
    output_encoding: str = "utf-8",
    encoding: str | None = None,
    lenient: bool = False,
    on_judgement: OnJudgement | None = None,
    on_error: OnError | None = None,
    progress: Progress | None = None,
) -> Judgements:
    """Rule on each problem of a book, test its claim, and review its printed solution.

    `problems` may be or hold FENs, boards, games, files and folders, which are read as `read_games`
    does. Each problem has `time` seconds to itself, and the threads share `memory`. `scheduler` is
    a Dask address or client. With `checkpoint`, a later call takes over what is settled, and works
    on the unknown problems again only if it has more time.

    `proof` is a file for one problem and a folder for several, or True to keep each proof in its
    judgement. `pgn` gets the corrected book, `csv` a table and `report` an HTML page, after Ctrl-C
    too. Their moves are in `notation`, and the PGN in `output_encoding`: `utf-8` or `gbk`.

    `on_judgement` is given each result in order, and `progress` the problems done and their total.
    A bad record is left out: `on_error` gets its error, or else it is an `InputWarning`. Raises
    `InputError` for a bad limit or path or, without `on_error`, if no problem could be read, and
    `UnavailableError` if the cluster fails.
    """
    Deadline(time)
    threads, total = thread_count(threads), working_memory(memory, reserve=_INTERPRETER_MEMORY)
    sources = list(each_source(problems))
    inputs = [source.file if isinstance(source, Game) else source for source in sources]
    outputs = Outputs(proof_path(proof), pgn, csv, report, checkpoint, notation, output_encoding)
    outputs.require_usable(inputs)
    records, unread = _read(sources, encoding, lenient, on_error)
    printed = _as_printed([record for record in records if isinstance(record, Game)])
    if not printed:
        return Judgements((), (), 0, unread, notation)
    several = len(printed) > 1 or len(sources) > 1 or _is_folder(sources[0])
    run = _Run(printed, time, outputs.proofs(several, inputs), proof is True)
    run.on_judgement, run.progress = on_judgement, progress
    with ExitStack() as stack:
        if checkpoint is not None:
            run.resume(jobs.Journal(stack, checkpoint, "xiangqi-judge", SCHEME))
        questions = run.questions()
        workers: jobs.Workers
        if scheduler is None:
            count = max(1, min(threads, len(questions), total // _LEAST_MEMORY_A_THREAD))
            task = Task(time, bool(proof), total // count, max(1, threads // count))
            workers = jobs.LocalWorkers(partial(_compute, task, questions), count)
        else:
            client = stack.enter_context(jobs.connect(scheduler))
            settings = (SCHEME, time, bool(proof), memory)
            workers = jobs.ClusterWorkers(client, WORKER_ENTRY, settings, [*map(tuple, questions)])
        workers.batch_seconds = 0  # One problem at a time, as their costs have nothing in common.
        try:
            run.announce()
            stages = jobs.Stages(stack, jobs.Problem("xiangqi-judge", 0, SCHEME, 0), None)
            stages.run(range(len(questions)), workers, Deadline(), run.record)
        finally:
            book = replace(run.book(), unread=unread, notation=notation)
            if book:
                outputs.write(records, book)
    return book


def _read(
    sources: Sequence[Source], encoding: str | None, lenient: bool, on_error: OnError | None
) -> tuple[list[Game | Page], tuple[str, ...]]:
    errors: list[InputError] = []
    records = list(read(*sources, on_error=errors.append, encoding=encoding, lenient=lenient))
    games = [record for record in records if isinstance(record, Game)]
    if not games:
        errors = errors or [InputError(Message("no position was given"))]
        if on_error is None:
            raise errors[0]
    for error in errors:
        if on_error:
            on_error(error)
        else:
            notice(message_of(error))
    for game in games:
        for warning in game.warnings:
            notice(
                Message(
                    "{file}: game {number}: {warning}",
                    file=game.file,
                    number=game.index + 1,
                    warning=warning,
                )
            )
    return records, tuple(map(message_of, errors))


def _is_folder(source: Source) -> bool:
    return isinstance(source, str | PurePath) and names_folder(source)


def _as_printed(games: Sequence[Game]) -> list[Judgement]:
    """What the book says, with nothing proved yet."""
    files, found = Counter(game.file for game in games), []
    for game in games:
        board, title = game.board(), game.title
        game.final()  # A game that was made in Python may hold an illegal move.
        if not title and game.file not in (None, "-") and files[game.file] == 1:
            title = PurePath(game.file or "").stem
        judgement = Judgement(
            game.start,
            printed=game.moves,
            result_claim=claim_of_result(game.tags.get("Result", ""), board.turn),
            title_claim=claim_of_title(title or "", board),
        )
        found.append(replace(judgement, file=game.file, index=game.index, title=title))
    return found


def _compute(
    task: Task, questions: Sequence[Question], units: range, deadline: Deadline
) -> jobs.Batch:
    return task.batch(questions[units.start], units.start, deadline)


def _question(printed: Judgement) -> Question:
    return Question(printed.fen, " ".join(map(str, printed.printed)), printed.claim)


def _key(printed: Judgement) -> str:
    """By content, so that a checkpoint outlasts edits to the rest of the book."""
    return sha256(repr((*_question(printed)[:2], RULES)).encode()).hexdigest()[:32]


class _Run:
    """Problems are numbered from 1. They are saved as they end, and announced in order."""

    def __init__(
        self, printed: Sequence[Judgement], time: float | None, proofs: Output | None, keep: bool
    ) -> None:
        self._printed = dict(enumerate(printed, 1))
        self._time, self._proofs, self._keeps_proofs = time, proofs, keep
        self._journal: jobs.Journal | None = None
        self._done: dict[int, Judgement] = {}
        self._earlier: dict[int, Judgement] = {}
        self._pending = list(self._printed)
        self._announced = 0
        self.on_judgement: OnJudgement | None = None
        self.progress: Progress | None = None

    def resume(self, journal: jobs.Journal) -> None:
        self._journal = journal
        for number, printed in self._printed.items():
            if saved := journal.results.get(_key(printed)):
                earlier = self._earlier[number] = self._placed(number, saved["findings"])
                has_more_time = _seconds(self._time) > _seconds(saved["time"])
                if (kept := self._if_enough(number, earlier, has_more_time)) is not None:
                    self._done[number] = kept
        self._pending = [number for number in self._printed if number not in self._done]

    def _if_enough(self, number: int, earlier: Judgement, has_more_time: bool) -> Judgement | None:
        if earlier.ruling == "unknown":
            return None if has_more_time else earlier
        if not (self._proofs or self._keeps_proofs):
            return replace(earlier, certified=None)
        if self._proofs and self._proofs.keeps(number, partial(is_proof_of, earlier)):
            return replace(earlier, certified=True)
        return earlier if earlier.certified is False and not has_more_time else None

    def questions(self) -> list[Question]:
        return [_question(self._printed[number]) for number in self._pending]

    def record(self, batch: jobs.Batch) -> None:
        number = self._pending[batch.first]
        findings, proof = cast(Any, batch.values[0])
        judgement, earlier = self._placed(number, findings), self._earlier.get(number)
        if judgement.ruling == "unknown" and earlier and earlier.ruling != "unknown":
            judgement = replace(earlier, certified=False)  # It was redone only for its proof.
        else:
            if self._proofs and proof:
                write_text(self._proofs.file(number), proof)
            if self._journal:
                self._journal.add(_key(judgement), {"time": self._time, "findings": findings})
        self._done[number] = replace(judgement, _proof=proof if self._keeps_proofs else None)
        self.announce()

    def announce(self) -> None:
        if self._done and self._proofs:
            self._proofs.begin()
        while self._announced + 1 in self._done:
            self._announced += 1
            if self.on_judgement:
                self.on_judgement(self._done[self._announced])
        if self.progress:
            self.progress(len(self._done), len(self._printed))

    def book(self) -> Judgements:
        """A problem that was being tried again keeps its earlier findings."""
        known = dict(sorted((self._earlier | self._done).items()))
        return Judgements(tuple(known.values()), tuple(known), len(self._printed))

    def _placed(self, number: int, findings: dict[str, Any]) -> Judgement:
        names = ("file", "index", "title", "result_claim", "title_claim")
        return replace(restored(findings), **{n: getattr(self._printed[number], n) for n in names})


def _seconds(time: float | None) -> float:
    return math.inf if time is None else time
