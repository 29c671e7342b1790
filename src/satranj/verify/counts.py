"""Counts tours and placements once more, plainly and by the rules, to check the native sweep.

It shares no code with that. It passes the board from the other end, adds one move at a time, and
finds symmetric solutions on the whole board rather than on a folded one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sized
from itertools import product
from typing import TypeVar

from satranj.models.board import Board, Square, Symmetry
from satranj.models.errors import TooManyStatesError
from satranj.models.placements import Extremal
from satranj.models.tour import Tour
from satranj.verify.boards import targets

T = TypeVar("T")
Poll = Callable[[], None]
Move = frozenset[Square]
Paths = tuple[frozenset[tuple[Square, Square]], bool]
"""Each touched square with the other end of its path, and whether the tour is complete."""

MOST_STATES = 100_000
_MOST_BITS = 1 << 31

# What stands for the other end of a square with two moves, and of a path that ends behind us.
_INSIDE, _BEHIND = (-1, 0), (-1, 1)


def placements(problem: Extremal, symmetry: Symmetry, poll: Poll) -> dict[int, int]:
    """How many of those that are their own image have each score.

    The counts of all scores travel as the digits of one number.
    """
    rules, digit = problem.rules, len(problem.board) + 1
    bit = {square: 1 << at for at, square in enumerate(problem.board.squares)}
    groups = _grouped(_in_order(problem.board), symmetry)
    own = [sum(map(bit.__getitem__, group)) for group in groups]
    attacks = [sum({bit[to] for at in group for to in targets(problem, at)}) for group in groups]
    # The squares that matter to each step and those after it.
    ahead = [0]
    for squares, attacked in zip(own[::-1], attacks[::-1], strict=True):
        looks_back = rules.must_cover or rules.scores_unattacked
        ahead.insert(0, ahead[0] | squares | (attacked if looks_back else 0))
    most = problem.piece_count
    states = {(0, 0): 1}
    for step, group in enumerate(groups):
        poll()
        behind, following = ahead[step] & ~ahead[step + 1], defaultdict[tuple[int, int], int](int)
        barred = {True: problem.forbidden, False: problem.placed}
        fills = [fill for fill in barred if group[0] not in barred[fill]]
        for ((covered, pieces), count), fill in product(states.items(), fills):
            if fill and rules.independent and (covered | attacks[step]) & own[step]:
                continue
            covered |= attacks[step] | (0 if rules.total else own[step]) if fill else 0
            added, bare = len(group) if fill else 0, (behind & ~covered).bit_count()
            pieces += 0 if most is None else added
            if not (rules.must_cover and bare) and pieces <= (most or 0):
                gain = bare if rules.scores_unattacked else added if most is None else 0
                following[covered & ahead[step + 1], pieces] += count << digit * gain
        _require_few(states := following, sum(map(int.bit_length, following.values())))
    total = states.get((0, most or 0), 0)
    offset = 0 if rules.scores_unattacked else most or 0
    return {offset + score: total >> digit * score & (1 << digit) - 1 for score in range(digit)}


def tours(problem: Tour, symmetry: Symmetry, poll: Poll) -> dict[int, int]:
    """Those that are their own image, under the score 0."""
    squares = _in_order(problem.board)
    if len(squares) < (3 if problem.closed else 2):
        return {0: int(not problem.closed)}
    is_moved = any(symmetry(square) != square for square in squares)
    if not problem.closed and (is_moved or (problem.first and problem.first == problem.last)):
        return {}
    moves = [frozenset((one, other)) for one in squares for other in _leaps(problem, one)]
    groups = _grouped(moves, lambda move: frozenset(map(symmetry, move)))
    last_step = {
        square: step for step, group in enumerate(groups) for move in group for square in move
    }
    if len(last_step) < len(squares):
        return {}
    states = Counter[Paths]({(frozenset(), False): 1})
    for step, group in enumerate(groups):
        behind = {square for move in group for square in move if last_step[square] == step}
        following = Counter[Paths]()
        for (paths, count), taken in product(states.items(), ((), group)):
            poll()
            if (after := _after(problem, paths, taken, behind)) is not None:
                following[after] += count
        _require_few(states := following)
    both_ways = not (problem.closed or problem.first or problem.last)
    return {0: states[frozenset(), True] * (2 if both_ways else 1)}


def _after(
    problem: Tour, paths: Paths, moves: Iterable[Move], behind: Iterable[Square]
) -> Paths | None:
    """Once the moves are added and the squares `behind` have had their last chance."""
    ends, is_complete = dict(paths[0]), paths[1]
    for one, other in moves:
        far, farther = ends.get(one, one), ends.get(other, other)
        if is_complete or _INSIDE in (far, farther) or (far == other and not problem.closed):
            return None
        ends[one] = ends[other] = _INSIDE
        is_complete = far == other or far == farther == _BEHIND
        if not is_complete:
            ends[far], ends[farther] = farther, far
    for square in behind:
        far = ends.pop(square, square)
        if far == square or not _may_have(problem, square, moves=2 if far == _INSIDE else 1):
            return None
        if far == _BEHIND and is_complete:
            return None
        is_complete |= far == _BEHIND
        if far not in (_INSIDE, _BEHIND):
            ends[far] = _BEHIND
    ends.pop(_BEHIND, None)
    if list(ends.values()).count(_BEHIND) > (0 if is_complete else 2):
        return None
    return frozenset(ends.items()), is_complete


def _may_have(problem: Tour, square: Square, moves: int) -> bool:
    if problem.closed:
        return moves == 2
    return moves == 1 or square not in (problem.first, problem.last)


def _leaps(problem: Tour, origin: Square) -> list[Square]:
    short, long = problem.leaper
    steps = {*product((short, -short), (long, -long)), *product((long, -long), (short, -short))}
    reached = ((origin[0] + across, origin[1] + up) for across, up in sorted(steps))
    return [square for square in reached if square in problem.board]


def _in_order(board: Board) -> list[Square]:
    is_tall = board.ranks > board.files
    return sorted(board.squares, key=lambda square: square[::-1] if is_tall else square)[::-1]


def _grouped(things: Iterable[T], image: Callable[[T], T]) -> list[list[T]]:
    """Each with its images, in the order of their first members."""
    groups, seen = [], set[T]()
    for thing in things:
        group = []
        while thing not in seen:
            seen.add(thing)
            group.append(thing)
            thing = image(thing)
        groups += [group] if group else []
    return groups


def _require_few(states: Sized, bits: int = 0) -> None:
    if len(states) > MOST_STATES or bits > _MOST_BITS:
        raise TooManyStatesError("the board is too wide for the recount engine")
