"""A server that a test starts for itself, and the requests that the page would make of it."""

import json
import os
import subprocess
import sys
import time
from base64 import b64encode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = "</script><img src=x onerror=alert(1)>"
ENDLESS = {"puzzle": {"n": 30, "given": [0], "blocked": [], "sums": [], "differences": []}}
"""No machine finishes this count."""

_PATIENCE_SECONDS = 120


def eventually(find):
    """What `find` returns, as soon as that is true."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def upload(data, name=""):
    return {
        "name": name,
        "data": b64encode(data.encode() if isinstance(data, str) else data).decode(),
    }


class Server:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.address = process.stdout.readline().strip()
        self.host = urlsplit(self.address).netloc

    def request(self, method, path, body=None, **headers):
        own = {"Origin": f"http://{self.host}"} if method == "POST" else {}
        given = {name.replace("_", "-"): value for name, value in (own | headers).items() if value}
        with closing(HTTPConnection(self.host)) as connection:
            connection.request(method, path, body, given)
            response = connection.getresponse()
            response.data = response.read()
        return response

    def start(self, task, question=None, lang="en", again=False, **uses):
        query = [("use", f"{name}:{job['id']}:{part}") for name, (job, part) in uses.items()]
        query += [("lang", lang), *[("again", 1)] * again]
        path = f"/_/ask/{task}?{urlencode(query)}"
        return json.loads(self.request("POST", path, json.dumps(question or {})).data)

    def watch(self, job, until=lambda job: False, lang="en"):
        """The job when it is over, or earlier if `until` says so."""

        def look():
            state = json.loads(self.request("GET", f"/_/jobs/{job['id']}?lang={lang}").data)
            return (state["status"] not in ("waiting", "working") or until(state)) and state

        return eventually(look)

    def ask(self, task, question=None, lang="en", again=False, **uses):
        return self.watch(self.start(task, question, lang, again, **uses), lang=lang)

    def stop(self, job):
        self.request("POST", f"/_/jobs/{job['id']}/stop")
        return self.watch(job)

    def file(self, job, name):
        response = self.request("GET", f"/_/jobs/{job['id']}/{name}")
        assert response.status == 200
        return response.data

    def children(self):
        return psutil.Process(self.process.pid).children()


@contextmanager
def serving(folder, *arguments, setup="pass"):
    """`qipan serve`, after the statement `setup`. Its temporary files go under `folder`."""
    script = f"from qipan import limits, cli; from qipan.serve import _jobs; {setup}; cli.main()"
    command = [sys.executable, "-c", script, "serve", "--no-browser", "--port", "0", *arguments]
    environment = os.environ | {"TMPDIR": str(folder), "QIPAN_TABLES": str(folder / "tables")}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            yield Server(process, folder)
        finally:
            process.terminate()
