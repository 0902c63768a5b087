from typing import TYPE_CHECKING

import click

from qipan._core.language import Counted, Message, tr
from qipan._core.text import padded, width
from qipan.cli import _options
from qipan.cli._commands.xiangqi._records import notation, numbered_moves
from qipan.cli._output import print_json, progress_bar

if TYPE_CHECKING:
    from qipan.xiangqi import Board, Decision

_RULINGS = {
    "win": Message("ruling::win"),
    "loss": Message("ruling::loss"),
    "draw": Message("ruling::draw"),
    "unknown": Message("ruling::unknown"),
}
_MOVES_A_ROW = 6
_POSITIONS_WORTH_STORING = 2_000_000


@click.command()
@click.argument("position")
@notation
@_options.time_limit()
@_options.memory
@_options.threads
@_options.picture
@_options.origin
@_options.input_encoding
@_options.as_json
def command(
    position: str,
    input_encoding: str | None,
    notation: str,
    time: float | None,
    memory: int | None,
    threads: int | None,
    picture: str | None,
    origin: int,
    as_json: bool,
) -> None:
    """Settle an ending exactly: win, loss or draw.

    Gives the ruling after every move too. Perpetual check loses; chases are not considered.
    POSITION is a FEN or a file. Tables from `qipan xiangqi tables build` are used, and the rest
    are worked out in --memory, by default 2 GB.
    """
    from qipan import draw, xiangqi

    with progress_bar(Message("Working backwards")) as progress:
        decision = xiangqi.decide(
            position,
            time=time,
            memory=memory,
            threads=threads,
            encoding=input_encoding,
            progress=progress,
        )
    if as_json:
        print_json(decision)
    else:
        print(_description(xiangqi.Board(decision.fen), decision, notation))
        print(draw.text(decision, origin))
        for part in _moves(xiangqi.Board(decision.fen), decision, notation), _advice(decision):
            if part:
                print(part)
    if picture is not None:
        draw.save(decision, picture, origin)


def _description(board: "Board", decision: "Decision", notation: str) -> str:
    from qipan.xiangqi import write_move

    side, other = board.turn.title(), board.turn.opponent.title()
    if decision.ruling == "unknown":
        return tr("Unknown: {reason}.", reason=decision.reason)
    if decision.move is None:
        return tr("{side} has lost: there is no legal move.", side=side)
    if decision.ruling_line is None:
        move = write_move(board, decision.move, notation)
        return tr(
            "Draw: {side} holds it with {move}. Perpetual chase was not considered.",
            side=side,
            move=move,
        )
    line = numbered_moves(board, decision.ruling_line, notation)
    if decision.plies is not None:
        verdict = (
            Counted(
                "{side} wins in {count:,} ply.",
                "{side} wins in {count:,} plies.",
                decision.plies,
                side=side,
            ).shown()
            if decision.ruling == "win"
            else Counted(
                "{side} loses in {count:,} ply.",
                "{side} loses in {count:,} plies.",
                decision.plies,
                side=side,
            ).shown()
        )
    elif decision.ruling == "win":
        verdict = tr(
            "{side} wins: {other} can hold out only by perpetual check, which loses. If endless "
            "play were allowed, it would be a draw.",
            side=side,
            other=other,
        )
    else:
        verdict = tr(
            "{side} loses: {side} can hold out only by perpetual check. If endless play were "
            "allowed, it would be a draw.",
            side=side,
        )
    return f"{verdict}\n{line}"


def _moves(board: "Board", decision: "Decision", notation: str) -> str:
    """The moves of each value on one row, the best first."""
    from qipan.xiangqi import write_move

    if decision.ruling == "unknown" or not decision.moves:
        return ""
    rows: dict[str, list[str]] = {}
    for move, ruling in decision.moves.items():
        label = _label(ruling, *(decision.distances or {}).get(move) or (0, None))
        rows.setdefault(label, []).append(write_move(board, move, notation))
    columns = max(map(width, rows))
    lines = [
        f"  {padded('' if at else label, columns)}  {' '.join(names[at : at + _MOVES_A_ROW])}"
        for label, names in rows.items()
        for at in range(0, len(names), _MOVES_A_ROW)
    ]
    return "\n".join([tr("{side}'s moves:", side=board.turn.title()), *lines])


def _label(ruling: str, stage: int, plies: int | None) -> str:
    word = _RULINGS[ruling]
    if plies is None:
        return word.shown()
    if stage:
        return Counted(
            "{ruling} by rule, stage {stage}, {count:,} ply",
            "{ruling} by rule, stage {stage}, {count:,} plies",
            plies,
            ruling=word,
            stage=stage,
        ).shown()
    return Counted(
        "{ruling} in {count:,} ply", "{ruling} in {count:,} plies", plies, ruling=word
    ).shown()


def _advice(decision: "Decision") -> str:
    is_quick = "unknown" not in (decision.ruling, *(decision.moves or {}).values()) and (
        (decision.positions or 0) < _POSITIONS_WORTH_STORING
    )
    if is_quick or not decision.missing_tables:
        return ""
    return tr(
        'To store the tables for these pieces: qipan xiangqi tables build "{fen}"', fen=decision.fen
    )
