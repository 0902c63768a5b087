"""What the folder of tables holds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qipan._core.pickles import public
from qipan._core.results import attributes
from qipan._core.words import dimensions
from qipan.xiangqi._endings.store import Store
from qipan.xiangqi._endings.value import RULES


@public
@dataclass(frozen=True)
class StoredTable:
    """A file in the folder of tables. Of a damaged one, only the name and the size are known.

    Attributes:
        material: Red's pieces and then Black's, such as `KR-KNBB`. It serves the reverse too.
        file: its path.
        size: its bytes.
        board: its files and ranks, such as `9x10`.
        positions: its entries, once mirror images are folded away.
        rules: the bans under which it was built.
        fault: why it cannot be used, or None.
    """

    material: str
    file: str
    size: int
    board: str | None = None
    positions: int | None = None
    rules: tuple[str, ...] = ()
    fault: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `qipan xiangqi tables list --json` prints for it."""
        return attributes(self, "material", "file", "size", "board", "positions", "rules", "fault")


def list_tables() -> list[StoredTable]:
    """The stored tables, the smallest first. Each is read through for damage."""
    store = Store(verify=True)
    tables = [described(store, path) for path in store.paths()]
    return sorted(tables, key=lambda table: (table.positions or 0, table.material))


def described(store: Store, path: Path) -> StoredTable:
    if file := store.open(path):
        material = file.material
        board = dimensions(material.shape[:2], "x")
        return StoredTable(material.name, str(path), file.size, board, material.positions, RULES)
    name, length = path.name.partition(".")[0], path.lstat().st_size
    return StoredTable(name, str(path), length, fault=store.damaged[path].fault)
