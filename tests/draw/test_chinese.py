"""Pictures in Chinese: no English is left, no font is needed, and a move can be found."""

import re
import xml.etree.ElementTree as ET
from dataclasses import replace

import pytest

from qipan import draw, g3, inarow, queens, xiangqi
from qipan._core.language import speaking
from qipan._core.text import width
from qipan.draw._kit import glyphs
from qipan.draw._kit.layout import paragraph
from qipan.draw._xiangqi.shapes import BORDER, piece
from qipan.errors import InputError
from tests.draw.pictures import FIGURE7, MATE, SVG, labels, placement, removal, sparse, stamped
from tools import messages

THINGS = {
    "queens": lambda: placement(given=[(1, 4)], sums=[2], blocked=[(0, 1)]),
    "attack": lambda: queens.verify([0, 1, 2]),
    "many queens": lambda: queens.find(20_000),
    "search": lambda: queens.trace(4),
    "stones": lambda: inarow.solve("13x17", proof=True),
    "optima": lambda: inarow.optima("6x7"),
    "cube": lambda: removal((30, 3, 4)),
    "density": lambda: inarow.density(),
    "mate": lambda: xiangqi.solve(MATE),
    "book": lambda: xiangqi.judge([MATE], time=1),
    "vast": lambda: sparse(100, 100),
    "reduction": lambda: g3.reduce(g3.read_game(FIGURE7)),
}


@pytest.fixture(autouse=True)
def _chinese():
    with speaking("zh"):
        yield


@pytest.mark.parametrize("name", THINGS)
def test_no_picture_has_an_english_word(name):
    thing = THINGS[name]()
    page = draw.html(thing)
    seen = re.sub(r"<(script|style).*?</\1>|<kbd>\w+</kbd>|<[^>]*>", " ", page, flags=re.S)
    data = re.findall(r'"(?:label|meaning|comments)":(\[.*?\]|".*?")', page)
    data = "".join(data).encode().decode("unicode_escape")
    words = " ".join([draw.text(thing), *labels(draw.svg(thing)), seen, data])
    assert '<html lang="zh">' in page
    words = re.sub(r"\S+/\S+", " ", words)  # A FEN.
    assert set(re.findall(r"[A-Za-z]{3,}", words)) <= {"Qipan", "ready"}  # That is a variable.


def test_every_character_of_the_catalogues_has_an_outline():
    signs = set("".join(messages.all_translations().values())) - set("\n\b")
    box = glyphs.letter("□")
    # Only the terminal and the paper give formulas, and they have fonts.
    assert {sign for sign in signs if glyphs.letter(sign) == box} <= set("⌊⌋⌈⌉Λ")


def test_an_svg_draws_its_chinese_with_no_font():
    root = ET.fromstring(draw.svg(placement()))
    (title,) = (text for text in root.iter(f"{SVG}text") if text.text == "8 皇后")
    assert title.get("fill-opacity") == "0"
    paths = {path.get("d") for path in root.iter(f"{SVG}path")}
    assert {glyphs.letter(sign).path for sign in "皇后"} <= paths


def test_a_line_of_chinese_is_full_and_never_starts_with_punctuation():
    text = "取走 44 枚棋子，已是最少。" * 9
    for room in range(100, 200, 7):
        *lines, last = labels(paragraph(text, room, 13).document(""))
        assert "".join([*lines, last]).replace(" ", "") == text.replace(" ", "")
        assert not any(line[0] in "，。" for line in [*lines, last])
        assert all(room - 30 < glyphs.text_width(line, 13) <= room for line in lines)


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("fen", ["r2k5/9/9/9/9/9/9/9/9/4K2R1", "r1k4/7/7/7/7/7/7/3K1R1"])
@pytest.mark.parametrize(("turn", "letter", "sign"), [("w", "R", "俥"), ("b", "r", "車")])
def test_a_move_names_the_number_on_its_own_side_of_its_file(fen, flipped, turn, letter, sign):
    board = xiangqi.Board(f"{fen} {turn}")
    move = next(m for m in board.legal_moves if board.piece_at(m.from_square) == letter)
    number = xiangqi.write_move(board, move)[1]
    is_below = (turn == "w") != flipped

    lines = draw.text(board, flipped=flipped).splitlines()
    row, numbers = next(line for line in lines if sign in line), lines[-2 if is_below else 0]
    assert row == lines[-3 if is_below else 1]
    assert width(row.partition(sign)[0]) == width(numbers.partition(number)[0])

    svg = draw.svg(board, flipped=flipped)
    [[(row, column)]] = stamped(svg, piece(letter))
    (label,) = (text for text in ET.fromstring(svg).iter(f"{SVG}text") if text.text == number)
    assert float(label.get("x")) == pytest.approx(44 * (column + 0.5 + BORDER))
    assert (float(label.get("y")) > 44, row > 0) == (is_below, is_below)


def test_a_board_whose_moves_name_points_keeps_its_letters():
    assert {"a", "j", "9"} <= set(labels(draw.svg(sparse(10, 10))))
    assert {"a", "i", "10"} <= set(labels(draw.svg(sparse(9, 11))))
    book = xiangqi.judge([MATE], time=1)
    assert ">九<" in draw.html(book)
    assert ">九<" not in draw.html(replace(book, notation="iccs"))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_board_beside_wxf_moves_counts_from_each_sides_right(language):
    with speaking(language):
        board = draw.board(xiangqi.Board(), notation="wxf")
    assert "".join(re.findall(r">(\w)</text>", board)) == "123456789987654321"


def test_only_a_xiangqi_board_that_is_drawn_whole_is_flipped(qipan):
    assert qipan("draw", MATE, "--flip").out.splitlines()[1].startswith("0")
    for thing in (placement(), sparse(81, 20)):
        with pytest.raises(InputError, match="翻转"):
            draw.svg(thing, flipped=True)


def test_json_stays_english(qipan):
    answers = [qipan("draw", "-", "--json", "--lang", name, stdin="ooo.") for name in ("en", "zh")]
    assert answers[0].out == answers[1].out
