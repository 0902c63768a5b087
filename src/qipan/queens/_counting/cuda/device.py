"""Compiles kernels for the current CUDA device, and reports its failures in one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from typing import Any, Final

from qipan._core.language import Message
from qipan._core.words import labelled
from qipan.errors import UnavailableError

OPTIONS: Final = ("--std=c++17",)


def source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="ascii")


_FAILED = Message("the GPU failed")


class Device:
    def __init__(self, file: str, *kernels: str) -> None:
        if find_spec("cupy") is None:
            raise UnavailableError(
                Message("counting on a GPU needs CuPy: pip install 'qipan[cuda]'")
            )
        with reported(Message("no usable CUDA GPU was found")):
            import cupy

            self.cupy: Any = cupy
            self.multiprocessors: int = cupy.cuda.Device().attributes["MultiProcessorCount"]
            self.kernels = [cupy.RawKernel(source(file), name, options=OPTIONS) for name in kernels]
            for kernel in self.kernels:
                kernel.compile()


@contextmanager
def reported(problem: str = _FAILED) -> Iterator[None]:
    """A missing library, driver, device or compiler, and a failed launch, each raise their own."""
    try:
        yield
    except Exception as error:
        cause = " ".join(str(error).replace("==", "").split())
        raise UnavailableError(labelled(problem, cause[:300])) from error
