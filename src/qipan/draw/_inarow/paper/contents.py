"""What the paper says, in the order of a modelling contest's answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from operator import le
from pathlib import PurePath

from qipan import __version__, check, inarow
from qipan._core.language import Message, current_language, shown, tr
from qipan._core.words import dimensions, sentences
from qipan.draw._inarow.diagram import Diagram, Mark, solid
from qipan.draw._inarow.paper.argument import is_complete, parts_of, sections
from qipan.draw._inarow.paper.parts import (
    Figure,
    Grid,
    Heading,
    Items,
    Paper,
    Paragraph,
    Part,
    Programme,
    Table,
)

_FLAT = (1, 40, 40)
_SOLID = (12, 12, 12)
_CORNER = (4, 20, 20)
_LISTED_CELLS = 150
_BY_COMPUTER = Message(
    "Where a step gives only the number of its cases, or the total of a sum, it was checked by "
    "computer, and the proof file holds it in full."
)
_KINDS_OF_DIRECTION = {
    1: Message("along an axis"),
    2: Message("along a diagonal"),
    3: Message("along a diagonal of the cube"),
}


def paper(diagram: Diagram, report: inarow.Report) -> Paper:
    """Raises `check.ProofError` rather than print an argument that the checker rejects."""
    title = report.title or diagram.title
    return Paper(title, report.author or "", list(_Writer(diagram, report).parts()))


def _paragraph(*parts: str, lead: str = "") -> Paragraph:
    return Paragraph(shown(sentences(*parts)), lead)


class _Writer:
    def __init__(self, diagram: Diagram, report: inarow.Report) -> None:
        self._diagram, self._report, self._solution = diagram, report, report.solution
        self._board, self._origin = report.solution.board, diagram.origin
        self._verdict = check.verify(report.solution)
        self._is_complete = is_complete(self._verdict.explain())
        self._figures = count(1)
        self._numbers = {
            "k": self._board.k,
            "shape": dimensions(self._board.shape),
            "lines": sum(lines for _, lines in report.lines),
            **{name: getattr(self._solution, name) for name in ("upper", "lower", "certified")},
        }

    def parts(self) -> Iterator[Part]:
        _, (_, enough), (_, needed) = sections(self._explain(self._verdict))
        yield self._abstract()
        yield Heading(tr("The problem"))
        yield from self._problem()
        yield Heading(tr("The model"))
        yield from self._model()
        yield Heading(tr("The upper bound: removing {upper:,} is enough", **self._numbers))
        yield from self._removals(enough)
        yield Heading(tr("The lower bound: at least {certified:,} must go", **self._numbers))
        yield from parts_of(needed, self._origin)
        yield from self._reservations()
        if self._report.theorem is not None:
            yield Heading(tr("Every m×n board"))
            yield from self._theorem(self._report.theorem)
        yield Heading(tr("heading::Results"))
        yield from self._results()

    def _explain(self, verdict: check.Verdict) -> str:
        return verdict.explain(current_language(), origin=self._origin)

    def _abstract(self) -> Paragraph:
        aim = tr(
            "We remove as few stones as possible from a board of {shape} cells, so that no {k} "
            "stay in a row. As a 0-1 programme, the problem has one constraint for each line, "
            "{lines:,} in all. We give a board that removes {upper:,}, and prove that at least "
            "{certified:,} must go.",
            **self._numbers,
        )
        return _paragraph(aim, self._conclusion(), lead=tr("Abstract."))

    def _conclusion(self) -> str:
        solution, numbers = self._solution, self._numbers
        if solution.certified == solution.upper:
            return tr("So the fewest is exactly {upper:,}.", **numbers)
        proved = tr("So the fewest is from {certified:,} to {upper:,}.", **numbers)
        if solution.lower == solution.certified:
            return sentences(proved, tr("Its exact value is not settled here."))
        if solution.optimal:
            more = tr("A computer search finds {upper:,} to be the fewest", **numbers)
        else:
            more = tr("A computer search raises the lower bound to {lower:,}", **numbers)
        return sentences(proved, tr("{finding}, but that is not proved here.", finding=more))

    def _problem(self) -> Iterator[Part]:
        board, numbers = self._board, self._numbers | {"origin": self._origin}
        cells = [
            tr("The board is one row of {shape} cells, counted from {origin}.", **numbers),
            tr(
                "The board has {shape} cells. A cell is written (row, column), counted from "
                "{origin} at the top left.",
                **numbers,
            ),
            tr(
                "The board is a box of {shape} cells. A cell is written (layer, row, column), "
                "counted from {origin}.",
                **numbers,
            ),
        ][board.dims - 1]
        stones = tr("Every cell holds a stone.")
        if not board.is_plain:
            stones = tr(
                "Figure 1 shows its stones. Cells that are empty from the start: {empty:,}. "
                "Stones that must stay: {fixed:,}.",
                empty=len(board.empty),
                fixed=len(board.fixed),
            )
        task = tr(
            "A line is {k} stones on consecutive cells, straight or diagonal. The task is to "
            "remove as few stones as possible, so that no line is left whole.",
            **numbers,
        )
        yield _paragraph(cells, stones, task)
        if not board.is_plain:
            marks = {Mark.EMPTY: board.empty, Mark.FIXED: board.fixed}
            before = replace(self._diagram, cells=marks, unit=None)
            yield self._figure(before, tr("The board before any removal."), cube=False)

    def _model(self) -> Iterator[Part]:
        symbols = tr(
            "Let C be the set of the stones, and Λ the set of the lines. Give each stone c a "
            "variable x_c, which is 1 if c is removed and 0 if it stays. A line is broken exactly "
            "if it loses a stone, so the task is this 0-1 programme."
        )
        fixed = tr("F is the set of the stones that must stay.") if self._board.fixed else ""
        yield _paragraph(symbols, fixed)._replace(has_symbols=True)
        yield Programme(bool(self._board.fixed))
        yield _paragraph(
            tr(
                "Any solution of it gives an upper bound on the fewest stones to remove. Lower "
                "bounds come from adding up its constraints: lines that share no stone each lose "
                "a stone of their own, and where lines meet, weights and cases allow for that. If "
                "the two bounds are equal, the solution is optimal."
            )
        )
        if self._report.lines:
            yield Table([*self._lines(), (tr("table::in all"), "", f"{self._numbers['lines']:,}")])

    def _lines(self) -> Iterator[tuple[str, str, str]]:
        yield tr("table::lines"), tr("table::directions"), tr("table::constraints")
        for axes, name in _KINDS_OF_DIRECTION.items():
            counts = [lines for step, lines in self._report.lines if sum(map(abs, step)) == axes]
            if counts:
                yield shown(name), str(len(counts)), f"{sum(counts):,}"

    def _removals(self, explanation: str) -> Iterator[Part]:
        removed, unit = self._solution.removed, self._diagram.unit
        if removed is None:  # Only a pattern can cover a board that is too large to list.
            yield from parts_of(explanation, self._origin)
            return
        figure = self._figure(self._diagram, tr("A crossed stone is removed."), cube=True)
        repeats = ""
        if unit:
            repeats = tr("The removals repeat the {unit} unit board.", unit=dimensions(unit))
        action = tr(
            "Remove the stones that figure {number} crosses out. Every line then has a gap.",
            number=1 if self._board.is_plain else 2,
        )
        yield _paragraph(action, repeats)
        yield figure
        if 0 < len(removed) <= _LISTED_CELLS:
            yield _paragraph(tr("These are the stones removed:"))
            names = (", ".join(str(place + self._origin) for place in cell) for cell in removed)
            yield Items([f"({name})" for name in names])
        elif not self._is_drawn_whole():
            yield _paragraph(tr("They are too many to list. The proof file holds them all."))

    def _is_drawn_whole(self) -> bool:
        room = _SOLID if self._board.dims == 3 else _FLAT
        return all(map(le, solid(self._board.shape, 1), room))

    def _figure(self, diagram: Diagram, caption: str, cube: bool) -> Figure:
        is_solid = len(diagram.shape) == 3
        excerpt = diagram.excerpt(solid(diagram.shape, 1) if self._is_drawn_whole() else _CORNER)
        layers, rows, columns = excerpt.names
        depth, *unit = solid(diagram.unit, 1) if diagram.unit else (0,)
        grids = [
            Grid(
                [list(map(Mark, row)) for row in marks],
                tr("Layer {number}", number=layers[place]) if is_solid else "",
                (rows[0], columns[0]),
                tuple(map(min, unit, excerpt.marks.shape[1:])) if place < depth else None,
            )
            for place, marks in enumerate(excerpt.marks.tolist())
        ]
        keys = {
            Mark.EMPTY: tr("A dot is an empty cell."),
            Mark.FIXED: tr("A black stone must stay."),
        }
        caption = sentences(
            tr("Figure {number}.", number=next(self._figures)),
            caption,
            *(keys[mark] for mark in excerpt.present if mark in keys),
            tr("The outline is the unit board.") if diagram.unit else "",
            excerpt.note,
        )
        return Figure(grids, shown(caption), excerpt if cube and is_solid else None)

    def _reservations(self) -> Iterator[Part]:
        """What a reader cannot check by hand."""
        notes: list[str] = []
        if not self._is_complete:
            notes.append(_BY_COMPUTER)
        if self._solution.certified < self._solution.upper:
            notes.append(
                tr(
                    "This bound does not reach the {upper:,} of the board above. A longer search "
                    "may narrow the gap.",
                    **self._numbers,
                )
            )
        if notes:
            yield _paragraph(*notes, lead=tr("Remark."))

    def _theorem(self, theorem: inarow.Theorem) -> Iterator[Part]:
        if not theorem:
            values = {"k": theorem.k, "reason": theorem.reason}
            yield Paragraph(tr("For k={k}, our method gives no formula: {reason}.", **values))
            return
        claim = tr(
            "On a full m×n board with m ≤ n, the fewest stones to remove is {formula}.",
            formula=theorem.formula,
        )
        yield Paragraph(claim, tr("Theorem."))
        verdict = check.verify(theorem)
        (_, opening), *steps = sections(self._explain(verdict))
        yield Paragraph(opening.strip().rpartition("\n")[2], tr("Proof."))
        for title, text in steps:
            yield Heading(title.rstrip(".。"), 2)
            yield from parts_of(text, self._origin)
        if not is_complete(verdict.explain()):
            recipe = tr("“qipan inarow theorem --proof” saves that file.")
            yield _paragraph(_BY_COMPUTER, recipe, lead=tr("Remark."))

    def _results(self) -> Iterator[Part]:
        solution, stones = self._solution, self._board.size - len(self._board.empty)
        rows = {
            tr("stones on the board"): stones,
            tr("lines to break"): self._numbers["lines"],
            tr("stones that our board removes"): solution.upper,
            tr("stones that it keeps"): stones - solution.upper,
            tr("lower bound, proved"): solution.certified,
        }
        if solution.lower > solution.certified:
            rows[tr("lower bound, by search alone")] = solution.lower
        head = tr("heading::{shape}, k={k}", **self._numbers), tr("table::number")
        yield Table([head, *((name, f"{value:,}") for name, value in rows.items())])
        yield _paragraph(self._conclusion())
        credit = tr(
            "The board and the proof were found with Qipan {version}. Its checker, which shares "
            "no code with the search, confirms them.",
            version=__version__,
        )
        file = self._report.proof_file
        recipe = ""
        if not (self._is_complete and self._is_drawn_whole()):
            recipe = tr(
                "The option --proof saves the proof file, and “qipan check” repeats the check."
            )
        if file not in (None, "-"):
            recipe = tr(
                "The proof file is {file}, and “qipan check” repeats the check.",
                file=PurePath(file or "").name,
            )
        yield _paragraph(credit, self._verdict.statement(current_language()), recipe)
