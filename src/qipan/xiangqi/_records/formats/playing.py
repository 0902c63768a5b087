"""Plays a game's written moves on a board, which settles what each of them means."""

from qipan._core.language import Message
from qipan.errors import InputError, LimitError
from qipan.xiangqi._board import Board
from qipan.xiangqi._fen import START_FEN
from qipan.xiangqi._notation.phrases import Absolute
from qipan.xiangqi._notation.reading import fitting_moves, unfit
from qipan.xiangqi._pieces import Color, IllegalMoveError, Move
from qipan.xiangqi._records.formats.assembly import place
from qipan.xiangqi._records.formats.movetext import Draft, Written
from qipan.xiangqi._records.formats.pending import DamagedError
from qipan.xiangqi._records.formats.prose import disagreement, side_said
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.pgn import EMPTY_FEN
from qipan.xiangqi._records.tree import Branching, Node

# Red's style, then Black's.
_STYLES = (("numerals", "digits"), ("upper", "lower"))
_MOST_READINGS = 64


def play(draft: Draft) -> Game | Page:
    if isinstance(draft.fault, LimitError):
        raise draft.fault
    if draft.tags.get("FEN") == EMPTY_FEN and not (draft.main_line or draft.fault):
        del draft.tags["FEN"]
        return Page(draft.tags, "\n".join(draft.comments))
    board = _start(draft)
    styles = {reading.style for reading in draft.readings}
    sides = {
        style: side
        for pair in _STYLES
        if styles.issuperset(pair)
        for style, side in zip(pair, Color, strict=True)
    }
    first_side = sides.get(draft.main_line[0].reading.style) if draft.main_line else None
    black_begins = first_side == Color.BLACK if first_side else draft.starts_with_gap
    if board.turn == Color.RED and black_begins:
        board = board.pass_turn()  # Many programs write "w" whoever moves first.
    elif first_side not in (None, board.turn):
        sides = {style: side.opponent for style, side in sides.items()}
    attempts = []
    for first_rank in _first_ranks(draft, board):
        game = Game(board, draft.tags, "\n".join(draft.comments))
        player = _Player(sides, first_rank, draft)
        player.grow(game, game.board(), draft.main_line)
        game.warnings += draft.warnings + player.warnings
        attempts.append((player, game))
        if not player.faults:
            break
    player, game = max(attempts, key=lambda pair: (not pair[0].faults, pair[0].reached))
    if faults := [*filter(None, [draft.fault]), *player.faults]:
        raise DamagedError(game, faults)
    if draft.final and not game.final().fen().startswith(draft.final.split()[0] + " "):
        game.warnings.append(
            Message("its moves do not lead to the final position {final:.200}", final=draft.final)
        )
    return game


def _start(draft: Draft) -> Board:
    """A FEN that names no side to move takes it from the title, or from a remark."""
    fen = draft.tags.get("FEN") or START_FEN
    said = side_said(draft.tags.get("Title") or draft.tags.get("Event", ""), draft.comments)
    if said == Color.BLACK and len(fen.split()) == 1 and "," not in fen:
        fen = draft.tags["FEN"] = f"{fen} b"
    board = Board(fen)
    if said and said != board.turn and not draft.main_line:
        draft.warnings.append(disagreement(said, board.turn))
    return board


def _first_ranks(draft: Draft, board: Board) -> list[int]:
    """XBoard and ICCS number the ranks from 0, pychess and Fairy-Stockfish from 1."""
    phrases = [phrase for phrase, *_ in draft.readings if isinstance(phrase, Absolute)]
    ranks = {rank for phrase in phrases for rank in (phrase.rank, phrase.end.rank)}
    if 0 in ranks or not phrases:
        return [0]
    if any("pychess" in value.lower() for value in draft.tags.values()):
        return [1, 0]
    return [0, 1] if board.ranks in ranks or any(phrase.kind for phrase in phrases) else [0]


