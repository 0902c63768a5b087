"""Xiangqi's judgements, on a position or on a whole book, and their files."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from typing import Any

from qipan import xiangqi
from qipan._core.arguments import one_of
from qipan._core.language import current_language
from qipan.serve._tasks.work import Answer, Work, names, seconds
from qipan.serve._tasks.xiangqi import notation, played, record
from qipan.xiangqi import Board, Game, Judgement, Judgements

_FILES = {"game.pgn": "pgn", "corrected.pgn": "pgn", "table.csv": "csv", "report.html": "report"}


def judge(work: Work, fen: str, moves: Sequence[str], time: str) -> Answer:
    """At a record's start, its claim and its solution are judged too."""
    game = record(work, fen)
    if moves:
        game = Game(played(game.board(), moves))
    best = None
    for allowed in _longer_and_longer(seconds(time)):
        (found,) = xiangqi.judge(game, time=allowed, memory=work.memory, proof=True)
        if best is None or found.ruling != "unknown" or best.ruling == "unknown":
            best = found
            work.so_far = _verdict(found, game)
        if found.ruling != "unknown" and found.seconds < allowed * 0.9:
            break
    assert work.so_far is not None
    return work.so_far


def _longer_and_longer(time: int) -> list[float]:
    """Short tries go first, so that there is an answer to show, and to keep if it is stopped."""
    return [short for short in (1.5, 10, 60) if short * 5 < time] + [time]


def _verdict(found: Judgement, game: Game) -> Answer:
    return Answer(lambda: _findings(found), {"result": found, "book": [game]}, proof=found.proof)


def _findings(found: Judgement) -> dict[str, object]:
    errata, remarks = found.errata(notation()), found.remarks(notation())
    # The sentences on flaws end the errata, and begin the remarks.
    fatal = [flaw.to_dict() for flaw in found.flaws if flaw.kind == "fails"]
    lesser = [flaw.to_dict() for flaw in found.flaws if flaw.kind != "fails"]
    return {
        "ruling": found.ruling,
        "turn": Board(found.fen).turn.value,
        "finding": found.describe(),
        "errata": [*zip_longest(errata[::-1], fatal[::-1])][::-1],
        "remarks": [*zip_longest(remarks, lesser)],
        "line": names(found.line),
        "printed": names(found.printed),
    }


def book(work: Work, time: str) -> Answer:
    judged: list[Judgement] = []
    written: dict[tuple[str, int], dict[str, object]] = {}
    done = total = 0

    def row(place: int) -> dict[str, object]:
        if (key := (current_language(), place)) not in written:
            written[key] = _findings(judged[place])
        return written[key]

    def so_far(is_over: bool) -> Answer:
        count = len(judged)
        # The tally of fewer problems than the total says that the run was cut short.
        whole = Judgements(tuple(judged), tuple(range(1, count + 1)), total if is_over else count)
        progress = {"done": done, "total": total}

        def view() -> dict[str, object]:
            return {"rows": [*map(row, range(count))], "tally": whole.tally(), **progress}

        return Answer(view, {"result": whole})

    def hear(*progress: int) -> None:
        nonlocal done, total
        done, total = progress
        work.so_far = so_far(is_over=False)

    games = [each for each in work.value("book") if isinstance(each, Game)]
    with suppress(KeyboardInterrupt):
        xiangqi.judge(
            games,
            time=seconds(time),
            memory=work.memory,
            checkpoint=_checkpoint(work),
            on_judgement=judged.append,
            progress=hear,
        )
    return so_far(is_over=True)


def write(work: Work, name: str) -> Answer:
    """A file of what another job found of the `book`."""
    one_of(name, "name", tuple(_FILES))
    found = work.value("result")
    whole = found if isinstance(found, Judgements) else Judgements((found,), (1,), 1)
    with work.scratch() as folder:
        output: dict[str, Any] = {_FILES[name]: folder / name}
        xiangqi.write_judgements(replace(whole, notation=notation()), work.value("book"), **output)
        return Answer(dict, files={name: (folder / name).read_bytes()})


def _checkpoint(work: Work) -> Path:
    """A copy of this book's longest ledger, which a run that is being stopped may still hold."""
    key = sha256(work.parts["book"]).hexdigest()[:16]
    own = work.folder / f"{key}-{os.urandom(4).hex()}.ledger"
    if earlier := list(work.folder.glob(f"{key}-*.ledger")):
        shutil.copy(max(earlier, key=lambda path: path.stat().st_size), own)
    return own
