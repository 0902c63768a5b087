"""What a picture of the reduction shows."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from qipan import g3
from qipan._core.language import Message, shown, tr
from qipan._core.words import labelled
from qipan.draw._kit import palette as colour
from qipan.draw._xiangqi.diagram import CHARACTERS, Region, side_name
from qipan.draw._xiangqi.terrain import Terrain

# The paper's six components come first.
_HUES = {
    "controller": colour.PURPLE,
    "switch": colour.GREEN,
    "crossing": colour.SKY,
    "exchange": colour.BLUE,
    "delay": colour.YELLOW,
    "palace": colour.VERMILION,
    "starter": colour.INK,
    "lock": colour.ORANGE,
}
_NAMES = {
    "controller": Message("gadget::controller"),
    "switch": Message("gadget::switch"),
    "crossing": Message("gadget::crossing"),
    "exchange": Message("gadget::exchange"),
    "delay": Message("gadget::delay"),
    "palace": Message("gadget::palace"),
    "starter": Message("gadget::starter"),
    "lock": Message("gadget::lock"),
    "tally": Message("gadget::tally"),
}


class Kind(NamedTuple):
    name: str
    """In the reader's language."""
    number: int
    """Marks the kind where there is no colour."""
    hue: str
    gadgets: int

    @property
    def tint(self) -> str:
        """The colour of its walls on a map."""
        return colour.paler(self.hue, 0.55)


@dataclass(frozen=True)
class Diagram:
    reduction: g3.Reduction
    replay: g3.Replay | None = None

    @property
    def title(self) -> str:
        return tr("G3 as Xiangqi on {size}×{size}", size=self.reduction.size)

    @property
    def caption(self) -> str:
        return tr("Each side's clock takes {moves:,} moves.", moves=self.reduction.race)

    def kinds(self) -> dict[str, Kind]:
        counts = Counter(gadget.kind for gadget in self.reduction.gadgets)
        present = [name for name in _HUES | counts if name in counts]
        return {
            name: Kind(shown(_NAMES[name]), number, _HUES.get(name, colour.MUTED), counts[name])
            for number, name in enumerate(present, 1)
        }

    def terrain(self) -> Terrain:
        """The board, on which every piece that can never move is a wall."""
        walls = "".join(letter for letter in CHARACTERS if letter not in "Kk")
        return Terrain.of(self.reduction.board, walls, self.reduction.live_squares())


def region_of(gadget: g3.Gadget) -> Region:
    left, bottom, right, top = gadget.box
    return Region(range(left, right + 1), range(bottom, top + 1))


def name_of(gadget: g3.Gadget) -> str:
    # A palace's side is the one that attacks it.
    name = tr("{side}'s {kind}", side=side_name(gadget.side), kind=_NAMES[gadget.kind])
    name = tr("The palace") if gadget.kind == "palace" else name
    return name if gadget.label in ("", gadget.kind) else shown(labelled(name, gadget.label))
