"""Proof documents: a certificate for the lower bound and a board for the upper one."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from qipan import limits
from qipan._core.arguments import StrPath, whole_number
from qipan._core.files import write_text
from qipan._core.language import Message
from qipan.inarow._board import Board
from qipan.inarow._cells import Cells
from qipan.inarow._pattern import Pattern
from qipan.inarow._proofs.certificate import Argument, Certificate

Document = dict[str, Any]


def proof_document(
    board: Board, certificate: Certificate, upper: int, removed: Cells | Pattern
) -> Document:
    typed = len(board.empty) + len(board.fixed)
    whole_number(
        typed,
        Message("the number of empty and fixed cells in a proof"),
        limit=limits.INAROW_PROOF_CELLS,
    )
    if isinstance(removed, Cells):
        removed = Pattern.where(removed.mask() | board.empty.mask())
    claim = {"shape": list(board.shape), "k": board.k, "lower": certificate.lower, "upper": upper}
    if typed:
        claim |= {"empty": list(map(list, board.empty)), "fixed": list(map(list, board.fixed))}
    lemmas = _Lemmas(certificate.rebuilt)
    return lemmas.document(
        "inarow", claim, board=_rows(removed), argument=lemmas.argument(certificate)
    )


def density_document(k: int, window: Certificate, pattern: Pattern) -> Document:
    upper = Fraction(len(pattern.cells), int(np.prod(pattern.period)))
    claim = {"k": k, "dims": len(pattern.period), "lower": str(window.density), "upper": str(upper)}
    lemmas = _Lemmas(window.rebuilt)
    return lemmas.document("density", claim, board=_rows(pattern), window=lemmas.number(window))


def theorem_document(claim: Document, bases: Sequence[tuple[Certificate, Pattern]]) -> Document:
    lemmas = _Lemmas({})
    patterns = list(dict.fromkeys(pattern for _, pattern in bases))
    entries = [
        {"lemma": lemmas.number(lemma), "pattern": patterns.index(pattern)}
        for lemma, pattern in bases
    ]
    return lemmas.document("theorem", claim, patterns=list(map(_rows, patterns)), bases=entries)


def write_proof(path: StrPath, document: Document) -> None:
    """Compact JSON, with a line for each part, so that the claim can be read at the top."""
    parts = (
        f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}"
        for key, value in document.items()
    )
    write_text(path, "{\n" + ",\n".join(parts) + "\n}\n")


def _rows(pattern: Pattern) -> Document:
    marks = np.where(pattern.cells.mask(), np.uint8(ord(".")), np.uint8(ord("o")))
    rows = [row.tobytes().decode() for row in marks.reshape(-1, pattern.period[-1])]
    return {"period": list(pattern.period), "rows": rows}


class _Lemmas:
    """Numbers the lemmas that arguments cite, each after those that it cites itself."""

    def __init__(self, rebuilt: Mapping[Certificate, Argument]) -> None:
        self._rebuilt = rebuilt
        self._written: list[Document] = []
        self._numbers: dict[Certificate, int] = {}
        self._version = 1

    def document(self, kind: str, claim: Document, **body: object) -> Document:
        """The whole proof, in the earliest version of the format that can hold it."""
        head = {"format": "qipan-proof", "version": self._version, "kind": kind, "claim": claim}
        first, last = body.items()
        return head | dict([first, ("lemmas", self._written), last])

    def number(self, lemma: Certificate) -> int:
        if lemma not in self._numbers:
            entry: Document = {"shape": list(lemma.shape), "minimum": lemma.lower}
            if lemma.weights is not None:
                entry["weights"] = lemma.weights.ravel().tolist()
            entry["argument"] = self.argument(lemma)
            self._numbers[lemma] = len(self._written)
            self._written.append(entry)
        return self._numbers[lemma]

    def argument(self, certificate: Certificate) -> Document:
        argument = self._rebuilt.get(certificate) or certificate.argument()
        if "sums" in argument:
            self._version = 2
        return argument | {
            key: [
                part | {"lemma": self.number(part["lemma"])} if "lemma" in part else part
                for part in argument[key]
            ]
            for key in ("rules", "strips")
            if key in argument
        }
