"""What a picture needs from a saved proof."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np

from qipan._core.language import Message
from qipan.draw._inarow.diagram import Block, Cell, Layout
from qipan.errors import InputError
from qipan.inarow import Board, Cells

Document = dict[str, Any]

# More lines than such a board has would only blacken a picture.
_DRAWN_CELLS = 900
_DRAWN_LAYOUTS = 6


@dataclass(frozen=True)
class SavedProof:
    board: Board
    """For a density, one period."""
    removed: Cells
    lower: int | Fraction
    upper: int | Fraction
    periodic: bool
    blocks: tuple[Block, ...]
    """The parts of the lower bound, if each rests on lines alone."""


def read_proof(document: Document) -> SavedProof:
    """The document must have passed the checker."""
    if document["kind"] == "theorem":
        raise InputError(
            Message("a theorem covers every board, so it has no picture: solve one to draw it")
        )
    claim, period = document["claim"], tuple(document["board"]["period"])
    marks = np.frombuffer("".join(document["board"]["rows"]).encode(), np.uint8)
    pattern = Cells.where(marks.reshape(period) == ord("."))
    if document["kind"] == "density":
        lower, upper = Fraction(claim["lower"]), Fraction(claim["upper"])
        return SavedProof(Board(period, claim["k"]), pattern, lower, upper, True, ())
    board = Board(claim["shape"], claim["k"], claim.get("empty") or (), claim.get("fixed") or ())
    removed = Cells.where(pattern.repeated(board.shape).mask() & board.stones())
    blocks = _blocks(document, document["argument"], board.shape, (0,) * board.dims)
    return SavedProof(board, removed, claim["lower"], claim["upper"], False, tuple(blocks or ()))


def _blocks(
    document: Document, argument: Document, shape: Cell, corner: Cell
) -> list[Block] | None:
    """Those of an argument about the box at `corner`, or None if it takes more than lines."""
    k = document["claim"]["k"]
    if np.prod(shape) > _DRAWN_CELLS:
        return None
    if argument["method"] == "strips":
        return _strip_blocks(document, argument, shape, corner)
    if argument["method"] == "rows":
        step = tuple(int(axis == argument["axis"]) for axis in range(len(shape)))
        room = [side // k if move else side for side, move in zip(shape, step, strict=True)]
        starts = (np.multiply(place, 1 + (k - 1) * np.array(step)) for place in np.ndindex(*room))
        lines = [_line(start, step, k) for start in starts]
        return [Block(corner, shape, [Layout(lines, [1] * len(lines), [])])]
    layouts = _layouts(argument, shape, k) if argument["method"] == "cases" else None
    return None if layouts is None else [Block(corner, shape, layouts)]


def _line(start: Cell, step: Cell, k: int) -> list[Cell]:
    return sorted(map(tuple, (start + np.outer(range(k), step)).tolist()))


def _layouts(argument: Document, shape: Cell, k: int) -> list[Layout] | None:
    """The sums, if separate lines refute each removal at once. Those that repeat are merged."""
    steps = argument["steps"]
    closings = steps[1::2] + steps[-1:]
    if (
        any(rule.get("lemma") is not None for rule in argument["rules"])
        or not all(isinstance(step, dict) for step in closings)
        or steps[-1].get("like") is not None
    ):
        return None
    lines = [_line(rule["start"], rule["step"], k) for rule in argument["rules"]]
    layouts: list[Layout] = []
    for step, cell in zip(closings, [*steps[:-1:2], None], strict=True):
        if step.get("like") is None:
            times = step["times"]
            if cell is not None and (step["scale"], max(times, default=0)) != (1, 1):
                return None
            layout = Layout(list(compress(lines, times)), list(filter(None, times)), [])
            if cell is None or not layouts or layouts[-1][:2] != layout[:2]:
                layouts.append(layout)
        if cell is not None:
            layouts[-1].spared.append(tuple(map(int, np.unravel_index(cell, shape))))
    return layouts if len(layouts) <= _DRAWN_LAYOUTS else None


def _strip_blocks(
    document: Document, argument: Document, shape: Cell, corner: Cell
) -> list[Block] | None:
    axis, blocks = argument["axis"], []
    for strip in argument["strips"]:
        lemma = document["lemmas"][strip["lemma"]]
        sides = (*shape[:axis], strip["width"], *shape[axis + 1 :])
        if tuple(lemma["shape"]) != sides or sides == shape:
            return None
        for _ in range(strip["copies"]):
            if (found := _blocks(document, lemma["argument"], sides, corner)) is None:
                return None
            blocks += found
            corner = (*corner[:axis], corner[axis] + strip["width"], *corner[axis + 1 :])
    return blocks
