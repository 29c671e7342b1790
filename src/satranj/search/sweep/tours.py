"""Tours as the Hamiltonian cycles of a multigraph, which the kernel counts.

A path becomes a cycle through one more vertex, outside the board. A tour that a symmetry maps onto
itself is a path or a cycle in the graph of that symmetry's orbits.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from satranj.models.tour import Tour
from satranj.search import _native
from satranj.search.graph import Graph, piece_graph
from satranj.search.sweep.frontier import (
    Method,
    Orbit,
    Pass,
    Slots,
    best_order,
    orbits,
    whole_number,
)
from satranj.search.tours.obstacles import obstacle

_OUTSIDE = -1


class _Edge(NamedTuple):
    one: int
    other: int
    is_marked: bool = False


class _Cycles(NamedTuple):
    order: list[int]
    edges: list[_Edge]
    odd_only: bool = False
    """Only cycles with an odd number of marked edges count."""
    tours_each: int = 1


def slots(problem: Tour) -> int:
    """The width of its frontier."""
    graph = piece_graph(problem.board, problem.leaper)
    return _steps(_all_tours(problem, graph, best_order(problem.board, graph)))[0]


def passes(problem: Tour, image: Sequence[int]) -> list[Pass]:
    """Together they count the tours that are their own `image`."""
    if obstacle(problem):
        return []
    graph = piece_graph(problem.board, problem.leaper)
    order = best_order(problem.board, graph)
    if len(graph) == 1:
        return [Pass(1, lambda _: {0: 1})]
    if all(square == image[square] for square in order):
        return [_pass(_all_tours(problem, graph, order))]
    # An open tour has a direction, so it is its own image only if every square is.
    return _symmetric_tours(graph, orbits(image, order)) if problem.closed else []


def _all_tours(problem: Tour, graph: Graph, order: list[int]) -> _Cycles:
    edges = [_Edge(one, other) for one in order for other in graph[one] if one < other]
    if problem.closed:
        return _Cycles(order, edges)
    ends = [problem.board.squares.index(end) for end in (problem.first, problem.last) if end]
    others = [square for square in order if square not in ends]
    return _paths(order, edges, ends, others)._replace(tours_each=1 if ends else 2)


def _paths(order: list[int], edges: list[_Edge], ends: list[int], others: list[int]) -> _Cycles:
    """Each of `ends` is an end, and any remaining end is one of the `others`."""
    if len(ends) == 1:
        # A further vertex with only two edges forces both of them.
        link, at = _OUTSIDE - 1, order.index(ends[0])
        order = [*order[:at], link, *order[at:]]
        edges, ends = [*edges, _Edge(link, ends[0])], [link]
    ends = ends if len(ends) == 2 else [*ends, *others]
    return _Cycles([*order, _OUTSIDE], [*edges, *(_Edge(end, _OUTSIDE) for end in ends)])


def _symmetric_tours(graph: Graph, folded: list[Orbit]) -> list[Pass]:
    """The symmetry either turns such a cycle along itself, or reflects it."""
    order = list(range(len(folded)))
    place = {square: (at, turns) for at in order for turns, square in enumerate(folded[at])}
    # Of each orbit's edges, its first square's stand for all. A fixed square's come in pairs.
    edges = [
        _Edge(at, place[other][0], place[other][1] % 2 == 1)
        for at in order
        for other in graph[folded[at][0]]
        if at < place[other][0] and (folded[at][1:] or not place[other][1])
    ]
    fixed = [at for at in order if not folded[at][1:]]
    joined = [at for at in order if folded[at][1:] and folded[at][1] in graph[folded[at][0]]]
    if len(folded) == 1:
        return [Pass(1, lambda _: {0: len(joined)})]
    # A cycle of orbits unfolds into one tour only if going round it turns an odd number of times.
    found = [] if fixed else [_Cycles(order, edges, odd_only=True)]
    # A reflected cycle meets its axis twice: in a fixed square, or on a move to a square's image.
    if max(map(len, folded)) == 2 and len(fixed) <= 2:
        found.append(_paths(order, [_Edge(*edge[:2]) for edge in edges], fixed, joined))
    return list(map(_pass, found))


def _pass(cycles: _Cycles) -> Pass:
    width, steps = _steps(cycles)

    def run(sweep: _native.Sweep) -> dict[int, int]:
        return {0: cycles.tours_each * whole_number(sweep.cycles(width, steps, cycles.odd_only))}

    return Pass(len(steps), run)


def _steps(cycles: _Cycles) -> tuple[int, list[_native.TourStep]]:
    step_of = {vertex: step for step, vertex in enumerate(cycles.order)}
    onward: dict[int, list[tuple[int, bool]]] = {vertex: [] for vertex in cycles.order}
    for one, other, is_marked in cycles.edges:
        earlier, later = sorted((one, other), key=step_of.__getitem__)
        onward[earlier].append((later, is_marked))
    edges_left = Counter(vertex for edge in cycles.edges for vertex in edge[:2])
    slot, steps = Slots(), []

    def with_edges_left(vertices: Iterable[int], number: int) -> list[int]:
        return [slot[vertex] for vertex in vertices if edges_left[vertex] == number]

    for step, vertex in enumerate(cycles.order, 1):
        own = slot.release(vertex)
        neighbours = [later for later, _ in onward[vertex]]
        edges = [_native.Edge(slot[later], is_marked) for later, is_marked in onward[vertex]]
        edges_left.subtract(neighbours)
        has_met_all = len(slot.held) == len(cycles.order) - step
        steps.append(
            _native.TourStep(
                own,
                edges,
                exhausted=with_edges_left(neighbours, 0),
                nearly_exhausted=with_edges_left(neighbours, 1),
                rest=list(slot.held.values()) if has_met_all else None,
            )
        )
    return len(slot), steps


METHOD = Method(passes, slots, _native.MOST_TOUR_SLOTS, most_slots_to_recount=11)
