"""The one rule for how much memory a call may take."""

import math
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.threads import thread_count
from qipan.errors import LimitError


def machine_memory() -> int:
    """The machine's bytes, or fewer where a container, a Slurm job or `ulimit -v` says so."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.virtual_memory().total)
    import resource

    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    known = (installed, address_space, _slurm_limit(), *_own_cgroup_limits())
    return min(limit for limit in known if limit > 0)


def _slurm_limit() -> int:
    """Slurm states it in megabytes, also where it enforces it without control groups."""
    node, each, cores = (
        int(value) if (value := os.environ.get(f"SLURM_{name}", "")).isdecimal() else 0
        for name in ("MEM_PER_NODE", "MEM_PER_CPU", "CPUS_ON_NODE")
    )
    return (node or each * cores) << 20


@cache
def _own_cgroup_limits() -> tuple[int, ...]:
    """Read once, since a small question takes hardly longer than the reading."""
    return tuple(_cgroup_limits(Path("/")))


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Those of this process's control groups and of all above them, in versions 2 and 1."""
    for line in _contents(root / "proc/self/cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        name = "memory.limit_in_bytes" if controllers else "memory.max"
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            limit = _contents(root / "sys/fs/cgroup" / controllers / folder / name).strip()
            if limit.isdecimal():
                yield int(limit)


def _contents(file: Path) -> str:
    try:
        return file.read_text(errors="replace")
    except OSError:
        return ""


def memory_allowed(memory: int | None) -> int:
    """The bytes asked for, but no more than there are."""
    there_is = machine_memory()
    return there_is if memory is None else min(whole_number(memory, "memory"), there_is)


def working_memory(
    memory: int | None, default: int = sys.maxsize, *, share: float = 1, reserve: int = 0
) -> int:
    """The bytes that a search may fill.

    Unasked, that is `default`, but at most half of what there is. Of a stated `memory` it is the
    `share`, less a `reserve` for the rest of the process, which never takes over half.
    """
    allowed = memory_allowed(memory)
    if memory is None:
        return min(default, allowed // 2)
    own = int(allowed * share)
    return max(own - reserve, own // 2)


def threads_that_fit(threads: int | None, memory: int | None, shared: int, each: int) -> int:
    """`thread_count`, cut back so that `shared` bytes and `each` a thread fit in `memory`."""
    allowed = memory_allowed(memory)
    if allowed < shared + each:
        raise LimitError(
            Message(
                "even one thread needs {needed:,} MB of memory, and {allowed:,} MB is allowed",
                needed=math.ceil((shared + each) / 2**20),
                allowed=allowed >> 20,
            )
        )
    return min(thread_count(threads), (allowed - shared) // max(each, 1))
