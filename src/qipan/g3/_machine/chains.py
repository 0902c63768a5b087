"""Which pieces must have moved before each leaping piece can make its first move."""

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from qipan._core.language import Message
from qipan.g3._machine.grid import EMPTY, FaultError, Leap
from qipan.g3._machine.seal import Seal


class Step(NamedTuple):
    """A piece's first move."""

    leap: Leap
    needs: frozenset[int]
    """The pieces on its leg and its target, by their starting points."""

    @property
    def piece(self) -> int:
        return self.leap.origin


Path = tuple[Step, ...]

# A tally has four at most: each literal, read or claimed.
_MOST_PATHS = 16


class Chains:
    """The first moves that can happen, in a play where any piece may move back and forth.

    `ends` are the points of the variables, which count as empty here.
    """

    def __init__(self, seal: Seal, ends: Container[int]) -> None:
        self._grid = grid = seal.grid
        self._steps: dict[int, list[Step]] = defaultdict(list)
        waiting: dict[int, list[Step]] = defaultdict(list)
        work = []
        for piece in seal.open:
            if piece in ends:
                continue
            for leap in grid.leaps(grid.letters[piece], piece):
                way = {leap.target} if leap.leg is None else {leap.leg, leap.target}
                if way <= seal.open:
                    needs = (p for p in way if grid.letters[p] != EMPTY and p not in ends)
                    work.append(step := Step(leap, frozenset(needs)))
                    if any(grid.letters[need] in "Rr" for need in step.needs):
                        raise FaultError(
                            Message(
                                "a chariot's leaving would free {piece}", piece=grid.name(piece)
                            )
                        )
                    for need in step.needs:
                        waiting[need].append(step)
        while work:
            step = work.pop()
            possible = all(self.steps_before(need, step.piece) for need in step.needs)
            if possible and step not in self._steps[step.piece]:
                self._steps[step.piece].append(step)
                work += waiting[step.piece]

    def free(self) -> list[Step]:
        """The steps that wait for nothing."""
        return sorted(step for steps in self._steps.values() for step in steps if not step.needs)

    def steps_before(self, piece: int, later: int | None) -> list[Step]:
        """How `piece` can first move while the piece on `later` has not."""
        return sorted(step for step in self._steps.get(piece, ()) if later not in step.needs)

    def paths(self, piece: int, done: Container[int] = ()) -> list[Path]:
        """Every way to move `piece`, from a free step or from the pieces that are `done`."""
        paths: list[Path] = []
        stack = [[step] for step in self.steps_before(piece, None)]
        while stack:
            path = stack.pop()
            while (before := self._latest(path[-1])) is not None and before not in done:
                first, *others = self.steps_before(before, path[-1].piece)
                stack += ([*path, other] for other in others)
                path.append(first)
                if len(path) > len(self._steps) or len(stack) + len(paths) > _MOST_PATHS:
                    raise FaultError(
                        Message(
                            "the chains that free {piece} are tangled", piece=self._grid.name(piece)
                        )
                    )
            paths.append(tuple(reversed(path)))
        return sorted(paths)

    def only_path(self, pieces: Iterable[int], what: str) -> Path:
        paths = [path for piece in pieces for path in self.paths(piece)]
        if len(paths) != 1:
            raise FaultError(
                Message("{paths} chains free {what}, not one", paths=len(paths), what=what)
            )
        return paths[0]

    def _latest(self, step: Step) -> int | None:
        """The piece that `step` waits for. Of two, it is the one that waits for the other."""
        for need in step.needs:
            earlier = step.needs - {need}
            if all(earlier <= before.needs for before in self.steps_before(need, step.piece)):
                return need
        if step.needs:
            raise FaultError(
                Message("{piece} waits for two chains", piece=self._grid.name(step.piece))
            )
        return None
