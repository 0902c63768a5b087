"""Keeps the story of a game on a compiled board."""

from qipan._core.language import Message
from qipan.g3._compile.compiled import Compiled, Gadget
from qipan.g3._game import SIDES
from qipan.xiangqi import Board, Move, Square

Clocks = tuple[int | None, int | None]


class Narrator:
    """Plays moves on its `board`, and says what each does when a side turns to something new."""

    def __init__(self, compiled: Compiled) -> None:
        self.board = compiled.board
        self.notes: list[str] = []
        self.clocks: list[Clocks] = []
        self._gadgets = {
            side: [g for g in compiled.gadgets if g.side == side and g.kind != "crossing"]
            for side in SIDES
        }
        self._doing = dict.fromkeys(SIDES, "")

    def push(self, move: Move, clocks: Clocks) -> None:
        self.notes.append(self._tell(self.board, move))
        self.clocks.append(clocks)
        self.board.push(move)

    def _tell(self, board: Board, move: Move) -> str:
        """The note on `move`, which is about to be played."""
        side, piece = board.turn.value, board.piece_at(move.from_square)
        gadget = next((g for g in self._gadgets[side] if _holds(g, move.from_square)), None)
        if piece and piece.kind in "RC":
            return _chariot_or_cannon(board, move, piece.kind)
        if not self._doing[side] and gadget and gadget.kind == "controller":
            forward = (move.to_square.rank > move.from_square.rank) == (side == "red")
            return Message("sets {label} = {value}", label=gadget.label, value=int(forward))
        if not self._doing[side]:
            doing = (
                Message("starts an attack")
                if gadget and gadget.kind == "starter"
                else Message("runs the clock")
            )
        elif gadget and gadget.kind in ("controller", "switch"):
            doing = Message("reads {label}", label=gadget.label)
        else:
            return ""
        previous, self._doing[side] = self._doing[side], doing
        return "" if doing == previous else doing


def _holds(gadget: Gadget, square: Square) -> bool:
    left, bottom, right, top = gadget.box
    return left <= square.file <= right and bottom <= square.rank <= top


def _chariot_or_cannon(board: Board, move: Move, kind: str) -> str:
    if kind == "C":
        return Message("takes the chariot") if board.is_check() else Message("fires a cannon")
    board.push(move)
    note = (
        Message("note::mates")
        if board.is_checkmate()
        else Message("gives check")
        if board.is_check()
        else ""
    )
    board.pop()
    return note
