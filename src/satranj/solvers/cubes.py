"""Cube and conquer: any back end, on the workers of a scheduler.

A part of a formula is a cube: literals that it takes as true.
"""

import hashlib
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from satranj.logic.formula import TRUE, Formula, Literal, Model, NewSolver
from satranj.parallel.scheduler import Scheduler
from satranj.parallel.work import FAN_OUT, Outcome, Work

Cube = list[Literal]
_NO_CASE = 0
"""In place of a literal: none of the cases holds."""


class Cubes(Work):
    """The first splits are by the formula's cases or their batches, and later ones by pivots."""

    def __init__(self, formula: Formula) -> None:
        self.root: Cube = []
        self.formula = formula.assuming(())
        self.formula.cases, self.formula.subcases = formula.cases, formula.subcases
        self.formula.batches = formula.batches
        self.splits_cheaply = bool(formula.balanced)
        self._pivots = formula.pivots()

    def identity(self) -> object:
        formula = self.formula
        constraints = (
            [list(clause) for clause in formula.clauses],
            [(least, most, list(literals)) for least, most, literals, _ in formula.cardinalities],
            [(circuit.nodes, list(circuit.edges.items())) for circuit in formula.circuits],
        )
        return hashlib.sha256(repr(constraints).encode()).hexdigest()

    def within(self, cube: Cube) -> Formula:
        """A solver does better with a cube as clauses than by keeping what it learnt in others."""
        formula = self.formula.assuming(cube)
        if self.formula.batches or not cube:
            denied = {-literal for literal in cube}
            formula.cases = list(filter(denied.isdisjoint, self.formula.cases))
            formula.subcases = self.formula.subcases
        return formula

    def splits_by_cases(self, part: Cube) -> bool:
        """Cases need not cover the root, so a subclass has to see to what they leave."""
        return bool(self.formula.cases) and not (part or self.formula.batches)

    def split(self, part: Cube) -> Sequence[Cube]:
        if self.splits_by_cases(part):
            return [list(case) for case in self.formula.cases]
        for group in self.formula.batches:
            if len(batches := _by_first_true(part, group)) > 1:
                return batches
        cubes = [part]
        for group in self._pivots:
            cubes = [finer for cube in cubes for finer in _by_first_true(cube, group)]
            if len(cubes) >= FAN_OUT:
                break
        return cubes if len(cubes) > 1 else []


def _by_first_true(cube: Cube, group: Sequence[Literal]) -> list[Cube]:
    """Each variable in turn is the first true one, or none is."""
    decided = set(cube)
    if not decided.isdisjoint(group):
        return [cube]
    cubes = []
    for variable in (variable for variable in group if -variable not in decided):
        cubes.append([*cube, variable])
        cube = [*cube, -variable]
    return [*cubes, cube]


class CubeSolver(NamedTuple):
    """For a formula that no longer grows. Its models hold only the named variables."""

    formula: Formula
    new_solver: NewSolver
    name: str
    scheduler: Scheduler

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
        work = Models(self.formula, self.new_solver, self.name, shown)
        with closing(self.scheduler.run(work)) as outcomes:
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
        cubes = super().split(part)
        return [*cubes, [_NO_CASE]] if self.splits_by_cases(part) else cubes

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
