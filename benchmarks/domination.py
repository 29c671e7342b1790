"""Domination, a process each on one thread, in CPU seconds. Every answer is a published value."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import COMMAND, require, timed

# OEIS A075458, A002563 and A261752.
MINIMA = dict(enumerate([8, 9, 9, 9, 9, 10, 11, 11, 12, 12, 13, 13, 14], 14))
DISTINCT_COVERS = {14: 588, 15: 25_872, 16: 371, 17: 22, 18: 2, 19: 11}
TOTAL_BY_KNIGHTS = {11: 25, 12: 28, 13: 32, 14: 36}
NO_COVER = {"status": "impossible"}


def seconds(command: Path, line: str, expected: dict[str, Any], limit: float = 3600) -> float:
    """Infinite if the time runs out."""
    run = timed(command, "dominate", *line.split(), "--threads=1", "--json", "--time-limit", limit)
    if (answer := json.loads(run.output))["status"] == "unknown":
        return float("inf")
    require(answer | expected == answer, line)
    return run.seconds


def row(line: str, *figures: float) -> None:
    print(f"| `dominate {line}` |", " | ".join(f"{each:.2f}" for each in figures), "|", flush=True)


def beside(release: Path, line: str, expected: dict[str, Any], limit: float = 3600) -> None:
    ours, theirs = (seconds(command, line, expected, limit) for command in (COMMAND, release))
    row(line, ours, theirs, theirs / ours)


def refutations(given: argparse.Namespace) -> None:
    """satranj, the release and their ratio; then satranj and its growth from the last size."""
    beside(given.release, "22 --pieces 11", NO_COVER)
    last = float("nan")
    for side in range(20, given.largest + 1, 2):
        now = seconds(COMMAND, line := f"{side} --pieces {side // 2}", NO_COVER)
        row(line, now, now / last)
        last = now


def minima(_: argparse.Namespace) -> None:
    """The domination numbers, and then the distinct minimum covers."""
    for side, value in MINIMA.items():
        row(str(side), seconds(COMMAND, str(side), {"value": value}))
    for side, count in DISTINCT_COVERS.items():
        line = f"{side} --count --distinct"
        row(line, seconds(COMMAND, line, {"count": count}))


def frames(given: argparse.Namespace) -> None:
    """The sat engine with frames, the release's with parity cases alone, and their ratio."""
    for side in (17, 19, 21, *range(24, given.largest + 1, 2)):
        beside(given.release, f"{side} --pieces {side // 2} --engine sat", NO_COVER)


def leapers(given: argparse.Namespace) -> None:
    """satranj, the release within ten seconds, and their ratio."""
    for side, value in TOTAL_BY_KNIGHTS.items():
        beside(given.release, f"{side} --piece knight --total", {"value": value}, limit=10)


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (refutations, minima, frames, leapers)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the command of an earlier release")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--largest", type=int, default=26, help="the side of a board to refute")
    given = parser.parse_args()
    for name in given.parts:
        print(f"\n{name}: {PARTS[name].__doc__}\n")
        PARTS[name](given)


if __name__ == "__main__":
    main()
