"""Strategies are forged at random on small boards, cycles and all, and judged by a plain solver."""

import random
from functools import cache

import pytest

from qipan import check, xiangqi
from qipan._core.deadline import Deadline
from qipan.check import ProofError, verify
from qipan.xiangqi import Board, Color, _strategies as strategies

# Each is small enough to list, and has chariots that can check for ever.
TINY = [
    "1k1/r2/3/2R/K2 w - - 0 1 palace=3x2",
    "k2/1r1/1P1/2R/2K b - - 0 1 palace=3x1",
]


def key(board):
    return " ".join(board.fen().split()[:2])


@cache
def graph(fen):
    """Each position's board, and where its moves lead."""
    boards, edges, waiting = {}, {}, [Board(fen)]
    while waiting:
        board = waiting.pop()
        if key(board) not in boards:
            boards[key(board)], edges[key(board)] = board, {}
            for move in board.legal_moves:
                (after := board.copy(stack=False)).push(move)
                edges[key(board)][move] = key(after)
                waiting.append(after.copy(stack=False))
    return boards, edges


@cache
def won_by(fen, side):
    """Positions that `side` wins, each with a winning move if it is its turn: μX.νY.μZ."""
    boards, edges = graph(fen)
    own = {name for name, board in boards.items() if board.turn == side}
    checked = {name for name, board in boards.items() if board.is_check()}
    won, moves = set(), {}
    while True:
        stay = set(own)
        while True:
            found = dict.fromkeys(won)
            while True:
                more = {}
                for name in own - found.keys():
                    for move, after in edges[name].items():
                        goal = found.keys() if after in checked else stay
                        if all(
                            r in won or (r in checked and r in goal) for r in edges[after].values()
                        ):
                            more[name] = move
                if not more:
                    break
                found |= more
            if found.keys() == stay:
                break
            stay = set(found)
        if stay == won:
            return won | {n for n in boards.keys() - own if set(edges[n].values()) <= won}, moves
        moves |= {name: move for name, move in found.items() if move}
        won = stay


def truth(fen, board):
    if key(board) in won_by(fen, board.turn)[0]:
        return "win"
    return "loss" if key(board) in won_by(fen, board.turn.opponent)[0] else "draw"


def claim(board, ruling):
    return {"fen": board.fen(), "ruling": ruling, "rules": ["check"]}


def chooser(fen, side, rng, slips):
    """Wins what is won, and keeps out of what is lost. When it slips, it only does the second."""
    edges, best, lost = graph(fen)[1], won_by(fen, side)[1], won_by(fen, side.opponent)[0]

    def choose(board):
        moves = edges[key(board)]
        if not moves:
            return None
        if key(board) in best and rng.random() >= slips:
            return best[key(board)]
        return rng.choice([move for move in moves if moves[move] not in lost] or list(moves))

    return choose


def with_numbers(found, count, rng):
    """As a forger would: the true numbers where there are any, and else a guess."""
    written = (strategies.winning if count == 2 else strategies.holding)(found)
    spread = rng.choice([1, 3, 1000])
    return written or {
        ranks: [move, *(rng.randrange(spread) for _ in range(count))]
        for ranks, (move,) in strategies.plain(found).items()
    }, written is not None


@pytest.mark.parametrize("fen", TINY)
def test_a_ruling_passes_only_if_it_is_true(fen):
    rng, passed, refused = random.Random(fen), set(), 0
    boards = list(graph(fen)[0].values())
    for board in rng.sample(boards, 30):
        for ruling in ("win", "loss", "draw"):
            sides = {"win": [board.turn], "loss": [board.turn.opponent], "draw": list(Color)}[
                ruling
            ]
            try:
                unfolded = [
                    strategies.unfold(
                        board, side, chooser(fen, side, rng, rng.choice([0, 0.3])), Deadline()
                    )
                    for side in sides
                ]
            except strategies.TooLargeError:
                continue
            written, sound = zip(
                *(with_numbers(each, 3 - len(sides), rng) for each in unfolded), strict=True
            )
            proof = strategies.proof_of(
                "ruling", claim(board, ruling), **dict(zip(sides, written, strict=True))
            )
            if all(sound):
                assert verify(proof).claim["ruling"] == truth(fen, board)
                passed.add(ruling)
            else:
                with pytest.raises(ProofError, match=r"for ever|go round"):
                    verify(proof)
                refused += 1
    assert refused
    assert {"win", "loss"} & passed


