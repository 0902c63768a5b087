"""Builds and probes the tables of endings: see native/xiangqi/endings.

A shape is the files, the ranks, the palace's width and height, and the river. A group is the code
of a FEN letter, a count and a domain, which has a byte for each point, rank by rank.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

MOST_IN_GROUP: int
MOST_MEN: int

_Shape: TypeAlias = Sequence[int]
_Groups: TypeAlias = Sequence[tuple[int, int, bytes]]

class Table:
    def __init__(
        self,
        shape: _Shape,
        groups: _Groups,
        stages: Sequence[int],
        read_block: Callable[[int], bytes],
        /,
    ) -> None: ...
    @property
    def stages(self) -> list[int]: ...
    @property
    def blocks(self) -> int: ...
    def block(self, number: int, /) -> bytes: ...

class Tablebase:
    def add(self, table: Table, /) -> None: ...
    def probe(self, grid: bytes, files: int, black_to_move: bool, /) -> tuple[int, int] | None: ...
    def trim(self, most_bytes: int, /) -> None: ...

def domain(shape: _Shape, letter: int, starts: bytes, /) -> bytes: ...
def positions(shape: _Shape, groups: _Groups, /) -> int: ...
def working_bytes(shape: _Shape, groups: _Groups, /) -> int: ...
def build(
    shape: _Shape,
    groups: _Groups,
    smaller: Tablebase,
    threads: int,
    should_stop: Callable[[float], bool],
    /,
) -> Table | None: ...
