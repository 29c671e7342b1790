"""The solver that a request names."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from satranj.logic.formula import Formula, NewSolver, Solver
from satranj.models.request import Request
from satranj.parallel.resources import Resources


def back_end(request: Request, resources: Resources) -> NewSolver:
    new_solver: NewSolver
    # OR-Tools takes over half a second to import, so only the cpsat engine pays for it.
    if request.engine == "cpsat":
        from satranj.solvers.cpsat import CpSatSolver

        new_solver = partial(CpSatSolver, seed=request.seed)
    else:
        from satranj.solvers.sat import SatSolver

        assert request.solver
        cardinality = request.style.cardinality
        new_solver = partial(
            SatSolver, name=request.solver, encoding=cardinality, seed=request.seed
        )
    report = resources.on_formula
    return partial(_reporting, new_solver, report) if report else new_solver


@contextmanager
def _reporting(
    new_solver: NewSolver, report: Callable[[Formula], None], formula: Formula
) -> Iterator[Solver]:
    try:
        with new_solver(formula) as solver:
            yield solver
    finally:
        report(formula)
