"""Whole jobs at the workbench, in Chromium and in Firefox."""

import re

import pytest

from qipan import check, inarow, xiangqi
from tests.serve.served import EXAMPLES, HOSTILE, eventually, serving

pytestmark = pytest.mark.browser

ENTER, LEFT, UP, RIGHT, DOWN, END = "\ue007", "\ue012", "\ue013", "\ue014", "\ue015", "\ue010"
CHARIOTS = "4k4/9/9/9/9/9/9/9/9/RR1K5 w"
PHONE = (360, 740)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    from tests.serve.reader import launch

    downloads, faults = tmp_path_factory.mktemp("downloads"), []
    with launch(request.param, downloads) as driver:
        driver.script.add_javascript_error_handler(faults.append)
        yield driver, downloads, faults


@pytest.fixture
def reader(browser, server):
    """The test fails if a script raises an error."""
    from tests.serve.reader import Reader

    driver, downloads, faults = browser
    faults.clear()
    yield Reader(driver, downloads, server.address)
    driver.execute_script("sessionStorage.clear()")
    assert faults == []


def pieces(reader):
    return sorted(reader.rest().all(".piece", "dataset.square"))


def test_a_position_is_set_up_judged_and_taken_away(reader):
    reader.open("xiangqi")
    reader.click("#set-up")
    reader.click("#bare")
    reader.see("#setup-fault", "face each other")
    reader.move("e0d0")
    reader.rest().stroke(reader.middle("#tray-red-r"), reader.point("a0"))
    for piece, point in [("red-r", "b0"), ("black-n", "i9")]:
        reader.rest().click(f"#tray-{piece}")
        reader.stroke(reader.point(point))
    reader.rest().stroke(reader.point("i9"), reader.middle("#setup-title"))
    assert pieces(reader.reload()) == ["a0", "b0", "d0", "e9"]
    reader.click("#done")
    reader.click("#judge")
    reader.see("#ruling", "Red wins, with mate in 2.")
    reader.see("#proof .checked", "Proved")
    proof = reader.download("#proof-proof-json")
    assert check.verify(proof).claim["fen"].startswith(CHARIOTS)
    assert next(xiangqi.read_games(reader.download("#ruling-game-pgn"))).final().is_game_over()
    assert reader.download("#ruling-picture-png").read_bytes().startswith(b"\x89PNG")

    reader.click("#tab-check")
    reader.find("#proof-file").send_keys(str(proof))
    reader.see("#verdict", "The proof is valid.")
    reader.reload().see("#argument", "Proved")
    eventually(lambda: any(reader.all("#figure", "naturalWidth")))
    reader.click("#example-3")
    reader.see("#verdict", "The proof is rejected.")
    reader.click("#tab-xiangqi")
    reader.see("#ruling", "Red wins, with mate in 2.")


def test_either_side_is_played_against_the_proof(reader):
    reader.open("xiangqi")
    reader.fill("#source", "4k4/9/9 w")
    reader.click("#open")
    reader.see("#source-fault", "general")
    assert reader.reload().all("#source", "value") == ["4k4/9/9 w"]
    reader.fill("#source", CHARIOTS)
    reader.click("#open")
    eventually(lambda: len(pieces(reader)) == 4)
    reader.click("#judge")
    reader.click("#play-red")
    reader.move("a0c2")
    reader.see("#move-fault", "A chariot moves along a line.")
    reader.fill("#typed-move", f"a0c2{ENTER}")
    reader.see("#typed-fault", "cannot go to c2")
    reader.move("a0a8")
    reader.find("#ply-2")
    reader.reload().move("b0b9")
    reader.see("#play", "You have won.")
    reader.driver.back()
    eventually(lambda: "b0" in pieces(reader))
    reader.click("#flip")
    flipped = reader.rest().download("#record-picture-svg").read_text("utf-8")
    heights = {rank: float(y) for y, rank in re.findall(r' y="([^"]+)"[^>]*>(\d)</text>', flipped)}
    assert heights["0"] < heights["9"]
    reader.click("#leave")
    reader.click("#play-black")
    reader.find("#ply-1")
    reader.move("e9f9")
    reader.see("#play", "Qipan has won.")


def test_each_legal_move_is_ruled_on_and_can_be_played(reader):
    fen = "3k5/4a4/9/9/9/9/9/4N4/9/4K4 w"
    reader.open(f"xiangqi?fen={fen}").click("#all")
    reader.rest()
    decision = xiangqi.decide(fen)
    shown = dict(
        zip(
            *(reader.all("#rulings button", what) for what in ("id", "lastChild.className")),
            strict=True,
        )
    )
    tones = {"win": "badge good", "draw": "badge plain"}
    assert shown == {f"move-{move}": tones[ruling] for move, ruling in decision.moves.items()}
    reader.click(f"#move-{decision.move}")
    reader.see("#rulings", "is mated in 14")


