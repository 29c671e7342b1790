"""The search engine for placements of any piece, natively where the kernel was built."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import cycle

from satranj.models.board import Squares
from satranj.models.findings import Bounds, Counted, Finding, Job, Solution
from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Unattacked
from satranj.search import has_kernel
from satranj.search.graph import renumberings
from satranj.search.placements import backtracking
from satranj.search.placements.task import Task, narrowed, task_of

# Each names a function both of the kernel and of `backtracking`.
_SEARCHES = {
    Domination: "covers",
    Independence: "independent_sets",
    Irredundance: "irredundant_sets",
    Unattacked: "safe_placements",
}


def search(problem: Extremal, job: Job) -> Iterator[Finding]:
    if (task := task_of(problem)) is None:
        return
    target = problem.target
    if target is None:
        best = yield from _optimum(problem, task, job)
        if best is None:
            return
        if not job.wants_every:
            yield Solution(best)
            return
        target = (_score(problem, task, best),) * 2
    yield from _solutions(problem, task, job, *target)


def _optimum(problem: Extremal, task: Task, job: Job) -> Generator[Bounds, None, Squares | None]:
    """Improves on the best in every other step, and in between refutes a score that is far off."""
    lower, upper = 0, len(problem.board)
    yield Bounds(lower, upper, None)
    best = _first(problem, task, job, lower, upper)
    for improves in cycle((False, True)):
        if best is None:
            break
        score = _score(problem, task, best)
        lower, upper = (score, upper) if problem.maximises else (lower, score)
        yield Bounds(lower, upper, best)
        if lower == upper:
            break
        slack = upper - lower - 1 if improves else (upper - lower) // 3
        least, most = (upper - slack, upper) if problem.maximises else (lower, lower + slack)
        if (better := _first(problem, task, job, least, most)) is not None:
            best = better
        else:
            lower, upper = (lower, least - 1) if problem.maximises else (most + 1, upper)
    return best


def _score(problem: Extremal, task: Task, pieces: Squares) -> int:
    if not isinstance(problem, Unattacked):
        return len(pieces)
    covered = (task.reach[problem.board.squares.index(piece)] for piece in pieces)
    return len(set(task.uncovered).difference(*covered))


def _first(problem: Extremal, task: Task, job: Job, least: int, most: int) -> Squares | None:
    one = replace(job, goal="one", distinct=False)
    with closing(_solutions(problem, task, one, least, most)) as found:
        return next((each.squares for each in found if isinstance(each, Solution)), None)


def _solutions(
    problem: Extremal, whole: Task, job: Job, least: int, most: int
) -> Generator[Solution | Counted, None, None]:
    if (task := narrowed(whole, problem, least, most)) is None:
        return
    name = _SEARCHES[type(problem)]
    if not has_kernel():
        squares = problem.board.squares
        for pieces in getattr(backtracking, name)(task):
            yield Solution((*problem.placed, *(squares[piece] for piece in pieces)))
        return
    from satranj.search.hunt import hunt

    if not job.wants_every:
        task = replace(task, symmetries=renumberings(problem.board, problem.symmetries()))
    yield from hunt(problem, job, name, task, placed=problem.placed)
