"""The search engine for n queens: the construction, the kernel, or backtracking in Python."""

import random
from collections.abc import Callable, Iterator

from satranj.models.board import Squares
from satranj.models.findings import Finding, Solution
from satranj.models.placements import Queens
from satranj.models.request import Request
from satranj.parallel.resources import Resources
from satranj.search import has_kernel
from satranj.search.graph import renumberings
from satranj.search.placements import closed_forms

Free = dict[int, int]
"""For each file without a queen, a bit per rank that nothing attacks."""

MOST_NATIVE = 32
_MOST_SEARCHED_WITH_A_SEED = 100
_SWAPS_PER_QUEEN = 300
_MOST_SWAPS = 300_000


class _OutOfStepsError(Exception):
    pass


def search(problem: Queens, request: Request, resources: Resources) -> Iterator[Finding]:
    seed = request.seed
    is_built = problem.n > (3 if seed is None else _MOST_SEARCHED_WITH_A_SEED)
    if not request.wants_every and problem.is_plain and is_built:
        queens = tuple(closed_forms.queens(problem.n))
        yield Solution(queens if seed is None else _stirred(queens, seed))
        return
    free = dict.fromkeys(range(problem.n), (1 << problem.n) - 1)
    for file, rank in problem.placed:
        free = _beside(free, file, rank) | {file: free[file] & 1 << rank}
    for file, rank in problem.forbidden:
        free[file] &= ~(1 << rank)
    if not request.wants_every:
        found = _first_with_restarts(free, seed or 0, resources.poll)
        yield from map(Solution, filter(None, [found]))
    elif problem.n <= MOST_NATIVE and has_kernel():
        from satranj.search.subtrees import search_natively

        symmetries = problem.symmetries()
        folded = renumberings(problem.board, symmetries if request.counts_only else symmetries[:1])
        allowed = [free[file] for file in range(problem.n)]
        yield from search_natively(problem, request, resources, "queens", allowed, folded)
    else:
        yield from map(Solution, _placements(free, (), _ranks))


def _beside(free: Free, file: int, rank: int) -> Free:
    """What a queen leaves free on the other files."""
    queen = 1 << rank
    return {
        other: ranks & ~(queen | queen << abs(other - file) | queen >> abs(other - file))
        for other, ranks in free.items()
        if other != file
    }


def _placements(
    free: Free, placed: Squares, order: Callable[[int], list[int]]
) -> Iterator[Squares]:
    """Fills first the file that has the fewest free squares."""
    if not free:
        yield placed
        return
    file = min(free, key=lambda file: free[file].bit_count())
    for rank in order(free[file]):
        rest = _beside(free, file, rank)
        if all(rest.values()):
            yield from _placements(rest, (*placed, (file, rank)), order)


def _ranks(bits: int) -> list[int]:
    return [rank for rank in range(bits.bit_length()) if bits >> rank & 1]


def _stirred(queens: Squares, seed: int) -> Squares:
    """Random pairs of queens swap ranks wherever their new diagonals are free."""
    chance, ranks = random.Random(seed), dict(queens)
    taken = {diagonal for queen in queens for diagonal in _diagonals(*queen)}
    for _ in range(min(_SWAPS_PER_QUEEN * len(queens), _MOST_SWAPS)):
        one, other = chance.randrange(len(queens)), chance.randrange(len(queens))
        entered = {*_diagonals(one, ranks[other]), *_diagonals(other, ranks[one])}
        if len(entered) == 4 and taken.isdisjoint(entered):
            taken -= {*_diagonals(one, ranks[one]), *_diagonals(other, ranks[other])}
            taken |= entered
            ranks[one], ranks[other] = ranks[other], ranks[one]
    return tuple(ranks.items())


def _diagonals(file: int, rank: int) -> tuple[int, int]:
    """An even number for the falling one, and an odd number for the rising one."""
    return 2 * (file + rank), 2 * (file - rank) + 1


def _first_with_restarts(free: Free, seed: int, poll: Callable[[], None]) -> Squares | None:
    """An unlucky early queen can cost hours. The allowance grows, so this stays exhaustive."""
    shuffler = random.Random(seed)
    steps_left = 0

    def shuffled(bits: int) -> list[int]:
        nonlocal steps_left
        poll()
        steps_left -= 1
        if steps_left < 0:
            raise _OutOfStepsError
        ranks = _ranks(bits)
        shuffler.shuffle(ranks)
        return ranks

    allowance = 10 * len(free)
    while True:
        steps_left = allowance = allowance * 3 // 2
        try:
            return next(_placements(free, (), shuffled), None)
        except _OutOfStepsError:
            continue
