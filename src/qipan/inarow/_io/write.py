"""Saving a board as a grid or CSV, and its model as LP or MPS for other solvers."""

from collections.abc import Iterator
from pathlib import PurePath

import numpy as np

from qipan._core.arguments import StrPath
from qipan._core.files import write_text, writing
from qipan._core.language import Message
from qipan.errors import InputError
from qipan.inarow._io.given import BoardLike, outcome, question
from qipan.inarow._io.read import EMPTY, FIXED, STONE
from qipan.inarow._model import Model

_TERMS_PER_LINE = 8


def format_board(board: BoardLike, *, csv: bool = False) -> str:
    """A grid of `o`, `.` and `#`, or CSV of `1`, `0` and `#`, with a blank line between layers.

    `board` is whatever `verify` takes. Raises `LimitError` if it is too large to list.
    """
    board = outcome(board)
    stone, empty = "10" if csv else (STONE, EMPTY)
    marks = np.where(board.stones(), np.uint8(ord(stone)), np.uint8(ord(empty)))
    marks.flat[board.fixed.indices] = ord(FIXED)
    layers, rows, columns = (1, 1, *board.shape)[-3:]
    text = np.full((layers, rows, 2 * columns if csv else columns + 1), ord(","), np.uint8)
    text[:, :, : -1 : 2 if csv else 1] = marks.reshape(layers, rows, columns)
    text[:, :, -1] = ord("\n")
    return "\n".join(layer.tobytes().decode() for layer in text)


def write_board(board: BoardLike, path: StrPath) -> None:
    """Save the board: as CSV if `path` ends in `.csv`, and otherwise as a grid.

    `board` is whatever `verify` takes. Raises `InputError` if the file cannot be written.
    """
    write_text(path, format_board(board, csv=PurePath(path).suffix.lower() == ".csv"))


def export(board: BoardLike, path: StrPath, k: int | None = None) -> None:
    """Save the integer program, as `.lp` or `.mps`. `x_2_3` is 1 if cell (2, 3) is removed.

    Raises `InputError` for a line of fixed stones or a file that cannot be written, and
    `LimitError` for too many lines.
    """
    writer = {".lp": _lp, ".mps": _mps}.get(PurePath(path).suffix.lower())
    if writer is None:
        raise InputError(Message("{path!r} must end in .lp or .mps", path=str(path)))
    model = Model.of(question(board, k))
    names = ["_".join(map(str, ("x", *cell))) for cell in model.removal(np.arange(model.size))]
    with writing(path) as stream:
        stream.writelines(f"{line}\n".encode() for line in writer(model, names))


def _lp(model: Model, names: list[str]) -> Iterator[str]:
    yield "Minimize"
    yield f" removed: {_wrapped(names, ' + ')}"
    yield "Subject To"
    for number, line in enumerate(model.lines):
        terms = [names[element] for element in sorted(set(line.tolist()))]
        yield f" line_{number}: {_wrapped(terms, ' + ')} >= 1"
    yield "Binary"
    yield f" {_wrapped(names, ' ')}"
    yield "End"


def _wrapped(terms: list[str], joint: str) -> str:
    """The terms over several lines, since readers limit the length of one."""
    starts = range(0, len(terms), _TERMS_PER_LINE)
    return f"\n{joint}".join(joint.join(terms[start : start + _TERMS_PER_LINE]) for start in starts)


def _mps(model: Model, names: list[str]) -> Iterator[str]:
    rows = range(len(model.lines))
    yield from ("NAME inarow", "ROWS", " N removed")
    yield from (f" G line_{row}" for row in rows)
    yield from ("COLUMNS", " start 'MARKER' 'INTORG'")
    entries = np.argsort(model.lines, axis=None, kind="stable") // model.lines.shape[1]
    columns = np.split(entries, np.cumsum(np.bincount(model.lines.ravel())))
    for name, column in zip(names, columns, strict=False):
        yield f" {name} removed 1"
        yield from (f" {name} line_{row} 1" for row in dict.fromkeys(column.tolist()))
    yield from (" end 'MARKER' 'INTEND'", "RHS")
    yield from (f" least line_{row} 1" for row in rows)
    yield "BOUNDS"
    yield from (f" BV binary {name}" for name in names)
    yield "ENDATA"
