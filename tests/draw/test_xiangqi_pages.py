"""A game's tree, a mate to defend and a large board, driven in Chromium."""

import random
import re
from pathlib import Path

import pytest

from qipan import draw, g3, xiangqi
from qipan.draw._xiangqi import defences
from qipan.xiangqi import Board, Game, Move, Square
from tests.draw.pictures import FIGURE7, HOSTILE, MATE, sparse
from tests.draw.reader import canvas, drag, occupied, pieces, press, spot, status, wait_for_text

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]
CLASSIC = ROOT / "examples" / "classic.fen"
CCBRIDGE = ROOT.parent / "shared/data/xiangqi/records/ccbridge.cbr"


def tree():
    game = Game(tags={"Red": "许银川", "Black": HOSTILE, "Result": "1-0", "Date": "????.??.??"})
    cannon = game.add("h2e2")
    cannon.add_line(["h9g7", "h0g2", "i9h9"])
    cannon.add("h7e7", "顺炮").add("h0g2")
    cannon.add("h7e7").add("e2e6", "too greedy").mark = "?"
    cannon.add("b7e7")
    return game


def after(*moves, fen=xiangqi.START_FEN):
    board = Board(fen)
    for move in moves:
        board.push(move)
    return occupied(board)


def test_a_variation_is_entered_and_left(visit):
    page = visit(tree())
    press(page, "ArrowRight", "ArrowRight")
    page.click("#variations button[value=h7e7]")
    assert (pieces(page), status(page)) == (after("h2e2", "h7e7"), "Black plays 炮８平５.\n顺炮")
    press(page, "ArrowRight", "ArrowDown")
    assert status(page) == "Red plays 炮五进四?. Check!\ntoo greedy"
    assert page.locator(".check").count() == 1
    page.click("#leave")
    assert pieces(page) == after("h2e2", "h7e7", "h0g2")
    press(page, "Escape", "End")
    assert pieces(page) == occupied(tree().final())
    assert page.get_attribute("#leave", "aria-disabled") == "true"


def test_a_move_is_clicked_and_the_players_are_named(visit):
    page = visit(tree())
    page.click("#moves >> text=马二进三")
    assert pieces(page) == after("h2e2", "h9g7", "h0g2")
    assert page.locator("#moves [data-note='1/3']").inner_text() == "马８进７"
    assert page.locator("#tags dd").all_inner_texts() == ["许银川", HOSTILE, "Red wins"]


@pytest.mark.skipif(not CCBRIDGE.exists(), reason="needs the shared records")
@pytest.mark.filterwarnings("ignore::qipan.errors.InputWarning")
def test_a_real_record_opens_at_its_last_variation(visit):
    game = draw.load(CCBRIDGE)
    nodes, line = list(game.walk()), []
    for ply, node in nodes:
        line[ply:] = [node.move]
    assert pieces(visit(game, state=str(len(nodes)))) == after(*line)


def test_the_keys_reach_every_move_and_comment_of_a_record(visit):
    game = tree()
    walk = """() => {
        const key = (key) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        const seen = [];
        const explore = () => {
            if (document.getElementById("step").ariaDisabled === "true") return;
            key("ArrowRight");
            const count = Math.max(1, document.getElementById("variations").children.length);
            for (let each = 0; each < count; each++) {
                seen.push(document.getElementById("status").textContent);
                explore();
                key("ArrowDown");
            }
            key("ArrowLeft");
        };
        explore();
        return seen;
    }"""
    comments = [text.partition("\n")[2] for text in visit(game).evaluate(walk)]
    assert comments == [node.comment.rstrip() for _, node in game.walk()]


def test_a_board_too_large_for_a_glance_keeps_its_variations(visit):
    game = Game(sparse(31, 14))
    game.add("a0a1")
    game.add("a0b0", "sideways")
    page = visit(game)
    press(page, "ArrowRight", "ArrowDown")
    assert status(page).endswith("sideways")


def labels_of_every_defence(page, board):
    """Each defence's label, with the position that it leads to."""
    buttons = "buttons => buttons.map(b => [b.value, b.querySelector('small').textContent])"
    name = re.match(r"Red plays (\w+)", status(page))[1]
    board.push(name)
    for reply, label in page.locator("#replies button").evaluate_all(buttons):
        board.push(reply)
        yield label, board.copy(stack=False)
        page.locator(f"#replies button[value={reply}]").dispatch_event("click")
        wait_for_text(page, "#status", "Red plays")
        yield from labels_of_every_defence(page, board)
        press(page, "ArrowLeft")
        board.pop()
    board.pop()


@pytest.mark.parametrize("seconds", [600, 0])
def test_a_defence_has_its_true_length_or_says_at_most(visit, monkeypatch, seconds):
    monkeypatch.setattr(defences, "_SECONDS", seconds)
    solution = xiangqi.solve(CLASSIC, checks_only=True, shortest=True)
    page = visit(solution, state="0")
    excess = []
    for label, board in labels_of_every_defence(page, Board(solution.fen)):
        truth = xiangqi.solve(board, checks_only=True, shortest=True).mate_in
        excess.append(int(label.split()[-1]) - truth)
        assert label == f"mate in {truth}" or ("at most" in label and not seconds)
    assert (min(excess), max(excess) > 0) == (0, not seconds)


