import copy
import json
import random

import pytest
from hypothesis import given, strategies as st

from qipan import xiangqi
from qipan.check import ProofError, verify
from qipan.check._explain.notation import chinese
from qipan.check._trusted.xiangqi.rules import Position

# One chariot holds the general to its last rank, Red waits a move, and the other mates.
FEN = "4k4/9/9/9/9/9/9/9/1R7/R2K5 w - - 0 1"
NODES = [
    {"move": "b1b8", "replies": {"e9f9": 1}},
    {"move": "d0d1", "replies": {"f9e9": 2}},
    {"move": "a0a9", "replies": {}},
]


def proof(fen=FEN, mate_in=3, nodes=NODES):
    return {
        "format": "qipan-proof",
        "version": 1,
        "kind": "mate",
        "claim": {"fen": fen, "mate_in": mate_in},
        "nodes": copy.deepcopy(nodes),
    }


def test_accepts_a_sound_proof_and_says_what_it_shows():
    verdict = verify(json.dumps(proof()))
    assert verdict.claim == {"fen": FEN, "mate_in": 3}
    assert verdict.statement().startswith("Red mates in at most 3 moves")
    assert "play b1b8" in verdict.explain()
    assert verdict.explain("zh").endswith("红方至多 3 步成杀。")


def test_leaving_no_move_is_mate_without_check():
    nodes = [{"move": "a9a1", "replies": {}}]
    verdict = verify(proof("r3k4/9/9/9/9/9/9/9/9/3K5 b", 1, nodes))
    assert verdict.statement().startswith("Black mates in at most 1 move,")


def test_a_mate_may_be_longer_than_the_interpreter_recurses():
    nodes = [NODES[0]]
    for index in range(1, 1202):
        move = "d0d1" if index % 2 else "d1d0"
        nodes.append({"move": move, "replies": {"f9e9" if index % 2 else "e9f9": index + 1}})
    nodes.append(NODES[2])
    assert verify(proof(mate_in=len(nodes), nodes=nodes)).claim["mate_in"] == 1203


def test_checks_a_wide_board():
    nodes = [{"move": "a0a3", "replies": {}}]
    assert verify(proof("149k150/1R298/300/R147K151 w palace=3x2", 1, nodes)).kind == "mate"


@pytest.mark.parametrize(
    ("index", "node", "cause"),
    [
        (0, {"move": "b1c8", "replies": {}}, r"nodes\[0\].move: 'b1c8' is not a legal move"),
        (0, {"move": "e9e8", "replies": {}}, "not a legal move"),
        (0, {"move": "b1b8", "replies": {}}, "e9f9 is not answered"),
        (0, {"move": "b1b7", "replies": {"e9f9": 1}}, "e9e8 is not answered"),
        (0, {"move": "b1b8", "replies": {"e9f9": 1, "e9d9": 1}}, "e9d9: is not a legal reply"),
        (0, {"move": "b1b7", "replies": {"e9f9": 2, "e9e8": 2}}, r"nodes\[2\].replies"),
        (1, {"move": "d0d1", "replies": {"f9e9": 0}}, "later node"),
        (1, {"move": "d0d1", "replies": {"f9e9": 1}}, "later node"),
        (1, {"move": "d0d1", "replies": {"f9e9": 3}}, "later node"),
        (1, {"move": "d0d1", "replies": {"f9e9": -1}}, "at least 0"),
        (0, {"move": "b1b8", "replies": {"e9f9": True}}, "must be an integer"),
        (1, {"move": "a0a9", "replies": {}}, r"nodes\[2\]: no reply leads here"),
        (2, {"move": "a0a8", "replies": {}}, "not answered"),
        (2, {"move": "a0a9"}, "is missing"),
        (2, {"move": "a0a9", "replies": []}, "must be an object"),
        (2, None, "must be an object"),
    ],
)
def test_names_the_damaged_node(index, node, cause):
    damaged = proof()
    damaged["nodes"][index] = node
    with pytest.raises(ProofError, match=cause):
        verify(damaged)


def test_a_node_stands_for_one_position():
    fen = "4k4/1R7/9/9/9/9/8p/9/9/R2K5 w"
    mate = {"move": "a0a9", "replies": {}}
    apart = [{"move": "d0d1", "replies": {"e9f9": 1, "i3i2": 2, "i3h3": 3}}, mate, mate, mate]
    assert verify(proof(fen, 2, apart)).kind == "mate"
    merged = [{"move": "d0d1", "replies": {"e9f9": 1, "i3i2": 1, "i3h3": 1}}, mate]
    with pytest.raises(ProofError, match="node 1 is another position"):
        verify(proof(fen, 2, merged))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mate_in": 2}, "longest path takes 3"),
        ({"mate_in": 4}, "longest path takes 3"),
        ({"mate_in": "3"}, "must be an integer"),
        ({"nodes": []}, "must hold from 1"),
        ({"fen": FEN.replace(" w", " b")}, "not a legal move"),
        ({"fen": FEN.replace("R2K5", "R3K4")}, "claim.fen: the generals face"),
        ({"fen": "50000/" * 9000 + "50000 w"}, "past the limit"),
        ({"fen": "1499k1500/" + "3000/c{3000}/" * 500 + "1498K1501 w"}, "steps"),
    ],
)
def test_refuses_a_false_or_costly_claim(change, cause):
    with pytest.raises(ProofError, match=cause):
        verify(proof(**change))


@given(st.data())
def test_no_changed_character_crashes_it_or_changes_the_length(data):
    text = json.dumps(proof())
    at = data.draw(st.integers(0, len(text) - 1))
    try:
        verdict = verify(
            text[:at] + data.draw(st.sampled_from('0129aefkR"{}[]- ')) + text[at + 1 :]
        )
    except ProofError:
        return
    assert verdict.claim["mate_in"] == 3


def test_the_chinese_explanation_writes_moves_as_the_library_does():
    board, choose, compared = xiangqi.Board(), random.Random(1).choice, 0
    for _ in range(150):
        position = Position(board.fen())
        for move in board.legal_moves:
            if (name := chinese(position, str(move))) != str(move):
                assert name == xiangqi.write_move(board, move, "chinese")
                compared += 1
        board.push(choose(board.legal_moves))
    assert compared > 3000
