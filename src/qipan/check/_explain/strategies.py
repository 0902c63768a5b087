"""A checked strategy, position by position."""

from collections.abc import Iterator
from itertools import islice

from qipan.check._explain.notation import chinese
from qipan.check._explain.say import Say
from qipan.check._trusted.fields import Field
from qipan.check._trusted.xiangqi.rules import Position

_LISTED_POSITIONS = 200


def listed(strategy: Field, start: Position, red: bool, say: Say) -> Iterator[str]:
    entries = strategy.members()
    yield say(
        f"Positions in the strategy: {len(entries):,}.", f"该策略共含 {len(entries):,} 个局面。"
    )
    for ranks, entry in islice(entries.items(), _LISTED_POSITIONS):
        move, *numbers = (str(item.value) for item in entry)
        marks = f" ({', '.join(numbers)})" if numbers else ""
        name = chinese(start.with_ranks(ranks, red), move) if say.lang == "zh" else move
        yield say(f"    in {ranks} play {name}{marks}", f"    局面 {ranks}：走 {name}{marks}")
    if len(entries) > _LISTED_POSITIONS:
        yield say("    The proof holds the others.", "    其余局面见证明文件。")
    yield ""
