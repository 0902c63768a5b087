"""A solution as text."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from qipan._core.language import shown, tr
from qipan._core.words import clauses, listed
from qipan.cli._commands.xiangqi._records import numbered_moves

if TYPE_CHECKING:
    from qipan.xiangqi import Board, Move, Solution


def describe(solution: "Solution", notation: str, cooks: bool) -> Iterator[str]:
    from qipan.xiangqi import Board

    board = Board(solution.fen)
    yield _headline(solution, board.turn.title())
    if solution.certified is False:
        yield _uncertified(solution)
    if solution.line is not None:
        yield numbered_moves(board, solution.line, notation)
        if cooks:
            yield from _alternatives(board, solution, notation)
    if (published := solution.published) is not None:
        flaws = solution.describe_flaws(notation)
        if flaws:
            yield from (tr("In the published solution:"), *(f"  {shown(flaw)}" for flaw in flaws))
        elif published.complete:
            yield tr("The published solution is best play by both sides.")
        if not published.complete:
            yield tr("Not every move of the published solution could be judged.")


def _headline(solution: "Solution", side: str) -> str:
    by_checks = solution.checks_only
    if solution.result == "none":
        return (
            tr("{side} has no forced mate by checks.", side=side)
            if by_checks
            else tr("{side} has no forced mate.", side=side)
        )
    if solution.result == "unknown":
        limit = tr("limit::time") if solution.reason == "time" else tr("limit::memory")
        return (
            tr("Unknown: no mate by checks was found before the {limit} ran out.", limit=limit)
            if by_checks
            else tr("Unknown: no mate was found before the {limit} ran out.", limit=limit)
        )
    length = tr("the shortest") if solution.shortest else tr("not known to be the shortest")
    return (
        tr(
            "{side} mates by checks in {mate_in} ({length}).",
            side=side,
            mate_in=solution.mate_in,
            length=length,
        )
        if by_checks
        else tr(
            "{side} mates in {mate_in} ({length}).",
            side=side,
            mate_in=solution.mate_in,
            length=length,
        )
    )


def _uncertified(solution: "Solution") -> str:
    if solution.shortest:
        return tr(
            "That it is the shortest is uncertified: its proof is too large to check, or to write "
            "in time."
        )
    return tr("This is uncertified: its proof is too large to check, or to write in time.")


def _alternatives(board: "Board", solution: "Solution", notation: str) -> Iterator[str]:
    def names(ply: int, moves: Iterable["Move"]) -> str:
        reached = _after(board, (solution.line or ())[:ply])
        return listed(_numbered(reached, move, notation) for move in moves)

    unknown, none = tr("unknown, as a limit was reached"), tr("moves::none")
    cooks, duals = solution.cooks, solution.duals
    yield tr("Cooks: {moves}.", moves=unknown if cooks is None else names(0, cooks) or none)
    later = clauses(*(names(dual.ply, dual.moves) for dual in duals or ()))
    yield tr("Duals: {moves}.", moves=unknown if duals is None else later or none)


def _numbered(board: "Board", move: "Move", notation: str) -> str:
    return numbered_moves(board, [move], notation).strip()


def _after(board: "Board", moves: Iterable["Move"]) -> "Board":
    board = board.copy()
    for move in moves:
        board.push(move)
    return board
