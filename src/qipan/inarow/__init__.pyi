from ._board import Board as Board
from ._cells import Cells as Cells
from ._density import density as density
from ._families.table import table as table
from ._families.theorem import Theorem as Theorem, theorem as theorem
from ._io.read import parse_board as parse_board, read_board as read_board
from ._io.write import export as export, format_board as format_board, write_board as write_board
from ._optima.call import optima as optima
from ._report import Report as Report, report as report
from ._results import (
    CaseTree as CaseTree,
    Density as Density,
    Optima as Optima,
    Solution as Solution,
    TableRow as TableRow,
    Verdict as Verdict,
)
from ._solve.call import solve as solve
from ._verify import verify as verify
