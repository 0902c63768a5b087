"""Keeps other sites away from the server, and its pages from loading anything but their own."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOSTS = ("127.0.0.1", "localhost")
"""Any other name may be another site's, which its owner has pointed at this machine."""

RESULT_POLICY = (
    "sandbox allow-scripts; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; frame-ancestors 'self'"
)
"""For what is drawn from users' input. A page's own policy narrows this to its one script."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class SameOrigin:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        is_foreign = scope["type"] == "http" and not _is_own(scope)
        app = PlainTextResponse("Forbidden", 403) if is_foreign else self._app
        await app(scope, receive, send_guarded)


def _is_own(scope: Scope) -> bool:
    """Another site may link to the first page, and do nothing else."""
    headers = Headers(scope=scope)
    if "origin" in headers or scope["method"] not in ("GET", "HEAD"):
        return headers.get("origin") == f"http://{headers.get('host')}"
    return scope["path"] == "/" or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
