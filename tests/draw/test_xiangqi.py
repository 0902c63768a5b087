import base64
import unicodedata
import zlib

import numpy as np
import pytest

from qipan import draw, limits
from qipan.draw._xiangqi.overview import TONE_OF_CELL, overview
from qipan.draw._xiangqi.shapes import piece
from qipan.draw._xiangqi.terrain import Terrain
from qipan.errors import LimitError
from qipan.xiangqi import Board, Game, Solution, solve
from tests.draw.pictures import MATE, labels, sparse, stamped


def screen_width(line):
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in line)


@pytest.mark.parametrize("board", [Board(), sparse(30, 12), sparse(3000, 200)])
def test_chinese_pieces_line_up(board):
    lines = [line for line in draw.text(board).splitlines() if not line.startswith("Shown")]
    assert len(set(map(screen_width, lines))) == 1
    assert "將" in lines[0]


def test_the_river_runs_where_the_position_says():
    lines = draw.text(Board("4k4/9/9/9/9/9/9/9/9/3K5 w 0 1 river=3")).splitlines()
    assert [line[0] for line in lines[6:9]] == ["3", " ", "2"]


@pytest.mark.parametrize("board", [Board(), sparse(31, 14)])
def test_every_piece_stands_on_its_point(board):
    svg = draw.svg(board)
    for letter in set(board.piece_map().values()):
        points = {(board.ranks - 1 - rank, file) for file, rank in board.pieces(letter)}
        assert stamped(svg, piece(letter)) == [points]


def test_a_game_shows_both_ends_and_its_moves():
    game = Game(tags={"Title": "中炮"})
    game.add_line(["h2e2", "h9g7", "h0g2"])
    svg = draw.svg(game)
    assert stamped(svg, piece("C")) == [{(7, 1), (7, 7)}, {(7, 1), (7, 4)}]
    assert [text.split()[0] for text in labels(svg)[-2:]] == ["1.", "2."]
    assert "炮二平五" in labels(svg)[-2]
    assert game.moves == tuple(game.final().move_stack)


def test_a_lone_piece_survives_in_the_overview_of_a_vast_board():
    board = sparse(1000, 500)
    uri, block = overview(Terrain.of(board), 100)
    data = base64.b64decode(uri.partition(",")[2])
    pixels = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    image = np.frombuffer(pixels, np.uint8).reshape(50, 101)[:, 1:]
    assert block == 10
    assert np.argwhere(image == TONE_OF_CELL["R"]).tolist() == [[49, 0], [49, 49]]
    assert np.argwhere(image == TONE_OF_CELL["k"]).tolist() == [[0, 49]]


def test_a_page_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_POINTS", 9_999)
    with pytest.raises(LimitError, match=r"\.svg or \.png"):
        draw.html(sparse(100, 100))


def test_only_a_mate_is_called_one():
    assert "Red mates in 4" in labels(draw.svg(solve(MATE, shortest=True)))
    assert "No mate was found." in labels(draw.svg(Solution(MATE, "unknown")))
    none = Solution(MATE, "none", checks_only=True)
    assert "There is no forced mate by checks." in labels(draw.svg(none))


def test_a_picture_of_the_main_line_says_what_it_leaves_out():
    note = "Only the main line is shown: the record also has 1 variation."
    for board, picture in ((Board(), draw.svg), (sparse(90, 20), draw.html)):
        game = Game(board)
        game.add("a0a1")
        assert note not in picture(game)
        game.add("a0a2")
        assert note in picture(game)
