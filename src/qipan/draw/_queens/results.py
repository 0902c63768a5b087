"""From the results of `qipan.queens` to diagrams."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from qipan import queens
from qipan._core.language import Counted, Message, tr
from qipan.draw._kit.errors import no_picture
from qipan.draw._queens.diagram import Diagram, Square, Strip
from qipan.errors import InputError

_Indices: TypeAlias = NDArray[np.int32]

_MOST_SQUARES = 10_000
_MOST_FRAMES = 24
_FRAME_SQUARES = 2_400
_MOST_SOLUTIONS = 96
_GALLERY_SIDE = 40
_GALLERY_SQUARES = 12_000
_STATUSES = {
    "solved": "",
    "impossible": Message("No solution exists."),
    "unknown": Message("No solution was found."),
}


def describe(thing: object, origin: int) -> Diagram | Strip:
    match thing:
        case queens.Trace():
            return _search(thing, origin)
        case queens.Listing(count=0):
            nothing = queens.Placement(thing.n, "impossible" if thing.complete else "unknown")
            return _placement(nothing, origin)
        case queens.Listing():
            return _gallery(thing.first, thing.count, origin)
        case queens.Solution() | np.ndarray():
            return _verdict(queens.verify(thing), origin)
        case [queens.Placement() | queens.Solution() | np.ndarray(), *_]:
            return _gallery(thing, len(thing), origin)
        case queens.Puzzle():
            return _puzzle(thing, origin)
        case queens.Placement():
            return _placement(thing, origin)
        case queens.Verdict():
            return _verdict(thing, origin)
    raise no_picture(thing)


def _placement(placement: queens.Placement, origin: int) -> Diagram:
    board = _puzzle(placement.puzzle, origin) if placement.puzzle else _empty(placement.n, origin)
    board = replace(board, caption=_STATUSES[placement.status], conflict=placement.conflict or ())
    return board if placement.queens is None else _with_queens(board, placement.queens)


def _verdict(verdict: queens.Verdict, origin: int) -> Diagram:
    board = _with_queens(_empty(verdict.n, origin), verdict.queens)
    return replace(board, caption=_judgement(verdict), conflict=verdict.attack or ())


def _judgement(verdict: queens.Verdict) -> str:
    if verdict.attack:
        return tr("Two queens attack each other.")
    if verdict.valid:
        return ""
    return Counted(
        "The board has only {count:,} queen.",
        "The board has only {count:,} queens.",
        verdict.placed,
    )


def _title(n: int) -> str:
    return Counted("title::{count:,} queen", "{count:,} queens", n)


def _empty(n: int, origin: int) -> Diagram:
    return Diagram(n, _title(n), "", origin)


def _puzzle(puzzle: queens.Puzzle, origin: int) -> Diagram:
    parts = (puzzle.given, puzzle.blocked, puzzle.sums, puzzle.differences)
    return replace(
        _empty(puzzle.n, origin),
        given=_squares(puzzle.given),
        blocked=_squares(puzzle.blocked),
        sums=puzzle.sums[:: _stride(puzzle.sums)].tolist(),
        differences=puzzle.differences[:: _stride(puzzle.differences)].tolist(),
        sampled=max(map(len, parts)) > _MOST_SQUARES,
    )


def _with_queens(board: Diagram, placed: _Indices) -> Diagram:
    sampled = board.sampled or len(placed) > _MOST_SQUARES
    return replace(board, queens=_squares(placed), sampled=sampled)


def _stride(values: _Indices) -> int:
    # An odd stride takes rows of both parities, which the formula's solutions treat apart.
    return -(-len(values) // _MOST_SQUARES) | 1


def _squares(placed: _Indices) -> list[Square]:
    """Squares, from pairs or from each row's column, which is negative for an empty row."""
    stride = _stride(placed)
    sample = placed[::stride].tolist()
    if placed.ndim == 2:
        return [(row, column) for row, column in sample]
    return [(place * stride, column) for place, column in enumerate(sample) if column >= 0]


def _gallery(boards: Sequence[object], total: int, origin: int) -> Strip:
    """The first of `boards`, which are themselves the first of `total`."""
    refusal = InputError(
        Message("a list to draw must hold placements of 1 to {most} queens", most=_GALLERY_SIDE)
    )
    frames, room = [], _GALLERY_SQUARES
    for board in boards[:_MOST_SOLUTIONS]:
        if isinstance(board, queens.Placement):
            frame = _placement(board, origin)
        elif isinstance(board, queens.Solution | np.ndarray):
            frame = _verdict(queens.verify(board), origin)
        else:
            raise refusal
        frames.append(replace(frame, title=""))
        if (room := room - frame.n**2) <= 0:
            break
    if not frames or not all(0 < frame.n <= _GALLERY_SIDE for frame in frames):
        raise refusal
    caption = tr("The first {count}.", count=len(frames)) if len(frames) < total else ""
    return Strip(_title(frames[0].n), caption, origin, frames)


def _search(trace: queens.Trace, origin: int) -> Strip:
    frames = list(islice(_frames(trace, origin), min(_MOST_FRAMES, _FRAME_SQUARES // trace.n**2)))
    frames = frames or [Diagram(trace.n, "", "", origin)]
    title = tr("{queens} by backtracking", queens=_title(trace.n))
    caption = tr("The start of the search: a board for each queen placed, and for each dead end.")
    return Strip(title, caption, origin, frames, trace)


def _frames(trace: queens.Trace, origin: int) -> Iterator[Diagram]:
    """A board after each placement and at each dead end, up to the first solution."""
    rejected: list[Square] = []
    for step in trace:
        standing = list(enumerate(step.queens))
        if step.kind == "reject":
            rejected.append((step.row, step.column))
        if step.kind == "place":
            title = tr("frame::solution") if len(standing) == trace.n else tr("frame::place")
        elif step.kind == "reject" and step.column == trace.n - 1:
            title = tr("frame::dead end")
        elif step.kind == "solution":
            return
        else:
            continue
        yield Diagram(trace.n, title, "", origin, standing, blocked=rejected)
        rejected = []
