"""Gives satranj-popeye and Popeye the same input, and compares their output line by line."""

import argparse
import difflib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import popeye
from measure import COMMAND

SETS = ("compositions", "short-mates", "traps", "series")


def inputs(data: Path, options: list[str], longest: int) -> Iterator[str]:
    for name in SETS:
        for entry in map(json.loads, (data / f"{name}.jsonl").read_text("utf-8").splitlines()):
            stipulation = entry["stipulation"]
            is_short = float(re.split("[#=]", stipulation)[1]) <= longest
            if is_short or stipulation.startswith("ser"):
                yield popeye.entry(entry["fen"], stipulation, *options)


def printed(program: Path, entries: list[str]) -> list[list[str]]:
    """The lines for each problem, without the banner and the closing line."""
    command, text = [program, "-maxmem", "256M", "-regression"], popeye.collection(entries)
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout
    output = re.sub(r"\A(?:Popeye|satranj).*\n", "", output)
    closing = "(?m)^(?:solution finished|Partial solution|not solved).*\n"
    return [each.split("\n") for each in re.split(closing, output)[:-1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of reference data")
    parser.add_argument("--popeye", type=Path, required=True, help="the Popeye executable")
    parser.add_argument("--options", default="Variation Try")
    parser.add_argument("--longest", type=int, default=4, help="skip longer play, but for series")
    given = parser.parse_args()
    entries = list(inputs(given.data, [given.options], given.longest))
    with ThreadPoolExecutor() as pool:
        programs = COMMAND.with_name("satranj-popeye"), given.popeye
        both = list(pool.map(printed, programs, [entries] * 2))
    equal = same_lines = lines = 0
    for entry, ours, theirs in zip(entries, *both, strict=True):
        equal += ours == theirs
        same_lines += sorted(filter(None, ours)) == sorted(filter(None, theirs))
        lines += len(theirs)
        if ours != theirs:
            print(
                entry, *list(difflib.unified_diff(theirs, ours, n=1, lineterm=""))[2:12], sep="\n"
            )
    print(f"{len(entries)} problems, {lines:,} lines: the same lines in {same_lines}", end="")
    print(f", and the very same text in {equal}")
    sys.exit(same_lines < len(entries))


if __name__ == "__main__":
    main()
