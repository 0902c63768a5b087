"""Puzzles as settings: CSPLib's parameter files, and JSON."""

import json
import re
from collections.abc import Mapping

import numpy as np

from qipan import limits
from qipan._core.arguments import whole_number
from qipan._core.language import Message
from qipan._core.words import excess, json_reason, listed
from qipan.errors import InputError
from qipan.queens._puzzle import (
    Indices,
    Puzzle,
    checked_columns,
    checked_diagonals,
    checked_squares,
    integer_array,
    read_only,
)

_SETTING = re.compile(r"(?:\bletting\s+)?\b([a-z]\w{0,40})\s*(?:=|\bbe\b)")
_PARAM_NOISE = re.compile(r"\$.*|^[ \t]*language\b.*|;\s*int\s*\([^()]*\)", re.MULTILINE)

_JSON_ALIASES = {"given": "queens", "init": "queens", "diagonals": "diags"}
_JSON_KEYS = ("n", "queens", "blocked", "sums", "differences", "diags")
_ANSWER_KEYS = ("status", "method", "reason", "conflict", "starved")

_PARAM_LISTS = ("init", "blocks", "diags", "sumdiags", "diffdiags")


def is_json(text: str) -> bool:
    return re.match(r"\s*\{\s*([\"'}a-z]|$)", text) is not None


def is_param(text: str) -> bool:
    """A grid or a list may have a title with an equals sign."""
    if "letting" in text:
        return True
    has_table = "[" not in text and re.search(r"^[^=$\na-pr-wyz]{2,}$", text.replace(" ", ""), re.M)
    return "=" in text.replace("sep=", "") and not has_table


def parse_param(text: str, diagonals: int | None) -> Puzzle:
    """CSPLib's problems 079 (`init` from 0, or diagonals) and 080 (`blocks` from 1)."""
    settings = _settings(_PARAM_NOISE.sub("", text))
    for name, value in settings.items():
        if name not in ("n", *_PARAM_LISTS) and not isinstance(value, int):
            raise InputError(
                Message("{name} is not one of n, {names}", name=name, names=listed(_PARAM_LISTS))
            )
    n = _size(settings)
    diags = _diags(n, settings.get("diags", ()))
    if "numdiags" in settings:
        diags = diags[: _how_many(settings["numdiags"], "numdiags", diags)]
    sums, differences = _exclusions(n, diags, diagonals)
    return Puzzle(
        n,
        given=checked_squares(n, settings.get("init", ()), Message("given queen")),
        blocked=checked_squares(n, settings.get("blocks", ()), Message("blocked square"), origin=1),
        sums=np.append(sums, _listed(settings, "sum", range(2 * n - 1))),
        # CSPLib's models take column − row here.
        differences=np.append(differences, -_listed(settings, "diff", range(1 - n, n))),
    )


def _listed(settings: Mapping[str, object], kind: str, allowed: range) -> Indices:
    name, values = f"{kind}diags", settings.get(f"{kind}diags", [])
    numbers = checked_diagonals(values, Message("entry of {name}", name=name), allowed)
    if isinstance(values, list) and settings.get(f"num{kind}", len(values)) != len(values):
        raise InputError(
            Message(
                "num{kind} is not the {entries} entries that {name} has",
                kind=kind,
                entries=len(values),
                name=name,
            )
        )
    return numbers


