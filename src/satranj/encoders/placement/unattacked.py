"""Unattacked squares: a fixed number of pieces leave many squares uncovered."""

from satranj.encoders.placement.encoder import Encoder
from satranj.encoders.placement.pieces import Pieces, hilbert_order
from satranj.logic.formula import Literal
from satranj.models.board import Square, Squares
from satranj.models.placements import Unattacked


class UnattackedEncoder(Encoder[Unattacked]):
    def constrain(self, pieces: Pieces, least: int, most: int) -> None:
        number, order = self.problem.piece_count, hilbert_order(self.problem.board)
        assert number is not None
        pieces.formula.rule("number of pieces")
        pieces.formula.between(number, number, pieces.among(order))
        pieces.formula.rule("unattacked squares")
        pieces.formula.between(least, most, [-self.penalty(pieces, square) for square in order])

    def score(self, squares: Squares) -> int:
        return len(self.graph.uncovered(squares))

    def penalty(self, pieces: Pieces, square: Square) -> Literal:
        return pieces.gates.any_of(pieces.covering(square))

    def first_bounds(self) -> tuple[int, Squares | None]:
        graph, number, chosen = self.graph, self.problem.piece_count, list(self.problem.placed)
        assert number is not None
        safe = graph.uncovered(chosen)
        allowed = sorted(graph.reach.keys() - chosen - set(self.problem.forbidden))
        narrowest = min(map(len, graph.reach.values())) if number else 0
        upper = min(len(safe), len(graph.board) - max(number, narrowest))
        if not 0 <= number - len(chosen) <= len(allowed):
            return upper, None
        loss = {square: len(reach & safe) for square, reach in graph.reach.items()}
        while len(chosen) < number:
            chosen.append(piece := min(allowed, key=loss.__getitem__))
            allowed.remove(piece)
            for square in graph.reach[piece] & safe:
                safe.remove(square)
                for other in graph.reach[square]:
                    loss[other] -= 1
        return upper, tuple(chosen)
