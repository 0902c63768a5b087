"""No English reaches a person without passing through a catalogue."""

import ast
import re

import pytest

from tools import messages

# The checker has the two languages side by side, or its reasons are extracted as they stand.
# The engine's protocol is for programs. The last two pass on the templates of others.
APART = ("check/", "xiangqi/_engine/", "_core/language.py", "_core/web_language.py")
SHOWS = {"print", "report", "notice", "progress_bar", "warn", "echo", "labelled"}
PROGRAMMERS_ERRORS = {"AssertionError", "AttributeError", "NotImplementedError"}
WORD = re.compile(r"(?<![\w./-])[A-Za-z][a-z]{2,}(?![\w=/]|\.\w)")
PROSE = re.compile(r"\b(?:[A-Za-z][a-z]*[,:;]? ){2}[a-z]{2,}\b(?![=(])")
# What looks like prose, and is a key, a pattern, or part of a file that must not vary.
FOR_PROGRAMS = re.compile(
    r"""qipan:$ | partial:\ the\ run | \#\ Red\ wins | \nfrom\ pkgutil | \^?n=\(?\\d
    | (controller|switch|exchange|crossing):\ [a-z ]+$ | one\ move\ more$ | four\ clause\ channels$
    | kind\ of\ event$ | 0\ in\ a\ row\ on\ 0,\ cells:$ | Add\ up\ these\ bounds\| | \\draw\[""",
    re.VERBOSE,
)


def text_of(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(text_of(part) or "0" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def called(node):
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


def bypasses(node, is_shown=False):
    """Any word that is raised or printed, and any sentence, unless it is a template."""
    name, children = called(node), list(ast.iter_child_nodes(node))
    if (
        isinstance(node, ast.Assert | ast.Compare)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or (isinstance(node, ast.FunctionDef) and node.name == "__repr__")
        or (
            isinstance(node, ast.keyword)
            and node.arg == "help"
            and isinstance(node.value, ast.Constant)
        )
        or name in PROGRAMMERS_ERRORS
    ):
        return
    if (text := text_of(node)) is not None:
        if (WORD if is_shown else PROSE).search(text) and not FOR_PROGRAMS.match(text):
            yield f"{node.lineno}: {text!r}"
        holes = [part.value for part in children if isinstance(part, ast.FormattedValue)]
        yield from (
            f"{node.lineno}: an f-string loses {called(hole)}"
            for hole in holes
            if called(hole) in ("Message", "Counted")
        )
        return
    if name in messages.MARKERS:
        if not node.args or not isinstance(node.args[0], ast.Constant):
            yield f"{node.lineno}: a template is no literal"
        children = [keyword.value for keyword in node.keywords]
    if name == "print" and {"Message", "Counted"} & set(map(called, node.args)):
        yield f"{node.lineno}: a message is printed in English"
    if isinstance(node, ast.Call):
        is_shown = name in SHOWS or name.endswith(("Error", "Warning"))
    elif not isinstance(node, ast.IfExp | ast.BinOp | ast.BoolOp):
        is_shown = False
    for child in children:
        yield from bypasses(child, is_shown)


def test_no_english_bypasses_the_catalogues():
    found = [
        f"{name}:{fault}"
        for path in sorted(messages.SOURCE.rglob("*.py"))
        if not (name := path.relative_to(messages.SOURCE).as_posix()).startswith(APART)
        for fault in bypasses(ast.parse(path.read_text("utf-8")))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    [
        'raise InputError(f"{name} is bad")',
        'print("Done")',
        'print(Message("Done"))',
        'report("yes" if good else Message("no"))',
        'reason = "the time ran out"',
        "text = f\"{Message('Done')}!\"",
        'tr(f"Done in {seconds}")',
        'click.option("--x", help=f"At most {limit} of the lines.")',
    ],
)
def test_a_bypass_is_found(line):
    assert list(bypasses(ast.parse(line)))
