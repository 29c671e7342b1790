"""Runs one engine on one problem, in a child process, until a deadline."""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from satranj.api.checked import checked_findings
from satranj.api.crews import staffed
from satranj.api.mate_tally import MateTally
from satranj.api.moves_tally import MovesTally
from satranj.api.tally import BoardTally, Listener, Tally
from satranj.api.worker import in_child, in_child_with_programs
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.errors import UndecidedError
from satranj.models.findings import Finding, Job
from satranj.models.mate import Mate
from satranj.models.moves import Moves
from satranj.models.placements import Extremal
from satranj.models.problems import Problem
from satranj.parallel.processes import Link
from satranj.search import has_kernel
from satranj.solvers.catalogue import SOLVERS

Watch = Callable[[Tally], None]
"""Called several times a second. It may raise TimeoutError to stop the run."""


def run_job(
    problem: Problem, job: Job, deadline: float, watch: Watch, listener: Listener | None = None
) -> Answer:
    warn_if_slow(problem, job)
    started = time.monotonic()
    tally = new_tally(problem, job, listener)
    work = partial(_findings, problem, job)
    child = in_child if job.solver in (None, *SOLVERS) else in_child_with_programs
    try:
        with closing(child(work, deadline, lambda: watch(tally))) as findings:
            for finding in findings:
                tally.add(finding)
    except TimeoutError as stop:
        answer = tally.answer(time.monotonic() - started, timed_out=True)
        return replace(answer, reason=str(stop)) if isinstance(stop, UndecidedError) else answer
    return tally.answer(time.monotonic() - started, timed_out=False)


def _findings(problem: Problem, job: Job, link: Link) -> Iterator[Finding]:
    with staffed(job, link.send) as running:
        yield from checked_findings(problem, running)


def run_here(problem: Problem, job: Job) -> Answer:
    """In this process, for work that is sure to be over in a moment."""
    started, tally = time.monotonic(), new_tally(problem, job, None)
    for finding in checked_findings(problem, job):
        tally.add(finding)
    return tally.answer(time.monotonic() - started, timed_out=False)


def warn_if_slow(problem: Problem, job: Job) -> None:
    needs_kernel = job.wants_every or isinstance(problem, Mate | Extremal)
    if job.engine == "search" and needs_kernel and not has_kernel():
        warnings.warn(
            "the native kernel was not built, so search runs in Python and is far slower; "
            "install a C++20 compiler and reinstall satranj",
            RuntimeWarning,
            stacklevel=5,
        )


def new_tally(problem: Problem, job: Job, listener: Listener | None) -> Tally:
    if isinstance(problem, Mate):
        return MateTally(problem, job)
    if isinstance(problem, Composition):
        from satranj.api.composition_tally import ForcedTally, HelpTally

        return (HelpTally if problem.is_help else ForcedTally)(problem, job)
    if isinstance(problem, Moves):
        return MovesTally(problem, job)
    return BoardTally(problem, job, listener)
