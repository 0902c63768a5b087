"""`qipan inarow report`: what the paper says, and that its LaTeX compiles."""

import html
import pickle
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from qipan import check, draw, inarow
from qipan._core.language import speaking
from qipan.draw._inarow.diagram import Mark
from qipan.draw._inarow.paper import argument, contents, parts
from qipan.draw._inarow.results import describe
from qipan.errors import InputError
from tests.draw.pictures import HOSTILE

TYPED = Path(__file__).parents[2] / "examples" / "stones.txt"
TEX = r"\input{absent} $x^2_1$ #1 100% & {~} <|> [1]* a--b ^^5c \\ \and"


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def prose(page):
    main = re.search(r"<main.*</main>", page, re.DOTALL)[0]
    return " ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", main, flags=re.S)).split())


def parts_of(report, kind):
    return [p for p in contents.paper(describe(report, 0), report).parts if isinstance(p, kind)]


def test_the_command_writes_each_part_that_the_contest_asks_for(qipan):
    run = qipan("inarow", "report", "6x7", "-o", "paper.html", "--origin", 1, "--json")
    report = inarow.report("6x7", output="paper.html", origin=1)
    assert run.record == report.to_dict()
    assert (run.record["upper"], run.record["lines"]) == (8, len(inarow.Board("6x7").lines()))
    assert pickle.loads(pickle.dumps(report)) == report
    text = prose(Path("paper.html").read_text("utf-8"))
    headings = "The problem.*The model.*removing 8 is enough.*at least 8 must go.*Results"
    assert re.search(headings, text)
    assert " ".join(f"({r + 1}, {c + 1})" for r, c in report.solution.removed) in text
    assert "exactly 8" in text
    assert "computer" not in text


@pytest.mark.parametrize("board", ["12", "3x9", "5x6x5", TYPED])
def test_the_model_counts_the_boards_lines_and_the_figure_shows_the_removals(board):
    report = inarow.report(board, time=0)
    solution = report.solution
    assert parts_of(report, parts.Table)[0].rows[-1][-1] == str(len(solution.board.lines()))
    figure = parts_of(report, parts.Figure)[0 if solution.board.is_plain else 1]
    cells = [cell for grid in figure.grids for row in grid.cells for cell in row]
    crossed = [index for index, cell in enumerate(cells) if cell is Mark.REMOVED]
    assert crossed == solution.removed.indices.tolist()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "solve",
    [
        lambda: inarow.solve("13x17", proof=True),
        lambda: inarow.solve(TYPED, proof=True),
        lambda: inarow.solve((10**6,) * 3, proof=True, cells=False, time=0),
        lambda: inarow.theorem(2, proof=True),
    ],
)
def test_typesetting_loses_no_sign_of_the_checkers_argument(solve, language):
    def signs(part):
        if isinstance(part, parts.Paragraph):
            return part.lead + part.text
        if isinstance(part, parts.Figure):
            names = {mark: sign for sign, mark in parts.SIGNS.items()}
            return "".join(
                grid.title + "".join(names.get(cell, cell) for row in grid.cells for cell in row)
                for grid in part.grids
            )
        rows = part.rows if isinstance(part, parts.Table) else [part.items]
        return "".join(map("".join, rows)).removeprefix("a \\ b")

    _, *sections = argument.sections(check.verify(solve()).explain(language))
    assert len(sections) >= 2
    for _, text in sections:
        typeset = "".join(map(signs, argument.parts_of(text, 0)))
        assert re.sub(r"[\s:：]", "", typeset) == re.sub(r"[\s:：]", "", text)


def test_bounds_are_not_passed_off_as_the_answer():
    report = inarow.report("7x7x7", time=0)
    solution = replace(report.solution, lower=report.solution.certified)
    text = prose(draw.html(replace(report, solution=solution)))
    assert f"from {solution.certified} to {solution.upper}. Its exact value is not settled" in text
    searched = replace(solution, lower=solution.upper)
    claimed = prose(draw.html(replace(report, solution=searched)))
    assert "to be the fewest, but that is not proved here" in claimed
    assert "is exactly" not in text + claimed


def test_a_step_that_only_a_computer_can_check_is_called_so():
    assert "checked by computer" in prose(draw.html(inarow.report("6x6", 3)))


def test_a_false_proof_is_not_written_up():
    report = inarow.report("6x7")
    report.solution.proof["claim"]["lower"] += 1
    with pytest.raises(check.ProofError):
        draw.save(report, "paper.tex")
    assert not Path("paper.tex").exists()


def test_the_theorem_is_proved_or_its_absence_explained():
    assert "mn − ⌈m/2⌉⌈n/2⌉. Proof." in prose(draw.html(inarow.report("3x3", 2, theorem=True)))
    assert "gives no formula" in prose(draw.html(inarow.report("3x3", 3, theorem=True)))


def test_the_chinese_paper_has_no_english_and_keeps_a_title_as_text():
    with speaking("zh"):
        page = draw.html(inarow.report(TYPED, title=HOSTILE, theorem=True))
    assert '<html lang="zh">' in page
    assert "<img" not in page
    assert set(re.findall(r"[A-Za-z]{3,}", prose(page))) == {"min", "Qipan"}


def test_a_bad_output_is_refused_before_the_search(qipan):
    assert (
        ".html or .tex" in qipan("inarow", "report", "9x9x9", "-o", "a.pdf", "--time", "1h").refusal
    )
    with pytest.raises(InputError, match="cannot write"):
        inarow.report("9x9x9", output="absent/a.tex", time=3600)
    with pytest.raises(InputError, match="must end in"):
        draw.save(inarow.solve("6x7"), "a.tex")


def has_tex(*files):
    if not all(map(shutil.which, ("kpsewhich", "xelatex", "pdflatex", "pdftotext"))):
        return False
    return subprocess.run(["kpsewhich", *files], capture_output=True, check=False).returncode == 0


@pytest.mark.child_process
@pytest.mark.skipif(not has_tex("ctexart.cls", "tikz.sty", "lmodern.sty"), reason="needs TeX Live")
@pytest.mark.parametrize(
    ("engine", "language", "arguments", "phrase"),
    [
        ("pdflatex", "en", ("3x3x3", "-k", 2, "--theorem", "--author", "É. Lucas"), "É. Lucas"),
        ("xelatex", "en", ("12", "--author", "张三"), "张三"),
        ("xelatex", "zh", ("--board", TYPED), "最少取子数恰为"),
    ],
)
def test_the_latex_compiles_and_keeps_a_title_as_text(qipan, engine, language, arguments, phrase):
    options = ("-o", "paper.tex", "--title", TEX, "--lang", language)
    assert qipan("inarow", "report", *arguments, *options).status == 0
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    log = subprocess.run(command, capture_output=True, check=False)
    assert log.returncode == 0, log.stdout[-2000:]
    assert not re.search(rb"Missing character|Overfull", Path("paper.log").read_bytes())
    text = "".join(subprocess.check_output(["pdftotext", "paper.pdf", "-"]).decode().split())
    assert text.startswith("".join(TEX.split()))
    assert "".join(phrase.split()) in text
