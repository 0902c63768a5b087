import copy
import pickle
import random

import pytest
from hypothesis import given, settings, strategies as st

from qipan.errors import InputError, LimitError
from qipan.xiangqi import NOTATIONS, START_FEN, Board, Game, read_games, read_position, write_games

OPENING = "h2e2 h9g7 h0g2"
ENDING = "3k5/4a4/9/9/4N4/9/9/9/9/4K4 w - - 0 1"
CANNONS = '[FEN "3k5/9/9/4C4/9/9/4C4/9/9/4K4 w"]\n'


def read(text, encoding="utf-8", **options):
    return list(read_games(text.encode(encoding), **options))


def line(game):
    return " ".join(map(str, game.moves))


def tree(game):
    return [(ply, node.move, node.comment, node.mark) for ply, node in game.walk()]


@pytest.mark.parametrize(
    "text",
    [
        "1. 炮二平五 马８进７ 2. 马二进三",
        "1.炮二平五马８进７2.马二进三",
        "１．炮二平五　马８进７；好棋\n２、马二进三！　１－０",
        "1. 炮2平5 马8进7 2. 马2进3 *",
        "炮二平五\n马８进７\n马二进三\n红胜",
        "着法：炮二平五 马８进７ 马二进三（红优）",
        "1. 炮二平五* 马８进７m 2. 马二进三 红先胜",
        "1. 炮二平五，马８进７；2. 马二进三。",
        "炮二平五；马８进７；马二进三",
        "1. C2=5 h8+7 ; P7+1 is usual too\n2. H2+3",
        "FORMAT WXF\nRED a;;;\n/* b */\nSTART{\n 1. C2.5 H8+7 !!2. N2+3\n}END",
        "1. H2-E2 H9-G7 2. H0-G2 1/2-1/2",
        "h2e2,h9g7,h0g2",
        "1. h3e3 h10g8 2. h1g3",
        "1. Che2 {+0.1/7} Hg7 $1 2. Hg2",
        "1. Che3 Hg8 2. Hg3",
        '[Event "a"][Red "b"] 1. h2e2 h9g7 2. h0g2',
        '[Event "a"]\n1. 炮二平五\n{一\n[二]\n}\n1.  马８进７\n2. 马二进三 *\n=====\nhttp://a.b/c\n完',
        "对 局 记 录\n-----\n红  方：甲  黑  方：乙\n棋谱  红方  黑方\n"
        "1. 炮二平五 马８进７\n2. 马二进三\n\n由某网生成",
        "position startpos moves h2e2 h9g7 h0g2",
        f"{START_FEN}, h2e2 h9g7 h0g2, 1-0",
        f"FEN ：{START_FEN}\n1. 炮二平五 马８进７\n这是屏风马的开始\n2. 马二进三",
    ],
)
def test_reads_the_ways_people_write_a_game(text):
    (game,) = read(text)
    assert (game.start, line(game)) == (START_FEN, OPENING)


def test_reads_big5():
    (game,) = read('[Event "順炮"]\n1. 炮二平五 馬８進７ 2. 馬二進三', "big5")
    assert (game.title, line(game)) == ("順炮", OPENING)


def test_the_encoding_may_show_only_late_in_a_file():
    games = read('[Event "a"]\r\n1. h2e2 {' + "x\r\n" * 50_000 + '}\r\n[Event "顺炮"]', "gbk")
    assert games[0].variations[0].comment == "\n".join("x" * 50_000)
    assert games[1].title == "顺炮"


def test_a_tag_may_hold_unescaped_signs():
    (game,) = read('[Event "the "Five Rams" cup"]\n[Site "C:\\"]')
    assert game.tags == {"Event": 'the "Five Rams" cup', "Site": "C:\\"}


def test_keeps_details_comments_and_marks():
    (game,) = read("标题：试局\n红  方：甲   黑  方：乙\n结果：红胜\n前言\n1. 炮二平五!? {急，攻}")
    assert game.tags == {"Title": "试局", "Red": "甲", "Black": "乙", "Result": "1-0"}
    assert (game.comment, tree(game)[0][2:]) == ("前言", ("急，攻", "!?"))


