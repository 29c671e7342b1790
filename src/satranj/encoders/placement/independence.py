"""Independence: no piece attacks another.

The free squares are split into cliques, each good for one piece, and occupied cliques are counted
in place of pieces. Where the split is the smallest possible, that leaves no pigeonhole to refute.
"""

from collections import defaultdict
from collections.abc import Hashable

from satranj.encoders.boards import ANTIDIAGONAL, DIAGONAL, FILE, RANK, Direction, sides
from satranj.encoders.flow import matching_and_cover
from satranj.encoders.placement.encoder import Encoder
from satranj.encoders.placement.pieces import Graph, Pieces
from satranj.logic.formula import TRUE
from satranj.models.board import Square, Squares
from satranj.models.placements import Independence, Placement

Labels = dict[Square, Hashable]
"""Squares with the same label form a clique."""


class IndependenceEncoder(Encoder[Independence]):
    comments = ("it counts occupied cliques in place of pieces, which builds in an upper bound",)

    def constrain(self, pieces: Pieces, least: int, most: int) -> None:
        pieces.none_attacks_another()
        pieces.formula.rule("number of pieces")
        if pieces.style.is_plain:
            pieces.formula.between(least, most, pieces.on.values())
            return
        for cliques in splits(self.graph, self.problem):
            placed = [TRUE] * len(self.problem.placed)
            pieces.formula.between(least, most, [*placed, *map(pieces.any_on, cliques)])

    def first_bounds(self) -> tuple[int, Squares | None]:
        upper = len(self.problem.placed) + min(map(len, splits(self.graph, self.problem)))
        return upper, greedy(self.graph, self.problem)


def greedy(graph: Graph, problem: Placement) -> Squares | None:
    """None if the placed pieces attack each other."""
    if any(len(graph.reach[piece].intersection(problem.placed)) > 1 for piece in problem.placed):
        return None
    chosen = list(problem.placed)
    free = set(_free_squares(graph, problem))
    for square in sorted(free):
        if square in free:
            chosen.append(square)
            free -= graph.reach[square]
    return tuple(chosen)


def _free_squares(graph: Graph, problem: Placement) -> Squares:
    return tuple(sorted(graph.uncovered(problem.placed).difference(problem.forbidden)))


def splits(graph: Graph, problem: Independence) -> list[list[Squares]]:
    """Ways to split the free squares into few cliques."""
    free = _free_squares(graph, problem)
    if graph.leap:
        labellings = [matched_pairs(graph, free)]
    elif graph.piece == "king":
        labellings = [min(_blocks(free), key=lambda labels: len(set(labels.values())))]
    elif graph.piece == "bishop":
        labellings = [_fewest_lines(graph, free, DIAGONAL, ANTIDIAGONAL)]
    else:
        # With as many pieces as lines, each way round says that every line is occupied.
        labellings = [_fewest_lines(graph, free, *ways) for ways in ((RANK, FILE), (FILE, RANK))]
    return list(map(groups, labellings))


def groups(labels: Labels) -> list[Squares]:
    members = defaultdict(list)
    for square, label in labels.items():
        members[label].append(square)
    return list(map(tuple, members.values()))


def _blocks(free: Squares) -> list[Labels]:
    """The four ways to tile with 2x2 blocks."""
    return [
        {(file, rank): ((file + across) // 2, (rank + up) // 2) for file, rank in free}
        for across in (0, 1)
        for up in (0, 1)
    ]


def matched_pairs(graph: Graph, free: Squares) -> Labels:
    """A leaper's graph is bipartite, so a maximum matching gives its independence number."""
    assert graph.leap
    node = {square: index for index, square in enumerate(free)}
    edges = [
        (node[one], node[other]) for one, other in graph.cliques if {one, other} <= node.keys()
    ]
    matching, _ = matching_and_cover(sides(free, graph.leap), edges)
    labels: Labels = {square: square for square in free}
    return labels | {free[one]: free[other] for one, other in matching}


def _fewest_lines(graph: Graph, free: Squares, *directions: Direction) -> Labels:
    """Squares are the edges between crossing lines, so a vertex cover is the best split."""
    lines = [(side, line) for side, way in enumerate(directions) for line in graph.lines[way]]
    through = defaultdict(list)
    for node, (_, line) in enumerate(lines):
        for square in line:
            through[square].append(node)
    edges = [(through[square][0], through[square][1]) for square in free]
    _, cover = matching_and_cover([side for side, _ in lines], edges)
    return {square: min(cover.intersection(through[square])) for square in free}
