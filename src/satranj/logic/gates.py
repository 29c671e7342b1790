"""Literals defined as functions of others (Tseitin), with constants folded and gates shared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from satranj.logic.formula import FALSE, TRUE, Formula, K, Literal


class Gates:
    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self._conjunctions: dict[tuple[Literal, ...], Literal] = {}
        self._or_boths: dict[tuple[Literal, Literal, Literal], Literal] = {}
        self._group: dict[Literal, object] = {}

    def note_exclusive(self, literals: Iterable[Literal]) -> None:
        """The formula already allows at most one of these."""
        self._group |= dict.fromkeys(literals, object())

    def are_exclusive(self, one: Literal, other: Literal) -> bool:
        group = self._group.get(one)
        return group is not None and group is self._group.get(other) and one != other

    def both(self, first: Literal, second: Literal) -> Literal:
        if first in (TRUE, second) or second == FALSE:
            return second
        if second == TRUE or first == FALSE:
            return first
        return self._conjunction((first, second) if first < second else (second, first))

    def either(self, first: Literal, second: Literal) -> Literal:
        return -self.both(-first, -second)

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        inputs = set(literals)
        if FALSE in inputs:
            return FALSE
        inputs.discard(TRUE)
        if len(inputs) <= 1:
            return inputs.pop() if inputs else TRUE
        return self._conjunction(tuple(sorted(inputs)))

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        return -self.all_of([-literal for literal in literals])

    def or_both(self, alone: Literal, first: Literal, second: Literal) -> Literal:
        """`alone` or (`first` and `second`): one step of a ray or of a frame axiom."""
        if alone == TRUE or first == FALSE or second == FALSE:
            return alone
        if alone == FALSE or first == TRUE or second == TRUE:
            return self.either(alone, self.both(first, second))
        output = self._or_boths.get((alone, first, second))
        if output is None:
            output = self._or_boths[alone, first, second] = self.formula.variable()
            self.formula.clauses += (
                (-output, alone, first),
                (-output, alone, second),
                (output, -alone),
                (output, -first, -second),
            )
        return output

    def named(
        self, name: str, literals: Mapping[K, Literal], label: Callable[[K], str] = str
    ) -> dict[K, Literal]:
        """A named variable that equals each literal, except those that are always false."""
        keys = [key for key, literal in literals.items() if literal != FALSE]
        variables = self.formula.variables(name, keys, label)
        for key, variable in variables.items():
            self.equate(variable, literals[key])
        return variables

    def equate(self, one: Literal, other: Literal) -> None:
        self.formula.clause((-one, other))
        self.formula.clause((one, -other))

    def count(self, literals: Iterable[Literal], up_to: int) -> list[Literal]:
        """Item j is true when at least j of the literals are (Sinz's sequential counter)."""
        at_least = [TRUE] + [FALSE] * up_to
        for literal in literals:
            at_least = self.count_one_more(at_least, literal)
        return at_least

    def count_one_more(self, at_least: Sequence[Literal], literal: Literal) -> list[Literal]:
        return [TRUE, *(self.or_both(had, literal, fewer) for fewer, had in pairwise(at_least))]

    def add(self, one: Sequence[Literal], other: Sequence[Literal]) -> list[Literal]:
        """The sum of two counts as `count` gives them, up to the same number (a totalizer node)."""
        total = [TRUE, *(self.formula.variable() for _ in one[1:])]
        for number in range(1, len(total)):
            for part in range(number + 1):
                self.formula.clause((-one[part], -other[number - part], total[number]))
            for part in range(1, number + 1):
                self.formula.clause((one[part], other[number + 1 - part], -total[number]))
        return total

    def lexicographically_at_least(self, left: Sequence[Literal], right: Sequence[Literal]) -> None:
        """At the first place where the two differ, `left` is true."""
        equal_so_far = TRUE
        for high, low in zip(left, right, strict=True):
            if high != low:
                self.formula.clause((-equal_so_far, high, -low))
                equal_so_far = self.both(equal_so_far, self.either(-high, low))

    def _conjunction(self, inputs: tuple[Literal, ...]) -> Literal:
        output = self._conjunctions.get(inputs)
        if output is None:
            output = self._conjunctions[inputs] = self.formula.variable()
            self.formula.clauses += [(-output, literal) for literal in inputs]
            self.formula.clauses.append([output, *[-literal for literal in inputs]])
        return output
