"""What the families of placements and tours have in common."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, ClassVar, TypeVar

from satranj.encoders.boards import BoardEncoding
from satranj.families.family import MOST_PANELS, Family, Solutions, require_matching_figures
from satranj.families.tally import Fields, Listener, Tally, optimum, require_listable, witnessed
from satranj.logic.formula import NewSolver
from satranj.models.answer import Answer
from satranj.models.board import Board, Squares, parse_square, square_name
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Bounds, Counted, Finding, LinearBound, Obstacle, Solution
from satranj.models.problem import BoardProblem
from satranj.models.request import Engine, Goal, Request
from satranj.models.stored import Versioned
from satranj.models.view import Panel, View
from satranj.parallel.resources import Poll, Resources
from satranj.render.notation import USUAL, Notation
from satranj.render.text import count_lines, counted, outcome
from satranj.search import has_kernel

B = TypeVar("B", bound=BoardProblem)

_MAX_PICTURE_SQUARES = 1_000_000


class BoardFamily(Family[B]):
    goals = ("all", "count", "distinct")
    streams_solutions = True
    encoders: ClassVar[Versioned[Any]]
    searches: ClassVar[Versioned[Callable[[Any, Request, Resources], Iterable[Finding]]]]
    """A search that numbers its subtrees in another order is a new version."""

    @abstractmethod
    def check(self, squares: Squares) -> None:
        """By the rules alone. Raises CheckError if it is no solution."""

    @abstractmethod
    def by_encoding(self, request: Request, resources: Resources) -> Iterator[Finding]: ...

    @abstractmethod
    def panel(self, names: Sequence[str]) -> Panel: ...

    def by_closed_form(self, request: Request, resources: Resources) -> Iterable[Finding]:
        raise NotImplementedError

    def limit_passed(self) -> str | None:
        """The limit on its size that it is past, if any. Only constructions go beyond."""
        return None

    def search_constructs(self) -> bool:
        return False

    def simple_obstacle(self) -> str | None:
        """A short argument that there is no solution, for people."""
        return None

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        if engine == "formula" or engine not in self.engines:
            return super().refusal(engine, goal)
        limit = self.limit_passed()
        if limit and not (engine == "search" and goal == "one" and self.search_constructs()):
            return f"this problem is limited to {limit}, except where a construction solves it"
        return None

    def require_divisible(self, request: Request) -> None:
        if request.engine == "search" and not has_kernel():
            raise InputError("search is divided by its native kernel, which was not built")

    def versioned(self) -> Sequence[Versioned[Any]]:
        return self.encoders, self.searches

    def findings(self, request: Request, resources: Resources) -> Iterable[Finding]:
        found = self._found(request, resources)
        return found if request.seed is None else self._turned(found, request.seed)

    def _turned(self, found: Iterable[Finding], seed: int) -> Iterator[Finding]:
        """By a symmetry that the seed chooses, since an engine may skip mirror images."""
        from random import Random

        turn = Random(seed).choice(self.problem.symmetries())
        for each in found:
            yield Solution(tuple(map(turn, each.squares))) if isinstance(each, Solution) else each

    def _found(self, request: Request, resources: Resources) -> Iterable[Finding]:
        if request.engine == "search":
            return self.searches.at(request.versions)(self.problem, request, resources)
        engine = self.by_closed_form if request.engine == "formula" else self.by_encoding
        return engine(request, resources)

    def new_solver(self, request: Request, resources: Resources, is_exhaustive: bool) -> NewSolver:
        """In cubes, unless a solution is soon found and more cores would only use memory."""
        new_solver = super().new_solver(request, resources, is_exhaustive)
        if not (resources.scheduler and (is_exhaustive or resources.is_long_run)):
            return new_solver
        from satranj.solvers.cubes import CubeSolver

        name, scheduler = request.solver or request.engine, resources.scheduler
        return lambda formula: nullcontext(CubeSolver(formula, new_solver, name, scheduler))

    def solutions_of(
        self, encoding: BoardEncoding, request: Request, new_solver: NewSolver
    ) -> Iterator[Finding]:
        if encoding.obstacle:
            yield Obstacle(encoding.obstacle)
            return
        seen, every = set(), request.wants_every
        with new_solver(encoding.formula) as solver:
            for model in solver.models(encoding.shown) if every else filter(None, [solver.solve()]):
                # Symmetry breaking may leave several models for one set of images.
                for solution in map(self.problem.normal_form, encoding.decode(model)):
                    if solution not in seen:
                        seen.add(solution)
                        yield Solution(solution)

    def checked(self, found: Iterable[Finding], request: Request, poll: Poll) -> Iterator[Finding]:
        rules, normal_form = self, self.problem.normal_form
        symmetries = self.problem.symmetries() if request.distinct else []
        has_solution = False
        for finding in found:
            has_solution |= isinstance(finding, Solution | Counted)
            if isinstance(finding, Bounds):
                rules = rules.after_checking(finding, request)
            elif isinstance(finding, Solution):
                rules.check(finding.squares)
                finding = Solution(squares := normal_form(finding.squares))
                # Of a solution's images, the least stands for them all.
                if any(normal_form(map(turn, squares)) < squares for turn in symmetries):
                    continue
            yield finding
        # Whichever engine has shown that there is no solution, people get the simplest argument.
        if not has_solution and (reason := self.simple_obstacle()):
            yield Obstacle(reason)

    def after_checking(self, bounds: Bounds, request: Request) -> "BoardFamily[B]":
        """The family by whose rules the solutions after these bounds are checked."""
        raise CheckError("it states an optimum, but the problem has none")

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return _BoardTally(self.problem, request, listener)

    def require_small_export(self) -> None:
        if reason := self.refusal("sat", "one"):
            raise InputError(f"the export is too large: {reason}")

    def checked_fields(self) -> Sequence[str]:
        return "count", "solutions", "value", "bounds"

    def check_witnesses(self, answer: Answer) -> int:
        normal_form, solutions = self.problem.normal_form, answer.solutions or ()
        symmetries = self.problem.symmetries() if answer.distinct else []
        seen: dict[Squares, int] = {}
        best = self.claimed_score(answer.value, answer.bounds)
        for number, names in enumerate(solutions, 1):
            try:
                squares, best = self.check_saved(names, best)
                images = (normal_form(map(turn, squares)) for turn in symmetries)
                least = min(images, default=normal_form(squares))
                if (first := seen.setdefault(least, number)) != number:
                    raise CheckError(f"it repeats solution {first}")
            except CheckError as fault:
                raise CheckError(
                    f"solution {number}: {fault}" if solutions[1:] else fault
                ) from None
        return require_matching_figures(answer, len(solutions))

    def check_saved(self, names: Sequence[str], claimed: int | None) -> tuple[Squares, int | None]:
        """The squares of a saved solution, and their score if the problem optimises one."""
        try:
            squares = tuple(map(parse_square, names))
        except InputError as fault:
            raise CheckError(fault) from None
        self.check(squares)
        score = self.score(squares) if self.optimises() else None
        if claimed is not None and score is None:
            raise CheckError("it states an optimum, but the problem has none")
        if claimed not in (None, score):
            raise CheckError(f"it scores {score}, not {claimed}")
        return squares, score

    def optimises(self) -> bool:
        return False

    def score(self, squares: Squares) -> int:
        return len(squares)

    def claimed_score(self, value: int | None, bounds: tuple[int, int] | None) -> int | None:
        """That of an answer's solutions."""
        return value

    def witnessed_claim(self, answer: Answer) -> str:
        return solutions_text(answer) + ("" if answer.goal == "one" else "; no other is ruled out")

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        super().require_whole_claim(answer, found)
        needs_formula = self.optimises() or answer.goal != "one" or not answer.solutions
        if needs_formula and (reason := self.refusal("sat", "one")):
            raise InputError(f"it is too large for a certificate: {reason}")

    def every_solution(self, answer: Answer) -> set[Squares]:
        """A formula does not tell a solution from its images, so the list must not lack any."""
        normal_form, symmetries = self.problem.normal_form, self.problem.symmetries()
        listed = {normal_form(map(parse_square, names)) for names in answer.solutions or ()}
        images = {normal_form(map(turn, each)) for each in listed for turn in symmetries}
        for missing in sorted(self.implied_by(images) - (images if answer.distinct else listed)):
            raise CheckError(f"the solution {' '.join(map(square_name, missing))} is not listed")
        return images

    def implied_by(self, solutions: set[Squares]) -> set[Squares]:
        """These, and the others that a formula cannot tell from them."""
        return solutions

    def certified_claim(self, answer: Answer) -> str:
        if not answer.solutions:
            return "there is no solution"
        return (
            "there is a solution" if answer.goal == "one" else f"exactly {solutions_text(answer)}"
        )

    def optimum_line(self, answer: Answer) -> str | None:
        return None

    def figures(self, answer: Answer) -> list[str]:
        noun = "distinct solution" if answer.distinct else "solution"
        return [*filter(None, [self.optimum_line(answer)]), *count_lines(answer, noun)]

    def columns(self, answer: Answer) -> Mapping[str, int | str]:
        is_known = answer.status != "unknown"
        if answer.goal == "one":
            return {"solvable": int(answer.status == "solved") if is_known else "unknown"}
        return {
            "distinct" if answer.distinct else "count": answer.count or 0 if is_known else "unknown"
        }

    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        return View(self.statement(), self.closing(answer), map(self.panel, answer.solutions or ()))

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        if answer.count and solutions:
            total = f"{answer.count:,}{'' if answer.complete else ' or more'}"
            shown = [(names, f"{number} of {total}") for number, names in enumerate(solutions, 1)]
        elif solutions:
            shown = [(solutions[0], self.optimum_line(answer) or "")]
        else:
            shown = [((), outcome(answer))]
        panels = [self.shaded_panel(names)._replace(caption=caption) for names, caption in shown]
        is_cut = len(solutions) < (answer.count or 0) and solutions
        notes = [f"The first {len(solutions):,} of {answer.count:,} are shown"] if is_cut else []
        return View(self.statement(), self.closing(answer), panels, notes=notes, listed=solutions)

    def shaded_panel(self, names: Sequence[str]) -> Panel:
        """With what only a picture shows."""
        return self.panel(names)

    def most_panels(self) -> int:
        squares = self.problem.board.files * self.problem.board.ranks
        if squares > _MAX_PICTURE_SQUARES:
            raise InputError(
                f"a picture is limited to {_MAX_PICTURE_SQUARES:,} squares, not {squares:,}"
            )
        return min(MOST_PANELS, _MAX_PICTURE_SQUARES // squares)


def name_of_the_rest(answer: Answer) -> str:
    """Of the claim that there is no solution but those listed."""
    return "no-other" if answer.solutions else "none"


def board_name(board: Board) -> str:
    return f"{board} with {counted(len(board.holes), 'hole')}" if board.holes else str(board)


def solutions_text(answer: Answer) -> str:
    noun = "distinct solution" if answer.distinct else "solution"
    return counted(len(answer.solutions or ()), noun)


class _BoardTally(Tally):
    """Solutions that go to a listener are not kept, unless a certificate needs them."""

    def __init__(self, problem: BoardProblem, request: Request, listener: Listener | None) -> None:
        super().__init__(problem, request, listener)
        self._takes_every_size = problem.takes_every_size
        self._solutions: list[tuple[str, ...]] = []
        self._bounds: Bounds | None = None
        self._by_size = Counter[int]()
        self._has_witness = self._has_linear_bound = False

    def add(self, finding: Finding) -> None:
        match finding:
            case Solution(squares):
                self._count += 1
                self._by_size[len(squares)] += 1
                self._has_witness = True
                if not self._request.counts_only:
                    self._take(tuple(map(square_name, squares)))
            case LinearBound():
                self._has_linear_bound = True
            case Counted(solutions, pieces):
                self._count += solutions
                self._by_size[pieces or 0] += solutions
            case Bounds(lower, upper, best):
                self._bounds = finding
                self._has_witness |= best is not None
                self._stage, self._advance = f"optimum from {lower} to {upper}", ""
            case _:
                super().add(finding)

    def _take(self, names: tuple[str, ...]) -> None:
        if self._request.certifies:
            require_listable(self._count)
        if self._request.certifies or not self._listener:
            self._solutions.append(names)
        if self._listener:
            self._listener(names)

    def _fields(self) -> Fields:
        self._solutions.sort()
        fields = super()._fields() | witnessed(self._has_witness)
        fields["evidence"] += ("lp-bound",) if self._has_linear_bound else ()
        fields["solutions"] = tuple(self._solutions)
        if self._takes_every_size:
            fields["by_size"] = dict(sorted(self._by_size.items()))
        if (bounds := self._bounds) and (bounds.best is not None or self._count):
            fields |= optimum(bounds.lower, bounds.upper)
            if bounds.best is not None and not self._request.wants_every:
                fields["solutions"] = (tuple(map(square_name, sorted(bounds.best))),)
        elif bounds and fields["timed_out"]:
            fields["bounds"] = bounds.lower, bounds.upper
        return fields
