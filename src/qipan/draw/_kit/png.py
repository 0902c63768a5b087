"""Rendering SVG to PNG with no font, and so that Ctrl-C still works."""

import subprocess
import sys
import zlib

import resvg_py

from qipan._core.language import Message
from qipan.errors import UnavailableError

# Below both, rendering takes a few tenths of a second.
_QUICK_CHARACTERS = 100_000
_QUICK_PIXELS = 3_000_000
_HEADER_BYTES = 33


def rasterise(svg: str, width: int, height: int) -> bytes:
    if len(svg) <= _QUICK_CHARACTERS and width * height <= _QUICK_PIXELS:
        return _render(svg, width)
    # resvg holds the GIL until it is done, so only another process can be interrupted.
    command = [sys.executable, "-P", "-m", __name__, str(width)]
    child = subprocess.run(command, input=svg.encode(), capture_output=True, check=False)
    if child.returncode != 0:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        status = Message("status {number}", number=child.returncode)
        raise UnavailableError(Message("the PNG renderer failed: {cause}", cause=cause or status))
    return child.stdout


def _render(svg: str, width: int) -> bytes:
    png = bytes(resvg_py.svg_to_bytes(svg, width=width, skip_system_fonts=True))
    # By this a later batch knows the pictures that it may clear away.
    chunk = b"tEXtSoftware\0Qipan"
    signed = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return png[:_HEADER_BYTES] + signed + png[_HEADER_BYTES:]


if __name__ == "__main__":
    sys.stdout.buffer.write(_render(sys.stdin.buffer.read().decode(), int(sys.argv[1])))
