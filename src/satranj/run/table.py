"""Tables, whose cells are problems of their own, under one time limit."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from satranj.families import family_of
from satranj.families.family import Family, TableFamily
from satranj.families.tally import OUT_OF_TIME, Tally
from satranj.formats.answer_json import problem_json
from satranj.models.answer import Answer
from satranj.models.errors import InputError
from satranj.models.problem import Problem
from satranj.models.request import Request
from satranj.parallel.resources import Resources
from satranj.run.cross_check import is_unfinished, run_twice
from satranj.run.engine import run_engine
from satranj.run.options import Options, as_journal_began, open_journal, plan

# With a time limit, each cell gets this long at first, so that hard ones cannot starve the rest.
_FIRST_LOOK = 1.0


@dataclass
class _Cell:
    family: Family[Any]
    label: str
    request: Request | None
    """None if the engine cannot take it."""
    best: Tally


def tabulate(
    problems: Sequence[Problem],
    options: Options,
    resources: Resources,
    progress: Callable[[str], None],
) -> list[Answer]:
    """A row for each of several problems."""
    families = [family for family in map(family_of, problems) if isinstance(family, TableFamily)]
    open_journal(resources, list(map(problem_json, problems)))
    return [row.answer() for row in rows_of(families, options, resources, progress)]


def rows_of(
    families: Sequence[TableFamily[Any]],
    options: Options,
    resources: Resources,
    progress: Callable[[str], None],
) -> list[Tally]:
    options = options._replace(proof=None)
    rows = [
        {name: _cell(row, name, options, resources) for name in row.parts()} for row in families
    ]
    cells = [cell for row in rows for cell in row.values()]
    if not any(cell.request for cell in cells):
        raise InputError(cells[0].best.stopped_because)
    for is_first_look in (True, False) if resources.deadline < math.inf else (False,):
        waiting = [(c, c.request) for c in cells if c.request and is_unfinished(c.best.answer())]
        waiting.sort(key=lambda pair: pair[1].engine != "formula")
        for done, (cell, request) in enumerate(waiting):
            if (left := resources.deadline - time.monotonic()) <= 0:
                break
            share = left / (len(waiting) - done)
            if is_first_look:
                share = min(
                    _FIRST_LOOK, left / 2, left if request.engine == "formula" else 4 * share
                )
            limited = resources._replace(deadline=time.monotonic() + share)
            _attempt(cell, request, limited, options.cross_check, progress)
    return [
        family.row({name: cell.best.answer() for name, cell in row.items()})
        for family, row in zip(families, rows, strict=True)
    ]


def _cell(row: TableFamily[Any], name: str, options: Options, resources: Resources) -> _Cell:
    family, label = row.parts()[name], row.label(name)
    engine = family.automatic_engine("one") if options.leaves_engine_open else options.engine
    if (
        engine != "auto"
        and engine not in ("sat", "cpsat")
        and (reason := family.refusal(engine, "one"))
    ):
        return _Cell(family, label, None, row.unbegun(name, Request(engine), reason))
    request = as_journal_began(family, options, plan(family, options), resources)
    return _Cell(family, label, request, row.unbegun(name, request, OUT_OF_TIME))


def _attempt(
    cell: _Cell,
    request: Request,
    resources: Resources,
    cross_check: bool,
    progress: Callable[[str], None],
) -> None:
    """A second attempt starts afresh, so with less time it may not get as far."""
    run = run_twice if cross_check else run_engine
    later = run(
        cell.family, request, resources, lambda t: progress(f"{cell.label}: {t.progress()}")
    )
    seconds = cell.best.seconds + later.seconds
    cell.best = min(later, cell.best, key=lambda tally: _doubt(tally.answer()))
    cell.best.seconds = seconds


def _doubt(answer: Answer) -> tuple[bool, float]:
    if answer.value is not None or answer.status == "impossible":
        return False, 0
    return not answer.solutions, answer.bounds[1] - answer.bounds[0] if answer.bounds else math.inf
