"""k in a row. A cell is its place in reading order, layer by layer."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qipan import draw, inarow, limits
from qipan._core.arguments import one_of, whole_number
from qipan._core.language import Message
from qipan._core.tables import board_text
from qipan.serve._tasks.work import (
    Answer,
    Upload,
    Work,
    content,
    encoding,
    number,
    numbers,
    seconds,
)

Typed = Mapping[str, Any]
"""`shape`, `k`, and the lists `empty` and `fixed`."""


def board(work: Work, question: Typed, removed: Sequence[str]) -> Answer:
    """The lines that are left once the reader's stones are `removed`."""
    asked = _board(question)
    if asked.size > limits.WORKBENCH_CELLS:
        return Answer(lambda: {"shape": asked.shape, "k": asked.k, "isPainted": False})
    left = asked.without(gone := _cells(asked, removed))
    lines = left.lines()
    view = {
        **_typed(asked),
        "isPainted": True,
        "removed": gone.indices.tolist(),
        "lines": len(lines),
        "allLines": len(asked.lines()),
        "through": np.bincount(lines.ravel(), minlength=asked.size).tolist(),
        "runs": _runs(asked, lines),
    }
    files = {"board.txt": inarow.format_board(left).encode()}
    return Answer(lambda: view, {"result": asked}, files)


def read(work: Work, files: Sequence[Upload], k: str) -> Answer:
    text = board_text(content(files[0]), files[0]["name"], encoding(files[0]))
    found = inarow.parse_board(text, number(k, "k"), origin=1)
    whole_number(found.size, Message("the number of cells"), limit=limits.WORKBENCH_CELLS)
    return Answer(lambda: {"question": _typed(found), "warnings": work.warnings()})


def solve(work: Work, question: Typed, time: str) -> Answer:
    asked = _board(question)

    def answer(solution: inarow.Solution) -> Answer:
        removed, is_painted = solution.removed, asked.size <= limits.WORKBENCH_CELLS
        view = {
            **{key: str(getattr(solution, key)) for key in ("lower", "upper", "certified")},
            "optimal": solution.optimal,
            "isListed": removed is not None,
            "removed": removed.indices.tolist() if removed is not None and is_painted else [],
        }
        return Answer(lambda: view, {"result": solution}, proof=solution.proof)

    def show(solution: inarow.Solution) -> None:
        work.so_far = answer(solution)

    solution = inarow.solve(
        asked,
        time=seconds(time),
        memory=work.memory,
        cells=asked.size <= limits.INAROW_PROOF_CELLS,
        proof=True,
        origin=1,
        on_best=show,
    )
    found = answer(solution)
    if solution.removed is None:
        return found
    files = {"board.txt": inarow.format_board(solution).encode()}
    return Answer(found.view, found.kept, files, found.proof)


def paper(work: Work, form: str) -> Answer:
    """The write-up of another job's solution."""
    one_of(form, "form", ("html", "tex"))
    with work.scratch() as folder:
        draw.save(inarow.Report(work.value("result")), path := folder / f"paper.{form}", origin=1)
        return Answer(dict, files={path.name: path.read_bytes()})


def _board(typed: Typed) -> inarow.Board:
    full = inarow.Board(str(typed["shape"]), number(typed["k"], "k"))
    if not typed["empty"] and not typed["fixed"]:
        return full
    return inarow.Board(
        full.shape, full.k, *(_cells(full, typed[key]) for key in ("empty", "fixed"))
    )


def _cells(board: inarow.Board, typed: Sequence[str]) -> inarow.Cells:
    whole_number(board.size, Message("the number of cells"), limit=limits.WORKBENCH_CELLS)
    return inarow.Cells(board.shape, sorted({*numbers(typed, "cell", 0, board.size - 1)}))


def _typed(board: inarow.Board) -> Typed:
    empty, fixed = board.empty.indices.tolist(), board.fixed.indices.tolist()
    return {"shape": board.shape, "k": board.k, "empty": empty, "fixed": fixed}


def _runs(board: inarow.Board, lines: NDArray[np.intp]) -> list[tuple[int, int]]:
    """The two ends of each unbroken row of stones. Its lines come in order, each a step further."""
    places = np.stack(np.unravel_index(lines[:, :2], board.shape), axis=-1)
    steps = (places[:, 1] - places[:, 0]).tolist()
    runs: dict[tuple[int, ...], tuple[int, int]] = {}
    for line, step in zip(lines.tolist(), steps, strict=True):
        first, _ = runs.pop((line[0], *step), (line[0], 0))
        runs[line[1], *step] = first, line[-1]
    return list(runs.values())
