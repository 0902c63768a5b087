"""`qipan g3 play` for a person."""

from collections.abc import Iterator

from qipan._core.language import tr
from qipan._core.text import printable
from qipan._core.words import listed
from qipan.errors import InputError
from qipan.g3 import Match
from qipan.xiangqi import Color


class Person:
    """The opponent at the keyboard."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines

    def __call__(self, match: Match) -> bool:
        """Acts on one line, and says whether to go on."""
        values = (f"{name}={int(value)}" for name, value in match.values.items())
        print(*values, "> ", end="", flush=True)
        text = next(self._lines, "/quit")
        if text.lower() == "/quit":
            print()
            return False
        try:
            _obey(match, text)
        except InputError as error:
            print(printable(error))
        return True


def _obey(match: Match, text: str) -> None:
    folded = [name for name in match.game.variables if name.casefold() == text.casefold()]
    if text.lower() == "/attack":
        match.attack()
    elif text.lower() == "/defend":
        match.defend()
    elif text.lower() == "/moves":
        print(*match.board.legal_moves)
    elif folded:
        match.flip(text if text in folded else folded[0])
    elif text:
        match.push(text)


def narrate(match: Match) -> None:
    board, mover = match.board, match.board.turn.opponent.title()
    if not (moves := board.move_stack):
        _introduce(match)
    elif match.note or not match.is_racing:
        print(
            tr("{mover} plays {move}: {note}", mover=mover, move=moves[-1], note=match.note)
            if match.note
            else tr("{mover} plays {move}", mover=mover, move=moves[-1])
        )
    if not board.legal_moves:
        print(tr("{mover} wins after {plies:,} plies.", mover=mover, plies=len(moves)))


def _introduce(match: Match) -> None:
    size, game = match.board.files, match.game
    print(
        tr(
            "You are {side}, on a {size}x{size} board.",
            side=Color(match.side).opponent.title(),
            size=size,
        )
    )
    for side in Color:
        owned, formula = (
            listed(game.owned(side)) or tr("owns::nothing"),
            game.formula_text(side) or tr("attacked::never"),
        )
        print(
            tr(
                "{side} owns {owned}, and can be attacked when: {formula}",
                side=side.title(),
                owned=owned,
                formula=formula,
            )
        )
    print(
        tr(
            "Type a variable's name to flip it, or any move on the board, such as {example}.",
            example=match.board.legal_moves[0],
        )
    )
    print(" ", tr("/attack  attack, and play the race out     /moves  list the legal moves"))
    print(" ", tr("/defend  run the clock against an attack   /quit   stop"))
