"""Real runs in Chinese hold no English, and what programs read is the same in both languages."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from qipan import check, inarow
from qipan._core.text import width
from qipan.cli._commands import command
from tests.released import record
from tools import messages

HAN = re.compile("[一-龥]")
FILES = {
    "attacked.txt": "Q...\n.Q..\n....\n....\n",
    "broken.json": '{"n": 8,',
    "wrong.json": '{"format": "qipan-proof", "version": 9}',
    "illegal.pgn": "1. 炮二平五 马8进7\n2. 车一平九 卒3进1\n",
    "deep.toml": "red = " + "[" * 2000,
    "deep.json": '{"shape": ' + "[" * 100_000,
    "cut.cbf": "<ChineseChessRecord><Head>",
    "small.cnf": "p cnf 2 3\n1 2 0\n-1 0\n",
}
LINES = [
    line
    for path in (record.HERE / "commands.txt", Path(__file__).with_name("runs.txt"))
    for line in path.read_text("utf-8").splitlines()
    if not line.startswith("#") and "--lang" not in line
]
# They take seconds, and the tests of the release hold their JSON.
SLOW = ("g3 verify", "g3 audit", "g3 play")


def paths(group=command, path=()):
    yield path
    for name in group.list_commands(click.Context(group)) if isinstance(group, click.Group) else ():
        yield from paths(group.get_command(click.Context(group), name), (*path, name))


@pytest.fixture(scope="module")
def english_in():
    """Finds two words in a row as a message has them, unless its translation keeps them too."""

    def pairs(text):
        found = re.findall(r"(?<![\w-])(?=([a-z]+,? [a-z]+)\b)", text.lower())
        return {pair for pair in found if len(pair) > len("a b")}  # Letters also mark boards.

    known, kept = set(), {" ".join(path[at : at + 2]) for path in paths() for at in (0, 1)}
    for key, text in messages.all_translations().items():
        known |= pairs(re.sub(r"\{.*?\}", "0", " | ".join([key] if isinstance(key, str) else key)))
        kept |= pairs(text)
    return lambda text: pairs(text) & known - kept


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Each line's status, output and errors, by the options that were added to it."""

    def run_all(lines, *options):
        with (
            contextlib.chdir(tmp_path_factory.mktemp("runs")),
            pytest.MonkeyPatch.context() as patch,
        ):
            patch.setenv("QIPAN_TABLES", "tables")
            shutil.copytree(record.EXAMPLES, "examples")
            shutil.copytree(record.FIRST_RELEASE / "stored", "stored")
            for name, text in FILES.items():
                Path(name).write_text(text, "utf-8")
            found = {
                line: record.run_line([*options, *shlex.split(line, comments=True)])
                for line in lines
            }
            return found, Path.cwd()

    return run_all


@pytest.mark.parametrize("path", list(paths()), ids=" ".join)
def test_help_is_chinese_and_fits_the_terminal(qipan, english_in, path):
    run = qipan(*path, "--help", "--lang", "zh")
    assert (run.status, english_in(run.out)) == (0, set())
    assert run.out.startswith("用法：qipan")
    assert "--lang en|zh" in run.out
    for line in run.out.splitlines():
        assert width(line) <= 80
        assert not re.match(r"\s*[，。、；：）]", line)


def test_answers_and_errors_are_chinese(runs, english_in):
    found, _ = runs(LINES, "--lang", "zh")
    left = {line: english_in(out + err) for line, (_, out, err) in found.items()}
    assert {line: words for line, words in left.items() if words} == {}
    errors = [text for _, _, err in found.values() for text in err.splitlines()]
    assert len(errors) > 40
    assert not re.search("recursion|no element", "".join(errors))
    assert [text for text in errors if not HAN.search(text)] == []


def test_english_would_be_noticed(qipan, english_in):
    assert english_in(qipan("queens", "find", 3).out)
    assert english_in(qipan("queens", "count", 8, "--threads").err)


def test_json_and_stored_files_do_not_change(runs):
    lines = [
        f"{line} --json" for line in LINES if "varies" not in line and not line.startswith(SLOW)
    ]
    # --lang itself has always chosen the language of the sentences in `check --json`.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QIPAN_LANG", "zh")
        chinese, chinese_folder = runs(lines)
    english, english_folder = runs(lines)
    assert chinese != english  # Their errors differ.

    def timeless(found):
        return {
            line: (status, re.sub(r'"\w*seconds": [^,}]+', "", out))
            for line, (status, out, _) in found.items()
        }

    assert timeless(chinese) == timeless(english)
    for name in ("proof.json", "queens.json", "none.json", "best.csv", "model.lp", "small.toml"):
        assert (chinese_folder / name).read_bytes() == (english_folder / name).read_bytes()


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("queens count", "8 9"),
        ("queens count 1..6 --bfile", ""),
        ("queens list 6", ""),
        ("queens find 8 -o -", ""),
        ("inarow table 1..7 --bfile", ""),
        ("xiangqi perft start 2 --divide", ""),
        ("xiangqi convert - -o -", "1. 炮二平五 马8进7"),
        ("xiangqi engine", "ucci\nposition fen 9/9\nposition startpos moves a0a9\nquit\n"),
        ("g3 encode -", "p cnf 1 1\n1 0\n"),
        (f"g3 play {record.EXAMPLES}/figure7.toml --demo --plain", ""),
    ],
)
def test_lists_for_programs_do_not_change(qipan, line, typed):
    english = qipan(*line.split(), stdin=typed)
    assert english.out
    assert qipan(*line.split(), "--lang", "zh", stdin=typed) == english


