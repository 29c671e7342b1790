"""Legal moves and help play: one line of plies, all left to the solver."""

from collections.abc import Iterator

import chess

from satranj.encoders.mate.endings import require_ending
from satranj.encoders.mate.ply import CheckingPly, Ply
from satranj.encoders.mate.position import Move, Position
from satranj.logic.formula import TRUE, Formula, NewSolver
from satranj.logic.gates import Gates
from satranj.models.stipulation import Aim


def encode(fen: str, length: int, aim: Aim | None) -> tuple[Formula, list[Ply]]:
    """A model for each sequence of exactly `length` legal moves, which must end in any `aim`."""
    gates, position, plies = Gates(Formula()), Position.of(chess.Board(fen)), []
    for number in range(1, length + 1):
        kind = CheckingPly if aim == "mate" and number == length else Ply
        plies.append(kind(gates, position, TRUE, f"ply {number}"))
        position = plies[-1].after
    if aim:
        require_ending(gates, position, aim == "mate", TRUE)
    return gates.formula, plies


def solutions(fen: str, length: int, aim: Aim, new_solver: NewSolver) -> Iterator[tuple[str, ...]]:
    formula, plies = encode(fen, length, aim)
    shown = [each for ply in plies for each in ply.variables]
    with new_solver(formula) as solver:
        for model in solver.models(shown):
            yield tuple(ply.chosen(model).uci() for ply in plies)


def sequences_by_move(fen: str, depth: int, new_solver: NewSolver) -> Iterator[tuple[str, int]]:
    """Each concrete position is encoded afresh, which is far cheaper than a symbolic one."""

    def sequences(position: Position, depth: int) -> Iterator[tuple[Move, int]]:
        gates = Gates(Formula())
        ply = Ply(gates, position, TRUE, "ply")
        with new_solver(gates.formula) as solver:
            models = solver.models(ply.variables)
            moves = list(map(ply.chosen, models))
        for move in moves:
            if depth == 1:
                yield move, 1
            else:
                onward = sequences(position.after_move(gates, move), depth - 1)
                yield move, sum(count for _, count in onward)

    for move, count in sequences(Position.of(chess.Board(fen)), depth):
        yield move.uci(), count
