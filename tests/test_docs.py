"""The examples in the README and the manual run, and print what they show."""

import doctest
import json
import re
import shlex
import shutil
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import pytest

from qipan import limits

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def pages_with(language):
    return each_of([page for page in PAGES if blocks(page, language)])


def anchors(page):
    """As GitHub names the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_python_examples(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert (failed, tried > 0) == (0, True)


@pages_with("console")
def test_command_examples(page, qipan, monkeypatch):
    if page.parent == ROOT / "docs/zh" or ".zh" in page.suffixes:
        monkeypatch.setenv("QIPAN_LANG", "zh")
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        line, _, expected = example.partition("\n")
        feed, _, command = line.rpartition("| ")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "qipan"
        feeder, *words = shlex.split(feed) or ["echo"]
        run = qipan(*arguments, stdin=qipan(*words).out if feeder == "qipan" else " ".join(words))
        assert doctest.OutputChecker().check_output(expected, run.out + run.err, FLAGS), (line, run)


def test_commands_too_long_to_run_have_real_options(qipan):
    text = "".join(block for page in PAGES for block in blocks(page, "sh"))
    lines = re.findall(r"^(?:\S*/)?qipan ([^#>|\n]*)", text, re.M)
    assert len(lines) > 20
    assert [line for line in lines if qipan(*shlex.split(line), "--help").status] == []


@each_of(PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"\s]*)#?([^)"]*)', page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_manual_lists_every_limit_with_its_value():
    listed = re.findall(
        r"^\| `(\w+)` \| ([\d,]+) ", (ROOT / "docs/limits.md").read_text("utf-8"), re.M
    )
    assert dict(listed) == {n: f"{v:,}" for n, v in vars(limits).items() if n.isupper()}


@pytest.mark.parametrize("name", ["queens", "inarow", "xiangqi", "g3", "check", "draw", "serve"])
def test_the_manual_lists_the_public_names_and_each_exists(name):
    package, text = import_module(f"qipan.{name}"), (ROOT / "docs/api.md").read_text("utf-8")
    (row,) = re.findall(rf"^\| \[`qipan\.{name}`.*", text, re.M)
    assert set(re.findall(r"`(\w+)`", row)) == set(package.__all__)
    assert all(getattr(package, public) is not None for public in package.__all__)


def test_the_notebook_runs_and_its_results_draw_themselves():
    cells = json.loads((ROOT / "examples/tour.ipynb").read_text("utf-8"))["cells"]
    namespace, shown = {}, []
    with chdir("examples"):
        for cell in cells:
            if cell["cell_type"] == "code":
                *statements, last = cell["source"]
                exec("".join(statements), namespace)
                shown.append(eval(last, namespace))
    pictures = [result._repr_svg_() for result in shown if hasattr(result, "_repr_svg_")]
    assert [picture[:4] for picture in pictures] == ["<svg"] * 5
