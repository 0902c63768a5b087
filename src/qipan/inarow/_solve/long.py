"""The second stage of a long search: a short ordinary one, and then cases, through `jobs`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from qipan._core.arguments import StrPath
from qipan._core.deadline import Deadline
from qipan._core.language import Message
from qipan._core.words import dimensions
from qipan.errors import InputError, LimitError
from qipan.inarow._cases import MOST_CELLS
from qipan.inarow._results import CaseTree
from qipan.inarow._solve.search import Search
from qipan.inarow._solve.start import Work

# The ordinary search gets this part of the time, and no more than so many seconds.
_OPENING_SHARE, _OPENING_SECONDS = 0.2, 10


@dataclass
class LongSearch:
    search: Search
    checkpoint: StrPath | None
    scheduler: object
    progress: Callable[[CaseTree], None] | None

    def __post_init__(self) -> None:
        if self.search.method not in ("auto", "cases"):
            raise InputError(Message("only the method cases can use a checkpoint or a scheduler"))

    def narrow(self, work: Work, deadline: Deadline) -> None:
        board = work.bounds.board
        if board.size <= MOST_CELLS:
            with ExitStack() as stack, suppress(TimeoutError):
                self._by_cases(stack, work, deadline)
        elif not work.bounds.closed:
            raise LimitError(
                Message(
                    "a search by cases takes up to {limit} cells, and {shape} has {size:,}",
                    limit=MOST_CELLS,
                    shape=dimensions(board.shape),
                    size=board.size,
                )
            )
        self.search.finish_proof(work, deadline)

    def _by_cases(self, stack: ExitStack, work: Work, deadline: Deadline) -> None:
        from qipan.inarow._exact.cases import CaseSearch

        def report(tree: CaseTree) -> None:
            work.tree = replace(tree, bound=tree.bound * work.copies)
            self.search.report(work)
            if self.progress:
                self.progress(work.tree)

        client = None
        if self.scheduler is not None:
            from qipan.jobs import connect

            client = stack.enter_context(connect(self.scheduler))
        cases = CaseSearch(stack, work.bounds, self.checkpoint, deadline, report)
        self._open(work, deadline)
        cases.run(self.search.threads, client, deadline)

    def _open(self, work: Work, deadline: Deadline) -> None:
        """The cases need a good board to aim for. A proof comes from the certifier alone."""
        share = _OPENING_SHARE * deadline.remaining
        seconds = share if self.search.proof else min(share, _OPENING_SECONDS)
        self.search.narrow(work, deadline.within(seconds))
