"""The page for a board too large to see at once: it pans and zooms like a map."""

import base64
import zlib
from collections.abc import Iterator

from qipan import limits
from qipan._core.language import Message
from qipan.draw._kit.glyphs import engraving
from qipan.draw._kit.page import Page
from qipan.draw._xiangqi import shapes
from qipan.draw._xiangqi.diagram import CHARACTERS, EMPTY, Diagram, palaces
from qipan.draw._xiangqi.overview import TONE_OF_CELL, TONES, overview
from qipan.draw._xiangqi.terrain import Terrain
from qipan.errors import LimitError

_OVERVIEW_PIXELS = 2048
_CHUNK_BYTES = 1 << 22


def atlas(diagram: Diagram, terrain: Terrain, **extras: object) -> Page:
    """`extras` are the `gadgets`, `kinds`, `clocks` and `race` of a reduction."""
    board = diagram.board
    if board.files * board.ranks > limits.PICTURE_POINTS:
        raise LimitError(
            Message(
                "a page of {files:,}×{ranks:,} points is past the limit of"
                " {limit:,} points: draw it as .svg or .png",
                files=board.files,
                ranks=board.ranks,
                limit=limits.PICTURE_POINTS,
            )
        )
    data = {
        "files": board.files,
        "ranks": board.ranks,
        "river": board.river,
        "palaces": [[p.files[0], p.ranks[0], p.files[-1], p.ranks[-1]] for p in palaces(board)],
        "turn": board.turn.value,
        "grid": _deflated(terrain.cells),
        "overview": overview(terrain, _OVERVIEW_PIXELS)._asdict(),
        "tones": {cell: TONES[tone] for cell, tone in TONE_OF_CELL.items()},
        "paths": {letter: engraving(character).path for letter, character in CHARACTERS.items()},
        "pieces": {
            cell: shapes.piece_colours(cell, terrain.packed)._asdict()
            for cell in TONE_OF_CELL
            if cell != EMPTY
        },
        "colours": shapes.board_colours(terrain.packed),
        "moves": [str(move) for move in diagram.line],
        "comments": diagram.comments,
        "checks": dict(_checks(diagram)),
    }
    return Page("atlas", diagram.title, diagram.line_caption, data=data | extras)


def _checks(diagram: Diagram) -> Iterator[tuple[int, str]]:
    """Each ply that ends in check, with the points of the general and of its attackers."""
    if not diagram.line:
        return
    board = diagram.board.copy(stack=False)
    for ply, move in enumerate(diagram.line, 1):
        board.push(move)
        if board.is_check():
            yield ply, " ".join(map(str, (board.general(board.turn), *board.checkers())))


def _deflated(grid: bytes | bytearray) -> str:
    # Between chunks, Python can act on Ctrl-C.
    compressor, view = zlib.compressobj(), memoryview(grid)
    starts = range(0, len(grid), _CHUNK_BYTES)
    chunks = [compressor.compress(view[start : start + _CHUNK_BYTES]) for start in starts]
    return base64.b64encode(b"".join(chunks) + compressor.flush()).decode()
