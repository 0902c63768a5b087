"""A checked ruling in words."""

from collections.abc import Iterator

from qipan.check._explain.say import Say
from qipan.check._explain.strategies import listed
from qipan.check._trusted.fields import Field
from qipan.check._trusted.xiangqi.strategy import read_position


def explain(proof: Field, say: Say) -> Iterator[str]:
    claim = proof["claim"]
    start = read_position(claim["fen"])
    if claim["ruling"].text() == "draw":
        yield say(
            "Each side has a move in each position of its list, and every reply leads to the list "
            "again. After its own check, the number in brackets never rises, and falls unless the "
            "reply checks too. So it is never mated, and never has to check for ever alone.",
            "双方各有一张局面表：表中每个局面都有一着可走，对方无论如何应着，所得局面仍在表中。"
            "己方将军之后，括号中的数不会增大，且对方若不还将，此数必减小。"
            "所以该方既不会被杀，也不必单方长将。",
        )
        for side, heading in (("red", say("Red:", "红方：")), ("black", say("Black:", "黑方："))):
            yield heading
            yield from listed(proof[side], start, side == "red", say)
        return
    yield say(
        "The winner has a move in each position below, and every reply leads to one of them again. "
        "The first number in brackets never rises, and falls unless the reply checks. The pair "
        "falls after each of the winner's checks. So play ends in mate, or else the loser checks "
        "for ever and the winner does not.",
        "胜方在下列每个局面中都有一着可走，对方无论如何应着，所得局面仍在其中。"
        "括号中的第一个数不会增大，且对方若不将军，此数必减小；胜方每次将军之后，这对数必减小。"
        "所以结局不是成杀，就是对方单方长将。",
    )
    red = start.red_to_move == (claim["ruling"].text() == "win")
    yield from listed(proof["red" if red else "black"], start, red, say)
