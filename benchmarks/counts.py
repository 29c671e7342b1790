"""Counts by the sweep: a process each on one thread, and closed tours beside TdZdd's ddpaths."""

import argparse
import json
import os
import re
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

from measure import COMMAND, require

COUNTS = {
    "tour 6x12 --closed": 964_730_606_632_516,
    "tour 12x5 --closed": 4_557_702_762,
    "tour 3x20": 2_645_699_504,
    "independent 14 --piece king": 1_027_533_353_168,
    "independent 11 --piece knight --pieces 11": 74_113_608_972_922,
    "dominate 13 --piece king": 2_722_291_223_553,
    "independent 9 --piece knight --pieces any": 50_929_053_498_909,
}


def measured(*command: object) -> tuple[float, int, str]:
    """CPU seconds, the peak in MB, and all that it printed."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(list(map(str, command)), **pipes) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, output


def knight_graph(width: int, length: int) -> str:
    """As ddpaths reads it: a line of neighbours for each square, rank by rank."""
    squares = [(rank, file) for rank in range(length) for file in range(width)]
    return "".join(
        " ".join(str(n) for n, (r, f) in enumerate(squares, 1) if abs((r - rank) * (f - file)) == 2)
        + "\n"
        for rank, file in squares
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ddpaths", type=Path, help="TdZdd's program")
    given = parser.parse_args()
    for command, expected in COUNTS.items():
        seconds, peak, out = measured(COMMAND, *command.split(), "--count", "--threads=1", "--json")
        require(json.loads(out)["count"] == expected, command)
        print(f"{command}: {seconds:.2f} s, {peak} MB", flush=True)
    if given.ddpaths:
        with NamedTemporaryFile("w") as graph:
            print(knight_graph(6, 12), end="", file=graph, flush=True)
            options = "-t", "cycle", "-hamilton", "-count", "-nored"
            seconds, peak, out = measured(given.ddpaths, *options, graph.name)
        require(str(COUNTS["tour 6x12 --closed"]) in re.findall("[0-9]+", out), "ddpaths")
        print(f"ddpaths on 6x12: {seconds:.2f} s, {peak} MB")


if __name__ == "__main__":
    main()
