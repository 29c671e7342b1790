"""Runs the command of each table of the OEIS, term by term, until one runs out of time."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import satranj
from satranj import Board
from satranj.commands.arguments import parse
from satranj.models.board import square_name

Table = dict[str, Any]

_DESCRIBED_SQUARES = {
    "<every square off the diagonal>": lambda file, rank, n: file != rank,
    "<every inner square>": lambda file, rank, n: 0 < file < n - 1 and 0 < rank < n - 1,
}


def tables_in(data: Path) -> list[Table]:
    lines = (data / "sequences.jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


def terms(table: Table) -> Iterator[tuple[str, int]]:
    """Each command's arguments, with the figure that it must give."""
    command = table["command"].removeprefix("sum over K of ").removeprefix("satranj ")
    command = command.replace("--pieces K", "--pieces any").replace(" --engine search", "")
    factor = 2 if "twice the term" in command else 1
    command = command.partition(" (")[0]
    for n, value in enumerate(table["values"], table["offset"]):
        if isinstance(value, list):
            for m, each in enumerate(value, 1):
                yield re.sub(r"\b[MN]x[MN]\b", f"{n}x{m}", command), each
        elif n:
            yield _for_size(command, n), factor * value


def _for_size(command: str, n: int) -> str:
    for words, is_meant in _DESCRIBED_SQUARES.items():
        if words in command:
            squares = [square_name(each) for each in Board(n).squares if is_meant(*each, n)]
            command = command.replace(words, "," + ",".join(squares))
    return command.replace("2N", str(2 * n)).replace("N", str(n))


def check(seconds: float, table: Table) -> tuple[bool, str]:
    title = f"{table['id']} {table['name']}"
    if "command" not in table:
        return True, f"{title}: no command"
    stated = list(terms(table))
    for reached, (command, expected) in enumerate(stated):
        given = parse(command.split())
        (problem,) = given.family.problems_from(given)
        goal = "count" if given.count or given.distinct else "one"
        options = {"goal": goal, "distinct": given.distinct, "threads": 1}
        answer = satranj.solve(problem, time_limit=seconds, **options)
        if answer.timed_out:
            return True, f"{title}: {reached} of {len(stated)} terms"
        if (found := answer.value if goal == "one" else answer.count) != expected:
            return False, f"{title}: {command} gives {found}, not {expected}"
    return True, f"{title}: all {len(stated)} terms"
