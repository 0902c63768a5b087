"""From a saved proof or board back to the result that draws it."""

import json
import os
import re

import qipan
from qipan._core.arguments import StrPath, one_of
from qipan._core.files import display_name, read_bytes
from qipan._core.language import Message, message_of
from qipan._core.notices import about, notice
from qipan._core.tables import board_encoding, board_text
from qipan._core.text import decode, narrow, require_encoding
from qipan._core.words import json_fault
from qipan.errors import InputError

PROBLEMS = ("queens", "inarow", "xiangqi", "g3")

_IT = Message("the file::it")
_SNIFFED_BYTES = 1 << 16
# The first that matches wins. Possessive quantifiers keep each search linear.
_SIGNS = (
    ("g3", r"\b(red|black)_loses\b"),
    ("queens", r"^ *+(letting\s|language +essence|n *+=)"),
    ("inarow", r"\A[\d×x]++, k=\d|^\s*+\d++ ++[○×■]( ++[○×■·★])*+ ++○"),
    ("queens", r"^\s*+\d++( ++[·×qg!])++$"),
    ("inarow", r"\A\D*+\d++( *+[x×*] *+\d++)++[^a-z]*+\Z"),
    ("inarow", r'\A(?=[^o●]*+[o●])[o●.·#\s,;|"]*+\Z'),
    ("queens", r'\A[q♛♕x×#*{}.·_\d\s,;|"()\[\]-]*+\Z'),
)
_SPREADSHEET_NOISE = re.compile(r"\bsep=.|(?<=[01])\.0++(e\+0++)?")


def load(
    source: StrPath,
    *,
    problem: str | None = None,
    k: int | None = None,
    origin: int = 0,
    encoding: str | None = None,
) -> object:
    """What a file holds, ready to be drawn: a proof, a board, or an answer printed by `--json`.

    The content tells which `problem` it is, unless that is given. A proof is checked first, and
    raises `qipan.check.ProofError` if it fails. `k` is for a grid of stones, `origin` for a list
    of bare coordinates. A FEN may stand in place of a file.
    """
    one_of(problem, "problem", (None, *PROBLEMS))
    if isinstance(source, str) and not os.path.lexists(source) and _is_fen(source):
        return qipan.xiangqi.read_position(source)
    require_encoding(encoding)
    data = read_bytes(source)
    with about(display_name(source)):
        head = _head(data, encoding)
        if not head.strip():
            raise InputError(Message("it is empty"))
        if re.match(r'\s*\{\s*["}]', head):
            return _from_json(decode(data, _IT, encoding), k)
        if (problem := problem or _problem(head)) == "xiangqi":
            return _record(data, encoding)
        text = board_text(data, _IT, encoding)
        if problem == "inarow":
            return qipan.inarow.verify(qipan.inarow.parse_board(text, k, origin=origin))
        return (
            _queens(text, origin)
            if problem == "queens"
            else qipan.g3.reduce(qipan.g3.parse_game(text))
        )


def _head(data: bytes, encoding: str | None) -> str:
    opening = data[:_SNIFFED_BYTES]
    return narrow(opening.decode(encoding or board_encoding(opening), "ignore")).lower()


def _is_fen(text: str) -> bool:
    """Whether it is ranks between slashes, with both generals, rather than a missing file."""
    ranks = narrow(text).strip().partition(" ")[0]
    return {"/", "k", "K"} <= set(ranks) and re.fullmatch(r"[\w{}/]+", ranks) is not None


def _problem(head: str) -> str:
    head = _SPREADSHEET_NOISE.sub("", head)
    if re.fullmatch(r'[01\s,;|"]+', head) and head.count("1") > len(head.strip().splitlines()):
        return "inarow"  # Noughts and ones, with more than a queen a row.
    found = (problem for problem, sign in _SIGNS if re.search(sign, head, re.MULTILINE))
    return next(found, "xiangqi")


def _record(data: bytes, encoding: str | None = None) -> object:
    try:
        game = qipan.xiangqi.show(data, encoding=encoding).game
    except InputError as error:
        if "no Xiangqi game" in message_of(error):
            raise InputError(
                Message("no proof, board or record was recognised: name the problem with --as")
            ) from None
        raise
    for warning in game.warnings:
        notice(warning)
    return game


def _from_json(text: str, k: int | None) -> object:
    """The first object, where there is one a line."""
    text = text.lstrip()
    try:
        record, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            Message("the JSON is malformed: {error}", error=json_fault(error))
        ) from None
    if "format" in record:
        return _proof(text)
    if "shape" in record:
        return qipan.inarow.verify(qipan.inarow.parse_board(text[:end], k))
    if "period" in record:
        return _repeated(
            qipan.inarow.Board(record["period"], record.get("k", 5), record.get("removed", ()))
        )
    if "fen" in record or "start" in record:
        return _record(json.dumps(record).encode())
    if "n" in record or "queens" in record:
        return _queens(text[:end], 0)
    raise InputError(Message("the JSON is neither a proof nor an answer that holds a board"))


def _proof(text: str) -> object:
    verdict = qipan.check.verify(text)  # A picture states the claim, so it must be true.
    proof = json.loads(text)
    if proof["kind"] == "mate":
        from qipan.draw._xiangqi.results import SavedMate

        return SavedMate(proof["claim"]["fen"], proof["nodes"], "checks_only" in verdict.claim)
    if proof["kind"] == "queens":
        parts = ("given", "blocked", "sums", "differences")
        return qipan.queens.Puzzle(
            proof["claim"]["n"], **{key: proof["claim"][key] for key in parts}
        )
    if "fen" in proof["claim"]:  # A strategy has no one line to show.
        return qipan.xiangqi.Board(proof["claim"]["fen"])
    from qipan.draw._inarow.saved import read_proof

    return read_proof(proof)


def _repeated(unit: "qipan.inarow.Board") -> object:
    """The endless board of a density's unit board or, if that leaves a line, enough to show it."""
    from qipan.draw._inarow.saved import SavedProof

    shape = tuple(side + unit.k for side in unit.shape)
    verdict = qipan.inarow.verify(shape, unit.k, removed=unit.empty.repeated(shape))
    return SavedProof(unit, unit.empty, 0, 0, True, ()) if verdict else verdict


def _queens(text: str, origin: int) -> object:
    """A verdict on a whole placement, or else a puzzle."""
    if (text.startswith("n=") and ":" in text[:20]) or not re.search(
        r"[^{}\d\s,;\"()\[\]-]", narrow(text)
    ):
        return next(qipan.queens.verify_all(text.encode(), origin=origin))
    puzzle = qipan.queens.parse_puzzle(text)
    if len(puzzle.given) < puzzle.n:
        return puzzle
    return qipan.queens.verify(puzzle)
