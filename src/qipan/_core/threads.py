"""Running kernel calls side by side. Kernels release the GIL, so threads use every core."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan.errors import UnavailableError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# How far the threads may run ahead of a slow item that the caller still waits for.
_AHEAD_PER_THREAD = 64
_POLL_SECONDS = 0.01


def thread_count(threads: int | None) -> int:
    """The threads asked for or, by default, the cores that this process may use."""
    if threads is not None:
        return whole_number(threads, "threads", 1, limits.THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, limits.THREADS)


@contextmanager
def starting_threads() -> Iterator[None]:
    """Python tells of a thread that the system refuses by a plain RuntimeError."""
    try:
        yield
    except RuntimeError as error:
        if "can't start new thread" not in str(error):
            raise
        raise UnavailableError(
            Message(
                "the system allows no more threads: ask for fewer with --threads, or raise its "
                "limits"
            )
        ) from None


def map_threads(
    function: Callable[[_Item], _Result], items: Iterable[_Item], threads: int, deadline: Deadline
) -> Generator[_Result, None, None]:
    """Yield `function(item)` for each item, in order, reading only a bounded way ahead.

    `function` should poll `deadline`. If the caller leaves early (Ctrl-C, an error, `close`), the
    deadline is cancelled and the running calls are waited for, so no thread outlives the loop.
    """
    if threads == 1:
        yield from map(function, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    submit = starting_threads()(pool.submit)
    submitted = (submit(function, item) for item in items)
    try:
        pending = deque(islice(submitted, threads * _AHEAD_PER_THREAD))
        while pending:
            yield pending.popleft().result()
            pending.extend(islice(submitted, 1))
    except BaseException:
        deadline.cancel()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def run_solver(
    solve: Callable[[], _Result], interrupt: Callable[[], object], deadline: Deadline
) -> _Result:
    """Call a third party's `solve()`, and `interrupt()` it at the deadline or at Ctrl-C.

    It runs on a thread of its own, so that this one hears the signal, and has ended on return.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    with starting_threads(), ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solve)
        try:
            while not solving.done() and not deadline():
                wait([solving], _POLL_SECONDS)
        finally:
            while not solving.done():  # A request before the search has begun is lost.
                interrupt()
                wait([solving], _POLL_SECONDS)
    return solving.result()
