"""Hands the parts of a work to a pool of workers, and keeps the finished ones in a journal."""

import math
import pickle
import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from satranj.models.effort import Advance, Effort, Pace
from satranj.models.errors import EngineError
from satranj.parallel.processes import Child, Link, Message, kill_descendants
from satranj.parallel.work import DeadlyPartError, Finished, Outcome, Part, Pool, Work

if TYPE_CHECKING:
    from satranj.parallel.journal import Journal

_TICK_SECONDS = 0.1
# Enough that a slow part at the head of the queue does not leave the other workers idle.
_AHEAD_PER_WORKER = 64
_MOST_HALVINGS = 4
# For work that stops by itself to hand in what it has found.
_GRACE = 1.1


class _Allowance(NamedTuple):
    """Seconds for a part. They grow with the run, since a part that is given up is wasted."""

    least: float
    share_of_run: float
    most: float = 600.0

    def after(self, elapsed: float) -> float:
        return min(max(self.least, self.share_of_run * elapsed), self.most)


_WHILE_PARTS_WAIT = _Allowance(2.0, 1 / 8)
_WHILE_WORKERS_WAIT = _Allowance(0.25, 1 / 20)


class _OpenPart(NamedTuple):
    part: Part
    share: float
    """Its share of the whole work, if all parts of a split took equally long."""
    seconds: float | None = None


class Scheduler:
    def __init__(self, pool: Pool, announce: Callable[[Advance], None] = lambda _: None) -> None:
        self.pool, self.announce = pool, announce
        self.journal: Journal | None = None
        self.effort = Effort()
        self.tickets = count()

    def close(self) -> None:
        self.pool.close()
        if self.journal:
            self.journal.close()

    def run(
        self, work: Work, is_needed: Callable[[Part], bool] = lambda _: True
    ) -> Generator[tuple[Part, Outcome], None, None]:
        """Run the root, and split what runs long. A part comes before those that replace it."""
        with closing(_SplittingRun(self, work, is_needed)) as run:
            yield from run.outcomes()

    def in_order(self, work: Work, parts: Iterable[Part]) -> Generator[Outcome, None, None]:
        """Run parts that are never split. They are read only a little ahead."""
        with closing(_OrderedRun(self, work)) as run:
            yield from run.outcomes(iter(parts))


class _Run:
    """The running parts of one work, and its rows in the journal."""

    def __init__(self, scheduler: Scheduler, work: Work) -> None:
        self._scheduler, self._pool, self._work = scheduler, scheduler.pool, work
        self._rows = scheduler.journal.rows_of(work.identity()) if scheduler.journal else None
        self._running: dict[int, _OpenPart] = {}
        self._pace, self._next_report = Pace(), 0.0

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps(self._work)

    def close(self) -> None:
        for ticket in self._running:
            self._pool.cancel(ticket)
        self._scheduler.announce(Advance("", self._scheduler.effort))

    def _has_room(self) -> bool:
        return len(self._running) < self._pool.size()

    def _start(self, job: _OpenPart, seconds: float) -> int:
        self._running[ticket := next(self._scheduler.tickets)] = job
        self._pool.start(ticket, self._packed, job.part, seconds)
        return ticket

    def _recall(self, part: Part) -> Outcome | None:
        kept = self._rows.get(self._work.label(part)) if self._rows else None
        if not (kept and self._work.still_holds(kept[0])):
            return None
        self._scheduler.effort = self._scheduler.effort.plus(Effort(1, 1, kept[1]))
        return kept[0]

    def _keep(self, part: Part, outcome: Outcome, seconds: float) -> None:
        if self._rows:
            self._rows.put(self._work.label(part), outcome, seconds)
        self._scheduler.effort = self._scheduler.effort.plus(Effort(1, 0, seconds))

    def _wait(self, progress: Callable[[], str]) -> Finished | None:
        if self._pace.elapsed >= self._next_report:
            self._next_report = self._pace.elapsed + _TICK_SECONDS
            text = progress() if self._pool.size() else "waiting for a worker"
            self._scheduler.announce(Advance(text, self._scheduler.effort))
        try:
            return self._pool.next_finished(_TICK_SECONDS)
        except DeadlyPartError as error:
            part = self._work.describe(self._running[error.ticket].part)
            kept = "the journal has" if self._rows else "--resume would keep"
            raise EngineError(
                f"{part} killed the cluster's workers: {error}; {kept} the finished parts"
            ) from None


