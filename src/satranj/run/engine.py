"""Runs one engine on one problem until a deadline, and tallies its checked findings."""

import time
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from satranj.families.family import Family
from satranj.families.tally import Listener, Tally
from satranj.models.effort import Stats
from satranj.models.errors import CheckError, TooManyStatesError, UndecidedError
from satranj.models.findings import Finding, Key, Solution
from satranj.models.request import Request
from satranj.models.stored import Versions
from satranj.parallel.processes import engine_error
from satranj.parallel.resources import Resources, Timer
from satranj.parallel.worker import Send, in_worker
from satranj.search import has_kernel
from satranj.solvers.catalogue import is_program

if TYPE_CHECKING:
    from satranj.parallel.scheduler import Scheduler

Watch = Callable[[Tally], None]
"""Called several times a second. It may raise TimeoutError to stop the run."""


def run_engine(
    family: Family[Any],
    request: Request,
    resources: Resources,
    watch: Watch,
    listener: Listener | None = None,
) -> Tally:
    warn_if_slow(family, request)
    _warn_if_undivided(request, resources)
    started, tally = time.monotonic(), family.tally(request, listener)
    timer = Timer(resources.deadline, lambda: watch(tally))
    is_ours = request.engine in ("search", "formula", "sweep")
    stops_itself = is_ours and family.search_polls() and has_kernel()
    if resources.is_long_run or not stops_itself:
        task = partial(_in_worker, family, request, resources)
        findings = in_worker(task, timer, runs_programs=is_program(request.solver))
    else:
        findings = _here(family, request, resources._replace(announce=tally.add), timer)
    try:
        with closing(findings):
            for finding in findings:
                tally.add(finding)
        tally.stopped_because = None
    except UndecidedError as stop:
        tally.stopped_because = str(stop)
        tally.lacked_memory = isinstance(stop, TooManyStatesError)
    except TimeoutError:
        pass
    tally.seconds = time.monotonic() - started
    if not resources.is_long_run:
        tally.effort = None
    return tally


def warn_if_slow(family: Family[Any], request: Request) -> None:
    if request.engine == "search" and family.needs_kernel(request) and not has_kernel():
        warnings.warn(
            "the native kernel was not built, so search runs in Python and is far slower; "
            "install a C++20 compiler and reinstall satranj",
            RuntimeWarning,
            stacklevel=6,
        )


def _warn_if_undivided(request: Request, resources: Resources) -> None:
    """Not a refusal, since `auto` may have chosen the engine, and the answer is as good."""
    if resources.is_long_run and request.runs_long_undivided:
        warnings.warn(
            f"the {request.engine} engine has no parts, so it keeps nothing in a journal and sends "
            "nothing to a cluster; the sat engine does both",
            RuntimeWarning,
            stacklevel=6,
        )


def _here(
    family: Family[Any], request: Request, resources: Resources, timer: Timer
) -> Generator[Finding, None, None]:
    """In the caller's thread, for an engine that stops itself when its poll raises."""
    try:
        timer.poll()
        for finding in _checked(family, request, resources._replace(poll=timer.poll)):
            yield finding
            timer.poll()
    except Exception as error:
        if timer.tick_error:
            raise timer.tick_error from timer.tick_error.__cause__
        # An error of a program's own class comes from its signal handler, not from the engine.
        is_the_callers = type(error).__module__.partition(".")[0] not in ("builtins", "chess")
        if is_the_callers or (failure := engine_error(error)) is error:
            raise
        raise failure from None


def _in_worker(
    family: Family[Any], request: Request, resources: Resources, send: Send
) -> Iterator[Finding]:
    resources = resources._replace(announce=send)
    if not request.stats:
        with in_parts_if_useful(resources, request.has_formulas, request.versions) as resources:
            yield from _checked(family, request, resources)
        return
    from satranj.logic.formula import Census

    census = Census()
    yield from _checked(family, request, resources._replace(on_formula=census.add))
    yield Stats.of(census.sizes(), census.formulas)


def _checked(family: Family[Any], request: Request, resources: Resources) -> Iterator[Finding]:
    try:
        for finding in family.checked(family.findings(request, resources), request, resources.poll):
            yield finding
            if isinstance(finding, Solution | Key) and not request.wants_every:
                return
    except GeneratorExit:
        raise
    except BaseException as error:
        from traceback import clear_frames

        # A traceback would keep a paused search alive, and with it its threads and its table.
        clear_frames(error.__traceback__)
        if isinstance(error, CheckError):
            raise CheckError(
                f"the {request.engine} engine gave a wrong solution: {error}"
            ) from None
        raise


@contextmanager
def in_parts_if_useful(
    resources: Resources, has_formulas: bool, versions: Versions | None
) -> Iterator[Resources]:
    """Search shares its threads' memory, so it goes into parts only to be kept or sent away."""
    if resources.is_long_run or (has_formulas and resources.threads > 1):
        with scheduler_for(resources, versions or {}) as scheduler:
            yield resources._replace(scheduler=scheduler)
    else:
        yield resources


@contextmanager
def scheduler_for(resources: Resources, versions: Versions) -> Iterator["Scheduler"]:
    from satranj.parallel.scheduler import LocalPool, Scheduler
    from satranj.parallel.work import Pool

    pool: Pool = LocalPool(resources.threads)
    if resources.cluster is not None:
        from satranj.parallel.cluster import ClusterPool

        pool = ClusterPool(resources.cluster)
    with closing(Scheduler(pool, resources.announce)) as scheduler:
        if resources.journal is not None:
            from satranj.parallel.journal import Journal

            scheduler.journal = Journal(resources.journal, versions)
        yield scheduler
