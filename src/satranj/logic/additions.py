"""What a user adds to a problem's formula: variables, constraints and an objective."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from satranj.logic.formula import Clause, Formula, Literal, Model
from satranj.logic.gates import Gates

PREFIX = "added:"
"""Of the names in an export, so that none is taken for one of the problem's own."""


class Bound(NamedTuple):
    """From `least` to `most` of the literals are true. One that is repeated counts each time."""

    least: int
    most: int
    literals: Sequence[Literal]


class Objective(NamedTuple):
    """The cost is the number of true penalties. A score to maximise is the `ceiling` less that."""

    penalties: Sequence[Literal]
    ceiling: int | None = None

    def score(self, cost: int) -> int:
        return cost if self.ceiling is None else self.ceiling - cost


@dataclass
class Additions:
    """Variables are known by name, so these fit any formula of the problem that has the names."""

    borrowed: dict[Literal, str] = field(default_factory=dict)
    """The problem's variables that are used."""
    own: dict[Literal, str] = field(default_factory=dict)
    constraints: list[Bound] = field(default_factory=list)
    objective: Objective | None = None

    def add_to(self, formula: Formula) -> "Additions":
        """Returns these in the formula's own numbering."""
        formula.rule("added")
        numbers = {name: variable for variable, name in formula.names()}
        moved = {variable: numbers[name] for variable, name in self.borrowed.items()}
        moved |= formula.variables(PREFIX, self.own, self.own.__getitem__)

        def renumbered(literals: Iterable[Literal]) -> Clause:
            return [moved[literal] if literal > 0 else -moved[-literal] for literal in literals]

        added = Additions(
            {moved[variable]: name for variable, name in self.borrowed.items()},
            {moved[variable]: name for variable, name in self.own.items()},
            [each._replace(literals=renumbered(each.literals)) for each in self.constraints],
            self.objective and self.objective._replace(penalties=renumbered(self.objective[0])),
        )
        for constraint in added.constraints:
            require(formula, constraint)
        if added.objective:
            formula.penalties = list(added.objective.penalties)
        return added

    def fault(self, model: Model) -> str | None:
        """The first constraint that the model breaks, in words."""
        for number, (least, most, literals) in enumerate(self.constraints, 1):
            if not least <= (true := model.count(literals)) <= most:
                bound = f"at least {least}" if true < least else f"at most {most}"
                names = ", ".join(map(self._name, literals[:6])) + (", ..." if literals[6:] else "")
                return f"it breaks added constraint {number}, that {bound} of these hold: {names}"
        return None

    def _name(self, literal: Literal) -> str:
        name = self.own.get(abs(literal)) or self.borrowed[abs(literal)]
        return name if literal > 0 else f"not {name}"


def require(formula: Formula, bound: Bound) -> None:
    least, most, literals = bound
    if least == 1 and most >= len(literals):
        formula.clause(literals)
    else:
        formula.between(least, most, _without_repeats(formula, literals))


def _without_repeats(formula: Formula, literals: Iterable[Literal]) -> list[Literal]:
    """Not every solver counts a variable twice, so each repeat gets a copy."""
    seen, distinct = set(), []
    for literal in literals:
        if abs(literal) in seen:
            distinct.append(copy := formula.variable())
            Gates(formula).equate(copy, literal)
        else:
            distinct.append(literal)
            seen.add(abs(literal))
    return distinct
