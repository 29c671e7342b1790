"""What SAT and MaxSAT solvers read and write: clauses, and a verdict with its assignment."""

import json
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from satranj.logic.formula import Clause

Verdict = Literal["satisfiable", "unsatisfiable", "unknown"]

_VERDICTS: dict[str, Verdict] = {
    "SAT": "satisfiable",
    "SATISFIABLE": "satisfiable",
    "UNSAT": "unsatisfiable",
    "UNSATISFIABLE": "unsatisfiable",
    "UNKNOWN": "unknown",
    "INDET": "unknown",
    "INDETERMINATE": "unknown",
}
_VERDICT_LINE = re.compile(rf"(?:s\s+)?({'|'.join(_VERDICTS)})", re.IGNORECASE)
_VALUES_LINE = re.compile(r"(?:v|-?[0-9]{1,10})(?:\s+-?[0-9]{1,10})*")
_BARE_ASSIGNMENT = re.compile(r"\s*+(?:-?[1-9][0-9]{0,9}\s++)++0\s*+")


class Output(NamedTuple):
    verdict: Verdict
    literals: list[int] | None
    """Those that are true. None if the solver printed no assignment."""
    is_optimal: bool = False
    """So a MaxSAT solver says."""
    cost: int | None = None


def clause_lines(clauses: Sequence[Clause], prefix: str = "") -> str:
    # The JSON encoder is three times as fast as joining each clause in Python.
    nested = json.dumps(clauses, separators=(" ", ""))
    return prefix + nested[2:-2].replace("] [", f" 0\n{prefix}") + " 0\n" if clauses else ""


def cnf_text(variables: int, clauses: Sequence[Clause]) -> str:
    return f"p cnf {variables} {len(clauses)}\n{clause_lines(clauses)}"


def read_output(text: str) -> Output:
    """The competition's form, MiniSat's or Glucose's. Raises ValueError on anything else."""
    # Glucose's result file is an assignment alone, with no verdict line.
    verdicts: set[Verdict] = {"satisfiable"} if _BARE_ASSIGNMENT.fullmatch(text) else set()
    values: list[int] = []
    for line in map(str.strip, text.splitlines()):
        if match := _VERDICT_LINE.fullmatch(line):
            verdicts.add(_VERDICTS[match[1].upper()])
        elif _VALUES_LINE.fullmatch(line) and (verdicts or line.startswith("v")):
            values += map(int, line.removeprefix("v").split())
        elif line.startswith(("v ", "s ")):
            raise ValueError(f"it has the line {line[:40]!r}")
    verdict = _only(verdicts, bool(values))
    if verdict != "satisfiable" or not values:
        return Output(verdict, None)
    if 0 not in values:
        raise ValueError("its assignment is cut short")
    return Output(verdict, _consistent(values[: values.index(0)]))


def read_maxsat_output(text: str, variables: int) -> Output:
    """The MaxSAT Evaluations' form, old or new. Raises ValueError on anything else."""
    verdicts: set[Verdict] = set()
    is_optimal, cost, rows = False, None, []
    for line in map(str.strip, text.splitlines()):
        if line.split() == ["s", "OPTIMUM", "FOUND"]:
            verdicts.add("satisfiable")
            is_optimal = True
        elif match := _VERDICT_LINE.fullmatch(line):
            verdicts.add(_VERDICTS[match[1].upper()])
        elif match := re.fullmatch(r"o\s+([0-9]{1,19})", line):
            cost = int(match[1])
        elif re.fullmatch(r"v(\s+-?[0-9]+)*", line):
            rows.append(line.split()[1:])
        elif line.startswith(("v ", "s ")):
            raise ValueError(f"it has the line {line[:40]!r}")
    rows = [row for row in rows if row]
    verdict = _only(verdicts, bool(rows))
    if not rows:
        return Output(verdict, None)
    is_bits = all(len(row) == 1 and set(row[0]) <= {"0", "1"} for row in rows)
    literals = _last_bits(rows, variables) if is_bits else _last_literals(rows)
    # Before 2022, a solver that was stopped gave its best assignment under `s UNKNOWN`.
    return Output("satisfiable", _consistent(literals), is_optimal, cost)


def _last_bits(rows: list[list[str]], variables: int) -> list[int]:
    """A solver may break one assignment over several lines, or print each better one."""
    bits = rows[-1][0] if len(rows[-1][0]) >= variables else "".join(row[0] for row in rows)
    if len(bits) < variables:
        raise ValueError("its assignment is cut short")
    return [number if bit == "1" else -number for number, bit in enumerate(bits, 1)]


def _last_literals(rows: list[list[str]]) -> list[int]:
    literals: list[int] = []
    for row in rows:
        if literals and abs(int(row[0])) == abs(literals[0]):
            literals = []
        literals += filter(None, map(int, row))
    return literals


def _only(verdicts: set[Verdict], has_assignment: bool) -> Verdict:
    if len(verdicts) != 1:
        raise ValueError("it has verdicts that differ" if verdicts else "it has no verdict")
    (verdict,) = verdicts
    if has_assignment and verdict == "unsatisfiable":
        raise ValueError("it says unsatisfiable, yet has an assignment")
    return verdict


def _consistent(literals: list[int]) -> list[int]:
    if not set(literals).isdisjoint(-literal for literal in literals):
        raise ValueError("its assignment makes a variable both true and false")
    return literals
