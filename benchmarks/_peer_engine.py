"""Asks another engine, over UCI, which positions it can win."""

import subprocess


def mates_found(program, setup, fens, seconds):
    """For each position, whether its search ends with a mating score for the side to move."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([program], **pipes) as engine:
        engine.stdin.write(setup)
        found = [_finds_mate(engine, fen, seconds) for fen in fens]
        engine.stdin.write("quit\n")
    return found


def _finds_mate(engine, fen, seconds):
    engine.stdin.write(f"ucinewgame\nposition fen {fen}\ngo movetime {round(seconds * 1000)}\n")
    score = ""
    while not (line := engine.stdout.readline()).startswith("bestmove"):
        if not line:
            raise SystemExit(f"the peer stopped at {fen}")
        score = line.partition(" score ")[2] or score
    return score.startswith("mate") and int(score.split()[1]) > 0
