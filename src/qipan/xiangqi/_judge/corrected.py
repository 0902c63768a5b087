"""A record with the findings added, and nothing taken away."""

from copy import deepcopy

from qipan._core.language import Message, shown
from qipan._core.words import sentences
from qipan.xiangqi._judge.claims import result_for
from qipan.xiangqi._judge.judgement import Judgement
from qipan.xiangqi._mate.solution import Dual, describe_flaw, position_at
from qipan.xiangqi._pieces import Move
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.tree import Branching

_SIGNATURE = "Qipan: "


def corrected(original: Game, judgement: Judgement, notation: str) -> Game:
    game = deepcopy(original)
    # The findings of an earlier run give way to these.
    for point in (game, *(node for _, node in game.walk())):
        if _SIGNATURE in point.comment:
            lines = point.comment.split("\n")
            point.comment = "\n".join(line for line in lines if not line.startswith(_SIGNATURE))
    if judgement.title and not game.title:
        game.tags["Title"] = judgement.title
    if judgement.ruling not in ("unknown", judgement.result_claim):
        if game.tags.get("Result", "*") != "*":
            game.tags.setdefault("OriginalResult", game.tags["Result"])
        game.tags["Result"] = result_for(judgement.at_least, game.board().turn)
    _note(game, sentences(judgement.describe(), *judgement.errata(notation)))
    points: list[Branching] = [game, *game.main_line()]
    if judgement.flaws or judgement.agrees is False or not judgement.printed:
        _add_best_line(points, judgement.line)
    for flaw in judgement.flaws:
        board = position_at(judgement.fen, judgement.printed, flaw.ply)
        _note(points[flaw.ply + 1], describe_flaw(flaw, board, notation))
        if flaw.better:
            _note(points[flaw.ply].add(flaw.better), Message("Better."))
    for dual in (Dual(0, judgement.cooks), *judgement.duals):
        for move in dual.moves:
            _note(points[dual.ply].add(move), Message("Dual.") if dual.ply else Message("Cook."))
    return game


def _note(point: Branching, text: str) -> None:
    point.comment = "\n".join(filter(None, (point.comment, _SIGNATURE + shown(text))))


def _add_best_line(points: list[Branching], line: tuple[Move, ...]) -> None:
    """A printed main line stays as long as it is."""
    reached, has_left = points[0], False
    for move in line:
        if len(points) > 1 and reached is points[-1]:
            return
        reached = reached.add(move)
        if not has_left and not any(reached is point for point in points):
            has_left = True
            _note(reached, Message("The line that was proved."))
