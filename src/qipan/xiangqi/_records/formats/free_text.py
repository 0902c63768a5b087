"""Splits text into games: PGN, WXF files, plain-text exports and lists of FENs.

These formats shade into each other, so one reader takes them all, a line at a time. A line is a
detail of the game, a position, moves or prose. In doubt it counts as moves, so that a damaged move
is reported and never passed over.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from qipan._core.language import Message
from qipan._core.text import narrow
from qipan._core.words import listed
from qipan.errors import InputError
from qipan.xiangqi._notation.reading import CHINESE_PIECE, MOVE, PLAIN_MOVE
from qipan.xiangqi._records.formats.movetext import LABEL, Draft
from qipan.xiangqi._records.formats.pending import Pending, passed_over
from qipan.xiangqi._records.formats.playing import play
from qipan.xiangqi._records.formats.positions import positions_in
from qipan.xiangqi._records.formats.printed import game_in_json, without_diagrams
from qipan.xiangqi._records.formats.prose import Prose, says_only_side
from qipan.xiangqi._records.tags import RESULT, result_of, tag_for

# Many programs escape neither quotes nor backslashes in a value: its end is told by what follows.
_VALUE = r'(?>\\["\\](?!\s*\]\s*$)|.)*?'
_PGN_TAG = re.compile(rf'\s*\[\s*(\w++)\s*"({_VALUE})"\s*\](?=\s*(?:$|[\[{{;(*0-9]))')
_NEXT_GAME = re.compile(r'\[(?:Event|Game) ".*"\]\s*$')
_WXF_DETAIL = re.compile(
    r"\s*(FORMAT|GAME|RED|BLACK|RESULT|DATE|EVENT|SITE|PLACE|ROUND|AUTHOR|FEN)(?:\s+(?!:)|$)", re.I
)
_DETAIL = re.compile(
    r"(?:^\s*|(?<=\s\s|, )|(?<=,)(?=[红黑]方:|日期:|结果:))(\w(?: {1,4}\w|\w{0,11}))\s*:"
)
_HEADING = re.compile(r".+(?:, game \d+|，第 \d+ 局)(?:(?:: |：)(.*))?")
_LISTED_LINES = 8
_RULER = re.compile(r"[-=_*~—─]{4,}")
_FIRST_NUMBER = re.compile(r"0*1\s*\.(?!\s*\.)")
_LABELLED_MOVES = re.compile(rf"\w{{1,8}}\s*:\s*(?:1\s*\.\s*)?{MOVE}\s+{MOVE}")
_ONLY_MOVES = re.compile(rf"(?:(?:(?:{LABEL})\s*)*+{PLAIN_MOVE}[\s,;.!?]*+)++")
_LIKE_MOVES = re.compile(
    rf"""[{{(!?$.…)]|/\*|\}}|(?i:START\s*\{{)|[0-9]{{1,3}}\s*\.(?![0-9]{{1,2}}\.)
    | (?:[0-9]++\W*+)?{MOVE}
    | (?:{RESULT}|\*)\W*$|.*\ufffd
    | [前中后後]?{CHINESE_PIECE}\S{{0,3}}(?!\S)
    | \S{{1,2}}[进進退平]\S(?!\S)|[A-Za-z][-+0-9]\S{{1,4}}(?!\S)
    """,
    re.VERBOSE,
)


def read_games(lines: Iterable[str]) -> Iterator[Pending]:
    splitter = _Splitter()
    for number, line in without_diagrams(enumerate(lines, 1)):
        splitter.read(line, number)
        yield from splitter.finished
        splitter.finished.clear()
    splitter.start_game()
    yield from splitter.finished


class _Splitter:
    def __init__(self) -> None:
        self.finished: list[Pending] = []
        self._draft = Draft()
        self._prose = Prose()
        self._in_footer = False
        self._lines: list[int] = []
        self._footer_lines: list[int] = []
        self._remarks_with_moves: list[int] = []

    def start_game(self) -> None:
        self._keep_prose()
        draft, self._draft, self._in_footer = self._draft, Draft(), False
        draft.close()
        if self._remarks_with_moves:
            lines = _line_numbers(self._remarks_with_moves)
            draft.warnings.append(
                Message("{lines}: moves among other words are kept as a comment", lines=lines)
            )
        if self._footer_lines:
            draft.warnings.append(
                Message("{lines}: a footer is passed over", lines=_line_numbers(self._footer_lines))
            )
        if draft.main_line or draft.is_pgn or "FEN" in draft.tags or (draft.fault and draft.number):
            self.finished.append(partial(play, draft))
        elif self._lines and (draft.tags or draft.comments or draft.fault):
            self.finished.append(
                passed_over(Message("the text on {lines}", lines=_line_numbers(self._lines)))
            )
        self._lines, self._footer_lines, self._remarks_with_moves = [], [], []

    def read(self, text: str, number: int) -> None:
        if self._draft.in_comment and not _NEXT_GAME.match(text):
            self._draft.read(text, number)
            return
        if self._draft.in_comment:
            self.start_game()
        if rest := self._read_pgn_tags(text).strip():
            self._read_line(rest, narrow(rest), number)
            self._lines.append(number)
        elif not text.strip():
            self._prose.add("")

    def _read_line(self, text: str, plain: str, number: int) -> None:
        is_remark = plain.startswith(("#", "%", "//", ";"))
        if not (is_remark and self._draft.is_pgn and not self._over) and (
            self._read_printed(text, number) or self._read_positions(text, number)
        ):
            return
        if is_remark or (says_only_side(plain) and "{" not in plain):
            self._prose.add(text.lstrip("#%/;＃％／； "))
        elif _ONLY_MOVES.fullmatch(plain):
            self._read_moves(text, plain, number)
        elif _RULER.match(plain):
            self._prose.add("")
            self._in_footer = bool(self._draft.main_line)
        elif not self._read_details(text, plain):
            self._read_body(text, plain, number)

    def _keep_prose(self) -> None:
        for line in self._prose.take():
            self._draft.remark(line)

    def _set(self, tag: str, value: str) -> None:
        self._keep_prose()
        tags = self._draft.tags
        if self._draft.main_line:
            begins_game = tag in tags or tag in ("FEN", "Title", "Event", "Red", "Format")
        else:
            begins_game = tag in tags and tag in ("FEN", next(iter(tags)))
        if begins_game:
            self.start_game()
        self._draft.tags[tag] = value.rstrip(
            "\ufffd"
        )  # Old programs cut a text within a character.

    def _read_pgn_tags(self, text: str) -> str:
        """Returns the rest of the line."""
        plain, at = narrow(text), 0
        while tag := _PGN_TAG.match(plain, at):
            if self._draft.main_line or self._draft.ended:
                self.start_game()
            value = re.sub(r'\\(["\\])', r"\1", text[tag.start(2) : tag.end(2)])
            self._set(tag_for(tag[1]) or tag[1], value)
            self._draft.is_pgn = True
            at = tag.end()
        if re.match(r'\s*\[\s*\w+\s*"', plain[at:]):
            if self._draft.main_line or self._draft.ended:
                self.start_game()
            self._draft.is_pgn = True
            self._draft.fault = InputError(
                Message("the tag {tag!r} is not closed", tag=text[at:].strip()[:40])
            )
            return ""
        return text[at:]

    def _read_details(self, text: str, plain: str) -> bool:
        """Lines such as `RED  Hu Ronghua` and `日期：1960  地点：北京`."""
        if wxf := _WXF_DETAIL.match(plain):
            marks = [wxf] if wxf[1].isupper() or not self._draft.main_line else []
        else:
            marks = list(_DETAIL.finditer(plain))
        if not marks or marks[0].start() > 0:
            return False
        if tag_for(marks[0][1]) is None:
            return marks[0].end() == len(plain)  # A form's empty field says nothing.
        marks = [mark for mark in marks if tag_for(mark[1])]
        ends = [mark.start() for mark in marks[1:]] + [len(text)]
        for mark, end in zip(marks, ends, strict=True):
            tag, value = tag_for(mark[1]), text[mark.end() : end].strip().rstrip(";,")
            assert tag is not None
            if value:
                self._set(tag, result_of(narrow(value)) or value if tag == "Result" else value)
        return True

    def _read_printed(self, text: str, number: int) -> bool:
        """A line of `--json`, or the heading that `read` gives a game."""
        if heading := _HEADING.fullmatch(text):
            if any(positions_in(text)):
                return False
            self.start_game()
            self._draft.tags |= {"Title": heading[1]} if heading[1] else {}
        elif game := game_in_json(text):
            self.start_game()
            self._draft.tags |= game[0]
            self._draft.read(game[1], number)
            self.start_game()
        else:
            return False
        return True

    def _read_positions(self, text: str, number: int) -> bool:
        positions = list(positions_in(text)) if "/" in text or "startpos" in text else []
        for fen, title, moves in positions:
            if title in ("Final", "最终局面") and self._draft.main_line:
                self._draft.final = fen
                continue
            is_open = "FEN" in self._draft.tags or bool(self._draft.main_line)
            heading = self._prose.take_heading(game_is_open=is_open)
            self._set("FEN", fen)
            titles = [line for line in heading if not says_only_side(line)]
            if titles and not title and "Title" not in self._draft.tags:
                heading.remove(title := titles[-1])
            if title:
                self._draft.tags["Title"] = title
            self._draft.comments += heading
            self._draft.read(moves, number)
        return bool(positions)

    def _read_body(self, text: str, plain: str, number: int) -> None:
        if _holds_moves(plain) or (self._draft.is_pgn and plain.isascii() and not self._over):
            self._read_moves(text, plain, number)
        elif self._in_footer:
            self._footer_lines.append(number)
        else:
            self._prose.add(text)
            if re.search(PLAIN_MOVE, plain):
                self._remarks_with_moves.append(number)

    def _read_moves(self, text: str, plain: str, number: int) -> None:
        self._keep_prose()
        draft = self._draft
        restarts = _FIRST_NUMBER.match(plain) and (self._over or (draft.number or 0) > 1)
        if restarts and draft.main_line and not draft.in_variation:
            self.start_game()
        self._in_footer = False
        self._draft.read(text, number)

    @property
    def _over(self) -> bool:
        return self._draft.ended or self._in_footer


def _line_numbers(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return Message("line {number}", number=numbers[0])
    if len(numbers) > _LISTED_LINES:
        return Message(
            "{count:,} lines from {first} to {last}",
            count=len(numbers),
            first=numbers[0],
            last=numbers[-1],
        )
    return Message("lines {numbers}", numbers=listed(numbers))


def _holds_moves(plain: str) -> bool:
    if _LIKE_MOVES.match(plain) or _LABELLED_MOVES.match(plain):
        return True
    words = [word for word in plain.split() if not word.rstrip(".").isdigit()]
    moves = sum(re.fullmatch(rf"(?:\d*+\W++)?{MOVE}\W*", word) is not None for word in words)
    return 0 < len(words) <= 2 * moves
