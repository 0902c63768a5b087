"""Check a saved proof, with nothing but Python's standard library."""

import argparse
import codecs
import gettext
import io
import json
import locale
import os
import sys
from gettext import gettext as tr

from qipan.check import ProofError, load, verify
from qipan.check._language import CATALOGUES, Reason, template

_PLAIN_SIGNS = {"×": "x", "−": "-", "≤": "<=", "≥": ">=", "²": "^2", "Σ": "sum"}
_PLAIN_SIGNS |= {"⌊": " floor(", "⌋": ")", "⌈": " ceil(", "⌉": ")"}
_ARGPARSES_WORDS = (
    template("usage: "),
    template("positional arguments"),
    template("options"),
    template("show this help message and exit"),
    template("%(prog)s: error: %(message)s\n"),
    template("the following arguments are required: %s"),
    template("unrecognized arguments: %s"),
    template("argument %(argument_name)s: %(message)s"),
    template("expected one argument"),
    template("invalid choice: %(value)r (choose from %(choices)s)"),
    template("invalid %(type)s value: %(value)r"),
)


def _choose_language() -> str:
    """As the command line does, but first: argparse takes its own words from gettext."""
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    name = early.parse_known_args()[0].lang or os.environ.get("QIPAN_LANG")
    if not name and sys.stdout.isatty():
        names = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        name = next(filter(None, names), locale.getlocale()[0])
    lang = "zh" if str(name).lower().startswith(("zh", "chinese")) else "en"
    os.environ["LANGUAGE"] = lang
    gettext.bindtextdomain("check", CATALOGUES)
    gettext.textdomain("check")
    return lang


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN_SIGNS.get(sign) or ascii(sign)[1:-1] for sign in lacking), error.end


def _prepare_streams(lang: str) -> None:
    """An encoding may lack a few signs, as GBK does, or Chinese altogether."""
    codecs.register_error("qipan.check", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            lacks_chinese = lang == "zh" and not "证".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding="utf-8" if lacks_chinese else None, errors="qipan.check")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m qipan.check",
        description=tr("Check a saved proof, with nothing but Python's standard library."),
    )
    parser.add_argument("file", help=tr("the proof, or - for standard input"))
    parser.add_argument("--explain", action="store_true", help=tr("write it out as an argument"))
    parser.add_argument("--lang", choices=["en", "zh"], help=tr("the answer's language"))
    parser.add_argument("--origin", type=int, choices=[0, 1], default=0, help=tr("the first row"))
    parser.add_argument("--json", action="store_true", help=tr("print one JSON object"))
    return parser


def main() -> int:
    lang = _choose_language()
    _prepare_streams(lang)
    parser = _parser()
    asked = parser.parse_args()

    def complaint(sentence: str, reason: object) -> str:
        return (
            f"qipan: {sentence.format(file=asked.file, reason=Reason(reason).in_language(lang))}\n"
        )

    try:
        verdict = verify(load(sys.stdin.buffer if asked.file == "-" else asked.file))
    except OSError as error:
        parser.exit(2, complaint(tr("cannot read {file!r}: {reason}"), error.strerror))
    except ProofError as error:
        if asked.json:
            print(json.dumps(error.to_dict()))
        parser.exit(1, complaint(tr("{file!r} is rejected: {reason}"), error))
    if asked.json:  # Only --lang itself changes the sentences in JSON.
        lang = asked.lang or "en"
    answer = verdict.to_dict(lang, explain=asked.explain, origin=asked.origin)
    print(json.dumps(answer) if asked.json else answer["explanation"] or answer["statement"])
    return 0


if __name__ == "__main__":
    sys.exit(main())