def test_a_dropped_books_errata_are_browsed_and_outlast_a_reload(reader, tmp_path):
    book = tmp_path / "棋书.pgn"
    text = (EXAMPLES / "book.pgn").read_text("utf-8")
    book.write_text(text.replace("单炮 正和", HOSTILE).replace("两车交替照将。", HOSTILE), "gbk")
    reader.open("xiangqi", "zh").drop(book)
    reader.see("#record-4", HOSTILE)
    reader.see("#comment", HOSTILE)
    reader.click("#judge-book")
    reader.rest().click("#only-errata")
    assert reader.reload().all("#records button", "id") == ["record-2", "record-3"]
    reader.click("#record-3")
    reader.click("#erratum-0")
    reader.see("#moves [aria-current=true]", "车八平六")
    reader.click("#set-up")
    reader.click("#bare")
    reader.rest().click("#cancel")
    reader.see("#moves [aria-current=true]", "车八平六")
    assert "车八平六 错失胜机" in reader.download("#book-report-html").read_text("utf-8")
    reader.click("#language")
    reader.see("#ruling .erratum", "3. R8=6")
    assert len(list(xiangqi.read_games(reader.download("#book-corrected-pgn")))) == 4
    assert "Errata" in reader.download("#book-report-html").read_text("utf-8")
    assert reader.all("main img") == []


def test_a_real_record_is_walked_through_with_its_variations(reader, shared):
    path = shared / "data/xiangqi/records/ccbridge.cbr"
    (game,) = xiangqi.read_games(path)
    ply, fork = next(
        (ply, node) for ply, node in enumerate(game.main_line(), 1) if node.variations[1:]
    )
    reader.open("xiangqi").find("#file").send_keys(str(path))
    reader.see("#record-title", game.title)
    reader.keys(*[RIGHT] * ply)
    reader.click(f"#variation-{fork.variations[1].move}")
    reader.rest().keys(END)
    board = game.board()
    for move in (
        *game.moves[:ply],
        fork.variations[1].move,
        *(n.move for n in fork.variations[1].main_line()),
    ):
        board.push(move)
    eventually(lambda: pieces(reader) == sorted(map(str, board.piece_map())))


def test_queens_are_placed_refuted_completed_counted_and_traced(reader):
    reader.open("queens").fill("#size", f"6{ENTER}")
    eventually(lambda: "n=6" in reader.place)
    reader.rest().stroke(reader.spot(".marks", 0.5, 0.5))
    reader.click("#complete")
    reader.see("#completion", "It is impossible.")
    reader.see("#argument", "Proved")
    reader.click("#clear")
    reader.click("#tool-blocked")
    reader.rest().stroke(*(reader.spot(".marks", x, 0.5) for x in (0.5, 1.5, 2.5)))
    reader.click("#count")
    reader.see("#counting", "2 solutions")
    reader.click("#complete")
    reader.see("#completion", "Yes")
    assert (len(reader.reload().all(".marks .queen")), len(reader.all(".marks .blocked"))) == (6, 3)
    reader.click("#trace")
    reader.within_page(lambda: reader.click("#next-solution"))
    eventually(lambda: re.search(r"at=[1-9]", reader.place))
    reader.reload().within_page(lambda: reader.see("#status", "2 4 6 1 3 5"))
    reader.fill("#size", f"99{ENTER}")
    reader.see("#size-fault", "past the limit of 64")


def test_long_work_shows_its_best_so_far_and_is_stopped(reader):
    reader.open("stones?shape=11x11x11&k=4&time=600").click("#solve")
    reader.see("#optimum", "The best so far removes")
    reader.find("#so-far .removed")
    reader.driver.refresh()
    reader.click("#tab-queens")
    reader.see("#status", "Tap a square")
    reader.click("#tab-stones.at-work")
    reader.click("#solve.stop")
    reader.see("#optimum", "Stopped after")
    reader.see("#optimum", "The lower bound is")
    assert inarow.verify(reader.download("#optimum-board-txt"), 4)

    reader.open("stones?shape=11x11x11&k=4&time=600").click("#solve")
    reader.find("#so-far .removed")
    reader.click("#solve.stop")
    reader.see("#optimum", "Stopped after")


