"""What the encoders of placements with a score have in common."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from satranj.encoders.encoding import Encoding, placement_encoding
from satranj.encoders.placement.graph import Graph
from satranj.encoders.placement.pieces import Pieces
from satranj.encoders.placement.symmetry import break_symmetry
from satranj.logic.formula import Formula, Literal
from satranj.models.board import Square, Squares
from satranj.models.placements import Extremal
from satranj.models.style import TUNED, Style

E = TypeVar("E", bound=Extremal)


class Encoder(ABC, Generic[E]):
    def __init__(self, problem: E, style: Style = TUNED) -> None:
        self.problem = problem
        self.graph = Graph(problem)
        self._style = style
        self._symmetries = [] if style.symmetry == "none" else problem.symmetries()

    @abstractmethod
    def constrain(self, pieces: Pieces, least: int, most: int) -> None:
        """Add the rules, and require a score from `least` to `most`."""

    @abstractmethod
    def first_bounds(self) -> tuple[int, Squares | None]:
        """Where optimising starts: a score that nothing beats, and perhaps a greedy solution."""

    def score(self, squares: Squares) -> int:
        return len(squares)

    def penalty(self, pieces: Pieces, square: Square) -> Literal:
        """True where the square makes the score worse."""
        return -pieces.on[square] if self.problem.maximises else pieces.on[square]

    def encode(self, least: int, most: int) -> Encoding:
        """The placements whose score is from `least` to `most`."""
        pieces = self._constrained(least, most)
        return placement_encoding(pieces.formula, pieces.on, self._symmetries)

    def optimisation(self) -> Formula:
        """Any score. The penalty is that score if it is minimised, and else the squares less it."""
        pieces = self._constrained(0, len(self.problem.board))
        pieces.formula.rule("objective")
        pieces.formula.penalties = [self.penalty(pieces, square) for square in pieces.on]
        return pieces.formula

    def _constrained(self, least: int, most: int) -> Pieces:
        pieces = Pieces(self.graph, self.problem, self._style)
        self.constrain(pieces, least, most)
        break_symmetry(pieces, self._symmetries)
        return pieces
