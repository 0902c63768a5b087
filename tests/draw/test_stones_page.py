"""The lines of a board of stones, as its page counts, picks and explains them."""

import numpy as np
import pytest

from qipan import draw, inarow
from tests.draw.pictures import removal
from tests.draw.reader import canvas, middle, press, status

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("dims", "k", "directions"), [(1, 5, 1), (2, 5, 4), (2, 3, 4), (3, 3, 13)])
def test_a_stone_at_the_edge_of_a_density_has_the_lines_of_the_endless_board(
    visit, dims, k, directions
):
    density = inarow.density(k, dims=dims, time=0.3)
    page = visit(density)
    # Far enough inside a large finite board, the lines are those of the endless one.
    period = density.removed.shape
    shape = tuple(side * (2 * k // side + 3) for side in period)
    removed = density.removed.repeated(shape)
    lines = inarow.Board(shape, k).lines()
    removals = np.isin(lines, removed.indices).sum(axis=1)
    first = next(iter(density.removed))
    inside = [at + side * (k // side + 1) for at, side in zip(first, period, strict=True)]
    through = (lines == np.ravel_multi_index(inside, shape)).any(axis=1)
    press(page, "n")
    assert f"cuts {k * directions} lines" in status(page)
    assert f"alone cuts {(removals[through] == 1).sum()} of" in status(page)


def test_a_density_saved_as_json_is_endless_too(qipan, visit, tmp_path):
    (path := tmp_path / "density.json").write_text(qipan("inarow", "density", "--json").out)
    press(page := visit(draw.load(path)), "p")
    assert "cuts 20 lines" in status(page)


def test_the_edge_of_an_excerpt_is_not_the_edge_of_the_board(visit):
    page = visit(
        removal((120, 102), lambda row, column: (row % 99 + column % 99 == 0) | (row == 101))
    )
    press(page, "p")
    assert status(page).startswith("Removing (99, 99) cuts 14 lines in 4 directions.")
    assert "alone cuts 7 of" in status(page)


def test_a_given_line_says_what_breaks_it(visit):
    solution = removal((6, 7, 6))
    page = visit(solution, origin=1)
    plain = canvas(page)
    for name, value in {"layer": 2, "row": 7, "column": 1}.items():
        page.fill(f"#{name}", str(value))
    page.select_option("#direction", label="(+1, −1, +1)")
    line = [(1 + gone, 6 - gone, gone) for gone in range(5)]
    (broken,) = (tuple(at + 1 for at in cell) for cell in line if cell in solution.removed)
    assert status(page) == f"The line from (2, 7, 1) to (6, 3, 5) is broken by removing {broken}."
    assert canvas(page) != plain
    page.select_option("#direction", label="(−1, 0, 0)")
    assert "the board ends first" in status(page)
    page.fill("#row", "8")
    assert "a cell that is shown" in status(page)


def test_a_line_is_picked_by_two_taps_or_by_keys(visit):
    page = visit(removal((5, 5), lambda row, column: (row == 2) & (column == 2)))
    x, y = middle(page, "#view")
    canvas(page)
    page.mouse.click(x, y - 90)
    assert status(page) == "(1, 2) lies on 2 lines in 2 directions."
    page.mouse.click(x + 90, y - 90)
    assert status(page) == "The line from (1, 0) to (1, 4) is whole."
    press(page, "n")
    ends = set()
    for _ in range(4):
        press(page, "l")
        ends.add(status(page).removesuffix(" is broken by removing (2, 2)."))
    assert len(ends) == 4
    assert "The line from (0, 4) to (4, 0)" in ends


def test_the_axes_are_named(visit):
    page = visit(removal((5, 5, 5)))
    spy = """() => {
        window.written = new Set();
        CanvasRenderingContext2D.prototype.fillText = (text) => written.add(text);
    }"""
    page.evaluate(spy)
    press(page, "+")
    canvas(page)
    assert {"layer", "row", "column"} <= set(page.evaluate("[...written]"))
