"""Kind `ruling`: win, loss or draw for the side to move, when perpetual check is banned.

A side without a legal move loses. Endless play is lost by a side that checks with every move from
some point on, unless the other does too. Otherwise it is drawn.
"""

from qipan.check._trusted.fields import Field
from qipan.check._trusted.proved import Pace, Proved
from qipan.check._trusted.xiangqi.strategy import Strategy, brief, read_position

_SIDES = {True: "red", False: "black"}


def check(proof: Field, pace: Pace) -> Proved:
    claim = proof["claim"]
    start, ruling = read_position(claim["fen"]), claim["ruling"].text()
    claim["ruling"].require(ruling in ("win", "loss", "draw"), "must be win, loss or draw")
    claim["rules"].require(claim["rules"].value == ["check"], 'must be ["check"]')
    if ruling == "draw":
        for red, side in _SIDES.items():
            _check_holds(Strategy(proof[side], start, red, 1, pace))
        english, chinese = "neither side can force a win", "双方都不能强行取胜，应为和棋"
    else:
        red = start.red_to_move == (ruling == "win")
        _check_wins(Strategy(proof[_SIDES[red]], start, red, 2, pace))
        english = f"{_SIDES[red].title()} wins, whatever the defence"
        chinese = f"无论对方如何应着，{'红' if red else '黑'}方必胜"
    return Proved(
        {"fen": claim["fen"].text(), "ruling": ruling, "rules": ["check"]},
        f"Proved: from {brief(claim['fen'])}, {english}. Perpetual check is banned; "
        "chases and limits on moves are not considered.",
        f"已证明：在局面 {brief(claim['fen'])} 中，{chinese}。长将判负；不考虑长捉和自然限着。",
    )


def _check_wins(strategy: Strategy) -> None:
    """The first number never rises, and falls at a reply that does not check. So in endless play
    the loser checks for ever. The pair falls after the winner's checks, so the winner does not.
    """
    strategy.require_start()
    for entry, later in strategy.steps():
        falls = later.numbers[0] <= entry.numbers[0] - (not later.in_check)
        entry.field.require(falls, "lets the loser go round without checking")
        if entry.gives_check:
            entry.field.require(later.numbers < entry.numbers, "lets the winner check for ever")


def _check_holds(strategy: Strategy) -> None:
    """After the holder's check the number never rises, and falls at a reply that does not check.
    So the holder checks for ever only if the other side does.
    """
    strategy.require_start()
    for entry, later in strategy.steps():
        if entry.gives_check:
            falls = later.numbers[0] <= entry.numbers[0] - (not later.in_check)
            entry.field.require(falls, "lets its side check for ever")
