"""A position and the moves that led to it: all that notation and the repetition rules need."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Self

from qipan import limits
from qipan._core.arguments import one_of, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message, template
from qipan.errors import InputError
from qipan.xiangqi import _rules
from qipan.xiangqi._fen import START_FEN, Setup, read_fen, write_fen
from qipan.xiangqi._geometry import DEFAULT_PALACE, STANDARD, Geometry, moves_by_code
from qipan.xiangqi._pieces import (
    Color,
    IllegalMoveError,
    Move,
    MoveLike,
    Piece,
    Square,
    SquareLike,
)

# In the order of the kernels' piece codes.
_LETTERS = ".KABNRCP.kabnrcp"
_PIECES = [None if letter == "." else Piece(letter) for letter in _LETTERS]
_TURNS = Color.RED, Color.BLACK
template("a side has more moves than the limit of 1,000,000")  # The kernel raises it.
_LARGEST_SHOWN = 2500


class _Played(NamedTuple):
    """A move, and what is needed to take it back."""

    code: int
    captured: int
    halfmove_clock: int
    key: int


class BaseBoard:
    """The part of `Board` that knows a move only by its two squares."""

    def __init__(self, fen: str = START_FEN) -> None:
        self._set_up(read_fen(fen))
        self._require_playable()

    @classmethod
    def from_grid(
        cls,
        grid: bytes | bytearray | memoryview,
        files: int,
        ranks: int,
        *,
        turn: Color = Color.RED,
        palace: tuple[int, int] = DEFAULT_PALACE,
        river: int | None = None,
    ) -> Self:
        """A board from one byte a point, a FEN letter or `.`, rank by rank from Red's edge.

        Raises `InputError` if the grid does not fit the shape, or cannot be played.
        """
        geometry = Geometry.checked(files, ranks, palace, river)
        try:
            points = grid if isinstance(grid, bytes) else memoryview(grid).tobytes()
        except TypeError:
            raise InputError(Message("a grid must be bytes, not {grid!r:.40}", grid=grid)) from None
        if len(points) != geometry.files * geometry.ranks:
            raise InputError(
                Message(
                    "a grid of {size:,} bytes is not a {files}x{ranks} board",
                    size=len(points),
                    files=files,
                    ranks=ranks,
                )
            )
        if stray := points.translate(None, _LETTERS.encode())[:1]:
            raise InputError(
                Message(
                    "{stray!r} on {square} is no piece",
                    stray=stray,
                    square=geometry.square(points.index(stray)),
                )
            )
        board = cls.__new__(cls)
        board._set_up(Setup(points, geometry, Color.BLACK if _is_black(turn) else Color.RED))
        board._require_playable()
        return board

    def _set_up(self, setup: Setup) -> None:
        self._geometry = setup.geometry
        self._moves = moves_by_code(setup.geometry)
        self._stack: list[_Played] = []
        self._halfmove_clock = setup.halfmove_clock
        self._first_ply = 2 * (max(setup.fullmove_number, 1) - 1) + (setup.turn is Color.BLACK)
        # The points of a position that has not been found playable yet. After that: None.
        self._draft: bytes | bytearray | None = setup.grid

    @cached_property
    def _position(self) -> "_rules._Position":
        """The kernel, made from the draft when the rules are first needed."""
        assert self._draft is not None
        geometry, grid = self._geometry, bytes(self._draft)
        geometry.check_places(grid)
        kernel = _rules.StandardPosition if geometry == STANDARD else _rules.LargePosition
        shape = geometry.files, geometry.ranks, *geometry.palace, geometry.river
        position = kernel(grid, *shape, self.turn is Color.BLACK, Deadline())
        self._check_waiting_side(position)
        self._draft = None
        return position

    def _require_playable(self) -> None:
        _ = self._position

    def _check_waiting_side(self, position: "_rules._Position") -> None:
        black = self.turn is Color.BLACK
        waiting = position.general(not black)
        if attackers := position.attackers(waiting, black):
            square, general = map(self._geometry.square, (min(attackers), waiting))
            if min(attackers) == position.general(black):
                raise InputError(
                    Message(
                        "the generals on {square} and {general} face each other",
                        square=square,
                        general=general,
                    )
                )
            raise InputError(
                Message(
                    "it is {side}'s move, but the {other} {piece} on {general} is in check from "
                    "{square}",
                    side=self.turn.lower(),
                    other=self.turn.opponent.lower(),
                    piece=Piece("K" if black else "k").name,
                    general=general,
                    square=square,
                )
            )

    def _edit(self) -> bytearray:
        """Go back to a draft, and return its points to be changed."""
        if not isinstance(self._draft, bytearray):
            self._draft = bytearray(self.grid())
            vars(self).pop("_position", None)
            self._first_ply += len(self._stack)
            self._stack = []
        return self._draft

    # The board's shape and state.

    @property
    def files(self) -> int:
        """The board's width."""
        return self._geometry.files

    @property
    def ranks(self) -> int:
        """The board's height."""
        return self._geometry.ranks

    @property
    def palace(self) -> tuple[int, int]:
        """Each palace's width and height. Its first file is `(files - width) // 2`."""
        return self._geometry.palace

    @property
    def river(self) -> int:
        """Red's half is the ranks below this."""
        return self._geometry.river

    @property
    def is_standard(self) -> bool:
        """Whether this is the 9×10 board with the usual palaces and river."""
        return self._geometry == STANDARD

    @property
    def turn(self) -> Color:
        """The side to move. Setting it is an edit, and raises `InputError` for what is no side."""
        return _TURNS[(self._first_ply + len(self._stack)) % 2]

    @turn.setter
    def turn(self, color: Color) -> None:
        if (black := _is_black(color)) != (self.turn is Color.BLACK):
            self._edit()
            self._first_ply += 1 if black else -1

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture."""
        return self._halfmove_clock

    @property
    def fullmove_number(self) -> int:
        """The number of the move to be made. It rises after Black's."""
        return (self._first_ply + len(self._stack)) // 2 + 1

    @property
    def key(self) -> int:
        """A 64-bit hash of the pieces and the side to move. It may change between releases."""
        return self._position.key()

    # Pieces.

    def piece_at(self, square: SquareLike) -> Piece | None:
        """The piece on a point, or None. Raises `InputError` off the board."""
        index = self._geometry.index_of(square)
        if self._draft is None:
            return _PIECES[self._position.at(index)]
        return _PIECES[_LETTERS.index(chr(self._draft[index]))]

    def piece_map(self) -> dict[Square, Piece]:
        """Every piece by its square, rank by rank from Red's edge."""
        return {
            self._geometry.square(match.start()): Piece(match[0].decode())
            for match in re.finditer(rb"[^.]", self.grid())
        }

    def pieces(self, piece: str) -> list[Square]:
        """Where the pieces with this FEN letter stand. Raises `InputError` for no such piece."""
        matches = re.finditer(Piece(piece).encode(), self.grid())
        return [self._geometry.square(match.start()) for match in matches]

    def general(self, color: Color) -> Square:
        """Where a side's general stands. Raises `InputError` for what is no side."""
        return self._geometry.square(self._position.general(_is_black(color)))

    def attackers(self, color: Color, square: SquareLike) -> list[Square]:
        """The pieces of `color` that could capture an enemy on `square`, pinned or not.

        Raises `InputError` off the board.
        """
        found = self._position.attackers(self._geometry.index_of(square), _is_black(color))
        return [self._geometry.square(index) for index in sorted(found)]

    def checkers(self) -> list[Square]:
        """The pieces that give check."""
        return self.attackers(self.turn.opponent, self.general(self.turn))

    # Moves.

    @property
    def pseudo_legal_moves(self) -> list[Move]:
        """The moves that the pieces could make if the general's safety did not count."""
        return list(map(self._moves.__getitem__, self._position.pseudo_legal_moves()))

    @property
    def move_stack(self) -> tuple[Move, ...]:
        """The moves played since the board was made or last edited."""
        return tuple(self._moves[played.code] for played in self._stack)

    def is_legal(self, move: MoveLike) -> bool:
        """Whether the move can be played. Raises `InvalidMoveError` or `AmbiguousMoveError`."""
        try:
            code = self._code_of(move)
        except IllegalMoveError:
            return False
        return self._position.is_pseudo_legal(code) and self._position.is_safe(code)

    def is_capture(self, move: MoveLike) -> bool:
        """Whether the move ends on a piece. Raises as `push` does if it cannot be read."""
        return self.piece_at(self._moves[self._code_of(move)].to_square) is not None

    def gives_check(self, move: MoveLike) -> bool:
        """Whether a legal move checks. Raises as `push` does."""
        return self._position.gives_check(self._legal_code(move))

    def push(self, move: MoveLike) -> None:
        """Play a move.

        Raises `IllegalMoveError` if it cannot be played, `InvalidMoveError` if it is no move at
        all, and `AmbiguousMoveError` if the text fits several.
        """
        code, position = self._legal_code(move), self._position
        key, captured = position.key(), position.play(code)
        self._stack.append(_Played(code, captured, self._halfmove_clock, key))
        self._halfmove_clock = 0 if captured else self._halfmove_clock + 1

    def pop(self) -> Move:
        """Take back the last move and return it. Raises `IndexError` if there is none."""
        move = self.peek()
        code, captured, self._halfmove_clock, _ = self._stack.pop()
        self._position.undo(code, captured)
        return move

    def peek(self) -> Move:
        """The last move. Raises `IndexError` if there is none."""
        if not self._stack:
            raise IndexError(Message("no move has been played"))
        return self._moves[self._stack[-1].code]

    def _code_of(self, move: MoveLike) -> int:
        return self._geometry.code_of(move)

    def _legal_code(self, move: MoveLike) -> int:
        code, position = self._code_of(move), self._position
        if position.is_pseudo_legal(code) and position.is_safe(code):
            return code
        raise IllegalMoveError(
            Message("{move} is illegal: {fault}", move=self._moves[code], fault=self._fault(code))
        )

    def _fault(self, code: int) -> str:
        start, end = self._moves[code]
        piece = self.piece_at(start)
        if piece is None:
            return Message("there is no piece on {start}", start=start)
        if piece.color is not self.turn:
            return Message(
                "the {piece} on {start} is {owner}, and it is {side}'s move",
                piece=piece.name,
                start=start,
                owner=piece.color.lower(),
                side=self.turn.lower(),
            )
        if not self._position.is_pseudo_legal(code):
            return Message(
                "the {piece} on {start} cannot go to {end}", piece=piece.name, start=start, end=end
            )
        return Message(
            "it leaves the {side} general in check, or facing the other", side=self.turn.lower()
        )

    def perft(self, depth: int) -> int:
        """The number of move sequences of `depth` plies. Raises `LimitError` if too deep."""
        plies = whole_number(depth, "depth", 0, limits.XIANGQI_PERFT_DEPTH)
        return self._position.copy().perft(plies, Deadline())

    # The end of the game.

    def is_check(self) -> bool:
        """Whether the side to move is in check."""
        return self._position.in_check()

    def is_checkmate(self) -> bool:
        """Whether the side to move is in check, and has no legal move."""
        return self.is_check() and not self._position.has_legal_move()

    def is_stalemate(self) -> bool:
        """Whether the side to move has no move though not in check. It has lost all the same."""
        return not self.is_check() and not self._position.has_legal_move()

    def repetitions(self) -> int:
        """How often this position has stood in the game, this time included."""
        key = self.key
        since_capture = self._stack[max(0, len(self._stack) - self._halfmove_clock) :]
        return 1 + sum(played.key == key for played in since_capture)

    # Other boards, and other forms of this one.

    def copy(self, *, stack: bool = True) -> Self:
        """An independent board, with or without the moves played so far."""
        board = object.__new__(type(self))
        board.__dict__.update(self.__dict__)
        if self._draft is None:
            board._position = self._position.copy()
        else:
            board._draft = self._draft[:]
        board._stack = self._stack.copy() if stack else []
        board._first_ply += len(self._stack) - len(board._stack)
        return board

    def root(self) -> Self:
        """A board at the position before the first move."""
        board = self.copy()
        while board._stack:
            board.pop()
        return board

    def pass_turn(self) -> Self:
        """A board with the other side to move, to see its threats. `InputError` in check."""
        board = self.copy(stack=False)
        board._position.pass_turn()
        board._first_ply += 1
        board._check_waiting_side(board._position)
        return board

    def grid(self) -> bytes:
        """The points, as `from_grid` takes them."""
        return self._position.grid(Deadline()) if self._draft is None else bytes(self._draft)

    def _rows(self) -> list[bytes]:
        grid = self.grid()
        return [grid[start : start + self.files] for start in range(0, len(grid), self.files)]

    def fen(self) -> str:
        """The position as FEN, with the extensions that another shape of board needs."""
        counters = self.halfmove_clock, self.fullmove_number
        return write_fen(Setup(self.grid(), self._geometry, self.turn, *counters))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[str, list[str]]:
        return (self.root() if self._stack else self).fen(), list(map(str, self.move_stack))

    def __setstate__(self, state: tuple[str, Iterable[str]]) -> None:
        fen, moves = state
        self._set_up(read_fen(fen))
        for move in moves:
            self.push(move)

    def __eq__(self, other: object) -> bool:
        """Boards are equal if their shapes, pieces and sides to move are, however they arose."""
        if not isinstance(other, BaseBoard):
            return NotImplemented
        if self._draft is None and other._draft is None and self.key != other.key:
            return False
        same_setting = (self._geometry, self.turn) == (other._geometry, other.turn)
        return same_setting and self.grid() == other.grid()

    def __repr__(self) -> str:
        if self.files * self.ranks > _LARGEST_SHOWN:
            return f"<Board of {self.files}x{self.ranks} points, {self.turn} to move>"
        return f"Board({self.fen()!r})"

    def __str__(self) -> str:
        if self.files * self.ranks > _LARGEST_SHOWN:
            return repr(self)
        return "\n".join(" ".join(row.decode()) for row in reversed(self._rows()))


def _is_black(color: Color) -> bool:
    one_of(color, Message("a colour"), (Color.RED, Color.BLACK))
    return color == Color.BLACK
