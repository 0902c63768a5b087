"""Who may ask, what is refused, and that nothing outlives the server."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from threading import Event

import psutil
import pytest

from qipan import limits, serve
from qipan.serve._children import Child
from qipan.serve._site import static_files
from tests.serve.served import ENDLESS, EXAMPLES, eventually, serving, upload

pytestmark = pytest.mark.child_process

POSITION = {"moves": [], "ply": None, "flipped": False, "goes_on": True, "setup": None}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def at_work(server):
    job = server.watch(
        server.start("queens.count", ENDLESS), lambda job: job["status"] == "working"
    )
    assert job["status"] == "working"
    return job


def test_the_first_line_is_the_address_and_only_the_loopback_listens(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", server.address)
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_the_page_speaks_either_language_and_loads_only_its_own_files(server):
    english, chinese = (server.request("GET", path) for path in ("/", "/?lang=zh"))
    assert "<title>Qipan workbench</title>" in english.data.decode()
    assert "<title>Qipan 工作台</title>" in chinese.data.decode()
    assert "default-src 'self';" in english.headers["Content-Security-Policy"]
    for path in re.findall(r'(?:src|href)="([^"]+)"', english.data.decode()):
        assert server.request("GET", path).status == 200


def test_a_port_that_is_taken_is_refused(server, qipan):
    port = server.host.split(":")[1]
    assert f"cannot listen on port {port}" in qipan("serve", "--port", port).refusal
    assert "address" not in qipan("serve", "--port", port, "--lang", "zh").refusal
    assert "past the limit" in qipan("serve", "--port", 70000).refusal


def test_without_a_port_another_is_taken_and_the_browser_is_sent_there(monkeypatch):
    opened, told, has_opened = [], [], Event()

    async def interrupted(*_):
        has_opened.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(webbrowser, "open", lambda url: (opened.append(url), has_opened.set()))
    monkeypatch.setattr("uvicorn.Server.serve", interrupted)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("qipan.serve._server._USUAL_PORT", port := taken.getsockname()[1])
        with pytest.raises(KeyboardInterrupt):
            serve.run(on_ready=told.append)
    assert opened == told != [f"http://127.0.0.1:{port}/"]


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/", {"Host": "localhost:9000"}, 200),
        ("GET", "/", {"Host": "other.example"}, 400),
        ("GET", "/", {"Host": "127.0.0.1.other.example"}, 400),
        ("GET", "/", {"Sec_Fetch_Site": "cross-site"}, 200),
        ("GET", "/", {"Origin": "http://other.example"}, 403),
        ("GET", "/_/web/0/main.js", {"Sec_Fetch_Site": "same-site"}, 403),
        ("POST", "/_/ask/queens.board", {"Origin": "http://other.example"}, 403),
        ("POST", "/_/ask/queens.board", {"Origin": "http://127.0.0.1:1"}, 403),
        ("POST", "/_/ask/queens.board", {"Origin": "null"}, 403),
        ("POST", "/_/ask/queens.board", {"Origin": None}, 403),
        ("POST", "/_/ask/work.number", {}, 404),
        ("POST", "/_/ask/draw.picture?use=result:gone:result", {}, 410),
        ("GET", "/_/web/0/../_app.py", {}, 404),
        ("GET", "/_/web/0/%2e%2e/_app.py", {}, 404),
        ("GET", "/_/jobs/gone", {}, 410),
        ("POST", "/_/ask/g3.read", {"Content_Length": limits.WORKBENCH_REQUEST_BYTES + 1}, 413),
    ],
)
def test_what_is_let_in(server, method, path, headers, status):
    assert server.request(method, path, **headers).status == status


def test_no_path_that_a_request_names_is_read_or_written(server):
    record, board = str(EXAMPLES / "classic.fen"), str(EXAMPLES / "stones.txt")
    stones = {"shape": board, "k": 5, "empty": [], "fixed": []}
    for task, question in [
        ("xiangqi.position", POSITION | {"fen": record}),
        ("xiangqi.read", {"files": [upload(record)]}),
        ("xiangqi.read", {"files": [upload("", record)]}),
        ("rulings.judge", {"fen": record, "moves": [], "time": 1}),
        ("moves.rule", {"fen": record, "time": 1}),
        ("stones.solve", {"question": stones, "time": 1}),
        ("queens.read", {"files": [upload(str(EXAMPLES / "nauck.txt"))]}),
        ("g3.compile", {"text": str(EXAMPLES / "differ.qdimacs")}),
    ]:
        assert server.ask(task, question)["status"] == "refused", task
    target = server.folder / "written.pgn"
    question = {"fen": "3k5/9/9/9/9/9/9/9/R8/4K4 w", "moves": [], "time": 1, "pgn": str(target)}
    assert server.ask("rulings.judge", question)["status"] == "failed"
    assert not target.exists()


def test_only_files_can_be_downloaded_and_they_are_sandboxed(server):
    job = server.ask("g3.compile", {"text": "p cnf 1 1\n1 0"})
    assert server.request("GET", f"/_/jobs/{job['id']}/result").status == 404
    response = server.request("GET", f"/_/jobs/{job['id']}/board.fen")
    assert response.headers["Content-Security-Policy"].startswith("sandbox")


def test_asking_again_finds_the_same_job_until_it_is_started_afresh(server):
    job = at_work(server)
    assert server.start("queens.count", ENDLESS, "zh")["id"] == job["id"]
    assert server.ask("xiangqi.position", POSITION | {"fen": "", "ply": 0})["status"] == "done"
    assert (
        server.stop(job)["status"] == server.start("queens.count", ENDLESS)["status"] == "stopped"
    )
    assert server.start("queens.count", ENDLESS, again=True)["status"] in ("waiting", "working")
    assert server.stop(job)["status"] == "stopped"


@pytest.mark.parametrize(("sign", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_nothing_outlives_the_server(tmp_path, capfd, sign, status):
    with serving(tmp_path) as server:
        at_work(server)
        children = server.children()
        server.process.send_signal(getattr(signal, sign))
        assert server.process.wait() == status
    eventually(lambda: all(map(has_ended, children)))
    assert (bool(children), list(tmp_path.iterdir()), capfd.readouterr().err) == (True, [], "")


def test_what_a_child_has_started_is_counted_and_ended_with_it():
    script = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"
    hoard = "import time; held = b'x' * (64 << 20); print(flush=True); time.sleep(600)"

    async def oversee():
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", script, hoard, stdout=subprocess.PIPE
        )
        await process.stdout.readline()
        child, (grandchild,) = Child(process), psutil.Process(process.pid).children()
        held = child.resident_bytes()
        await child.end()
        return held, grandchild

    held, grandchild = asyncio.run(oversee())
    assert held > 64 << 20
    eventually(lambda: has_ended(grandchild))


def test_a_job_that_no_page_watches_is_ended(tmp_path):
    with serving(tmp_path, setup="_jobs._FORGOTTEN_SECONDS = 0.5") as server:
        (child,) = eventually(server.children)
        job = server.start("queens.count", ENDLESS)
        eventually(lambda: has_ended(child))
        assert server.watch(job)["abandoned"]
        assert not server.start("queens.count", ENDLESS)["abandoned"]


def test_a_child_that_dies_is_reported_and_replaced(tmp_path):
    with serving(tmp_path) as server:
        (child,) = eventually(server.children)
        job = at_work(server)
        child.kill()
        assert "ended without an answer" in server.watch(job)["view"]["error"]
        assert server.ask("xiangqi.position", POSITION | {"fen": ""})["status"] == "done"


@pytest.mark.parametrize(
    ("setup", "task", "status", "words"),
    [
        ("limits.WORKBENCH_MEMORY_BYTES = 1 << 20", "queens.count", "refused", "limit of 1 MB"),
        ("limits.WORKBENCH_SEARCH_SECONDS = 0.2", "queens.count", "stopped", ""),
        (
            "limits.WORKBENCH_STEP_SECONDS = 0.2; _jobs.SEARCHES = ()",
            "queens.count",
            "refused",
            "limit of 0.2 seconds",
        ),
    ],
)
def test_time_and_memory_are_limited(tmp_path, setup, task, status, words):
    with serving(tmp_path, setup=setup) as server:
        job = server.ask(task, ENDLESS)
    assert job["status"] == status
    assert words in json.dumps(job["view"])


def test_every_import_of_a_script_is_served():
    files = static_files()
    for name, text in files.items():
        for target in re.findall(r'from "(\.[^"]+)"', text):
            assert (Path("/", name).parent / target).resolve().as_posix()[1:] in files, name
