"""Lines of prose between games: which game each belongs to, and what it says of the position."""

import re

from qipan._core.language import Message
from qipan.xiangqi._fen_words import SIDE_TO_MOVE, side_in
from qipan.xiangqi._pieces import Color

_SHORT = 12
_ONLY_SIDE = re.compile(rf"\W*(?:{SIDE_TO_MOVE})(?:, in check|[,，]正被将军)?\W*")


class Prose:
    """Holds prose back until the next line shows whether it ends one game or heads another."""

    def __init__(self) -> None:
        self._paragraphs: list[list[str]] = [[]]
        self._titles_lead: bool | None = None

    def add(self, text: str) -> None:
        """An empty line ends a paragraph."""
        if text:
            self._paragraphs[-1].append(text)
        elif self._paragraphs[-1] or len(self._paragraphs) == 1:
            self._paragraphs.append([])

    def take(self) -> list[str]:
        paragraphs, self._paragraphs = self._paragraphs, [[]]
        return [line for paragraph in paragraphs for line in paragraph]

    def take_heading(self, *, game_is_open: bool) -> list[str]:
        """The paragraph that heads the position which comes now.

        Blank lines tell. Where they do not, a file goes on as it began: with a title or a position.
        """
        paragraphs = self._paragraphs
        if self._titles_lead is None:
            self._titles_lead = not game_is_open and any(paragraphs)
        if paragraphs[-1] and (len(paragraphs) > 1 or self._titles_lead or not game_is_open):
            at = -1
        elif self._titles_lead and len(paragraphs) > 1 + game_is_open:
            at = -2
        else:
            return []
        heading, paragraphs[at] = paragraphs[at], []
        return heading


def says_only_side(line: str) -> bool:
    return _ONLY_SIDE.fullmatch(line) is not None


def side_said(title: str, comments: list[str]) -> Color | None:
    """Who moves, if the title or a plain remark says so. Longer prose may speak of a variation."""
    remarks = (text for text in comments if len(text) <= _SHORT or re.match(SIDE_TO_MOVE, text))
    return next(filter(None, map(side_in, (title, *remarks))), None)


def disagreement(said: Color, turn: Color) -> str:
    return Message(
        "its text says that {said} moves, but its position says {turn}, which is taken",
        said=said.title(),
        turn=turn.title(),
    )
