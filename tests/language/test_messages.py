"""Messages are English strings that can be shown in Chinese, wherever they travel."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import qipan
from qipan import check, queens, xiangqi
from qipan._core.language import Counted, Message, current_language, shown, speaking, tr
from qipan._core.words import duration, labelled, listed, sentences
from qipan.errors import InputError, LimitError
from tools import messages


def chinese(value):
    with speaking("zh"):
        return shown(value)


def error_of(call, *arguments, **options):
    with pytest.raises(ValueError) as caught:  # noqa: PT011
        call(*arguments, **options)
    return caught.value


def test_a_message_is_its_english_text_and_survives_a_pickle():
    solutions = Counted("{count} solution", "{count} solutions", 1)
    message = labelled("n=1", listed([solutions, duration(180)]))
    copy = pickle.loads(pickle.dumps(message))
    with speaking("zh"):
        assert json.dumps(copy) == '"n=1: 1 solution, 3 minutes"'
        assert shown(copy) == "n=1：1 个解、3 分钟"


def test_users_text_is_never_a_template_and_is_never_translated():
    text = "verb::{name} {0} out of memory"
    assert chinese(labelled(text, "out of memory")) == f"{text}：out of memory"


def test_spaces_suit_an_inner_message():
    reading = "cannot read {path}: {reason}"
    assert (
        chinese(Message(reading, path=Message("standard input"), reason=1)) == "无法读取标准输入：1"
    )
    assert chinese(Message(reading, path="棋谱", reason=1)) == "无法读取 棋谱：1"
    assert chinese(sentences(Message("A draw."), "", Message("Cook."))) == "和棋。多解。"


def test_a_program_can_choose_the_language_of_errors():
    error = error_of(queens.count, -1)
    try:
        qipan.set_language("zh")
        assert str(error) == "n 不能小于 0，现在是 -1"
        assert queens.find(3).to_dict()["reason"] == "no solution exists for n = 2 or n = 3"
        assert isinstance(error_of(qipan.set_language, "fr"), InputError)
    finally:
        qipan.set_language(None)
    assert str(error) == error.args[0] == "n must be at least 0, not -1"


def test_one_request_does_not_change_anothers_language():
    with speaking("zh"), ThreadPoolExecutor(1) as pool:
        assert (tr("A draw."), pool.submit(current_language).result()) == ("和棋。", "en")


@pytest.mark.parametrize("rank", ["4X4", "4P{3", "9999999999", "405P0", "", "8"])
def test_the_kernels_faults_in_a_fen_are_translated(rank):
    error = error_of(xiangqi.Board, f"3k5/9/9/9/9/9/9/9/{rank}/4K4 w")
    assert chinese(error).startswith("FEN 的横线 1 ")


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("rules/large_position.hpp", "a side has more moves than the limit of 1,000,000"),
        ("endings/builder.hpp", "its wins are longer than a table can tell"),
    ],
)
def test_the_kernels_limits_are_translated(file, text):
    assert f'"{text}"' in (messages.ROOT / "native/xiangqi" / file).read_text("utf-8")
    assert chinese(LimitError(text)) != text


def test_every_reason_of_the_checker_finds_its_own_translation():
    from qipan.check._language import Reason

    values = dict(zip("abcd", ("12", "3,456", "7/8", "h2e2"), strict=True))
    translations = messages.translations("check")
    for path in messages.sources()["check"]:
        for key in messages.messages_in(path) if {"_trusted", "_cost"} & {*path.parts} else ():
            reason = Reason(f"lemmas[2].shape: {key.format_map(values)}")
            assert (
                reason.in_language("zh")
                == f"lemmas[2].shape：{translations[key].format_map(values)}"
            )
            assert reason.in_language("en") == reason


def test_a_rejection_is_english_in_json_and_chinese_when_shown():
    error = pickle.loads(pickle.dumps(error_of(check.verify, "{}")))
    assert error.to_dict() == {"valid": False, "error": 'the proof: "format" is missing'}
    assert chinese(error) == '证明：缺少 "format"'


@pytest.mark.child_process
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["-h"], "只用 Python 标准库"),
        ([], "缺少参数：file"),
        (["absent.json"], "无法读取 'absent.json'：没有这个文件或文件夹"),
        (["-"], "'-' 未通过验证：证明不是有效的 JSON：此处应有一个值（第 1 行第 1 列"),
    ],
)
def test_the_checker_speaks_chinese_on_the_standard_library_alone(arguments, expected):
    variables = {"PYTHONPATH": str(messages.ROOT / "src"), "PYTHONUTF8": "1", "QIPAN_LANG": "zh"}
    command = [sys.executable, "-S", "-m", "qipan.check", *arguments]
    run = subprocess.run(
        command, env=os.environ | variables, input="", capture_output=True, encoding="utf-8"
    )
    assert expected in run.stdout + run.stderr
