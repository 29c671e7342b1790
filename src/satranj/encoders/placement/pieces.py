"""The variables of a placement: one per square, and for a slider one per line as well."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from satranj.encoders.boards import ANTIDIAGONAL, DIAGONAL, FILE, RANK, Direction, leaps, lines
from satranj.logic.formula import Formula, Literal
from satranj.logic.gates import Gates
from satranj.models.board import Board, Leap, Square, Squares, read_leap, square_name
from satranj.models.placements import Placement
from satranj.models.request import Style

_SLIDES = {
    "queen": (RANK, FILE, DIAGONAL, ANTIDIAGONAL),
    "rook": (RANK, FILE),
    "bishop": (DIAGONAL, ANTIDIAGONAL),
}
Lines = dict[Squares, Literal]
"""True where the line holds a piece."""

_NAMES = {RANK: "rank", FILE: "file", DIAGONAL: "diagonal", ANTIDIAGONAL: "antidiagonal"}


class Graph:
    def __init__(self, problem: Placement) -> None:
        self.board = problem.board
        self.piece = problem.piece
        self.lines: dict[Direction, list[Squares]] = {
            direction: lines(self.board, direction) for direction in _SLIDES.get(self.piece, ())
        }
        self.leap: Leap | None = None
        if not self.lines and self.piece != "king":
            self.leap = (1, 1) if self.piece == "pawn" else read_leap(self.piece)

    @cached_property
    def cliques(self) -> list[Squares]:
        """Sets of squares that all attack each other. Together they hold every attack."""
        board = self.board
        if self.lines:
            return [line for parallel in self.lines.values() for line in parallel]
        if self.leap:
            return list(leaps(board, self.leap))
        corners = sorted({(f - x, r - y) for f, r in board.squares for x in (0, 1) for y in (0, 1)})
        return [
            tuple(
                (file + x, rank + y)
                for x in (0, 1)
                for y in (0, 1)
                if (file + x, rank + y) in board
            )
            for file, rank in corners
        ]

    @cached_property
    def reach(self) -> dict[Square, set[Square]]:
        """What a piece on each square occupies or attacks."""
        reach = {square: {square} for square in self.board.squares}
        for clique in self.cliques:
            for square in clique:
                reach[square].update(clique)
        return reach

    def uncovered(self, pieces: Iterable[Square]) -> set[Square]:
        return set(self.board.squares).difference(*(self.reach[piece] for piece in pieces))


def variables_of(formula: Formula, problem: Placement) -> dict[Square, Literal]:
    """One for each square, true where a piece stands."""
    formula.rule("squares")
    name = problem.piece if problem.piece.isalpha() else "leaper"
    on = formula.variables(name, problem.board.squares, square_name)
    for square in problem.placed:
        formula.clause([on[square]])
    for square in problem.forbidden:
        formula.clause([-on[square]])
    return on


class Pieces:
    def __init__(self, graph: Graph, problem: Placement, style: Style) -> None:
        self.style = style
        self.graph = graph
        self.formula = Formula()
        self.gates = Gates(self.formula)
        self.on = variables_of(self.formula, problem)
        self.formula.rule("occupied lines")
        self._lines_through: dict[Square, Lines] = defaultdict(dict)
        self._occupied: Lines = {}
        self.lines = {direction: self._occupied_lines(direction) for direction in graph.lines}

    def among(self, squares: Iterable[Square]) -> list[Literal]:
        return [self.on[square] for square in squares]

    def any_on(self, squares: Squares) -> Literal:
        return self._occupied.get(squares) or self.gates.any_of(self.among(squares))

    def covering(self, square: Square) -> list[Literal]:
        """One of these is true exactly when the square is occupied or attacked."""
        if self.lines:
            return list(self._lines_through[square].values())
        return self.among(sorted(self.graph.reach[square]))

    def guarding(self, square: Square) -> list[Literal]:
        """Given a piece on the square, one of these is true exactly when another attacks it."""
        if self.lines:
            return [self.several_on(line) for line in self._lines_through[square]]
        return self.among(sorted(self.graph.reach[square] - {square}))

    def several_on(self, squares: Iterable[Square]) -> Literal:
        return self.gates.count(self.among(squares), 2)[2]

    def none_attacks_another(self) -> None:
        self.formula.rule("independence")
        for clique in self.graph.cliques:
            self.formula.at_most(1, self.among(clique))

    def cover_the_board(self) -> None:
        self.formula.rule("cover")
        for square in self.on:
            self.formula.clause(self.covering(square))

    def _occupied_lines(self, direction: Direction) -> Lines:
        occupied = self.formula.variables(
            _NAMES[direction],
            self.graph.lines[direction],
            lambda line: f"{square_name(line[0])}-{square_name(line[-1])}",
        )
        for line, variable in occupied.items():
            self.formula.clause([-variable, *self.among(line)])
            for square in line:
                self.formula.clause((-self.on[square], variable))
                self._lines_through[square][line] = variable
        self._occupied |= occupied
        return occupied


def hilbert_order(board: Board) -> list[Square]:
    """Squares that are near each other on the board stay near each other in the list."""
    side = 1 << (max(board.files, board.ranks) - 1).bit_length()
    return sorted(board.squares, key=lambda square: _distance_along_curve(square, side))


def _distance_along_curve(square: Square, side: int) -> int:
    file, rank = square
    distance = 0
    while side := side // 2:
        (is_right, file), (is_top, rank) = divmod(file, side), divmod(rank, side)
        distance += side * side * (3 * is_right ^ is_top)
        if not is_top:
            file, rank = (side - 1 - rank, side - 1 - file) if is_right else (rank, file)
    return distance
