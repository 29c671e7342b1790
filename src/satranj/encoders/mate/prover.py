"""Solves a mate by refining its formula with counterexamples.

The solver proposes a move. Each defence to it leads to a concrete position, which gets a formula
of its own. A defence that holds is grafted, and the solver proposes again, until the formula is
unsatisfiable. Every attacking move in a strategy is a model; every "no mate" is a refutation.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from satranj.encoders.mate.concrete import after, has_ended, is_check
from satranj.encoders.mate.defences import Defences
from satranj.encoders.mate.position import Move, Position
from satranj.encoders.mate.tree import Attack, starting_point
from satranj.logic.formula import Formula, Literal
from satranj.logic.gates import Gates
from satranj.logic.solver import NewSolver
from satranj.models.findings import Finding, Key, Refutation, Stage
from satranj.models.mate import Question
from satranj.models.restrictions import CHECKS_ONLY, Restrictions
from satranj.models.stipulation import DIRECTMATE, Ending
from satranj.models.strategy import Strategy

Outcome = Strategy | Move | None
"""Of an attacking move: its strategy, its refutation, or a dead end or the lack of a threat."""


@dataclass
class _Knowledge:
    refuted_to: int = 0
    mate: Strategy | None = None
    """In `refuted_to` + 1 moves."""


class Prover:
    def __init__(self, new_solver: NewSolver, ending: Ending = DIRECTMATE) -> None:
        self.ending = ending
        self._new_solver = new_solver
        self._known: dict[Hashable, _Knowledge] = defaultdict(_Knowledge)
        self.defences = Defences()
        self._last_mate: dict[int, Move] = {}

    def findings(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        position, given = starting_point(question)
        outcomes = self._candidates(position, question.moves, restrictions, given)
        for tried, outcome in enumerate(outcomes, 1):
            if isinstance(outcome, Strategy):
                yield Key(outcome, restrictions)
            elif given and outcome:
                yield Refutation(outcome.uci(), restrictions)
            yield Stage(f"#{question.moves}, {tried} candidates tried")

    def wins(
        self, position: Position, moves: int, restrictions: Restrictions
    ) -> Iterator[Strategy]:
        outcomes = self._candidates(position, moves, restrictions)
        return (outcome for outcome in outcomes if isinstance(outcome, Strategy))

    def _candidates(
        self, position: Position, moves: int, restrictions: Restrictions, given: Move | None = None
    ) -> Iterator[Outcome]:
        """The outcome of each move that the solver proposes."""
        formula = Formula()
        root = Attack(
            Gates(formula), position, moves, restrictions, given=given, ending=self.ending
        )
        held: Counter[Move] = Counter()
        with self._new_solver(formula) as solver:
            for assumptions in self._preferences(root):
                while model := solver.solve(assumptions):
                    move = root.ply.chosen(model)
                    outcome = self._try(root, after(position, move), move, restrictions)
                    if isinstance(outcome, Strategy):
                        self._last_mate[moves] = move
                    yield outcome
                    formula.rule("moves tried")
                    formula.clause(-literal for literal in root.ply.plays(move))
                    # Higher up, a bare graft allows any legal move, and so rules nothing out.
                    may_pay = moves == 2 - self.ending.is_self or restrictions
                    if isinstance(outcome, Move) and may_pay and not model.holds(root.gives_check):
                        held[outcome] += 1
                        # After the first, most defences suit one move only, as parries do.
                        if held.total() == 1 or held[outcome] > 1:
                            root.graft(outcome)

    def _preferences(self, root: Attack) -> Iterator[list[Literal]]:
        """Assumptions: the move that last mated in this length, then checks, then any move."""
        if root.moves_left > 1:
            if move := self._last_mate.get(root.moves_left):
                yield root.ply.plays(move)
            yield [root.gives_check]
        yield []

    def quickest(
        self, position: Position, moves: int, restrictions: Restrictions
    ) -> Strategy | None:
        known = self._known[position.identity(), restrictions]
        while known.mate is None and known.refuted_to < moves:
            length = known.refuted_to + 1
            if mate := next(self.wins(position, length, restrictions), None):
                known.mate = mate
            else:
                known.refuted_to = length
        return known.mate if known.refuted_to < moves else None

    def _try(
        self, root: Attack, position: Position, move: Move, restrictions: Restrictions
    ) -> Outcome:
        """`position` is the one after `move`."""
        moves_left = root.moves_left - 1
        if root.is_last:
            return Strategy(move.uci(), {})
        threat = None
        if root.threat and not is_check(position):
            threat = self.quickest(position.after_pass(), restrictions.threat, CHECKS_ONLY)
            if threat is None:
                return None
        replies, can_move = {}, False
        for defence in self.defences.likeliest_first(position, moves_left):
            onward, can_move = after(position, defence), True
            if self.ending.is_self and has_ended(onward, self.ending.mates):
                continue
            answer = self.quickest(onward, moves_left, restrictions)
            if answer is None:
                self.defences.note_held(defence, moves_left)
                return defence
            replies[defence.uci()] = answer
        if not can_move and (self.ending.is_self or is_check(position) != self.ending.mates):
            root.forbid_dead_ends()
            return None
        return Strategy(move.uci(), replies, threat)
