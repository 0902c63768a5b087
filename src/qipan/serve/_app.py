"""The routes. Only `/` is promised: those under `/_/` are private to the page of this release.

No route reads a question. It goes as it came to a child process, and a name in a request is only
ever looked up in a table.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PurePosixPath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from qipan import limits
from qipan._core.language import language_named
from qipan.serve._guard import HOSTS, RESULT_POLICY, SameOrigin
from qipan.serve._jobs import Job, Jobs
from qipan.serve._protocol import SEARCHES, STEPS
from qipan.serve._site import first_page, static_files

_FIRST_WAIT_SECONDS, _WAIT_SECONDS = 0.25, 1.0
# The system's own table cannot be trusted: on Windows it may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def application(folder: Path, language: str) -> Starlette:
    """`folder` takes the children's temporary files. `language` is for a page that names none."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.language = language
        async with Jobs(folder) as app.state.jobs:
            yield

    return Starlette(
        routes=[
            Route("/", _first_page),
            Route("/_/web/{edition}/{name:path}", _static),
            Route("/_/ask/{task}", _ask, methods=["POST"]),
            Route("/_/jobs/{job}", _watch),
            Route("/_/jobs/{job}/stop", _stop, methods=["POST"]),
            Route("/_/jobs/{job}/{name}", _download),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=HOSTS),
            Middleware(SameOrigin),
        ],
        lifespan=lifespan,
        max_body_size=limits.WORKBENCH_REQUEST_BYTES,
    )


async def _first_page(request: Request) -> Response:
    return HTMLResponse(first_page(_language(request)))


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if (text := static_files().get(name)) is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(text, headers=headers, media_type=_media_type(name))


async def _ask(request: Request) -> Response:
    """Each `use` names an argument, and the job and part that fill it."""
    jobs: Jobs = request.app.state.jobs
    if (task := request.path_params["task"]) not in (*STEPS, *SEARCHES):
        raise HTTPException(404)
    try:
        question = await request.body()
    except ClientDisconnect:
        raise HTTPException(400) from None
    uses = request.query_params.getlist("use")
    job = jobs.ask(task, question, uses, _language(request), "again" in request.query_params)
    if job is None:
        raise HTTPException(410)
    await job.changed_since(0, _FIRST_WAIT_SECONDS)
    return _state(request, job)


async def _watch(request: Request) -> Response:
    job, seen = _job(request), request.query_params.get("seen")
    if seen == str(job.version):
        await job.changed_since(job.version, _WAIT_SECONDS)
    return _state(request, job)


async def _stop(request: Request) -> Response:
    _job(request).stop(abandoned="abandoned" in request.query_params)
    return Response(status_code=204)


async def _download(request: Request) -> Response:
    name = request.path_params["name"]
    if "." not in name or (data := _job(request).parts.get(name)) is None:
        raise HTTPException(404)
    headers = {"Content-Security-Policy": RESULT_POLICY}
    return Response(data, headers=headers, media_type=_media_type(name))


def _job(request: Request) -> Job:
    jobs: Jobs = request.app.state.jobs
    if (job := jobs.find(request.path_params["job"])) is None:
        raise HTTPException(410)
    return job


def _state(request: Request, job: Job) -> Response:
    return Response(job.state(_language(request)), media_type="application/json")


def _language(request: Request) -> str:
    return language_named(request.query_params.get("lang", "")) or request.app.state.language


def _media_type(name: str) -> str:
    return _MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