@pytest.mark.parametrize(
    "text", ["1. ... h9g7 2. h2e2", "1. 马８进７ 2. 炮二平五", "1... H8+7 C2=5"]
)
def test_black_may_begin_though_the_fen_says_red(text):
    (game,) = read(f'[FEN "{START_FEN}"]\n{text}')
    assert (game.board().turn, line(game)) == ("black", "h9g7 h2e2")


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ('[Event "a"]\n1. h2e2\n[Event "b"]\n1. h2e2', ["a", "b"]),
        ('[Event "a"]\n*\n[Event "b"]\n*', ["a", "b"]),
        ("1. h2e2 h9g7 2. h0g2\n\n1. c3c4 1-0\n1. h2e2", [None] * 3),
        ("标题：a\n1. 炮二平五\n标题：b\n1. 炮二平五", ["a", "b"]),
        (f'[EVENT "a"]\n[FEN "{ENDING}"]\n\n[EVENT "b"]\n[FEN "{ENDING}"]', ["a", "b"]),
        (
            f"# list\n{ENDING} ; a b\n第2局 {ENDING}\n{ENDING}\n{ENDING} c",
            ["a b", "第2局", None, "c"],
        ),
    ],
)
def test_splits_a_file_into_games(text, titles):
    assert [(game.index, game.title) for game in read(text)] == list(enumerate(titles))


def test_later_play_settles_an_ambiguous_move():
    (game,) = read(CANNONS + "1. C5=1 K4+1 2. C1+6")
    assert line(game) == "e3i3 d9d8 i3i9"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. 炮二平五 马８进７\n2. 马二进五", r"move 2 \(Red\), line 2: '马二进五' is illegal"),
        ("1. 炮二平五 马８进６", r"move 1 \(Black\), line 1: '马８进６' is illegal"),
        ("1. 炮二平五 马８进７\n2. 马２进３", "'马２进３' is illegal: it is written as Black's"),
        ("1. h2e2 (1. h2g3) h9g7", r"move 1 \(Red, in a variation\), line 1: 'h2g3' is illegal"),
        (CANNONS + "1. C5=1 K4+1", "'C5=1' is ambiguous: it fits e3i3 and e6i6"),
        (CANNONS + "1. C5=1 K4+2", "'K4\\+2' is illegal"),
        ("1. 炮二平五 马８进７\n2. 好棋", "move 2, line 2: '好棋' is not a move"),
        ("炮二平五\n马８进十", "'马８进十' is not a move"),
        ("h2e2\nxx h9g7 h0g2", "'xx' is not a move"),
        ('[Event "a"]\n1. h2e2\nnonsense', "'nonsense' is not a move"),
        ("1. h2e2 1-0\nh9h7", "'h9h7' is illegal"),
        ("1. h2e2 { h9g7", "comment is not closed"),
        ("1. h2e2 (1. c3c4", "variation is not closed"),
        ("1. h2e2 ) h9g7", "closes no variation"),
        ('[FEN "3k5/9\n1. h2e2', "tag .* is not closed"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
        ("4x4/9/9/9/9/9/9/9/9/4K4 w", "'x', which is no piece"),
    ],
)
def test_a_fault_is_never_passed_over(text, message):
    with pytest.raises(InputError, match=f"^game 1: .*{message}"):
        read(text)


def test_nesting_has_a_limit():
    assert len(read("h2e2" + " (h2e2" * 200 + ")" * 200)[0].variations) == 201
    with pytest.raises(LimitError):
        read("h2e2" + " (h2e2" * 5000 + ")" * 5000)


def test_reading_can_go_on_past_bad_games():
    errors = []
    text = '[Event "a"]\n1. h2g3\n[Event "b"]\n1. h2e2 {\n[Event "c"]\n1. h2e2'
    (game,) = read(text, on_error=errors.append)
    assert (game.index, game.title) == (2, "c")
    assert ["game 1" in str(errors[0]), "game 2" in str(errors[1])] == [True, True]


