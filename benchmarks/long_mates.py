"""Counts the mates in an EPD file that satranj and its peers find within a cap on CPU time.

One thread and a new process for each problem. Afterwards, untimed, python-chess replays the whole
strategy of every mate that satranj claimed.
"""

import argparse
import csv
import os
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

import popeye
import uci
from measure import COMMAND, Problem, read_epd, require, satranj, timed

Solver = Callable[[str, int, float], float | None]
Times = dict[str, list[float | None]]

BANDS = ((1, 5), (6, 8), (9, 12), (13, 250))


def ours(fen: str, moves: int, cap: float, command: Path = COMMAND) -> float | None:
    task = "mate", fen, moves, "--threads", 1, "--time-limit", cap + 0.5
    seconds, answer = satranj(*task, command=command)
    require(answer["status"] != "impossible", f"no mate in {moves} in {fen}")
    return seconds if answer["status"] == "solved" else None


def by_popeye(path: str, fen: str, moves: int, cap: float) -> float | None:
    text = popeye.problem_text(fen, moves, "MaxSolutions 1")
    run = timed(path, "-maxmem", "1G", feed=text, cap=cap)
    return run.seconds if popeye.keys(fen, run.output) else None


def uci_peer(description: str) -> tuple[str, Solver]:
    name, _, rest = description.partition("=")
    path, *options = rest.split(",")
    if not shutil.which(path):
        sys.exit(f"{description!r} names no program: write NAME=PATH[,OPTION=VALUE...]")
    return name, partial(uci.seconds_to_mate, path, dict(option.split("=") for option in options))


def replay(problem: Problem) -> None:
    _, answer = satranj("mate", *problem, "--threads", 1, "--strategy", "-")
    require("witness-checked" in answer["evidence"], f"the replay of {problem}")


def print_table(problems: list[Problem], times: Times) -> None:
    bands = [[low <= moves <= high for _, moves in problems] for low, high in BANDS]
    heads = [f"#{low}-{high} ({sum(band)})" for (low, high), band in zip(BANDS, bands, strict=True)]
    print("| Solver |", " | ".join(heads), f"| All ({len(problems)}) |")
    print("|---" * (len(bands) + 2) + "|")
    for name, seconds in times.items():
        solved = [each is not None for each in seconds]
        counts = [sum(map(min, solved, band)) for band in bands] + [sum(solved)]
        print(f"| {name} |", " | ".join(map(str, counts)), "|", flush=True)


def plot(times: Times, cap: float, path: Path) -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, seconds in times.items():
        solved = sorted(each for each in seconds if each is not None)
        axes.plot(range(1, len(solved) + 1), solved, label=f"{name} ({len(solved)})")
    axes.set(xlabel="problems solved", ylabel="CPU seconds allowed for each", ylim=(0, cap))
    axes.set_xlim(0, len(times["satranj"]))
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("epd", type=Path, help="positions with a dm operation")
    parser.add_argument(
        "--uci",
        metavar="NAME=PATH[,OPTION=VALUE...]",
        action="append",
        default=[],
        help="a peer; may be repeated (default: the installed Stockfish)",
    )
    parser.add_argument("--popeye", metavar="PATH", help="Popeye as a peer")
    parser.add_argument("--release", type=Path, help="the command of an earlier release as a peer")
    parser.add_argument("--seconds", type=float, default=3, help="the cap (default: 3)")
    parser.add_argument("--plot", type=Path, default=Path("cactus.png"))
    parser.add_argument("--csv", type=Path, help="write every time here")
    given = parser.parse_args()
    # Debian keeps its chess engines outside the usual path.
    stockfish = shutil.which("stockfish", path=f"{os.environ['PATH']}:/usr/games")
    default = [] if given.popeye or given.release else [f"Stockfish={stockfish or 'stockfish'}"]
    solvers = {"satranj": ours} | dict(map(uci_peer, given.uci or default))
    if given.popeye:
        solvers["Popeye"] = partial(by_popeye, given.popeye)
    if given.release:
        solvers["release"] = partial(ours, command=given.release)

    problems = read_epd(given.epd)
    times: Times = {name: [] for name in solvers}
    for problem in problems:
        for name, solver in solvers.items():
            seconds = solver(*problem, given.seconds)
            times[name].append(
                None if seconds is None or seconds > given.seconds else round(seconds, 3)
            )
    print_table(problems, times)
    plot(times, given.seconds, given.plot)
    if given.csv:
        with given.csv.open("w", newline="") as file:
            rows = zip(*zip(*problems, strict=True), *times.values(), strict=True)
            csv.writer(file).writerows([("fen", "moves", *times), *rows])
    claimed = [each for each, seconds in zip(problems, times["satranj"], strict=True) if seconds]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        print(f"python-chess replayed all {len(list(pool.map(replay, claimed)))} strategies")


if __name__ == "__main__":
    main()
