"""The public board: the rules, with notation, editing and the end of a game."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from qipan._core.language import Message
from qipan._core.pickles import public
from qipan._core.results import Drawable
from qipan.errors import InputError
from qipan.xiangqi._base_board import BaseBoard
from qipan.xiangqi._notation.reading import parse_move
from qipan.xiangqi._pieces import InvalidMoveError, Move, MoveLike, Outcome, Piece, SquareLike
from qipan.xiangqi._repetition import judge


@public
class Board(BaseBoard, Drawable):
    """A position on a board of any size, and the moves played from its start.

    A square is text such as `"h2"`, or a file and a rank. A move is a `Move`, two squares, or text
    in any notation: `"h2e2"`, `"炮二平五"`, `"C2=5"` or `"Che2"`.

    A `fen` that cannot be played raises an `InputError` that names the square. Editing, though, may
    pass through such positions. The pieces and the FEN can then still be read, `is_valid` is false,
    and whatever needs the rules raises that error. An edit forgets the moves played.
    """

    # Moves in any notation.

    @property
    def legal_moves(self) -> list[Move]:
        """A new list, in order of the first square and then the second, rank by rank.

        `in` takes a move in any notation. Once the board has changed, only the two squares can
        name a move of the old list, and other text raises `InputError`.
        """
        moves = _LegalMoves(map(self._moves.__getitem__, self._position.legal_moves()))
        moves.board, moves.key = self, self._position.key()
        return moves

    def _code_of(self, move: MoveLike) -> int:
        if not isinstance(move, str):
            return self._geometry.code_of(move)
        try:
            squares = Move.parse(move)
        except InvalidMoveError:
            squares = None
        if squares is None:
            return self._geometry.code_of(parse_move(self, move))
        if not (move.islower() or self.is_legal(squares)):
            with suppress(InputError):  # SAN such as R1a2 also reads as two squares.
                squares = parse_move(self, move)
        return self._geometry.code_of(squares)

    # The end of the game.

    def is_game_over(self) -> bool:
        """Whether there is an `outcome`."""
        return self.outcome() is not None

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. A third repetition is judged by the Asian rules."""
        if not self._position.has_legal_move():
            return Outcome("checkmate" if self.is_check() else "stalemate", self.turn.opponent)
        return judge(self) if self.repetitions() >= 3 else None

    # Editing.

    def set_piece_at(self, square: SquareLike, piece: str | None) -> None:
        """Put a piece, given by its FEN letter, in place of what is there. None empties the point.

        Raises `InputError` for a square off the board, or a letter that is no piece.
        """
        index = self._geometry.index_of(square)
        letter = "." if piece is None else Piece(piece)
        self._edit()[index] = ord(letter)

    def remove_piece_at(self, square: SquareLike) -> Piece | None:
        """Empty a point, and return what stood there. Raises `InputError` off the board."""
        piece = self.piece_at(square)
        self.set_piece_at(square, None)
        return piece

    def clear_board(self) -> None:
        """Remove every piece, the generals too."""
        self._edit()[:] = b"." * (self.files * self.ranks)

    def is_valid(self) -> bool:
        """Whether the position can be played. If not, `legal_moves` raises the reason."""
        try:
            self._require_playable()
        except InputError:
            return False
        return True

    def mirror(self) -> Self:
        """A board with the colours and the turn exchanged, and the ranks in reverse order."""
        board = self.copy(stack=False)
        board._edit()[:] = b"".join(reversed(self._rows())).swapcase()
        board._geometry = self._geometry._replace(river=self.ranks - self.river)
        board.turn = self.turn.opponent
        return board

    def flip_horizontal(self) -> Self:
        """A board with left and right exchanged. Raises `InputError` if palaces are off centre."""
        if (self.files - self.palace[0]) % 2:
            raise InputError(
                Message(
                    "a palace {palace} wide is off centre on {files} files, so the board has no "
                    "image with left and right exchanged",
                    palace=self.palace[0],
                    files=self.files,
                )
            )
        board = self.copy(stack=False)
        board._edit()[:] = b"".join(row[::-1] for row in self._rows())
        return board


class _LegalMoves(list[Move]):
    """A list whose `in` reads text, as long as the board still has the position listed."""

    __slots__ = ("board", "key")
    board: Board
    key: int

    def __contains__(self, move: object) -> bool:
        return super().__contains__(move if type(move) is Move else self._read(move))

    def _read(self, move: Any) -> Move | None:
        board = self.board
        is_current = board.is_valid() and board.key == self.key
        try:
            return board._moves[(board._code_of if is_current else board._geometry.code_of)(move)]
        except InputError as error:
            if not is_current and isinstance(error, InvalidMoveError) and isinstance(move, str):
                raise InputError(
                    Message(
                        "{move!r:.40} cannot be read: the board has changed since the list was "
                        "made",
                        move=move,
                    )
                ) from None
            return None

    def __reduce__(self) -> tuple[type, tuple[Iterable[Move]]]:
        return list, (tuple(self),)
