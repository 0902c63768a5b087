"""Proved rulings beside the wins that Pikafish-HCE finds, side by side on one thread each."""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from _peer_engine import mates_found

from qipan import check, xiangqi
from qipan._core.deadline import Deadline
from qipan.xiangqi._ruling import play
from qipan.xiangqi._ruling.arbiter import Arbiter

SETUP = "uci\nsetoption name Sixty Move Rule value false\nsetoption name Hash value 256\n"
MEMORY = 4 << 30


def positions(path):
    """Of records, those are left out that have a mate by checks."""
    if path.suffix == ".json":
        return [problem["fen"] for problem in json.loads(path.read_text("utf-8"))]
    fens = [game.board().fen() for game in xiangqi.read_games(path, lenient=True)]
    return [fen for fen in fens if xiangqi.solve(fen, checks_only=True).result != "mate"]


def rule(fen, options):
    """No claim is passed on, since the peer has none either."""
    board, started = xiangqi.Board(fen), time.perf_counter()
    arbiter = Arbiter(MEMORY, options.threads)
    ruling = arbiter.rule(board, Deadline(options.seconds))
    seconds = time.perf_counter() - started
    if options.check and ruling != "unknown":
        proof = play.proof(arbiter, board, Deadline(options.check))
        return ruling, seconds, proof is not None and bool(check.verify(proof))
    return ruling, seconds, False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, help="records, or a JSON list with a `fen` in each")
    parser.add_argument("--peer", help="the path of Pikafish-HCE")
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument(
        "--check", type=float, metavar="S", help="write each proof in S, and check it"
    )
    options = parser.parse_args()
    fens = positions(options.problems)
    with ThreadPoolExecutor(1) as pool:
        theirs = options.peer and pool.submit(
            mates_found, options.peer, SETUP, fens, options.seconds
        )
        rulings, seconds, checked = zip(*(rule(fen, options) for fen in fens), strict=True)
    print(f"{len(fens)} problems, {options.seconds:g} s each: {dict(Counter(rulings))}")
    print(f"the longest took {max(seconds):.2f} s, and {sum(checked)} proofs were checked")
    if theirs:
        pairs = Counter(zip(rulings, theirs.result(), strict=True))
        print(f"the peer finds {sum(theirs.result())} wins, of which we rule", end=" ")
        print({ruling: count for (ruling, won), count in pairs.items() if won})


if __name__ == "__main__":
    main()
