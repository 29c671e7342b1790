"""What the families have in common whose solutions can be counted without listing them."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from satranj.families.boards.board import B, BoardFamily
from satranj.models.answer import Answer
from satranj.models.board import Symmetry
from satranj.models.errors import CheckError
from satranj.models.findings import Counted, Finding
from satranj.models.request import Engine, Goal, Request
from satranj.parallel.resources import Poll, Resources
from satranj.search import has_kernel

if TYPE_CHECKING:
    from satranj.search.sweep.frontier import Counts, Method

MAX_SQUARES = 4096

COUNTING_ENGINES: Sequence[Engine] = ("sweep", "recount")
# A cross-check lists this many solutions in a moment, and the search counts this many in a minute.
_SOON_LISTED, _SOON_SEARCHED = 2000, 50_000_000


class CountingFamily(BoardFamily[B]):
    engines: ClassVar[Sequence[Engine]] = (*BoardFamily.engines, *COUNTING_ENGINES)

    @abstractmethod
    def sweep(self) -> "Method":
        """It imports the native kernel."""

    @abstractmethod
    def recount(self, symmetry: Symmetry, poll: Poll) -> "Counts":
        """The solutions that are their own image."""

    @cached_property
    def frontier(self) -> float:
        """The most squares that a sweep must remember at once. Infinite if there is no sweep."""
        can_sweep = has_kernel() and "sweep" in self.engines
        if not can_sweep or len(self.problem.board) > MAX_SQUARES:
            return float("inf")
        return self.sweep().slots(self.problem)

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        if engine not in COUNTING_ENGINES or engine not in self.engines:
            return super().refusal(engine, goal)
        if goal != "count":
            return f"the {engine} engine only counts: it gives no solution and no certificate"
        if len(self.problem.board) > MAX_SQUARES:
            return f"the {engine} engine is limited to {MAX_SQUARES:,} squares"
        if engine == "sweep" and not has_kernel():
            return "the sweep engine needs the native kernel, which was not built"
        if engine == "sweep" and self.frontier > (most := self.sweep().most_slots):
            return (
                f"a sweep would have to remember {self.frontier} squares, and its limit is {most}"
            )
        return None

    def second_engine(self, request: Request, answer: Answer) -> Engine:
        if request.engine not in COUNTING_ENGINES:
            return super().second_engine(request, answer)
        if (count := answer.count or 0) <= _SOON_LISTED:
            return self.automatic_engine("all")
        if request.engine == "recount":
            return "sweep" if has_kernel() else "search"
        is_wide = self.frontier > self.sweep().most_slots_to_recount
        return "search" if is_wide and count <= _SOON_SEARCHED else "recount"

    def findings(self, request: Request, resources: Resources) -> Iterable[Finding]:
        if request.engine not in COUNTING_ENGINES:
            return super().findings(request, resources)
        if request.engine == "sweep":
            from satranj.search.sweep.engine import swept

            return self.counted(swept(self.sweep(), self.problem, request.distinct, resources))
        symmetries = self.problem.symmetries()[: None if request.distinct else 1]
        return self.counted([self.recount(each, resources.poll) for each in symmetries])

    def counted(self, by_symmetry: list["Counts"]) -> Iterator[Finding]:
        if count := classes(by_symmetry, 0):
            yield Counted(count)


def classes(by_symmetry: list["Counts"], score: int) -> int:
    """By Burnside's lemma: the mean of how many solutions each symmetry leaves unchanged."""
    count, rest = divmod(sum(counts.get(score, 0) for counts in by_symmetry), len(by_symmetry))
    if rest:
        raise CheckError("its counts of symmetric solutions do not fit together")
    return count
