"""Moves as a Chinese player reads them, such as 炮二平五."""

from qipan.check._trusted.xiangqi.rules import Position, parse_move

_NAMES = dict(zip("KABNRCPkabnrcp", "帅仕相马车炮兵将士象马车炮卒", strict=True))


def chinese(position: Position, move: str) -> str:
    """Coordinates remain on other boards, and where "front" and "rear" would not be enough."""
    if (position.files, position.ranks, position.palace, position.river) != (9, 10, (3, 3), 5):
        return move
    (file, rank), (to_file, to_rank) = parse_move(move)
    piece = position.piece_at((file, rank))
    numerals, forward = ("一二三四五六七八九", 1) if piece.isupper() else ("１２３４５６７８９", -1)
    files = numerals[::-forward]
    advance = (to_rank - rank) * forward
    step = "平" if advance == 0 else "进" if advance > 0 else "退"
    step += numerals[abs(advance) - 1] if to_file == file else files[to_file]
    twins = [[r for r in range(10) if position.piece_at((f, r)) == piece] for f in range(9)]
    if len(twins[file]) == 1 or piece in "AaBb":  # The step tells which advisor or elephant moves.
        return _NAMES[piece] + files[file] + step
    if sum(len(ranks) for ranks in twins if len(ranks) > 1) > 2:
        return move
    return ("前" if rank == twins[file][::forward][-1] else "后") + _NAMES[piece] + step
