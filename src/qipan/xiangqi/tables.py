"""Stored tables of endings, which `decide` uses in place of working them out again."""

from qipan.xiangqi._endings.store import folder as folder
from qipan.xiangqi._tables.build import build as build
from qipan.xiangqi._tables.listing import list_tables

list = list_tables

# A star import must not hide the built-in `list`.
__all__ = ["build", "folder"]
