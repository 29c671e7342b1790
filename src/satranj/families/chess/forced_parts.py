"""Forced play in parts: first moves, then defences, and so on down where one runs long.

A part is a line of moves from the question. A pass at its end stands for a threat limit.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import chess

from satranj.families.chess.forced_engines import KeyEngine, NewEngine, with_whole_strategies
from satranj.families.chess.position import Line, board_after
from satranj.formats.answer_json import strategy_json
from satranj.formats.answer_reader import read_strategy
from satranj.models.findings import Finding, Key, Refutation
from satranj.models.mate import CHECKS_ONLY, Question, Restrictions
from satranj.models.play import PASS, Strategy
from satranj.models.request import Request
from satranj.models.stipulation import Ending
from satranj.models.stored import Json
from satranj.parallel.resources import Resources
from satranj.parallel.work import Outcome, Work
from satranj.verify.chess import has_ended

# One key is found far sooner by one search, with its ladder and its table, than by many.
_SECONDS_FOR_ONE_KEY = 60.0
_SECONDS_FOR_EVERY_KEY = 1.0


class SplitEngine(NamedTuple):
    new_engine: NewEngine
    ending: Ending
    request: Request
    resources: Resources

    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        return self._findings(question, [restrictions], wants_every=not question.given)

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        # The caller may stop at a key, and must find the scheduler free.
        return iter(list(self._findings(question, ladder, wants_every=False)))

    def whole(self, key: Key) -> Key:
        """The workers have seen to that."""
        return key

    def _findings(
        self, question: Question, ladder: list[Restrictions], wants_every: bool
    ) -> Iterator[Finding]:
        scheduler, each = self.resources.scheduler, self.resources.for_a_part()
        work = Lines(
            self.new_engine, self.ending, self.request, each, question, ladder, wants_every
        )
        tree = _Tree(work)
        assert scheduler
        with closing(scheduler.run(work, tree.is_needed)) as outcomes:
            for part, outcome in outcomes:
                yield from tree.add(part, outcome)


@dataclass
class Lines(Work):
    new_engine: NewEngine
    ending: Ending
    request: Request
    resources: Resources
    question: Question
    ladder: list[Restrictions]
    wants_every: bool

    def __post_init__(self) -> None:
        self.root: Line = []
        self.patience = _SECONDS_FOR_EVERY_KEY if self.wants_every else _SECONDS_FOR_ONE_KEY

    def identity(self) -> object:
        request, question = self.request, self.question
        asked = {"fen": question.fen, "moves": question.moves, "given": question.given}
        rules = [self.ending.mates, self.ending.is_self, [rung.in_force() for rung in self.ladder]]
        wanted = [self.wants_every, request.whole_strategies]
        return ["forced play", request.engine, request.solver, asked, rules, wanted]

    @cached_property
    def _engine(self) -> KeyEngine:
        return self.new_engine(self.question, self.ending, self.request, self.resources)

    def run(self, part: Line, seconds: float) -> Outcome:
        limits, left = self.ladder[-1], self.question.moves - len(part) // 2
        if not part and self.wants_every:
            found = self._results(self._engine.keys(self.question, limits))
        elif not part:
            found = self._first(self.question, self.ladder)
        elif part[-1] == PASS:
            found = self._first(Question(self._after(part).fen(), limits.threat), [CHECKS_ONLY])
        elif len(part) % 2 == 0:
            found = self._first(Question(self._after(part).fen(), left), [limits])
        else:
            found = self._after_attack(part, left)
        return Outcome(list(map(_written, found)))

    def split(self, part: Line) -> Sequence[Line]:
        if part[-1:] == [PASS] or self.question.moves - len(part) // 2 <= 1:
            return []
        if not part and self.question.given:
            return [[self.question.given]]
        board = self._after(part)
        lines = [[*part, move.uci()] for move in board.legal_moves]
        if len(part) % 2 == 0:
            return list(filter(self._keeps_to_the_counts, lines))
        if self.ending.is_self:
            lines = [line for line in lines if not has_ended(self._after(line), self.ending)]
        # One defence that holds settles them all, and the likeliest leaves the fewest moves.
        lines.sort(key=lambda line: self._after(line).legal_moves.count())
        return [[*part, PASS], *lines] if lines and self._needs_threat(part) else lines

    def _after_attack(self, line: Line, left: int) -> list[Key | Refutation]:
        threat = None
        if self._needs_threat(line):
            question = Question(self._after([*line, PASS]).fen(), self.ladder[-1].threat)
            if not (threats := self._first(question, [CHECKS_ONLY])):
                return []
            assert isinstance(threats[-1], Key)
            threat = threats[-1].strategy
        found = self._first(
            Question(self._after(line[:-1]).fen(), left, line[-1]), self.ladder[-1:]
        )
        return [
            each._replace(strategy=replace(each.strategy, threat=threat))
            if isinstance(each, Key) and each.strategy.replies is not None
            else each
            for each in found
        ]

    def _first(self, question: Question, ladder: list[Restrictions]) -> list[Key | Refutation]:
        return self._results(self._engine.first_key(question, ladder))

    def _results(self, findings: Iterator[Finding]) -> list[Key | Refutation]:
        whole = with_whole_strategies(findings, self.request, self._engine)
        return [each for each in whole if isinstance(each, Key | Refutation)]

    def _after(self, line: Line) -> chess.Board:
        return board_after(self.question.fen, line)

    def _needs_threat(self, line: Line) -> bool:
        is_free = line == [self.question.given]
        return bool(self.ladder[-1].threat) and not is_free and not self._after(line).is_check()

    def _keeps_to_the_counts(self, line: Line) -> bool:
        """The limits other than the threat."""
        board, limits = self._after(line), self.ladder[-1]
        defences, king = list(board.legal_moves), board.king(board.turn)
        flights = sum(move.from_square == king and not board.is_castling(move) for move in defences)
        return (
            (limits.flights is None or flights <= limits.flights)
            and (limits.defences is None or len(defences) <= limits.defences)
            and (board.is_check() or not limits.checks_only)
        )


class _Tree:
    """Puts the outcomes of parts together into those of first moves.

    A line that ends with an attack is won when every defence is, and any other when any move is.
    """

    def __init__(self, work: Lines) -> None:
        self._work = work
        self._open: dict[tuple[str, ...], int] = {}
        """For each line that was split and is undecided, how many of its parts are."""
        self._won: dict[tuple[str, ...], dict[str, Strategy]] = {}

    def is_needed(self, part: Line) -> bool:
        return all(tuple(part[:length]) in self._open for length in range(len(part)))

    def add(self, part: Line, outcome: Outcome) -> Iterator[Finding]:
        line, found = tuple(part), list(map(_read_found, outcome.found))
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
            if strategy:
                yield Key(strategy, limits)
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


def _written(found: Key | Refutation) -> Json:
    limits = found.restrictions.in_force()
    if isinstance(found, Refutation):
        return {"refutation": found.move, "restrictions": limits}
    nodes = zip(strategy_json(found.strategy), found.strategy.nodes(), strict=True)
    lengths = [text | {"length": node.length} if node.line else text for text, node in nodes]
    return {"strategy": lengths, "restrictions": limits}


def _read_found(written: Json) -> Key | Refutation:
    limits = Restrictions(**written["restrictions"])
    if "refutation" in written:
        return Refutation(written["refutation"], limits)
    return Key(read_strategy(written["strategy"]), limits)
