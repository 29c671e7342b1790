"""The search engine for tours: short arguments, quick constructions, and then backtracking."""

from collections.abc import Iterator
from random import Random

from satranj.models.findings import Finding, Obstacle, Solution
from satranj.models.request import Request
from satranj.models.tour import Tour
from satranj.parallel.resources import Resources
from satranj.search import has_kernel
from satranj.search.graph import Ends, Graph, piece_graph, renumberings
from satranj.search.tours import blocks
from satranj.search.tours.obstacles import obstacle, shade
from satranj.search.tours.quick import quick_tour, stirred

_ANYWHERE = -1
# With a seed, a larger rectangle starts from the usual construction, since a walk may not end.
_MOST_SQUARES_OF_A_RANDOM_WALK = 400


def search(problem: Tour, request: Request, resources: Resources) -> Iterator[Finding]:
    board, wants_one = problem.board, not request.wants_every
    if reason := obstacle(problem):
        yield Obstacle(reason)
        return
    seed = request.seed
    is_built = wants_one and (seed is None or len(board) > _MOST_SQUARES_OF_A_RANDOM_WALK)
    if is_built and blocks.applies(problem) and (tour := blocks.tour_by_blocks(problem)):
        yield Solution(tour if seed is None else stirred(problem, tour, Random(seed)))
        return
    graph = piece_graph(board, problem.leaper)
    ends = _possible_ends(problem, graph)
    tried_first = ends
    if seed is not None:
        chance = Random(seed)
        tried_first = [*chance.sample(ends, min(2, len(ends))), *ends]
        graph = [chance.sample(moves, len(moves)) for moves in graph]
    if wants_one and (path := quick_tour(problem, graph, tried_first, seed, resources.poll)):
        yield Solution(tuple(board.squares[number] for number in path))
    elif has_kernel():
        yield from _natively(problem, request, resources, graph, ends)
    else:
        for first, last in ends:
            for path in paths(graph, first, last):
                # Each cycle is met once in either direction.
                if not problem.closed or path[1] < path[-1]:
                    yield Solution(tuple(board.squares[number] for number in path))


def _possible_ends(problem: Tour, graph: Graph) -> list[Ends]:
    """Those that the colours allow, starting with the square that has the fewest moves."""
    squares = problem.board.squares
    shades = [shade(problem, square) for square in squares]
    surplus = sum(shades)
    by_degree = sorted(range(len(graph)), key=lambda square: len(graph[square]))
    if problem.closed:
        first = by_degree[0]
        return [(first, last) for last in graph[first][::-1]] if surplus == 0 else []
    last = squares.index(problem.last) if problem.last else None
    return [
        (first, last)
        for first in ([squares.index(problem.first)] if problem.first else by_degree)
        if (
            surplus in (0, shades[first])
            if last is None
            else shades[first] + shades[last] == 2 * surplus
        )
    ]


def _natively(
    problem: Tour, request: Request, resources: Resources, graph: Graph, ends: list[Ends]
) -> Iterator[Finding]:
    from satranj.search.subtrees import search_natively

    # Equally many open tours start on a square and on each of its images.
    is_folded = (request.counts_only or not request.wants_every) and not problem.closed
    symmetries = renumberings(problem.board, problem.symmetries() if is_folded else ())
    weighted = []
    for first, last in ends:
        images = {first, *(image[first] for image in symmetries)}
        if first == min(images):
            weighted.append((first, _ANYWHERE if last is None else last, len(images)))
    arguments = graph, weighted, problem.closed
    return search_natively(
        problem,
        request,
        resources,
        "tours",
        *arguments,
        shape="CYCLE" if problem.closed else "PATH",
    )


def paths(graph: Graph, first: int, last: int | None) -> Iterator[list[int]]:
    """In Warnsdorff's order, with dead ends pruned."""
    path: list[int] = []
    visited = [False] * len(graph)
    exits = [len(neighbours) for neighbours in graph]

    def visit(square: int, last: int | None) -> Iterator[tuple[int, int | None]]:
        """Stand on `square` and offer each next step, with the last square that it implies."""
        path.append(square)
        visited[square] = True
        free = [step for step in graph[square] if not visited[step]]
        for step in free:
            exits[step] -= 1
        dead_ends = {step for step in free if exits[step] < 2}
        for step in sorted(free, key=exits.__getitem__) if square != last else ():
            # A dead end that is not entered now can only be the last square.
            must_end = dead_ends - {step} | ({last} if last is not None else set())
            if len(must_end) <= 1 and all(exits[end] or end == step for end in must_end):
                yield step, next(iter(must_end), None)
        for step in free:
            exits[step] += 1
        visited[path.pop()] = False

    if len(graph) == 1:
        yield [first]
    # An explicit stack, since a path can be longer than Python's recursion goes.
    stack = [visit(first, last)]
    while stack:
        step = next(stack[-1], None)
        if step is None:
            stack.pop()
        elif len(path) + 1 == len(graph):
            yield [*path, step[0]]
        else:
            stack.append(visit(*step))
