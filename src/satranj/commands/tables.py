"""A range of sizes as a table: text, JSON lines, CSV or a b-file, each row as it finishes."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from satranj.commands.printers import tell_if_not_cross_checked
from satranj.commands.terminal import Exit, progress_line
from satranj.families import family_of
from satranj.families.family import TableFamily
from satranj.formats.answer_json import answer_json
from satranj.models.answer import Answer
from satranj.models.errors import InputError
from satranj.models.problem import BoardProblem
from satranj.parallel.resources import Resources, ignore
from satranj.render import text
from satranj.run.options import Options
from satranj.run.solving import solve_each
from satranj.run.table import tabulate

# Rows are printed before the widest is known, so each column leaves room for a large number.
_COUNT_WIDTH = 26
_FIGURE_WIDTH = 8
_FOR_ONE_BOARD = {"svg": "draws", "html": "draws", "proof": "certifies", "all": "lists"}


class _Table:
    def __init__(self, problems: Sequence[BoardProblem]) -> None:
        self._problems = problems
        self._answers: list[Answer] = []

    def add(self, answer: Answer) -> None:
        self._answers.append(answer)
        self.print_row(self._problems[len(self._answers) - 1], answer)
        sys.stdout.flush()

    def print_row(self, problem: BoardProblem, answer: Answer) -> None: ...

    def finish(self) -> None: ...

    @property
    def _is_first_row(self) -> bool:
        return len(self._answers) == 1

    def _title(self) -> str:
        first, last = self._problems[0], self._problems[-1]
        return family_of(first).statement() + (
            "" if first is last else f", and so on up to {last.board}"
        )


class _Text(_Table):
    def print_row(self, problem: BoardProblem, answer: Answer) -> None:
        columns = family_of(problem).columns(answer)
        widths = [max(len("board"), len(str(self._problems[-1].board)))]
        widths += [
            _COUNT_WIDTH if name in ("count", "distinct") else _FIGURE_WIDTH for name in columns
        ]
        if self._is_first_row:
            print(self._title(), end="\n\n")
            print("  ".join(map(str.rjust, ["board", *columns], widths)))
        cells = [str(problem.board), *(_figure(*each) for each in columns.items())]
        reason = [answer.reason or ""] if answer.status == "unknown" else []
        print(*map(str.rjust, cells, widths), *reason, f"({text.evidence(answer)})", sep="  ")


class _WholeText(_Table):
    """Of a family whose rows share one time limit, and so finish together."""

    def finish(self) -> None:
        family = family_of(self._problems[0])
        assert isinstance(family, TableFamily)
        print(*text.view_lines(family.table(self._answers)), sep="\n")


class _JsonLines(_Table):
    def print_row(self, problem: BoardProblem, answer: Answer) -> None:
        print(json.dumps(answer_json(answer)))
        tell_if_not_cross_checked(answer)


class _Csv(_Table):
    def print_row(self, problem: BoardProblem, answer: Answer) -> None:
        row: dict[str, object] = {"files": problem.board.files, "ranks": problem.board.ranks}
        row |= family_of(problem).columns(answer)
        if problem.takes_every_size:
            row["by_size"] = " ".join(map("{0[0]}:{0[1]}".format, (answer.by_size or {}).items()))
        row |= {"status": answer.status, "reason": answer.reason, "engine": answer.engine}
        row |= {"seconds": answer.seconds, "evidence": " ".join(answer.evidence)}
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows([row, row.values()] if self._is_first_row else [row.values()])
        tell_if_not_cross_checked(answer)


class _BFile(_Table):
    """Lines of n and a(n). The OEIS allows no gap, so the terms after one become comments."""

    _has_term = _has_gap = False

    def print_row(self, problem: BoardProblem, answer: Answer) -> None:
        if self._is_first_row:
            print(f"# {self._title()}")
        board, first, last = problem.board, self._problems[0].board, self._problems[-1].board
        # n is the side that grows.
        n = board.files if first.files != last.files else board.ranks
        *_, term = family_of(problem).columns(answer).values()
        if answer.status == "unknown":
            self._has_gap = self._has_term
            print(f"# {n} unknown: {answer.reason}")
        else:
            self._has_term = True
            print(f"{'# ' if self._has_gap else ''}{n} {0 if term == 'none' else term}")
        tell_if_not_cross_checked(answer)


def _figure(name: str, value: int | str) -> str:
    if isinstance(value, str):
        return value
    return ("yes" if value else "no") if name == "solvable" else f"{value:,}"


def print_table(
    problems: list[Any], given: Namespace, options: Options, resources: Resources
) -> Exit:
    """A row with no solution is a figure like any other, so only an unknown one is a failure."""
    is_joint = isinstance(family_of(problems[0]), TableFamily)
    table, is_settled = _table_for(given, is_joint)(problems), True
    with progress_line() as progress:
        report = progress or ignore
        rows: Iterator[Answer]
        if is_joint:
            rows = iter(tabulate(problems, options, resources, report))
        else:
            rows = solve_each(problems, options, resources, given.time_limit, report)
        for answer in rows:
            if progress:
                progress.clear()
            table.add(answer)
            is_settled &= answer.status != "unknown"
    table.finish()
    return Exit.SOLVED if is_settled else Exit.UNKNOWN


def _table_for(given: Namespace, is_joint: bool) -> type[_Table]:
    for flag, verb in _FOR_ONE_BOARD.items():
        if getattr(given, flag) not in (None, False):
            raise InputError(f"--{flag} {verb} one board, not a range of sizes")
    forms: dict[str, type[_Table]] = {"json": _JsonLines, "csv": _Csv, "bfile": _BFile}
    chosen = [flag for flag in forms if getattr(given, flag)]
    if chosen[1:]:
        raise InputError(f"--{chosen[0]} and --{chosen[1]} cannot share standard output")
    if given.bfile and is_joint:
        raise InputError("a b-file holds one number for each size, and this table has several")
    return forms[chosen[0]] if chosen else _WholeText if is_joint else _Text
