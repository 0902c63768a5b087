"""Counting queens as a job: its name in a ledger, and how a batch of its units is computed."""

from functools import lru_cache
from threading import Lock
from time import perf_counter

from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._version import __version__
from qipan.errors import InputError, UnavailableError
from qipan.jobs import Batch, Compute, Problem
from qipan.queens._counting.joins import Arms, Colours
from qipan.queens._counting.schemes import scheme_named
from qipan.queens._counting.units import Scheme, UnitCounter

DEVICES = ("cpu", "cuda")

# Clients call this by name on workers that may run another release: keep name and signature.
WORKER_ENTRY = "qipan.queens._job:count_for_client"


def problem(scheme: Scheme) -> Problem:
    return Problem("queens", scheme.n, scheme.name, scheme.size)


def computer(scheme: Scheme, method: str, device: str = "cpu") -> Compute:
    """Computes batches of the scheme's units. Its tables are built now, and threads share them."""
    counter = _cuda_counter(scheme) if device == "cuda" else scheme.counter(method)

    def compute(units: range, deadline: Deadline) -> Batch:
        started = perf_counter()
        values = counter.count(units.start, units.stop, deadline)
        return Batch(units.start, values, __version__, counter.kernel, perf_counter() - started)

    return compute


def require_device(scheme: Scheme, device: str) -> None:
    if device == "cuda" and scheme.name not in (Arms.name, Colours.name):
        raise InputError(Message("a GPU serves only the plain count"))


def _cuda_counter(scheme: Scheme) -> UnitCounter:
    """Each scheme has one method there."""
    require_device(scheme, "cuda")
    if isinstance(scheme, Colours):
        from qipan.queens._counting.cuda.join import CudaJoin

        return UnitCounter("join-cuda", scheme.size, CudaJoin(scheme).count)
    from qipan.queens._counting.cuda.search import CudaSearch

    assert isinstance(scheme, Arms)
    return UnitCounter("backtrack-cuda", scheme.size, CudaSearch(scheme).count)


@lru_cache(maxsize=2)
def _worker_computer(name: str, n: int, method: str, device: str) -> Compute:
    if (scheme := scheme_named(name, n)) is None:
        raise UnavailableError(
            Message(
                "Qipan {version} does not know the unit scheme {name}",
                version=__version__,
                name=name,
            )
        )
    return computer(scheme, method, device)


_worker_lock = Lock()


def count_for_client(
    scheme: str, n: int, method: str, device: str, first: int, stop: int, seconds: float | None
) -> Batch:
    with _worker_lock:  # The first thread builds the tables, and the others wait for them.
        compute = _worker_computer(scheme, n, method, device)
    return compute(range(first, stop), Deadline(seconds))
