"""Cube and conquer: any back end, on a scheduler's workers."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Self

from satranj.logic.formula import TRUE, Formula, Literal
from satranj.logic.solver import Model, NewSolver
from satranj.parallel.scheduler import Scheduler
from satranj.parallel.work import Outcome
from satranj.solvers.cubes import Cube, Cubes

_NO_CASE = 0
"""In place of a literal: none of the cases holds."""


class CubeSolver:
    """For a formula that no longer grows. Its models hold only the named variables."""

    def __init__(
        self, formula: Formula, new_solver: NewSolver, name: str, scheduler: Scheduler
    ) -> None:
        self._formula, self._new_solver, self._name, self._scheduler = (
            formula,
            new_solver,
            name,
            scheduler,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """The workers belong to the scheduler."""

    def solve(self, assumptions: Sequence[Literal] = ()) -> Model | None:
        assert not assumptions
        with closing(self._found(None)) as found:
            return next(found, None)

    def models(self, shown: Sequence[Literal]) -> Iterator[Model]:
        # Cubes may overlap, and a part that is given up hands in what it has.
        seen = set()
        for model in self._found(list(shown)):
            if (true_ones := tuple(filter(model.holds, shown))) not in seen:
                seen.add(true_ones)
                yield model

    def _found(self, shown: list[Literal] | None) -> Generator[Model, None, None]:
        work = Models(self._formula, self._new_solver, self._name, shown)
        with closing(self._scheduler.run(work)) as outcomes:
            for _, outcome in outcomes:
                yield from map(Model.of_true, outcome.found)


class Models(Cubes):
    """One, or with `shown` one for each assignment to those."""

    def __init__(
        self, formula: Formula, new_solver: NewSolver, name: str, shown: list[Literal] | None
    ) -> None:
        super().__init__(formula)
        self._new_solver, self._name, self._shown = new_solver, name, shown
        self._named = [TRUE, *formula.named_variables()]
        self.may_lose_by_splitting = shown is None and not formula.cases

    def identity(self) -> object:
        return ["models", self._name, self._shown, super().identity()]

    def split(self, part: Cube) -> Sequence[Cube]:
        if part == [_NO_CASE]:
            return []
        return [*super().split(part), *[[_NO_CASE]] * (not part and bool(self.formula.cases))]

    def run(self, part: Cube, seconds: float) -> Outcome:
        deadline, found = time.monotonic() + seconds, []
        with self._new_solver(self._formula_of(part)) as solver:
            if self._shown is None:
                model = solver.solve()
                return Outcome([list(filter(model.holds, self._named))] if model else [])
            for model in solver.models(self._shown):
                found.append(list(filter(model.holds, self._named)))
                if time.monotonic() > deadline and (rest := self.split(part)):
                    return Outcome(found, rest)
        return Outcome(found)

    def _formula_of(self, part: Cube) -> Formula:
        if part != [_NO_CASE]:
            return self.within(part)
        formula = self.formula.assuming(())
        for case in self.formula.cases:
            formula.clause(-literal for literal in case)
        return formula
