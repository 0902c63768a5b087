"""Writes games to a file, as PGN or as a list of FENs."""

from collections.abc import Iterable
from pathlib import PurePath

from qipan._core.arguments import StrPath, one_of
from qipan._core.files import writing
from qipan._core.language import Message
from qipan._core.notices import notice
from qipan.errors import InputError
from qipan.xiangqi._notation.writing import NOTATIONS
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.pgn import one_line

# GB18030 gives GBK's own bytes for all that GBK has, and loses nothing else.
ENCODINGS = {"utf-8": "utf-8", "gbk": "gb18030"}

_ONLY_READ = (".xqf", ".cbr", ".cbl", ".cbf", ".ubb", ".wxf")


def write_games(
    games: Game | Iterable[Game | Page],
    path: StrPath,
    *,
    notation: str = "chinese",
    encoding: str = "utf-8",
) -> int:
    """Write PGN or, if `path` ends in `.fen`, each game's start and title. Returns how many.

    `encoding` is `utf-8`, or `gbk` for older programs. The file is replaced only once it is whole.
    Raises `InputError` if it cannot be written, and `IllegalMoveError` for a bad move.
    """
    one_of(notation, "notation", NOTATIONS)
    one_of(encoding, "encoding", ENCODINGS)
    require_written_format(path)
    suffix = PurePath(path).suffix.lower()
    count = 0
    with writing(path) as stream:
        for game in [games] if isinstance(games, Game) else games:
            if suffix != ".fen":
                pgn = game.pgn() if isinstance(game, Page) else game.pgn(notation)
                text = "\n" * (count > 0) + pgn
            elif isinstance(game, Page):
                notice(
                    Message(
                        "{file}: a list of FENs has no place for a page of text", file=game.file
                    )
                )
                continue
            else:
                text = _fen_line(game)
            stream.write(text.encode(ENCODINGS[encoding], "replace"))
            count += 1
    return count


def require_written_format(path: StrPath) -> None:
    if (suffix := PurePath(path).suffix.lower()) in _ONLY_READ:
        raise InputError(
            Message("{suffix} files are read but not written: use .pgn or .fen", suffix=suffix)
        )


def _fen_line(game: Game) -> str:
    return f"{game.start} ; {one_line(game.title)}\n" if game.title else f"{game.start}\n"
