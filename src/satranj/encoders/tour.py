"""A leaper's tours. One variable per move, true where the tour uses it, in one circuit.

An open tour is closed through a short chain of extra nodes, which joins its two ends.
"""

from itertools import pairwise

from satranj.encoders.boards import BoardEncoding, leaps, sides
from satranj.encoders.flow import Edge, is_connected, unusable_edges
from satranj.logic.circuit import cycles, moduli
from satranj.logic.formula import FALSE, TRUE, Formula, Literal, Model
from satranj.logic.gates import Gates
from satranj.models.board import Square, Squares, square_name
from satranj.models.tour import Tour


class Graph:
    """The squares and the extra nodes, as a circuit that no counting argument has yet pruned."""

    def __init__(self, problem: Tour) -> None:
        self.problem = problem
        squares = problem.board.squares
        self._node = {square: index for index, square in enumerate(squares)}
        self.colours = sides(squares, problem.leaper)
        pairs = leaps(problem.board, problem.leaper)
        moves = [(self._node[one], self._node[other]) for one, other in pairs]
        joins: list[Edge] = []
        if not problem.closed:
            chain, joins = self._join_the_ends()
            self.colours += chain
        self.formula = Formula()
        self.formula.rule("moves")
        self.moves = self.formula.variables("move", moves, self._label)
        self.optional = self.moves | self.formula.variables("end", joins, self._label)
        links = dict.fromkeys(pairwise(range(len(squares), len(self.colours))), TRUE)
        self.edges = self.optional | links
        self.formula.circuit(len(self.colours), self.edges)
        self.wanted = [2] * len(self.colours)
        """How many optional edges each node takes."""
        for node in (node for link in links for node in link):
            self.wanted[node] -= 1

    def encoding(self, obstacle: str | None = None) -> BoardEncoding:
        shown = list(self.moves.values())
        return BoardEncoding(self.formula, shown, self._decode, self._moves_of, obstacle)

    def name_the_ends(self) -> list[Literal]:
        """The moves do not say which way an open tour runs. Returns the variables that do."""
        problem, squares = self.problem, self.problem.board.squares
        if problem.closed:
            return []
        self.formula.rule("first and last squares")
        gates, extras = Gates(self.formula), (len(squares), len(self.colours) - 1)
        is_reversed = self.formula.variable() if self._fixes_the_direction() else FALSE

        def ends(name: str, usual: int, other: int) -> list[Literal]:
            is_end = {
                square: gates.either(
                    gates.both(self.optional.get((node, usual), FALSE), -is_reversed),
                    gates.both(self.optional.get((node, other), FALSE), is_reversed),
                )
                for square, node in self._node.items()
            }
            variables = self.formula.variables(name, is_end, square_name)
            for square, variable in variables.items():
                gates.equate(variable, is_end[square])
            return list(variables.values())

        first = ends("first", *extras)
        ends("last", *reversed(extras))
        return first

    def _fixes_the_direction(self) -> bool:
        """With an even number of squares, the circuit always begins on the same colour."""
        problem = self.problem
        return len(problem.board) % 2 == 0 and not (problem.first or problem.last)

    def _join_the_ends(self) -> tuple[list[int], list[Edge]]:
        """The colours of the extra nodes, and their edges. Colours still alternate along them."""
        problem, colours, squares = self.problem, self.colours, self.problem.board.squares
        odd = len(squares) % 2
        if odd:
            first_colour = int(2 * sum(colours) > len(squares))
        elif problem.first:
            first_colour = colours[squares.index(problem.first)]
        else:
            first_colour = 1 - colours[squares.index(problem.last)] if problem.last else 0
        chain = [(first_colour + 1 + step) % 2 for step in range(2 + odd)]
        extra = range(len(squares), len(squares) + len(chain))
        edges = []
        for fixed, end in ((problem.first, 0), (problem.last, -1)):
            edges += [
                (node, extra[end])
                for node, square in enumerate(squares)
                if colours[node] != chain[end] and fixed in (None, square)
            ]
        return chain, edges

    def _label(self, edge: Edge) -> str:
        squares = self.problem.board.squares
        return "-".join(square_name(squares[n]) if n < len(squares) else "outside" for n in edge)

    def _moves_of(self, path: Squares) -> list[Literal]:
        nodes = [self._node[square] for square in path + path[: self.problem.closed]]
        return [self.moves[min(step), max(step)] for step in pairwise(nodes)]

    def _decode(self, model: Model) -> list[list[Square]]:
        problem, squares = self.problem, self.problem.board.squares
        (cycle,) = cycles(len(self.colours), model.chosen(self.edges))
        if problem.closed:
            return [[squares[node] for node in cycle]]
        outside = cycle.index(len(squares))
        path = [squares[n] for n in cycle[outside:] + cycle[:outside] if n < len(squares)]
        return [
            way
            for way in (path, path[::-1])
            if problem.first in (None, way[0]) and problem.last in (None, way[-1])
        ]


class PlainGraph(Graph):
    """It takes nothing from the colours: an open tour may begin and end on any squares."""

    def _fixes_the_direction(self) -> bool:
        return False

    def _join_the_ends(self) -> tuple[list[int], list[Edge]]:
        problem, squares = self.problem, self.problem.board.squares
        return [0, 1], [
            (node, extra)
            for extra, fixed in enumerate((problem.first, problem.last), len(squares))
            for node, square in enumerate(squares)
            if fixed in (None, square)
        ]


def encode(graph: Graph) -> BoardEncoding:
    graph.formula.rule("counting arguments")
    if is_connected(len(graph.problem.board), graph.moves):
        obstacle = _prune_by_flow(graph)
    else:
        obstacle = "some squares are unreachable from others"
    if obstacle:
        graph.formula.clause(())
    return graph.encoding(obstacle)


def estimate_clauses(problem: Tour) -> int:
    """Of an export: eight arcs leave a square, with a clause for each remainder and a few more."""
    squares = len(problem.board)
    return squares * (11 * sum(moduli(squares)) + 90)


def _prune_by_flow(graph: Graph) -> str | None:
    """Clause learning cannot count, so rule out what no choice of two edges per node includes."""
    colours = graph.colours
    is_balanced = 2 * sum(colours) == len(colours)
    unusable = unusable_edges(colours, graph.wanted, [*graph.optional]) if is_balanced else None
    if unusable is None:
        return "no set of moves enters and leaves every square once"
    if not is_connected(len(colours), graph.edges.keys() - unusable):
        return "the moves that a tour could use do not join up all the squares"
    for edge in unusable:
        graph.formula.clause([-graph.edges[edge]])
    return None
