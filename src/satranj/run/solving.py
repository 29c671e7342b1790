"""Solves a problem: one engine, then a second one and a certificate if they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from satranj.families import family_of
from satranj.families.family import Family, TableFamily
from satranj.families.tally import Listener, Tally
from satranj.formats.answer_json import asked_json
from satranj.models.answer import Answer
from satranj.models.errors import InputError
from satranj.models.problem import Problem
from satranj.models.request import Request
from satranj.parallel.resources import Resources, ignore
from satranj.run.cross_check import run_twice
from satranj.run.engine import run_engine
from satranj.run.options import Options, as_journal_began, deadline_after, open_journal, plan
from satranj.run.table import rows_of

Progress = Callable[[str], None]


def solve(
    problem: Problem,
    options: Options,
    resources: Resources,
    progress: Progress | None = None,
    listener: Listener | None = None,
) -> Answer:
    return solve_family(family_of(problem), options, resources, progress, listener)


def solve_family(
    family: Family[Any],
    options: Options,
    resources: Resources,
    progress: Progress | None,
    listener: Listener | None,
) -> Answer:
    if listener and not (options.goal == "all" and family.streams_solutions):
        raise InputError("on_solution needs a placement or a tour, and the goal 'all'")
    request = plan(family, options)
    if resources.is_long_run:
        _require_divisible(family, request)
        open_journal(resources, asked_json(family.problem, request.goal, request.distinct))
        request = as_journal_began(family, options, request, resources)
    run = partial(_tally, family, options, request, resources, progress or ignore, listener)
    if options.proof is None:
        return run().answer()
    from satranj.run.certificates import certify

    return certify(family, request, resources, run, options.proof, progress or ignore).answer()


def solve_each(
    problems: Sequence[Problem],
    options: Options,
    resources: Resources,
    time_limit: float | None,
    progress: Progress,
) -> Iterator[Answer]:
    """The rows of a table, as they finish. Each has the whole time limit."""
    families = list(map(family_of, problems))
    first = plan(families[0], options)
    if resources.is_long_run:
        _require_divisible(families[0], first)
        open_journal(resources, [asked_json(each, first.goal, first.distinct) for each in problems])
    for number, family in enumerate(families, 1):
        try:
            request = as_journal_began(family, options, plan(family, options), resources)
        except InputError as refusal:
            # The options suit the first row, so this one is past a limit.
            tally = family.tally(first)
            tally.stopped_because = str(refusal)
        else:
            limited = resources._replace(deadline=deadline_after(time_limit))
            report = partial(_labelled, progress, f"row {number} of {len(families)}")
            tally = _tally(family, options, request, limited, report, None)
        yield tally.answer()


def _labelled(progress: Progress, label: str, text: str) -> None:
    progress(f"{label}: {text}")


def _require_divisible(family: Family[Any], request: Request) -> None:
    if request.stats:
        raise InputError("statistics are of an undivided run: leave out --resume and --cluster")
    if request.seed is not None:
        raise InputError("a seed needs an undivided run: leave out --resume and --cluster")
    family.require_divisible(request)


def _tally(
    family: Family[Any],
    options: Options,
    request: Request,
    resources: Resources,
    progress: Progress,
    listener: Listener | None,
) -> Tally:
    if request.seed is not None:
        # With more threads, which solution comes first would be left to chance.
        resources = resources._replace(threads=1)
    if isinstance(family, TableFamily):
        return rows_of([family], options, resources, progress)[0]
    run = run_twice if options.cross_check or family.always_cross_checks(request) else run_engine
    return run(family, request, resources, lambda tally: progress(tally.progress()), listener)
