"""A mate engine that works in parts.

A line that ends with an attacking move is won when every defence is; any other, when any move is.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from satranj.api.mate_parts import Line, Lines, read_found
from satranj.api.mates import NewEngine
from satranj.models.findings import Finding, Job, Key, Refutation
from satranj.models.mate import Question
from satranj.models.restrictions import Restrictions
from satranj.models.stipulation import Aim
from satranj.models.strategy import PASS, Strategy
from satranj.parallel.work import Outcome


@dataclass(frozen=True)
class SplitEngine:
    new_engine: NewEngine
    aim: Aim
    job: Job

    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        return self._findings(question, [restrictions], wants_every=not question.given)

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        return self._findings(question, ladder, wants_every=False)

    def whole(self, key: Key) -> Key:
        """The workers have seen to that."""
        return key

    def _findings(
        self, question: Question, ladder: list[Restrictions], wants_every: bool
    ) -> Iterator[Finding]:
        work = Lines(
            self.new_engine, self.aim, self.job.for_a_worker(), question, ladder, wants_every
        )
        tree = _Tree(work)
        assert self.job.scheduler
        with closing(self.job.scheduler.run(work, tree.is_needed)) as outcomes:
            findings = (each for part, outcome in outcomes for each in tree.add(part, outcome))
            if wants_every:
                yield from findings
                return
            # The caller may stop at a key, and must find the scheduler free.
            findings_to_the_end = list(findings)
        yield from findings_to_the_end


class _Tree:
    """Puts the outcomes of parts together into those of first moves."""

    def __init__(self, work: Lines) -> None:
        self._work = work
        self._open: dict[tuple[str, ...], int] = {}
        """For each line that was split and is undecided, how many of its parts are."""
        self._won: dict[tuple[str, ...], dict[str, Strategy]] = {}

    def is_needed(self, part: Line) -> bool:
        return all(tuple(part[:length]) in self._open for length in range(len(part)))

    def add(self, part: Line, outcome: Outcome) -> Iterator[Finding]:
        line, found = tuple(part), list(map(read_found, outcome.found))
        if outcome.rest:
            self._open[line], self._won[line] = len(outcome.rest), {}
            return
        key = next((each for each in found if isinstance(each, Key)), None)
        if not line or (not key and line == (self._work.question.given,)):
            yield from found
        if line:
            yield from self._settle(line, key and key.strategy)

    def _settle(self, line: tuple[str, ...], strategy: Strategy | None) -> Iterator[Finding]:
        above, limits = line[:-1], self._work.ladder[-1]
        self._open[above] -= 1
        if not above:
            if strategy and not self._work.wants_every:
                del self._open[above]
            yield from [Key(strategy, limits)] if strategy else ()
            return
        is_defence = len(above) % 2 == 1
        if strategy and is_defence:
            self._won[above][line[-1]] = strategy
        if self._open[above] and is_defence == bool(strategy):
            return
        del self._open[above]
        replies = self._won.pop(above)
        if is_defence and strategy:
            threat = replies.pop(PASS, None)
            strategy = Strategy(above[-1], replies, threat)
        elif above == (self._work.question.given,):
            yield Refutation(line[-1], limits)
        yield from self._settle(above, strategy)
