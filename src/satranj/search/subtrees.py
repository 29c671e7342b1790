"""Runs a native board search, on threads or in parts, and reports what it finds as it goes.

A kernel numbers the subtrees near the top of its tree. A part is a range of those numbers, after
a prefix that leads down through as many such levels.
"""

import math
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from satranj.models.board import Squares
from satranj.models.effort import Advance, Pace
from satranj.models.findings import Counted, Solution
from satranj.models.problem import BoardProblem
from satranj.models.request import Request
from satranj.parallel.resources import Resources, ignore
from satranj.parallel.work import FAN_OUT, Outcome, Work
from satranj.search import _native
from satranj.search.graph import renumberings
from satranj.search.threads import Threads

Shape = Literal["SET", "PATH", "CYCLE"]
Range = list[Any]
"""The prefix, the first number, and the one after the last."""

_EVERY = 1 << 53
_FIRST_FAN_OUT = 256
_MOST_LISTED = 20_000
# A solution is a level of one subtree, over and over.
_DEEPEST = 30
# Before this, it does not pay to walk the top of the tree again just to measure it.
_QUIET_SECONDS = 1.0

# By the names that journals know them by.
_KERNELS: dict[str, Callable[..., None]] = {
    "queens": _native.queens,
    "tours": _native.tours,
    "covers": _native.covers,
    "queen_covers": _native.queen_covers,
    "independent_sets": _native.independent_sets,
    "irredundant_sets": _native.irredundant_sets,
    "safe_placements": _native.safe_placements,
}


def search_natively(
    problem: BoardProblem,
    request: Request,
    resources: Resources,
    kernel: str,
    *arguments: object,
    shape: Shape = "SET",
    placed: Squares = (),
) -> Generator[Solution | Counted, None, None]:
    """`placed` are the pieces that belong to every solution, and that the kernel leaves out."""
    squares, counts = problem.board.squares, request.counts_only
    symmetries = renumberings(
        problem.board, problem.symmetries() if counts and request.distinct else ()
    )
    tree = _Tree(kernel, arguments, not counts, shape, symmetries)
    weighted = reported = 0
    with closing(_found(tree, request, resources)) as finds:
        for found in finds:
            if not isinstance(found, int):
                yield Solution((*placed, *map(squares.__getitem__, found)))
            elif (count := (weighted := weighted + found) // (len(symmetries) or 1)) > reported:
                yield Counted(count - reported)
                reported = count


class _Tree(NamedTuple):
    kernel: str
    arguments: tuple[Any, ...]
    """Plain JSON. An object holds the fields of a kernel's Task."""
    lists: bool
    shape: Shape
    symmetries: list[list[int]]
    """A solution counts once for each of these that maps it onto itself."""

    def subtrees(self, prefix: Sequence[int] = ()) -> int:
        self._call(search := self._search(1, prefix, 0, 0))()
        return search.subtrees()

    def found(
        self, thread_count: int, prefix: Sequence[int] = (), first: int = 0, last: int = _EVERY
    ) -> Generator[tuple[list[int] | int, int], None, None]:
        """A solution or a number of further ones, with how many subtrees have been begun."""
        search, reported = self._search(thread_count, prefix, first, last), 0
        call = self._call(search)
        with closing(Threads[None](search.stop)) as threads:
            for _ in range(thread_count):
                threads.start(call)
            while threads.open_calls:
                # `result` raises if a thread failed, whose share would otherwise go missing.
                while threads.has_result():
                    threads.result(ignore)
                begun = search.begun()
                yield from ((numbers, begun) for numbers in search.take())
                count = search.count()
                yield count - reported, begun
                reported = count

    def _search(
        self, threads: int, prefix: Sequence[int], first: int, last: int
    ) -> _native.SubtreeSearch:
        shape = _native.Shape[self.shape]
        return _native.SubtreeSearch(
            threads, self.lists, shape, self.symmetries, list(prefix), first, last
        )

    def _call(self, search: _native.SubtreeSearch) -> Callable[[], None]:
        given = [_native.Task(**each) if type(each) is dict else each for each in self.arguments]
        return lambda: _KERNELS[self.kernel](search, *given)


def _found(
    tree: _Tree, request: Request, resources: Resources
) -> Generator[list[int] | int, None, None]:
    if resources.scheduler:
        with closing(resources.scheduler.run(_Ranges(tree, request.wants_every))) as outcomes:
            for _, outcome in outcomes:
                yield from outcome.found
        return
    pace, subtrees = Pace(), cache(tree.subtrees)
    with closing(tree.found(resources.threads)) as finds:
        for found, begun in finds:
            if isinstance(found, int) and pace.elapsed > _QUIET_SECONDS:
                done = max(begun - resources.threads, 0)
                resources.announce(Advance(pace.text(done / (subtrees() or 1))))
            yield found
            resources.poll()


class _Ranges(Work):
    splits_cheaply = True

    def __init__(self, tree: _Tree, wants_every: bool) -> None:
        self.root: Range = [[], 0, _EVERY]
        self._tree, self._wants_every = tree, wants_every

    def identity(self) -> object:
        tree = self._tree
        stated: dict[str, object] = {"kernel": tree.kernel, "arguments": tree.arguments}
        stated |= {"lists": tree.lists, "shape": tree.shape, "symmetries": tree.symmetries}
        return ["prefixes", self._wants_every, stated]

    def run(self, part: Range, seconds: float) -> Outcome | None:
        listed, total = [], 0
        with closing(self._tree.found(1, *part)) as finds:
            for found, _ in finds:
                if isinstance(found, int):
                    total += found
                    continue
                listed.append(found)
                if not self._wants_every:
                    break
                if len(listed) > _MOST_LISTED and seconds < math.inf:
                    return None
        return Outcome(listed if self._tree.lists else [total])

    def split(self, part: Range) -> Sequence[Range]:
        prefix, first, last = part
        if last == first + 1:
            prefix, first, last = [*prefix, first], 0, _EVERY
        if last == _EVERY:
            last = self._tree.subtrees(prefix) if len(prefix) < _DEEPEST else 0
        ways = min(_FIRST_FAN_OUT if part == self.root else FAN_OUT, last - first)
        cuts = (first + (last - first) * way // ways for way in range(ways + 1)) if ways else ()
        return [[prefix, *ends] for ends in pairwise(cuts)]
