"""Forced mate as a tree: attacking moves are variables, and defences are concrete.

Each defence hangs under the guard "if this is legal here". Leaving a defence out only helps
the attacker, so any such tree that is unsatisfiable proves that there is no mate.
"""

from functools import cached_property

import chess

from satranj.encoders.mate.endings import require_ending
from satranj.encoders.mate.moves import Conditions, Rules, legal_moves
from satranj.encoders.mate.ply import CheckingPly, Ply
from satranj.encoders.mate.position import Move, Position
from satranj.logic.formula import FALSE, TRUE, Literal
from satranj.logic.gates import Gates
from satranj.models.mate import CHECKS_ONLY, Question, Restrictions
from satranj.models.stipulation import DIRECTMATE, Ending


class Attack:
    """If `active`, the attacker has a move here that starts a mate in `moves_left`.

    A `given` move is the only one allowed, and is itself free of the restrictions.
    """

    def __init__(
        self,
        gates: Gates,
        position: Position,
        moves_left: int,
        restrictions: Restrictions,
        active: Literal = TRUE,
        path: tuple[str, ...] = (),
        given: Move | None = None,
        ending: Ending = DIRECTMATE,
    ) -> None:
        self._ending = ending
        self._gates = gates
        self.moves_left = moves_left
        self._restrictions = restrictions
        self._active = active
        self._path = path
        is_mating = moves_left == 1 and ending == DIRECTMATE
        self._must_check = is_mating or (restrictions.checks_only and not given)
        name = f"[{' '.join(path)}]"
        self.ply = (CheckingPly if self._must_check else Ply)(gates, position, active, name)
        self._grafted: dict[Move, Attack | None] = {}
        self.threat: Attack | None = None
        gates.formula.rule("check")
        self._rules = Rules(gates, self.ply.after)
        self.gives_check = self._rules.in_check()
        if given:
            for literal in self.ply.plays(given):
                self._require(literal)
        if self._must_check:
            self._require(self.gives_check)
        if is_mating:
            # A mate is a check that leaves no defence, so it meets every restriction.
            self._leaves_no_parry()
        elif self.is_last:
            require_ending(gates, self.ply.after, ending.mates, active)
        elif not given:
            self._keeps_to(restrictions)

    @property
    def is_last(self) -> bool:
        """No defence follows."""
        return self.moves_left == 1 and not self._ending.is_self

    @cached_property
    def defences(self) -> list[Move]:
        """Every defence that reachability allows."""
        return [] if self.is_last else list(self._replies)

    def graft(self, defence: Move) -> "Attack | None":
        """Demand a win after `defence`, wherever that is legal. None if no move is left for it."""
        if defence not in self._grafted:
            self._grafted[defence] = self._attack_after(defence)
        return self._grafted[defence]

    def may_allow(self, defence: Move) -> bool:
        return FALSE not in self._rules.conditions(defence)

    def forbid_dead_ends(self) -> None:
        """Leaving the defender no move would switch off every guard, and so pass for a win."""
        self._gates.formula.rule("dead ends")
        is_aim = self.gives_check if self._ending.mates else -self.gives_check
        replies = map(self._is_legal, self._replies.values())
        self._require(FALSE if self._ending.is_self else is_aim, *replies)

    def _attack_after(self, defence: Move) -> "Attack | None":
        gates = self._gates
        gates.formula.rule("defences")
        goes_on = self._is_legal(self._rules.conditions(defence))
        onward = self.ply.after.after_move(gates, defence)
        if self._ending.is_self:
            ends = gates.formula.variable() if self.moves_left > 1 else goes_on
            require_ending(gates, onward, self._ending.mates, ends)
            goes_on = gates.both(goes_on, -ends)
        if self.moves_left == 1:
            return None
        path = (*self._path, defence.uci() + ("ep" if defence.en_passant else ""))
        moves_left = self.moves_left - 1
        return Attack(
            gates, onward, moves_left, self._restrictions, goes_on, path, ending=self._ending
        )

    @cached_property
    def _replies(self) -> dict[Move, Conditions]:
        return dict(self._rules.parries()) if self._must_check else self._rules.moves()

    def _require(self, *alternatives: Literal) -> None:
        self._gates.formula.clause((-self._active, *alternatives))

    def _is_legal(self, conditions: Conditions) -> Literal:
        return self._gates.all_of((self._active, *conditions))

    def _keeps_to(self, restrictions: Restrictions) -> None:
        formula = self._gates.formula
        if restrictions.flights is not None:
            formula.rule("flights")
            steps = [conditions for _, conditions in self._rules.king_steps()]
            formula.at_most(restrictions.flights, map(self._is_legal, steps))
        if restrictions.defences is not None:
            formula.rule("limit on defences")
            formula.at_most(restrictions.defences, map(self._is_legal, self._replies.values()))
        if restrictions.threat:
            self.threat = self._threatens_mate(restrictions.threat)

    def _leaves_no_parry(self) -> None:
        self._gates.formula.rule("checkmate")
        for _, conditions in self._rules.parries():
            self._require(*[-condition for condition in conditions])
            if conditions.count(TRUE) == len(conditions):
                return

    def _threatens_mate(self, depth: int) -> "Attack":
        is_quiet = self._gates.both(self._active, -self.gives_check)
        passed = self.ply.after.after_pass()
        path = (*self._path, "pass")
        return Attack(self._gates, passed, depth, CHECKS_ONLY, is_quiet, path, ending=self._ending)


def starting_point(question: Question) -> tuple[Position, Move | None]:
    position = Position.of(chess.Board(question.fen))
    return position, legal_moves(position)[question.given] if question.given else None
