"""Questions at work, and their answers. Asking again, as after a reload, finds the same job."""

import asyncio
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Self

from qipan import limits
from qipan._core.language import LANGUAGES, Message
from qipan._core.memory import machine_memory
from qipan._core.words import duration, size
from qipan.serve._children import Child, Children
from qipan.serve._protocol import SEARCHES, Order, Report, Status, fault

# A page asks after its jobs every second. One that has not for this long has been closed.
_FORGOTTEN_SECONDS = 10
_STOPPING_SECONDS = 5
_LOOK_SECONDS = 0.1
_STEPS_AT_ONCE = 2
_KEPT_BYTES, _KEPT_JOBS = 256 << 20, 2000


class Job:
    def __init__(self, key: str) -> None:
        self.key = key
        self.version = 0
        self.status: Status = "waiting"
        self.parts: dict[str, bytes] = {}
        self.size = 0
        self.is_abandoned = False
        self.watched = monotonic()
        self._views: dict[str, str] = {}
        self._started = self._ended = self._stopped = math.inf
        self._changed = asyncio.Event()

    @property
    def is_over(self) -> bool:
        return self.status not in ("waiting", "working")

    @property
    def is_stopping(self) -> bool:
        return self._stopped < math.inf

    @property
    def seconds(self) -> float:
        return max(0, min(monotonic(), self._ended) - self._started)

    def state(self, language: str) -> str:
        state = {
            "id": self.key,
            "version": self.version,
            "status": self.status,
            "stopping": self.is_stopping,
            "abandoned": self.is_abandoned,
            "seconds": self.seconds,
            "files": [name for name in self.parts if "." in name],
        }
        return f'{json.dumps(state)[:-1]}, "view": {self._views.get(language, "null")}}}'

    async def changed_since(self, version: int, seconds: float) -> None:
        if self.version == version and not self.is_over:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    def stop(self, *, abandoned: bool = False) -> None:
        """An abandoned job starts again when it is next asked for."""
        if not self.is_over and not self.is_stopping:
            self._stopped, self.is_abandoned = monotonic(), abandoned

    def hear(self, report: Report) -> None:
        """A job that is stopped keeps the last that it had to show."""
        self.status, self.parts = report.status, report.parts
        self._views = report.views or self._views
        self.size = sum(map(len, [*self._views.values(), *self.parts.values()]))
        self._ended = monotonic() if self.is_over else math.inf
        self.version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def run(self, order: Order, children: Children) -> None:
        child = await children.take()
        self.status, self._started = "working", monotonic()
        child.send(order)
        listening = asyncio.create_task(self._listen(child, order))
        verdict: Report | None = Report("stopped", {}, {})
        try:
            verdict = await self._oversee(child, order, listening, children)
        finally:
            listening.cancel()
            await asyncio.wait([listening])
            if verdict is None and not self.is_stopping:
                await children.give_back(child)
            else:
                await child.end()
            if verdict is not None and not self.is_over:
                self.hear(verdict)

    async def _listen(self, child: Child, order: Order) -> None:
        while not self.is_over:
            died = Message("the process that worked on this ended without an answer")
            self.hear(await child.receive() or fault("failed", died, order.languages))

    async def _oversee(
        self, child: Child, order: Order, listening: asyncio.Task[None], children: Children
    ) -> Report | None:
        """Waits for the child's last report. Returns one of its own if the child must be killed."""
        is_search, is_told = order.task in SEARCHES, False
        while not (await asyncio.wait([listening], timeout=_LOOK_SECONDS))[0]:
            if is_search:
                await children.keep_one_ready()
            if child.resident_bytes() > order.memory:
                return _past_limit(size(order.memory), order)
            if not is_search and self.seconds > limits.WORKBENCH_STEP_SECONDS:
                return _past_limit(duration(limits.WORKBENCH_STEP_SECONDS), order)
            if self.seconds > limits.WORKBENCH_SEARCH_SECONDS:
                self.stop()
            if monotonic() - self.watched > _FORGOTTEN_SECONDS:
                self.stop(abandoned=True)
            if self.is_stopping and not is_told:
                child.send(None)
                is_told = True
            if monotonic() - self._stopped > _STOPPING_SECONDS:
                return Report("stopped", {}, {})
        return None


def _past_limit(limit: str, order: Order) -> Report:
    error = Message(
        "this is past the workbench's limit of {limit}: use the command line", limit=limit
    )
    return fault("refused", error, order.languages)


class Jobs:
    def __init__(self, folder: Path) -> None:
        self._jobs: dict[str, Job] = {}
        """The one least lately used comes first."""
        self._running: set[asyncio.Task[None]] = set()
        self._children = Children(folder)
        self._searches = asyncio.Semaphore(limits.WORKBENCH_SEARCHES)
        self._steps = asyncio.Semaphore(_STEPS_AT_ONCE)
        self._memory = min(limits.WORKBENCH_MEMORY_BYTES, machine_memory() // 4)

    async def __aenter__(self) -> Self:
        await self._children.keep_one_ready()
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        await self._children.close()

    def find(self, key: str) -> Job | None:
        if job := self._jobs.pop(key, None):
            self._jobs[key], job.watched = job, monotonic()
        return job

    def ask(
        self, task: str, question: bytes, uses: Sequence[str], language: str, again: bool
    ) -> Job | None:
        """A use is `ARGUMENT:JOB:PART`. Returns None if such a part is no longer kept.

        With `again`, a job that ended without its whole answer starts afresh.
        """
        parts = {}
        for use in uses:
            argument, _, place = use.partition(":")
            key, _, name = place.partition(":")
            if (source := self.find(key)) is None or name not in source.parts:
                return None
            parts[argument] = source.parts[name]
        languages = LANGUAGES if task in SEARCHES else (language,)
        digest = sha256(repr((task, languages, list(parts))).encode())
        for data in (question, *parts.values()):
            digest.update(sha256(data).digest())
        job = self.find(key := digest.hexdigest()[:32])
        if job is None or job.is_abandoned or (again and job.is_over and job.status != "done"):
            job = self._jobs[key] = Job(key)
            order = Order(task, question, parts, languages, self._memory)
            self._running.add(running := asyncio.create_task(self._run(job, order)))
            running.add_done_callback(self._running.discard)
        return job

    async def _run(self, job: Job, order: Order) -> None:
        async with self._searches if order.task in SEARCHES else self._steps:
            try:
                if job.is_stopping:
                    job.hear(Report("stopped", {}, {}))
                else:
                    await job.run(order, self._children)
            except OSError as error:
                job.hear(fault("failed", error, order.languages))
        self._forget_oldest()

    def _forget_oldest(self) -> None:
        total = sum(job.size for job in self._jobs.values())
        for job in list(self._jobs.values()):
            if total <= _KEPT_BYTES and len(self._jobs) <= _KEPT_JOBS:
                return
            if job.is_over and monotonic() - job.watched > _FORGOTTEN_SECONDS:
                total -= self._jobs.pop(job.key).size
