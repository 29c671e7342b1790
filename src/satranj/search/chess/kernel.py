"""Forced play by the native kernel: which searches to run, and with what share of the time."""

import sys
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple, TypeVar

import chess

from satranj.models.effort import Advance, Pace
from satranj.models.errors import InputError
from satranj.models.findings import Finding, Key, NoMateWithin, Refutation
from satranj.models.mate import Question, Restrictions
from satranj.models.play import Game, Strategy
from satranj.models.stipulation import Ending
from satranj.parallel.resources import Resources
from satranj.search import _native
from satranj.search.threads import Poll, Threads

K = TypeVar("K")
Shares = Mapping[_native.Method, float]

_FIRST_SLICE = 20_000
# Slices grow without limit, so that a search ends even if the table forgets everything.
_SLICE_SHARE = 6
DEPTH_FIRST, PROOF_NUMBER = _native.Method.DEPTH_FIRST, _native.Method.PROOF_NUMBER

# A tenth of a second of replay, or so.
_MAX_PLAIN_POSITIONS = 1500
_QUICK_LOOK = 3

# Proof-number search finds long mates. Depth-first search refutes them, and is best on short ones.
_SHORT: Shares = {DEPTH_FIRST: 1}
_TO_FIND: Shares = {DEPTH_FIRST: 0.15, PROOF_NUMBER: 1}
_TO_REFUTE: Shares = {DEPTH_FIRST: 1, PROOF_NUMBER: 0.25}
_TIGHTER_RUNG: Shares = {PROOF_NUMBER: 0.05}
Position = _native.Position

# With fewer moves left, trying a defence is quicker than rating it.
_SORTED_FROM = 3


class Task(NamedTuple):
    """Is there a mate in `moves`, by any move or else by `first_move`?"""

    search: _native.Search
    first_move: str | None
    moves: int
    shares: Shares


def race(
    tasks: Mapping[K, Task], thread_count: int, poll: Poll
) -> Generator[tuple[K, _native.Outcome | None], None, None]:
    """Shares threads among searches. After each slice, yields its task's outcome or None.

    A slice that runs out of budget leaves its results in the table, so the next one resumes there.
    Budgets count positions rather than seconds, which makes a run on one thread repeatable.
    """
    granted = {(name, method): 0 for name, task in tasks.items() for method in task.shares}
    done = {name: _native.Flag() for name in tasks}

    def run(name: K, method: _native.Method, budget: int) -> tuple[K, _native.Outcome | None]:
        task = tasks[name]
        return name, task.search.run(task.first_move, task.moves, method, budget, done[name])

    def stop() -> None:
        for flag in done.values():
            flag.set()

    with closing(Threads[tuple[K, _native.Outcome | None]](stop)) as threads:
        while arms := [arm for arm in granted if not done[arm[0]].is_set()]:
            while threads.open_calls < thread_count:
                arm = min(arms, key=lambda arm: granted[arm] / tasks[arm[0]].shares[arm[1]])
                budget = max(_FIRST_SLICE, granted[arm] // _SLICE_SHARE)
                granted[arm] += budget
                threads.start(partial(run, *arm, budget))
            name, outcome = threads.result(poll)
            if not done[name].is_set():
                if outcome:
                    done[name].set()
                yield name, outcome


def new_table(most_bytes: int, moves: int) -> _native.Table:
    # A short mate cannot fill a large table, and would spend its time on page faults.
    size = min(most_bytes, 8192 << 2 * moves)
    try:
        return _native.Table(size)
    except MemoryError:
        raise InputError(f"there is not enough memory for {size >> 20} MB of hash") from None


class Kernel:
    def __init__(self, question: Question, resources: Resources) -> None:
        self._threads, self._poll = resources.threads, resources.poll
        self._proofs: dict[Strategy, tuple[_native.Search, _native.Outcome]] = {}
        self.table = new_table(resources.table_bytes, question.moves)

    def first_key(self, question: Question, ladder: list[Restrictions]) -> Iterator[Finding]:
        """All rungs run side by side, so a hopeless one cannot hold up the rest."""
        loosest = ladder[-1]
        if question.moves > _QUICK_LOOK:
            # A tight rung's long mate must not hide a short one.
            for finding in self.first_key(replace(question, moves=_QUICK_LOOK), [loosest]):
                if isinstance(finding, Key):
                    yield finding
                    return
        shares = dict.fromkeys(ladder, _TIGHTER_RUNG)
        shares[loosest] = _SHORT if question.moves <= 4 else _TO_FIND
        tasks = {
            rung: Task(self._search(question, rung), None, question.moves, shares[rung])
            for rung in ladder
        }
        with closing(race(tasks, self._threads, self._poll)) as outcomes:
            for rung, outcome in outcomes:
                if outcome is None:
                    if not rung:
                        yield NoMateWithin(tasks[rung].search.refuted_to())
                elif outcome.mate_in:
                    outcomes.close()
                    yield Key(self._strategy(tasks[rung].search, outcome), rung)
                    return
                else:
                    if outcome.refutation and question.given:
                        yield Refutation(outcome.refutation, rung)
                    if rung == loosest:
                        return

    def keys(self, question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        if question.given:
            yield from self.first_key(question, [restrictions])
            return
        search = self._search(question, restrictions)
        shares = _SHORT if question.moves <= 6 else _TO_REFUTE
        moves = [move.uci() for move in chess.Board(question.fen).legal_moves]
        tasks = {move: Task(search, move, question.moves, shares) for move in moves}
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
        return key._replace(strategy=self._linked(search, outcome, sys.maxsize))

    def _search(self, question: Question, restrictions: Restrictions) -> _native.Search:
        return _native.Search(self.table, question.fen, question.given, **asdict(restrictions))

    def _strategy(self, search: _native.Search, outcome: _native.Outcome) -> Strategy:
        strategy = self._linked(search, outcome, _MAX_PLAIN_POSITIONS)
        self._proofs[strategy] = search, outcome
        return strategy

    def _linked(self, search: _native.Search, outcome: _native.Outcome, most: int) -> Strategy:
        built: list[Strategy] = []
        for node in search.strategy(outcome, most, self._poll):
            self._poll()
            replies = None if node.line else {move: built[index] for move, index in node.replies}
            threat = None if node.threat is None else built[node.threat]
            built.append(Strategy(node.move, replies, threat, tuple(node.line), node.length))
        return built[-1]


class NativeGame(Game[Position]):
    def __init__(
        self, fen: str, ending: Ending, restrictions: Restrictions, table: _native.Table, poll: Poll
    ) -> None:
        self.ending, self.start = ending, Position.of(fen)
        self._is_restricted, self._poll = bool(restrictions), poll
        self._aim = _native.Aim.MATE if ending.mates else _native.Aim.STALEMATE
        self._game = _native.Game(
            table, self.start, self._aim, ending.is_self, **asdict(restrictions), poll=poll
        )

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

    def length(self, position: Position, moves: int) -> int:
        # Building a tree of play takes many calls, each too short for the kernel to poll.
        self._poll()
        return self._game.length(position, moves)

    def winning(self, position: Position, moves: int) -> Iterable[str]:
        return self._game.winning_moves(position, moves)

    def defences(self, position: Position, moves: int) -> Iterable[str]:
        return position.moves() if moves < _SORTED_FROM else position.most_forcing_first()

    def has_ended(self, position: Position) -> bool:
        return position.has_ended(self._aim)

    def is_won(self, position: Position, moves: int) -> bool:
        if self._is_restricted:
            return super().is_won(position, moves)
        return self._game.is_won(position, moves)
