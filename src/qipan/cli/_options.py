"""The options and value types that commands share."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

import click

from qipan._core.language import Message
from qipan._core.text import narrow, require_encoding

_Command = TypeVar("_Command", bound=Callable[..., object])

# For commands with numeric arguments: "-3" then reaches the check on its value.
NEGATIVE_NUMBERS = {"ignore_unknown_options": True}


def parse_whole_number(text: str) -> int:
    digits = narrow(str(text)).strip()
    if not re.fullmatch(r"[+-]?\d{1,100}", digits):
        if digits.startswith("--"):
            raise ValueError(Message("{text!r:.40} is not an option of this command", text=text))
        raise ValueError(Message("{text!r:.40} is not a whole number", text=text))
    return int(digits)


def _seconds(text: str) -> float:
    match = re.fullmatch(
        r"(\d+\.?\d*|\.\d+)(e-?\d+)? *([smhd]?)", narrow(str(text)).strip().lower()
    )
    if match is None or not math.isfinite(number := float(match[1] + (match[2] or ""))):
        raise ValueError(
            Message("{text!r:.40} is not a time such as 10, 2.5, 30m or 12h", text=text)
        )
    return number * {"m": 60, "h": 3600, "d": 86400}.get(match[3], 1)


def _size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,18}\.?\d*) *([kmgt]?)(i?b)?", narrow(str(text)).strip().lower())
    if match is None:
        raise ValueError(Message("{text!r:.40} is not a size such as 500M or 4GB", text=text))
    return int(float(match[1]) * (1 << 10 * " kmgt".index(match[2] or " ")))


def _picture(path: str) -> str:
    if not path.lower().endswith((".svg", ".png", ".html")):
        raise ValueError(Message("{path!r} must end in .svg, .png or .html", path=path))
    return path


def _encoding(name: str) -> str:
    require_encoding(name)
    return name


WHOLE_NUMBER = click.types.FuncParamType(parse_whole_number)
SECONDS = click.types.FuncParamType(_seconds)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
threads = click.option(
    "--threads", type=WHOLE_NUMBER, metavar="N", help="Threads to use.  [default: every core]"
)
memory = click.option(
    "--memory", type=_size, metavar="SIZE", help="The most memory to use, such as 500M or 4G."
)
origin = click.option(
    "--origin",
    type=click.IntRange(0, 1),
    default=0,
    metavar="0|1",
    help="Count rows and columns from this in text and pictures.",
)
picture = click.option(
    "--picture", type=_picture, metavar="FILE", help="Draw the answer as .svg, .png or .html."
)
input_encoding = click.option(
    "--input-encoding",
    type=_encoding,
    metavar="NAME",
    help="The input's encoding, such as gbk or big5.  [default: told from its bytes]",
)
seed = click.option("--seed", type=WHOLE_NUMBER, metavar="S", help="Repeat a random search.")


def time_limit(default: float | None = None) -> Callable[[_Command], _Command]:
    return click.option(
        "--time",
        type=SECONDS,
        default=default,
        show_default=default is not None,
        metavar="SECONDS",
        help="Stop after this long.",
    )
