"""Forced play by the native kernel: which searches to run, and with what share of the time."""

import sys
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple, TypeVar

import chess

from satranj.models.effort import Advance, Pace
from satranj.models.findings import Finding, Key, NoMateWithin, Refutation
from satranj.models.mate import Question, Restrictions
from satranj.models.play import Game, Strategy
from satranj.models.stipulation import DIRECTMATE, Ending
from satranj.parallel.resources import Poll, Resources
from satranj.search import _native
from satranj.search.chess.queries import OutOfNodesError, Proof, Query
from satranj.search.chess.tables import native_aim, new_endgames, new_table
from satranj.search.threads import Threads

K = TypeVar("K")
Shares = Mapping[_native.Method, float]

_FIRST_SLICE = 20_000
# Slices grow without limit, so that a search ends even if the table forgets everything.
_SLICE_SHARE = 6
# Where every search must end anyway, long slices are faster: each stays among related positions.
_SLICE_SHARE_FOR_EVERY_KEY = 1
DEPTH_FIRST, PROOF_NUMBER = _native.Method.DEPTH_FIRST, _native.Method.PROOF_NUMBER

# A tenth of a second of replay, or so.
_MAX_PLAIN_POSITIONS = 1500
# A query with a part of the work is one of many, so its replay must be quicker.
_MAX_POSITIONS_OF_A_PART = 100
_QUICK_LOOK = 3

# Proof-number search finds long mates. Depth-first search refutes them, and is best on short ones.
_SHORT: Shares = {DEPTH_FIRST: 1}
_TO_FIND: Shares = {DEPTH_FIRST: 0.15, PROOF_NUMBER: 1}
_TO_REFUTE: Shares = {DEPTH_FIRST: 1, PROOF_NUMBER: 0.05}
_TIGHTER_RUNG: Shares = {PROOF_NUMBER: 0.05}
# Each rung of a ladder demands threats. One more search looks for long mates by zugzwang.
_NO_FLIGHTS = Restrictions(flights=0)
_SCOUTED_FROM = 7
Position = _native.Position

# With fewer moves left, trying a defence is quicker than rating it.
_SORTED_FROM = 3


class Task(NamedTuple):
    """Is there a mate in `moves`, by any move or else by `first_move`?"""

    search: _native.Search
    first_move: str | None
    moves: int
    shares: Shares
    slice_share: int = _SLICE_SHARE
    """A slice is the work so far, divided by this."""


