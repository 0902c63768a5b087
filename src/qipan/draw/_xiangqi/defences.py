"""A proof of mate, made ready for a reader who may try any defence."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from qipan import xiangqi
from qipan._core.deadline import Deadline
from qipan.draw._xiangqi.diagram import Node, Proof
from qipan.xiangqi import Board, Move

_NAMED_NODES = 50_000
_SECONDS = 3.0
_SHARE_OF_ONE_POSITION = 0.1


def defences(board: Board, proof: Proof) -> dict[str, object]:
    """The `nodes`, and for each the `shortest` mate, where that is known, and its moves' `names`.

    Off its main line a proof mates somehow, not soonest. So each position is solved again, while
    the time lasts, and a quicker mate takes the slower one's place.
    """
    nodes, checks_only = list(proof[0]), proof[1]
    lengths, deadline = mate_lengths(nodes), Deadline(_SECONDS)
    shortest: dict[int, int | None] = {}
    names: dict[int, list[str]] = {}
    for index, position in _positions(board, nodes):
        if lengths[index] > 1 and not deadline():
            seconds = deadline.remaining * _SHARE_OF_ONE_POSITION
            best = xiangqi.solve(position, checks_only=checks_only, shortest=True, time=seconds)
            shortest[index] = best.mate_in if best.shortest else None
            # The first move stays, since it is the answer that was asked to be drawn.
            if index and best.mate_in and best.mate_in < lengths[index]:
                quicker: Any = best.proof
                nodes[index], *rest = _renumbered(quicker["nodes"], len(nodes) - 1)
                nodes += rest
                lengths += mate_lengths(quicker["nodes"])[1:]
        names[index] = _names(position, nodes[index])
    return {"nodes": nodes, "shortest": shortest, "names": names, "checksOnly": checks_only}


def mate_lengths(nodes: list[Node]) -> list[int]:
    """The attacker's moves from each node against the longest defence. Children come later."""
    lengths = [0] * len(nodes)
    for index in reversed(range(len(nodes))):
        lengths[index] = 1 + max((lengths[c] for c in nodes[index]["replies"].values()), default=0)
    return lengths


def _positions(board: Board, nodes: list[Node]) -> Iterator[tuple[int, Board]]:
    """The nodes' positions, nearest first. A node is read only after it has been yielded.

    Far down a vast proof they end, and the page falls back on the moves' squares.
    """
    waiting, seen = deque([(0, board.copy(stack=False))]), {0}
    while waiting:
        index, position = waiting.popleft()
        yield index, position
        position.push(nodes[index]["move"])
        for reply, child in nodes[index]["replies"].items():
            if child not in seen and len(seen) < _NAMED_NODES:
                seen.add(child)
                waiting.append((child, position.copy(stack=False)))
                waiting[-1][1].push(reply)


def _renumbered(nodes: list[Node], offset: int) -> list[Node]:
    return [
        node | {"replies": {reply: child + offset for reply, child in node["replies"].items()}}
        for node in nodes
    ]


def _names(position: Board, node: Node) -> list[str]:
    """The notation of a node's move, and then of its replies."""
    names = [xiangqi.write_move(position, Move.parse(node["move"]))]
    position.push(node["move"])
    names += [xiangqi.write_move(position, Move.parse(reply)) for reply in node["replies"]]
    position.pop()
    return names
