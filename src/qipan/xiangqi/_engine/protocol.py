"""The conversation with a board. It is read on one thread, while another thinks."""

import sys
import threading
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import TextIO

from qipan import limits
from qipan._core.deadline import Deadline
from qipan._core.language import message_of
from qipan._core.memory import working_memory
from qipan._core.text import printable
from qipan._core.threads import thread_count
from qipan._version import __version__
from qipan.errors import QipanError
from qipan.xiangqi._board import Board
from qipan.xiangqi._engine.orders import Go, read_go, read_position
from qipan.xiangqi._engine.player import Player, Thought
from qipan.xiangqi._pieces import Move

_DEFAULT_MEMORY = 1 << 30
_LEAST_MEGABYTES, _MOST_MEGABYTES = 16, 1 << 20
# UCCI has no word for mate, and its engines count down from this. A win by the ban stays below.
_MATE_SCORE = 10_000
_SCORES = {"win": 9000, "draw": 0, "loss": -9000}


def engine(
    commands: Iterable[str] | None = None,
    output: TextIO | None = None,
    *,
    threads: int | None = None,
    memory: int | None = None,
) -> None:
    """Speak UCI or UCCI until `quit` or the last command: by default, on standard input and output.

    `threads` and `memory` (bytes; by default 1 GB) hold until the board sets its own. Raises
    `InputError` for a bad limit. A bad command gets an `info` line, and ends nothing.
    """
    session = _Session(
        output or sys.stdout, thread_count(threads), working_memory(memory, _DEFAULT_MEMORY)
    )
    if commands is None:
        commands = (line.decode(errors="replace") for line in sys.stdin.buffer)
    try:
        for line in commands:
            command, *words = line.removeprefix("\ufeff").split() or [""]
            if command == "quit":
                return session.quit()
            session.obey(command, words)
        return session.finish_thinking()
    finally:
        session.stop()


