from ._server import run as run
