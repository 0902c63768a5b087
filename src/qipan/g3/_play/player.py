"""Playing one side of a compiled board."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from qipan import limits
from qipan._core.arguments import one_of
from qipan._core.language import Message
from qipan._core.pickles import public
from qipan.errors import InputError, LimitError
from qipan.g3._compile.compiled import Compiled
from qipan.g3._encoding.model import Model, following
from qipan.g3._game import SIDES, Game, opponent, side_name
from qipan.g3._machine.reading import read_machine
from qipan.g3._play.racer import Racer
from qipan.g3._solve import Table
from qipan.xiangqi import Board, Move


@public
class Player:
    """Wins every won game on the board and holds every drawn one, against any legal play.

    Give it each position of one game in which it is to move, and play the move that it returns.
    It solves the game first, and so raises `LimitError` past `limits.G3_SOLVE_VARIABLES`. A game
    from `encode` may have any size if `model` satisfies its formula: that is a SAT solver's output
    file, or the true literals as numbers. Raises `InputError` if it does not.
    """

    def __init__(self, reduction: Compiled, side: str, *, model: Model | None = None) -> None:
        one_of(side, "side", SIDES)
        if not isinstance(reduction, Compiled):
            raise InputError(
                Message(
                    "expected a Reduction, as reduce returns, not {reduction!r:.40}",
                    reduction=reduction,
                )
            )
        self.side = side
        self._game = reduction.game
        self._choose = _strategy(reduction.game, model)
        self._machine = read_machine(reduction.board)
        self._racer = Racer(self._machine, side)

    def opponent(self) -> "Player":
        """A fresh player of the other side, made without solving the game again."""
        other = copy(self)
        other.side = opponent(self.side)
        other._racer = Racer(self._machine, other.side)
        return other

    @property
    def moves_left(self) -> int | None:
        """In a race, its moves up to its deciding check, if nothing holds it up."""
        return self._racer.moves_left

    def move(self, board: Board) -> Move:
        """Its move in `board`, which is left as it is. Raises `InputError` if it has none."""
        if board.turn != self.side or not board.legal_moves:
            raise InputError(
                Message("{side} has no move to make in this position", side=side_name(self.side))
            )
        racer = self._racer
        if not racer.is_racing:
            values = racer.values(board)
            true = frozenset(
                name for name, value in zip(self._game.variables, values, strict=True) if value
            )
            position = replace(self._game, true=true, to_move=self.side)
            if racer.is_attacked(board):
                racer.run_clock()
            elif position.loses(opponent(self.side)) or not position.owned(self.side):
                racer.attack(board)
            else:
                return racer.flip(board, self._game.variables.index(self._choose(position)))
        return racer.move(board)


def _strategy(game: Game, model: Model | None) -> Callable[[Game], str | None]:
    if model is not None:
        return following(game, model)
    if (count := len(game.variables)) > limits.G3_SOLVE_VARIABLES:
        raise LimitError(
            Message(
                "playing solves the game, and the board's {count} variables are past the limit of "
                "{limit}: for a formula, give a satisfying assignment with --model",
                count=count,
                limit=limits.G3_SOLVE_VARIABLES,
            )
        )
    table = Table(game)
    return lambda position: table.solution(position).move
