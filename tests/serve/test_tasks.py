"""What the page is told is what the library says."""

import json

import pytest

from qipan import check, inarow, limits, xiangqi
from tests.serve.served import EXAMPLES, upload

pytestmark = pytest.mark.child_process

CHARIOTS = "4k4/9/9/9/9/9/9/9/9/RR1K5 w"
HORSE = "3k5/4a4/9/9/9/9/9/4N4/9/4K4 w"


def position(server, fen="", moves=(), lang="en", setup=None, **uses):
    question = {"fen": fen, "moves": moves, "ply": None, "flipped": False, "goes_on": True}
    return server.ask("xiangqi.position", question | {"setup": setup}, lang, **uses)


def read(server, *names):
    files = [upload((EXAMPLES / name).read_bytes(), name) for name in names]
    return server.ask("xiangqi.read", {"files": files})


def judged(server, fen):
    return server.ask("rulings.judge", {"fen": fen, "moves": [], "time": 600})


def written(server, job, book, name, lang="en"):
    uses = {"result": (job, "result"), "book": (book, "book")}
    return server.file(server.ask("rulings.write", {"name": name}, lang, **uses), name)


def puzzle(n, given=()):
    return {"puzzle": {"n": n, "given": given, "blocked": [], "sums": [], "differences": []}}


def stones(shape, k=5, **more):
    return {"question": {"shape": shape, "k": k, "empty": [], "fixed": []}, **more}


def test_a_record_goes_on_along_the_variation_that_was_entered(server):
    game = (read(server, "opening.pgn"), "1")
    view = position(server, moves=["h2e2"], game=game, lang="zh")["view"]
    assert (view["comment"], view["variations"]) == ("The central cannon.", ["h9g7", "h7e7"])
    view = position(server, moves=["h2e2", "h7e7"], game=game, lang="zh")["view"]
    assert [each["name"] for each in view["line"]] == [
        "炮二平五",
        "炮８平５",
        "马二进三",
        "马８进７",
    ]


def test_the_pgn_holds_the_record_and_the_moves_that_were_added(server):
    record = (read(server, "opening.pgn"), "1")
    assert position(server, moves=["b0c2"], game=record)["view"]["line"][0]["hasOthers"]
    question = {"fen": "", "moves": ["b0c2"], "ply": 0, "flipped": False, "form": "pgn"}
    job = server.ask("xiangqi.export", question, game=record)
    assert position(server, game=record)["view"]["variations"] == ["h2e2"]
    (game,) = xiangqi.read_games(server.file(job, "game.pgn"))
    assert ([str(node.move) for node in game.variations], len(game.moves)) == (["h2e2", "b0c2"], 6)


def test_a_position_that_is_being_set_up_gets_the_reason_why_it_cannot_be_played(server):
    facing = "/".join(["red", "....k....", *["........."] * 8, "....K...."])
    assert "face each other" in position(server, setup=facing)["view"]["fault"]
    apart = position(server, setup=facing.replace("red/....k", "black/...k."))["view"]
    assert apart["fen"].startswith("3k5/9/9/9/9/9/9/9/9/4K4 b")


@pytest.mark.parametrize(
    ("task", "question", "english", "chinese"),
    [
        ("xiangqi.move", {"fen": "", "moves": [], "text": "a0a5"}, "cannot go to a5", "不能"),
        ("xiangqi.read", {"files": [upload("hello", "a.pgn")]}, "a.pgn: no Xiangqi game", "没有"),
        ("queens.board", puzzle(limits.WORKBENCH_SIDE + 1), "past the limit of 64", "上限"),
        ("queens.board", puzzle("eight"), "must be a whole number", "整数"),
        ("stones.board", stones("6 by 7", removed=[]), "is not a shape", "尺寸"),
        ("g3.compile", {"text": 'red = ["x"]'}, "the key black is missing", "缺少"),
    ],
)
def test_bad_input_gets_the_librarys_message(server, task, question, english, chinese):
    assert english in server.ask(task, question)["view"]["error"]
    assert chinese in server.ask(task, question, "zh")["view"]["error"]


def test_a_judgement_comes_with_its_proof_and_pgn_in_both_languages(server):
    job = judged(server, CHARIOTS)
    assert job["view"]["finding"] == "Red wins, with mate in 2."
    assert "红" in server.watch(job, lang="zh")["view"]["finding"]
    assert check.verify(server.file(job, "proof.json")).claim["ruling"] == "win"
    for lang, move in [("en", "R9+8"), ("zh", "车九进八")]:
        pgn = written(server, job, job, "game.pgn", lang)
        assert next(xiangqi.read_games(pgn)).final().is_game_over()
        assert move in pgn.decode()


def test_each_moves_ruling_is_that_of_the_tables(server):
    moves = server.ask("moves.rule", {"fen": HORSE, "time": 600})["view"]["moves"]
    expected = xiangqi.decide(HORSE).to_dict()["moves"]
    assert {each["move"]: each["least"] for each in moves} == expected
    assert moves[0]["mateIn"] == xiangqi.judge(HORSE)[0].mate_in


@pytest.mark.parametrize("defence", [min, max])
def test_qipan_mates_against_any_defence(server, defence):
    start, board = judged(server, HORSE), xiangqi.Board(HORSE)
    while board.legal_moves:
        question = {"moves": [*map(str, board.move_stack)], "time": 600}
        view = server.ask("moves.reply", question, result=(start, "result"))["view"]
        board.push(view["move"])
        assert (view["gets"], len(board.move_stack) < 30) == ("win", True)
        if board.legal_moves:
            board.push(defence(board.legal_moves))
    assert board.outcome().winner == "red"


