"""Listens on the loopback until Ctrl-C."""

import asyncio
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import uvicorn

from qipan._core.arguments import whole_number
from qipan._core.language import Message, current_language
from qipan._core.words import system_reason
from qipan.errors import InputError
from qipan.serve._app import application

_LOOPBACK = "127.0.0.1"
# A browser keeps dropped files by port, so the same one is tried each time.
_USUAL_PORT = 7326


def run(
    port: int | None = None,
    *,
    browser: bool = True,
    on_ready: Callable[[str], object] = lambda address: None,
) -> None:
    """Serve the workbench on this machine's loopback, until Ctrl-C raises `KeyboardInterrupt`.

    `port` is by default the usual one or, if that is taken, any. 0 is any. `on_ready` is given the
    address, which `browser` then opens. Raises `InputError` if the port cannot be used.
    """
    with (
        _listener(port) as listener,
        TemporaryDirectory(prefix="qipan-serve-", ignore_cleanup_errors=True) as folder,
    ):
        config = uvicorn.Config(
            application(Path(folder), current_language()),
            lifespan="on",
            ws="none",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        on_ready(address)
        if browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        asyncio.run(uvicorn.Server(config).serve([listener]))


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return _listener(_USUAL_PORT)
    port = whole_number(port or 0, "port", 0, 65535)
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        reason = system_reason(error.errno or 0)
        raise InputError(
            Message("cannot listen on port {port}: {reason}", port=port, reason=reason)
        ) from None
    # Otherwise each small answer waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
