"""Proving mates: one problem, or many side by side."""

from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from time import monotonic

from qipan._core.arguments import StrPath
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.memory import working_memory
from qipan._core.threads import map_threads, thread_count
from qipan.errors import InputError
from qipan.xiangqi._mate.defences import endless_defence, lasting_defence
from qipan.xiangqi._mate.outputs import OnSolution, Outputs, proof_path
from qipan.xiangqi._mate.prover import NO_LIMIT, Prover
from qipan.xiangqi._mate.review import other_mates, review
from qipan.xiangqi._mate.solution import Dual, Solution
from qipan.xiangqi._pieces import Move
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.reading import Source, as_fen, each_source, read_games
from qipan.xiangqi._strategies import MOST_POSITIONS, TooLargeError, writing_time

# Unless the shortest mate was asked for: the effort spent on shortening the first one found, and
# then on each position of its main line.
_TIGHTEN_STEPS = 200_000
_SHORTEN_STEPS = 400_000
_POLISH_STEPS = 5_000
# Steps times points, for the first look at checks alone: 100,000 steps on the standard board.
_CHECKS_EFFORT = 9_000_000
_LEAST_MEMORY_A_THREAD = 128 << 20
_INTERPRETER_MEMORY = 32 << 20


def solve(
    problem: Source,
    *,
    checks_only: bool = False,
    shortest: bool = False,
    cooks: bool = False,
    time: float | None = 10,
    memory: int | None = None,
    proof: StrPath | bool | None = None,
    pgn: StrPath | None = None,
    csv: StrPath | None = None,
    notation: str = "chinese",
    output_encoding: str = "utf-8",
    on_solution: OnSolution | None = None,
    encoding: str | None = None,
) -> Solution:
    """Find and prove a forced mate for the side to move, or prove that there is none.

    `problem` is a board, a FEN, a game or a file of one game. A game's start is solved, and its
    moves are judged as a published solution. With `checks_only` every attacking move must check.
    `shortest` goes on until no faster mate can exist, and `cooks` then also lists the other moves
    that are as quick. `time` (seconds) and `memory` (bytes; by default half the machine's) bound
    the search.

    `proof`, a file or True, also has `none` and `shortest` certified, which takes time of its own.
    A mate is written to the file `pgn`, and any result as a row to `csv`. Their moves are in
    `notation`, and the PGN in `output_encoding`: `utf-8` or `gbk`. `on_solution` is given the
    result then. `encoding` is the input's. Raises `InputError` for a bad problem, limit or path.
    """
    total = working_memory(memory, reserve=_INTERPRETER_MEMORY)
    task = _Task(bool(checks_only), shortest or cooks, cooks, bool(proof), time, total)
    found = list(islice(_problems_in([problem], encoding), 2))
    if len(found) != 1:
        if found:
            raise InputError(
                Message("{source!s:.200} holds several problems: call solve_all", source=problem)
            )
        raise InputError(Message("{source!s:.200} holds no position", source=problem))
    outputs = Outputs(proof_path(proof), pgn, csv, notation, output_encoding, on_solution)
    with outputs.opened(_files_of([problem]), several=False) as save:
        save(1, solution := task.run(found[0], Deadline()))
    return solution


