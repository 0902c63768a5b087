"""Records what a release offers and prints, for the tests beside this file.

With a release installed, `python tests/released/record.py NAME` fills the folder NAME, which then
never changes. Files of its new formats go in NAME/stored too.
Without a name it records `text/` again, after a wording was changed on purpose.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import pickle
import re
import shlex
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import click

from qipan import xiangqi
from qipan.cli._commands import command
from qipan.cli._main import run

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
FIRST_RELEASE = HERE / "d8275ff"
PACKAGES = (
    "check",
    "check.limits",
    "draw",
    "errors",
    "g3",
    "inarow",
    "limits",
    "queens",
    "serve",
    "xiangqi",
)
GROUPS = ("check", "draw", "g3", "inarow", "queens", "xiangqi")

_STORING = (
    "inarow solve 7x8 --proof inarow.json",
    "inarow density --proof density.json",
    f"xiangqi solve {EXAMPLES}/classic.fen --checks-only --shortest --proof mate.json",
    "queens count 13 --part 1/2 --checkpoint half.ledger",
)
_MEASURED = re.compile(r"\b\d[\d.,]*(e-\d+)? (s|ms|(processor |core-)?seconds)\b|\S+ join-\w+")


def public_names():
    for package in PACKAGES:
        module = import_module(f"qipan.{package}")
        names = getattr(module, "__all__", [name for name in vars(module) if name.isupper()])
        for name in [*names, *(["list"] if package == "queens" else [])]:
            yield f"{package}.{name}", getattr(module, name)


def own_members(kind):
    """The public attributes of a class that Qipan defines, whether or not it inherits them."""
    classes = [base for base in kind.__mro__ if base.__module__.startswith("qipan")]
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = {name for base in classes for name in vars(base)} | {field.name for field in fields}
    return sorted(name for name in names if not name.startswith("_"))


def parameters(function):
    """Each argument's name, kind and default; None for what takes no known arguments."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in found
        if not each.name.startswith("_")
    ]


def api():
    found = {}
    for name, value in public_names():
        found[name] = parameters(value)
        if inspect.isclass(value):
            for member in own_members(value):
                found[f"{name}.{member}"] = parameters(getattr(value, member, None))
    return found


def commands(group=command, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        found = group.get_command(context, name)
        if isinstance(found, click.Group):
            yield from commands(found, (*path, name))
        else:
            yield " ".join((*path, name)), found


def flags():
    return {
        name: {
            flag: list(getattr(option.type, "choices", ()))
            for option in found.params
            if isinstance(option, click.Option)
            for flag in option.opts
        }
        for name, found in commands()
    }


def lines_of(group):
    lines = (HERE / "commands.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line.startswith(f"{group} ")]


def outputs(lines, *options):
    """Each line with its status, its output and its errors."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(EXAMPLES, "examples")
        shutil.copytree(FIRST_RELEASE / "stored", "stored")
        return [(line, *run_line([*shlex.split(line, comments=True), *options])) for line in lines]


def run_line(arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    digits = sys.get_int_max_str_digits()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run(arguments)
    sys.set_int_max_str_digits(digits)
    return status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


def text_of(group):
    return "".join(
        f"$ qipan {line}\n{'' if 'varies' in line else _MEASURED.sub('…', out + err)}[{status}]\n\n"
        for line, status, out, err in outputs(lines_of(group))
    )


def answers(lines):
    return {
        line: {"status": status, "records": [json.loads(record) for record in out.splitlines()]}
        for line, status, out, _ in outputs(lines, "--json")
    }


def _store(folder):
    folder.mkdir(parents=True)
    with contextlib.chdir(folder):
        assert [run_line(line.split())[0] for line in _STORING] == [0] * len(_STORING)
    with contextlib.chdir(EXAMPLES):
        game = next(xiangqi.read_games("opening.pgn"))
    board = xiangqi.Board()
    board.push(move := xiangqi.parse_move(board, "炮二平五"))
    for name, value in {"board": board, "move": move, "game": game}.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))


def _write_json(path, mapping):
    rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in mapping.items())
    path.write_text("{\n" + ",\n".join(rows) + "\n}\n")


def main(release=None):
    if release:
        _store(HERE / release / "stored")
        _write_json(HERE / release / "api.json", api())
        _write_json(HERE / release / "flags.json", flags())
        for group in GROUPS:
            _write_json(HERE / release / f"{group}.json", answers(lines_of(group)))
    for group in GROUPS:
        (HERE / "text" / f"{group}.txt").write_text(text_of(group), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
