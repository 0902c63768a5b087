"""From the results of `qipan.xiangqi` to diagrams."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from qipan import xiangqi
from qipan._core.language import Counted, tr
from qipan._core.results import Drawable
from qipan.draw._kit.errors import no_picture
from qipan.draw._xiangqi.defences import mate_lengths
from qipan.draw._xiangqi.diagram import Diagram, Node, Proof, side_name


@dataclass(frozen=True)
class SavedMate(Drawable):
    """A proof of mate that has passed the checker."""

    fen: str
    nodes: list[Node] = field(repr=False)
    checks_only: bool = False


def describe(thing: object, origin: int) -> Diagram:
    """A point's name is part of Xiangqi's notation, so `origin` leaves it alone."""
    match thing:
        case xiangqi.Board():
            return Diagram(thing, _to_move(thing))
        case xiangqi.Game():
            return _game(thing)
        case xiangqi.Moves():
            return describe(thing.board, origin)
        case xiangqi.Snapshot():
            replay = _game(thing.game) if thing.ply is None and thing.game.moves else None
            return replace(_game(xiangqi.Game(thing.board, thing.game.tags)), replay=replay)
        case SavedMate():
            proof = thing.nodes, thing.checks_only
            return _mate(thing.fen, None, _longest_line(thing.nodes), lambda: proof)
        case xiangqi.Solution():
            return _solution(thing)
        case xiangqi.Decision():
            return _decision(thing)
        case xiangqi.Judgement():
            board = xiangqi.Board(thing.fen)
            return Diagram(board, thing.title or _to_move(board), thing.describe(), thing.line)
        case xiangqi.Judgements() if thing:
            return replace(describe(thing[0], origin), book=thing)
    raise no_picture(thing)


def _solution(solution: xiangqi.Solution) -> Diagram:
    if solution.line is not None:
        return _mate(
            solution.fen,
            solution.title,
            solution.line,
            lambda: (cast(Any, solution.proof)["nodes"], solution.checks_only),
        )
    board = xiangqi.Board(solution.fen)
    caption = {
        (True, True): tr("There is no forced mate by checks."),
        (True, False): tr("There is no forced mate."),
        (False, True): tr("No mate by checks was found."),
        (False, False): tr("No mate was found."),
    }[solution.result == "none", solution.checks_only]
    return Diagram(board, solution.title or _to_move(board), caption)


def _mate(
    fen: str, title: str | None, line: Sequence[xiangqi.Move], proof: Callable[[], Proof]
) -> Diagram:
    board = xiangqi.Board(fen)
    claim = tr("{side} mates in {count}", side=side_name(board.turn), count=(len(line) + 1) // 2)
    return Diagram(board, title or claim, _full_stop(claim) if title else "", line, proof=proof)


def _longest_line(nodes: list[Node]) -> list[xiangqi.Move]:
    """The play against the first of the longest defences, as `solve` gives it."""
    lengths = mate_lengths(nodes)
    node, line = nodes[0], [nodes[0]["move"]]
    while node["replies"]:
        reply, child = max(node["replies"].items(), key=lambda entry: lengths[entry[1]])
        node = nodes[child]
        line += [reply, node["move"]]
    return list(map(xiangqi.Move.parse, line))


def _decision(decision: xiangqi.Decision) -> Diagram:
    board = xiangqi.Board(decision.fen)
    plies = Counted("{count} ply", "{count} plies", decision.plies or 0)
    side = side_name(board.turn)
    caption = {
        "win": tr("{side} wins in {plies}.", side=side, plies=plies),
        "loss": tr("{side} loses in {plies}.", side=side, plies=plies),
        "draw": tr("A draw: neither side can force a win."),
        "unknown": tr("The result is unknown."),
    }[decision.result]
    if decision.result == "draw" and decision.ruling in ("win", "loss"):
        winner = board.turn if decision.ruling == "win" else board.turn.opponent
        caption = tr("{side} wins, since perpetual check loses.", side=side_name(winner))
    return Diagram(board, _to_move(board), caption, decision.ruling_line or decision.line or ())


def _game(game: xiangqi.Game) -> Diagram:
    board = game.board()
    comments = [game.comment, *(node.comment for node in game.main_line())]
    caption = "" if game.title is None else _full_stop(_to_move(board))
    return Diagram(board, game.title or _to_move(board), caption, game.moves, comments, game=game)


def _to_move(board: xiangqi.Board) -> str:
    return tr("{side} to move", side=side_name(board.turn))


def _full_stop(statement: str) -> str:
    return tr("{statement}.", statement=statement)
