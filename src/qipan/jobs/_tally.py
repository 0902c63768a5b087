"""Adding ledgers up, so that no unit counts twice and every disagreement is found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing

from qipan._core.language import Message
from qipan.errors import InputError
from qipan.jobs._job import Batch
from qipan.jobs._ledger import Ledger
from qipan.jobs._ranges import RangeSet


class Tally:
    """What some ledgers of one problem hold. Memory does not grow with the number of units."""

    def __init__(self, ledgers: Sequence[Ledger]) -> None:
        self.ledgers = ledgers
        self.problem = ledgers[0].header.problem
        for ledger in ledgers:
            if ledger.header.problem != self.problem:
                raise InputError(
                    Message(
                        "{path} is a ledger of {problem}, but {first} is one of {other}",
                        path=ledger.path,
                        problem=ledger.header.problem.describe(),
                        first=ledgers[0].path,
                        other=self.problem.describe(),
                    )
                )
        self.repeated = RangeSet()
        """Units recorded more than once."""
        self.conflicts = RangeSet()
        """Units recorded with different values. They count as not done."""
        self._add_up()
        if self.repeated:
            self._find_conflicts()
        if self.conflicts:
            self._add_up()

    def batches(self) -> Iterator[Batch]:
        """Each unit that is done, once."""
        seen = RangeSet(self.conflicts)
        for ledger in self.ledgers:
            for batch in ledger:
                for units in seen.inside(batch.units):
                    self.repeated.add(units)
                yield from map(batch.only, seen.outside(batch.units))
                seen.add(batch.units)

    def _add_up(self) -> None:
        self.done = RangeSet()
        self.total = 0
        self.seconds = 0.0
        self.counted_by: Counter[str] = Counter()
        for batch in self.batches():
            self.done.add(batch.units)
            self.total += sum(batch.values)
            self.seconds += batch.seconds
            self.counted_by[f"{batch.version} {batch.kernel}"] += len(batch.values)

    def _find_conflicts(self) -> None:
        import sqlite3

        # Two full runs repeat every unit. A nameless database spills to disk as it grows.
        with closing(sqlite3.connect("")) as database:
            database.execute(
                "CREATE TABLE seen (unit INTEGER, value TEXT, PRIMARY KEY (unit, value)) "
                "WITHOUT ROWID"
            )
            database.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?)", self._repetitions())
            for (unit,) in database.execute("SELECT unit FROM seen GROUP BY 1 HAVING count(*) > 1"):
                self.conflicts.add(range(unit, unit + 1))

    def _repetitions(self) -> Iterator[tuple[int, str]]:
        for ledger in self.ledgers:
            for batch in ledger:
                for units in self.repeated.inside(batch.units):
                    yield from zip(units, map(str, batch.only(units).values), strict=True)