def test_a_win_by_the_ban_alone_has_a_proof():
    board = Board("k2/2R/2P/2r/2K w - - 0 1 palace=3x1")
    choose = chooser(TINY[1], Color.RED, random.Random(1), 0)
    found = strategies.unfold(board, Color.RED, choose, Deadline())
    assert xiangqi.decide(board).result == "draw"  # There is no mate.
    proof = strategies.proof_of("ruling", claim(board, "win"), red=strategies.winning(found))
    assert "Red wins" in verify(proof).explain()


def test_a_draw_has_a_proof():
    board = Board("3k5/9/9/9/9/9/9/9/9/4K4 w")
    both = {
        side: strategies.holding(
            strategies.unfold(board, side, lambda b: b.legal_moves[0], Deadline())
        )
        for side in Color
    }
    assert "和棋" in verify(strategies.proof_of("ruling", claim(board, "draw"), **both)).explain(
        "zh"
    )


def no_mate(fen, checks_only):
    board = Board(fen)
    found = strategies.unfold(
        board, Color.BLACK, lambda b: b.legal_moves[0], Deadline(), checks_only
    )
    claimed = {"fen": fen, "checks_only": checks_only}
    return strategies.proof_of("no-mate", claimed, defence=strategies.plain(found))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda proof: proof["defence"].popitem(), "is not answered"),
        (lambda proof: proof["claim"].update(checks_only=False), "is not answered"),
        (lambda proof: proof["claim"].update(checks_only=1), "true or false"),
        (
            lambda proof: proof["defence"].update({"3k5/9/9/9/9/9/9/9/9/4K4": ["d9e9"]}),
            "not a legal",
        ),
        (lambda proof: proof["defence"].update({"3k5/9/9/9/9/9/9/9/9/3K5": ["d9e9"]}), "face each"),
        (lambda proof: proof["defence"].update({"k2/2K": ["a1b1"]}), "another size"),
    ],
)
def test_a_proof_of_no_mate_must_be_closed(spoil, cause):
    proof = no_mate("3k5/9/9/4N4/9/9/9/9/9/5K3 w", True)
    assert "cannot force mate by checks" in verify(proof).explain()
    spoil(proof)
    with pytest.raises(ProofError, match=cause):
        verify(proof)


def survives(board, moves):
    """The defender's entries against every mate in `moves`, or None."""
    entries = {}
    for attack in board.legal_moves:
        board.push(attack)
        held = {} if moves == 1 and board.legal_moves else None
        for reply in board.legal_moves if moves > 1 else ():
            ranks = board.fen().split()[0]
            board.push(reply)
            rest = survives(board, moves - 1)
            board.pop()
            if rest is not None:
                held = rest | {ranks: [str(reply), moves - 1]}
                break
        board.pop()
        if held is None:
            return None
        entries |= {k: v for k, v in held.items() if v[1] > entries.get(k, [0, 0])[1]}
    return entries


def test_shortest_is_confirmed_and_cannot_be_forged():
    fen = "4k4/9/9/9/9/9/9/9/9/RR1K5 w"
    proof = xiangqi.solve(fen, shortest=True).proof
    length = proof["claim"]["mate_in"]
    proof["claim"]["shortest"] = True
    proof["defence"] = survives(Board(fen), length - 1)
    assert check.verify(proof).claim["shortest"]

    slow = {"move": "a0a1", "replies": {}}  # A wasted move, and then the same kind of mate.
    board = Board(fen)
    board.push("a0a1")
    nodes = [slow]
    for reply in board.legal_moves:
        board.push(reply)
        rest, offset = xiangqi.solve(board, shortest=True).proof["nodes"], len(nodes)
        slow["replies"][str(reply)] = offset
        nodes += [n | {"replies": {r: i + offset for r, i in n["replies"].items()}} for n in rest]
        board.pop()
    board.pop()
    forged = proof | {"claim": {"fen": board.fen(), "mate_in": 3}, "nodes": nodes}
    assert "shortest" not in verify(forged).claim
    forged["claim"]["shortest"] = True
    for left in (0, 1, 2):
        forged["defence"] = {}
        for attack in board.legal_moves:
            board.push(attack)
            forged["defence"][board.fen().split()[0]] = [str(board.legal_moves[0]), left]
            board.pop()
        with pytest.raises(ProofError, match=r"does not hold|mates|not answered"):
            verify(forged)


def test_the_solvers_limit_is_the_checkers():
    assert strategies.MOST_POSITIONS == check.limits.STRATEGY_POSITIONS
