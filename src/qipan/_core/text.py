"""Text as people save it: its encoding, its line ends, its full-width and unprintable signs."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence

from qipan._core.language import Message
from qipan.errors import InputError

DOUBLE_BYTE = ("gb18030", "cp950")
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_THE_TEXT = Message("the text")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0、。【】“”‘’−–", "  ,.[]\"\"''--", "\ufeff\u200b"
)
# Control codes, the marks that reorder a line, and the undecodable bytes of a file's name.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def encoding_of(data: bytes, among: Sequence[str] = UNICODE + DOUBLE_BYTE) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=among,
        no_match_encoding="gb18030",
        empty_input_encoding="gb18030",
        compat_names=False,
    )
    return found["encoding"] or "gb18030"


def require_encoding(name: str | None) -> None:
    try:
        b"\0\0\0\0".decode("ascii" if name is None else name)
    except (LookupError, TypeError, ValueError):
        raise InputError(
            Message("{name!r:.40} is not an encoding, such as utf-8, gbk or big5", name=name)
        ) from None


def decoded(blocks: Iterable[bytes], encoding: str | None, errors: str = "strict") -> Iterator[str]:
    """The text of each block as it comes. Plain ASCII says nothing about the blocks after it."""
    require_encoding(encoding)
    decoder = None
    for block in blocks:
        if not (decoder or encoding) and block.isascii() and 0 not in block:
            yield block.decode()
            continue
        decoder = decoder or codecs.getincrementaldecoder(encoding or encoding_of(block))(errors)
        yield decoder.decode(block).replace("\ufeff", "")
    if decoder:
        yield decoder.decode(b"", final=True)


def decode(data: bytes, name: str = _THE_TEXT, encoding: str | None = None) -> str:
    try:
        text = "".join(decoded([data], encoding))
    except UnicodeError:
        tried = encoding or Message("UTF-8, UTF-16, GBK or Big5")
        raise InputError(
            Message(
                "{name} is not {encoding} text: name its encoding with --input-encoding",
                name=name,
                encoding=tried,
            )
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def narrow(text: str) -> str:
    """`text` with full-width letters, digits, spaces and punctuation as their ASCII twins."""
    return text if text.isascii() else text.translate(_NARROW)


def printable(text: object) -> str:
    """One line that a terminal shows, and does not obey."""
    return _UNPRINTABLE.sub(lambda sign: ascii(sign[0])[1:-1], str(text))


def width(text: str) -> int:
    """The columns that a terminal gives it: two for each Chinese character."""
    from unicodedata import east_asian_width

    return len(text) + sum(east_asian_width(sign) in "WF" for sign in text)


def padded(text: str, columns: int, *, right: bool = False) -> str:
    """As `ljust`, or `rjust`, in a terminal's columns."""
    gap = " " * (columns - width(text))
    return gap + text if right else text + gap