@pytest.mark.parametrize("flipped", [False, True])
def test_a_piece_is_dragged_and_a_refusal_gives_its_reason(visit, flipped):
    solution = xiangqi.solve(CLASSIC, checks_only=True, shortest=True)
    page = visit(solution, state="0", flipped=flipped)
    assert "Check!" in status(page)
    for move, reason in [
        ("i6i5", "leaves the general in check from Red's chariot"),
        ("g1g5", "cannot jump"),
        ("e2e5", None),
    ]:
        before = status(page)
        drag(page, *(spot(page, square) for square in Move.parse(move)))
        assert reason in status(page) if reason else status(page) == before
        assert pieces(page) == after(solution.line[0], fen=solution.fen)
    drag(page, *(spot(page, square) for square in solution.line[1]))
    wait_for_text(page, "#status", "Red plays")
    assert len(page.locator("#moves button").all()) == 3


def test_a_defence_is_played_on_the_board_by_keyboard(visit):
    solution = xiangqi.solve(MATE, shortest=True)
    page = visit(solution, state="0")
    press(page, "Tab")
    here = Square(0, 0)
    for square in solution.line[1]:
        across, up = square.file - here.file, square.rank - here.rank
        keys = ["ArrowRight"] * across + ["ArrowLeft"] * -across
        press(page, *keys, *["ArrowUp"] * up, *["ArrowDown"] * -up, "Enter")
        here = square
    wait_for_text(page, "#status", "Red plays")
    assert page.locator("#moves button").count() == 3


def test_a_finger_drags_a_piece(visit):
    solution = xiangqi.solve(MATE, shortest=True)
    page = visit(solution, state="0", phone=True)
    touches = page.context.new_cdp_session(page)
    start, end = (dict(zip("xy", spot(page, at), strict=True)) for at in solution.line[1])
    for kind, fingers in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.locator("#moves button").nth(2).wait_for()


def test_the_pages_reasons_agree_with_the_rules(visit):
    chance, cases = random.Random(20), []
    for fen in (xiangqi.START_FEN, "1b1ak2n/1c5r/p2p3p/8/P3P2P/R5C1/N1BK1A2 w palace=4x2 river=4"):
        board = Board(fen)
        for ply in range(60):
            if not (legal := board.legal_moves):
                break
            if ply % 4 == 0 or board.is_check():
                setting = {name: getattr(board, name) for name in ("files", "ranks", "palace")}
                setting |= {"river": board.river, "turn": board.turn.value}
                men = [(str(at), str(piece)) for at, piece in board.piece_map().items()]
                cases.append(((setting, men), sorted(map(str, legal))))
            board.push(chance.choice(legal))
    page, files = visit(Board()).context.new_page(), draw.web_files()
    page.route(
        "**/*",
        lambda route: route.fulfill(
            body=files.get(name := route.request.url.rpartition("/")[2], ""),
            content_type="text/javascript" if name else "text/html",
        ),
    )
    page.goto("http://localhost/")
    legal_moves = """async (boards) => {
        const { illegality } = await import("./rules.js");
        const { sideOf, squareName } = await import("./squares.js");
        return boards.map(([setting, men]) => {
            const board = { ...setting, pieces: new Map(men) };
            const points = Array.from({ length: board.files * board.ranks }, (_, at) =>
                squareName({ file: at % board.files, rank: Math.floor(at / board.files) }));
            return men.filter(([, letter]) => sideOf(letter) === board.turn).flatMap(([from]) =>
                points.filter((to) => !illegality(board, from, to)).map((to) => from + to)).sort();
        });
    }"""
    boards, expected = zip(*cases, strict=True)
    assert page.evaluate(legal_moves, list(boards)) == list(expected)


@pytest.mark.parametrize("phone", [False, True])
def test_the_view_of_the_last_move_holds_the_mate(visit, phone):
    replay = g3.reduce(g3.read_game(FIGURE7)).demo()
    page, final = visit(replay, phone=phone), replay.game().final()
    wait_for_text(page, "#status", "is to move")
    press(page, "End")
    canvas(page)
    seen = """view => {
        const { left, top, width, height } = view.getBoundingClientRect();
        const names = new Set();
        for (let y = 0; y < height; y += 1) for (const x of [0, width - 1]) look(x, y);
        for (let x = 0; x < width; x += 1) look(x, height / 2);
        for (let y = 0; y < height; y += 1) look(width / 2, y);
        function look(x, y) {
            const place = { clientX: left + x, clientY: top + y };
            view.dispatchEvent(new PointerEvent("pointermove", place));
            names.add(document.getElementById("pointed").textContent.split(":")[0]);
        }
        return [...names].filter((name) => /^[a-z]+\\d+$/.test(name));
    }"""
    files, ranks = zip(*map(Square.parse, page.locator("#view").evaluate(seen)), strict=True)
    for file, rank in (final.general(final.turn), *replay.moves[-1]):
        assert min(files) <= file <= max(files)
        assert min(ranks) <= rank <= max(ranks)
