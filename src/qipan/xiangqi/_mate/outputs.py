"""The files that `solve` writes: proofs, records and a summary for a spreadsheet."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from qipan._core.arguments import StrPath, one_of
from qipan._core.files import write_text
from qipan._core.language import shown
from qipan._core.outputs import Output, require_apart, require_writable
from qipan._core.spreadsheets import spreadsheet
from qipan._core.words import sentences
from qipan.xiangqi._board import Board
from qipan.xiangqi._mate.solution import Solution
from qipan.xiangqi._notation.writing import NOTATIONS, write_line, write_move
from qipan.xiangqi._records.writing import ENCODINGS, write_games

OnSolution = Callable[[Solution], object]
Save = Callable[[int, Solution], None]

PROOF_SIGN = re.compile(rb'\A\{\s*"format": ?"qipan-proof"')
_RECORD = re.compile(rb"\]\s+\{Mate in \d+\.")
_COLUMNS = (
    *("file", "index", "title", "fen", "result", "mate_in", "shortest", "line"),
    *("cooks", "flaws", "seconds"),
)


@dataclass(frozen=True)
class Outputs:
    proof: StrPath | None
    pgn: StrPath | None
    summary: StrPath | None
    notation: str
    encoding: str
    on_solution: OnSolution | None

    @contextmanager
    def opened(self, inputs: Sequence[object], *, several: bool) -> Iterator[Save]:
        """Checks the paths, and gives the function that saves a solution under its number."""
        one_of(self.notation, "notation", NOTATIONS)
        one_of(self.encoding, "output_encoding", ENCODINGS)
        require_apart(self.proof, self.pgn, self.summary)
        require_writable(self.summary, inputs=inputs)
        proofs, records = (
            Output(path, several, suffix, sign.search, inputs) if path else None
            for path, suffix, sign in ((self.proof, "json", PROOF_SIGN), (self.pgn, "pgn", _RECORD))
        )
        with spreadsheet(self.summary, _COLUMNS) as add_row:

            def save(number: int, solution: Solution) -> None:
                if self.summary is not None:
                    add_row(_row(solution, self.notation))
                for output in filter(None, (proofs, records)):
                    output.begin()
                if proofs and solution.proof is not None:
                    write_text(proofs.file(number), proof_text(solution.proof))
                if records and solution.result == "mate":
                    game, path = solution.game(), records.file(number)
                    write_games(game, path, notation=self.notation, encoding=self.encoding)
                if self.on_solution:
                    self.on_solution(solution)

            yield save


def proof_text(proof: Mapping[str, object]) -> str:
    return json.dumps(proof, separators=(",", ":")) + "\n"


def proof_path(proof: StrPath | bool | None) -> StrPath | None:
    return None if isinstance(proof, bool) else proof


def _row(solution: Solution, notation: str) -> dict[str, object]:
    board = Board(solution.fen)
    return solution.to_dict() | {
        "line": " ".join(write_line(board, solution.line or (), notation)),
        "cooks": " ".join(write_move(board, cook, notation) for cook in solution.cooks or ()),
        "flaws": shown(sentences(*solution.describe_flaws(notation))),
    }
