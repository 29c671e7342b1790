"""Names for what users ask of a move: the move as a whole, check, capture and the men after it.

No rule needs these, so only a formula that a user will add to has them.
"""

from collections import defaultdict
from collections.abc import Iterable

import chess
from chess import KING

from satranj.encoders.mate.moves import Rules
from satranj.encoders.mate.pins import Fire
from satranj.encoders.mate.ply import NamedMove
from satranj.logic.formula import FALSE, Literal


def name_the_facts(moves: Iterable[NamedMove]) -> None:
    """Each is false where its move is not made."""
    for move in moves:
        gates = move.gates
        gates.formula.rule("named facts")
        is_made = gates.any_of(move.leaves.values())
        gates.named(f"{move.name} move", _whole_moves(move))
        for fact, holds in (("check", _checks(move)), ("capture", _captures(move))):
            (variable,) = gates.formula.variables(move.name, [fact]).values()
            gates.equate(variable, gates.both(is_made, holds))
        men = {
            f"{chess.COLOR_NAMES[colour]} {chess.piece_symbol(piece).upper()} "
            f"{chess.square_name(square)}": gates.both(is_made, there)
            for colour in chess.COLORS
            for piece, where in move.after.men[colour].items()
            for square, there in sorted(where.items())
        }
        gates.named(move.name, men)


def _whole_moves(move: NamedMove) -> dict[str, Literal]:
    """By their UCI."""
    gates, men, ways = move.gates, move.before.men[move.before.turn], defaultdict(list)
    for each, _ in Rules(gates, move.before).unguarded_moves():
        leaves = move.leaves.get(each.origin, FALSE)
        lands = move.lands.get((each.promotion or each.piece, each.target), FALSE)
        ways[each.uci()].append(gates.all_of((men[each.piece][each.origin], leaves, lands)))
    return {uci: gates.any_of(ways[uci]) for uci in sorted(ways)}


def _checks(move: NamedMove) -> Literal:
    gates, kings = move.gates, move.after.men[move.after.turn][KING]
    return Fire(gates, move.after).on_any(kings)


def _captures(move: NamedMove) -> Literal:
    gates, victim = move.gates, move.after.turn
    before, after = move.before.held[victim], move.after.held[victim]
    return gates.any_of(
        gates.both(was, -now) for at, was in before.items() if (now := after.get(at, FALSE)) != was
    )