def test_games_come_before_the_file_has_been_read(monkeypatch):
    class Endless:
        def read(self, size):
            return b'[Event "a"]\n1. h2e2\n' * (size // 20)

    monkeypatch.setattr("sys.stdin", type("Input", (), {"buffer": Endless()}))
    assert line(next(read_games("-"))) == "h2e2"


def test_a_position_is_a_fen_or_a_file(tmp_path):
    wide = "n{14}kn{15}/30/30/30/30/15K14 b - - 3 9 palace=5x2 river=2"
    (tmp_path / "宽.fen").write_text(f"{wide}\n{ENDING}", encoding="utf-16")
    assert read_position(tmp_path / "宽.fen").fen() == read_position(wide).fen() == wide
    assert read_position("start") == Board()
    with pytest.raises(InputError, match="cannot read games/missing"):
        read_position("games/missing")


def random_game(rng, fen):
    game = Game(fen, {"Event": 'a "b"] 1. \\', "Result": "0-1"}, "开局\n [一]")
    for _ in range(5):
        board, node = game.board(), game
        while (moves := board.legal_moves) and len(board.move_stack) < 40:
            known = node.variations and rng.random() < 0.8
            move = rng.choice(node.variations).move if known else rng.choice(moves)
            node = node.add(move, rng.choice(["", "", "（好）; 1-0", "两\n行"]))
            node.mark = rng.choice(["", "", "!", "?! $4"])
            board.push(move)
    return game


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize(
    "fen",
    [
        START_FEN,
        "5k3/9/3P5/3P1P1P1/5P3/2p6/2p1p4/2p1p4/9/4K4 b - - 0 14",
        "r{7}7k15/30/30/30/30/15K7C{7} w",
    ],
)
def test_pgn_reads_back(tmp_path, notation, fen):
    games = [random_game(random.Random(seed), fen) for seed in range(2)]
    assert write_games(games, tmp_path / "a.pgn", notation=notation, encoding="gbk") == 2
    for game, again in zip(games, read_games(tmp_path / "a.pgn"), strict=True):
        assert (again.start, again.comment, tree(again)) == (game.start, game.comment, tree(game))
        assert again.tags.items() >= game.tags.items()


def test_pgn_has_the_layout_that_xiangqi_programs_expect():
    game = Game(tags={"Red": "甲"})
    game.add_line(OPENING.split()).comment = "{好}"
    game.add_line(["h2e2", "h7e7"])
    assert game.pgn().splitlines() == [
        *('[Game "Chinese Chess"]', '[Event ""]', '[Red "甲"]', '[Result "*"]'),
        *('[Format "Chinese"]', "", "1. 炮二平五 马８进７", " (1... 炮８平５)"),
        *("2. 马二进三", "{｛好｝}", "*"),
    ]


def test_a_long_game_can_be_pickled_and_copied():
    game = Game(tags={"Event": "a"})
    game.add_line(["b0c2", "b9c7", "c2b0", "c7b9"] * 500)
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert (twin.title, twin.moves) == ("a", game.moves)


WORDS = (
    *("1.", "2.", "...", "h2e2", "h9g7", "炮二平五", "C2=5", "Hg7", "1-0", "好", "----", "START{"),
    *"(){};*!\n\n\n",
    *("/*", "[Event", '[Event "a"]', "标题：", ENDING),
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_any_mixture_gives_games_that_read_back_or_an_error(words):
    errors = []
    games = read(" ".join(words), on_error=errors.append)
    assert games or errors
    for game in games:
        (again,) = read(game.pgn())
        assert (again.start, again.moves) == (game.start, game.moves)


def test_a_comment_that_names_a_side_may_end_a_variation():
    game = Game()
    game.add("h2e2", "红先手")
    game.add("b2e2", "红先手")
    assert tree(*read(game.pgn())) == tree(game)
