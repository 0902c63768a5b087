"""A checked proof of mate in words."""

from collections.abc import Iterator

from qipan.check._explain.notation import chinese
from qipan.check._explain.say import Say
from qipan.check._explain.strategies import listed
from qipan.check._trusted.fields import Field
from qipan.check._trusted.xiangqi.rules import Position, parse_move
from qipan.check._trusted.xiangqi.strategy import read_position


def explain(proof: Field, say: Say) -> Iterator[str]:
    start = read_position(proof["claim"]["fen"])
    positions = {0: bytes(start.cells)}
    for index, node in enumerate(proof["nodes"]):
        if say.lang == "zh":
            position = start.with_cells(positions.pop(index), start.red_to_move)
            yield _in_chinese(index, node, position, positions)
        else:
            yield _in_english(index, node)
    if proof["claim"].flag("shortest"):
        yield say(
            "Against a shorter mate the defender plays as follows. In brackets is how many more "
            "moves of the attacker's it then survives.",
            "守方按下表应着，攻方便不能更快成杀。括号中是此后守方还能撑过攻方的步数。",
        )
        yield from listed(proof["defence"], start, not start.red_to_move, say)


def _in_english(index: int, node: Field) -> str:
    move = node["move"].text()
    links = [f"{reply} to {link.integer()}" for reply, link in node["replies"].members().items()]
    if not links:
        return f"Position {index}: play {move}, and the defender has no legal move."
    return (
        f"Position {index}: play {move}. Every reply leads to a later position: {', '.join(links)}."
    )


def _in_chinese(index: int, node: Field, position: Position, later: dict[int, bytes]) -> str:
    """The notation depends on the position, so those that the replies lead to go into `later`."""
    move, links = chinese(position, node["move"].text()), []
    position.make(parse_move(node["move"].text()))
    for reply, link in node["replies"].members().items():
        links.append(f"{chinese(position, reply)} 转局面 {link.integer()}")
        position.make(parse_move(reply))
        later[link.integer()] = bytes(position.cells)
        position.pop()
    if not links:
        return f"局面 {index}：走 {move}，对方无着可走。"
    return f"局面 {index}：走 {move}。对方的全部应着：{'，'.join(links)}。"
