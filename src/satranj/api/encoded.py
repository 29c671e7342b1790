"""The sat and cpsat engines for placements, tours and moves: an encoder joined to a back end."""

from collections.abc import Generator, Iterator
from functools import partial

from satranj.api.back_end import back_end
from satranj.encoders import queens, tour
from satranj.encoders.encoding import Encoding
from satranj.encoders.placement import Encoder
from satranj.logic.solver import NewSolver
from satranj.models.board import Squares
from satranj.models.findings import Bounds, Finding, Job, LegalMove, Obstacle, Solution
from satranj.models.moves import Moves
from satranj.models.placements import Extremal, Queens
from satranj.models.problems import BoardProblem
from satranj.models.tour import Tour
from satranj.solvers.optimise import minimise


def solve_queens(problem: Queens, job: Job) -> Iterator[Finding]:
    return _solutions(problem, queens.encode(problem, job.style), job)


def solve_tour(problem: Tour, job: Job) -> Iterator[Finding]:
    return _solutions(problem, tour.encode(problem), job)


def solve_moves(problem: Moves, job: Job) -> Iterator[Finding]:
    from satranj.encoders.moves import sequences_by_move

    return (LegalMove(*each) for each in sequences_by_move(problem, back_end(job)))


def solve_placement(problem: Extremal, job: Job) -> Iterator[Finding]:
    encoder = Encoder(problem, job.style)
    target = problem.target
    if target is None:
        best = yield from _optimum(problem, encoder, job)
        if best is None:
            return
        if not job.wants_every:
            yield Solution(best)
            return
        target = (encoder.score(best),) * 2
    yield from _solutions(problem, encoder.encode(*target), job)


def _solver(problem: BoardProblem, job: Job) -> NewSolver:
    # One tour or one set of queens is found, not exhausted, and more cores would only use memory.
    is_exhaustive = job.wants_every or isinstance(problem, Extremal)
    if not (job.scheduler and (is_exhaustive or job.is_long)):
        return back_end(job)
    from satranj.solvers.conquer import CubeSolver

    name = job.solver or job.engine
    return partial(CubeSolver, new_solver=back_end(job), name=name, scheduler=job.scheduler)


def _optimum(
    problem: Extremal, encoder: Encoder, job: Job
) -> Generator[Bounds, None, Squares | None]:
    sign, worst = (-1, 0) if problem.maximises else (1, len(problem.board))

    def as_good_as(score: int) -> Squares | None:
        encoding = encoder.encode(*((score, len(problem.board)) if sign < 0 else (0, score)))
        with _solver(problem, job)(encoding.formula) as solver:
            model = solver.solve()
        return tuple(encoding.decode(model)[0]) if model else None

    def bounds(one: int, other: int, best: Squares | None) -> Bounds:
        return Bounds(min(one, other), max(one, other), best)

    unbeaten, best = encoder.first_bounds()
    if best is None:
        yield bounds(unbeaten, worst, None)
        if (best := as_good_as(worst)) is None:
            return None
    steps = minimise(
        lambda cost: as_good_as(sign * cost),
        lambda squares: sign * encoder.score(squares),
        sign * unbeaten,
        best,
    )
    for lower, upper, best in steps:
        yield bounds(sign * lower, sign * upper, best)
    return best


def _solutions(problem: BoardProblem, encoding: Encoding, job: Job) -> Iterator[Finding]:
    if encoding.obstacle:
        yield Obstacle(encoding.obstacle)
        return
    seen = set()
    with _solver(problem, job)(encoding.formula) as solver:
        for model in (
            solver.models(encoding.shown) if job.wants_every else filter(None, [solver.solve()])
        ):
            # Symmetry breaking may leave several models for one set of images.
            for solution in map(problem.normal_form, encoding.decode(model)):
                if solution not in seen:
                    seen.add(solution)
                    yield Solution(solution)