@pytest.mark.parametrize(
    "line",
    ["--lang zh queens count 8", "queens --lang=zh count 8", "queens count --lang en 8 --lang ZH"],
)
def test_the_option_holds_wherever_it_stands(qipan, line):
    assert qipan(*line.split()).out == "n=8：92 个解\n"
    assert qipan("queens", "count", 8).out == "n=8: 92 solutions\n"


@pytest.mark.parametrize(
    ("option", "variable", "system", "is_terminal", "is_chinese"),
    [
        ("en", "zh", "zh_CN.UTF-8", True, False),
        ("zh", "nonsense", "C", False, True),
        (None, "en", "zh_CN.UTF-8", True, False),
        (None, "zh_CN.UTF-8", "C", False, True),
        (None, "", "zh_CN.UTF-8", True, True),
        (None, "", "zh_CN.UTF-8", False, False),
        (None, "", "fr_FR.UTF-8", True, False),
    ],
)
def test_the_option_comes_before_the_variable_and_the_system(
    qipan, monkeypatch, option, variable, system, is_terminal, is_chinese
):
    monkeypatch.setenv("QIPAN_LANG", variable)
    monkeypatch.setenv("LC_ALL", system)
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    run = qipan("queens", "count", 8, *(["--lang", option] if option else []))
    assert (run.status, bool(HAN.search(run.out))) == (0, is_chinese)


@pytest.mark.child_process
@pytest.mark.parametrize("program", ["qipan check", "qipan.check"])
@pytest.mark.parametrize(
    ("language", "encoding", "written", "formula"),
    [
        ("zh", "gbk", "gbk", "m floor(n/5)（m < 5 时）"),
        ("zh", "cp1252", "utf-8", "m⌊n/5⌋（m < 5 时）"),
        ("en", "ascii", "ascii", "m >= 5, and m floor(n/5) if"),
    ],
)
def test_a_narrow_encoding_loses_nothing(tmp_path, program, language, encoding, written, formula):
    check.save(inarow.theorem(proof=True), tmp_path / "theorem.json")
    run = subprocess.run(
        [sys.executable, "-m", *program.split(), tmp_path / "theorem.json", "--explain"],
        env=os.environ | {"QIPAN_LANG": language, "PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=written,
    )
    assert formula in run.stdout
    assert "\\u" not in run.stdout


def test_an_unknown_language_is_refused(qipan, monkeypatch):
    assert qipan("--help", "--lang", "fr").refusal == "qipan: --lang must be en or zh, not 'fr'"
    assert "--lang" in qipan("queens", "count", 8, "--lang").refusal
    monkeypatch.setenv("QIPAN_LANG", "chinese")
    assert "QIPAN_LANG must be en or zh" in qipan("queens", "count", 8).refusal


@pytest.mark.parametrize(
    ("printing", "reading"),
    [
        ("queens find 8", "queens verify -"),
        ("queens complete examples/nauck.txt --method exact --origin 1", "queens verify -"),
        ("inarow solve 6x7 --threads 1", "inarow verify -"),
        ("xiangqi read examples/opening.pgn examples/published.pgn", "xiangqi read -"),
        ("xiangqi show examples/classic.fen", "xiangqi read -"),
        ("xiangqi show examples/opening.pgn --ply 3", "xiangqi read -"),
    ],
)
def test_what_is_printed_in_chinese_reads_back_as_the_english_does(
    qipan, monkeypatch, printing, reading
):
    monkeypatch.chdir(record.EXAMPLES.parent)
    english, chinese = (
        qipan(*reading.split(), "--json", stdin=qipan(*printing.split(), "--lang", lang).out)
        for lang in ("en", "zh")
    )
    assert (chinese.status, chinese.err) == (0, english.err)
    assert chinese.records == english.records


def test_a_books_findings_are_in_the_language_of_the_run_that_resumes(qipan, tmp_path, english_in):
    book, kept, corrected = tmp_path / "book.pgn", tmp_path / "kept", tmp_path / "corrected.pgn"
    book.write_text('[FEN "3k5/9/9/9/9/9/9/9/9/R3K4 w"]\n[Result "1/2-1/2"]\n\n1. a0a1 1/2-1/2\n')
    judging = ("xiangqi", "judge", book, "--checkpoint", kept, "--pgn", corrected, "--json")
    english, stored = qipan(*judging), kept.read_bytes()
    assert "The book gives a draw, but Red wins." in corrected.read_text("utf-8")
    assert json.loads(qipan(*judging, "--lang", "zh").out) == english.record
    assert kept.read_bytes() == stored
    assert "原谱作和棋，但实为红方胜。" in corrected.read_text("utf-8")
    assert not english_in(corrected.read_text("utf-8"))
