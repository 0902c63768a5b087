"""What holds on every page: steady controls, both languages, and life inside a frame."""

import re

import pytest

from qipan import draw, g3, inarow, queens, xiangqi
from qipan._core.language import speaking
from tests.draw.pictures import FIGURE7, MATE, removal, sparse
from tests.draw.reader import canvas, middle, occupied, pieces, press, status, wait_for_text

pytestmark = pytest.mark.browser


def annotated():
    game = xiangqi.Game()
    game.add("h2e2", "中炮。" * 200).add("h9g7").add_line(["h0g2", "i9h9", "i0h0"])
    game.variations[0].add("h7e7")
    return game


PAGES = {
    "search": lambda: queens.trace(6),
    "game": annotated,
    "mate": lambda: xiangqi.solve(MATE),
    "cube": lambda: removal((5, 6, 5)),
    "map": lambda: g3.reduce(g3.read_game(FIGURE7)),
}


def controls(page):
    """Where each control is on the page, apart from those in the lists of moves."""
    script = """controls => controls.map(control => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return [x + scrollX, y + scrollY, width, height].map(Math.round);
    })"""
    fixed = ":is(button, input, select):not(.moves *, .choices *), .moves, .choices"
    return page.locator(fixed).evaluate_all(script)


@pytest.mark.parametrize(("language", "phone"), [("en", True), ("zh", False)])
@pytest.mark.parametrize("name", PAGES)
def test_no_control_moves_and_the_focus_stays_as_the_text_changes(visit, name, language, phone):
    with speaking(language):
        page = visit(PAGES[name](), phone=phone)
    wait_for_text(page, "#status", re.compile("."))
    before, texts = controls(page), set()
    button = "#next" if name == "cube" else "#step"
    page.click(button)
    for key in ("ArrowRight", "n", "l", "ArrowRight", "ArrowRight", "Space", "Space", "End"):
        texts.add(status(page))
        press(page, key)
        assert controls(page) == before
        assert page.evaluate("document.activeElement.id") == button[1:]
    assert len(texts) > 1
    assert page.get_attribute("html", "lang") == language
    if language == "zh":
        labels = "all => all.map(each => each.ariaLabel ?? '').join(' ')"
        words = page.inner_text("body") + page.locator("*").evaluate_all(labels)
        english = set(re.findall(r"\b[A-Za-z]{3,}\b", words, re.ASCII))
        assert name == "map" or english <= {"Esc", "Tab", "Enter"}


@pytest.mark.parametrize("name", ["search", "game", "map"])
def test_space_plays_after_a_click_but_presses_a_button_reached_by_tab(visit, name):
    page = visit(PAGES[name]())
    page.click("#step")
    press(page, "Space")
    assert page.inner_text("#play") == "Pause"
    press(page, "Space", "Home", "Tab", "Shift+Tab", "Space")
    assert (page.inner_text("#play"), page.input_value("#position")) == ("Play", "1")


def test_the_keyboard_keeps_its_place_among_the_defences(visit):
    page = visit(xiangqi.solve(MATE, shortest=True), state="0", animated=True)
    page.locator("#replies button").first.focus()
    press(page, "Enter")
    assert page.evaluate("document.activeElement.parentElement.id") == "replies"
    page.locator("#moves button").nth(2).wait_for()
    assert page.evaluate("document.activeElement.parentElement.id") == "replies"


def test_a_search_ends_at_its_limit_and_names_each_attack(visit):
    page = visit(queens.trace(4, limit=9), origin=1)
    said = []
    for _ in range(10):
        press(page, "ArrowRight")
        said.append(status(page))
    assert page.inner_text("#position-text") == "9/9"
    assert [said[1], said[2], said[5]] == [
        "Reject row 2, column 1: the queen on row 1, column 1 attacks it along column 1.",
        "Reject row 2, column 2: the queen on row 1, column 1 attacks it along the diagonal "
        "where row − column = 0.",
        "Reject row 3, column 2: the queen on row 2, column 3 attacks it along the diagonal "
        "where row + column = 5.",
    ]


@pytest.fixture
def embed(chromium):
    """Opens a page in a sandboxed frame. The host keeps its latest message of each kind."""
    host = chromium.new_page(reduced_motion="reduce")

    def open_frame(thing):
        host.set_content('<iframe sandbox="allow-scripts" width="1000" height="700"></iframe>')
        start = """page => {
            window.told = {};
            window.onmessage = ({ data }) => { told[data.qipan] = data; };
            document.querySelector("iframe").srcdoc = page;
        }"""
        host.evaluate(start, draw.html(thing))
        host.wait_for_function("() => told.height")
        return host, host.frames[1]

    yield open_frame
    host.close()


def send(host, kind, **fields):
    host.evaluate("message => frames[0].postMessage(message, '*')", {"qipan": kind, **fields})


@pytest.mark.parametrize("name", PAGES)
def test_the_state_that_a_frame_reports_opens_the_page_there(visit, embed, name):
    host, frame = embed(thing := PAGES[name]())
    for _ in range(2):
        frame.click("#next" if name == "cube" else "#step")
    press(host, *{"cube": ["l"], "game": ["ArrowDown"]}.get(name, []))
    host.wait_for_timeout(100)
    page = visit(thing, state=host.evaluate("told.state.state"))
    wait_for_text(page, "#status", status(frame))
    if name in ("game", "mate"):
        assert pieces(page) == pieces(frame) != occupied(xiangqi.Board(MATE))


def test_a_host_removes_stones_and_hears_of_taps(embed):
    host, frame = embed(inarow.Board((5, 5)))
    plain = canvas(frame)
    send(host, "stones", removed=[[0, 2, 2]], lines=[[[0, 0, 0], [0, 0, 4]]])
    wait_for_text(frame, "#legend", "line that is left")
    assert canvas(frame) != plain
    host.mouse.click(*middle(frame, "#view"))
    host.wait_for_function("() => told.pick")
    assert host.evaluate("told.pick.place") == [0, 2, 2]


def test_a_host_plays_on_the_map(embed):
    host, frame = embed(sparse(301, 201))
    send(host, "game", moves=["a0a7"], marks=["a7"])
    wait_for_text(frame, "#status", "from a0 to a7")
    send(host, "game", moves=["a0a2"])
    wait_for_text(frame, "#status", "from a0 to a2")
    canvas(frame)
    host.mouse.click(*middle(frame, "#view"))
    host.wait_for_function("() => told.pick")
    assert host.evaluate("told.pick.square") == "a1"
