"""The time limit of a call, in the form that kernels poll."""

import math
from time import monotonic

from qipan._core.language import Message
from qipan.errors import InputError

_FOREVER = 1e12


class Deadline:
    """Calling it says whether to stop: time is up, or it or its parent was cancelled."""

    def __init__(self, seconds: float | None = None, parent: "Deadline | None" = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise InputError(
                Message(
                    "time must be a number of seconds, 0 or more, not {seconds!r}", seconds=seconds
                )
            )
        self._end = math.inf if seconds is None or seconds > _FOREVER else monotonic() + seconds
        self._parent = parent

    def __call__(self) -> bool:
        return self.remaining == 0

    @property
    def remaining(self) -> float:
        """Seconds left: infinite without a limit, and never negative."""
        own = max(0.0, self._end - monotonic())
        return own if self._parent is None else min(own, self._parent.remaining)

    def within(self, seconds: float | None = None) -> "Deadline":
        """A deadline for one stage, which also ends when this one does."""
        return Deadline(seconds, self)

    def cancel(self) -> None:
        """End it now. Safe from any thread."""
        self._end = -math.inf
