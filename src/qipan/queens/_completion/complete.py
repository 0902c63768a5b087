"""Completes a puzzle, or shows that it cannot be done, by the method that suits it."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from qipan._core.arguments import StrPath, one_of, whole_number
from qipan._core.deadline import Deadline
from qipan._core.files import write_text
from qipan._core.language import Message
from qipan._core.outputs import require_writable
from qipan._core.threads import thread_count
from qipan.queens._complete_kernel import Repair
from qipan.queens._completion.inspection import (
    complete_by_formula,
    find_conflict,
    given_columns,
    lacks_diagonals,
    respects,
)
from qipan.queens._completion.portfolio import Finding, Portfolio
from qipan.queens._completion.proof import prove
from qipan.queens._completion.remainder import Remainder, kernel_board, search_memory
from qipan.queens._find import ENDLESS, kernel_seed
from qipan.queens._io.read import as_puzzle
from qipan.queens._puzzle import Puzzle, read_only
from qipan.queens._results import OUT_OF_TIME, Placement, saved
from qipan.queens._verify import find_attack

METHODS = ("auto", "exact", "local", "cp")

_FIRST_STEPS_PER_ROW = 300
_MOST_FIRST_STEPS = 30_000_000
_LAST_STEPS = 2_000_000_000  # When nothing else fits, and no time limit says how long to go on.

_NOT_FOUND = Message("local search found nothing, and cannot show that there is nothing")
_TOO_LARGE = Message("it has too many free squares for an exact search in the memory allowed")
_REASONS = {
    "inspection": Message("the free diagonals cannot hold the missing queens"),
    "exact": Message("an exhaustive search found no completion"),
    "weights": Message("not even fractions of queens fit, as a weighting of the lines shows"),
    "cp": Message("clause learning refuted it"),
}


def complete(
    puzzle: Puzzle | StrPath,
    *,
    method: str = "auto",
    seed: int | None = None,
    threads: int | None = None,
    time: float | None = None,
    memory: int | None = None,
    diagonals: int | None = None,
    output: StrPath | None = None,
    origin: int = 0,
    encoding: str | None = None,
    proof: bool = False,
    proof_file: StrPath | None = None,
) -> Placement:
    """A solution of `puzzle`, or of the file that holds it, or the fact that it has none.

    `method` may hold the search to "exact" (backtracking), "local" (which cannot refute) or "cp".
    `memory` bounds the search's own bytes, by default to two gigabytes. `diagonals` and
    `encoding` are as in `read_puzzle`. The file `output` gets the columns, counted from `origin`.
    With `proof`, an impossible puzzle gets a proof, unless time runs out or it would be too long to
    check. `proof_file` does the same, and saves it.

    Raises InputError for a bad argument, puzzle or output.
    """
    one_of(method, "method", METHODS)
    origin = whole_number(origin, "origin", 0, 1)
    search = partial(
        _search,
        method=method,
        seed=seed,
        threads=thread_count(threads),
        memory=search_memory(memory),
    )
    deadline = Deadline(time)
    require_writable(output, proof_file, inputs=[puzzle])
    puzzle = as_puzzle(puzzle, diagonals, encoding)
    answer = _answer(puzzle, method, search, deadline)
    if answer.status == "impossible" and (proof or proof_file is not None):
        answer = replace(answer, proof=prove(puzzle, answer, search_memory(memory), deadline))
    if answer.proof is not None and proof_file is not None:
        write_text(proof_file, json.dumps(answer.proof, separators=(",", ":")) + "\n")
    return saved(answer, output, origin)


def _answer(
    puzzle: Puzzle,
    method: str,
    search: Callable[[Puzzle, Deadline], Finding | None],
    deadline: Deadline,
) -> Placement:
    """Inspect the puzzle, search if that does not settle it, and check what is found."""
    answer = partial(Placement, puzzle.n, puzzle=puzzle)

    if conflict := find_conflict(puzzle):
        reason = (
            Message("two given queens attack each other")
            if len(conflict) == 2
            else Message("a given queen stands on a forbidden square")
        )
        return answer("impossible", method="inspection", reason=reason, conflict=conflict)
    if line := kernel_board(puzzle).starved_line(deadline):
        starved = ("row", line[0]) if line[0] >= 0 else ("column", line[1])
        reason = (
            Message("a row has no free square")
            if line[0] >= 0
            else Message("a column has no free square")
        )
        return answer("impossible", method="inspection", reason=reason, starved=starved)

    finding = search(puzzle, deadline)
    if finding is None:
        gave_up = _NOT_FOUND if method == "local" else _TOO_LARGE
        return answer("unknown", reason=OUT_OF_TIME if deadline() else gave_up)
    if finding.queens is None:
        return answer("impossible", method=finding.method, reason=_REASONS[finding.method])
    queens = read_only(finding.queens)
    if (queens < 0).any() or find_attack(puzzle.n, queens) or not respects(puzzle, queens):
        raise AssertionError(f"the {finding.method} search gave a wrong completion")
    return answer("solved", queens, finding.method)


def _search(
    puzzle: Puzzle, deadline: Deadline, *, method: str, seed: int | None, threads: int, memory: int
) -> Finding | None:
    methods = METHODS if method == "auto" else (method,)
    start = kernel_seed(seed)
    repair = Repair(kernel_board(puzzle), start)
    queens = given_columns(puzzle)

    def walk(steps: int, deadline: Deadline) -> Finding | None:
        return Finding("local", queens) if repair.run(steps, queens, deadline) else None

    first_steps = min(_FIRST_STEPS_PER_ROW * (puzzle.n - len(puzzle.given)), _MOST_FIRST_STEPS)
    if "local" in methods and (finding := walk(first_steps, deadline)):
        return finding
    if method == "auto" and (regular := complete_by_formula(puzzle, deadline)) is not None:
        return Finding("formula", regular)
    if lacks_diagonals(puzzle, deadline):
        return Finding("inspection", None)

    remainder = Remainder.of(puzzle, memory, deadline)
    if remainder is None:
        steps = _LAST_STEPS if math.isinf(deadline.remaining) else ENDLESS
        return walk(steps, deadline) if "local" in methods else None
    if remainder.position is None:
        return Finding("exact", None)
    return Portfolio(
        remainder,
        remainder.position,
        methods,
        walk,
        seed=start,
        threads=threads,
        memory=memory,
        deadline=deadline,
    ).run()
