"""The mip engine: domination by branch and bound on a linear relaxation."""

import math
from collections.abc import Iterator

from satranj.encoders.placement import linear
from satranj.encoders.placement.domination import DominationEncoder
from satranj.families.tally import OUT_OF_TIME
from satranj.models.board import Squares
from satranj.models.errors import UndecidedError
from satranj.models.findings import Bounds, Finding, LinearBound, Solution
from satranj.models.placements import Domination
from satranj.solvers.mip import minimise


def findings(problem: Domination, deadline: float) -> Iterator[Finding]:
    if problem.piece_count is None:
        return _fewest(problem, deadline)
    return _exactly(problem, problem.piece_count, deadline)


def _fewest(problem: Domination, deadline: float) -> Iterator[Finding]:
    squares = len(problem.board)
    lower, greedy = DominationEncoder(problem).first_bounds()
    yield Bounds(lower, squares if greedy is None else len(greedy), greedy)
    bound, cover = _minimum(problem, deadline)
    if bound > lower:
        yield LinearBound()
    best = min((each for each in (cover, greedy) if each is not None), key=len, default=None)
    if best is not None:
        lower = int(min(max(lower, bound), squares + 1))
        yield Bounds(lower, len(best), best)
    if best is not None and lower == len(best):
        yield Solution(best)
    elif bound < math.inf:
        raise UndecidedError(OUT_OF_TIME)


def _exactly(problem: Domination, pieces: int, deadline: float) -> Iterator[Finding]:
    bound, cover = _minimum(problem, deadline)
    if cover is not None and len(cover) <= pieces:
        spare = sorted(set(problem.board.squares).difference(cover, problem.forbidden))
        if len(cover) + len(spare) >= pieces:
            yield Solution((*cover, *spare[: pieces - len(cover)]))
    elif bound > pieces:
        yield LinearBound()
    else:
        raise UndecidedError(OUT_OF_TIME)


def _minimum(problem: Domination, deadline: float) -> tuple[float, Squares | None]:
    encoding = linear.encode(problem)
    bound, model = minimise(encoding.formula, deadline, problem.piece_count)
    return bound, tuple(encoding.decode(model)[0]) if model else None
