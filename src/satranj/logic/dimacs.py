"""What SAT solvers read and write: clauses as text, and a verdict with its assignment."""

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
    if len(verdicts) != 1:
        raise ValueError("it has verdicts that differ" if verdicts else "it has no verdict")
    (verdict,) = verdicts
    if values and verdict == "unsatisfiable":
        raise ValueError("it says unsatisfiable, yet has an assignment")
    if verdict != "satisfiable" or not values:
        return Output(verdict, None)
    if 0 not in values:
        raise ValueError("its assignment is cut short")
    literals = values[: values.index(0)]
    if not set(literals).isdisjoint(-literal for literal in literals):
        raise ValueError("its assignment makes a variable both true and false")
    return Output(verdict, literals)
