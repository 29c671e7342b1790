"""Backtracking for tours in Python, for installs without the kernel."""

from collections.abc import Iterator

from satranj.search.graph import Graph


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
