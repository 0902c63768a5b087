"""What every scheme of work units has in common.

A unit is a weighted set of solutions. The counts of a scheme's units add up to the number of
solutions, whichever method counted each.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from qipan._core.arguments import one_of, whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan.queens import _count_kernel

METHODS: Final = ("join", "backtrack")
"""A scheme's fast method, and the plain one that audits it."""

LITTLE_MEMORY: Final = 4 << 20

Counting = Callable[[int, int, Deadline], list[int]]


@dataclass(frozen=True)
class UnitCounter:
    """Counts the units of one scheme. Any number of threads may share it."""

    kernel: str
    units: int
    counting: Counting

    def count(self, first: int, stop: int, deadline: Deadline) -> list[int]:
        """The counts of units `first` to `stop` - 1, or of those finished by the deadline."""
        stop = whole_number(stop, Message("the end of the units"), 0, self.units)
        return self.counting(
            whole_number(first, Message("the first unit"), 0, stop), stop, deadline
        )


class Scheme(ABC):
    """A numbering of a count's units. Ledgers record its name, so a new one needs a new name."""

    name: str
    size: int
    variant: str | None = None
    fast_method = "join"

    def __init__(self, n: int) -> None:
        self.n = self.queens = n

    def counter(self, method: str = "join", path: str | None = None) -> UnitCounter:
        """Its tables are built now."""
        one_of(method, "method", METHODS)
        path = kernel_path() if path is None else path
        one_of(path, "path", _count_kernel.paths())
        is_fast = method == "join"
        kernel = f"{self.fast_method if is_fast else method}-{path}"
        return UnitCounter(kernel, self.size, self._counting(is_fast, path))

    def memory_bytes(self, method: str) -> tuple[int, int]:
        """Upper estimates of the memory that all threads share, and of what each thread adds."""
        one_of(method, "method", METHODS)
        shared, each = self._fast_memory() if method == "join" else (0, 0)
        return LITTLE_MEMORY + shared, LITTLE_MEMORY + each

    @abstractmethod
    def _counting(self, is_fast: bool, path: str) -> Counting: ...

    def _fast_memory(self) -> tuple[int, int]:
        return 0, 0


def kernel_path() -> str:
    """The instruction set that the kernels use: "avx512", "avx2", "vec128" or "portable".

    It is the fastest that the processor has, unless QIPAN_QUEENS_PATH names another. Raises
    InputError if that one cannot run here.
    """
    paths = _count_kernel.paths()
    path = os.environ.get("QIPAN_QUEENS_PATH") or paths[0]
    one_of(path, "QIPAN_QUEENS_PATH", paths)
    return path
