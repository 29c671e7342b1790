"""The engines for forced play, behind one interface."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

from satranj.families.back_end import back_end
from satranj.logic.formula import NewSolver
from satranj.models.findings import Draft, Finding, Key, NoMateWithin
from satranj.models.mate import Question, Restrictions
from satranj.models.request import Request
from satranj.models.stipulation import Ending
from satranj.parallel.resources import Resources
from satranj.search import has_kernel


class KeyEngine(Protocol):
    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]: ...

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        """Ends at a key, or when the last rung has none."""

    def whole(self, key: Key) -> Key:
        """The same key, with a strategy that is not cut short."""


NewEngine = Callable[[Question, Ending, Request, Resources], KeyEngine]


class RungByRung(NamedTuple):
    """For an engine that cannot be paused: each rung in turn, and shorter mates first."""

    findings: Callable[[Question, Restrictions], Iterator[Finding]]

    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        return self.findings(question, restrictions)

    def whole(self, key: Key) -> Key:
        return key

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        # A refutation is one only at full length.
        lengths = range(question.moves if question.given else 1, question.moves + 1)
        for rung in ladder:
            for moves in lengths:
                for finding in self.findings(replace(question, moves=moves), rung):
                    yield finding
                    if isinstance(finding, Key):
                        return
                if not rung:
                    yield NoMateWithin(moves)


class Slots(NamedTuple):
    """One formula for the whole mate, under a limit on defences."""

    new_solver: NewSolver

    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        from satranj.encoders.mate import slots

        return slots.findings(self.new_solver, question, restrictions)

    def whole(self, key: Key) -> Key:
        return key

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        return islice((key for rung in ladder for key in self.keys(question, rung)), 1)


def prover(_: Question, ending: Ending, request: Request, resources: Resources) -> KeyEngine:
    from satranj.encoders.mate.prover import Prover

    return RungByRung(Prover(back_end(request, resources), ending).findings)


def search(question: Question, ending: Ending, _: Request, resources: Resources) -> KeyEngine:
    if has_kernel():
        from satranj.search.chess.kernel import Kernel

        return Kernel(question, resources, ending)
    from satranj.search.chess import reference

    return RungByRung(partial(reference.findings, ending=ending))


def with_whole_strategies(
    findings: Iterator[Finding], request: Request, engine: KeyEngine
) -> Iterator[Finding]:
    """If the request asks for them."""
    for finding in findings:
        if (
            request.whole_strategies
            and isinstance(finding, Key)
            and not finding.strategy.is_whole()
        ):
            yield Draft(finding)
            yield engine.whole(finding)
        else:
            yield finding
