"""The SAT back end: a PySAT solver, or a program."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import pysat.solvers

from satranj.logic import cardinality
from satranj.logic.cardinality import lower_to_clauses
from satranj.logic.circuit import cut_off_subtours, cycles, require_degree_two
from satranj.logic.formula import Circuit, Formula, Literal, Model
from satranj.solvers.catalogue import SOLVERS
from satranj.solvers.phases import random_phases
from satranj.solvers.splice import splice

_CONFLICTS_OF_AN_EASY_CASE = 3000


def is_hard(solver: Any, case: Sequence[Literal]) -> bool:
    """Does a PySAT solver fail to refute it quickly?"""
    solver.conf_budget(_CONFLICTS_OF_AN_EASY_CASE)
    return solver.solve_limited(assumptions=case) is not False


class SatSolver:
    """Lowers the formula in place and adds what it derives; so a formula serves one solver.

    A `name` that is not PySAT's is the path of a program. A `seed` chooses the values tried first.
    """

    def __init__(
        self, formula: Formula, name: str, encoding: str = "auto", seed: int | None = None
    ) -> None:
        self._seed = seed
        self._formula = formula
        self._name = name
        self._encoding = encoding
        self._abilities = SOLVERS.get(name)
        self._solver: Any = None
        self._clauses_sent = self._cardinalities_sent = 0
        self._circuits: list[Circuit] = []
        self._cases = formula.cases_in_turn(self._is_hard)
        self._open_case: Sequence[Literal] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._cases.close()
        if self._solver:
            self._solver.delete()

    def solve(self, assumptions: Sequence[Literal] = ()) -> Model | None:
        # Cases pay only if what is learnt in one carries over to the next.
        takes_cases = not assumptions and self._abilities and self._abilities.incremental
        while takes_cases and (case := self._open_case or next(self._cases, None)):
            if model := self._solve_with_refinement(case):
                self._open_case = case
                return model
            self._open_case = None
            self._formula.rule("refuted cases")
            self._formula.clause(-literal for literal in case)
        # The solver itself confirms that the cases left nothing out.
        return self._solve_with_refinement(assumptions)

    def _is_hard(self, case: Sequence[Literal]) -> bool:
        if self._formula.has_empty_clause or not (self._abilities and self._abilities.budgets):
            return False
        self._send_new_constraints()
        return is_hard(self._solver, case)

    def _solve_with_refinement(self, assumptions: Sequence[Literal]) -> Model | None:
        suggestion: list[Literal] = []
        while True:
            model = self._solve_with_subtours([*assumptions, *suggestion])
            if model:
                refinement = self._refine(model)
                if refinement is None:
                    return model
                suggestion = refinement
            elif suggestion:
                suggestion = []
            else:
                return None

    def models(self, shown: Sequence[Literal]) -> Iterator[Model]:
        while model := self.solve():
            yield model
            self._formula.rule("blocked solutions")
            self._formula.clause(-literal for literal in shown if model.holds(literal))

    def _refine(self, model: Model) -> list[Literal] | None:
        """Forbid the model's subtours and suggest edges to try next. None if it has none."""
        for circuit in self._circuits:
            subtours = cycles(circuit.nodes, model.chosen(circuit.edges))
            if len(subtours) > 1:
                cut_off_subtours(self._formula, circuit, subtours)
                return splice(circuit, subtours) or []
        return None

    def _solve_with_subtours(self, assumptions: Sequence[Literal]) -> Model | None:
        if self._formula.has_empty_clause:
            return None
        if self._abilities and not self._abilities.incremental:
            self._start_afresh(assumptions)
            assumptions = ()
        else:
            self._send_new_constraints()
        satisfiable = self._solver.solve(assumptions=list(assumptions))
        if satisfiable is None:
            raise RuntimeError(f"{self._name} stopped without a verdict")
        return Model(self._solver.get_model()) if satisfiable else None

    def _send_new_constraints(self) -> None:
        self._solver = self._solver or self._new_solver()
        self._lower_new_constraints()
        add_clause = self._solver.add_clause
        for clause in self._formula.clauses[self._clauses_sent :]:
            add_clause(clause)
        self._clauses_sent = len(self._formula.clauses)
        if self._seed is not None:
            self._solver.set_phases(random_phases(self._formula, self._seed))
            self._seed = None

    def _start_afresh(self, units: Sequence[Literal]) -> None:
        if self._solver:
            self._solver.delete()
        self._solver, self._clauses_sent = None, 0
        self._send_new_constraints()
        for literal in units:
            self._solver.add_clause((literal,))

    def _new_solver(self) -> Any:
        if self._abilities:
            # PySAT's common wrapper would double the cost of adding a clause.
            return getattr(pysat.solvers, self._abilities.pysat_class)()
        from satranj.solvers.program import Program

        return Program(self._name)

    def _lower_new_constraints(self) -> None:
        formula = self._formula
        while formula.circuits:
            self._circuits.append(formula.circuits.pop())
            require_degree_two(formula, self._circuits[-1])
        if self._abilities and self._abilities.native_cardinality and self._encoding == "auto":
            for constraint in formula.cardinalities[self._cardinalities_sent :]:
                for most, literals in cardinality.upper_bounds(constraint):
                    self._solver.add_atmost(literals, most)
            self._cardinalities_sent = len(formula.cardinalities)
        else:
            lower_to_clauses(formula, self._encoding)
