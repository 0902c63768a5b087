"""Gathers one game of a text record: its moves as written, their variations and comments."""

import re
from dataclasses import dataclass, field

from qipan import limits
from qipan._core.language import Message
from qipan._core.text import narrow
from qipan.errors import InputError, LimitError
from qipan.xiangqi._notation.reading import MOVE, Reading, read
from qipan.xiangqi._pieces import InvalidMoveError
from qipan.xiangqi._records.tags import RESULT, result_of

LABEL = (
    r"第\s*[0-9一二三四五六七八九十百]{1,9}\s*(?:回合|[步着著手])\s*[:.]?|回合\s*[0-9]{1,9}\s*[:.]"
    r"|(?i:move|round|turn)\s*[0-9]{1,9}\s*[:.]|(?:[红紅黑]方?|(?i:red|black))\s*:"
)
"""A pattern without groups for the words that may stand before a move."""

TOKEN = re.compile(
    rf"""[\s,]*+(?:
      (?P<result>(?:{RESULT}|\*)(?![\w+=-]|\.\d))
    | (?P<move>{MOVE})(?:[+\#*]|m\b)*+
    | (?P<label>{LABEL})
    | (?P<number>[0-9]{{1,9}})(?:\s*:|\s*\.(?!\.)|(?=[\s.,]|[^\x00-\x7f]|$))
    | (?P<gap>[.…]++|-{{2,}})
    | (?P<mark>[!?]++|\$[0-9]{{1,3}})
    | (?P<frame>(?i:START\s*\{{|\}}\s*END)|(?:着法|著法|走法|棋谱|棋譜)\s*:)
    | (?P<comment>\{{|/\*)
    | (?P<pause>;(?=\s*[0-9]+\s*\.\W*{MOVE}|(?:\s*{MOVE}[\s,;.]*+)++$))
    | (?:;|//)(?P<remark>.*)
    | \((?P<aside>(?!\s*(?:{MOVE}|[-+0-9.…{{]))[^()\x00-\x7f][^()]*)\)
    | (?P<open>\()
    | (?P<close>\))
    | (?P<junk>\S+)
    )""",
    re.VERBOSE,
)
_CLOSERS = {"{": "}", "｛": "｝", "/*": "*/"}


@dataclass(slots=True)
class Written:
    """A move as it stands in the text. Each of its `alternatives` is a line that replaces it."""

    text: str
    reading: Reading
    line: int
    number: int | None
    comments: list[str]
    is_sound: bool
    """Whether no fault of the text comes before it."""
    marks: list[str] = field(default_factory=list)
    alternatives: list[list["Written"]] = field(default_factory=list)


class Draft:
    """A game whose text is still being read. Its first fault is kept until the game is played."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.comments: list[str] = []
        self.main_line: list[Written] = []
        self.readings: set[Reading] = set()
        self.fault: InputError | None = None
        self.warnings: list[str] = []
        self.final: str | None = None
        """The FEN that the text gives for the end of the main line."""
        self.is_pgn = False
        self.ended = False
        self.starts_with_gap = False
        self.number: int | None = None
        """The last move number of the line being read."""
        self._line = self.main_line
        self._outer: list[tuple[list[Written], int | None]] = []
        self._lead: list[str] = []
        self._closer = ""
        self._commented: list[str] = []
        self._line_number = 0

    @property
    def in_comment(self) -> bool:
        return bool(self._closer)

    @property
    def in_variation(self) -> bool:
        return bool(self._outer)

    def read(self, text: str, line_number: int) -> None:
        """Take in one line of moves."""
        self._line_number = line_number
        plain = narrow(text)
        at = self._read_comment(text, 0) if self._closer else 0
        while token := TOKEN.match(plain, at):
            kind = token.lastgroup
            assert kind is not None
            written, at = text[token.start(kind) : token.end(kind)], token.end()
            if kind == "comment":
                self._closer = _CLOSERS.get(written, "*/")
                at = self._read_comment(text, at)
            else:
                self._take(kind, token[kind], written)

    def remark(self, text: str) -> None:
        """Add a comment to the last move."""
        before_moves = self._lead if self._outer else self.comments
        if text := text.strip():
            (self._line[-1].comments if self._line else before_moves).append(text)

    def close(self) -> None:
        """The game's text has ended."""
        if self._closer:
            self._refuse(
                InputError, Message("a comment is not closed by {closer!r}", closer=self._closer)
            )
        if self._outer:
            self._refuse(InputError, Message("a variation is not closed by ')'"))

    def _take(self, kind: str, plain: str, written: str) -> None:
        match kind:
            case "move" if not isinstance(self.fault, LimitError):  # Else only seek the game's end.
                self.readings.add(reading := read(plain))
                self._line.append(
                    Written(
                        written, reading, self._line_number, self.number, self._lead, not self.fault
                    )
                )
                self._lead = []
            case "number":
                self.number = int(plain)
            case "gap":
                self.starts_with_gap |= self.number is not None and not self.main_line
            case "mark" if self._line:
                self._line[-1].marks.append(" " * plain.startswith("$") + plain)
            case "remark" | "aside":
                self.remark(written)
            case "result":
                self._end(plain)
            case "open":
                self._open_variation()
            case "close":
                self._close_variation()
            case "junk":
                self._refuse(
                    InvalidMoveError, Message("{written!r} is not a move", written=written[:40])
                )

    def _read_comment(self, text: str, at: int) -> int:
        """Returns where the moves go on."""
        end = text.find(self._closer, at)
        self._commented.append(text[at:] if end < 0 else text[at:end])
        if end < 0:
            return len(text)
        end += len(self._closer)
        self.remark("\n".join(self._commented))
        self._closer, self._commented = "", []
        return end

    def _end(self, result: str) -> None:
        if self._outer:
            self.remark(result)
            return
        self.ended = True
        if result_of(result) and self.tags.get("Result", "") in ("", "*"):
            self.tags["Result"] = result_of(result)

    def _open_variation(self) -> None:
        if len(self._outer) >= limits.NESTING:
            self._refuse(
                LimitError,
                Message("variations nest past the limit of {limit}", limit=limits.NESTING),
            )
            return
        # In "((a) b)" the inner line, too, replaces the move before both.
        lines = (self._line, *(line for line, _ in reversed(self._outer)))
        replaced = next((line[-1] for line in lines if line), None)
        self._outer.append((self._line, self.number))
        self._line = []
        if replaced is None:
            self._refuse(InputError, Message("a variation stands before the first move"))
        else:
            replaced.alternatives.append(self._line)

    def _close_variation(self) -> None:
        if not self._outer:
            self._refuse(InputError, Message("')' closes no variation"))
            return
        self._line, self.number = self._outer.pop()
        lead, self._lead = self._lead, []
        self.remark("\n".join(lead))

    def _refuse(self, kind: type[InputError], reason: str) -> None:
        number = self.number or len(self.main_line) // 2 + 1
        self.fault = self.fault or kind(
            Message(
                "move {number}, line {line}: {reason}",
                number=number,
                line=self._line_number,
                reason=reason,
            )
        )
