"""The search engine for placements of any piece, natively where the kernel was built."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import cycle
from random import Random
from typing import Generic, TypeVar

from satranj.models.board import Squares, Symmetry
from satranj.models.findings import Bounds, Counted, Finding, Solution
from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Unattacked
from satranj.models.request import Request
from satranj.parallel.resources import Resources
from satranj.search import has_kernel
from satranj.search.graph import Graph, piece_graph, renumberings
from satranj.search.placements import backtracking
from satranj.search.placements.backtracking import Pieces, Task

E = TypeVar("E", bound=Extremal)

_LARGEST_SIDE_BY_LINES = 32


class _Search(ABC, Generic[E]):
    kernel: str

    def __init__(self, problem: E, request: Request, resources: Resources) -> None:
        self.problem, self._request, self._resources = problem, request, resources
        squares, taken = problem.board.squares, set(problem.placed)
        self.reach = self.reach_of(piece_graph(problem.board, problem.piece))
        self.placed = [number for number, square in enumerate(squares) if square in taken]
        self.times_covered = Counter(at for piece in self.placed for at in self.reach[piece])

    @abstractmethod
    def in_python(self, task: Task) -> Iterator[Pieces]: ...

    def reach_of(self, attacks: Graph) -> Graph:
        return [[own, *others] for own, others in enumerate(attacks)]

    def with_rules(self, task: Task) -> Task | None:
        """None if the placed pieces already break them."""
        return task

    def with_score(self, task: Task, least: int, most: int) -> Task | None:
        """None if too many pieces are placed."""
        placed = len(self.placed)
        if most < placed:
            return None
        return task._replace(least=max(least - placed, 0), most=most - placed)

    def score(self, task: Task, pieces: Squares) -> int:
        return len(pieces)

    def among_peaceful(self, task: Task) -> Task | None:
        if any(self.times_covered[piece] > 1 for piece in self.placed):
            return None
        allowed = [square for square in task.allowed if not self.times_covered[square]]
        return task._replace(allowed=allowed, independent=True)

    def __iter__(self) -> Iterator[Finding]:
        squares = self.problem.board.squares
        barred = {*self.problem.placed, *self.problem.forbidden}
        allowed = [number for number, square in enumerate(squares) if square not in barred]
        uncovered = [number for number in range(len(squares)) if not self.times_covered[number]]
        if (task := self.with_rules(Task(self.reach, allowed, uncovered))) is None:
            return
        target = self.problem.target
        if target is None:
            best = yield from self._optimum(task)
            if best is None:
                return
            if not self._request.wants_every:
                yield Solution(best)
                return
            target = (self.score(task, best),) * 2
        yield from self._solutions(task, self._request, *target)

    def _optimum(self, task: Task) -> Generator[Bounds, None, Squares | None]:
        """Every other step improves on the best, and those between refute a far-off score."""
        lower, upper, maximises = 0, len(self.problem.board), self.problem.maximises
        yield Bounds(lower, upper, None)
        best = self._first(task, lower, upper)
        for improves in cycle((False, True)):
            if best is None:
                break
            score = self.score(task, best)
            lower, upper = (score, upper) if maximises else (lower, score)
            yield Bounds(lower, upper, best)
            if lower == upper:
                break
            slack = upper - lower - 1 if improves else (upper - lower) // 3
            least, most = (upper - slack, upper) if maximises else (lower, lower + slack)
            if (better := self._first(task, least, most)) is not None:
                best = better
            else:
                lower, upper = (lower, least - 1) if maximises else (most + 1, upper)
        return best

    def _first(self, task: Task, least: int, most: int) -> Squares | None:
        one = self._request._replace(goal="one", distinct=False)
        with closing(self._solutions(task, one, least, most)) as found:
            return next((each.squares for each in found if isinstance(each, Solution)), None)

    def _solutions(
        self, whole: Task, request: Request, least: int, most: int
    ) -> Generator[Solution | Counted, None, None]:
        problem = self.problem
        if (task := self.with_score(whole, least, most)) is None:
            return
        if request.seed is not None:
            yield from self._shuffled(task, request, request.seed)
        else:
            yield from self._searched(task, request, problem.symmetries())

    def _shuffled(self, task: Task, request: Request, seed: int) -> Iterator[Solution]:
        """The search breaks its ties by the numbers of the squares, so it gets other numbers."""
        squares, placed = self.problem.board.squares, self.problem.placed
        old = Random(seed).sample(range(len(squares)), len(squares))
        new = {number: at for at, number in enumerate(old)}

        def renumbered(numbers: list[int]) -> list[int]:
            return sorted(map(new.__getitem__, numbers))

        task = task._replace(
            reach=[renumbered(task.reach[number]) for number in old],
            allowed=renumbered(task.allowed),
            uncovered=renumbered(task.uncovered),
            private_squares=list(map(renumbered, task.private_squares)),
        )
        meant = dict(zip(squares, map(squares.__getitem__, old), strict=True))
        for found in self._searched(task, request, []):
            assert isinstance(found, Solution)
            yield Solution((*placed, *map(meant.__getitem__, found.squares[len(placed) :])))

    def _searched(
        self, task: Task, request: Request, symmetries: list[Symmetry]
    ) -> Iterator[Solution | Counted]:
        problem = self.problem
        if not has_kernel():
            squares = problem.board.squares
            for pieces in self.in_python(task):
                yield Solution((*problem.placed, *(squares[piece] for piece in pieces)))
            return
        from satranj.search.subtrees import search_natively

        if not request.wants_every:
            task = task._replace(symmetries=renumberings(problem.board, symmetries))
        yield from search_natively(
            problem, request, self._resources, self.kernel, task._asdict(), placed=problem.placed
        )


class Covers(_Search[Domination]):
    kernel = "covers"
    in_python = staticmethod(backtracking.covers)

    def reach_of(self, attacks: Graph) -> Graph:
        return attacks if self.problem.total else super().reach_of(attacks)

    def with_rules(self, task: Task) -> Task | None:
        return self.among_peaceful(task) if self.problem.independent else task


class CoversByLines(Covers):
    """Few queens on a square board go to a kernel that chooses their lines first."""

    def _solutions(
        self, whole: Task, request: Request, least: int, most: int
    ) -> Generator[Solution | Counted, None, None]:
        problem, side = self.problem, self.problem.board.files
        if request.seed is not None or not is_searched_by_lines(problem, most):
            yield from super()._solutions(whole, request, least, most)
            return
        from satranj.search.subtrees import search_natively

        # More queens can be added to any cover, but not to an independent one.
        sizes = range(least if problem.independent else most, most + 1)
        for one_parity in (False,) if request.wants_every else (True, False):
            for queens in sizes:
                task = side, queens, problem.independent, one_parity
                yield from search_natively(problem, request, self._resources, "queen_covers", *task)


def is_searched_by_lines(problem: Domination, queens: int) -> bool:
    side = problem.board.files
    is_square = problem.is_plain and side == problem.board.ranks <= _LARGEST_SIDE_BY_LINES
    is_usual = problem.piece == "queen" and not problem.total
    return is_square and is_usual and queens <= side - 2 and has_kernel()


class IndependentSets(_Search[Independence]):
    kernel = "independent_sets"
    in_python = staticmethod(backtracking.independent_sets)

    def with_rules(self, task: Task) -> Task | None:
        return self.among_peaceful(task)


class IrredundantSets(_Search[Irredundance]):
    kernel = "irredundant_sets"
    in_python = staticmethod(backtracking.irredundant_sets)

    def with_rules(self, task: Task) -> Task | None:
        times = self.times_covered
        private = [[at for at in self.reach[piece] if times[at] == 1] for piece in self.placed]
        task = task._replace(private_squares=private, dominating=self.problem.dominating)
        return task if all(private) else None


class SafePlacements(_Search[Unattacked]):
    kernel = "safe_placements"
    in_python = staticmethod(backtracking.safe_placements)

    def with_score(self, task: Task, least: int, most: int) -> Task | None:
        pieces = self.problem.piece_count
        assert pieces is not None
        return super().with_score(task._replace(leave=least), pieces, pieces)

    def score(self, task: Task, pieces: Squares) -> int:
        covered = (task.reach[self.problem.board.squares.index(piece)] for piece in pieces)
        return len(set(task.uncovered).difference(*covered))
