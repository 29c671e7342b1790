"""A formula in parts. A part is a cube: literals that it takes as true."""

import hashlib
from collections.abc import Sequence

from satranj.logic.formula import Formula, Literal
from satranj.parallel.work import FAN_OUT, Work

Cube = list[Literal]


class Cubes(Work):
    """The first split is by the formula's cases, and every later one by its pivots."""

    def __init__(self, formula: Formula) -> None:
        self.root: Cube = []
        self.formula = formula.assuming(())
        self.formula.cases = list(formula.cases)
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
        formula.cases = [] if cube else list(self.formula.cases)
        return formula

    def split(self, part: Cube) -> Sequence[Cube]:
        """The cases need not cover the root, so a subclass has to see to what they leave."""
        if not part and self.formula.cases:
            return [list(case) for case in self.formula.cases]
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
