"""Forced mate as one line of plies, in which the defences are universal variables.

The opponent's bits pick one of the moves that reachability allows. If it is legal, the attack goes
on from the position after it; if not, nothing more is asked. So each move adds a bounded size.
"""

from collections.abc import Sequence
from dataclasses import replace

from chess import KING

from satranj.encoders.mate.moves import Rules
from satranj.encoders.mate.ply import Ply
from satranj.encoders.mate.position import Move, Position, whichever
from satranj.encoders.mate.tree import Attack, starting_point
from satranj.logic.formula import TRUE, Formula, Literal
from satranj.logic.gates import Gates
from satranj.models.mate import CHECKS_ONLY, Mate, Restrictions

# Checkmate as a circuit spares a quantifier, but grows with the squares that the king may be on.
_MOST_KING_SQUARES = 11
_CLAUSES_PER_MOVE = 100_000


def encode(problem: Mate) -> Formula:
    """True exactly when there is a mate."""
    gates = Gates(Formula())
    position, given = starting_point(problem.question)
    _attack(gates, position, problem.question.moves, problem.restrictions, TRUE, (), given)
    return gates.formula


def estimate_clauses(problem: Mate) -> int:
    return problem.question.moves * (1 + problem.restrictions.threat) * _CLAUSES_PER_MOVE


def _attack(
    gates: Gates,
    position: Position,
    moves: int,
    restrictions: Restrictions,
    active: Literal,
    path: tuple[str, ...],
    given: Move | None = None,
) -> None:
    for left in range(moves, 1, -1):
        attack = Attack(gates, position, left, replace(restrictions, threat=0), active, path, given)
        position, is_quiet = attack.ply.after, gates.both(active, -attack.gives_check)
        if given or not restrictions.checks_only:
            Ply(gates, position, is_quiet, f"[{' '.join(path)}] not stalemate:")
        if restrictions.threat and not given:
            passed = position.after_pass()
            _attack(gates, passed, restrictions.threat, CHECKS_ONLY, is_quiet, (*path, "pass"))
        is_legal, position = any_defence(gates, position)
        active, path, given = gates.both(active, is_legal), (*path, "any"), None
    if len(position.men[not position.turn][KING]) <= _MOST_KING_SQUARES:
        Attack(gates, position, 1, restrictions, active, path, given)
    else:
        check = Attack(gates, position, 2, CHECKS_ONLY, active, path)
        gates.formula.clause((-active, -any_defence(gates, check.ply.after)[0]))


def any_defence(gates: Gates, position: Position) -> tuple[Literal, Position]:
    """Whether the opponent's choice is legal, and the position after it."""
    gates.formula.rule("defences")
    moves = list(Rules(gates, position).unguarded_moves())
    bits = gates.formula.universal(max(len(moves) - 1, 0).bit_length())
    changes = [
        (gates.all_of((picked, *conditions)), position.change_by(move))
        for picked, (move, conditions) in zip(_decoded(gates, bits), moves, strict=False)
    ]
    gates.formula.rule("next position")
    after = position.after(gates, whichever(gates, changes))
    gates.formula.rule("king's safety")
    is_safe = Rules(gates, after.after_pass()).king_is_safe()
    return gates.all_of((gates.any_of(played for played, _ in changes), *is_safe)), after


def _decoded(gates: Gates, bits: Sequence[Literal]) -> list[Literal]:
    """Item j is true when the bits spell j."""
    spelled = [TRUE]
    for bit in bits:
        spelled = [gates.both(prefix, value) for prefix in spelled for value in (-bit, bit)]
    return spelled
