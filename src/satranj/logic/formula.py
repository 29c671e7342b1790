"""A formula over Boolean variables, and what a solver of it offers.

Constraints stay whole until a back end lowers them.
"""

from collections import Counter
from collections.abc import (
    Callable,
    Collection,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, TypeVar

Literal = int
"""A variable's number, negative for its negation, as in DIMACS."""

Clause = Sequence[Literal]

# Variable 1 is always true, so constants negate like any other literal.
TRUE: Literal = 1
FALSE: Literal = -1

_PIVOTS = 8

K = TypeVar("K", bound=Hashable)


class Cardinality(NamedTuple):
    """Between `least` and `most` of the literals are true."""

    least: int
    most: int
    literals: Sequence[Literal]
    rule: str


@dataclass(frozen=True)
class Circuit:
    """The true edges form one undirected cycle through the nodes 0..`nodes` - 1."""

    nodes: int
    edges: Mapping[tuple[int, int], Literal]
    cuts: list[list[int]] = field(default_factory=list)
    """The sets of nodes out of which an edge has been demanded."""


class Formula:
    def __init__(self) -> None:
        self.variable_count = 1
        self.clauses: list[Clause] = [(TRUE,)]
        self.unmet_rule: str | None = None
        """The first rule that gave the empty clause, if any has."""
        self.cardinalities: list[Cardinality] = []
        self.circuits: list[Circuit] = []
        self.cases: list[Clause] = []
        """Sets of assumptions to try in turn. They guide a solver, and constrain nothing."""
        self.subcases: list[Clause] = []
        """Likewise, within any case that turns out hard."""
        self.batches: list[list[Literal]] = []
        """If given, a case says which literal comes true first in each of these groups. The cases
        that agree on the first few groups are a batch, which one solver can take as a whole."""
        self.balanced: list[Literal] = []
        """Variables that halve the work, best first, for a solver to split on."""
        self.penalties: list[Literal] = []
        """An optimal model makes the fewest of these true."""
        self.universals: list[range] = []
        """Blocks of variables that an opponent sets, knowing only those with lower numbers."""
        self.rules = [("constant", 0, 0)]
        """Each rule, with the numbers of variables and clauses that came before it."""
        self._named: list[tuple[str, Mapping[Any, Literal], Callable[[Any], str]]] = []

    @property
    def has_empty_clause(self) -> bool:
        return self.unmet_rule is not None

    def rule(self, name: str) -> None:
        """In the statistics, what is added from now on counts toward this rule."""
        self.rules.append((name, self.variable_count, len(self.clauses)))

    def variable(self) -> Literal:
        """A new auxiliary variable."""
        self.variable_count += 1
        return self.variable_count

    def variables(
        self, name: str, keys: Collection[K], label: Callable[[K], str] = str
    ) -> dict[K, Literal]:
        """A new variable for each key. Exports call it `name` followed by the key's label."""
        first = self.variable_count + 1
        self.variable_count += len(keys)
        variables = dict(zip(keys, range(first, first + len(keys)), strict=True))
        self._named.append((name, variables, label))
        return variables

    def universal(self, count: int) -> range:
        """New variables for whose every value the formula must hold."""
        block = range(self.variable_count + 1, self.variable_count + count + 1)
        self.variable_count += count
        self.universals.append(block)
        return block

    def names(self) -> Iterator[tuple[Literal, str]]:
        yield TRUE, "true"
        for name, variables, label in self._named:
            for key, variable in variables.items():
                yield variable, f"{name} {label(key)}"

    def named_variables(self) -> list[Literal]:
        return [variable for _, variables, _ in self._named for variable in variables.values()]

    def size(self) -> int:
        """Roughly, in clauses. A cardinality constraint lowers to about three for each literal."""
        return len(self.clauses) + 3 * sum(len(each.literals) for each in self.cardinalities)

    def pivots(self) -> list[list[Literal]]:
        """Groups of variables to split on, in order. Few of the named ones are ever true."""
        named = self.named_variables()
        groups = (named[first : first + _PIVOTS] for first in range(0, len(named), _PIVOTS))
        return [*([variable] for variable in self.balanced), *groups]

    def cases_in_turn(self, is_hard: Callable[[Clause], bool]) -> Generator[Clause, None, None]:
        """A hard case comes after its subcases, so that a solver confirms that they cover it."""
        for case in self.cases:
            if self.subcases and is_hard(case):
                yield from ([*case, *subcase] for subcase in self.subcases)
            yield case

    def assuming(self, cube: Iterable[Literal]) -> "Formula":
        """A copy of the constraints alone, with each literal as a clause."""
        copy = Formula()
        copy.variable_count, copy.unmet_rule = self.variable_count, self.unmet_rule
        copy.clauses, copy.cardinalities = list(self.clauses), list(self.cardinalities)
        copy.circuits = [Circuit(circuit.nodes, circuit.edges) for circuit in self.circuits]
        for literal in cube:
            copy.clause([literal])
        return copy

    def copy(self) -> "Formula":
        """Of the constraints, the names and the objective."""
        copy = self.assuming(())
        copy.rules, copy._named = list(self.rules), list(self._named)
        copy.penalties = list(self.penalties)
        return copy

    def clause(self, literals: Iterable[Literal]) -> None:
        """At least one of the literals is true."""
        undecided = [literal for literal in literals if literal != FALSE]
        if TRUE not in undecided:
            self.clauses.append(undecided or (FALSE,))
            if not undecided:
                self.unmet_rule = self.unmet_rule or self.rules[-1][0]

    def between(self, least: int, most: int, literals: Iterable[Literal]) -> None:
        """Neighbours in `literals` are counted together, so their order can matter for speed."""
        given = list(literals)
        undecided = [literal for literal in given if abs(literal) != TRUE]
        already = given.count(TRUE)
        least, most = max(least - already, 0), min(most - already, len(undecided))
        if least > most:
            self.clause(())
        elif least > 0 or most < len(undecided):
            self.cardinalities.append(Cardinality(least, most, undecided, self.rules[-1][0]))

    def at_most(self, most: int, literals: Iterable[Literal]) -> None:
        self.between(0, most, literals)

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        self.between(1, 1, literals)

    def circuit(self, nodes: int, edges: Mapping[tuple[int, int], Literal]) -> None:
        self.circuits.append(Circuit(nodes, edges))

    def tidy(self) -> None:
        """Drop the repeated literals and the tautologies that shared gates leave behind."""
        untidy, self.clauses = self.clauses, []
        ends = [*(start for _, _, start in self.rules[1:]), len(untidy)]
        for index, ((name, variables, start), end) in enumerate(zip(self.rules, ends, strict=True)):
            self.rules[index] = name, variables, len(self.clauses)
            for clause in untidy[start:end]:
                distinct = len(set(map(abs, clause)))
                if distinct == len(clause):
                    self.clauses.append(clause)
                elif distinct == len(once := list(dict.fromkeys(clause))):
                    self.clauses.append(once)


class Model:
    """A satisfying assignment: `values[v - 1]` is positive where variable v is true."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = values

    @classmethod
    def of_true(cls, variables: Sequence[Literal]) -> "Model":
        values = [0] * max(variables)
        for variable in variables:
            values[variable - 1] = 1
        return cls(values)

    @classmethod
    def of_literals(cls, literals: Iterable[Literal], variables: int) -> "Model":
        """Of the first `variables`. One that is left out is false, unless it is the constant."""
        return cls.of_true([TRUE, *(literal for literal in literals if 0 < literal <= variables)])

    def holds(self, literal: Literal) -> bool:
        # PySAT's models stop at the highest variable that a clause mentions.
        variable = abs(literal)
        is_true = variable <= len(self._values) and self._values[variable - 1] > 0
        return is_true == (literal > 0)

    def chosen(self, variables: Mapping[K, Literal]) -> list[K]:
        return [key for key, literal in variables.items() if self.holds(literal)]

    def count(self, literals: Iterable[Literal]) -> int:
        return sum(map(self.holds, literals))


class Solver(Protocol):
    """A solver attached to one formula, which may grow between calls."""

    def solve(self, assumptions: Sequence[Literal] = ()) -> Model | None:
        """None means proved unsatisfiable. There is no third outcome: limits end the process."""

    def models(self, shown: Sequence[Literal]) -> Iterator[Model]:
        """A model for each assignment to `shown`, of which equally many must be true in all."""


NewSolver = Callable[[Formula], AbstractContextManager[Solver]]


class Census:
    """A constraint that was left whole counts as one clause."""

    def __init__(self) -> None:
        self.formulas = 0
        self._variables: Counter[str] = Counter()
        self._clauses: Counter[str] = Counter()

    def add(self, formula: Formula) -> None:
        self.formulas += 1
        end = ("", formula.variable_count, len(formula.clauses))
        for (rule, variables, clauses), after in pairwise([*formula.rules, end]):
            self._variables[rule] += after[1] - variables
            self._clauses[rule] += after[2] - clauses
        self._clauses.update(constraint.rule for constraint in formula.cardinalities)
        self._clauses["circuit"] += len(formula.circuits)

    def sizes(self) -> dict[str, tuple[int, int]]:
        sizes = {rule: (self._variables[rule], count) for rule, count in self._clauses.items()}
        return {rule: size for rule, size in sizes.items() if any(size)}
