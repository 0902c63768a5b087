"""From the results of `qipan.inarow` to diagrams."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from qipan import inarow
from qipan._core.language import Counted, tr
from qipan._core.words import dimensions
from qipan.draw._inarow.diagram import Diagram, Line, Mark, Shape
from qipan.draw._inarow.saved import SavedProof, read_proof
from qipan.draw._kit.errors import no_picture
from qipan.inarow import Cells

_LONGEST_PERIOD = 30
_LARGEST_PROOF = 900


def describe(thing: object, origin: int) -> Diagram:
    match thing:
        case inarow.Board():
            return _board(thing, origin)
        case inarow.Verdict():
            return _verdict(thing, origin)
        case inarow.Solution():
            return _solution(thing, origin)
        case inarow.Report():
            return replace(_solution(thing.solution, origin), report=thing)
        case inarow.Optima():
            return _optima(thing, origin)
        case inarow.Density():
            return _density(thing.k, thing.removed, thing.lower, origin)
        case SavedProof(periodic=True):
            return _density(thing.board.k, thing.removed, Fraction(thing.lower), origin)
        case SavedProof():
            diagram = _removal(thing.board, thing.removed, int(thing.lower), origin)
            return replace(diagram, blocks=thing.blocks)
    raise no_picture(thing)


def _density(k: int, removed: Cells, lower: Fraction, origin: int) -> Diagram:
    """Enough of the endless board to show the pattern repeat, or in 3D to hold a line."""
    period, dims = removed.shape, len(removed.shape)
    shape = tuple(
        max(side, k) if dims == 3 else side * max(2, -(-3 * k // side)) for side in period
    )
    upper = Fraction(len(removed), math.prod(period))
    caption = tr("The unit board repeats, and removes {share} of the stones", share=upper)
    if lower == upper:
        caption = tr("{removal}: the least possible.", removal=caption)
    elif lower:
        caption = tr("{removal}: at least {share} must go.", removal=caption, share=lower)
    else:
        caption = tr("{removal}, and no line is left.", removal=caption)
    return Diagram(
        shape,
        k,
        tr("{k} in a row on the endless {dims}D board", k=k, dims=dims),
        caption,
        origin,
        {Mark.REMOVED: removed.repeated(shape)},
        unit=period,
        endless=True,
    )


def _board(board: inarow.Board, origin: int, marked: dict[Mark, Cells] | None = None) -> Diagram:
    title = tr("{k} in a row on {shape}", k=board.k, shape=dimensions(board.shape))
    if board.dims == 1:
        title = tr("{k} in a row on {count} cells", k=board.k, count=board.size)
    cells = {**(marked or {}), Mark.EMPTY: board.empty, Mark.FIXED: board.fixed}
    return Diagram(board.shape, board.k, title, "", origin, cells)


def _verdict(verdict: inarow.Verdict, origin: int) -> Diagram:
    """To whoever has a board checked, its empty cells are the stones that they removed."""
    board, removed = verdict.board, verdict.board.empty
    diagram = _removal(inarow.Board(board.shape, board.k, (), board.fixed), removed, 0, origin)
    return _with_line(diagram, len(removed), verdict.line)


def _removed(count: int) -> str:
    return Counted("{count:,} stone removed", "{count:,} stones removed", count)


def _with_line(diagram: Diagram, removals: int, line: Line | None) -> Diagram:
    caption = tr("{removal}, and no line is left.", removal=_removed(removals))
    if line:
        caption = tr("{removal}, and a line is left.", removal=_removed(removals))
    return replace(diagram, caption=caption, line=line or ())


def _solution(solution: inarow.Solution, origin: int) -> Diagram:
    if solution.removed is None:
        return replace(_board(solution.board, origin), cells=None)
    diagram = _removal(solution.board, solution.removed, solution.lower, origin)
    if solution.line:
        return _with_line(diagram, solution.upper, solution.line)
    if solution.proof is None or solution.board.size > _LARGEST_PROOF:
        return diagram
    return replace(diagram, blocks=read_proof(solution.proof).blocks)


def _removal(board: inarow.Board, removed: Cells, lower: int, origin: int) -> Diagram:
    removal = _removed(len(removed))
    caption = tr("{removal}: at least {count:,} are needed.", removal=removal, count=lower)
    if lower == len(removed):
        caption = tr("{removal}: the fewest possible.", removal=removal)
    return replace(
        _board(board, origin, {Mark.REMOVED: removed}),
        caption=caption,
        unit=_unit(removed, board.k) if board.is_plain else None,
    )


def _unit(removed: Cells, k: int) -> Shape | None:
    """The least period of the removals, if they repeat along every side that is longer than k.

    It is read from the cells, so a saved board gets the same outline as a fresh answer.
    """
    if not removed:
        return None
    mask = removed.mask()
    periods = []
    for axis, side in enumerate(mask.shape):
        slices = np.moveaxis(mask, axis, 0)
        repeats = (
            period
            for period in range(1, min(side, _LONGEST_PERIOD + 1))
            if np.array_equal(slices[period], slices[0])
            and np.array_equal(slices[period:], slices[:-period])
        )
        periods.append(next(repeats, side))
        if periods[-1] == side > k:
            return None
    return None if tuple(periods) == mask.shape else tuple(periods)


def _optima(optima: inarow.Optima, origin: int) -> Diagram:
    if optima.always is None or optima.never is None or optima.optional is None:
        return replace(_board(optima.board, origin), cells=None)
    marked = {
        Mark.ALWAYS: optima.always,
        Mark.NEVER: optima.never,
        Mark.OPTIONAL: optima.optional,
        Mark.GIVEN: optima.given,
    }
    boards = tr("The optimal boards")
    if optima.count is not None:
        boards = Counted("{count:,} optimal board", "{count:,} optimal boards", optima.count)
    caption = tr("{boards}, with {removal}.", boards=boards, removal=_removed(optima.upper))
    return replace(_board(optima.board, origin, marked), caption=caption)