class _OrderedRun(_Run):
    def outcomes(self, parts: Iterator[Part]) -> Iterator[Outcome]:
        queue: deque[int] = deque()
        ready: dict[int, Outcome] = {}
        is_read = False
        while queue or not is_read:
            room = _AHEAD_PER_WORKER * self._pool.size() - len(queue)
            if not is_read and room > 0 and self._has_room():
                if (part := next(parts, None)) is None:
                    is_read = True
                elif outcome := self._recall(part):
                    queue.append(ticket := next(self._scheduler.tickets))
                    ready[ticket] = outcome
                else:
                    queue.append(self._start(_OpenPart(part, 0.0), math.inf))
            elif queue and queue[0] in ready:
                yield ready.pop(queue.popleft())
            elif finished := self._wait(lambda: ""):
                assert finished.outcome
                part = self._running.pop(finished.ticket).part
                self._keep(part, finished.outcome, finished.seconds)
                ready[finished.ticket] = finished.outcome


class _SplittingRun(_Run):
    """Depth first, so that few parts are open at a time."""

    def __init__(self, scheduler: Scheduler, work: Work, is_needed: Callable[[Part], bool]) -> None:
        super().__init__(scheduler, work)
        self._is_needed = is_needed
        self._waiting: list[_OpenPart] = []
        self._done = self._inherited = 0.0
        self._misses: Counter[float] = Counter()
        """How many parts in a row were given up, among those with each share."""

    def outcomes(self) -> Iterator[tuple[Part, Outcome]]:
        work = self._work
        yield from self._open([_OpenPart(work.root, 1.0, work.patience)])
        # The ticket of the undivided work, if that races against its own parts.
        whole = None
        while self._waiting or self._running.keys() - {whole}:
            if whole is None and self._should_race_the_whole():
                whole = self._start(_OpenPart(work.root, 0.0), math.inf)
            self._hand_out()
            is_over = not (self._waiting or self._running)
            if is_over or not (finished := self._wait(self._progress)):
                continue
            job = self._running.pop(finished.ticket)
            outcome = finished.outcome or Outcome(rest=work.split(job.part))
            if not (finished.outcome or outcome.rest):
                self._waiting.append(job._replace(seconds=math.inf))
                continue
            self._misses[job.share] = self._misses[job.share] + 1 if outcome.rest else 0
            self._keep(job.part, outcome, finished.seconds)
            yield job.part, outcome
            if finished.ticket == whole:
                return
            yield from self._open(self._successors(job, outcome))
            self._cancel_the_needless()

    def _open(self, jobs: list[_OpenPart]) -> Iterator[tuple[Part, Outcome]]:
        """All that the journal knows comes first, so that progress starts where it was."""
        unknown = []
        while jobs:
            job = jobs.pop()
            if self._is_needed(job.part) and (outcome := self._recall(job.part)):
                yield job.part, outcome
                self._inherited += 0 if outcome.rest else job.share
                jobs += self._successors(job, outcome)
            else:
                unknown.append(job)
        self._waiting += reversed(unknown)

    def _successors(self, job: _OpenPart, outcome: Outcome) -> list[_OpenPart]:
        self._done += 0 if outcome.rest else job.share
        return [_OpenPart(part, job.share / len(outcome.rest)) for part in reversed(outcome.rest)]

    def _should_race_the_whole(self) -> bool:
        is_split = any(job.part != self._work.root for job in self._waiting)
        has_two = self._pool.size() > 1 and self._has_room()
        return self._work.may_lose_by_splitting and is_split and has_two

    def _hand_out(self) -> None:
        while self._waiting and self._has_room():
            job = self._waiting.pop()
            if self._is_needed(job.part):
                self._start(job, job.seconds or self._seconds_for(job))
            else:
                self._done += job.share

    def _seconds_for(self, job: _OpenPart) -> float:
        if len(self._waiting) < self._pool.size():
            return _WHILE_WORKERS_WAIT.after(self._pace.elapsed)
        seconds = _WHILE_PARTS_WAIT.after(self._pace.elapsed)
        if self._work.splits_cheaply:
            # If its siblings ran long, this part probably will too, so give up on it sooner.
            seconds /= 1 << min(self._misses[job.share], _MOST_HALVINGS)
        return max(seconds, _WHILE_WORKERS_WAIT.least)

    def _cancel_the_needless(self) -> None:
        for ticket, job in list(self._running.items()):
            if not self._is_needed(job.part):
                self._pool.cancel(ticket)
                self._done += self._running.pop(ticket).share

    def _progress(self) -> str:
        left = len(self._waiting) + len(self._running)
        parts = f"{self._scheduler.effort.parts:,} parts done and {left:,} open"
        return f"{parts}, {self._pace.text(self._done, self._inherited)}"


