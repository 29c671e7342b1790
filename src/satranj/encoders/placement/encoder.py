"""What the encoders of placements with a score have in common, and how they break symmetry."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from satranj.encoders.boards import FILE, RANK, BoardEncoding, placement_encoding
from satranj.encoders.placement.pieces import Graph, Pieces
from satranj.logic.formula import Literal
from satranj.logic.gates import Gates
from satranj.models.board import Square, Squares, Symmetry
from satranj.models.placements import Extremal
from satranj.models.request import TUNED, Style

E = TypeVar("E", bound=Extremal)


class Encoder(ABC, Generic[E]):
    comments: ClassVar[Sequence[str]] = ()
    """For an export: what it adds to the definition, unless the style is plain."""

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

    def encode(self, least: int, most: int) -> BoardEncoding:
        """The placements whose score is from `least` to `most`."""
        pieces = self._constrained(least, most)
        return placement_encoding(pieces.formula, pieces.on, self._symmetries)

    def optimisation(self) -> BoardEncoding:
        """Any score. The penalty is that score if it is minimised, and else the squares less it."""
        pieces = self._constrained(0, len(self.problem.board))
        pieces.formula.rule("objective")
        pieces.formula.penalties = [self.penalty(pieces, square) for square in pieces.on]
        return placement_encoding(pieces.formula, pieces.on, self._symmetries)

    def _constrained(self, least: int, most: int) -> Pieces:
        pieces = Pieces(self.graph, self.problem, self._style)
        self.constrain(pieces, least, most)
        break_symmetry(pieces, self._symmetries)
        return pieces


def break_symmetry(pieces: Pieces, symmetries: list[Symmetry]) -> None:
    """Of a placement's images, keep those that read greatest (lex-leader).

    It reads the occupied ranks and files of queens and rooks, outermost first, or else the squares.
    """
    if RANK in pieces.lines and pieces.style.symmetry != "squares":
        pieces.formula.rule("symmetry")
        _by_ranks_and_files(pieces, symmetries)
    else:
        break_by_squares(pieces.gates, pieces.on, symmetries)


def break_by_squares(
    gates: Gates, on: Mapping[Square, Literal], symmetries: list[Symmetry]
) -> None:
    gates.formula.rule("symmetry")
    for symmetry in symmetries:
        gates.lexicographically_at_least([*on.values()], [on[symmetry(square)] for square in on])


def _by_ranks_and_files(pieces: Pieces, symmetries: list[Symmetry]) -> None:
    board = pieces.graph.board
    occupied: dict[tuple[int, frozenset[Square]], Literal] = {
        (is_file, frozenset(line)): variable
        for is_file, direction in enumerate((RANK, FILE))
        for line, variable in pieces.lines[direction].items()
    }

    def distance_from_edge(key: tuple[int, frozenset[Square]]) -> int:
        is_file, line = key
        file, rank = min(line)
        return min(file, board.files - 1 - file) if is_file else min(rank, board.ranks - 1 - rank)

    order = sorted(occupied, key=distance_from_edge)
    # Splitting in the same order lets the constraint cut whole cubes away.
    pieces.formula.balanced = [occupied[key] for key in order]
    for symmetry in symmetries:
        image = [
            occupied[is_file ^ symmetry.transpose, frozenset(map(symmetry, line))]
            for is_file, line in order
        ]
        pieces.gates.lexicographically_at_least([occupied[key] for key in order], image)
