"""Runs a native board search, on threads or in parts, and reports what it finds as it goes."""

from collections.abc import Generator
from contextlib import closing
from functools import cache

from satranj.models.board import Squares
from satranj.models.effort import Advance, Pace
from satranj.models.findings import Counted, Job, Solution
from satranj.models.problems import BoardProblem
from satranj.models.tour import Tour
from satranj.search.graph import renumberings
from satranj.search.walk import Walk

# Before this, it does not pay to walk the top of the tree again just to measure it.
_QUIET_SECONDS = 1.0


def hunt(
    problem: BoardProblem, job: Job, kernel: str, *arguments: object, placed: Squares = ()
) -> Generator[Solution | Counted, None, None]:
    """`placed` are the pieces that belong to every solution, and that the kernel leaves out."""
    squares, counts = problem.board.squares, job.goal == "count"
    symmetries = renumberings(
        problem.board, problem.symmetries() if counts and job.distinct else ()
    )
    walk = Walk(kernel, arguments, not counts, _shape(problem), symmetries)
    weighted = reported = 0
    with closing(_found(walk, job)) as finds:
        for found in finds:
            if not isinstance(found, int):
                yield Solution((*placed, *map(squares.__getitem__, found)))
            elif (count := (weighted := weighted + found) // (len(symmetries) or 1)) > reported:
                yield Counted(count - reported)
                reported = count


def _found(walk: Walk, job: Job) -> Generator[list[int] | int, None, None]:
    if job.scheduler:
        from satranj.search.prefixes import found_in_parts

        yield from found_in_parts(walk, job.wants_every, job.scheduler)
        return
    pace, subtrees = Pace(), cache(walk.subtrees)
    with closing(walk.found(job.threads)) as finds:
        for found, begun in finds:
            if isinstance(found, int) and pace.elapsed > _QUIET_SECONDS:
                job.announce(Advance(pace.text(max(begun - job.threads, 0) / (subtrees() or 1))))
            yield found


def _shape(problem: BoardProblem) -> str:
    if isinstance(problem, Tour):
        return "CYCLE" if problem.closed else "PATH"
    return "SET"
