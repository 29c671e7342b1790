"""Compares this build with an earlier release: small calls from Python, and whole commands."""

import argparse
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measure import require

LOYD = "8/6R1/7p/5K1k/8/6p1/5bPP/4N3"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7"
MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R"

# The clock starts after the import, and so includes the start of any worker.
LOOP = """
import time
from satranj import *
started = time.perf_counter()
for _ in range(100):
    assert solve({}).status == "solved"
print(time.perf_counter() - started)
"""
CALLS = {
    "100 mates in two by search": f"Mate({MORPHY!r}, 2), engine='search'",
    "100 mates in three by search": f"Mate({LOYD!r}, 3), engine='search'",
    "100 times 8 queens by SAT": "Queens(8), engine='sat'",
    "100 mates in two by SAT": f"Mate({MORPHY!r}, 2), engine='sat'",
}
# Each with something that its output must say.
COMMANDS = {
    "queens 8": "Solved",
    "dominate 8": "Minimum: 5",
    "tour 50 --closed": "Solved",
    "parameters 5": "Solved",
    f"mate {MORPHY} 2": "1.Ra6!",
    f"mate {LOYD} 3 --all": "1.Rxg3!",
    f"solve {LOYD} '#3'": "sound",
    f"moves {MIDDLEGAME} --depth 5": "193,690,690",
    "queens 15 --count": "2,279,184",
    "queens 11 --all": "2,680",
    "queens 100000": "Solved",
    "dominate 13 --pieces 6": "No solution",
}


def timed_calls(python: str, arguments: str) -> float:
    return float(subprocess.check_output([python, "-P", "-c", LOOP.format(arguments)]))


def timed_command(python: str, line: str) -> float:
    # As the installed command, which stands beside its interpreter.
    command = [str(Path(python).with_name("satranj")), *shlex.split(line)]
    started = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - started
    require(COMMANDS[line] in printed, line)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="of an environment in which the release is installed")
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    tasks = [(name, timed_calls, arguments) for name, arguments in CALLS.items()]
    tasks += [(line, timed_command, line) for line in COMMANDS]
    print("| Task | This build | Release | Ratio |\n|---|---|---|---|")
    for name, timed, task in tasks:
        # In turns, so that both meet the same noise.
        pairs = [
            (timed(sys.executable, task), timed(given.python, task)) for _ in range(given.runs)
        ]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        short = name.replace(LOYD, "LOYD").replace(MORPHY, "MORPHY").replace(MIDDLEGAME, "FEN")
        print(f"| {short} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f} |", flush=True)


if __name__ == "__main__":
    main()
