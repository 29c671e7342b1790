"""One native board search, run on threads: whole, or a range of its subtrees."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from satranj.search import STACK_BYTES, _native
from satranj.search.placements.task import Task

EVERY = 1 << 53


@dataclass(frozen=True)
class Walk:
    kernel: str
    arguments: tuple[Any, ...]
    lists: bool
    shape: str
    symmetries: list[list[int]]
    """A solution counts once for each of these that maps it onto itself."""

    def identity(self) -> object:
        arguments = [vars(each) if isinstance(each, Task) else each for each in self.arguments]
        return vars(self) | {"arguments": arguments}

    def subtrees(self, prefix: Sequence[int] = ()) -> int:
        self._runner()(shared := self._hunt(1, prefix, 0, 0))
        return shared.subtrees()

    def found(
        self, threads: int, prefix: Sequence[int] = (), first: int = 0, last: int = EVERY
    ) -> Generator[tuple[list[int] | int, int], None, None]:
        """A solution or a number of further ones, with how many subtrees have been begun."""
        shared, runner, reported = self._hunt(threads, prefix, first, last), self._runner(), 0
        threading.stack_size(STACK_BYTES)
        with ThreadPoolExecutor(threads) as pool:
            try:
                runs = [pool.submit(runner, shared) for _ in range(threads)]
                finished = False
                while not finished:
                    # `result` raises if a thread failed, whose share would otherwise go missing.
                    finished = len([run.result() for run in runs if run.done()]) == len(runs)
                    begun = shared.begun()
                    yield from ((numbers, begun) for numbers in shared.take())
                    count = shared.count()
                    yield count - reported, begun
                    reported = count
            finally:
                shared.stop()

    def _hunt(
        self, threads: int, prefix: Sequence[int], first: int, last: int
    ) -> _native.SubtreeSearch:
        shape = _native.Shape[self.shape]
        return _native.SubtreeSearch(
            threads, self.lists, shape, self.symmetries, list(prefix), first, last
        )

    def _runner(self) -> Callable[[_native.SubtreeSearch], None]:
        kernel = getattr(_native, self.kernel)
        arguments = [
            _native.Task(**vars(each)) if isinstance(each, Task) else each
            for each in self.arguments
        ]
        return lambda shared: kernel(shared, *arguments)
