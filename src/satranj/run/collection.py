"""Solves a collection's entries as parts, and gives the results in order."""

import hashlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any, NamedTuple, Protocol

from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.models.errors import InputError, SatranjError
from satranj.models.stored import Versioned, newest, require_known
from satranj.parallel.resources import Resources
from satranj.parallel.work import JOURNAL_KEY, Outcome, Work
from satranj.run.cross_check import is_unfinished
from satranj.run.engine import scheduler_for
from satranj.run.options import Options, resources_for
from satranj.run.solving import solve

_QUICK = ("#1", "#2", "=1", "=2", "s#1", "s=1", "h#1", "h=1")
_QUICK_AT_ONCE = 16
# The fields of an entry that the label of its part leaves out. No answer depends on the extras.
_UNLABELLED = Versioned[tuple[str, ...]](
    "entry label", ("extras", "change", "branching", "solution", "set_play"), ("extras",)
)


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
    options: Options
    hash_mb: int
    time_limit: float


class EntryReporter(Protocol):
    """Runs in the workers. Both methods return plain JSON."""

    def identity(self) -> object: ...

    def report(self, result: Result) -> Any: ...


def solve_each(
    entries: Iterable[Entry],
    settings: Settings,
    resources: Resources,
    reporter: EntryReporter,
) -> Generator[Any, None, None]:
    """The reports. `resources` names the workers and the journal."""
    faults: list[InputError] = []
    versions = newest([JOURNAL_KEY, _UNLABELLED])
    if resources.journal is not None:
        from satranj.parallel.journal import Plan, plan_in

        versions = plan_in(resources.journal, "entries", Plan(versions)).versions
        require_known(versions, [JOURNAL_KEY, _UNLABELLED], f"the journal {resources.journal!r}")
    work, chunks = _Entries(settings, reporter, _UNLABELLED.at(versions)), _chunks(entries, faults)
    with (
        scheduler_for(resources, versions) as scheduler,
        closing(scheduler.in_order(work, chunks)) as outcomes,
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
    reporter: EntryReporter
    unlabelled: tuple[str, ...]

    def identity(self) -> object:
        options = self.settings.options
        solving = {
            "engine": options.engine,
            "solver": options.solver,
            "cardinality": options.style.cardinality,
            "symmetry": options.style.symmetry,
            "cross_check": options.cross_check,
            "hash_mb": None,
        }
        return ["entries", self.settings.problem, solving, self.reporter.identity()]

    def label(self, part: list[Entry]) -> str:
        # A journal cannot tell two streams apart, so all that an entry states is in its label.
        stated = [asdict(entry) | {"file": None} for entry in part]
        for each, name in product(stated, self.unlabelled):
            del each[name]
        digest = hashlib.sha256(super().label(stated).encode()).hexdigest()
        return f"{part[0].label} {digest[:32]}"

    def describe(self, part: list[Entry]) -> str:
        first, last = part[0].label, part[-1].label
        return f"entries {first} to {last}" if part[1:] else f"entry {first}"

    def still_holds(self, outcome: Outcome) -> bool:
        limit = self.settings.time_limit
        return all(each.get("gave_up_after", limit) >= limit for each in outcome.found)

    def run(self, part: list[Entry], seconds: float) -> Outcome:
        return Outcome(list(map(self._found, part)))

    def _found(self, entry: Entry) -> dict[str, Any]:
        report = self.reporter.report
        try:
            problem = entry.problem(**self.settings.problem)
        except InputError as fault:
            return {"report": report(Result(replace(entry, reason=str(fault)), None, None))}
        try:
            resources = resources_for(1, self.settings.hash_mb, self.settings.time_limit)
            answer = solve(problem, self.settings.options, resources)
        except SatranjError as fault:
            stated = None if isinstance(fault, InputError) else problem
            failed = Result(replace(entry, reason=str(fault)), stated, None)
            # The fault may be this machine's, so any later run tries again.
            return {"report": report(failed), "gave_up_after": 0}
        found = {"report": report(Result(entry, problem, answer))}
        if is_unfinished(answer):
            found["gave_up_after"] = self.settings.time_limit
        return found
