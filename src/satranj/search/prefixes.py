"""A native board search in parts.

The kernel numbers the subtrees near the top of its tree. A part is a range of those numbers, after
a prefix that leads down through as many such levels.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any

from satranj.parallel.scheduler import Scheduler
from satranj.parallel.work import FAN_OUT, Outcome, Work
from satranj.search.walk import EVERY, Walk

Range = list[Any]
"""The prefix, the first number, and the one after the last."""

_FIRST_FAN_OUT = 256
_MOST_LISTED = 20_000
# A solution is a level of one subtree, over and over.
_DEEPEST = 30


def found_in_parts(
    walk: Walk, wants_every: bool, scheduler: Scheduler
) -> Iterator[list[int] | int]:
    with closing(scheduler.run(_Prefixes(walk, wants_every))) as outcomes:
        for _, outcome in outcomes:
            yield from outcome.found


class _Prefixes(Work):
    splits_cheaply = True

    def __init__(self, walk: Walk, wants_every: bool) -> None:
        self.root: Range = [[], 0, EVERY]
        self._walk, self._wants_every = walk, wants_every

    def identity(self) -> object:
        return ["prefixes", self._wants_every, self._walk.identity()]

    def run(self, part: Range, seconds: float) -> Outcome | None:
        listed, total = [], 0
        with closing(self._walk.found(1, *part)) as finds:
            for found, _ in finds:
                if isinstance(found, int):
                    total += found
                    continue
                listed.append(found)
                if not self._wants_every:
                    break
                if len(listed) > _MOST_LISTED and seconds < math.inf:
                    return None
        return Outcome(listed if self._walk.lists else [total])

    def split(self, part: Range) -> Sequence[Range]:
        prefix, first, last = part
        if last == first + 1:
            prefix, first, last = [*prefix, first], 0, EVERY
        if last == EVERY:
            last = self._walk.subtrees(prefix) if len(prefix) < _DEEPEST else 0
        ways = min(_FIRST_FAN_OUT if part == self.root else FAN_OUT, last - first)
        cuts = (first + (last - first) * way // ways for way in range(ways + 1)) if ways else ()
        return [[prefix, *ends] for ends in pairwise(cuts)]
