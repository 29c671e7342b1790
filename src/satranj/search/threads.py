"""Threads for the native kernels. None of them outlives the search that started it."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from satranj.parallel.processes import fork_safe_lock
from satranj.parallel.resources import Poll

T = TypeVar("T")

# The kernels recurse once per move or piece, with lists in each frame.
_STACK_BYTES = 64 << 20
_SECONDS_BETWEEN_POLLS = 0.02

# Python has one stack size for all new threads, and the caller's must be put back.
_stack_size = fork_safe_lock()


class Threads(Generic[T]):
    """Calls that run side by side. `stop` must make all of them return soon."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._threads: list[threading.Thread] = []
        self._results: SimpleQueue[T | Exception] = SimpleQueue()
        self.open_calls = 0
        """Those whose result has not been taken."""

    def start(self, call: Callable[[], T]) -> None:
        thread = threading.Thread(target=self._run, args=(call,))
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        with _stack_size:
            usual = threading.stack_size(_STACK_BYTES)
            try:
                thread.start()
            finally:
                threading.stack_size(usual)
        self.open_calls += 1

    def has_result(self) -> bool:
        return not self._results.empty()

    def result(self, poll: Poll) -> T:
        """Of the next call to end. What that call raised is raised here."""
        while True:
            poll()
            with suppress(Empty):
                result = self._results.get(timeout=_SECONDS_BETWEEN_POLLS)
                break
        self.open_calls -= 1
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._stop()
        for thread in filter(threading.Thread.is_alive, self._threads):
            thread.join()

    def _run(self, call: Callable[[], T]) -> None:
        try:
            self._results.put(call())
        except Exception as error:  # noqa: BLE001 (raised again in the caller's thread)
            self._results.put(error)


def for_each_move(
    new_search: Callable[[Poll], Callable[[str], T]], moves: Sequence[str], count: int, poll: Poll
) -> Generator[T, None, None]:
    """The results, in the order of `moves`. Each of `count` threads has a search of its own."""
    if count == 1:
        yield from map(new_search(poll), moves)
        return
    stopped = threading.Event()

    def raise_if_stopped() -> None:
        if stopped.is_set():
            raise InterruptedError

    def run(search: Callable[[str], T], move: str) -> None:
        results[move] = search(move)
        idle.append(search)

    idle = [new_search(raise_if_stopped) for _ in moves[:count]]
    waiting, results = deque(moves), dict[str, T]()
    with closing(Threads[None](stopped.set)) as threads:
        for move in moves:
            while move not in results:
                while idle and waiting:
                    threads.start(partial(run, idle.pop(), waiting.popleft()))
                threads.result(poll)
            yield results.pop(move)
