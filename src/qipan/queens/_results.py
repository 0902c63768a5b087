"""The answers of `find`, `complete` and `verify`."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from qipan._core.arguments import StrPath, whole_number
from qipan._core.files import writing
from qipan._core.language import Message
from qipan._core.results import ArrayValue, Drawable, attributes
from qipan.errors import InputError
from qipan.queens._io.write import write_columns, write_json
from qipan.queens._puzzle import Indices, Puzzle

Square: TypeAlias = tuple[int, int]
Status: TypeAlias = Literal["solved", "impossible", "unknown"]

OUT_OF_TIME = Message("time ran out")

_KEYS_BEFORE_QUEENS = ("n", "status", "method", "reason", "conflict", "starved")


@dataclass(frozen=True, eq=False)
class Placement(ArrayValue, Drawable):
    """One solution, or the lack of one.

    Attributes:
        n: the board's side.
        status: "solved", "impossible" or "unknown". "impossible" is established, never guessed.
        queens: each row's column, when solved.
        method: what settled it: "inspection", "formula", "local", "beam", "weights", "exact", "cp".
        reason: why it is impossible or unknown.
        conflict: two given queens that attack each other, or one that is on a forbidden square.
        starved: a "row" or "column", and its number, that has no free square.
        puzzle: what was to be completed, if anything.
        proof: for `qipan.check`, if it is impossible and one was asked for and could be written.
    """

    n: int
    status: Status
    queens: Indices | None = None
    method: str | None = None
    reason: str | None = None
    conflict: tuple[Square, ...] | None = None
    starved: tuple[str, int] | None = None
    puzzle: Puzzle | None = field(default=None, repr=False)
    proof: dict[str, Any] | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """What `qipan queens find --json` and `complete --json` print."""
        return attributes(self, *_KEYS_BEFORE_QUEENS, "queens")

    def write(self, path: StrPath, *, origin: int = 0, as_json: bool = False) -> None:
        """Write one line: the columns, counted from `origin`, or else `to_dict()` as JSON.

        It takes little memory at any size, and `-` is standard output. Raises InputError if the
        file cannot be written, or there are no columns to write.
        """
        origin = whole_number(origin, "origin", 0, 1)
        if as_json:
            with writing(path) as stream:
                write_json(stream, attributes(self, *_KEYS_BEFORE_QUEENS), self.queens)
        elif self.queens is None:
            raise InputError(
                Message("there are no columns to write: the answer is impossible")
                if self.status == "impossible"
                else Message("there are no columns to write: the answer is unknown")
            )
        else:
            with writing(path) as stream:
                write_columns(stream, self.queens, origin)


@dataclass(frozen=True, eq=False)
class Verdict(ArrayValue, Drawable):
    """Whether a placement is a solution. It is true only if so.

    Attributes:
        n: the board's side.
        valid: whether there are n queens, none of which attacks another.
        placed: how many queens there are.
        attack: two queens that attack each other, if any do.
        queens: the placement as it came: each row's column (−1 for none), or (row, column) pairs.
    """

    n: int
    valid: bool
    placed: int
    attack: tuple[Square, Square] | None
    queens: Indices = field(repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def to_dict(self) -> dict[str, Any]:
        """What `qipan queens verify --json` prints."""
        return attributes(self, "n", "valid", "placed", "attack")


@dataclass(frozen=True)
class Completions:
    """How many completions a puzzle has.

    Attributes:
        n: the board's side.
        count: all of them if `complete`, and otherwise those that were seen in the time.
        complete: whether the search ran to its end.
    """

    n: int
    count: int
    complete: bool

    @property
    def status(self) -> Status:
        """Whether the puzzle is "solved", "impossible" or "unknown"."""
        return "solved" if self.count else "impossible" if self.complete else "unknown"

    def to_dict(self) -> dict[str, Any]:
        """What `qipan queens complete --count --json` prints."""
        return attributes(self, "n", "status", "count", "complete") | {"queens": None}


def saved(placement: Placement, output: StrPath | None, origin: int) -> Placement:
    """`placement`, whose columns, if it has any, are first written to `output`, if there is one."""
    if output is not None and placement.queens is not None:
        placement.write(output, origin=origin)
    return placement
