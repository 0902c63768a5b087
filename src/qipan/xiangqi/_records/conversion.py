"""`convert`: records of any format to PGN or FEN, without writing over any of them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, count, groupby
from pathlib import Path
from typing import Any

from qipan._core.arguments import StrPath
from qipan._core.language import Message
from qipan._core.outputs import names_folder, require_writable
from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.reading import OnError, Source, each_source, read
from qipan.xiangqi._records.writing import write_games

_Batch = tuple[str, Iterable[Game | Page]]


@public
@dataclass(frozen=True)
class Conversion:
    """A file that `convert` wrote.

    Attributes:
        file: its path.
        games: how many it holds.
        warnings: what could not be kept, each with its file and game.
    """

    file: str
    games: int
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What `qipan xiangqi convert --json` prints for this file."""
        return attributes(self, "file", "games")


def convert(
    sources: Source | Iterable[Source],
    output: StrPath,
    *,
    notation: str = "chinese",
    output_encoding: str = "utf-8",
    encoding: str | None = None,
    lenient: bool = False,
    on_error: OnError | None = None,
    on_written: Callable[[Conversion], object] | None = None,
) -> tuple[Conversion, ...]:
    """Write the games of `sources` to a .pgn or .fen file, or to a folder with a PGN file a source.

    `output_encoding` is `utf-8` or `gbk`, and `on_written` hears of each file once it is whole.
    Raises `InputError` if `output` is a source or cannot be written, and for a faulty game unless
    `on_error` takes that. `encoding`, `lenient` and `on_error` are as in `read_games`.
    """
    sources, output = list(each_source(sources)), os.fspath(output)
    paths = [os.fspath(source) for source in sources if isinstance(source, str | os.PathLike)]
    into_folder = _is_folder(output, paths)
    if not into_folder:
        require_writable(output, inputs=paths)
    written = []
    with closing(read(*sources, on_error=on_error, encoding=encoding, lenient=lenient)) as games:
        batches = _by_source(games, paths, Path(output)) if into_folder else _as_one(games, output)
        for target, batch in batches:
            written.append(_write(batch, target, notation, output_encoding))
            if on_written:
                on_written(written[-1])
    return tuple(written)


def _write(games: Iterable[Game | Page], target: str, notation: str, encoding: str) -> Conversion:
    warnings: list[str] = []

    def noted(game: Game | Page) -> Game | Page:
        if isinstance(game, Game):
            warnings.extend(
                Message(
                    "{file}: game {number}: {warning}",
                    file=game.file,
                    number=game.index + 1,
                    warning=text,
                )
                for text in game.warnings
            )
        return game

    number = write_games(map(noted, games), target, notation=notation, encoding=encoding)
    return Conversion(target, number, tuple(warnings))


def _is_folder(output: str, sources: Sequence[str]) -> bool:
    if output == "-":
        return False
    if names_folder(output):
        return True
    several = len(sources) > 1 or any(map(os.path.isdir, sources))
    return several and not Path(output).suffix and not os.path.exists(output)  # noqa: PTH110


def _as_one(games: Iterator[Game | Page], output: str) -> Iterator[_Batch]:
    """With no game to write, an earlier output is left alone."""
    if first := next(games, None):
        yield output, chain([first], games)


def _by_source(
    games: Iterator[Game | Page], sources: Sequence[str], folder: Path
) -> Iterator[_Batch]:
    """A file for each source, at the same place below `folder`. No source is written over."""
    roots = [Path(source) for source in sources if os.path.isdir(source)]  # noqa: PTH112
    inputs = {os.path.realpath(path) for root in roots for path in root.rglob("*")}
    taken = {path.lower() for path in inputs | set(map(os.path.realpath, sources))}
    for file, batch in groupby(games, key=lambda game: game.file):
        source = Path("games" if file in (None, "-") else str(file))
        root = next((root for root in roots if source.is_relative_to(root)), source.parent)
        parent = folder / source.parent.relative_to(root)
        names = chain([source.stem], (f"{source.stem} ({number})" for number in count(2)))
        targets = (str(parent / f"{name}.pgn") for name in names)
        target = next(path for path in targets if os.path.realpath(path).lower() not in taken)
        taken.add(os.path.realpath(target).lower())
        parent.mkdir(parents=True, exist_ok=True)
        yield target, batch
