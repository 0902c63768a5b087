"""Writes out strategies: see native/xiangqi/strategy. Moves are codes, as in `_rules`."""

from collections.abc import Callable

from qipan.xiangqi._retrograde import Tablebase
from qipan.xiangqi._rules import _Position

class Strategy:
    def __len__(self) -> int: ...
    def ranks(self) -> list[str]: ...
    def moves(self) -> list[int]: ...
    def numbers_of_win(self) -> list[list[int]] | None: ...
    def numbers_of_draw(self) -> list[list[int]] | None: ...

def unfold(
    start: _Position,
    black_holds: bool,
    checks_only: bool,
    most_positions: int,
    tables: Tablebase,
    draw_will_do: bool,
    thrift: float,
    choose: Callable[[bytes], int | None],
    should_stop: Callable[[], bool],
    /,
) -> Strategy | None: ...
def table_move(position: _Position, tables: Tablebase, /) -> int | None: ...
