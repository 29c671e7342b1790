"""Long problems of every genre: a process each on one thread, under a cap on CPU seconds.

Every answer is compared with the data. A run that does not finish counts as the cap.
"""

import argparse
import json
import resource
from collections.abc import Callable
from pathlib import Path
from typing import Any

import popeye
from measure import COMMAND, require, timed

Entry = dict[str, Any]
Solver = Callable[[Entry, float], float | None]

CAPS = {
    "long-helpmates": 5,
    "few-men-helpmates": 5,
    "long-selfmates": 5,
    "moremovers": 5,
    "endings": 10,
}


def by_satranj(command: Path) -> Solver:
    def seconds(entry: Entry, cap: float) -> float | None:
        stipulation = entry.get("stipulation", "")
        if "shortest" in entry:
            task, field, expected = (
                ("mate", entry["fen"], 60, "--shortest"),
                "value",
                entry["shortest"],
            )
        elif stipulation.startswith("#"):
            task, field = ("mate", entry["fen"], stipulation[1:], "--all"), "keys"
            expected = entry[field]
        else:
            task = "solve", entry["fen"], stipulation, "--no-tries"
            expected = entry[field := "keys" if "keys" in entry else "solutions"]
        run = timed(command, *task, "--threads=1", "--json", "--time-limit", cap)
        answer = json.loads(run.output)
        if run.seconds > cap or not (answer["complete"] or "value" in answer):
            return None
        expected = sorted(expected) if isinstance(expected, list) else expected
        require(expected in (None, answer[field]), str(entry))
        return run.seconds

    return seconds


def by_popeye(path: Path) -> Solver:
    def seconds(entry: Entry, cap: float) -> float | None:
        options = ["Intelligent"] if entry["stipulation"].startswith("h") else []
        text = popeye.collection([popeye.entry(entry["fen"], entry["stipulation"], *options)])
        run = timed(path, "-maxmem", "256M", feed=text, cap=cap)
        return run.seconds if "solution finished" in run.output else None

    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with SET.jsonl for each set")
    parser.add_argument("--sets", nargs="+", choices=CAPS, default=list(CAPS))
    parser.add_argument("--most-men", type=int, default=64, help="skip problems with more")
    parser.add_argument("--popeye", type=Path, help="it runs help play in its intelligent mode")
    parser.add_argument("--release", type=Path, help="the command of an earlier release")
    given = parser.parse_args()
    # A process that meets its cap would otherwise leave a core file.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print("| Set | Solver | Finished | Seconds | Slowest finished |\n|---|---|---|---|---|")
    for name in given.sets:
        lines = (given.data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        entries = [
            entry
            for entry in map(json.loads, lines)
            if sum(map(str.isalpha, entry["fen"].split()[0])) <= given.most_men
        ]
        solvers = {"satranj": by_satranj(COMMAND)}
        solvers |= {"release": by_satranj(given.release)} if given.release else {}
        solvers |= {"Popeye": by_popeye(given.popeye)} if given.popeye and name != "endings" else {}
        for solver, seconds in solvers.items():
            finished = list(filter(None, (seconds(entry, CAPS[name]) for entry in entries)))
            total = sum(finished) + CAPS[name] * (len(entries) - len(finished))
            figures = (
                f"{len(finished)} of {len(entries)} | {total:.1f} | {max(finished, default=0):.2f}"
            )
            print(f"| {name} | {solver} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
