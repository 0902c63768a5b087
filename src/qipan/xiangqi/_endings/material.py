"""The pieces that one table is for, and the points on which they may stand."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from qipan import limits
from qipan.xiangqi import _retrograde
from qipan.xiangqi._board import Board

# The order of an index's digits. The pieces with the most moves take the lowest, which keeps most
# moves within a cache.
_DIGITS = "KkAaBbpPnNcCrR"
_STRONGEST_FIRST = "KRCNPAB"
_MOST_MOVES = 32_766


class Shape(NamedTuple):
    files: int
    ranks: int
    palace_width: int
    palace_height: int
    river: int

    def rows(self, points: bytes) -> list[bytes]:
        return [points[at : at + self.files] for at in range(0, len(points), self.files)]


STANDARD = Shape(9, 10, 3, 3, 5)


class Group(NamedTuple):
    """Like pieces of one side. The domain has a 1 for each point that they can ever reach."""

    letter: str
    pieces: int
    domain: bytes

    def placements(self, pieces: int) -> int:
        return math.comb(self.domain.count(1), pieces)

    @property
    def survivors(self) -> range:
        return range(self.letter in "Kk", self.pieces + 1)


@dataclass(frozen=True)
class Material:
    shape: Shape
    groups: tuple[Group, ...]

    @cached_property
    def name(self) -> str:
        """Such as `KR-KNBB`, with Red first. Letter case alone would not tell files apart."""
        counts = Counter({group.letter: group.pieces for group in self.groups})
        red = "".join(kind * counts[kind] for kind in _STRONGEST_FIRST)
        return f"{red}-" + "".join(kind * counts[kind.lower()] for kind in _STRONGEST_FIRST)

    @property
    def placements(self) -> int:
        """The ways to place the pieces with either side to move, before any are folded away."""
        return 2 * math.prod(group.placements(group.pieces) for group in self.groups)

    @property
    def placements_with_captures(self) -> int:
        return 2 * math.prod(sum(map(group.placements, group.survivors)) for group in self.groups)

    @cached_property
    def positions(self) -> int:
        """The entries of its table."""
        return _retrograde.positions(*self.for_kernel())

    @cached_property
    def working_bytes(self) -> int:
        """What building its table needs, beside the table."""
        return _retrograde.working_bytes(*self.for_kernel())

    def for_kernel(self) -> tuple[Shape, list[tuple[int, int, bytes]]]:
        return self.shape, [(ord(letter), pieces, domain) for letter, pieces, domain in self.groups]

    def views(self) -> list["Material"]:
        """What its table serves: itself and, if the river is in the middle, the sides exchanged."""
        if 2 * self.shape.river != self.shape.ranks:
            return [self]
        groups = (
            Group(letter.swapcase(), pieces, b"".join(reversed(self.shape.rows(domain))))
            for letter, pieces, domain in self.groups
        )
        ordered = sorted(groups, key=lambda group: _DIGITS.index(group.letter))
        return [self, Material(self.shape, tuple(ordered))]

    def stronger_as_red(self) -> "Material":
        def strength(view: Material) -> tuple[list[int], tuple[Group, ...]]:
            red = view.name.partition("-")[0]
            return [red.count(kind) for kind in _STRONGEST_FIRST], view.groups

        return max(self.views(), key=strength)

    def covers(self, other: "Material") -> bool:
        """Whether its table has every position of the other's."""
        return self.shape == other.shape and any(
            view.name == other.name and all(map(_contains, view.groups, other.groups))
            for view in self.views()
        )

    def with_captures(self) -> list["Material"]:
        """Itself and all that captures can leave, each after those that it needs."""
        every = product(*(group.survivors for group in self.groups))
        return list(dict.fromkeys(map(self._remains, every)))

    def after_one_capture(self) -> list["Material"]:
        return [
            self._remains([group.pieces - (group is loser) for group in self.groups])
            for loser in self.groups
            if loser.letter not in "Kk"
        ]

    def _remains(self, counts: Sequence[int]) -> "Material":
        left = zip(self.groups, counts, strict=True)
        groups = tuple(group._replace(pieces=pieces) for group, pieces in left if pieces)
        return Material(self.shape, groups).stronger_as_red()


def _contains(group: Group, other: Group) -> bool:
    return not int.from_bytes(other.domain) & ~int.from_bytes(group.domain)


def material_of(board: Board, *, whole: bool = False) -> Material | None:
    """None if there are too many points or pieces for a table.

    Soldiers never go back, so they need fewer points the farther they have come. The `whole`
    material of a standard board has every point that a game can take them to.
    """
    if board.files * board.ranks > limits.XIANGQI_DECIDE_POINTS:
        return None
    grid = board.grid()
    counts = Counter(grid.replace(b".", b"").decode())
    sliders = max(counts["R"] + counts["C"], counts["r"] + counts["c"])
    most_moves = sliders * (board.files + board.ranks) + 8 * counts.total()
    if (
        max(counts.values()) > _retrograde.MOST_IN_GROUP
        or counts.total() > _retrograde.MOST_MEN
        or most_moves >= _MOST_MOVES
    ):
        return None
    shape = Shape(board.files, board.ranks, *board.palace, board.river)
    # With their mirror images, the soldiers' domains let a table be folded.
    soldier_grids = [grid, b"".join(row[::-1] for row in shape.rows(grid))]
    soldier_grids += [Board().grid()] * (whole and shape == STANDARD)
    groups = (
        Group(letter, counts[letter], _domain(shape, letter, grids))
        for letter in _DIGITS
        if counts[letter]
        for grids in [soldier_grids if letter in "Pp" else [grid]]
    )
    return Material(shape, tuple(groups))


def _domain(shape: Shape, letter: str, grids: list[bytes]) -> bytes:
    only_this = (bytes(ord(letter)) + b"\1").ljust(256, b"\0")
    starts = 0
    for grid in grids:
        starts |= int.from_bytes(grid.translate(only_this))
    return _retrograde.domain(shape, ord(letter), starts.to_bytes(shape.files * shape.ranks))
