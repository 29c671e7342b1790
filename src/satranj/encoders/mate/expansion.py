"""The whole tree, with every defence that reachability allows: a formula to export."""

from collections.abc import Iterator

from satranj.encoders.mate.ply import Ply
from satranj.encoders.mate.tree import Attack, starting_point
from satranj.logic.formula import Formula
from satranj.logic.gates import Gates
from satranj.models.composition import Composition
from satranj.models.mate import Mate

_SAMPLED_LINES = (0.17, 0.5, 0.83)
_SAMPLED_LEVELS = 3


def _root(problem: Mate | Composition, formula: Formula) -> Attack:
    position, given = starting_point(problem.question)
    return Attack(
        Gates(formula),
        position,
        problem.question.moves,
        problem.restrictions,
        given=given,
        ending=problem.ending,
    )


def expand(problem: Mate | Composition, max_clauses: int) -> tuple[Formula, list[Ply]] | None:
    """Satisfiable exactly when there is a mate. None if it outgrows `max_clauses`."""
    formula, plies = Formula(), {}
    for attack in _graft_all(_root(problem, formula)):
        plies[attack.ply.name] = attack.ply
        if len(formula.clauses) > max_clauses:
            return None
    return formula, list(plies.values())


def _graft_all(attack: Attack) -> Iterator[Attack]:
    yield attack
    if not attack.is_last:
        attack.forbid_dead_ends()
    if attack.threat:
        yield from _graft_all(attack.threat)
    for defence in attack.defences:
        child = attack.graft(defence)
        yield from _graft_all(child) if child else [attack]


def estimate_clauses(problem: Mate | Composition) -> int:
    """Knuth's estimate of a tree's size, from a few lines through it."""
    total = 0
    for choice in _SAMPLED_LINES:
        formula = Formula()
        root = _root(problem, formula)
        total += _subtree(root, formula.size(), formula, choice, _SAMPLED_LEVELS)
    return total // len(_SAMPLED_LINES)


def _subtree(attack: Attack, own: int, formula: Formula, choice: float, levels: int) -> int:
    """The clauses of `attack`, which are `own`, and of all below it."""
    if attack.threat:
        own += _subtree(attack.threat, own // 2, formula, choice, max(levels - 1, 0)) - own // 2
    if not (defences := attack.defences):
        return own
    if levels == 0:
        return own * sum(len(defences) ** level for level in range(attack.moves_left))
    before = formula.size()
    child = attack.graft(defences[int(choice * len(defences))])
    added = formula.size() - before
    below = _subtree(child, added, formula, choice, levels - 1) if child else added
    return own + len(defences) * below
