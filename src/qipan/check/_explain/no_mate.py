"""A checked proof that there is no mate, in words."""

from collections.abc import Iterator

from qipan.check._explain.say import Say
from qipan.check._explain.strategies import listed
from qipan.check._trusted.fields import Field
from qipan.check._trusted.xiangqi.strategy import read_position


def explain(proof: Field, say: Say) -> Iterator[str]:
    if proof["claim"].flag("checks_only"):
        yield say("Only the attacker's checks count as moves.", "攻方只许走将军的着法。")
    yield say(
        "The defender has a legal move in each position below. Every move of the attacker's, from "
        "the start or after one of those, leads to one of these positions again.",
        "在下列每个局面中，守方都有合法的应着。攻方从初始局面或这些应着之后无论怎样走，"
        "所得局面仍在其中。",
    )
    start = read_position(proof["claim"]["fen"])
    yield from listed(proof["defence"], start, not start.red_to_move, say)
