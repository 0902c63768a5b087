"""Queens. A square is its row times n, plus its column."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from qipan import draw, limits, queens
from qipan._core.language import Message
from qipan._core.tables import board_text
from qipan.serve._tasks.work import Answer, Upload, Work, content, encoding, number, numbers

Typed = Mapping[str, Any]
"""`n`, and the lists `given`, `blocked`, `sums` and `differences`."""


def board(work: Work, puzzle: Typed) -> Answer:
    asked = _puzzle(puzzle)
    picture = draw.board(queens.Puzzle(asked.n), origin=1)
    return Answer(lambda: {**_typed(asked), "picture": picture}, {"result": asked})


def read(work: Work, files: Sequence[Upload]) -> Answer:
    text = board_text(content(files[0]), files[0]["name"], encoding(files[0]))
    puzzle = queens.parse_puzzle(text)
    _side(puzzle.n)
    return Answer(lambda: {"puzzle": _typed(puzzle), "warnings": work.warnings()})


def complete(work: Work, puzzle: Typed, seed: str = "1") -> Answer:
    asked = _puzzle(puzzle)
    found = queens.complete(asked, seed=number(seed, "seed"), memory=work.memory, proof=True)
    columns = [] if found.queens is None else found.queens.tolist()
    view = {
        "status": found.status,
        "queens": _squares(asked.n, enumerate(columns)),
        "reason": found.reason,
        "starved": found.starved,
    }
    return Answer(lambda: view, {"result": found}, proof=found.proof)


def count(work: Work, puzzle: Typed) -> Answer:
    asked = _puzzle(puzzle)
    counted: queens.Count | queens.Completions
    if asked == queens.Puzzle(asked.n):
        counted = queens.count(asked.n, memory=work.memory, progress=work.progress)
    else:
        counted = queens.count_completions(asked, memory=work.memory, progress=work.progress)
    return Answer(lambda: {"count": str(counted.count), "complete": counted.complete})


def trace(work: Work, n: str, algorithm: str) -> Answer:
    return Answer(dict, {"result": queens.trace(_side(n), algorithm=algorithm)})


def _side(n: object) -> int:
    return number(n, Message("the board's side"), 1, limits.WORKBENCH_SIDE)


def _puzzle(typed: Typed) -> queens.Puzzle:
    n = _side(typed["n"])
    given, blocked = (
        [divmod(square, n) for square in numbers(typed[key], key, 0, n * n - 1)]
        for key in ("given", "blocked")
    )
    sums, differences = (numbers(typed[key], key, -n, 2 * n) for key in ("sums", "differences"))
    return queens.Puzzle(n, given=given, blocked=blocked, sums=sums, differences=differences)


def _typed(puzzle: queens.Puzzle) -> Typed:
    return {
        "n": puzzle.n,
        "given": _squares(puzzle.n, puzzle.given.tolist()),
        "blocked": _squares(puzzle.n, puzzle.blocked.tolist()),
        "sums": puzzle.sums.tolist(),
        "differences": puzzle.differences.tolist(),
    }


def _squares(n: int, pairs: Iterable[Sequence[int]]) -> list[int]:
    return [row * n + column for row, column in pairs]
