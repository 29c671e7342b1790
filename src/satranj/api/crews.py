"""Opens the workers and the journal that a job names."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from satranj.formats.answer_json import asked_json
from satranj.models.effort import Advance
from satranj.models.errors import InputError
from satranj.models.findings import Job
from satranj.models.problems import BoardProblem, Problem
from satranj.search import has_kernel

if TYPE_CHECKING:
    from satranj.parallel.scheduler import Scheduler

Path = str | os.PathLike[str]


def for_long_run(problem: Problem, job: Job, resume: Path | None, cluster: str | None) -> Job:
    job = replace(job, resume=None if resume is None else os.fspath(resume), cluster=cluster)
    if job.is_long and job.stats:
        raise InputError("statistics are of an undivided run: leave out --resume and --cluster")
    searches_a_board = job.engine == "search" and isinstance(problem, BoardProblem)
    if job.is_long and searches_a_board and not has_kernel():
        raise InputError("search is divided by its native kernel, which was not built")
    prepare_journal(job.resume, asked_json(problem, job.goal, job.distinct))
    return job


def prepare_journal(path: str | None, problem: object) -> None:
    if path is not None:
        from satranj.parallel.journal import prepare

        prepare(path, problem)


@contextmanager
def scheduler_for(job: Job, announce: Callable[[Advance], None]) -> Iterator["Scheduler"]:
    from satranj.parallel.local import LocalPool
    from satranj.parallel.scheduler import Scheduler
    from satranj.parallel.work import Pool

    pool: Pool = LocalPool(job.threads)
    if job.cluster is not None:
        from satranj.parallel.cluster import ClusterPool

        pool = ClusterPool(job.cluster)
    with closing(Scheduler(pool, announce)) as scheduler:
        if job.resume is not None:
            from satranj.parallel.journal import Journal

            scheduler.journal = Journal(job.resume)
        yield scheduler


@contextmanager
def staffed(job: Job, announce: Callable[[Advance], None]) -> Iterator[Job]:
    """Search shares its threads' memory, so it goes into parts only to be kept or sent away."""
    job = replace(job, announce=announce)
    has_formulas = job.engine in ("sat", "cpsat") and not job.stats
    if job.is_long or (has_formulas and job.threads > 1):
        with scheduler_for(job, announce) as scheduler:
            yield replace(job, scheduler=scheduler)
    else:
        yield job