def test_qipan_defends_and_says_when_the_win_has_gone(server):
    fen = "3k5/4a4/1R7/9/9/9/9/9/9/4K4 w"
    start, rulings = judged(server, fen), xiangqi.decide(fen)
    blunder = next(move for move, ruling in rulings.moves.items() if ruling == "draw")
    for move, gets in [(rulings.move, "loss"), (blunder, "draw")]:
        question = {"moves": [str(move)], "time": 600}
        view = server.ask("moves.reply", question, result=(start, "result"))["view"]
        assert (view["had"], view["gets"]) == ("loss", gets)


def test_a_books_errata_are_the_librarys_and_point_at_their_moves(server):
    reading = read(server, "book.pgn")
    job = server.ask("rulings.book", {"time": 600}, book=(reading, "book"))
    rows, book = job["view"]["rows"], xiangqi.judge(EXAMPLES / "book.pgn", time=600)
    assert [[text for text, _ in row["errata"]] for row in rows] == [j.errata("wxf") for j in book]
    assert job["view"]["tally"] == book.tally()
    for text, flaw in (note for row in rows for note in row["errata"] + row["remarks"]):
        assert flaw is None or text.startswith(f"{flaw['ply'] // 2 + 1}. ")
    assert len(list(xiangqi.read_games(written(server, job, reading, "corrected.pgn")))) == 4
    for name in ("corrected.pgn", "table.csv", "report.html"):
        assert "R8=6 gives up the win" in written(server, job, reading, name).decode()
        assert "车八平六 错失胜机" in written(server, job, reading, name, "zh").decode()


def test_a_book_that_is_stopped_keeps_what_was_judged(server):
    text = f"{CHARIOTS} ; easy\n{xiangqi.START_FEN} ; hopeless\n"
    book = (server.ask("xiangqi.read", {"files": [upload(text)]}), "book")
    job = server.start("rulings.book", {"time": 600}, book=book)
    job = server.watch(job, lambda job: job["view"] and job["view"]["rows"])
    assert "cut short" not in " ".join(job["view"]["tally"])
    job = server.stop(job)
    assert "cut short" in " ".join(job["view"]["tally"])
    assert (job["status"], [row["ruling"] for row in job["view"]["rows"]]) == ("stopped", ["win"])
    assert b"easy" in written(server, job, book[0], "table.csv")


def test_queens_are_completed_counted_and_refuted(server):
    nauck = server.ask("queens.read", {"files": [upload((EXAMPLES / "nauck.txt").read_text())]})
    question = {"puzzle": nauck["view"]["puzzle"]}
    assert {27, 33} < set(server.ask("queens.complete", question)["view"]["queens"])
    assert server.ask("queens.count", question)["view"]["count"] == "2"
    assert server.ask("queens.count", puzzle(8))["view"]["count"] == "92"
    corner = server.ask("queens.complete", puzzle(6, [0]))
    assert server.ask("check.verify", proof=(corner, "proof.json"))["view"]["valid"]


def test_the_lines_that_are_left_are_joined_into_rows(server):
    view = server.ask("stones.board", stones("2x7", removed=["7", "9"]))["view"]
    assert (view["lines"], view["allLines"], view["runs"]) == (3, 6, [[0, 6]])
    assert view["through"][:7] == [1, 2, 3, 3, 3, 2, 1]
    narrow = server.ask("stones.board", stones("2x2", 2, removed=[]))["view"]
    assert len(narrow["runs"]) == narrow["lines"] == 6


def test_a_search_that_is_stopped_gives_its_best_board(server):
    job = server.start("stones.solve", stones("11x11x11", 4, time=600))
    job = server.stop(server.watch(job, lambda job: job["view"]))
    assert (job["status"], job["view"]["optimal"]) == ("stopped", False)
    assert len(job["view"]["removed"]) == int(job["view"]["upper"])
    assert inarow.verify(
        inarow.Board((11, 11, 11), 4), removed=inarow.Cells((11, 11, 11), job["view"]["removed"])
    )


def test_a_solution_is_written_up_in_the_pages_language(server):
    solution = (server.ask("stones.solve", stones("6x7", time=600)), "result")
    for form, lang, words in [("html", "en", "exactly 8"), ("tex", "zh", "最少取子数恰为 8")]:
        job = server.ask("stones.paper", {"form": form}, lang, result=solution)
        assert words in server.file(job, f"paper.{form}").decode()


def test_a_game_of_g3_is_played_to_mate(server):
    board = (server.ask("g3.compile", {"text": (EXAMPLES / "figure7.toml").read_text()}), "result")
    uses = {"result": board, "game": (board[0], "game")}
    before = server.ask("g3.play", {"side": "black", "acts": []}, **uses)["view"]
    assert sum(before["values"].values()) == 1
    after = server.ask("g3.play", {"side": "black", "acts": ["/attack"]}, **uses)["view"]
    assert (after["winner"], "legal" in after) == ("black", False)


def test_a_forged_proof_is_rejected_with_the_reason(server):
    proof = inarow.solve("7x8", proof=True).proof
    proof["claim"]["lower"] += 1
    with pytest.raises(check.ProofError) as refusal:
        check.verify(proof)
    view = server.ask("check.verify", {"files": [upload(json.dumps(proof))]})["view"]
    assert view == {"valid": False, "reason": str(refusal.value)}
