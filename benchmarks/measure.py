"""Runs whole processes and takes their CPU time, start-up and child processes included."""

import json
import resource
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import chess

Problem = tuple[str, int]
"""A FEN and a number of moves."""

COMMAND = Path(sys.executable).with_name("satranj")


class Run(NamedTuple):
    seconds: float
    output: str


def read_epd(path: Path) -> list[Problem]:
    lines = filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    return [
        (board.fen(), operations["dm"]) for board, operations in map(chess.Board.from_epd, lines)
    ]


def read_keyed(path: Path) -> list[tuple[str, int, list[str]]]:
    """The FEN, the length and the keys of each mate in a JSON Lines file."""
    entries = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [(entry["fen"], int(entry["stipulation"][1:]), entry["keys"]) for entry in entries]


def cpu_cap(seconds: float) -> Callable[[], None]:
    """For `preexec_fn`: the system kills the process once it has used that much."""
    return partial(resource.setrlimit, resource.RLIMIT_CPU, (ceil(seconds), ceil(seconds)))


def timed(*command: object, feed: str = "", cap: float | None = None) -> Run:
    before = cpu_of_children()
    done = subprocess.run(
        list(map(str, command)),
        input=feed,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=cpu_cap(cap) if cap else None,
    )
    return Run(cpu_of_children() - before, done.stdout)


def satranj(*arguments: object, command: Path = COMMAND) -> tuple[float, dict[str, Any]]:
    run = timed(command, *arguments, "--json")
    return run.seconds, json.loads(run.output)


def require(condition: bool, complaint: str) -> None:
    """A time counts only if its answer is right."""
    if not condition:
        sys.exit(f"wrong answer: {complaint}")


def report(task: str, ours: float, peer_name: str, peer: float) -> None:
    print(
        f"{task}: satranj {ours:.2f} s, {peer_name} {peer:.2f} s, ratio {peer / ours:.1f}",
        flush=True,
    )


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
