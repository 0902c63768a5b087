"""`solve`: the best board, and the bounds on how good it is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from os import PathLike

from qipan._core.arguments import StrPath, one_of, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.outputs import require_writable
from qipan._core.threads import thread_count
from qipan.inarow._cells import require_listable
from qipan.inarow._io.given import BoardLike, question
from qipan.inarow._io.write import export
from qipan.inarow._results import CaseTree, Solution
from qipan.inarow._solve.answer import Answer
from qipan.inarow._solve.long import LongSearch
from qipan.inarow._solve.methods import METHODS, search_memory
from qipan.inarow._solve.search import Search
from qipan.inarow._solve.start import Work
from qipan.inarow._upper.paper import best_shift


def solve(
    board: BoardLike,
    k: int | None = None,
    *,
    method: str = "auto",
    time: float | None = 10,
    threads: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
    cells: bool = True,
    proof: bool = False,
    progress: Callable[[int, int], None] | None = None,
    served: bool = False,
    output: StrPath | None = None,
    proof_file: StrPath | None = None,
    model_file: StrPath | None = None,
    origin: int = 0,
    encoding: str | None = None,
    checkpoint: StrPath | None = None,
    scheduler: object = None,
    tree_progress: Callable[[CaseTree], None] | None = None,
    on_best: Callable[[Solution], object] | None = None,
) -> Solution:
    """Remove as few stones as can be found, so that no `k` (by default 5) stay in a row.

    `board` is a shape such as `(6, 7, 6)` or `"13x17"`, a `Board`, a `Path`, an array of ones and
    noughts, or a result, whose question is asked again. The call ends when the bounds meet, after
    `time` seconds or on Ctrl-C, and always returns the best board so far.
    `progress(lower, upper)` is called as the bounds improve, and `on_best` is then given the answer
    so far, without a proof.

    Without `cells` the stones are not listed, and a full board may have any size. With `proof` the
    answer carries its proof, and with `served` its `to_dict()` holds `served()`. It saves the board
    to `output`, the proof to `proof_file` (unless a line survives), and the model to `model_file`,
    as `export` does. Messages count cells from `origin`.

    A long search, which is the method "cases", keeps a ledger in `checkpoint` and goes on from it,
    runs on the Dask cluster of `scheduler` (an address or a client), and calls `tree_progress`.

    Raises `InputError` for a bad argument, a line of fixed stones or a file that cannot be
    written, and `LimitError` for a board too large to list or for the chosen method. It raises
    `UnavailableError` if the cluster cannot be used.
    """
    deadline = Deadline(time)
    given, board = board, question(board, k, origin, encoding)
    one_of(method, "method", METHODS)
    seed = whole_number(0 if seed is None else seed, "seed")
    proof = proof or proof_file is not None
    search = Search(method, thread_count(threads), search_memory(memory), seed, proof, progress)
    narrow = search.narrow
    if method == "cases" or checkpoint is not None or scheduler is not None:
        narrow = LongSearch(search, checkpoint, scheduler, tree_progress).narrow
    answer = Answer(cells, served, proof, output, proof_file)
    inputs = [given] * isinstance(given, PathLike)
    require_writable(output, proof_file, model_file, checkpoint, inputs=inputs)
    if model_file is not None:
        export(board, model_file)
    if answer.needs_cells:
        require_listable(board.shape, Message("ask for the count alone, without the cells"))
    paper = best_shift(board) if method == "paper" else None

    work = Work(board, proof, memory)
    if on_best is not None:
        search.progress = partial(_report_best, work, cells, on_best, progress)
    try:
        narrow(work, deadline)
    except KeyboardInterrupt:
        return answer.give(work, paper, interrupted=True)
    return answer.give(work, paper, interrupted=False)


def _report_best(
    work: Work,
    cells: bool,
    on_best: Callable[[Solution], object],
    progress: Callable[[int, int], None] | None,
    lower: int,
    upper: int,
) -> None:
    if progress is not None:
        progress(lower, upper)
    best = Answer(cells, False, False, None, None).give(work, None, interrupted=False)
    # Another thread may have found a better board since this one was taken.
    on_best(best if best.removed is None else replace(best, upper=len(best.removed)))