def _settings(text: str) -> dict[str, object]:
    starts = list(_SETTING.finditer(text))
    if not starts or text[: starts[0].start()].strip():
        line = _line_at(text, len(text) - len(text.lstrip()))
        raise InputError(
            Message("line {line}: expected a setting such as `letting n = 8`", line=line)
        )
    settings: dict[str, object] = {}
    for start, following in zip(starts, [*starts[1:], None], strict=True):
        value = text[start.end() : following.start() if following else None].rstrip("; \t\n")
        try:
            if start[1] in settings:
                raise InputError(
                    Message(
                        "line {line}: {name} is set twice",
                        line=_line_at(text, start.start()),
                        name=start[1],
                    )
                )
            settings[start[1]] = _loads(re.sub(r",(?=\s*\])", "", value))
        except json.JSONDecodeError as error:
            line = _line_at(text, start.end()) + error.lineno - 1
            raise InputError(
                Message(
                    "line {line}: {name} must be a number or a list of pairs: {reason}",
                    line=line,
                    name=start[1],
                    reason=json_reason(error),
                )
            ) from None
    return settings


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _loads(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (json.JSONDecodeError, InputError):
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(excess(error)) from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object, with each key under its main name."""
    fields: dict[str, object] = {}
    for key, value in pairs:
        name = _JSON_ALIASES.get(key.strip(), key.strip())
        if name in fields:
            raise InputError(Message("{name!r:.40} is given twice", name=name))
        fields[name] = value
    return fields


def json_fields(text: str, first_line: int = 1) -> dict[str, object]:
    """One JSON object's fields, under their main names."""
    try:
        document = _loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(
            Message("line {line}: this is not JSON: {reason}", line=line, reason=json_reason(error))
        ) from None
    if not isinstance(document, dict):
        raise InputError(Message("line {line}: expected a JSON object", line=first_line))
    fields: dict[str, object] = {}
    for name, value in document.items():
        if name not in _JSON_KEYS + _ANSWER_KEYS:
            raise InputError(
                Message(
                    "the key {name!r:.40} is not one of {keys}", name=name, keys=listed(_JSON_KEYS)
                )
            )
        if isinstance(value, list) and name == "queens" and None in value:
            value = [-1 if column is None else column for column in value]
        if value is not None:
            fields[name] = value
    return fields


def parse_json(text: str, diagonals: int | None) -> Puzzle:
    """Everything counts from 0. `queens` is (row, column) pairs, or each row's column or null."""
    fields = json_fields(text)
    queens = integer_array(
        fields.get("queens", ()),
        Message("queens must be whole numbers: (row, column) pairs, or columns"),
    )
    by_row = queens.ndim == 1 and len(queens) > 0
    n = _size({"n": len(queens)} | fields if by_row else fields)
    if by_row:
        columns = checked_columns(n, queens)
        queens = read_only(np.column_stack((np.arange(len(columns)), columns))[columns >= 0])
    sums, differences = _exclusions(n, _diags(n, fields.get("diags", ())), diagonals)
    sums = np.append(
        sums, checked_diagonals(fields.get("sums", ()), Message("diagonal::sum"), range(2 * n - 1))
    )
    more = checked_diagonals(
        fields.get("differences", ()), Message("diagonal::difference"), range(1 - n, n)
    )
    differences = np.append(differences, more)
    blocked = checked_squares(n, fields.get("blocked", ()), Message("blocked square"))
    return Puzzle(n, given=queens, blocked=blocked, sums=sums, differences=differences)


def _size(settings: Mapping[str, object]) -> int:
    if "n" not in settings:
        raise InputError(Message("n, the size of the board, is missing"))
    return whole_number(settings["n"], "n", 0, limits.QUEENS_COMPLETE_SIZE)


def _diags(n: int, pairs: object) -> Indices:
    problem = Message(
        "each of diags must be a pair: a diagonal from 0 to {last}, then 0 or 1", last=2 * n - 2
    )
    diags = integer_array(pairs, problem)
    if len(diags) and diags.shape[1:] != (2,):
        raise InputError(problem)
    diags = diags.reshape(-1, 2)
    wrong = ((diags < 0) | (diags > (2 * n - 2, 1))).any(axis=1)
    if wrong.any():
        raise InputError(
            Message("{problem}, not {value}", problem=problem, value=diags[wrong.argmax()].tolist())
        )
    return diags.astype(np.int32)


def _how_many(value: object, name: str, diags: Indices) -> int:
    count = whole_number(value, name)
    if count > len(diags):
        raise InputError(
            Message(
                "{name} is more than the {listed} diagonals that are listed",
                name=name,
                listed=len(diags),
            )
        )
    return count


def _exclusions(n: int, diags: Indices, first: int | None) -> tuple[Indices, Indices]:
    """The sums and the differences that the `first` of CSPLib's pairs exclude."""
    if first is not None:
        diags = diags[: _how_many(first, "diagonals", diags)]
    numbers, kinds = diags.T
    return numbers[kinds == 1], numbers[kinds == 0] - (n - 1)
