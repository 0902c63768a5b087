"""`qipan draw`: a saved proof or board gives the picture of its answer."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from qipan import check, draw, g3, inarow, queens, xiangqi
from qipan.errors import InputError
from tests.draw.pictures import FIGURE7, MATE, labels

BOARDS = {
    "queens grid": (".Q..\n...Q\nQ...\n..Q.\n", queens.Verdict),
    "queens columns": ("1 3 0 2\n", queens.Verdict),
    "queens ones": ("0100\n0001\n1000\n0010\n", queens.Verdict),
    "queens puzzle": ("x...\n....\nQ...\n...#\n", queens.Puzzle),
    "queens json": ('{"n": 5, "queens": [[0, 1]]}', queens.Puzzle),
    "queens param": ("language ESSENCE' 1.0\nletting n = 5\nletting init = [[0,1]]", queens.Puzzle),
    "stones grid": ("oo.oo\no#ooo\n\nooooo\nooo.o\n", inarow.Verdict),
    "stones csv": ("1,1,0,1,1\n1,1,1,1,1\n", inarow.Verdict),
    "stones spreadsheet": ("sep=;\n1.0;0.0;1.0\n1.0;1.0;1.000e+00\n", inarow.Verdict),
    "stones solid list": ("2x3x4\n(0, 2, 1)\n", inarow.Verdict),
    "stones list": ("6x7\n(0, 2)\n(1, 4)\n", inarow.Verdict),
    "fen": (MATE + "\n", xiangqi.Game),
    "record": ("{中炮局}\n1. 炮二平五 马8进7\n", xiangqi.Game),
    "instance": (FIGURE7.read_text("utf-8"), g3.Reduction),
}


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_what_the_reader_changed_in_a_record_is_reported(qipan, tmp_path):
    (tmp_path / "game.pgn").write_text(f'[Title "黑先"]\n[FEN "{xiangqi.START_FEN}"]\n*', "utf-8")
    run = qipan("draw", "game.pgn", "--picture", "game.html")
    assert (run.status, "game.pgn: " in run.err and "Black" in run.err) == (0, True)


@pytest.mark.parametrize("suffix", ["svg", "html"])
@pytest.mark.parametrize(
    "command",
    [
        ("inarow", "solve", "7x8"),
        ("inarow", "solve", "3x5x5"),
        ("inarow", "density"),
        ("xiangqi", "solve", MATE),
    ],
    ids=lambda command: " ".join(command)[:20],
)
def test_a_saved_proof_gives_the_picture_of_its_answer(qipan, tmp_path, command, suffix):
    answer, again = tmp_path / f"answer.{suffix}", tmp_path / f"again.{suffix}"
    assert qipan(*command, "--proof", "proof.json", "--picture", answer).status == 0
    assert qipan("draw", "proof.json", "--picture", again).status == 0
    assert answer.read_bytes() == again.read_bytes()


def test_the_lines_drawn_add_up_to_the_bound(qipan):
    qipan("inarow", "solve", "13x17", "--proof", "proof.json")
    words = " ".join(labels(draw.svg(draw.load("proof.json"))))
    disjoint = int(words.partition(" disjoint lines")[0].split()[-1])
    laid_out = int(words.partition("so they need ")[2].partition(".")[0])
    assert disjoint + laid_out == 44


def test_a_false_proof_is_not_drawn(qipan, tmp_path):
    qipan("inarow", "solve", "6x7", "--proof", "proof.json")
    proof = json.loads((tmp_path / "proof.json").read_text())
    proof["claim"]["lower"] += 1
    run = qipan("draw", "-", "--picture", "false.svg", stdin=json.dumps(proof))
    assert (run.status, "is rejected" in run.err) == (1, True)
    assert not (tmp_path / "false.svg").exists()


@pytest.mark.parametrize(
    "command",
    [
        ("queens", "find", 6),
        ("inarow", "solve", "6x7"),
        ("xiangqi", "show", "start"),
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_an_answer_in_json_gives_the_board_that_the_command_prints(qipan, command):
    board = qipan("draw", "-", stdin=qipan(*command, "--json").out).out
    assert len(board.splitlines()) > 5
    assert board in qipan(*command).out


def test_answers_in_json_keep_their_moves_and_their_pattern(qipan, tmp_path):
    solved = qipan("xiangqi", "solve", MATE, "--json")
    (tmp_path / "mate.json").write_text(solved.out)
    assert list(map(str, draw.load("mate.json").moves)) == solved.record["line"]
    (tmp_path / "density.json").write_text(qipan("inarow", "density", "--json").out)
    assert "unit board, 5×5" in labels(draw.svg(draw.load("density.json")))


@pytest.mark.parametrize(("text", "kind"), BOARDS.values(), ids=BOARDS)
def test_the_content_tells_the_problem_however_the_file_was_saved(tmp_path, text, kind):
    path = tmp_path / "棋盘.txt"
    boards = set()
    for encoding, line_end in [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("gbk", "\r\n")]:
        path.write_text("\n" + text, encoding, newline=line_end)
        thing = draw.load(path)
        assert isinstance(thing, kind)
        boards.add(draw.text(thing))
    assert len(boards) == 1


def test_options_settle_what_a_grid_cannot_say(qipan):
    assert "stone" not in qipan("draw", "-", stdin="#..\n...\n...").out
    assert "fixed stone" in qipan("draw", "-", "--as", "inarow", stdin="#..\n...\n...").out
    assert "line that is left" not in qipan("draw", "-", stdin="ooo.").out
    assert "line that is left" in qipan("draw", "-", "-k", 3, stdin="ooo.").out


def test_a_fen_stands_in_for_a_file(qipan):
    assert qipan("draw", MATE).out == draw.text(xiangqi.Board(MATE)) + "\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ('{"shape": [6, 7', "malformed"),
        ('{"colour": 3}', "neither a proof"),
        ('{"fen": 3}', "no proof, board or record"),
        (json.dumps({"fen": xiangqi.START_FEN, "line": ["a0a9"]}), "a0a9"),
        ("ooo\noo\n", "ragged"),
        ("a shopping list", "no proof, board or record"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(qipan, text, cause):
    refusal = qipan("draw", "-", stdin=text).refusal
    assert refusal.startswith("qipan: standard input")
    assert cause in refusal


@settings(max_examples=60)
@given(st.sampled_from(list(BOARDS.values())[:-1]), st.integers(0, 60), st.text(max_size=3))
@pytest.mark.filterwarnings("ignore::qipan.errors.InputWarning")
def test_a_damaged_file_is_drawn_or_refused(tmp_path, board, place, damage):
    (path := tmp_path / "board").write_text(
        board[0][:place] + damage + board[0][place + 1 :], "utf-8"
    )
    with suppress(InputError, check.ProofError):
        assert draw.svg(draw.load(path)).startswith("<svg")
