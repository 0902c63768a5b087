"""Every limit on Qipan's input. The proof checker keeps its own, in `qipan.check`."""

from typing import Final

FILE_BYTES: Final = 1 << 29
"""The largest file that is read whole."""

NESTING: Final = 200
"""The deepest nesting of variations in a record, or of brackets in a formula."""

THREADS: Final = 1024
"""The most threads in one process."""

PARTS: Final = 10**9
"""The most parts of one count."""

AUDIT_SAMPLE: Final = 1_000_000
"""The most units that one audit recounts."""

QUEENS_COUNT_SIZE: Final = 32
"""The largest board whose solutions are counted or listed: a row is a 32-bit mask."""

QUEENS_FIND_SIZE: Final = 200_000_000
"""The largest board on which one solution is found or verified."""

QUEENS_COMPLETE_SIZE: Final = 10_000_000
"""The largest board that is completed."""

INAROW_DIMENSIONS: Final = 3
"""The most axes of a k-in-a-row board."""

INAROW_SIDE: Final = 10**12
"""The longest side of a k-in-a-row board whose cells are not listed."""

INAROW_CELLS: Final = 25_000_000
"""The most cells of a k-in-a-row board whose cells are listed, or searched one by one."""

INAROW_K: Final = 1000
"""The longest line."""

INAROW_TABLE_BOARDS: Final = 100_000
"""The most boards in one table."""

INAROW_PAPER_K: Final = 30
"""The longest line for the paper's method, which tries a shift for each cell of a period."""

INAROW_MODEL_ENTRIES: Final = 20_000_000
"""The most lines, times k, of a model that is exported or whose optima are counted."""

INAROW_PROOF_CELLS: Final = 1_000_000
"""The most empty and fixed cells of a board that gets a proof, which must list them."""

XIANGQI_SIDE: Final = 50_000
"""The most files, or ranks, of a Xiangqi board."""

XIANGQI_POINTS: Final = 500_000_000
"""The most points of a Xiangqi board."""

XIANGQI_MOVES: Final = 1_000_000
"""The most moves, or mobile pieces, of one side in one position."""

XIANGQI_PERFT_DEPTH: Final = 100
"""The deepest perft."""

XIANGQI_DECIDE_POINTS: Final = 1 << 20
"""The most points of a board whose endings `decide` tabulates."""

XIANGQI_DECIDE_MOVES: Final = 128_000
"""The most moves that `decide` follows, one by one, where no table fits."""

PICTURE_POINTS: Final = 150_000_000
"""The most points of a Xiangqi board in an HTML page, which the browser holds whole."""

G3_SOLVE_VARIABLES: Final = 28
"""The most variables of a G3 game that is solved: every assignment is tabulated."""

G3_VARIABLES: Final = 1000
"""The most variables of a G3 game that is read or compiled."""

G3_CLAUSES: Final = 10_000
"""The most clauses of one G3 formula."""

G3_CLAUSE_LITERALS: Final = 12
"""The most literals of a clause, as G3 is defined."""

WORKBENCH_REQUEST_BYTES: Final = 1 << 26
"""The largest request to the workbench. Files take a third more in it than on disk."""

WORKBENCH_MEMORY_BYTES: Final = 1 << 32
"""The most memory for one of its questions, and never over a quarter of the machine's."""

WORKBENCH_STEP_SECONDS: Final = 60
"""The longest that it reads a file, or draws a picture."""

WORKBENCH_SEARCH_SECONDS: Final = 3600
"""The longest that it searches. It then stops, and keeps what it has found."""

WORKBENCH_SEARCHES: Final = 4
"""The most searches that it runs at once. Others wait their turn."""

WORKBENCH_RECORDS: Final = 5000
"""The most Xiangqi records that it opens at once."""

WORKBENCH_SIDE: Final = 64
"""The longest side of its queens' and Xiangqi boards."""

WORKBENCH_CELLS: Final = 4096
"""The most cells of a board of stones that is marked by hand. A larger one can be solved."""

WORKBENCH_FORMULA: Final = 100_000
"""The most characters of its G3 game or formula."""
