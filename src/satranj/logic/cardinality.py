"""Constraints as plain clauses. Auxiliary variables are taken from the formula."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb, isqrt

from satranj.logic import cardinality
from satranj.logic.circuit import forbid_all_subtours
from satranj.logic.formula import Cardinality, Clause, Formula, Literal
from satranj.logic.gates import Gates

OWN = "own"
"""As `auto`, with none of PySAT's encodings, whose clauses its next release might change."""

_AT_MOST_ONE_ONLY = ("pairwise", "product", "ladder", "bitwise")
# Naming every forbidden subset needs no auxiliaries and propagates best, while there are few.
_MAX_SUBSETS = 56
# A counter grows with its bound, and a modulo totalizer only with the square root.
_MAX_COUNTED = 32


def upper_bounds(constraint: Cardinality) -> Iterator[tuple[int, Sequence[Literal]]]:
    """The constraint as "at most k of these": at least k are true if at most n - k are false."""
    least, most, literals, _ = constraint
    if most < len(literals):
        yield most, literals
    if least > 0:
        yield len(literals) - least, [-literal for literal in literals]


def lower(formula: Formula, constraint: Cardinality, encoding: str = "auto") -> None:
    """Add clauses that mean the same as `constraint`."""
    least, most, literals, rule = constraint
    formula.rule(rule)
    if encoding in _AT_MOST_ONE_ONLY and most != 1:
        encoding = "auto"
    is_tuned = encoding in ("auto", OWN)
    if is_tuned and 1 < most <= _MAX_COUNTED and not _has_few_subsets(most, literals):
        # One counter serves both bounds. A totalizer for each is twice as slow on domination.
        at_least = Gates(formula).count(literals, most + 1)
        formula.clause([at_least[least]])
        formula.clause([-at_least[most + 1]])
        return
    for bound, side in upper_bounds(constraint):
        if is_tuned or bound in (0, len(side) - 1):
            formula.clauses += _tuned(formula, bound, side, encoding)
        else:
            formula.clauses += _chosen(formula, bound, side, encoding)


def _has_few_subsets(most: int, literals: Sequence[Literal]) -> bool:
    return most in (0, len(literals) - 1) or comb(len(literals), most + 1) <= _MAX_SUBSETS


def _tuned(
    formula: Formula, most: int, literals: Sequence[Literal], encoding: str = "auto"
) -> Iterable[Clause]:
    if _has_few_subsets(most, literals):
        return combinations([-literal for literal in literals], most + 1)
    if most == 1:
        return _product(formula, literals)
    if encoding != OWN:
        return _chosen(formula, most, literals, "mtotalizer")
    if 2 * most <= len(literals):
        return [(-Gates(formula).count(literals, most + 1)[-1],)]
    return [(Gates(formula).count((-each for each in literals), len(literals) - most)[-1],)]


def _product(formula: Formula, literals: Sequence[Literal]) -> list[Clause]:
    """At most one (Chen, ModRef 2010): lay them in a grid, and allow one row and one column."""
    width = isqrt(len(literals) - 1) + 1
    columns = [formula.variable() for _ in range(width)]
    rows = [formula.variable() for _ in range(0, len(literals), width)]
    clauses: list[Clause] = []
    for index, literal in enumerate(literals):
        clauses += (-literal, rows[index // width]), (-literal, columns[index % width])
    return [*clauses, *_tuned(formula, 1, rows), *_tuned(formula, 1, columns)]


def _chosen(
    formula: Formula, most: int, literals: Sequence[Literal], encoding: str
) -> Iterable[Clause]:
    if encoding == "product":
        return _product(formula, literals)
    from pysat.card import CardEnc, EncType

    cnf = CardEnc.atmost(
        list(literals), most, top_id=formula.variable_count, encoding=getattr(EncType, encoding)
    )
    # `nv` is below `top_id` when the encoding needed no new variable.
    formula.variable_count = max(formula.variable_count, cnf.nv)
    return list(cnf.clauses)


def lower_to_clauses(formula: Formula, encoding: str = "auto") -> None:
    """Replace every circuit and cardinality constraint by clauses, in place."""
    for circuit in formula.circuits:
        forbid_all_subtours(formula, circuit)
    for constraint in formula.cardinalities:
        cardinality.lower(formula, constraint, encoding)
    formula.circuits.clear()
    formula.cardinalities.clear()