class _Player:
    def __init__(self, sides: dict[str, Color], first_rank: int, draft: Draft) -> None:
        self._sides = sides
        self._first_rank = first_rank
        self._is_of_1997 = any(each.phrase is None for each in draft.readings)
        self._depth = 0
        self.faults: list[InputError] = []
        self.warnings: list[str] = []
        self.reached = 0
        """How many moves have been read."""

    def grow(self, root: Branching, board: Board, line: list[Written]) -> None:
        """Add `line` and its variations below `root`. The board is left as it was."""
        parents = [root]
        moves = self._play(board, [written for written in line if written.is_sound])
        line = line[: len(moves)]
        for written, move in zip(line, moves, strict=True):
            node = Node(move, "\n".join(written.comments), "".join(written.marks))
            parents[-1].variations.append(node)
            parents.append(node)
        self._depth += 1
        for written, parent in zip(line[::-1], parents[-2::-1], strict=True):
            board.pop()
            for alternative in written.alternatives:
                self.grow(parent, board, alternative)
        self._depth -= 1

    def _play(self, board: Board, line: list[Written]) -> list[Move]:
        moves = []
        for index, written in enumerate(line):
            fitting = self._fitting(board, written)
            if len(fitting) > 1:
                fitting = self._borne_out(board, fitting, line[index + 1 :])
            if len(fitting) > 1:
                fitting = self._by_edition(board, written, fitting)
            if len(fitting) != 1:
                self.faults.append(self._fault(board, written, fitting))
                break
            board.push(fitting[0])
            moves.append(fitting[0])
            self.reached += 1
        return moves

    def _fitting(self, board: Board, written: Written) -> list[Move]:
        # When a move is missing, the next often reads as the other side's mirror image.
        if self._sides.get(written.reading.style, board.turn) != board.turn:
            return []
        editions = fitting_moves(board, written.reading, self._first_rank)
        return list(dict.fromkeys(move for moves in editions for move in moves))

    def _by_edition(self, board: Board, written: Written, moves: list[Move]) -> list[Move]:
        """Where no later move settles a clash of WXF's editions, the record's other names do."""
        later, older = (
            [move for move in edition if move in moves]
            for edition in fitting_moves(board, written.reading, self._first_rank)
        )
        if len(older) == 1 and (self._is_of_1997 or len(later) != 1):
            return older
        if len(later) == 1:
            self.warnings.append(
                Message(
                    "line {line}: {text!r} is read as {later}, by WXF's rules of 2018; by those "
                    "of 1997 it is {older}, which can be written so instead",
                    line=written.line,
                    text=written.text,
                    later=later[0],
                    older=older[0],
                )
            )
        return later

    def _borne_out(self, board: Board, moves: list[Move], rest: list[Written]) -> list[Move]:
        """Those of `moves` after which the rest of the line can be played furthest."""
        futures = [(move, _after(board, move)) for move in moves]
        for written in rest:
            following = [
                (first, _after(future, move))
                for first, future in futures
                for move in self._fitting(future, written)
            ]
            if not following:
                return [futures[0][0]]  # Every reading fails at this later move: it is the fault.
            futures = following
            moves = list(dict.fromkeys(first for first, _ in futures))
            if len(moves) == 1 or len(futures) > _MOST_READINGS:
                break
        return moves

    def _fault(self, board: Board, written: Written, moves: list[Move]) -> InputError:
        error = unfit(written.text, moves)
        if self._sides.get(written.reading.style, board.turn) != board.turn:
            error = IllegalMoveError(
                Message(
                    "{error}: it is written as {side}'s",
                    error=error,
                    side=board.turn.opponent.title(),
                )
            )
        number = written.number or board.fullmove_number
        where = place(number, board.turn, variation=self._depth > 0)
        return type(error)(
            Message("{where}, line {line}: {error}", where=where, line=written.line, error=error)
        )


def _after(board: Board, move: Move) -> Board:
    board = board.copy(stack=False)
    board.push(move)
    return board
