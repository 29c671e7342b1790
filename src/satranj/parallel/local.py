"""Workers on this machine: a process each, which is replaced if it has to be stopped."""

import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue

from satranj.parallel.processes import Child, Link, Message, kill_descendants
from satranj.parallel.work import Finished, Outcome, Part

# For work that stops by itself to hand in what it has found.
_GRACE = 1.1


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
