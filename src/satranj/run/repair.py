"""Tests the versions of a composition, and ranks those whose only key is the intended one."""

import math
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from satranj.families import family_of
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.effort import Pace
from satranj.models.errors import InputError
from satranj.models.versions import Version, economy, versions_of
from satranj.parallel.resources import Resources, Timer
from satranj.parallel.work import Outcome, Work
from satranj.run.engine import scheduler_for
from satranj.run.options import Options
from satranj.run.solving import solve

SECONDS_EACH = 60.0

_AT_ONCE = 16
# Shares of the play that are closer than this count as the same, and economy decides.
_SHARE_STEP = 0.25

Play = set[tuple[str, ...]]
"""The first moves of what follows the key: each defence or pass with its answer."""


class Repaired(NamedTuple):
    version: Version
    kept: float
    """The share of the diagram's play."""
    duals: int

    def rank(self) -> tuple[object, ...]:
        kept = math.floor(self.kept / _SHARE_STEP)
        return -kept, economy(self.version.position), -self.kept, self.duals, self.version.change


class Repairs(NamedTuple):
    diagram: Answer
    found: list[Repaired]
    """The best first."""
    candidates: int
    untested: int


def repair(
    problem: Composition, key: str, resources: Resources, progress: Callable[[str], None]
) -> Repairs:
    diagram = solve(replace(problem, tries=False), Options(), _for_one_solving(resources), progress)
    play: Play = set()
    with suppress(TimeoutError):
        play = family_of(problem).play_after(key, diagram, _for_one_solving(resources))
    cooks = [move for move in diagram.keys or () if move != key]
    versions = list(versions_of(problem.start(), key))
    chunks = [versions[start : start + _AT_ONCE] for start in range(0, len(versions), _AT_ONCE)]
    found, tested, pace = list[Repaired](), 0, Pace()

    def report() -> None:
        share = pace.text(tested / max(len(versions), 1))
        progress(f"{tested:,} of {len(versions):,} versions tested, {len(found):,} found, {share}")

    timer = Timer(resources.deadline, report)
    work = _Versions(problem, play, cooks, resources.for_a_part())
    with (
        suppress(TimeoutError),
        scheduler_for(resources._replace(announce=lambda _: timer.poll()), {}) as scheduler,
        closing(scheduler.in_order(work, iter(chunks))) as outcomes,
    ):
        for chunk, outcome in zip(chunks, outcomes, strict=True):
            tested += sum(each is not None for each in outcome.found)
            found += (
                Repaired(v, *each) for v, each in zip(chunk, outcome.found, strict=True) if each
            )
            timer.poll()
    return Repairs(diagram, sorted(found, key=Repaired.rank), len(versions), len(versions) - tested)


def _for_one_solving(resources: Resources) -> Resources:
    deadline = min(resources.deadline, time.monotonic() + SECONDS_EACH)
    return resources._replace(deadline=deadline, poll=Timer(deadline).poll)


@dataclass
class _Versions(Work):
    problem: Composition
    play: Play
    cooks: list[str]
    resources: Resources

    def identity(self) -> object:
        return ["versions", self.problem.stated()]

    def run(self, part: list[Version], seconds: float) -> Outcome:
        return Outcome(list(map(self._tested, part)))

    def _tested(self, version: Version) -> list[Any] | None:
        """The share of play that it keeps, and its duals. Empty if unsound, None if unknown."""
        resources = _for_one_solving(self.resources)
        try:
            problem = Composition(
                version.position,
                self.problem.stipulation,
                intended=self.problem.intended,
                tries=False,
                first_cook=True,
            )
        except InputError:
            return []
        family, suspects = family_of(problem), list(map(version.counterpart, self.cooks))
        try:
            if not family.may_be_only_key(version.key, suspects, resources):
                return []
            answer = solve(problem, Options(), resources)
            firsts = set(answer.keys or (line[0] for line in answer.solutions or ()))
            if answer.verdict != "sound" or firsts != {version.key}:
                return None if answer.verdict == "unknown" else []
            play = family.play_after(version.key, answer, resources)
        except TimeoutError:
            return None
        kept = sum(tuple(map(version.counterpart, line)) in play for line in self.play)
        return [kept / len(self.play) if self.play else 1.0, answer.duals or 0]
