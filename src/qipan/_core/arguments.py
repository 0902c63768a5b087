"""Checks on the plain values that library calls take, so that kernels get only valid input."""

import operator
import os
from collections.abc import Collection

from qipan._core.language import Message
from qipan._core.words import listed
from qipan.errors import InputError, LimitError

StrPath = str | os.PathLike[str]


def whole_number(value: object, name: str, least: int = 0, limit: int | None = None) -> int:
    """`value` as an int, refused unless it lies from `least` to `limit`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(
            Message("{name} must be a whole number, not {value!r:.40}", name=name, value=value)
        )
    number = operator.index(value)
    if number < least:
        raise InputError(
            Message(
                "{name} must be at least {least}, not {number}",
                name=name,
                least=least,
                number=_brief(number),
            )
        )
    if limit is not None and number > limit:
        raise LimitError(
            Message(
                "{name} is {number}, past the limit of {limit:,}",
                name=name,
                number=_brief(number),
                limit=limit,
            )
        )
    return number


def one_of(value: object, name: str, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        raise InputError(
            Message(
                "{name} must be one of {choices}, not {value!r:.40}",
                name=name,
                choices=listed(choices),
                value=value,
            )
        )


def _brief(number: int) -> str:
    # Python refuses to print integers of thousands of digits.
    return f"{number:,}" if abs(number) < 10**30 else Message("a number of over 30 digits")
