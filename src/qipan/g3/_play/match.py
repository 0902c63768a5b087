"""Whole games on a compiled board: the strategy against itself, or against anyone."""

from collections.abc import Callable, Iterable

from qipan._core.language import Message
from qipan._core.pickles import public
from qipan.errors import InputError
from qipan.g3._compile.compiled import Compiled
from qipan.g3._encoding.model import Model
from qipan.g3._game import SIDES
from qipan.g3._play.narrator import Narrator
from qipan.g3._play.player import Player
from qipan.xiangqi import Move


def self_play(compiled: Compiled, model: Model | None = None) -> Narrator:
    """To checkmate, or to the first repeated position."""
    red = Player(compiled, "red", model=model)
    players = {"red": red, "black": red.opponent()}
    narrator = Narrator(compiled)
    board = narrator.board
    seen: set[int] = set()  # Counting repetitions would go through the whole game at each ply.
    while board.legal_moves and board.key not in seen:
        seen.add(board.key)
        move = players[board.turn].move(board)
        narrator.push(move, (players["red"].moves_left, players["black"].moves_left))
    return narrator


@public
class Match:
    """A game against Qipan, as `play` hands it to the opponent. Its methods act for the opponent.

    Attributes:
        board: the position, to be read and not changed.
        game: the G3 game on the board.
        side: the side that Qipan plays.
    """

    def __init__(
        self,
        reduction: Compiled,
        side: str,
        watch: Callable[["Match"], object] | None = None,
        model: Model | None = None,
    ) -> None:
        self._player = Player(reduction, side, model=model)
        self._helper = self._player.opponent()._racer
        self._narrator = Narrator(reduction)
        self._watch = watch or (lambda match: None)
        self._at_rest = True
        self.board, self.game, self.side = self._narrator.board, reduction.game, side

    @property
    def values(self) -> dict[str, bool]:
        """Each variable, as the board has it now."""
        return dict(zip(self.game.variables, self._helper.values(self.board), strict=True))

    @property
    def note(self) -> str:
        """What the last move did, or nothing if it went on with what its side was doing."""
        return self._narrator.notes[-1] if self._narrator.notes else ""

    @property
    def is_racing(self) -> bool:
        """Whether the opponent has left the rest of its moves to `attack` or `defend`."""
        return self._helper.is_racing

    def push(self, move: Move | str) -> None:
        """Play any move. Raises as `Board.push` does, and `InputError` out of turn."""
        self._check_turn()
        self.board.push(move)  # An illegal move is refused here, with its reason.
        self._record(self.board.pop())

    def flip(self, name: str) -> None:
        """Move a variable's elephant. Raises `InputError` if it is not the opponent's to move."""
        if name not in self.game.owned(self._helper.side):
            raise InputError(Message("{name} is not yours to flip", name=name))
        self.push(self._helper.flip(self.board, self.game.variables.index(name)))

    def attack(self) -> None:
        """Have an attack played out. Raises `InputError` if a race was begun by hand."""
        self._check_at_rest()
        self._helper.attack(self.board)

    def defend(self) -> None:
        """Have the clock run. Raises `InputError` without an attack, or if begun by hand."""
        self._check_at_rest()
        if self._player.moves_left is None:
            raise InputError(Message("there is no attack to defend against"))
        self._helper.run_clock()

    def _check_turn(self) -> None:
        if self.board.turn == self.side:
            raise InputError(Message("it is not your move"))

    def _check_at_rest(self) -> None:
        self._check_turn()
        if not self._at_rest:
            raise InputError(
                Message("you have begun the race by hand: only single moves can go on with it")
            )

    def _run(self, opponent: Callable[["Match"], bool]) -> None:
        board = self.board
        self._watch(self)
        while board.legal_moves:
            if board.turn == self.side:
                self._record(self._player.move(board))
            elif self.is_racing:
                self._record(self._helper.move(board))
            elif not opponent(self):
                return

    def _record(self, move: Move) -> None:
        mover = self.board.turn
        red, black = ((self._player if s == self.side else self._helper).moves_left for s in SIDES)
        self._narrator.push(move, (red, black))
        if mover != self.side and not self.note.startswith("sets"):
            self._at_rest = False
        self._watch(self)


def against_moves(moves: Iterable[Move | str]) -> Callable[[Match], bool]:
    """An opponent that takes each of `moves` only when its turn has come."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise InputError(
            Message("an opponent is a list of moves or a function, not {moves!r:.40}", moves=moves)
        )
    waiting = iter(moves)

    def act(match: Match) -> bool:
        if (move := next(waiting, None)) is None:
            return False
        try:
            match.push(move)
        except InputError as error:
            raise type(error)(
                Message(
                    "ply {number}: {error}", number=len(match.board.move_stack) + 1, error=error
                )
            ) from None
        return True

    return act
