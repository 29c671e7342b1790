"""Solves a mate by refining its formula with counterexamples.

The solver proposes a move. Each defence to it leads to a concrete position, which gets a formula
of its own. A defence that holds is grafted, and the solver proposes again, until the formula is
unsatisfiable. Every attacking move in a strategy is a model; every "no mate" is a refutation.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import chess
from chess import BISHOP, KNIGHT, PAWN, QUEEN, ROOK

from satranj.encoders.mate.moves import CONSTANTS, Rules, after, has_ended, is_check, legal_moves
from satranj.encoders.mate.ply import Checks
from satranj.encoders.mate.position import Move, Position
from satranj.encoders.mate.tree import Attack, starting_point
from satranj.logic.formula import FALSE, TRUE, Formula, Literal, NewSolver
from satranj.logic.gates import Gates
from satranj.models.findings import Finding, Key, Refutation, Stage
from satranj.models.mate import CHECKS_ONLY, Question, Restrictions
from satranj.models.play import Game, Strategy
from satranj.models.stipulation import DIRECTMATE, Ending

Outcome = Strategy | Move | None
"""Of an attacking move: its strategy, its refutation, or a dead end or the lack of a threat."""
_WORTH = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9}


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


class Defences:
    def __init__(self) -> None:
        self._times_held: Counter[tuple[int, Move]] = Counter()

    def note_held(self, defence: Move, moves_left: int) -> None:
        self._times_held[moves_left, defence] += 1

    def likeliest_first(self, position: Position, moves_left: int) -> Iterator[Move]:
        """Every legal move."""
        rules = Rules(CONSTANTS, position)
        in_check = rules.in_check() == TRUE
        checks = Checks(CONSTANTS, position) if moves_left > 1 else None
        attackers = position.men[not position.turn]
        booty = {square: worth for piece, worth in _WORTH.items() for square in attackers[piece]}

        def promise(defence: Move) -> tuple[int, int, int]:
            held, taken = self._times_held[moves_left, defence], booty.get(defence.target, 0)
            if checks:
                # A check or a capture leaves the fewest moves to refute.
                return checks.include(defence) and is_check(after(position, defence)), taken, held
            # A defence that has often held makes the best graft.
            return taken if in_check else 0, held, taken

        # The first usually holds, so the others are tested for legality only when needed.
        moves = rules.parries() if in_check else rules.unguarded_moves()
        for defence in sorted((move for move, _ in moves), key=promise, reverse=True):
            if in_check or FALSE not in rules.conditions(defence):
                yield defence


class EncodedGame(Game[Position]):
    def __init__(self, fen: str, restrictions: Restrictions, prover: Prover) -> None:
        self.ending, self.start = prover.ending, Position.of(chess.Board(fen))
        self._restrictions = restrictions
        self._prover = prover
        self._legal = lru_cache(64)(legal_moves)

    def position(self, fen: str) -> Position:
        return Position.of(chess.Board(fen))

    def moves(self, position: Position) -> list[str]:
        return list(self._legal(position))

    def after(self, position: Position, move: str) -> Position:
        return after(position, self._legal(position)[move])

    def after_pass(self, position: Position) -> Position:
        return position.after_pass()

    def is_check(self, position: Position) -> bool:
        return is_check(position)

    def identity(self, position: Position) -> Hashable:
        return position.identity()

    def length(self, position: Position, moves: int) -> int:
        strategy = self._prover.quickest(position, moves, self._restrictions)
        return strategy.length if strategy else 0

    def winning(self, position: Position, moves: int) -> Iterable[str]:
        return (each.move for each in self._prover.wins(position, moves, self._restrictions))

    def defences(self, position: Position, moves: int) -> Iterable[str]:
        return (move.uci() for move in self._prover.defences.likeliest_first(position, moves - 1))
