"""Reflex play as a tree: attacking moves are variables, and defences are concrete.

After an attacking move, either the solver shows a reply that ends the play, or every defence needs
an answer. It cannot pass over such a reply, because that defence would have no answer.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache

import chess

from satranj.encoders.mate.endings import require_ending
from satranj.encoders.mate.moves import CONSTANTS, Rules, after, has_ended, is_check, legal_moves
from satranj.encoders.mate.ply import CheckingPly, Checks, Ply
from satranj.encoders.mate.position import Move, Position
from satranj.logic.formula import FALSE, TRUE, Formula, Literal, NewSolver
from satranj.logic.gates import Gates
from satranj.models.play import Game
from satranj.models.stipulation import Ending


class _TooLargeError(Exception):
    pass


class _Tree:
    def __init__(self, mates: bool, binds_both: bool, most_clauses: float) -> None:
        self.gates, self.plies = Gates(Formula()), list[Ply]()
        self._mates, self._binds_both, self._most_clauses = mates, binds_both, most_clauses

    def attack(
        self, position: Position, moves: int, active: Literal, path: tuple[str, ...]
    ) -> None:
        """If `active`, the attacker has a move here that wins in `moves`."""
        gates, formula, name = self.gates, self.gates.formula, f"[{' '.join(path)}]"
        if self._binds_both:
            self._cannot_end(position, active)
        self.plies.append(ply := Ply(gates, position, active, name))
        ends = active if moves == 1 else gates.both(active, formula.variable())
        reply = (CheckingPly if self._mates else Ply)(gates, ply.after, ends, f"{name} reply")
        require_ending(gates, reply.after, self._mates, ends)
        if moves == 1:
            return
        formula.rule("defences")
        goes_on, defences = gates.both(active, -ends), Rules(gates, ply.after).moves()
        is_played = {move: gates.all_of((goes_on, *legal)) for move, legal in defences.items()}
        formula.clause((-goes_on, *is_played.values()))
        before = len(formula.clauses)
        for done, (defence, played) in enumerate(is_played.items(), 1):
            label = defence.uci() + ("ep" if defence.en_passant else "")
            self.attack(ply.after.after_move(gates, defence), moves - 1, played, (*path, label))
            # Each level above has about as many defences. Half of that estimate is safely low.
            each = (len(formula.clauses) - before) / done
            estimate = each * len(defences) ** (len(path) + 1) / 2
            if max(estimate, len(formula.clauses)) > self._most_clauses:
                raise _TooLargeError

    def _cannot_end(self, position: Position, active: Literal) -> None:
        gates = self.gates
        gates.formula.rule("the attacker's duty")
        checks = Checks(gates, position)
        for move, conditions in Rules(gates, position).moves().items():
            if self._mates and not checks.include(move):
                continue
            other_side = Rules(gates, position.after_move(gates, move))
            is_aim = other_side.in_check() if self._mates else -other_side.in_check()
            if is_aim != FALSE:
                replies = dict(other_side.parries()) if self._mates else other_side.moves()
                escapes = map(gates.all_of, replies.values())
                gates.formula.clause((-active, -gates.all_of(conditions), -is_aim, *escapes))


def encode(
    fen: str, moves: int, mates: bool, binds_both: bool, most_clauses: int
) -> tuple[Formula, list[Ply]] | None:
    """Its first ply takes one value for each key. None if it would outgrow `most_clauses`."""
    tree = _Tree(mates, binds_both, most_clauses)
    try:
        tree.attack(Position.of(chess.Board(fen)), moves, TRUE, ())
    except _TooLargeError:
        return None
    return tree.gates.formula, tree.plies


class EncodedReflexGame(Game[Position]):
    """The last attacking move of each line is left to a solver, in a formula of its own."""

    def __init__(self, fen: str, ending: Ending, binds_both: bool, new_solver: NewSolver) -> None:
        self.ending, self.start = ending, self.position(fen)
        self._binds_both, self._new_solver = binds_both, new_solver
        self._permitted = lru_cache(256)(self._permitted_moves)
        self._wins: dict[tuple[Hashable, int], bool] = {}
        self._last_held: str | None = None

    def position(self, fen: str) -> Position:
        return Position.of(chess.Board(fen))

    def _permitted_moves(self, position: Position) -> dict[str, Move]:
        legal, mates = legal_moves(position), self.ending.mates
        if position.turn == self.start.turn and not self._binds_both:
            return legal
        checks = Checks(CONSTANTS, position)
        candidates = {uci: move for uci, move in legal.items() if not mates or checks.include(move)}
        return {
            u: m for u, m in candidates.items() if has_ended(after(position, m), mates)
        } or legal

    def moves(self, position: Position) -> list[str]:
        return list(self._permitted(position))

    def after(self, position: Position, move: str) -> Position:
        return after(position, self._permitted(position).get(move) or legal_moves(position)[move])

    def after_pass(self, position: Position) -> Position:
        return position.after_pass()

    def is_check(self, position: Position) -> bool:
        return is_check(position)

    def has_ended(self, position: Position) -> bool:
        return has_ended(position, self.ending.mates)

    def identity(self, position: Position) -> Hashable:
        return position.identity()

    def length(self, position: Position, moves: int) -> int:
        for length in range(1, moves + 1):
            if (question := (position.identity(), length)) not in self._wins:
                self._wins[question] = any(self.winning(position, length))
            if self._wins[question]:
                return length
        return 0

    def winning(self, position: Position, moves: int) -> Iterator[str]:
        if moves > 1:
            yield from (
                m for m in self.moves(position) if self.is_won(self.after(position, m), moves)
            )
            return
        tree = _Tree(self.ending.mates, self._binds_both, float("inf"))
        tree.attack(position, 1, TRUE, ())
        with self._new_solver(tree.gates.formula) as solver:
            found = [
                tree.plies[0].chosen(model) for model in solver.models(tree.plies[0].variables)
            ]
        yield from (move.uci() for move in found)

    def refutations(self, position: Position, moves: int) -> Iterator[str]:
        for defence in super().refutations(position, moves):
            self._last_held = defence
            yield defence

    def defences(self, position: Position, moves: int) -> list[str]:
        return sorted(self.moves(position), key=lambda move: move != self._last_held)
