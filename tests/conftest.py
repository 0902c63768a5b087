import io
import json
import os
import signal
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from qipan.cli._main import run

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests read English, whatever language their runner does.
os.environ["QIPAN_LANG"] = "en"

_TEST_NUMBERS = count()


@pytest.fixture(autouse=True)
def tables_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own tables of endings. The folder is not made yet."""
    folder = tmp_path_factory.getbasetemp() / f"tables-{next(_TEST_NUMBERS)}"
    monkeypatch.setenv("QIPAN_TABLES", str(folder))
    return folder


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (only,) = self.records
        return only

    @property
    def refusal(self):
        """The message of a run that was refused as bad input, in exactly one line."""
        assert self.status == 2, self
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def qipan(capsys, monkeypatch):
    """Runs the command line in this process: `qipan("queens", "count", 8, stdin="...")`."""

    def invoke(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        digits = sys.get_int_max_str_digits()
        status = run([str(argument) for argument in arguments])
        sys.set_int_max_str_digits(digits)  # A command may lift it for its own process.
        return Run(status, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def shared():
    """The optional folder of third-party reference data, beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no reference data beside the checkout")
    return folder
