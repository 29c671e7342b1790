"""The CP-SAT back end. Cardinalities and circuits become its own constraints."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue
from typing import Self

from ortools.sat.python import cp_model

from satranj.logic.formula import Cardinality, Circuit, Formula, Literal, Model
from satranj.solvers.phases import random_phases

_MOST_REPEATS = 50


class CpSatSolver:
    def __init__(self, formula: Formula, seed: int | None = None) -> None:
        self._seed = seed
        self._formula = formula
        self._model = cp_model.CpModel()
        self._literals: dict[Literal, cp_model.LiteralT] = {}
        self._indices: list[int] = []
        self._clauses_sent = self._cardinalities_sent = self._circuits_sent = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """CP-SAT holds nothing between solves."""

    def solve(self, assumptions: Sequence[Literal] = ()) -> Model | None:
        self._send_new_constraints()
        self._model.clear_assumptions()
        self._model.add_assumptions([self._literals[literal] for literal in assumptions])
        solver = _lean_solver()
        if self._seed is not None:
            solver.parameters.random_seed = self._seed % (1 << 31)
            self._model.clear_hints()  # type: ignore[no-untyped-call]
            for literal in random_phases(self._formula, self._seed):
                variable = self._model.get_bool_var_from_proto_index(
                    self._indices[abs(literal) - 1]
                )
                self._model.add_hint(variable, literal > 0)
        status = solver.solve(self._model)
        _require_verdict(solver, status)
        if status == cp_model.INFEASIBLE:
            return None
        return self._to_model(list(solver.response_proto.solution))

    def models(self, shown: Sequence[Literal]) -> Iterator[Model]:
        """CP-SAT lists assignments that differ only in auxiliary variables, which are one model.

        Free ones would multiply them without end, so then it starts again with what it has found
        blocked.
        """
        while True:
            seen, repeats = dict[tuple[Literal, ...], None](), 0
            with closing(self._assignments()) as assignments:
                for model in assignments:
                    if (true_ones := tuple(filter(model.holds, shown))) not in seen:
                        seen[true_ones] = None
                        yield model
                    elif (repeats := repeats + 1) > _MOST_REPEATS + 4 * len(seen):
                        break
                else:
                    return
            self._formula.rule("blocked solutions")
            for true_ones in seen:
                self._formula.clause(-literal for literal in true_ones)

    def _assignments(self) -> Generator[Model, None, None]:
        self._send_new_constraints()
        self._model.clear_assumptions()
        solver = _lean_solver()
        solver.parameters.enumerate_all_solutions = True
        # CP-SAT pushes solutions to a callback; a thread lets the caller pull them instead.
        found: SimpleQueue[list[int] | None] = SimpleQueue()
        with ThreadPoolExecutor(1) as thread:
            run = thread.submit(solver.solve, self._model, _Collector(found))
            run.add_done_callback(lambda _: found.put(None))
            try:
                yield from map(self._to_model, iter(found.get, None))
            finally:
                solver.stop_search()
        _require_verdict(solver, run.result())

    def whole_model(self, ceiling: int | None = None) -> cp_model.CpModel:
        """With names. Penalties are minimised, or taken from a `ceiling`."""
        self._send_new_constraints()
        for number, name in self._formula.names():
            self._model.proto.variables[self._indices[number - 1]].name = name
        if penalties := [self._literals[literal] for literal in self._formula.penalties]:
            total = cp_model.LinearExpr.sum(penalties)
            if ceiling is None:
                self._model.minimize(total)
            else:
                self._model.maximize(ceiling - total)
        return self._model

    def _to_model(self, values: Sequence[int]) -> Model:
        return Model([values[index] for index in self._indices])

    def _send_new_constraints(self) -> None:
        formula, literals = self._formula, self._literals
        for number in range(len(self._indices) + 1, formula.variable_count + 1):
            variable = self._model.new_bool_var("")
            literals[number], literals[-number] = variable, ~variable
            self._indices.append(variable.index)
        for clause in formula.clauses[self._clauses_sent :]:
            self._model.add_bool_or([literals[literal] for literal in clause])
        for constraint in formula.cardinalities[self._cardinalities_sent :]:
            self._add_cardinality(constraint)
        for circuit in formula.circuits[self._circuits_sent :]:
            self._add_circuit(circuit)
        self._clauses_sent = len(formula.clauses)
        self._cardinalities_sent = len(formula.cardinalities)
        self._circuits_sent = len(formula.circuits)

    def _add_cardinality(self, constraint: Cardinality) -> None:
        literals = [self._literals[literal] for literal in constraint.literals]
        if (constraint.least, constraint.most) == (1, 1):
            self._model.add_exactly_one(literals)
        elif (constraint.least, constraint.most) == (0, 1):
            self._model.add_at_most_one(literals)
        else:
            total = cp_model.LinearExpr.sum(literals)
            self._model.add_linear_constraint(total, constraint.least, constraint.most)

    def _add_circuit(self, circuit: Circuit) -> None:
        # CP-SAT knows a node only by its arcs, and would route round one that has none.
        if len({node for edge in circuit.edges for node in edge}) < circuit.nodes:
            self._model.add_bool_or([])
            return
        arcs: list[cp_model.ArcT] = []
        for (one, other), edge in circuit.edges.items():
            forward, backward = self._model.new_bool_var(""), self._model.new_bool_var("")
            self._model.add_exactly_one([self._literals[-edge], forward, backward])
            arcs += (one, other, forward), (other, one, backward)
        self._model.add_circuit(arcs)


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, found: SimpleQueue[list[int] | None]) -> None:
        super().__init__()
        self._found = found

    def on_solution_callback(self) -> None:
        self._found.put(list(self.response_proto.solution))


def _lean_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    # With several workers, enumeration loses solutions and still reports OPTIMAL.
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    # On these purely Boolean models each of the following costs more than it saves.
    solver.parameters.cp_model_presolve = False
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    return solver


def _require_verdict(solver: cp_model.CpSolver, status: cp_model.CpSolverStatus) -> None:
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise RuntimeError(f"CP-SAT stopped without a verdict: {solver.status_name(status)}")