def test_stones_are_removed_by_hand_and_then_by_qipan(reader):
    reader.open("stones?shape=5x6")
    for row, column in inarow.solve("5x6").removed:
        reader.rest().stroke(reader.middle(f'[data-cell="{row * 6 + column}"] circle'))
    reader.see("#own", "No line is left.")
    reader.click("#solve")
    reader.see("#own", "That is the optimum.")
    reader.see("#proof .checked", "exactly 6")
    assert "exactly 6" in reader.download("#optimum-paper-tex").read_text("utf-8")
    reader.click("#view-figure")
    eventually(lambda: any(reader.all("#figure", "naturalWidth")))

    reader.open("stones?shape=3x3x3&k=3").see("#lines", "49 / 49")
    reader.stroke(reader.middle('[data-cell="13"] circle'))
    reader.see("#lines", "36 / 49")
    reader.click("#view-cube")

    def name_the_removal_and_tap_it():
        reader.see("#legend", "removed")
        reader.click("#next")
        reader.see("#status", "Removing (2, 2, 2) cuts 13 lines")
        reader.click("#view")

    reader.within_page(name_the_removal_and_tap_it)
    reader.see("#lines", "49 / 49")


def test_a_formula_is_compiled_and_won_on_the_board(reader):
    reader.open("g3").fill("#source", "p cnf 1 1\n1 x 0")
    reader.click("#open")
    reader.see("#source-fault", "line 2")
    reader.drop(EXAMPLES / "differ.qdimacs", EXAMPLES / "figure7.toml")
    reader.see("#source-fault", "one file at a time")
    reader.drop(EXAMPLES / "differ.qdimacs")
    reader.see("#size", "236×236")
    reader.see("#reduction", "Red wins")
    reader.fill("#source", "half a thought")
    reader.click("#example-0")
    reader.see("#reduction", "Black wins")
    assert "red_loses" in reader.all("#source", "value")[0]
    reader.click("#side-black")
    reader.see("#story", "Red sets x")
    reader.click("#defend")
    reader.see("#act-fault", "no attack to defend against")
    reader.click("#attack")
    reader.see("#play", "You have won.")
    reader.reload().within_page(lambda: reader.see("#status", "Black mates"))


def test_the_keyboard_alone_will_do(reader):
    reader.open(f"xiangqi?fen={CHARIOTS}").tab_to("#board svg")
    reader.keys(ENTER, *[UP] * 8, ENTER)
    reader.see("#status", "Black to move")
    reader.tab_to("#typed-move")
    reader.keys(f"K5=6{ENTER}")
    reader.see("#status", "Red to move")
    reader.rest().tab_to("#judge")
    reader.keys(" ")
    reader.see("#ruling", "mate in 1")
    assert reader.script("return document.activeElement.id") == "ruling"
    reader.tab_to("#set-up")
    reader.keys(ENTER)
    reader.find("#setup")
    assert reader.script("return document.activeElement.className") == "stage"

    reader.open("queens?n=4").tab_to("#board")
    reader.keys(RIGHT, ENTER, DOWN, RIGHT, RIGHT, ENTER)
    reader.tab_to("#complete")
    reader.keys(ENTER)
    reader.see("#completion", "Yes")
    assert "given=1.7" in reader.place


@pytest.mark.parametrize("screen", ["xiangqi", "queens", "stones", "g3", "check"])
def test_a_phone_holds_each_screen_in_chinese(reader, screen):
    assert reader.open(screen, "zh", PHONE).script("return scrollY") == 0
    reader.click("#example-1")
    eventually(lambda: "?" in reader.place)
    text = " ".join(reader.rest().all(":is(header, main) :is(p, h1, h2, button, a, pre)"))
    names = {"Qipan", "English", "Python", "queens", "json", "ready"}
    assert set(re.findall(r"\b[A-Z]?[a-z]{4,}\b", text)) <= names
    top = "return document.querySelector('.stage').getBoundingClientRect().top / innerHeight"
    eventually(lambda: 0 <= reader.script(top) <= 0.5)
    assert reader.script("return document.documentElement.scrollWidth <= innerWidth")


def test_a_finger_drags_and_taps(reader):
    reader.pointer = "touch"
    reader.open(f"xiangqi?fen={CHARIOTS}", size=PHONE).move("a0a8")
    reader.see("#status", "Black to move")
    for point in ("e9", "f9"):
        reader.rest().stroke(reader.point(point))
    reader.find("#ply-2")
    reader.open("queens", size=PHONE).stroke(reader.spot(".marks", 2.5, 1.5))
    reader.see("#status", "1 of 8 queens")


def test_the_page_goes_on_when_its_server_comes_back(reader, tmp_path):
    with serving(tmp_path) as first:
        reader.address = first.address
        reader.open("xiangqi").drop(EXAMPLES / "opening.pgn")
        reader.find("#ply-6")
    reader.click("#last")
    reader.see(".banner", "does not answer")
    with serving(tmp_path, "--port", first.host.split(":")[1]):
        reader.find("#ply-6[aria-current=true]")
        assert reader.all(".banner") == []
