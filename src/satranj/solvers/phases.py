"""The values that a seeded solver tries first."""

from random import Random

from satranj.logic.formula import Formula, Literal

# Most variables of a solution are false, and a solver that is told so finishes sooner.
_SHARE_TRUE = 0.15


def random_phases(formula: Formula, seed: int) -> list[Literal]:
    chance = Random(seed)
    variables = range(1, formula.variable_count + 1)
    return [each if chance.random() < _SHARE_TRUE else -each for each in variables]
