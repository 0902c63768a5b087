"""`report`: a board's answer, written up as a paper."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import PurePath
from pkgutil import resolve_name
from typing import Any

from qipan import limits
from qipan._core.arguments import StrPath
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.outputs import require_writable
from qipan._core.pickles import public
from qipan._core.results import Drawable
from qipan.errors import InputError
from qipan.inarow._board import Board, Direction, line_starts
from qipan.inarow._families.theorem import Theorem, theorem as find_theorem
from qipan.inarow._io.given import BoardLike, question
from qipan.inarow._results import Solution
from qipan.inarow._solve.call import solve

# The paper is checked, drawn and typeset on a floor above.
_WRITER = "qipan.draw:save"


@public
@dataclass(frozen=True)
class Report(Drawable):
    """What a write-up says. `qipan.draw.save` writes it as .html or .tex, in the current language.

    Attributes:
        solution: The best board found, with its proof.
        theorem: The formula for every m×n board, if it was asked for.
        title: The paper's title, or None for one that names the problem.
        author: Who hands it in, or None.
        file: Where it was written, or None.
        proof_file: Where the proof was saved, or None.
    """

    solution: Solution
    theorem: Theorem | None = None
    title: str | None = None
    author: str | None = None
    file: str | None = None
    proof_file: str | None = None

    @property
    def lines(self) -> tuple[tuple[Direction, int], ...]:
        """Each direction, with the number of lines that run in it."""
        board = self.solution.board
        return tuple((step, _count_lines(board, step)) for step in board.directions)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints: the keys of `solve`, and `lines`, `formula` and `file`."""
        return self.solution.to_dict() | {
            "lines": sum(count for _, count in self.lines),
            "formula": None if self.theorem is None else self.theorem.formula,
            "file": self.file,
        }


def report(
    board: BoardLike,
    k: int | None = None,
    *,
    output: StrPath | None = None,
    title: str | None = None,
    author: str | None = None,
    theorem: bool = False,
    time: float | None = 10,
    threads: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    proof_file: StrPath | None = None,
    origin: int = 0,
    encoding: str | None = None,
) -> Report:
    """Solve a board, and write the model, the board, the figure, the proof and the results.

    `output` ends in .html or .tex. With `theorem` the paper also proves the formula for every m×n
    board. `time` bounds the search, and the proof is checked after that. The other arguments are
    those of `solve`.

    Raises `InputError` for a bad argument, a line of fixed stones or a file that cannot be
    written, and `LimitError` for a board past a limit.
    """
    deadline = Deadline(time)
    if output is not None and PurePath(output).suffix.lower() not in (".html", ".tex"):
        raise InputError(
            Message("a write-up's name must end in .html or .tex, not {path}", path=output)
        )
    for text in (title, author):
        if not isinstance(text, str | None):
            raise InputError(
                Message("a title or an author must be text, not {text!r:.40}", text=text)
            )
    require_writable(output, proof_file, inputs=[board] * isinstance(board, PathLike))
    board = question(board, k, origin, encoding)
    general = find_theorem(board.k, time=time and time / 2, proof=True) if theorem else None
    solution = solve(
        board,
        time=deadline.remaining,
        threads=threads,
        memory=memory,
        seed=seed,
        cells=board.size <= limits.INAROW_CELLS,
        proof=True,
        progress=progress,
        proof_file=proof_file,
    )
    file, proof = (None if path is None else fspath(path) for path in (output, proof_file))
    result = Report(solution, general, title, author, file, proof)
    if output is not None:
        resolve_name(_WRITER)(result, output, origin)
    return result


def _count_lines(board: Board, step: Direction) -> int:
    if board.empty:
        return int(line_starts(board.stones(), step, board.k).sum())
    sides = zip(board.shape, step, strict=True)
    return math.prod(side - (board.k - 1) * abs(move) for side, move in sides)
