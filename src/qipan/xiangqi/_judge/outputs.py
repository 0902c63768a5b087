"""The files that an editor takes away: proofs, the corrected book, a table and a report."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from pkgutil import resolve_name

from qipan._core.arguments import StrPath, one_of
from qipan._core.files import write_text
from qipan._core.language import Message, shown
from qipan._core.outputs import Output, require_apart, require_writable
from qipan._core.spreadsheets import write_spreadsheet
from qipan._core.words import sentences
from qipan.errors import InputError
from qipan.xiangqi._board import Board
from qipan.xiangqi._judge.corrected import corrected
from qipan.xiangqi._judge.judgement import Judgement, Judgements
from qipan.xiangqi._mate.outputs import PROOF_SIGN
from qipan.xiangqi._notation.writing import NOTATIONS, write_line
from qipan.xiangqi._records.game import Game
from qipan.xiangqi._records.page import Page
from qipan.xiangqi._records.writing import ENCODINGS, require_written_format, write_games

# The report is drawn from a floor above.
_PAINTER = "qipan.draw:html"
_COLUMNS = (
    *("number", "file", "index", "title", "fen", "ruling", "claim", "agrees", "mate_in"),
    *("shortest", "line", "sound", "errata", "remarks", "certified", "seconds"),
)


@dataclass(frozen=True)
class Outputs:
    proof: StrPath | None
    pgn: StrPath | None
    table: StrPath | None
    report: StrPath | None
    checkpoint: StrPath | None
    notation: str
    encoding: str

    def require_usable(self, inputs: Sequence[object]) -> None:
        one_of(self.notation, "notation", NOTATIONS)
        one_of(self.encoding, "output_encoding", ENCODINGS)
        files = (self.pgn, self.table, self.report, self.checkpoint)
        require_apart(self.proof, *files)
        require_writable(*files, inputs=inputs)
        if self.pgn is not None:
            require_written_format(self.pgn)
        if self.report and PurePath(self.report).suffix.lower() not in (".html", ".htm"):
            raise InputError(
                Message("a report's name must end in .html, not {report}", report=self.report)
            )

    def proofs(self, several: bool, inputs: Sequence[object]) -> Output | None:
        if self.proof is None:
            return None
        return Output(self.proof, several, "json", PROOF_SIGN.search, inputs)

    def write(self, records: Sequence[Game | Page], book: Judgements) -> None:
        if self.table is not None:
            rows = [self._row(*each) for each in book.numbered()]
            write_spreadsheet(self.table, _COLUMNS, rows, partial=len(book) < book.total)
        if self.report is not None:
            write_text(self.report, resolve_name(_PAINTER)(book))
        if self.pgn is not None:
            games = self._corrected(records, dict(book.numbered()))
            write_games(games, self.pgn, notation=self.notation, encoding=self.encoding)

    def _corrected(
        self, records: Sequence[Game | Page], judged: Mapping[int, Judgement]
    ) -> Iterator[Game | Page]:
        number = 0
        for record in records:
            number += isinstance(record, Game)
            if isinstance(record, Game) and number in judged:
                yield corrected(record, judged[number], self.notation)
            else:
                yield record

    def _row(self, number: int, judgement: Judgement) -> dict[str, object]:
        return judgement.to_dict() | {
            "number": number,
            "line": " ".join(write_line(Board(judgement.fen), judgement.line, self.notation)),
            "errata": shown(sentences(*judgement.errata(self.notation))),
            "remarks": shown(sentences(*judgement.remarks(self.notation))),
        }


def write_judgements(
    judgements: Judgements,
    records: Iterable[Game | Page],
    *,
    pgn: StrPath | None = None,
    csv: StrPath | None = None,
    report: StrPath | None = None,
    output_encoding: str = "utf-8",
) -> None:
    """Write the files of `judge` later, in the current language and the judgements' `notation`.

    `records` are those that were judged, as `read` gives them. Raises `InputError` for a file that
    cannot be written.
    """
    outputs = Outputs(None, pgn, csv, report, None, judgements.notation, output_encoding)
    outputs.require_usable(())
    outputs.write(list(records), judgements)


def is_proof_of(judgement: Judgement, data: bytes) -> bool:
    """Whether an earlier run wrote `data` for this ruling. Files are never left half written."""
    claim = {"fen": judgement.fen, "ruling": judgement.ruling, "rules": judgement.rules}
    return json.dumps(claim, separators=(",", ":")).encode() in data
