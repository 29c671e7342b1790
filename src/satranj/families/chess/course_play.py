"""What series-movers and help-selfmates share: engines that follow the course of a line."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from satranj.families.back_end import back_end
from satranj.families.chess.line_play import Line, LinePlay, Lister
from satranj.families.family import MAX_EXPORTED_CLAUSES
from satranj.models.composition import MAX_SOLUTIONS
from satranj.models.errors import InputError
from satranj.models.play import Course
from satranj.models.request import Request
from satranj.models.stored import Versioned, Versions
from satranj.parallel.resources import Resources
from satranj.parallel.work import Outcome, Work
from satranj.search.chess.lines import LineSearch

if TYPE_CHECKING:
    from satranj.encoders.mate.ply import Ply
    from satranj.logic.formula import Formula


class CoursePlay(LinePlay):
    @abstractmethod
    def course(self, is_set_play: bool) -> Course: ...

    def lister(self, request: Request, resources: Resources) -> Lister:
        @cache
        def lister_from(fen: str) -> _Lister:
            is_set_play, terms = fen != self.problem.fen, self.problem.terms
            plies = (terms.of_set_play or terms).plies if is_set_play else terms.plies
            return _Lister(fen, self.course(is_set_play), plies, request, resources)

        return lambda fen, plies: lister_from(fen).solutions(plies)

    def versioned(self) -> Sequence[Versioned[Any]]:
        from satranj.families.chess.claims import COURSE_ENCODINGS

        return [COURSE_ENCODINGS]

    def encode(self, plies: int, versions: Versions | None) -> "tuple[Formula, list[Ply]]":
        from satranj.families.chess.claims import COURSE_ENCODINGS

        encode = partial(COURSE_ENCODINGS.at(versions), self.problem.fen, self.course(False))
        if not (encoded := encode(plies, MAX_EXPORTED_CLAUSES)):
            raise InputError(
                f"the formula is too large: it grew past {MAX_EXPORTED_CLAUSES:,} clauses"
            )
        return encoded

    def search_polls(self) -> bool:
        """A line is replayed without recursion, however long it is."""
        return True


class _Lister:
    def __init__(
        self, fen: str, course: Course, most_plies: int, request: Request, resources: Resources
    ) -> None:
        self._task, self._request, self._resources = (fen, course), request, resources
        self._search = LineSearch(fen, course, most_plies, resources)

    def solutions(self, plies: int) -> Iterator[Line]:
        resources = self._resources
        if resources.scheduler and resources.is_long_run:
            work = _OneLength(*self._task, plies, self._request, resources.for_a_part())
            ((_, outcome),) = resources.scheduler.run(work)
            return map(tuple, outcome.found)
        if self._request.has_formulas:
            from satranj.encoders.courses import solutions

            return solutions(*self._task, plies, back_end(self._request, resources))
        return self._search.solutions(plies, MAX_SOLUTIONS + 1)


@dataclass
class _OneLength(Work):
    """Its first moves lead to the same positions, so dividing it would only repeat the work."""

    fen: str
    course: Course
    plies: int
    request: Request
    resources: Resources
    patience = math.inf

    def identity(self) -> object:
        return [
            "course",
            self.request.engine,
            self.request.solver,
            self.fen,
            self.course,
            self.plies,
        ]

    def run(self, part: None, seconds: float) -> Outcome:
        lister = _Lister(self.fen, self.course, self.plies, self.request, self.resources)
        return Outcome(list(islice(lister.solutions(self.plies), MAX_SOLUTIONS + 1)))
