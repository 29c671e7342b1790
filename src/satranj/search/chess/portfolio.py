"""Shares threads among searches, in slices. Whichever suits a problem ends the work for all.

A slice that runs out of budget leaves its results in the table, so the next one resumes there.
Budgets count positions rather than seconds, which makes a run on one thread repeatable.
"""

from collections.abc import Generator, Mapping
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeVar

from satranj.search import _native
from satranj.search.threads import Poll, Threads

K = TypeVar("K")
Shares = Mapping[_native.Method, float]

_FIRST_SLICE = 20_000
# Slices grow without limit, so that a search ends even if the table forgets everything.
_SLICE_SHARE = 6


class Task(NamedTuple):
    """Is there a mate in `moves`, by any move or else by `first_move`?"""

    search: _native.Search
    first_move: str | None
    moves: int
    shares: Shares


def race(
    tasks: Mapping[K, Task], thread_count: int, poll: Poll
) -> Generator[tuple[K, _native.Outcome | None], None, None]:
    """After each slice, its task with the outcome, or with None while it is still open."""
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
