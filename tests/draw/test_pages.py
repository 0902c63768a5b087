"""The pages, driven in Chromium as a reader would: by keyboard, mouse and touch."""

import json
import math
from itertools import islice

import numpy as np
import pytest

from qipan import g3, queens, xiangqi
from tests.draw.pictures import FIGURE7, HOSTILE, MATE, placement, removal, sparse
from tests.draw.reader import canvas, middle, occupied, pieces, press, wait_for_text

pytestmark = pytest.mark.browser


def standing_queens(page):
    script = "uses => uses.map(use => Math.floor(use.x.baseVal.value))"
    return page.locator(".marks > :is(.queen, .latest, .solved)[opacity='1']").evaluate_all(script)


def opening():
    game = xiangqi.Game(tags={"Title": HOSTILE})
    game.add("h2e2", HOSTILE).add_line(["h9g7", "e2e6", "g7e6"])
    return game


def figure7():
    return g3.reduce(g3.read_game(FIGURE7))


def long_game():
    game = xiangqi.Game(sparse(3000, 2000))
    game.add("a0a1000")
    return game


@pytest.mark.parametrize(
    "make",
    [
        placement,
        lambda: queens.trace(8),
        lambda: removal((6, 7, 6)),
        lambda: xiangqi.solve(MATE),
        opening,
        figure7,
    ],
)
def test_a_page_fits_a_phone(visit, make):
    page = visit(make(), phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    buttons = page.locator("button:visible").all()
    assert all(button.bounding_box()["height"] >= 44 for button in buttons)


def test_the_search_shows_the_steps_that_python_took(visit):
    trace = queens.trace(4)
    page = visit(trace)
    steps = list(islice(trace, 25))
    for step in steps:
        press(page, "ArrowRight")
        assert standing_queens(page) == list(step.queens)
    press(page, *["ArrowLeft"] * 15)
    assert standing_queens(page) == list(steps[9].queens)
    press(page, "End")
    work = trace.work()
    totals = [work.placements, work.rejections, work.backtracks, work.tests, work.solutions]
    assert page.locator("dd").all_inner_texts() == list(map(str, totals))


def test_the_search_plays_to_its_end_and_finds_its_solutions(visit):
    page = visit(queens.trace(6), origin=1, animated=True)
    press(page, "s")
    assert page.inner_text("#status") == "Solution 1: 2 4 6 1 3 5"
    press(page, *"]" * 9, "Space")
    wait_for_text(page, "#position-text", "1,050/1,050")
    assert page.inner_text("#play") == "Play"
    assert page.inner_text("#solution-total") == "4"


def test_each_removed_stone_tells_the_lines_that_it_cuts(visit):
    solution = removal((5, 6, 5))
    lines = solution.board.lines()
    removals = np.isin(lines, solution.removed.indices).sum(axis=1)
    page = visit(solution)
    for cell, index in zip(solution.removed, solution.removed.indices, strict=True):
        press(page, "n")
        through = (lines == index).any(axis=1)
        status = page.inner_text("#status")
        assert status.startswith(f"Removing {cell} cuts {through.sum()} lines")
        assert f"alone cuts {(removals[through] == 1).sum()} of" in status


def test_the_cube_turns_and_is_sliced(visit):
    page = visit(removal((5, 5, 5)))
    start = canvas(page)
    page.mouse.move(50, 150)
    page.mouse.down()
    page.mouse.move(120, 170, steps=2)
    page.mouse.up()
    dragged = canvas(page)
    press(page, "ArrowLeft")
    assert len({start, dragged, canvas(page)}) == 3
    press(page, "0")
    assert canvas(page) == start
    press(page, "]", "]", "]", "n")
    assert page.inner_text("#slice-text") == "layer 2"
    assert page.inner_text("#status").startswith("Removing (2, ")


@pytest.mark.parametrize("phone", [False, True])
def test_a_removed_stone_answers_the_pointer(visit, phone):
    page = visit(removal((5, 5, 5), lambda z, y, x: (z == 2) & (y == 2) & (x == 2)), phone=phone)
    before = canvas(page)
    (page.touchscreen.tap if phone else page.mouse.move)(*middle(page, "#view"))
    wait_for_text(page, "#status", "Removing (2, 2, 2) cuts 13 lines in 13 directions")
    assert canvas(page) != before


def test_a_game_replays_with_its_captures_and_keeps_its_text_as_text(visit):
    page = visit(game := opening())
    press(page, "End")
    assert pieces(page) == occupied(game.final())
    press(page, "Home")
    assert pieces(page) == occupied(game.board())
    press(page, "ArrowRight")
    assert page.inner_text("#status") == f"Red plays 炮二平五.\n{HOSTILE}"
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.locator("img").count() == 0


def test_the_camera_glides_from_the_whole_of_a_vast_board_to_a_move(visit):
    game = xiangqi.Game(sparse(3000, 2000))
    game.add("a0b0")
    page = visit(game, animated=True)
    wait_for_text(page, "#status", "Red is to move")
    whole = canvas(page)
    press(page, "ArrowRight")
    assert page.inner_text("#status") == "Red's chariot goes from a0 to b0."
    assert canvas(page) != whole
    x, y = middle(page, "#view")
    page.mouse.move(x + 10, y)
    assert page.inner_text("#pointed") == "b0: Red's chariot"
    press(page, "0")
    assert canvas(page) != whole  # The move is marked.
    press(page, "Home")
    assert canvas(page) == whole


def test_two_fingers_zoom_a_vast_board(visit):
    page = visit(long_game(), phone=True)
    wait_for_text(page, "#status", "Red is to move")
    x, y = middle(page, "#view")
    touches = page.context.new_cdp_session(page)

    def ranks_in_fifty_pixels():
        ranks = []
        for height in (y - 25, y + 25):
            page.mouse.move(x, height)
            name = page.inner_text("#pointed").partition(":")[0]
            ranks.append(xiangqi.Square.parse(name).rank)
        return ranks[0] - ranks[1]

    before = ranks_in_fifty_pixels()
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 120), ("touchEnd", 0)):
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1) if apart]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    canvas(page)
    assert before / ranks_in_fifty_pixels() == pytest.approx(6, rel=0.1)


