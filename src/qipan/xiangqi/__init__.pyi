from . import tables as tables
from ._board import Board as Board
from ._endings.decide import decide as decide
from ._endings.decision import Decision as Decision
from ._engine.protocol import engine as engine
from ._fen import START_FEN as START_FEN
from ._judge.book import judge as judge
from ._judge.judgement import Judgement as Judgement, Judgements as Judgements
from ._judge.outputs import write_judgements as write_judgements
from ._mate.solution import Dual as Dual, Flaw as Flaw, Review as Review, Solution as Solution
from ._mate.solve import solve as solve, solve_all as solve_all
from ._moves import Moves as Moves, Perft as Perft, moves as moves, perft as perft
from ._notation.reading import AmbiguousMoveError as AmbiguousMoveError, parse_move as parse_move
from ._notation.writing import (
    NOTATIONS as NOTATIONS,
    write_line as write_line,
    write_move as write_move,
)
from ._pieces import (
    Color as Color,
    IllegalMoveError as IllegalMoveError,
    InvalidMoveError as InvalidMoveError,
    Move as Move,
    Outcome as Outcome,
    Piece as Piece,
    Square as Square,
)
from ._records.conversion import Conversion as Conversion, convert as convert
from ._records.game import Game as Game
from ._records.page import Page as Page
from ._records.reading import read as read, read_games as read_games, read_position as read_position
from ._records.snapshot import Snapshot as Snapshot, show as show
from ._records.tree import Node as Node
from ._records.writing import write_games as write_games
from ._tables.build import TableBuild as TableBuild
from ._tables.listing import StoredTable as StoredTable
