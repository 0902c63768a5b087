"""Xiangqi beside Fairy-Stockfish, one thread each: perft, move lists, a large board and mates."""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from _peer_engine import mates_found

from qipan import check, xiangqi

SECTIONS = ("perft", "lists", "large", "checks", "mates")
PERFT_5 = 133_312_995
SETUP = "uci\nsetoption name UCI_Variant value xiangqi\n"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def timed(function, *arguments, **options):
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def perft_seconds(command, script=""):
    run, seconds = timed(subprocess.run, command, input=script, capture_output=True, text=True)
    if str(PERFT_5) not in run.stdout:
        raise SystemExit(f"{command[0]} did not count {PERFT_5}: {run.stdout[-200:]}{run.stderr}")
    return seconds


def perft(options):
    command = [sys.executable, "-m", "qipan", "xiangqi", "perft", xiangqi.START_FEN, "5"]
    ours = perft_seconds([*command, "--threads", "1"])
    peer = ratio = ""
    if options.peer:
        theirs = perft_seconds([options.peer], f"{SETUP}position startpos\ngo perft 5\nquit\n")
        peer, ratio = f"{theirs:.2f} s", f"{theirs / ours:.1f}×"
    row("perft 5, whole process", f"{ours:.2f} s", peer, ratio)


def lists(options):
    board, count = xiangqi.Board(), 200_000
    _, seconds = timed(lambda: sum(len(board.legal_moves) for _ in range(count)))
    row("legal-move lists from Python", f"{count / seconds:,.0f} a second", "", "")


def large(options):
    """A board packed with frozen horses, but for a chariot in a short lane."""
    side, half = options.side, options.side // 2
    middle = f"{{{half - 1}}}"
    ranks = [f"n{middle}kn{{{side - half}}}", *[f"n{{{side}}}"] * (half - 1)]
    ranks += [f"N{{9}}R20N{{{side - 30}}}", *[f"N{{{side}}}"] * (side - half - 2)]
    fen = "/".join([*ranks, f"N{middle}KN{{{side - half}}}"])
    board, seconds = timed(xiangqi.Board, fen)
    name = f"{side:,}×{side:,} board"
    row(f"{name}: loading", f"{seconds:.2f} s", "", "")
    row(f"{name}: peak memory", peak_bytes_a_point(fen, side * side), "", "")
    _, seconds = timed(lambda: sum(len(board.legal_moves) for _ in range(1000)))
    row(f"{name}: a list of {len(board.legal_moves)} moves", f"{seconds * 1000:.0f} µs", "", "")


def peak_bytes_a_point(fen, points):
    script = (
        "import re, sys; from qipan.xiangqi import Board; Board(sys.stdin.read());"
        r"print(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1])"
    )
    run = subprocess.run([sys.executable, "-c", script], input=fen, capture_output=True, text=True)
    return f"{int(run.stdout) * 1024 / points:.1f} bytes a point" if run.stdout else "needs Linux"


def solved(problems, **options):
    return [xiangqi.solve(problem["fen"], **options) for problem in problems]


def check_proofs(solutions):
    for solution in solutions:
        if solution.result == "mate":
            check.verify(solution.proof)
            del solution.__dict__["proof"]  # Together they would fill the memory.


def checks(options):
    problems = [problem for problem in options.problems if problem["shortest_by_checks"]]
    solutions, seconds = timed(solved, problems, checks_only=True, shortest=True)
    check_proofs(solutions)
    right = 0
    for problem, solution in zip(problems, solutions, strict=True):
        problem["solution"] = solution
        right += bool(solution.shortest) and solution.mate_in == problem["shortest_by_checks"]
    label = f"shortest mates by checks, of {len(problems)}"
    row(label, f"{right} in {seconds:.2f} s", "", "")


def mates(options):
    problems = [problem for problem in options.problems if not problem["shortest_by_checks"]]
    with ThreadPoolExecutor(2 if options.together else 1) as pool:
        ours = pool.submit(solved, problems, time=options.seconds)
        asked = SETUP, [problem["fen"] for problem in problems], options.seconds
        theirs = options.peer and pool.submit(mates_found, options.peer, *asked)
        solutions, found = ours.result(), sum(theirs.result()) if theirs else ""
    check_proofs(solutions)
    for problem, solution in zip(problems, solutions, strict=True):
        problem["solution"] = solution
    proved = sum(solution.result == "mate" for solution in solutions)
    label = f"mates in the other {len(problems)}, at {options.seconds:g} s each"
    row(label, f"{proved}, all checked", found, f"{proved / found:.2f}×" if found else "")


def write_table(options):
    lines = [
        "# Results for 适情雅趣",
        "",
        "The problems of 适情雅趣 (1570), in the positions given by kuiba1949/xiangqi-tools",
        "(BSD-3-Clause). `benchmarks/xiangqi.py checks mates --table` writes this page, and checks",
        "the proof of every mate in it.",
        "",
        "A problem with a mate by checks shows the shortest such mate; quiet moves may be quicker.",
        f"The others had {options.seconds:g} s each in free play, and ≤ marks a length that is not",
        "known to be the shortest. Many of the unsolved problems were composed as draws.",
        "",
        "| problem | result | first move |",
        "| --- | --- | --- |",
    ]
    lines += [table_row(problem["name"], problem["solution"]) for problem in options.problems]
    options.table.write_text("\n".join(lines) + "\n", encoding="utf-8")


def table_row(name, solution):
    result, key = {"none": "no forced mate", "unknown": "unknown"}.get(solution.result), ""
    if solution.result == "mate":
        length = f"{'' if solution.shortest else '≤ '}{solution.mate_in}"
        result = f"mate in {length}{' by checks' * solution.checks_only}"
        key = xiangqi.write_move(xiangqi.Board(solution.fen), solution.line[0])
    return f"| {name.replace('*', '').strip()} | {result} | {key} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default all")
    parser.add_argument("--peer", help="the Fairy-Stockfish program")
    parser.add_argument("--collection", type=Path, help="shiqingyaqu.json, for checks and mates")
    parser.add_argument("--seconds", type=float, default=1, help="for each problem in mates")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth problem")
    parser.add_argument("--together", action="store_true", help="mates: one core each, at once")
    parser.add_argument("--side", type=int, default=5000, help="of the large board")
    parser.add_argument("--table", type=Path, help="write the results here: docs/shiqingyaqu.md")
    options = parser.parse_args()
    sections = options.sections or SECTIONS[: 5 if options.collection else 3]
    if not set(sections) <= set(SECTIONS):
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    if options.table and not {"checks", "mates"} <= set(sections):
        parser.error("--table needs the sections checks and mates")
    if {"checks", "mates"} & set(sections):
        if not options.collection:
            parser.error("checks and mates need --collection")
        options.problems = json.loads(options.collection.read_bytes())[:: options.every]
    row("task", "Qipan", "Fairy-Stockfish", "ratio")
    row(*["---"] * 4)
    for section in (perft, lists, large, checks, mates):
        if section.__name__ in sections:
            section(options)
    if options.table:
        write_table(options)


if __name__ == "__main__":
    main()
