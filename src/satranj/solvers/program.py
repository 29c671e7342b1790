"""Any DIMACS solver, run as a program, with the methods of a PySAT solver."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from satranj.logic.dimacs import Output, cnf_text, read_output
from satranj.logic.formula import Clause, Literal
from satranj.models.errors import EngineError, UndecidedError
from satranj.parallel.processes import ending, run_program

_EXIT_CODES = {"satisfiable": (0, 10), "unsatisfiable": (0, 20), "unknown": (0, 1, 15)}


class Program:
    def __init__(self, path: str) -> None:
        self._path = path
        self._clauses: list[Clause] = []
        self.add_clause = self._clauses.append
        self._model: list[int] = []
        self._writes_a_result_file = False

    def solve(self, assumptions: Sequence[Literal]) -> bool:
        clauses = self._clauses + [(literal,) for literal in assumptions]
        variables = max(abs(literal) for clause in clauses for literal in clause)
        with tempfile.TemporaryDirectory() as folder:
            (formula := Path(folder, "formula.cnf")).write_text(cnf_text(variables, clauses))
            verdict, literals, *_ = self._run(formula)
        if verdict == "unknown":
            raise UndecidedError(f"{self._path} gave up without a verdict")
        if verdict == "unsatisfiable":
            return False
        if literals is None:
            raise EngineError(f"{self._path} says satisfiable, but gives no assignment")
        true = set(literals)
        self._model = [number if number in true else -number for number in range(1, variables + 1)]
        if any(map(set(self._model).isdisjoint, clauses)):
            raise EngineError(f"{self._path} gave an assignment that does not satisfy the formula")
        return True

    def get_model(self) -> list[int]:
        return self._model

    def delete(self) -> None:
        self._clauses.clear()

    def _run(self, formula: Path) -> Output:
        if not self._writes_a_result_file:
            output = self._output(formula, None)
            if output != Output("satisfiable", None):
                return output
            # MiniSat's way. To most other solvers, a second file is the place for a proof.
            self._writes_a_result_file = True
        return self._output(formula, formula.with_name("result"))

    def _output(self, formula: Path, result: Path | None) -> Output:
        try:
            done = run_program([self._path, formula, *filter(None, [result])])
        except OSError as error:
            raise EngineError(f"{self._path} cannot be run: {error.strerror}") from None
        last_words = "".join(f": {line[:200]}" for line in done.stderr.strip().splitlines()[-1:])
        crash = EngineError(f"{self._path} crashed ({ending(done.returncode)}){last_words}")
        text = result.read_text(errors="replace") if result and result.exists() else done.stdout
        try:
            output = read_output(text)
        except ValueError as fault:
            if done.returncode not in (0, 10, 20):
                raise crash from None
            raise EngineError(f"{self._path} printed garbage: {fault}") from None
        if done.returncode not in _EXIT_CODES[output.verdict]:
            raise crash
        return output
