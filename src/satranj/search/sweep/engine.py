"""Runs the passes of a sweep within its memory, on threads, and keeps their counts in a journal."""

import math
from collections import Counter
from contextlib import closing
from functools import partial

from satranj.models.effort import Advance, Pace
from satranj.models.errors import TooManyStatesError
from satranj.models.problem import BoardProblem
from satranj.parallel.memory import bytes_to_use
from satranj.parallel.resources import Resources
from satranj.parallel.work import Outcome, Work
from satranj.search import _native
from satranj.search.graph import renumberings
from satranj.search.sweep.frontier import Counts, Method, Pass
from satranj.search.threads import Threads


def swept(
    method: Method, problem: BoardProblem, distinct: bool, resources: Resources
) -> list[Counts]:
    """The solutions that each symmetry leaves unchanged. The identity is the first, or the only."""
    if resources.scheduler:
        alone = Resources(resources.threads, memory_bytes=resources.memory_bytes)
        ((_, outcome),) = resources.scheduler.run(_Whole(method, problem, distinct, alone))
        return list(map(dict, outcome.found))
    images = renumberings(problem.board, problem.symmetries()[: None if distinct else 1])
    tables = []
    for number, image in enumerate(images, 1):
        stage = f"symmetry {number} of {len(images)}, " if images[1:] else ""
        total = Counter[int]()
        for each in method.passes(problem, image):
            total.update(_run(each, stage, resources))
        tables.append(dict(total))
    return tables


def _run(one: Pass, stage: str, resources: Resources) -> Counts:
    most_bytes = bytes_to_use(resources.memory_bytes)
    sweep, pace = _native.Sweep(resources.threads, most_bytes), Pace()

    def place() -> str:
        return f"square {sweep.steps_done() + 1} of {one.steps}, with {sweep.states():,} states"

    def report() -> None:
        resources.announce(
            Advance(f"{stage}{place()}, {pace.text(sweep.steps_done() / one.steps)}")
        )
        resources.poll()

    try:
        with closing(Threads[Counts](sweep.stop)) as threads:
            threads.start(partial(one.run, sweep))
            return threads.result(report)
    except MemoryError:
        raise TooManyStatesError(
            f"the sweep ran out of memory at {place()}; its limit was {most_bytes >> 20:,} MB"
        ) from None


class _Whole(Work):
    """A sweep cannot be divided, so it is one part."""

    patience = math.inf

    def __init__(
        self, method: Method, problem: BoardProblem, distinct: bool, resources: Resources
    ) -> None:
        self._task = method, problem, distinct
        self._resources = resources

    def identity(self) -> object:
        _, problem, distinct = self._task
        return ["sweep", problem.family, problem.stated(), distinct]

    def run(self, part: None, seconds: float) -> Outcome:
        tables = swept(*self._task, self._resources)
        return Outcome([list(table.items()) for table in tables])
