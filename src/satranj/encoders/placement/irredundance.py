"""Irredundance: each piece has a private square, which it alone occupies or attacks."""

from satranj.encoders.placement import independence
from satranj.encoders.placement.encoder import Encoder
from satranj.encoders.placement.pieces import Pieces, hilbert_order
from satranj.models.board import Squares
from satranj.models.placements import Irredundance


class IrredundanceEncoder(Encoder[Irredundance]):
    def constrain(self, pieces: Pieces, least: int, most: int) -> None:
        reach, formula = self.graph.reach, pieces.formula
        formula.rule("private squares")
        shared = {square: pieces.several_on(sorted(reach[square])) for square in pieces.on}
        for square, piece in pieces.on.items():
            formula.clause([-piece, *(-shared[private] for private in sorted(reach[square]))])
        if self.problem.dominating:
            pieces.cover_the_board()
        formula.rule("number of pieces")
        formula.between(least, most, pieces.among(hilbert_order(self.graph.board)))

    def first_bounds(self) -> tuple[int, Squares | None]:
        """Pieces that do not attack each other are each on a private square."""
        graph = self.graph
        peaceful = independence.greedy(graph, self.problem)
        if peaceful is not None and self.problem.dominating and graph.uncovered(peaceful):
            peaceful = None
        # Only one piece stands within reach of a private square.
        return len(graph.board) - min(map(len, graph.reach.values())) + 1, peaceful
