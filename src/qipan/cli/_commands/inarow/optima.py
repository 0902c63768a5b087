import sys
from time import monotonic
from typing import TYPE_CHECKING

import click

from qipan._core.language import Counted, tr
from qipan.cli import _options
from qipan.cli._commands.inarow import _shared
from qipan.cli._commands.inarow._shared import cells_text
from qipan.cli._output import print_json, report

if TYPE_CHECKING:
    from qipan.inarow import Optima


@click.command("optima", context_settings=_options.NEGATIVE_NUMBERS)
@_shared.shape_argument
@_shared.k_option
@_shared.board_option
@click.option(
    "--given",
    multiple=True,
    metavar="CELL",
    help="Remove this stone first, such as 2,3. May be repeated.",
)
@click.option("--list", "listed", is_flag=True, help="List the optimal boards.")
@click.option("--unique", is_flag=True, help="List one board of each class under symmetry.")
@click.option("--limit", type=_options.WHOLE_NUMBER, metavar="N", help="List at most this many.")
@_options.time_limit(10)
@_options.threads
@_options.memory
@_options.picture
@_options.origin
@_shared.ones_option
@_options.input_encoding
@_options.as_json
def command(
    shape: tuple[str, ...],
    input_encoding: str | None,
    ones: str | None,
    k: int | None,
    board_file: str | None,
    given: tuple[str, ...],
    listed: bool,
    unique: bool,
    limit: int | None,
    time: float,
    threads: int | None,
    memory: int | None,
    picture: str | None,
    origin: int,
    as_json: bool,
) -> None:
    """Count the optimal boards of SHAPE, and say which stones must go and which must stay."""
    started = monotonic()
    from qipan import inarow

    board = _shared.named_board(shape, board_file, k, origin, ones, input_encoding)
    listed = listed or unique or limit is not None
    result = inarow.optima(
        board,
        given=given,
        limit=limit if listed else 0,
        unique=unique,
        time=_shared.time_left(time, started),
        threads=threads,
        memory=memory,
        origin=origin,
    )
    sys.set_int_max_str_digits(0)  # Independent parts multiply, so a count can be very long.
    if as_json:
        print_json(result)
    else:
        _print(result, origin)
    wanted = result.classes if unique else result.count
    if listed and wanted and len(result.boards) < min(wanted, wanted if limit is None else limit):
        report(
            Counted(
                "the time ran out after listing {count:,} board",
                "the time ran out after listing {count:,} boards",
                len(result.boards),
            )
        )
    _shared.save_picture(result, picture, origin)


def _print(result: "Optima", origin: int) -> None:
    heading = _shared.heading(result.board)
    if result.given:
        heading = tr(
            "{heading}, given {cells}", heading=heading, cells=cells_text(result.given, origin)
        )
    stones = _shared.stones(result.upper)
    if result.count is None:
        answer = tr(
            "unknown, since the time ran out. The best board found removes {stones}.", stones=stones
        )
        _shared.print_answer(heading, answer)
        return
    classes = tr("an unknown number up to symmetry")
    if result.classes is not None:
        classes = tr("{count:,} up to symmetry", count=result.classes)
    answer = Counted(
        "{count:,} optimal board ({classes}), with {stones} removed.",
        "{count:,} optimal boards ({classes}), with {stones} removed.",
        result.count,
        classes=classes,
        stones=stones,
    )
    _shared.print_answer(heading, answer)
    _shared.print_board(result, origin)
    for name, cells in (
        (tr("Must remove"), result.always),
        (tr("Must keep"), result.never),
        (tr("stones::Optional"), result.optional),
    ):
        _shared.print_answer(name, _shared.stones(len(cells or ())))
    for number, cells in enumerate(result.boards, 1):
        print(f"{number}. {cells_text(cells, origin)}")
