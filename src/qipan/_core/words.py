"""Phrases that messages, commands and pictures share."""

import errno
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from qipan._core.language import Joined, Message, message_of, recognised, template

if TYPE_CHECKING:
    from json import JSONDecodeError

_REASONS = {
    errno.EACCES: Message("permission denied"),
    errno.EADDRINUSE: Message("address already in use"),
    errno.EBUSY: Message("device or resource busy"),
    errno.EDQUOT: Message("disk quota exceeded"),
    errno.EEXIST: Message("file exists"),
    errno.EFBIG: Message("file too large"),
    errno.EINVAL: Message("invalid argument"),
    errno.EIO: Message("input/output error"),
    errno.EISDIR: Message("is a directory"),
    errno.ELOOP: Message("too many levels of symbolic links"),
    errno.EMFILE: Message("too many open files"),
    errno.ENAMETOOLONG: Message("file name too long"),
    errno.ENOENT: Message("no such file or directory"),
    errno.ENOLCK: Message("no locks available"),
    errno.ENOMEM: Message("cannot allocate memory"),
    errno.ENOSPC: Message("no space left on device"),
    errno.ENOTDIR: Message("not a directory"),
    errno.EPERM: Message("operation not permitted"),
    errno.EROFS: Message("read-only file system"),
}


def dimensions(sides: Iterable[int], times: str = "×") -> str:
    return times.join(map(str, sides))


def listed(items: Iterable[object]) -> Message:
    return Joined(Message("between items::, "), items)


def phrases(*parts: str) -> Message:
    """The parts of one sentence, with commas. Empty ones are left out, here and below."""
    return Joined(Message("between phrases::, "), filter(None, parts))


def clauses(*parts: str) -> Message:
    return Joined(Message("between clauses::; "), filter(None, parts))


def sentences(*parts: str) -> Message:
    # Chinese puts nothing between them, and gettext has no empty translation: hence the holes.
    return Joined(Message("sentences::{one} {next}", one="", next=""), filter(None, parts))


def with_full_stop(text: str) -> Message:
    return Message("{sentence}.", sentence=text)


def labelled(label: object, text: object) -> Message:
    return Message("{label}: {text}", label=label, text=text)


def duration(seconds: float) -> Message:
    """A length of time in its handiest unit, to three figures."""
    units = (
        (Message("years"), 31_557_600),
        (Message("days"), 86_400),
        (Message("hours"), 3600),
        (Message("minutes"), 60),
    )
    name, length = next((u for u in units if seconds >= 2 * u[1]), (Message("seconds"), 1))
    number = seconds / length
    return Joined(" ", (f"{number:,.0f}" if number >= 100 else f"{number:.3g}", name))


def size(count: float) -> Message:
    """A number of bytes in its handiest unit, to three figures."""
    units = (Message("bytes"), "kB", "MB", "GB", "TB")
    power = sum(count >= 1000 * 1024**step for step in range(len(units) - 1))
    return Joined(" ", (f"{count / 1024**power:.3g}", units[power]))


def system_reason(error: Exception | int) -> str:
    """Why a call failed, given its error or the error's number, without the file's name."""
    if isinstance(error, int):
        error = OSError(error, os.strerror(error))
    if isinstance(error, OSError) and error.strerror:
        return _REASONS.get(error.errno or 0) or error.strerror.lower()
    return message_of(error)


def excess(error: Exception) -> Message:
    """Why Python's reader of JSON or TOML gave up on a text whose syntax it did not fault."""
    if isinstance(error, RecursionError):
        return Message("its brackets are nested too deeply")
    return Message("it has a number of thousands of digits")


def json_fault(error: Exception) -> str:
    """What Python's JSON reader found wrong, and where."""
    from json import JSONDecodeError

    if not isinstance(error, JSONDecodeError):
        return excess(error)
    return Message(
        "{fault}: line {line} column {column} (char {place})",
        fault=json_reason(error),
        line=error.lineno,
        column=error.colno,
        place=error.pos,
    )


def json_reason(error: "JSONDecodeError") -> str:
    """What Python's JSON reader found wrong."""
    return recognised(
        error.msg.lower(),
        template("expecting value"),
        template("expecting '{sign}' delimiter"),
        template("expecting property name enclosed in double quotes"),
        template("extra data"),
        template("unterminated string starting at"),
        template("invalid control character at"),
        template("illegal trailing comma before end of object"),
        template("illegal trailing comma before end of array"),
    )