class _Session:
    def __init__(self, output: TextIO, threads: int, memory: int) -> None:
        self._output, self._threads, self._memory = output, threads, memory
        self._player = Player(memory, threads)
        self._board: Board | None = Board()
        self._banned: set[str] = set()
        self._is_ucci, self._seconds_a_unit = False, 0.001
        self._thinker: threading.Thread | None = None
        self._deadline, self._may_move = Deadline(), threading.Event()
        self._clock = threading.Timer(0, self._deadline.cancel)
        self._seconds_after_ponder: float | None = None

    def obey(self, command: str, words: Sequence[str]) -> None:
        """Both protocols ask that an unknown command be ignored."""
        if command == "isready":
            self._say("readyok")
        elif command == "stop":
            self.stop()
        elif command == "ponderhit" and self._seconds_after_ponder is not None:
            self._clock = threading.Timer(self._seconds_after_ponder, self._deadline.cancel)
            self._seconds_after_ponder = None
            self._clock.start()
            self._may_move.set()
        elif command in ("uci", "ucci"):
            self._introduce(command)
        elif command in ("position", "fen", "banmoves", "go", "setoption"):
            self.finish_thinking()
            if command == "go":
                self._go(words)
            elif command == "setoption":
                self._set_option([word.lower() for word in words if word not in ("name", "value")])
            elif command == "banmoves":
                self._banned = set(words)
            else:  # Boards of the Cyclone dialect leave out the word `position`.
                self._set_position(words if command == "position" else [command, *words])

    def stop(self) -> None:
        self._deadline.cancel()
        self.finish_thinking()

    def quit(self) -> None:
        self.stop()
        if self._is_ucci:
            self._say("bye")

    def finish_thinking(self) -> None:
        """A search with a limit runs to its end, so that commands may be piped in all at once."""
        if not self._may_move.is_set():
            self._deadline.cancel()
            self._may_move.set()
        if self._thinker is not None:
            self._thinker.join()
        self._clock.cancel()

    def _say(self, *lines: str) -> None:
        self._output.write("".join(f"{line}\n" for line in lines))
        self._output.flush()

    def _remark(self, text: str) -> None:
        line = printable(" ".join(text.split())).encode("ascii", "backslashreplace").decode()
        self._say(f"info {'message' if self._is_ucci else 'string'} {line}")

    def _introduce(self, protocol: str) -> None:
        self._is_ucci = protocol == "ucci"
        threads = f"type spin default {self._threads} min 1 max {limits.THREADS}"
        memory = (
            f"type spin default {self._memory >> 20} min {_LEAST_MEGABYTES} max {_MOST_MEGABYTES}"
        )
        options = (
            ["usemillisec type check default true", f"threads {threads}", f"hashsize {memory}"]
            if self._is_ucci
            else [
                f"name Threads {threads}",
                f"name Hash {memory}",
                "name Ponder type check default false",
                "name UCI_Variant type combo default xiangqi var xiangqi",
            ]
        )
        self._say(
            f"id name Qipan {__version__}",
            "id author The Qipan project",
            *(f"option {option}" for option in options),
            f"{protocol}ok",
        )

    def _set_option(self, words: Sequence[str]) -> None:
        name, value = [*words, "", ""][:2]
        if name == "usemillisec":
            self._seconds_a_unit = 1 if value in ("false", "off") else 0.001
        elif name in ("threads", "hash", "hashsize"):
            if not (value.isascii() and value.isdigit() and len(value) < 8):
                return self._remark(f"{name} must be a whole number")
            if name == "threads":  # In UCCI, 0 leaves the choice to the engine.
                self._threads = thread_count(min(int(value), limits.THREADS) or None)
            else:
                asked = max(int(value), _LEAST_MEGABYTES) << 20 if int(value) else None
                self._memory = working_memory(asked, _DEFAULT_MEMORY)
            self._player = Player(self._memory, self._threads)
        return None

    def _set_position(self, words: Sequence[str]) -> None:
        self._board, self._banned = None, set()
        try:
            self._board = read_position(words)
        except QipanError as error:
            self._remark(f"the position is refused: {message_of(error)}")

    def _go(self, words: Sequence[str]) -> None:
        board = self._board
        go = read_go(words, (board or Board()).turn, self._seconds_a_unit)
        ponders = "ponder" in words
        self._seconds_after_ponder = go.seconds if ponders else None
        self._deadline = Deadline(None if ponders else go.seconds)
        self._may_move.clear() if go.waits else self._may_move.set()
        self._thinker = threading.Thread(target=self._think, args=(board, go, ponders))
        self._thinker.start()

    def _think(self, board: Board | None, go: Go, ponders: bool) -> None:
        started, best = monotonic(), Thought(())

        def tell(thought: Thought) -> None:
            nonlocal best
            if thought != best:
                best = thought
                self._report(thought, monotonic() - started)

        try:
            if board is not None and (moves := self._allowed(board, go)):
                best = Thought((moves[0],))
                self._player.think(board.copy(), moves, self._deadline, go.mate, tell)
        except (QipanError, MemoryError) as error:
            self._remark(
                f"the search ended early: {message_of(error) or 'there is no more memory'}"
            )
        finally:
            # In UCCI, a mate ends even a search without a limit.
            if ponders or not (self._is_ucci and best.mate_in is not None):
                self._may_move.wait()
            no_move = "nobestmove" if self._is_ucci else "bestmove (none)"
            self._say(
                f"bestmove {' ponder '.join(map(str, best.line[:2]))}" if best.line else no_move
            )

    def _allowed(self, board: Board, go: Go) -> list[Move]:
        moves = [move for move in board.legal_moves if str(move) not in self._banned]
        return [move for move in moves if str(move) in go.only] or moves

    def _report(self, thought: Thought, seconds: float) -> None:
        line, ruling, mate_in, worth = thought
        sign = 1 if ruling == "win" else -1
        if mate_in is None:
            score = f"{'' if self._is_ucci else 'cp '}{_SCORES.get(ruling, worth)}"
            if ruling != "unknown":
                self._remark(f"proved: a {ruling}, if perpetual check loses")
        elif self._is_ucci:
            score = str(sign * (_MATE_SCORE - 2 * mate_in + (ruling == "win")))
        else:
            score = f"mate {sign * mate_in}"
        effort = f"time {round(seconds * 1000)} nodes {self._player.steps}"
        self._say(f"info depth {len(line)} score {score} {effort} pv {' '.join(map(str, line))}")
