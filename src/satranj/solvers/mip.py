"""Minimises by SCIP, whose bounds come from linear programs in floating point."""

import math
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from ortools.linear_solver import pywraplp

from satranj.logic.formula import Formula, Literal, Model

# A bound this little above a whole number may be that number, badly rounded.
_TOLERANCE = 1e-4
_SHARE_OF_TIME = 0.9


class Minimum(NamedTuple):
    bound: float
    """No model has fewer true penalties. It is infinite if there is no model."""
    best: Model | None


def minimise(formula: Formula, deadline: float, target: int | None = None) -> Minimum:
    """What is known shortly before the deadline, or once a `target` is reached or ruled out."""
    solver = pywraplp.Solver.CreateSolver("SCIP")
    variables = [solver.BoolVar("") for _ in range(formula.variable_count)]

    def total(literals: Sequence[Literal]) -> Any:
        return solver.Sum([variables[v - 1] if v > 0 else 1 - variables[-v - 1] for v in literals])

    for clause in formula.clauses:
        solver.Add(total(clause) >= 1)
    for least, most, literals, _ in formula.cardinalities:
        solver.Add(total(literals) >= least)
        solver.Add(total(literals) <= most)
    solver.Minimize(total(formula.penalties))
    if deadline < math.inf:
        # SCIP reports only when it stops, so it has to stop before its process is ended.
        solver.SetTimeLimit(max(int(1000 * _SHARE_OF_TIME * (deadline - time.monotonic())), 1))
    settings = ["misc/catchctrlc = FALSE"]
    if target is not None:
        settings += f"limits/primal = {target + 0.5}", f"limits/dual = {target + 0.5}"
    solver.SetSolverSpecificParametersAsString("\n".join(settings))
    # By default it would stop within a hundredth of a percent of the optimum.
    (parameters := pywraplp.MPSolverParameters()).SetDoubleParam(parameters.RELATIVE_MIP_GAP, 0)
    status = solver.Solve(parameters)
    if status == solver.INFEASIBLE:
        return Minimum(math.inf, None)
    if status == solver.NOT_SOLVED:
        return Minimum(0, None)
    if status not in (solver.OPTIMAL, solver.FEASIBLE):
        raise RuntimeError(f"SCIP stopped without a verdict, in status {status}")
    bound = math.ceil(max(solver.Objective().BestBound(), 0) - _TOLERANCE)
    return Minimum(bound, Model([round(variable.solution_value()) for variable in variables]))
