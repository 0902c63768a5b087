"""The vocabulary of a job: a sum over numbered units, each computable from its index."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from qipan._core.deadline import Deadline
from qipan._core.language import Message

# Dealing each part this many blocks evens out the work, and keeps its ranges few.
# Ledgers of parts depend on it, so it must never change.
_BLOCKS_PER_PART = 256


class Problem(NamedTuple):
    """What is summed, and how it is cut into units. It says nothing of the method."""

    name: str
    size: int
    scheme: str
    units: int

    def describe(self) -> str:
        return Message(
            "{name} {size} in {units:,} units of scheme {scheme}",
            name=self.name,
            size=self.size,
            units=self.units,
            scheme=self.scheme,
        )


class Part(NamedTuple):
    """One of `parts` disjoint shares of the units. `number` counts from 1."""

    number: int = 1
    parts: int = 1

    def blocks(self, units: int) -> Iterator[range]:
        size = max(1, units // (self.parts * _BLOCKS_PER_PART))
        for first in range((self.number - 1) * size, units, self.parts * size):
            yield range(first, min(first + size, units))

    def describe(self) -> str:
        return (
            Message("the whole count")
            if self.parts == 1
            else Message("part {number}/{parts}", number=self.number, parts=self.parts)
        )


class Batch(NamedTuple):
    """The values of consecutive units, with what computed them and in how long."""

    first: int
    values: list[int]
    version: str
    kernel: str
    seconds: float

    @property
    def units(self) -> range:
        return range(self.first, self.first + len(self.values))

    def only(self, units: range) -> "Batch":
        values = self.values[units.start - self.first : units.stop - self.first]
        share = len(values) / len(self.values)
        return self._replace(first=units.start, values=values, seconds=self.seconds * share)


class Compute(Protocol):
    def __call__(self, units: range, deadline: Deadline) -> Batch:
        """The first of `units`: all of them, unless the deadline fires."""


class Workers(Protocol):
    """Somewhere to compute batches: threads or a cluster."""

    batch_seconds: float
    """How long a batch should take, for its overhead not to matter."""

    def capacity(self) -> int:
        """How many batches to keep under way."""

    def start(self, units: range, seconds: float | None) -> None:
        """Begin on `units`, giving up after `seconds`."""

    def collect(self) -> tuple[range, Batch | None] | None:
        """Wait briefly for one `start` to end: its units, and what came of it."""

    def close(self) -> list[Batch]:
        """Stop all work, and return what was finished but not collected."""
