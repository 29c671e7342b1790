"""A quick try for one Hamiltonian path: Warnsdorff's rule, with Pósa's rotations when stuck.

Failure proves nothing, so an exhaustive search must follow it.
"""

import random
from math import dist

from satranj.models.board import Squares
from satranj.search.graph import Graph

_ROTATIONS_PER_SQUARE = 40
_SHARE_OF_AIMED_ROTATIONS = 0.7


def path_by_rotation(
    graph: Graph, places: Squares, first: int, last: int | None, seed: int = 0
) -> list[int] | None:
    if first == last:
        return None
    chance = random.Random(seed)
    centre = [sum(coordinates) / len(places) for coordinates in zip(*places, strict=True)]
    path = [first]
    unvisited = set(range(len(graph))) - {first, last}

    def urgency(square: int) -> tuple[int, float]:
        # The far squares first; but a second attempt has to differ from the first.
        tie_break = chance.random() if seed else -dist(places[square], centre)
        return len(unvisited.intersection(graph[square])), tie_break

    for _ in range(_ROTATIONS_PER_SQUARE * len(graph)):
        while steps := unvisited.intersection(graph[path[-1]]):
            path.append(min(steps, key=urgency))
            unvisited.remove(path[-1])
        if unvisited:
            goal = min(unvisited)
        elif last is None:
            return path
        elif last in graph[path[-1]]:
            return [*path, last]
        else:
            goal = last
        # Link the end to an earlier square; the square after that one becomes the new end.
        cuts = [path.index(pivot) + 1 for pivot in graph[path[-1]] if pivot != last]
        if not (cuts := [cut for cut in cuts if cut < len(path) - 1]):
            return None
        if chance.random() < _SHARE_OF_AIMED_ROTATIONS:
            cut = min((dist(places[path[cut]], places[goal]), cut) for cut in cuts)[1]
        else:
            cut = chance.choice(cuts)
        path[cut:] = reversed(path[cut:])
    return None
