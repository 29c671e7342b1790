"""Series-movers and help-selfmates: one line of plies, in which a side may move again.

Where the last move must force the end, each reply that could be legal hangs under the guard "if
this is legal here". An export has them all. The engine adds only those that escape a line.
"""

from collections.abc import Iterator

import chess

from satranj.encoders.mate.endings import require_ending
from satranj.encoders.mate.moves import Rules, after, has_ended, legal_moves
from satranj.encoders.mate.ply import CheckingPly, Ply
from satranj.encoders.mate.position import Move, Position
from satranj.logic.formula import TRUE, Formula, NewSolver
from satranj.logic.gates import Gates
from satranj.models.play import Course


class _Line:
    """With `course.is_self`, it only says that some reply ends the play."""

    def __init__(self, fen: str, course: Course, length: int) -> None:
        self.gates, self.plies, self._course = Gates(Formula()), list[Ply](), course
        self.start = position = Position.of(chess.Board(fen))
        last = length - 1 + course.is_self
        for index in range(last + 1):
            kind = CheckingPly if course.mates and index == last else Ply
            name = f"ply {index + 1}" if index < length else "reply"
            self.plies.append(kind(self.gates, position, TRUE, name))
            position = self.plies[-1].after
            if course.moves_again(index, length):
                self.gates.formula.rule("no check within a series")
                self.gates.formula.clause([-Rules(self.gates, position).in_check()])
                position = position.after_pass()
        require_ending(self.gates, position, course.mates, TRUE)
        del self.plies[length:]
        self.replies = Rules(self.gates, self.plies[-1].after)

    def graft(self, reply: Move) -> None:
        gates = self.gates
        gates.formula.rule("replies")
        is_legal = gates.all_of(self.replies.conditions(reply))
        onward = self.plies[-1].after.after_move(gates, reply)
        require_ending(gates, onward, self._course.mates, is_legal)

    def escape(self, moves: list[Move]) -> Move | None:
        """A reply to these moves that does not end the play."""
        position = self.start
        for index, move in enumerate(moves):
            position = after(position, move)
            if self._course.moves_again(index, len(moves)):
                position = position.after_pass()
        replies = legal_moves(position).values()
        mates = self._course.mates
        return next((each for each in replies if not has_ended(after(position, each), mates)), None)


def encode(
    fen: str, course: Course, length: int, most_clauses: int
) -> tuple[Formula, list[Ply]] | None:
    """Its plies take one value for each solution. None if it outgrows `most_clauses`."""
    line = _Line(fen, course, length)
    for reply in line.replies.moves() if course.is_self else ():
        line.graft(reply)
        if len(line.gates.formula.clauses) > most_clauses:
            return None
    return line.gates.formula, line.plies


def solutions(
    fen: str, course: Course, length: int, new_solver: NewSolver
) -> Iterator[tuple[str, ...]]:
    line = _Line(fen, course, length)
    formula, shown = line.gates.formula, [each for ply in line.plies for each in ply.variables]
    with new_solver(formula) as solver:
        for model in iter(solver.solve, None) if course.is_self else solver.models(shown):
            moves = [ply.chosen(model) for ply in line.plies]
            if course.is_self and (reply := line.escape(moves)):
                line.graft(reply)
                continue
            yield tuple(move.uci() for move in moves)
            if course.is_self:
                formula.rule("blocked solutions")
                formula.clause(-literal for literal in shown if model.holds(literal))
