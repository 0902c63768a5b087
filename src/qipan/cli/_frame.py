"""What surrounds every command: its outputs are checked first, and a closed pipe loses nothing."""

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TextIO, cast

import click

from qipan._core.language import Message

_OUTPUTS = {"-o", "--checkpoint", "--csv", "--export", "--pgn", "--picture", "--proof", "--report"}
_INPUTS = {"file", "files", "path", "paths", "position", "positions", "--board", "--model"}
_SUFFIXES = {"pgn": "pgn", "picture": "svg|png|html"}
# Their exit status is their answer.
_CHECKS = {"audit", "check", "merge", "status", "verify"}


def framed(name: str, command: click.Command) -> Callable[..., object]:
    """The command's function, in the frame."""
    function = command.callback
    assert function is not None

    def call(**values: Any) -> object:
        for option in command.params:
            if option.name in values and _INPUTS & {*option.opts}:
                values[option.name] = _expanded(values[option.name])
        given = {option: values.get(option.name or "") for option in command.params}
        outputs = {
            o: path for o, path in given.items() if _OUTPUTS & {*o.opts} and path is not None
        }
        inputs = [value for option, value in given.items() if _INPUTS & {*option.opts}]
        if outputs:
            _check(outputs, inputs)
        if name in _CHECKS or set(outputs.values()) - {"-"}:
            with redirect_stdout(cast(TextIO, _Tolerant(sys.stdout))):
                try:
                    return function(**values)
                finally:
                    sys.stdout.flush()
        return function(**values)

    return call


def _expanded(given: Any) -> Any:
    """With each wildcard replaced by its files, which on Windows the shell leaves undone."""
    if isinstance(given, tuple):
        return tuple(file for word in given for file in _matches(word))
    first, *others = _matches(given)
    if others:
        raise click.UsageError(
            Message(
                "{pattern!r:.80} matches several files, and this command takes one", pattern=given
            )
        )
    return first


def _matches(word: Any) -> list[Any]:
    if not isinstance(word, str) or not {"*", "?"} & set(word) or os.path.lexists(word):
        return [word]
    import glob

    # As on Windows, a bracket is part of a name.
    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207


def _check(outputs: dict[click.Parameter, Any], given: list[Any]) -> None:
    from qipan._core.outputs import numbered_files, require_apart, require_writable

    inputs = [path for value in given for path in (value if isinstance(value, tuple) else [value])]
    require_apart(*outputs.values(), inputs=inputs)
    for option, path in outputs.items():
        if "-o" not in option.opts and os.path.isdir(path):  # noqa: PTH112
            require_apart(
                *numbered_files(path, _SUFFIXES.get(option.name or "", "json")), inputs=inputs
            )
    # A PATH may name a folder, which only its command can tell.
    require_writable(*(path for option, path in outputs.items() if option.metavar != "PATH"))


class _Tolerant:
    """Standard output that goes on into nothing, once its reader has left."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream, name)
        if name == "buffer":
            return _Tolerant(found)
        if name not in ("write", "writelines", "flush"):
            return found

        def tolerantly(*arguments: object) -> object:
            try:
                return found(*arguments)
            except BrokenPipeError:
                discard_output()
                return found(*arguments)

        return tolerantly


def discard_output() -> None:
    # Python flushes once more as it exits, and would complain about the closed pipe.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
