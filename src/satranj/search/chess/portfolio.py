"""Shares threads among searches, in slices. Whichever suits a problem ends the work for all.

A slice that runs out of budget leaves its results in the table, so the next one resumes there.
Budgets count positions rather than seconds, which makes a run on one thread repeatable.
"""

import threading
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import TypeVar

from satranj.search import STACK_BYTES, _native

K = TypeVar("K")
Shares = Mapping[_native.Method, float]

_FIRST_SLICE = 20_000
# Slices grow without limit, so that a search ends even if the table forgets everything.
_SLICE_SHARE = 6


@dataclass(frozen=True)
class Task:
    """Is there a mate in `moves`, by any move or else by `first_move`?"""

    search: _native.Search
    first_move: str | None
    moves: int
    shares: Shares
    done: _native.Flag = field(default_factory=_native.Flag)


def race(
    tasks: Mapping[K, Task], threads: int
) -> Generator[tuple[K, _native.Outcome | None], None, None]:
    """After each slice, its task with the outcome, or with None while it is still open."""
    threading.stack_size(STACK_BYTES)
    granted = {(name, method): 0 for name, task in tasks.items() for method in task.shares}
    finished: SimpleQueue[tuple[K, _native.Outcome | Exception | None]] = SimpleQueue()

    def run(name: K, method: _native.Method, budget: int) -> None:
        task = tasks[name]
        try:
            finished.put(
                (name, task.search.run(task.first_move, task.moves, method, budget, task.done))
            )
        except Exception as error:  # noqa: BLE001 (raised again in the caller's thread)
            finished.put((name, error))

    running = 0
    try:
        while arms := [arm for arm in granted if not tasks[arm[0]].done.is_set()]:
            while running < threads:
                arm = min(arms, key=lambda arm: granted[arm] / tasks[arm[0]].shares[arm[1]])
                budget = max(_FIRST_SLICE, granted[arm] // _SLICE_SHARE)
                granted[arm] += budget
                threading.Thread(target=run, args=(*arm, budget)).start()
                running += 1
            name, outcome = finished.get()
            running -= 1
            if isinstance(outcome, Exception):
                raise outcome
            if not tasks[name].done.is_set():
                if outcome:
                    tasks[name].done.set()
                yield name, outcome
    finally:
        for task in tasks.values():
            task.done.set()
        for _ in range(running):
            finished.get()
