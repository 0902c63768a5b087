"""Exact answers to board problems of any size, with proofs that anyone can check."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from qipan._version import __version__ as __version__

if TYPE_CHECKING:
    from qipan import check, draw, errors, g3, inarow, limits, queens, serve, xiangqi
    from qipan._core.language import set_language

__all__ = [
    "check",
    "draw",
    "errors",
    "g3",
    "inarow",
    "limits",
    "queens",
    "serve",
    "set_language",
    "xiangqi",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Late, so that a command pays only for the problem that it solves.
        if name == "set_language":
            return _import_module("qipan._core.language").set_language
        if name in __all__:
            return _import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
