"""G3: a game or a formula, its board, and play on that board."""

import re
from collections.abc import Sequence

from qipan import g3, limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.text import decode, narrow
from qipan.serve._tasks.work import Answer, Upload, Work, content, encoding, names


def read(work: Work, files: Sequence[Upload]) -> Answer:
    text = decode(content(files[0]), files[0]["name"], encoding(files[0]))
    _game(text)
    return Answer(lambda: {"text": text})


def compile(work: Work, text: str) -> Answer:
    game = _game(text)
    reduction = g3.reduce(game)
    view = {
        "size": reduction.size,
        "race": reduction.race,
        "gadgets": len(reduction.gadgets),
        "isPlayable": len(reduction.game.variables) <= limits.G3_SOLVE_VARIABLES,
        "warnings": work.warnings(),
    }
    files = {"board.fen": f"{reduction.fen}\n".encode(), "game.toml": game.toml().encode()}
    unplayed = g3.Replay(reduction, "unknown", (), (), ())
    return Answer(lambda: view, {"result": reduction, "unplayed": unplayed, "game": game}, files)


def solve(work: Work, text: str) -> Answer:
    return Answer(g3.solve(_game(text), memory=work.memory, progress=work.progress).to_dict)


def play(work: Work, side: str, acts: Sequence[str]) -> Answer:
    """The game in which the reader plays `side`.

    An act is `/attack`, `/defend`, a variable to flip after a `~`, or a move.
    """
    reduction: g3.Reduction = work.value("result")
    waiting, state = iter(acts), dict[str, object]()

    def watch(match: g3.Match) -> None:
        if "values" not in state or match.note.startswith("sets"):
            state["values"] = match.values

    def act(match: g3.Match) -> bool:
        match next(waiting, None):
            case None:
                state["legal"] = names(match.board.legal_moves)
                return False
            case "/attack":
                match.attack()
            case "/defend":
                match.defend()
            case text if text.startswith("~"):
                match.flip(text[1:])
            case text:
                match.push(text)
        return True

    replay = g3.play(reduction, act, side="black" if side == "red" else "red", watch=watch)
    game, typed = reduction.game, work.value("game")
    view = state | {
        "winner": replay.winner,
        "first": game.to_move,
        "moves": names(replay.moves),
        "notes": replay.notes,
        "clocks": replay.clocks,
        "owned": {each: game.owned(each) for each in ("red", "black")},
        "added": [name for name in game.variables if name not in typed.variables],
        "formulas": {each: game.formula(each) for each in ("red", "black")},
    }
    return Answer(lambda: view, files={"game.pgn": replay.game().pgn("iccs").encode()})


def _game(text: str) -> g3.Game:
    """Only an instance has a line that gives a key its value."""
    whole_number(len(text), Message("the formula's length"), limit=limits.WORKBENCH_FORMULA)
    if re.search(r"^\s*\w+\s*=", narrow(text), re.MULTILINE):
        return g3.parse_game(text)
    return g3.encode(text.encode(errors="replace"), encoding="utf-8")
