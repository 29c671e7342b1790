"""The claims that there is no placement, or no tour, other than those listed."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from satranj.certificates.claim import Ask, Built
from satranj.encoders.boards import BoardEncoding
from satranj.encoders.tour import Graph
from satranj.logic.circuit import require_degree_two
from satranj.models.board import Squares, parse_square, square_name
from satranj.models.errors import CheckError
from satranj.models.placements import Placement
from satranj.models.stored import Json, texts, typed
from satranj.models.tour import Tour


def refuse_argument(advice: Json, least: int, most: int) -> None:
    raise CheckError("its counting argument is not of a kind that applies")


class NoPlacement(NamedTuple):
    name: str
    problem: Placement
    encode: Callable[[], BoardEncoding]
    listed: Collection[Squares] = ()
    """Closed under the problem's symmetries, and all of one size."""
    scores: tuple[int, int] = (0, 0)
    check_argument: Callable[[Json, int, int], None] = refuse_argument
    """Advice is a counting argument that no placement has such a score."""

    def build(self, ask: Ask) -> Built:
        if advice := ask(self):
            self.check_argument(advice, *self.scores)
            return Built(None)
        encoding = self.encode()
        for solution in sorted(self.listed):
            encoding.formula.clause(-literal for literal in encoding.chosen_by(solution))
        return Built(encoding.formula)


def advised_squares(names: object) -> Squares:
    return tuple(map(parse_square, texts(names, "a set of squares")))


class NoTour(NamedTuple):
    """Advice names `tight` sets, which need all their neighbours' moves, and `cuts` to be left."""

    name: str
    problem: Tour
    new_graph: Callable[[Tour], Graph]
    listed: Collection[Squares] = ()
    """With each open tour its reverse, where that is a solution too."""

    def build(self, ask: Ask) -> Built:
        graph = self.advised(ask(self))
        if graph is None:
            return Built(None)
        require_degree_two(graph.formula, graph.formula.circuits.pop())
        return Built(graph.formula)

    def advised(self, advice: Json) -> Graph | None:
        """None if a set of nodes needs more than it can get."""
        graph = self.new_graph(self.problem)
        numbers = {name: node for node, name in enumerate(self.node_names(graph))}
        for nodes in _node_sets(advice, "tight", numbers):
            if not _reserve_for(graph, nodes):
                return None
        for nodes in _node_sets(advice, "cuts", numbers):
            if not 0 < len(nodes) < len(numbers):
                raise CheckError("a cut-set must leave squares on both sides")
            edges = graph.edges.items()
            graph.formula.clause(edge for (a, b), edge in edges if (a in nodes) != (b in nodes))
        chosen_by = graph.encoding().chosen_by
        for moves in sorted({tuple(sorted(chosen_by(tour))) for tour in self.listed}):
            graph.formula.clause(-move for move in moves)
        return graph

    def node_names(self, graph: Graph) -> list[str]:
        squares = self.problem.board.squares
        extras = range(len(graph.colours) - len(squares))
        return [*map(square_name, squares), *(f"outside-{number + 1}" for number in extras)]


def _node_sets(advice: Json, kind: str, numbers: dict[str, int]) -> list[set[int]]:
    sets = [texts(names, kind) for names in typed(advice.get(kind, []), list, kind)]
    for name in (name for names in sets for name in names if name not in numbers):
        raise CheckError(f"{name!r} is not on the board")
    return [{numbers[name] for name in names} for names in sets]


def _reserve_for(graph: Graph, nodes: set[int]) -> bool:
    """Count the moves into `nodes`, from their side and from their neighbours'.

    If the two are equal, a neighbour that can spend all its moves there has none for elsewhere.
    """
    arcs = [(*ends, edge) for pair, edge in graph.optional.items() for ends in (pair, pair[::-1])]
    ways_in = Counter(tail for tail, head, _ in arcs if head in nodes)
    needed = sum(graph.wanted[node] for node in nodes)
    on_offer = sum(min(graph.wanted[node], ways) for node, ways in ways_in.items())
    if on_offer > needed:
        raise CheckError(f"a set that needs {needed} moves is not tight: it can get {on_offer}")
    for tail, head, edge in arcs:
        if head not in nodes and ways_in[tail] >= graph.wanted[tail]:
            graph.formula.clause([-edge])
    return on_offer == needed
