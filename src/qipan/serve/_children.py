"""The server's side of its child processes. They start the same way on every system."""

import asyncio
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from qipan.serve._protocol import LENGTH, Order, Report, framed

_MOST_IDLE = 3
_MOST_IDLE_BYTES = 256 << 20
# Ctrl-C in the terminal is for the server, which then ends its children.
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Child:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    def resident_bytes(self) -> int:
        total = 0
        for each in self._family():
            with suppress(psutil.Error):
                total += each.memory_info().rss
        return total

    def _family(self) -> list[psutil.Process]:
        """It and its own children: HiGHS or, on Windows, the Python behind an environment's."""
        with suppress(psutil.Error):
            if self.is_alive:
                process = psutil.Process(self._process.pid)
                return [process, *process.children(recursive=True)]
        return []

    def send(self, order: Order | None) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(framed(order))

    async def receive(self) -> Report | None:
        """None if it has died."""
        assert self._process.stdout is not None
        try:
            (length,) = LENGTH.unpack(await self._process.stdout.readexactly(LENGTH.size))
            report: Report = pickle.loads(await self._process.stdout.readexactly(length))
        except asyncio.IncompleteReadError:
            return None
        return report

    async def end(self) -> None:
        for each in self._family():
            with suppress(psutil.Error):
                each.kill()
        await self._process.communicate()


class Children:
    """One always waits with the library imported, so that a question is answered at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._idle: list[Child] = []

    async def take(self) -> Child:
        self._idle = [child for child in self._idle if child.is_alive]
        return self._idle.pop(0) if self._idle else await self._start()

    async def keep_one_ready(self) -> None:
        if not self._idle:
            self._idle.append(await self._start())

    async def give_back(self, child: Child) -> None:
        if len(self._idle) < _MOST_IDLE and child.resident_bytes() < _MOST_IDLE_BYTES:
            self._idle.insert(0, child)
        else:
            await child.end()

    async def close(self) -> None:
        await asyncio.gather(*(child.end() for child in self._idle))

    async def _start(self) -> Child:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "qipan.serve._worker", self._folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,
            creationflags=_OWN_GROUP,
        )
        return Child(process)
