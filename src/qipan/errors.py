"""The errors that Qipan raises. Each message is one line that names the cause and the place."""

__all__ = ["InputError", "InputWarning", "LimitError", "QipanError", "UnavailableError"]


def _spoken(error: Exception) -> str:
    """In the current language. `error.args[0]` is always the English."""
    shown = getattr(error.args[0], "shown", None) if error.args else None
    return shown() if shown else Exception.__str__(error)


class QipanError(Exception):
    """The base of Qipan's errors."""

    __str__ = _spoken


class InputError(QipanError, ValueError):
    """An argument or a file is malformed, or describes something impossible."""


class LimitError(InputError):
    """The input is past one of the limits in `qipan.limits`."""


class InputWarning(UserWarning):
    """A reader passed something over, or took one of two readings. The commands print these."""

    __str__ = _spoken


class UnavailableError(QipanError, RuntimeError):
    """An optional package, a device or a cluster that the call needs is not there."""
