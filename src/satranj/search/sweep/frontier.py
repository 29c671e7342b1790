"""The order in which a sweep passes the squares, and the slots that they hold meanwhile."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from satranj.models.board import Board, Square
from satranj.search import _native
from satranj.search.graph import Graph

Counts = dict[int, int]
"""How many solutions have each score. A tour scores 0."""

Orbit = tuple[int, ...]
"""Squares that a symmetry maps onto each other, each followed by its image."""


class Pass(NamedTuple):
    """One sweep of the board, ready to run."""

    steps: int
    run: Callable[[_native.Sweep], Counts]


class Method(NamedTuple):
    """How one kind of problem is swept."""

    passes: Callable[[Any, Sequence[int]], list[Pass]]
    """Takes a problem, and the image of each square under a symmetry."""
    slots: Callable[[Any], int]
    most_slots: int
    most_slots_to_recount: int
    """About as wide a frontier as a count in Python can follow."""


def whole_number(words: Sequence[int]) -> int:
    return sum(word << 64 * place for place, word in enumerate(words))


def best_order(board: Board, graph: Graph, along_diagonals: bool = False) -> list[int]:
    """By files or by ranks, whichever keeps the frontier narrower. One component at a time."""
    component = _components(graph)

    def order(key: Callable[[Square], Square]) -> list[int]:
        return sorted(range(len(graph)), key=lambda at: (component[at], key(board.squares[at])))

    if along_diagonals:
        return order(lambda square: (sum(square), square[0]))
    orders = order(lambda square: square), order(lambda square: (square[1], square[0]))
    return min(orders, key=lambda each: sum(2**width for width in _widths(graph, each)))


def _components(graph: Graph) -> dict[int, int]:
    """For each square, the first that is connected to it."""
    first: dict[int, int] = {}
    for origin in range(len(graph)):
        waiting = [origin]
        while waiting:
            if (square := waiting.pop()) not in first:
                first[square] = origin
                waiting += graph[square]
    return first


def _widths(graph: Graph, order: list[int]) -> Iterator[int]:
    """After each step, how many squares ahead have a neighbour behind."""
    step_of = {square: step for step, square in enumerate(order)}
    change = [0] * len(order)
    for square, step in step_of.items():
        change[min(step_of[other] for other in (square, *graph[square]))] += 1
        change[step] -= 1
    return accumulate(change)


def orbits(image: Sequence[int], order: list[int]) -> list[Orbit]:
    """Of the symmetry that maps each square to its `image`, as the order first meets them."""
    found: list[Orbit] = []
    seen: set[int] = set()
    for square in order:
        if square not in seen:
            orbit = [square]
            while image[orbit[-1]] != square:
                orbit.append(image[orbit[-1]])
            seen.update(orbit)
            found.append(tuple(orbit))
    return found


class Slots:
    """Gives each vertex a place in the state when it is first named, until it is released."""

    def __init__(self) -> None:
        self.held: dict[int, int] = {}
        self._free: list[int] = []

    def __getitem__(self, vertex: int) -> int:
        if vertex not in self.held:
            self.held[vertex] = self._free.pop() if self._free else len(self.held)
        return self.held[vertex]

    def __len__(self) -> int:
        """The most that were ever held."""
        return len(self.held) + len(self._free)

    def release(self, vertex: int) -> int:
        self._free.append(self[vertex])
        return self.held.pop(vertex)