def race(
    tasks: Mapping[K, Task],
    thread_count: int,
    poll: Poll,
    count: _native.NodeCount | None = None,
    most_nodes: int = sys.maxsize,
) -> Generator[tuple[K, _native.Outcome | None], None, None]:
    """Shares threads among searches. After each slice, yields its task's outcome or None.

    A slice that runs out of budget leaves its results in the table, so the next one resumes there.
    Budgets count positions rather than seconds, which makes a run on one thread repeatable.
    The positions examined are added to `count`, which never passes `most_nodes`.
    """
    nodes = count or _native.NodeCount()
    promised = 0  # to the slices that are running
    granted = {(name, method): 0 for name, task in tasks.items() for method in task.shares}
    done = {name: _native.Flag() for name in tasks}

    def run(name: K, method: _native.Method, budget: int) -> tuple[K, int, _native.Outcome | None]:
        search, first_move, moves, *_ = tasks[name]
        return name, budget, search.run(first_move, moves, method, budget, done[name], nodes)

    def stop() -> None:
        for flag in done.values():
            flag.set()

    with closing(Threads[tuple[K, int, _native.Outcome | None]](stop)) as threads:
        while arms := [arm for arm in granted if not done[arm[0]].is_set()]:
            while threads.open_calls < thread_count:
                if (left := most_nodes - nodes.value() - promised) <= 0:
                    break
                arm = min(arms, key=lambda arm: granted[arm] / tasks[arm[0]].shares[arm[1]])
                budget = min(max(_FIRST_SLICE, granted[arm] // tasks[arm[0]].slice_share), left)
                granted[arm] += budget
                promised += budget
                threads.start(partial(run, *arm, budget))
            if not threads.open_calls:
                raise OutOfNodesError
            name, budget, outcome = threads.result(poll)
            promised -= budget
            if not done[name].is_set():
                if outcome:
                    done[name].set()
                yield name, outcome


def _table_for(question: Question, ending: Ending, most_bytes: int) -> _native.Table:
    fen, moves, endgames = question.fen, question.moves, None
    if not ending.is_self:
        endgames = new_endgames(fen, fen.split()[1] == "w", ending.mates, False, moves, most_bytes)
    # Self play has one ply more.
    return new_table(most_bytes, moves + ending.is_self, endgames)


class Kernel:
    def __init__(
        self, question: Question, resources: Resources, ending: Ending = DIRECTMATE
    ) -> None:
        self._threads, self._poll, self._ending = resources.threads, resources.poll, ending
        self._proofs: dict[Strategy, tuple[_native.Search, _native.Outcome]] = {}
        self.table = _table_for(question, ending, resources.table_bytes)

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        """All rungs run side by side, so a hopeless one cannot hold up the rest."""
        loosest = ladder[-1]
        # A tight rung's long mate must not hide a short one.
        if question.moves > _QUICK_LOOK and (key := self._short_key(question, loosest)):
            yield key
            return
        shares = _shares_by_rung(ladder, question.moves)
        if question.moves >= _SCOUTED_FROM and ladder[1:] and not loosest:
            shares.setdefault(_NO_FLIGHTS, _TIGHTER_RUNG)
        tasks = {
            rung: Task(self._search(question, rung), None, question.moves, shares[rung])
            for rung in shares
        }
        with closing(race(tasks, self._threads, self._poll)) as outcomes:
            for rung, outcome in outcomes:
                if outcome is None:
                    if not rung:
                        yield NoMateWithin(tasks[rung].search.refuted_to())
                elif outcome.mate_in:
                    outcomes.close()
                    strategy = self._strategy(tasks[rung].search, outcome)
                    yield Key(strategy, rung if rung in ladder else loosest)
                    return
                elif rung in ladder:
                    if outcome.refutation and question.given:
                        yield Refutation(outcome.refutation, rung)
                    if rung == loosest:
                        return

    def _short_key(self, question: Question, restrictions: Restrictions) -> Key | None:
        findings = self.first_key(replace(question, moves=_QUICK_LOOK), [restrictions])
        return next((finding for finding in findings if isinstance(finding, Key)), None)

    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        if question.given:
            yield from self.first_key(question, [restrictions])
            return
        search = self._search(question, restrictions)
        shares = _SHORT if question.moves <= 6 else _TO_REFUTE
        moves = [move.uci() for move in chess.Board(question.fen).legal_moves]
        tasks = {
            move: Task(search, move, question.moves, shares, _SLICE_SHARE_FOR_EVERY_KEY)
            for move in moves
        }
        settled, pace = 0, Pace()
        with closing(race(tasks, self._threads, self._poll)) as outcomes:
            for _, outcome in outcomes:
                if outcome:
                    settled += 1
                    done = pace.text(settled / len(moves))
                    yield Advance(f"{settled} of {len(moves)} first moves settled, {done}")
                    if outcome.mate_in:
                        yield Key(self._strategy(search, outcome), restrictions)

    def whole(self, key: Key) -> Key:
        search, outcome = self._proofs[key.strategy]
        return key._replace(strategy=_linked(search, outcome, sys.maxsize, self._poll))

    def _search(self, question: Question, restrictions: Restrictions) -> _native.Search:
        aim, is_self = native_aim(self._ending.mates), self._ending.is_self
        return _native.Search(
            self.table,
            question.fen,
            question.given,
            **asdict(restrictions),
            aim=aim,
            is_self=is_self,
        )

    def _strategy(self, search: _native.Search, outcome: _native.Outcome) -> Strategy:
        strategy = _linked(search, outcome, _MAX_PLAIN_POSITIONS, self._poll)
        self._proofs[strategy] = search, outcome
        return strategy


class KernelOracle:
    """All queries share one table, so one that is asked again goes on where it was left."""

    def __init__(self, question: Question, resources: Resources, most_nodes: int) -> None:
        self._threads, self._poll, self._most_nodes = resources.threads, resources.poll, most_nodes
        self._table = _table_for(question, DIRECTMATE, resources.table_bytes)
        self._count = _native.NodeCount()
        self._found_by: dict[Strategy, _native.Search] = {}

    def nodes(self) -> int:
        return self._count.value()

    def first_settled(self, queries: Sequence[Query]) -> tuple[Query, Proof | None]:
        tasks = {
            (query, rung): Task(
                _native.Search(self._table, query.fen, None, **asdict(rung)),
                query.first_move,
                query.moves,
                {method: share * query.share for method, share in shares.items()},
            )
            for query in queries
            for rung, shares in _shares_by_rung(query.ladder, query.moves).items()
        }
        slices = race(tasks, self._threads, self._poll, self._count, self._most_nodes)
        with closing(slices):
            query, rung, outcome = next(
                (query, rung, outcome)
                for (query, rung), outcome in slices
                if outcome and (outcome.mate_in or rung == query.ladder[-1])
            )
        if not outcome.mate_in:
            return query, None
        search = tasks[query, rung].search
        most = _MAX_PLAIN_POSITIONS if query.share >= 1 else _MAX_POSITIONS_OF_A_PART
        strategy = _linked(search, outcome, most, self._poll)
        self._found_by[strategy] = search
        line = strategy.main_line()
        if len(line) < 2 * strategy.length - 1:
            line = search.main_line(strategy.move, strategy.length, self._poll)
        return query, Proof(Key(strategy, rung), line)

    def best_play(self, proof: Proof) -> list[str]:
        search = self._found_by[proof.key.strategy]
        return search.main_line(proof.line[0], (len(proof.line) + 1) // 2, self._poll)


def _shares_by_rung(ladder: Sequence[Restrictions], moves: int) -> dict[Restrictions, Shares]:
    return dict.fromkeys(ladder, _TIGHTER_RUNG) | {ladder[-1]: _SHORT if moves <= 4 else _TO_FIND}


def _linked(search: _native.Search, outcome: _native.Outcome, most: int, poll: Poll) -> Strategy:
    built: list[Strategy] = []
    for node in search.strategy(outcome, most, poll):
        poll()
        replies = None if node.line else {move: built[index] for move, index in node.replies}
        threat = None if node.threat is None else built[node.threat]
        built.append(Strategy(node.move, replies, threat, tuple(node.line), node.length))
    return built[-1]


class NativePositions(Game[Position]):
    """The rules of chess, for any game that a kernel plays."""

    def __init__(self, fen: str, ending: Ending) -> None:
        self.ending, self.start = ending, Position.of(fen)
        self._aim = native_aim(ending.mates)

    def position(self, fen: str) -> Position:
        return Position.of(fen)

    def moves(self, position: Position) -> list[str]:
        return position.moves()

    def after(self, position: Position, move: str) -> Position:
        return position.after(move)

    def after_pass(self, position: Position) -> Position:
        return position.after_pass()

    def is_check(self, position: Position) -> bool:
        return position.is_check()

    def identity(self, position: Position) -> Hashable:
        return position.identity()

    def has_ended(self, position: Position) -> bool:
        return position.has_ended(self._aim)


class NativeGame(NativePositions):
    def __init__(
        self, fen: str, ending: Ending, restrictions: Restrictions, table: _native.Table, poll: Poll
    ) -> None:
        super().__init__(fen, ending)
        self._is_restricted, self._poll = bool(restrictions), poll
        self._game = _native.Game(
            table, self.start, self._aim, ending.is_self, **asdict(restrictions), poll=poll
        )

    def length(self, position: Position, moves: int) -> int:
        # Building a tree of play takes many calls, each too short for the kernel to poll.
        self._poll()
        return self._game.length(position, moves)

    def winning(self, position: Position, moves: int) -> Iterable[str]:
        return self._game.winning_moves(position, moves)

    def defences(self, position: Position, moves: int) -> Iterable[str]:
        return position.moves() if moves < _SORTED_FROM else position.most_forcing_first()

    def is_won(self, position: Position, moves: int) -> bool:
        if self._is_restricted:
            return super().is_won(position, moves)
        return self._game.is_won(position, moves)
