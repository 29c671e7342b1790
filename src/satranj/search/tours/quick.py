"""Ways to find one tour that are quick but prove nothing when they fail."""

import random
from collections.abc import Callable
from itertools import cycle, islice
from math import dist

from satranj.models.board import Square, Squares
from satranj.models.tour import Tour
from satranj.search.graph import Ends, Graph, leaper_steps

_ATTEMPTS = 24
# Backtracking settles a board this small sooner than a second attempt would.
_SMALL = 36
_ROTATIONS_PER_SQUARE = 40
_SHARE_OF_AIMED_ROTATIONS = 0.7
_REVERSALS_PER_SQUARE = 100
_MOST_REVERSALS = 500_000
_LONGEST_REVERSAL = 300


def quick_tour(
    problem: Tour, graph: Graph, ends: list[Ends], seed: int | None, poll: Callable[[], None]
) -> list[int] | None:
    board = problem.board
    is_four_wide = problem.is_plain and min(board.files, board.ranks) == 4
    attempts = 1 if len(board) <= _SMALL else _ATTEMPTS
    # Ends of low degree come first, and are the likeliest.
    start = 0 if seed is None else (seed + 1) * _ATTEMPTS
    for attempt, (first, last) in enumerate(islice(cycle(ends[:4]), attempts), start):
        poll()
        if is_four_wide:
            path = _in_two_halves(problem, graph, first, last, attempt)
        else:
            path = path_by_rotation(graph, board.squares, first, last, attempt)
        if path:
            return path
    return None


def stirred(problem: Tour, tour: Squares, chance: random.Random) -> Squares:
    """Another tour with the same ends: short stretches are reversed wherever the moves allow."""
    path, steps = list(tour), leaper_steps(problem.leaper)
    place = {square: at for at, square in enumerate(path)}
    for _ in range(min(_REVERSALS_PER_SQUARE * len(path), _MOST_REVERSALS)):
        at, (across, up) = chance.randrange(len(path)), chance.choice(steps)
        last = place.get((path[at][0] + across, path[at][1] + up), at)
        if at + 1 < last < min(at + _LONGEST_REVERSAL, len(path) - 1):
            first, after = path[at + 1], path[last + 1]
            if (after[0] - first[0], after[1] - first[1]) in steps:
                path[at + 1 : last + 1] = path[last:at:-1]
                place.update(zip(path[at + 1 : last + 1], range(at + 1, last + 1), strict=True))
    return tuple(path)


def _in_two_halves(
    problem: Tour, graph: Graph, first: int, last: int | None, seed: int
) -> list[int] | None:
    """Four wide, a tour takes the outer squares of one colour and the inner ones of the other,
    makes its only move between inner squares, and then takes the rest."""
    squares = problem.board.squares

    def half_of(square: Square) -> int:
        return (sum(square) + (square[problem.board.ranks == 4] in (1, 2))) % 2

    halves = [half_of(square) == half_of(squares[first]) for square in squares]
    bridges = [(a, b) for a, moves in enumerate(graph) for b in moves if halves[a] > halves[b]]
    leaving, arriving = bridges[seed % _ATTEMPTS * len(bridges) // _ATTEMPTS]
    before = _within(graph, squares, halves, leaving, first, seed)
    after = before and _within(graph, squares, halves, arriving, last, seed)
    return before[::-1] + after if before and after else None


def _within(
    graph: Graph, squares: Squares, halves: list[bool], first: int, last: int | None, seed: int
) -> list[int] | None:
    """A path through the half that holds `first`."""
    members = [square for square, half in enumerate(halves) if half == halves[first]]
    number = {square: index for index, square in enumerate(members)}
    if last is not None and last not in number:
        return None
    inner = [[number[move] for move in graph[square] if move in number] for square in members]
    places = tuple(squares[square] for square in members)
    ends = number[first], None if last is None else number[last]
    path = path_by_rotation(inner, places, *ends, seed)
    return path and [members[index] for index in path]


def path_by_rotation(
    graph: Graph, places: Squares, first: int, last: int | None, seed: int = 0
) -> list[int] | None:
    """Warnsdorff's rule, with Pósa's rotations when it is stuck."""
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