def solve_all(
    problems: Source | Iterable[Source],
    *,
    checks_only: bool = False,
    shortest: bool = False,
    cooks: bool = False,
    time: float | None = 10,
    memory: int | None = None,
    threads: int | None = None,
    proof: StrPath | bool | None = None,
    pgn: StrPath | None = None,
    csv: StrPath | None = None,
    notation: str = "chinese",
    output_encoding: str = "utf-8",
    on_solution: OnSolution | None = None,
    encoding: str | None = None,
) -> Generator[Solution, None, None]:
    """`solve` for each problem, on several threads, yielding in order as the results come.

    `problems` may be or hold files and folders. Each problem has `time` to itself, and the threads
    share `memory`. `proof` and `pgn` name folders, whose files are numbered in order from `0001`.
    Those of an earlier run are cleared. `csv` is written at the end, or with a last row that says
    "partial" if the run is cut short. Raises `InputError` as `solve` does.
    """
    total = working_memory(memory, reserve=_INTERPRETER_MEMORY)
    count = min(thread_count(threads), max(1, total // _LEAST_MEMORY_A_THREAD))
    task = _Task(bool(checks_only), shortest or cooks, cooks, bool(proof), time, total // count)
    everything = Deadline()
    unsaved: dict[int, Solution] = {}

    def run(numbered: tuple[int, Game | str]) -> int:
        solution = task.run(numbered[1], everything)
        if not everything():
            unsaved[numbered[0]] = solution
        return numbered[0]

    sources = each_source(problems)
    numbers = map_threads(run, enumerate(_problems_in(sources, encoding), 1), count, everything)
    outputs = Outputs(proof_path(proof), pgn, csv, notation, output_encoding, on_solution)
    inputs = _files_of(sources) if isinstance(sources, Collection) else []
    with outputs.opened(inputs, several=True) as save, closing(numbers):
        try:
            for number in numbers:
                save(number, solution := unsaved.pop(number))
                yield solution
        except KeyboardInterrupt:
            numbers.close()
            for number in sorted(unsaved):  # They were finished while an earlier one held them up.
                save(number, unsaved[number])
            raise


def _files_of(sources: Iterable[Source]) -> list[object]:
    return [source.file if isinstance(source, Game) else source for source in sources]


def _problems_in(sources: Iterable[Source], encoding: str | None) -> Iterator[Game | str]:
    """A FEN is left for its own turn, so that a bad one costs none of the results before it."""
    for source in sources:
        fen = as_fen(source)
        yield from read_games(source, encoding=encoding) if fen is None else [fen]


@dataclass(frozen=True)
class _Task:
    checks_only: bool
    shortest: bool
    cooks: bool
    certify: bool
    time: float | None
    memory: int

    def run(self, problem: Game | str, whole: Deadline) -> Solution:
        started, deadline = monotonic(), whole.within(self.time)
        game = problem if isinstance(problem, Game) else Game(problem)
        prover = Prover(game.board(), self.checks_only, self.memory)
        if not self.checks_only:
            try_checks(prover, self.memory // 2, deadline)
        prover.search(deadline)
        if prover.known.at_most is not None:
            improve(prover, self.shortest, deadline)
        published = None
        if game.moves:
            # Cooks need time of their own, after the main line is fixed.
            share = deadline.within(deadline.remaining / 2) if self.cooks else deadline
            published = review(prover, game.moves, self.shortest, share)
        solution = self._conclude(prover, deadline)
        if self.certify and solution.result != "unknown":
            solution = self._certified(solution, prover, whole.within(writing_time(self.time)))
        return replace(
            solution,
            checks_only=self.checks_only,
            published=published,
            file=game.file,
            index=game.index,
            title=game.title,
            steps=prover.steps,
            seconds=monotonic() - started,
        )

    def _certified(self, solution: Solution, prover: Prover, deadline: Deadline) -> Solution:
        defence = None
        try:
            if solution.mate_in is None:
                defence = endless_defence(prover, deadline)
            elif self.shortest and solution.shortest:
                defence = lasting_defence(prover, solution.mate_in - 1, deadline)
        except TooLargeError:
            return replace(solution, certified=False)
        fits = len(solution._tree or ()) <= MOST_POSITIONS
        return replace(solution, certified=fits, _defence=defence)

    def _conclude(self, prover: Prover, deadline: Deadline) -> Solution:
        fen, known = prover.board.fen(), prover.known
        if known.has_no_mate:
            return Solution(fen, "none")
        if known.at_most is None:
            return Solution(fen, "unknown", reason="memory" if prover.is_full else "time")
        tree = prover.tree()
        line = tree.main_line()
        shortest = tree.mate_in <= known.at_least
        cooks, duals = _alternatives(prover, line, deadline) if self.cooks else (None, None)
        return Solution(
            fen, "mate", tree.mate_in, shortest, line, cooks=cooks, duals=duals, _tree=tree
        )


def try_checks(prover: Prover, memory: int, deadline: Deadline) -> Prover:
    """Quiet moves can hide for minutes a long mate that checks alone find at once.

    `prover` takes over such a mate. Returns the prover of checks.
    """
    steps = _CHECKS_EFFORT // (prover.board.files * prover.board.ranks)
    scout = Prover(prover.board, True, memory)
    scout.search(deadline, steps)
    if scout.known.at_most is not None:
        scout.shorten(deadline, steps)
        prover.adopt(scout)
    return scout


def improve(prover: Prover, shortest: bool, deadline: Deadline) -> None:
    """Shorten the mate that is known. The cheap ways go first, in case time runs out."""
    prover.shorten(deadline, _SHORTEN_STEPS // 8)
    prover.tighten(deadline, _TIGHTEN_STEPS)
    prover.polish(deadline, _POLISH_STEPS)
    prover.shorten(deadline, NO_LIMIT if shortest else _SHORTEN_STEPS)
    prover.polish(deadline, NO_LIMIT if prover.known.is_shortest else _POLISH_STEPS)


def _alternatives(
    prover: Prover, line: tuple[Move, ...], deadline: Deadline
) -> tuple[tuple[Move, ...] | None, tuple[Dual, ...] | None]:
    others = other_mates(prover, line, deadline)
    cooks = others.pop(0)
    if None in others.values():
        return cooks, None
    return cooks, tuple(Dual(ply, moves) for ply, moves in sorted(others.items()) if moves)
