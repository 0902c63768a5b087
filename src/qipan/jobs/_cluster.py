"""Workers on a Dask cluster, which may join, die, or run another version of Qipan."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any
from uuid import uuid4

from qipan._core.language import Message, tr
from qipan.errors import InputError, UnavailableError
from qipan.jobs._job import Batch

_CONNECT_SECONDS = 10
_REFRESH_SECONDS = 1.0
_WAIT_SECONDS = 0.1
# Dask itself retries a task whose worker died. This many tasks lost in a row is no accident.
_LOSSES_IN_A_ROW = 20
# Tasks that wait when there are no workers. An adaptive cluster grows only if some do.
_LEAST_TASKS = 2

# Bytecode crashes a worker that runs another version of Python, and a function of Qipan's could not
# be unpickled by a scheduler that lacks it. So a task is a reference to `eval`, and this source.
_TASK = """
from pkgutil import resolve_name
from distributed import get_worker
try:
    outcome = tuple(resolve_name(entry)(*arguments))
except Exception as error:
    is_ours = type(error).__module__.startswith("qipan")
    outcome = error.args[0] if is_ours else f"{type(error).__name__}: {error}"
answer = get_worker().address, outcome
"""
_RUN = "exec(source, globals()) or answer"


@contextmanager
def connect(scheduler: object) -> Iterator[Any]:
    """A Dask client: the caller's own, which stays open, or a new one for an address."""
    try:
        from distributed import Client
    except ImportError:
        raise UnavailableError(
            Message("a cluster needs Dask: install Qipan's extra `cluster`")
        ) from None
    if isinstance(scheduler, Client):
        yield scheduler
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(
            Message(
                "scheduler must be an address or a Dask Client, not {scheduler!r:.40}",
                scheduler=scheduler,
            )
        )
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(
            Message(
                "no Dask scheduler answers at {scheduler}: {error}",
                scheduler=scheduler,
                error=error,
            )
        ) from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=0.5)  # Without a scheduler, a polite goodbye never ends.


class ClusterWorkers:
    """Calls `entry(*arguments, first, stop, seconds)` on the workers.

    `entry` is a name, "module:function", and both arguments and results are plain values. So each
    worker runs its own installation, and the scheduler needs none. If each unit has one of the
    `inputs`, a list of the batch's own comes before `first`.
    """

    batch_seconds = 1.0

    def __init__(
        self, client: Any, entry: str, arguments: Sequence[object], inputs: Sequence[object] = ()
    ) -> None:
        self._client, self._inputs = client, inputs
        self._entry, self._arguments = entry, tuple(arguments)
        self._under_way: dict[Any, range] = {}
        self._ended: SimpleQueue[Any] = SimpleQueue()
        self._threads: dict[str, int] = {}
        self._refusals: dict[str, str] = {}
        self._refresh_due = 0.0
        self._losses = 0

    def capacity(self) -> int:
        if monotonic() >= self._refresh_due:
            self._refresh_workers()
        return max(_LEAST_TASKS, 2 * sum(self._threads.values()))

    def start(self, units: range, seconds: float | None) -> None:
        # A preference, not a demand: a task bound to workers that then die would wait forever.
        placement = {"workers": list(self._threads), "allow_other_workers": True}
        own = [[self._inputs[unit] for unit in units]] if self._inputs else []
        arguments = (*self._arguments, *own, units.start, units.stop, seconds)
        names = {"source": _TASK, "entry": self._entry, "arguments": arguments}
        with self._connected():
            future = self._client.submit(
                eval,
                _RUN,
                names,
                key=f"qipan-{uuid4().hex}",
                **(placement if self._refusals else {}),
            )
        self._under_way[future] = units
        future.add_done_callback(self._ended.put)

    def collect(self) -> tuple[range, Batch | None] | None:
        from distributed import KilledWorker

        try:
            future = self._ended.get(timeout=_WAIT_SECONDS)
        except Empty:
            return None
        units = self._under_way.pop(future)
        try:
            # If the worker died holding the result, Dask would make us wait for another.
            worker, outcome = future.result(timeout=_CONNECT_SECONDS)
        except (KilledWorker, CancelledError, OSError) as error:
            self._count_loss(error)
            return units, None
        finally:
            future.release()
        if isinstance(outcome, str):
            self._exclude(worker, outcome)
            return units, None
        self._losses = 0
        return units, Batch(*outcome)

    def close(self) -> list[Batch]:
        for future in self._under_way:
            future.release()
        self._under_way.clear()
        return []

    def _refresh_workers(self) -> None:
        with self._connected():
            present = self._client.nthreads()
        self._threads = {name: n for name, n in present.items() if name not in self._refusals}
        self._refresh_due = monotonic() + _REFRESH_SECONDS
        if present and not self._threads:
            worker = next(iter(present))
            raise UnavailableError(
                Message(
                    "no worker can do this job; {worker}: {reason}",
                    worker=worker,
                    reason=self._refusals[worker],
                )
            )

    def _exclude(self, worker: str, reason: str) -> None:
        news = worker not in self._refusals
        self._refusals[worker] = reason
        self._refresh_workers()
        if news:
            logging.getLogger("qipan").warning(
                tr("leaving out the worker {worker}: {reason}", worker=worker, reason=reason)
            )

    def _count_loss(self, error: BaseException) -> None:
        self._refresh_workers()
        self._losses += 1
        if self._losses > _LOSSES_IN_A_ROW + self.capacity():
            raise UnavailableError(Message("the cluster keeps losing work: {error}", error=error))

    @contextmanager
    def _connected(self) -> Iterator[None]:
        lost = UnavailableError(Message("the connection to the Dask scheduler was lost"))
        if self._client.status != "running":
            raise lost
        try:
            yield
        except OSError:
            raise lost from None