@dataclass
class _Worker:
    child: Child
    packed_work: bytes = b""
    started: float = 0.0
    deadline: float = 0.0


class LocalPool:
    def __init__(self, size: int, scratch: str | None = None) -> None:
        self._size = size
        self._messages: SimpleQueue[Message] = SimpleQueue()
        self._new_child = partial(Child, partial(_serve, scratch), self._messages.put)
        self._idle: list[_Worker] = []
        self._busy: dict[int, _Worker] = {}

    def size(self) -> int:
        return self._size

    def start(self, ticket: int, packed_work: bytes, part: Part, seconds: float) -> None:
        worker = self._idle.pop() if self._idle else _Worker(self._new_child())
        self._busy[ticket] = worker
        news = None if packed_work == worker.packed_work else packed_work
        worker.child.request((news, part, seconds))
        worker.packed_work, worker.started = packed_work, time.monotonic()
        worker.deadline = worker.started + _GRACE * seconds

    def next_finished(self, timeout: float) -> Finished | None:
        now = time.monotonic()
        until = min([now + timeout, *(worker.deadline for worker in self._busy.values())])
        try:
            return self._received(self._messages.get(timeout=max(until - now, 0)))
        except Empty:
            now = time.monotonic()
        for ticket, worker in self._busy.items():
            if worker.deadline <= now:
                self.cancel(ticket)
                return Finished(ticket, None, now - worker.started)
        return None

    def cancel(self, ticket: int) -> None:
        if worker := self._busy.pop(ticket, None):
            kill_descendants(worker.child.pid)
            worker.child.end()

    def close(self) -> None:
        for ticket in list(self._busy):
            self.cancel(ticket)
        while self._idle:
            self._idle.pop().child.end()

    def _received(self, message: Message) -> Finished | None:
        child, kind, content = message
        ticket = next((t for t, worker in self._busy.items() if worker.child is child), None)
        if ticket is None:
            # It was cancelled, or died with nothing to do.
            child.end()
            self._idle = [worker for worker in self._idle if worker.child is not child]
            return None
        if kind != "item":
            raise content if kind == "error" else child.loss("a worker's")
        self._idle.append(worker := self._busy.pop(ticket))
        return Finished(ticket, content, time.monotonic() - worker.started)


def _serve(scratch: str | None, link: Link) -> Iterator[Outcome | None]:
    if scratch:
        import tempfile

        tempfile.tempdir = scratch
    for packed_work, part, seconds in link.requests:
        if packed_work:
            work = pickle.loads(packed_work)
        yield work.run(part, seconds)
