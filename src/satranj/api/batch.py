"""Solves a collection's entries as parts, and gives the results in order."""

import hashlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Protocol

from satranj.api.crews import scheduler_for
from satranj.api.cross_checking import is_unfinished
from satranj.api.jobs import plan_job
from satranj.api.running import run_here
from satranj.api.solving import solve
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.models.errors import InputError, SatranjError
from satranj.models.findings import Job
from satranj.parallel.work import Outcome, Work
from satranj.search import has_kernel

_QUICK = ("#1", "#2", "=1", "=2", "s#1", "s=1", "h#1", "h=1")
_QUICK_AT_ONCE = 16


class Result(NamedTuple):
    entry: Entry
    """With a `reason` if there is no answer."""
    problem: Composition | None
    """None if the entry is invalid."""
    answer: Answer | None
    """None also if an engine or a check failed."""


class Settings(NamedTuple):
    problem: dict[str, Any]
    """Fields of every Composition."""
    solving: dict[str, Any]
    """Options of `solve`."""
    time_limit: float


class Finisher(Protocol):
    """Runs in the workers. Both methods return plain JSON."""

    def identity(self) -> object: ...

    def report(self, result: Result) -> Any: ...


def solve_each(
    entries: Iterable[Entry],
    settings: Settings,
    job: Job,
    finisher: Finisher,
    tick: Callable[[], None],
) -> Generator[Any, None, None]:
    """The reports. `job` names the workers and the journal."""
    faults: list[InputError] = []
    with (
        scheduler_for(job, lambda _: tick()) as scheduler,
        closing(
            scheduler.in_order(_Entries(settings, finisher), _chunks(entries, faults))
        ) as outcomes,
    ):
        for outcome in outcomes:
            yield from (each["report"] for each in outcome.found)
    # What was read before the file broke off still counts.
    for fault in faults:
        raise fault


def _chunks(entries: Iterable[Entry], faults: list[InputError]) -> Iterator[list[Entry]]:
    chunk: list[Entry] = []
    try:
        for entry in entries:
            chunk.append(entry)
            if len(chunk) == _QUICK_AT_ONCE or not (entry.reason or entry.stipulation in _QUICK):
                yield chunk
                chunk = []
    except InputError as fault:
        faults.append(fault)
    yield from filter(None, [chunk])


@dataclass
class _Entries(Work):
    settings: Settings
    finisher: Finisher

    def identity(self) -> object:
        solving = self.settings.solving | {"hash_mb": None}
        return ["entries", self.settings.problem, solving, self.finisher.identity()]

    def label(self, part: list[Entry]) -> str:
        # A journal cannot tell two streams apart, so all that an entry states is in its label.
        stated = [asdict(entry) | {"file": None} for entry in part]
        digest = hashlib.sha256(super().label(stated).encode()).hexdigest()
        return f"{part[0].label} {digest[:32]}"

    def still_holds(self, outcome: Outcome) -> bool:
        limit = self.settings.time_limit
        return all(each.get("gave_up_after", limit) >= limit for each in outcome.found)

    def run(self, part: list[Entry], seconds: float) -> Outcome:
        return Outcome(list(map(self._found, part)))

    def _found(self, entry: Entry) -> dict[str, Any]:
        report = self.finisher.report
        try:
            problem = entry.problem(**self.settings.problem)
        except InputError as fault:
            return {"report": report(Result(replace(entry, reason=str(fault)), None, None))}
        try:
            answer = _answer(problem, self.settings)
        except SatranjError as fault:
            stated = None if isinstance(fault, InputError) else problem
            failed = Result(replace(entry, reason=str(fault)), stated, None)
            # The fault may be this machine's, so any later run tries again.
            return {"report": report(failed), "gave_up_after": 0}
        found = {"report": report(Result(entry, problem, answer))}
        if is_unfinished(answer):
            found["gave_up_after"] = self.settings.time_limit
        return found


def _answer(problem: Composition, settings: Settings) -> Answer:
    # These take a few milliseconds, which is less than a process that could be stopped.
    if problem.stipulation in _QUICK and not problem.has_limits and _is_plain_search(settings):
        return run_here(problem, plan_job(problem, engine="search", threads=1))
    return solve(problem, threads=1, time_limit=settings.time_limit, **settings.solving)


def _is_plain_search(settings: Settings) -> bool:
    options = settings.solving
    asked = (options["solver"], options["cross_check"], settings.time_limit < 0.1)
    return options["engine"] in ("auto", "search") and not any(asked) and has_kernel()
