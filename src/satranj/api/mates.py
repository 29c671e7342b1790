"""The ways to run a mate engine: one key up a ladder, every key, or the shortest mate."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

import chess

from satranj.models.findings import (
    Draft,
    Finding,
    Job,
    Key,
    NoMateWithin,
    Obstacle,
    Refutation,
    Shorter,
)
from satranj.models.mate import Mate, Question
from satranj.models.restrictions import UNRESTRICTED, Restrictions
from satranj.models.stipulation import Aim
from satranj.search import has_kernel

_SPLIT_FROM = 4


class MateEngine(Protocol):
    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]: ...

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        """Ends at a key, or when the last rung has none."""

    def whole(self, key: Key) -> Key:
        """The same key, with a strategy that is not cut short."""


NewEngine = Callable[[Question, Job], MateEngine]


@dataclass(frozen=True)
class RungByRung:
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


def by_encoding(problem: Mate, job: Job) -> Iterator[Finding]:
    new_engine = partial(encoded_engine, problem.aim)
    return _run(problem, job, engine_for(problem.question, problem.aim, job, new_engine))


def by_search(problem: Mate, job: Job) -> Iterator[Finding]:
    return _run(problem, job, engine_for(problem.question, problem.aim, job, searching_engine))


def encoded_engine(aim: Aim, _: Question, job: Job) -> MateEngine:
    from satranj.api.back_end import back_end
    from satranj.encoders.mate.prover import Prover

    return RungByRung(Prover(back_end(job), aim).findings)


def searching_engine(question: Question, job: Job) -> MateEngine:
    if has_kernel():
        from satranj.search.chess.kernel import Kernel

        return Kernel(question, job)
    from satranj.search.chess import reference

    return RungByRung(reference.findings)


def is_split(question: Question, job: Job) -> bool:
    return bool(
        job.scheduler and (job.is_long or (job.wants_every and question.moves >= _SPLIT_FROM))
    )


def engine_for(question: Question, aim: Aim, job: Job, new_engine: NewEngine) -> MateEngine:
    if not is_split(question, job):
        return new_engine(question, job)
    from satranj.api.split_mates import SplitEngine

    return SplitEngine(new_engine, aim, job)


def _run(problem: Mate, job: Job, engine: MateEngine) -> Iterator[Finding]:
    return with_whole_strategies(_findings(problem, job, engine), job, engine)


def with_whole_strategies(
    findings: Iterator[Finding], job: Job, engine: MateEngine
) -> Iterator[Finding]:
    """If the job asks for them."""
    for finding in findings:
        if job.whole_strategies and isinstance(finding, Key) and not finding.strategy.is_whole():
            yield Draft(finding)
            yield engine.whole(finding)
        else:
            yield finding


def _findings(problem: Mate, job: Job, engine: MateEngine) -> Iterator[Finding]:
    question = problem.question
    yield from _faults_of_the_given_move(question)
    if problem.shortest:
        best = yield from _shortest(engine, question, problem.ladder)
        if best and job.wants_every:
            yield from engine.keys(
                replace(question, moves=best.strategy.length), problem.restrictions
            )
        elif best:
            yield best
    elif job.wants_every:
        yield from engine.keys(question, problem.restrictions)
    else:
        yield from engine.first_key(question, problem.ladder)


def _faults_of_the_given_move(question: Question) -> Iterator[Finding]:
    """Two ways to fail that leave an engine no defence to name."""
    if question.given:
        board = chess.Board(question.fen)
        board.push_uci(question.given)
        if board.is_stalemate():
            yield Obstacle("the last move given is stalemate")
        elif question.moves == 1 and not board.is_checkmate():
            yield Refutation(next(iter(board.legal_moves)).uci(), UNRESTRICTED)


def _shortest(
    engine: MateEngine, question: Question, ladder: list[Restrictions]
) -> Generator[Finding, None, Key | None]:
    best = None
    while question.moves:
        found = None
        for finding in engine.first_key(question, ladder):
            if isinstance(finding, Key):
                found = finding
            elif not (best and isinstance(finding, Refutation)):
                yield finding
        if found is None:
            if not ladder[-1]:
                yield NoMateWithin(question.moves)
            break
        best = found
        yield Shorter(best)
        question = replace(question, moves=best.strategy.length - 1)
    return best
