"""The orthodox series-movers, help-selfmates and reflexmates among Popeye's own examples.

Each gets a process on one thread, under a cap on CPU seconds, and a run that does not finish counts
as the cap. Popeye keeps the options that its example gives for speed. satranj searches in full.
Then each program takes them all as one file, with the same limit on each, and so starts only once.
"""

import argparse
import json
import re
import resource
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import popeye
import satranj
from measure import COMMAND, require, timed
from satranj import Composition

GENRES = ("series play", "help-self play", "reflex play")
FOR_SPEED = ("Intelligent", "NonTrivial", "Threat", "MaxFlightsquares", "KeepMatingPiece")


def examples(folders: list[Path]) -> Iterator[tuple[Composition, list[str]]]:
    seen = set()
    for path in sorted(path for folder in folders for path in folder.glob("*.inp")):
        with suppress(satranj.InputError):
            for entry in satranj.read(path):
                with suppress(satranj.InputError):
                    problem = entry.problem()
                    if problem.kind in GENRES and (problem.fen, problem.stipulation) not in seen:
                        seen.add((problem.fen, problem.stipulation))
                        yield problem, [o for o in entry.extras.options if o.startswith(FOR_SPEED)]


def as_one_file(tasks: list[tuple[Composition, list[str]]], program: Path, seconds: int) -> None:
    lines = "".join(f"{problem.fen} {problem.stipulation}\n" for problem, _ in tasks)
    flags = "--no-tries", "--threads=1", "--json", "--time-limit", seconds
    ours = timed(COMMAND, "solve", "-", *flags, feed=lines)
    done = sum(json.loads(line)["complete"] for line in ours.output.splitlines())
    limit = f"MaxTime {seconds}"
    entries = [popeye.entry(each.fen, each.stipulation, *more, limit) for each, more in tasks]
    theirs = timed(program, "-maxmem", "256M", feed=popeye.collection(entries))
    print(f"as one file: satranj finishes {done} in {ours.seconds:.1f} s,", end=" ")
    print(f"Popeye {theirs.output.count('solution finished')} in {theirs.seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="Popeye's EXAMPLES and BEISPIEL")
    parser.add_argument("--popeye", type=Path, required=True, help="the Popeye executable")
    parser.add_argument("--seconds", type=int, default=5)
    given, totals = parser.parse_args(), {name: Counter[str]() for name in (*GENRES, "all")}
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    tasks = list(examples(given.folders))
    for problem, options in tasks:
        task = problem.fen, problem.stipulation
        flags = "--no-tries", "--threads=1", "--json", "--time-limit", given.seconds
        ours = timed(COMMAND, "solve", *task, *flags)
        text = popeye.collection([popeye.entry(*task, *options)])
        theirs = timed(given.popeye, "-maxmem", "256M", feed=text, cap=given.seconds)
        answer, has_finished = json.loads(ours.output), "solution finished" in theirs.output
        is_done = answer["complete"] and ours.seconds <= given.seconds
        if is_done and has_finished and "keys" not in answer:
            lines = [*answer["solutions"], *answer["short_solutions"]]
            whole = sum(len(problem.with_replies(line)) for line in lines)
            require(whole == len(re.findall(r"(?m)^ +1\.", theirs.output)), str(task))
        elif is_done and has_finished:
            require(
                len(answer["keys"]) >= len(re.findall(r"(?m)^ +1\..* !$", theirs.output)), str(task)
            )
        figures = {
            "problems": 1,
            "satranj finishes": is_done,
            "in seconds": ours.seconds if is_done else given.seconds,
            "Popeye finishes": has_finished,
            "in its seconds": theirs.seconds if has_finished else given.seconds,
        }
        print(
            *task,
            *options,
            f"{figures['in seconds']:.2f} {figures['in its seconds']:.2f}",
            flush=True,
        )
        for name in (problem.kind, "all"):
            totals[name].update(figures)
    for name, total in totals.items():
        print(name, {heading: round(figure, 1) for heading, figure in total.items()})
    as_one_file(tasks, given.popeye, given.seconds)


if __name__ == "__main__":
    main()
