"""Telling the user what a reader passed over, or which of two readings it took."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from qipan._core.words import labelled
from qipan.errors import InputError, InputWarning

_places: ContextVar[tuple[str, ...]] = ContextVar("places", default=())


def notice(message: str) -> None:
    for place in reversed(_places.get()):
        message = labelled(place, message)
    warnings.warn(InputWarning(message), stacklevel=2)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Errors and notices within the block begin with `name`. Do not yield inside it."""
    token = _places.set((*_places.get(), name))
    try:
        yield
    except InputError as error:
        raise type(error)(labelled(name, error)) from None
    finally:
        _places.reset(token)
