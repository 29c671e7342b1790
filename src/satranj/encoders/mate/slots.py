"""Forced mate as one formula, where every attacking move leaves at most D defences.

Below each attacking move hang D slots. The first holds the first legal defence, the second the
second, and so on, and each slot in use has an attacking move below it. So the attacker's moves
decide every other variable. With D = 1 the formula is a single line, and grows with its length.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeGuard

import chess
from chess import KING, ROOK

from satranj.encoders.mate.ply import NamedMove, SweptPly, landing_name
from satranj.encoders.mate.position import CASTLINGS, PROMOTIONS, Move, Position
from satranj.encoders.mate.replies import Replies, Reply, Step
from satranj.encoders.mate.tree import starting_point
from satranj.logic.formula import FALSE, TRUE, Formula, Literal, Model, NewSolver
from satranj.logic.gates import Gates
from satranj.models.findings import Finding, Key
from satranj.models.mate import CHECKS_ONLY, MAX_FLIGHTS, Question, Restrictions
from satranj.models.play import Strategy

Played = Mapping[Reply, Literal]
"""True for the defence that a slot holds."""

# No piece reaches more than three squares of a checking line, and a pawn two, to promote on each.
_PARRIES_BY_A_PIECE = 3
_PARRIES_BY_PROMOTING = 2 * len(PROMOTIONS)
_SAMPLED_LEVELS = 5


class Defence(NamedMove):
    """The move in one slot."""

    def __init__(
        self, gates: Gates, before: Position, replies: Replies, played: Played, name: str
    ) -> None:
        gates.formula.rule("defences")
        self.gates, self.name, self.before = gates, name, before
        self.is_made = gates.any_of(played.values())
        change = replies.change(played)
        leaves = dict(change.leaves)
        lands = {(piece, at): there[at] for piece, there in change.lands.items() for at in there}
        # Castling is named by the king's move alone.
        for side in CASTLINGS[before.turn]:
            if castles := played.get(Move(KING, side.king, side.king_target)):
                landing = ROOK, side.rook_target
                leaves[side.rook] = gates.both(leaves[side.rook], -castles)
                lands[landing] = gates.both(lands[landing], -castles)
        self.leaves = gates.named(f"{name} leaves", leaves, chess.square_name)
        self.lands = gates.named(f"{name} lands", lands, landing_name)
        gates.formula.rule("next position")
        self.after = before.after(gates, change)


class Attack:
    """If `active`, the attacker has a move here that starts a mate in `moves_left`.

    A `given` move is the only one allowed, and is itself free of the restrictions.
    `defenders` is the number of the defender's men at the start, less the king.
    """

    def __init__(
        self,
        gates: Gates,
        position: Position,
        moves_left: int,
        restrictions: Restrictions,
        defenders: int,
        active: Literal = TRUE,
        path: tuple[str, ...] = (),
        given: Move | None = None,
    ) -> None:
        self._gates, self._active, self._path = gates, active, path
        self.moves_left, self._restrictions, self._defenders = moves_left, restrictions, defenders
        self.ply = SweptPly(gates, position, active, f"[{' '.join(path)}]")
        self._after = self.ply.after
        if given:
            for literal in self.ply.plays(given):
                self._require(literal)
            self._after = position.after_move(gates, given)
        self._replies = Replies(gates, self._after)
        legal, in_check = self._replies.legal, self._replies.in_check
        gates.formula.rule("dead ends")
        self._require(in_check, *legal.values())
        self._must_threaten = FALSE
        if moves_left == 1:
            self.slots = self._fill_slots(0)
        elif given:
            self.slots = self._fill_slots(len(legal))
        else:
            self._keep_to(restrictions)
            most = restrictions.defences
            self.slots = self._fill_slots(self._most_parries() if most is None else most)
        self._threat: Attack | None = None
        self._below: list[tuple[Defence, Attack]] = []

    def branches(self) -> list[Callable[[], "Attack"]]:
        """Each adds the attack below one slot, or else the threat."""
        slots = [partial(self._add_slot, number) for number in range(len(self.slots))]
        return [*slots, self._add_threat] if self._must_threaten != FALSE else [*slots]

    def moves(self) -> Iterator[NamedMove]:
        """This one, and all that have been added below it."""
        yield self.ply
        for defence, attack in self._below:
            yield defence
            yield from attack.moves()
        if self._threat:
            yield from self._threat.moves()

    def strategy(self, model: Model) -> Strategy:
        replies = {
            defence.chosen(model).uci(): attack.strategy(model)
            for defence, attack in self._below
            if model.holds(defence.is_made)
        }
        threat = None
        if self._threat and model.holds(self._must_threaten):
            threat = self._threat.strategy(model)
        return Strategy(self.ply.chosen(model).uci(), replies, threat)

    def _require(self, *alternatives: Literal) -> None:
        self._gates.formula.clause((-self._active, *alternatives))

    def _keep_to(self, restrictions: Restrictions) -> None:
        gates, replies = self._gates, self._replies
        if restrictions.checks_only:
            self._require(replies.in_check)
        elif restrictions.threat:
            self._must_threaten = gates.both(self._active, -replies.in_check)
        if restrictions.flights is not None:
            gates.formula.rule("flights")
            steps = (legal for reply, legal in replies.legal.items() if isinstance(reply, Step))
            flights = [gates.both(self._active, step) for step in steps]
            gates.formula.at_most(restrictions.flights, flights)

    def _most_parries(self) -> int:
        """The checks of a threat are free of the limit, so they get a slot for every parry."""
        promoters = {reply.origin for reply in self._replies.legal if _promotes(reply)}
        pawns = min(len(promoters), self._defenders)
        pieces = self._defenders - pawns
        return MAX_FLIGHTS + pieces * _PARRIES_BY_A_PIECE + pawns * _PARRIES_BY_PROMOTING

    def _fill_slots(self, width: int) -> list[Played]:
        """Requires that there are no more legal defences than slots."""
        gates, legal = self._gates, {}
        gates.formula.rule("limit on defences" if width else "checkmate")
        for reply, is_legal in self._replies.legal.items():
            # A promotion is four defences, so with fewer slots the defender gains no new piece.
            if width < (len(PROMOTIONS) if _promotes(reply) else 1):
                self._require(-is_legal)
            else:
                legal[reply] = gates.both(self._active, is_legal)
        if width == 1:
            gates.formula.at_most(1, legal.values())
            return [legal] if legal else []
        slots: list[dict[Reply, Literal]] = [{} for _ in range(width)]
        filled = [TRUE] + [FALSE] * width
        """Item j is true when the defences so far fill at least j slots."""
        for reply, is_legal in legal.items():
            gates.formula.clause((-filled[width], -is_legal))
            for number, slot in enumerate(slots):
                takes_it = gates.all_of((is_legal, filled[number], -filled[number + 1]))
                if takes_it != FALSE:
                    slot[reply] = takes_it
            filled = gates.count_one_more(filled, is_legal)
        return [slot for slot in slots if slot]

    def _add_slot(self, number: int) -> "Attack":
        gates, path = self._gates, (*self._path, str(number + 1))
        name = f"[{' '.join(path)}] defence"
        defence = Defence(gates, self._after, self._replies, self.slots[number], name)
        limits = self.moves_left - 1, self._restrictions, self._defenders
        attack = Attack(gates, defence.after, *limits, defence.is_made, path)
        self._below.append((defence, attack))
        return attack

    def _add_threat(self) -> "Attack":
        passed, path = self._after.after_pass(), (*self._path, "pass")
        limits = self._restrictions.threat, CHECKS_ONLY, self._defenders
        self._threat = Attack(self._gates, passed, *limits, self._must_threaten, path)
        return self._threat


def _promotes(reply: Reply) -> TypeGuard[Move]:
    return isinstance(reply, Move) and reply.promotion is not None


def _root(formula: Formula, question: Question, restrictions: Restrictions) -> Attack:
    position, given = starting_point(question)
    defenders = len(position.held[not position.turn]) - 1
    return Attack(Gates(formula), position, question.moves, restrictions, defenders, given=given)


def encode(question: Question, restrictions: Restrictions) -> tuple[Formula, Attack]:
    """Satisfiable exactly when there is a mate within the restrictions, which limit defences."""
    formula = Formula()
    root = _root(formula, question, restrictions)
    waiting = root.branches()
    for add in waiting:
        waiting += add().branches()
    return formula, root


def findings(new_solver: NewSolver, question: Question, limits: Restrictions) -> Iterator[Finding]:
    formula, root = encode(question, limits)
    with new_solver(formula) as solver:
        while model := solver.solve():
            yield Key(root.strategy(model), limits)
            formula.rule("moves tried")
            formula.clause(-literal for literal in root.ply.plays(root.ply.chosen(model)))


def estimate_clauses(question: Question, restrictions: Restrictions) -> int:
    """From the line through the first slots, in which the most pieces may have moved."""
    formula = Formula()

    def below(add: Callable[[], Attack], levels: int) -> int:
        before = formula.size()
        attack = add()
        own, width, branches = formula.size() - before, len(attack.slots), attack.branches()
        own += sum(below(threat, min(levels, 2)) for threat in branches[width:])
        if not (width and levels):
            return own * sum(width**level for level in range(attack.moves_left))
        return own + width * below(branches[0], levels - 1)

    return below(partial(_root, formula, question, restrictions), _SAMPLED_LEVELS)