def defences(page):
    return page.locator("#replies button").evaluate_all("buttons => buttons.map(b => b.value)")


def test_the_proof_answers_every_defence_until_mate(visit):
    solution = xiangqi.solve(MATE, shortest=True)
    page, board = visit(solution), xiangqi.Board(MATE)
    nodes = json.loads(page.locator("#data").text_content())["nodes"]
    press(page, "ArrowRight")

    def explore(node):
        board.push(node["move"])
        wait_for_text(page, "#status", "Red plays")
        assert pieces(page) == occupied(board)
        assert sorted(defences(page)) == sorted(map(str, board.legal_moves))
        assert ("no move left" in page.inner_text("#status")) == board.is_game_over()
        for reply, child in node["replies"].items():
            page.press(f"#replies button[value={reply}]", "Enter")
            board.push(reply)
            explore(nodes[child])
            board.pop()
            press(page, "ArrowLeft")
        board.pop()

    explore(nodes[0])


def test_a_defence_is_tapped_on_the_board_and_an_illegal_one_is_refused(visit):
    solution = xiangqi.solve(MATE, shortest=True)
    page, board = visit(solution, phone=True), xiangqi.Board(MATE)
    page.tap("#step")
    board.push(solution.line[0])
    left, bottom = middle(page, "[data-square=b1]")
    pitch = (middle(page, "[data-square=e0]")[0] - left) / 3

    def tap(*squares):
        for file, rank in squares:
            page.touchscreen.tap(left + (file - 1) * pitch, bottom - (rank - 1) * pitch)

    tap(board.general("black"), (4, 4))
    assert pieces(page) == occupied(board)
    assert "one point along a line" in page.inner_text("#status")
    tap(*solution.line[1])
    board.push(solution.line[1])
    wait_for_text(page, "#moves", xiangqi.write_move(board, solution.line[2]))
    board.push(solution.line[2])
    assert pieces(page) == occupied(board)


def test_the_reduction_shows_both_clocks_and_zooms_to_a_gadget(visit):
    replay = figure7().demo()
    page = visit(replay)
    wait_for_text(page, "#red-clock", "at rest")
    page.select_option("#gadget", label="The palace: black general")
    canvas(page)
    page.mouse.move(*middle(page, "#view"))
    assert page.inner_text("#pointed").endswith("in The palace: black general")
    page.fill("#position", "100")
    clocks = [page.inner_text(f"#{side}-clock") for side in ("red", "black")]
    assert clocks == [f"{moves} moves" for moves in replay.clocks[99]]
    canvas(page)
    x, y = middle(page, "#view")
    page.mouse.move(x + 1, y)
    followed = xiangqi.Square.parse(page.inner_text("#pointed").partition(":")[0])
    assert math.dist(followed, replay.moves[99].to_square) < 3
    page.click("#last")
    assert page.inner_text("#status").endswith(f"{replay.winner.title()} mates.")
