"""Writes and verifies certificates, a process each on one thread: CPU seconds, and MB on disk.

The release writes and verifies a certificate of its own. A checker must accept every proof of ours.
"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from measure import COMMAND, read_keyed, require, timed

CLAIMS = [
    ("dominate 8 --count", {"value": 5, "count": 4860}),
    ("dominate 12", {"value": 6}),
    ("dominate 13", {"value": 7}),
    ("dominate 14", {"value": 8}),
    ("dominate 16 --pieces 8", {"status": "impossible"}),
    ("tour 4x6 --closed", {"status": "impossible"}),
    ("mate 8/6R1/7p/5K1k/8/6p1/5bPP/4N3 3 --all", {"keys": ["g7g3"], "complete": True}),
]
LARGE_CLAIM = "dominate 20 --pieces 10", {"status": "impossible"}
ACCEPTANCES = {"s VERIFIED UNSAT", "s VERIFIED", "c VERIFIED"}

Claim = tuple[Sequence[object], dict[str, Any]]


class Figures(NamedTuple):
    write: float
    verify: float
    megabytes: float
    by_checkers: list[float]


def certify(command: Path, claim: Claim, limit: float, checkers: list[Path]) -> Figures | None:
    """None if writing runs out of time."""
    (arguments, expected), options = claim, ("--threads=1", "--json")
    with tempfile.TemporaryDirectory() as folder:
        writing = timed(command, *arguments, "--proof", folder, "--time-limit", limit, *options)
        if json.loads(writing.output)["status"] == "unknown":
            return None
        verifying = timed(command, "verify", folder, *options)
        verified = json.loads(verifying.output)
        require(verified | expected == verified, f"{verified['problem']}: {verified['claim']}")
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
        by_checkers = [check_every_proof(checker, Path(folder)) for checker in checkers]
    return Figures(writing.seconds, verifying.seconds, size / 1e6, by_checkers)


def check_every_proof(checker: Path, folder: Path) -> float:
    seconds = 0.0
    for cnf in folder.glob("*.cnf"):
        run = timed(checker.absolute(), cnf, cnf.with_suffix(".lrat"))
        is_accepted = not ACCEPTANCES.isdisjoint(run.output.splitlines())
        require(is_accepted, f"{checker.name} rejects the proof of {cnf.name}")
        seconds += run.seconds
    return seconds


def print_row(task: str, claims: list[Claim], given: argparse.Namespace) -> None:
    """Its sums are over the claims that every version certified."""
    versions = [(COMMAND, given.checker), *([(given.release, [])] if given.release else [])]
    runs = [[certify(each, claim, given.seconds, by) for each, by in versions] for claim in claims]
    done = [run for run in runs if all(run)]
    cells = [f"{len(done)} of {len(runs)}"]
    if done:
        ours, *release = (total(figures) for figures in zip(*done, strict=True))
        numbers = [*ours[:3], *ours.by_checkers]
        for old in release:
            numbers += [*old[:3], old.verify / ours.verify]
        cells += (f"{number:.2f}" for number in numbers)
    print(f"| {task} |", " | ".join(cells), "|", flush=True)


def total(runs: Sequence[Figures]) -> Figures:
    write, verify, megabytes, by_checkers = zip(*runs, strict=True)
    checking = [sum(column) for column in zip(*by_checkers, strict=True)]
    return Figures(sum(write), sum(verify), sum(megabytes), checking)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("problems", type=Path, nargs="?", help="lines with fen, stipulation and keys")
    option("--moves", type=int, nargs="*", default=[2, 3, 4], help="mate lengths")
    option("--most", type=int, help="take only the first so many of each length")
    option("--large", action="store_true", help=f"only {LARGE_CLAIM[0]}")
    option("--seconds", type=float, default=600, help="the limit for writing each")
    option("--release", type=Path, help="the command of an earlier release")
    option("--checker", type=Path, nargs="*", default=[], help="cake_lpr, lrat-trim, lrat-check")
    given = parser.parse_args()
    columns = ["Claim", "Certified", "Write", "Verify", "MB"]
    columns += (checker.name for checker in given.checker)
    if given.release:
        columns += ["Release: write", "verify", "MB", "Ratio of verify"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for command, expected in [LARGE_CLAIM] if given.large else CLAIMS:
        print_row(f"`{command}`", [(command.split(), expected)], given)
    for length in given.moves if given.problems else ():
        mates = [
            (["mate", fen, length, "--all"], {"keys": keys, "complete": True})
            for fen, moves, keys in read_keyed(given.problems)
            if moves == length
        ]
        print_row(f"every key of each #{length}", mates[: given.most], given)


if __name__ == "__main__":
    main()
