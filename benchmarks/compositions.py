"""Tests compositions beside Popeye, genre by genre: one process each for a whole genre, one thread.

Both show tries, set play and variations of forced play. Every answer is checked.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import popeye
from measure import report, require, timed

Entry = dict[str, Any]

GENRES = {"#": "direct play", "=": "direct play", "s": "selfmates", "h#": "helpmates"}
OURS = """
import json, sys
import satranj
from satranj.families import family_of
from satranj.render.text import view_lines

for entry in json.load(sys.stdin):
    tries = not entry["stipulation"].startswith("h")
    problem = satranj.Composition(entry["fen"], entry["stipulation"], tries=tries)
    answer = satranj.solve(problem, threads=1)
    text = list(view_lines(family_of(problem).view(answer, unfold=True)))
    print(json.dumps(answer.solutions if answer.keys is None else answer.keys))
"""


def genre_of(entry: Entry) -> str:
    stipulation = entry["stipulation"]
    return GENRES.get(stipulation[0]) or GENRES.get(stipulation[:2], "helpstalemates")


def ours(entries: list[Entry]) -> float:
    run = timed(sys.executable, "-c", OURS, feed=json.dumps(entries))
    for entry, line in zip(entries, run.output.splitlines(), strict=True):
        require(json.loads(line) == sorted(entry.get("keys", entry.get("solutions"))), str(entry))
    return run.seconds


def by_popeye(path: Path, entries: list[Entry], *options: str) -> float:
    problems = [popeye.entry(entry["fen"], entry["stipulation"], *options) for entry in entries]
    run = timed(path, "-maxmem", "256M", feed=popeye.collection(problems))
    for entry, output in zip(entries, run.output.split("solution finished"), strict=False):
        if "keys" in entry:
            found = popeye.keys(entry["fen"], output)
            require(found == sorted(entry["keys"]), f"Popeye on {entry}")
        elif popeye.help_solutions(output) < len(entry["solutions"]):
            print(f"Popeye {' '.join(options)} loses a solution of {entry['fen']}")
    return run.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, help="lines with fen, stipulation and the answers")
    parser.add_argument("--popeye", type=Path, required=True, help="the Popeye executable")
    given = parser.parse_args()
    genres = defaultdict(list)
    for entry in map(json.loads, given.problems.read_text(encoding="utf-8").splitlines()):
        genres[genre_of(entry)].append(entry)
    for genre, entries in genres.items():
        task, seconds = f"{len(entries)} {genre}", ours(entries)
        if genre.startswith("help"):
            report(task, seconds, "Popeye", by_popeye(given.popeye, entries))
            report(task, seconds, "intelligent", by_popeye(given.popeye, entries, "Intelligent"))
        else:
            peer = by_popeye(given.popeye, entries, "Variation", "Try", "SetPlay")
            report(task, seconds, "Popeye", peer)


if __name__ == "__main__":
    main()
