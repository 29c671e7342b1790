"""What the families of placements with a score have in common."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from satranj.certificates.claim import Ask, Claim
from satranj.encoders.boards import BoardEncoding
from satranj.encoders.placement.encoder import Encoder
from satranj.families.boards.board import name_of_the_rest, solutions_text
from satranj.families.boards.claims import NoPlacement, refuse_argument
from satranj.families.boards.counting import COUNTING_ENGINES, CountingFamily, classes
from satranj.families.boards.placement import SYMMETRY_IS_BROKEN, PlacementFamily
from satranj.families.family import ExportedFormula, Solve
from satranj.models.answer import Answer, Form
from satranj.models.board import Squares, Symmetry, noun, parse_square
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Bounds, Counted, Finding, Obstacle, Solution
from satranj.models.placements import Extremal
from satranj.models.request import Engine, Goal, Request, Style
from satranj.models.stored import Json, Versioned, Versions
from satranj.parallel.resources import Poll, Resources
from satranj.render.text import counted
from satranj.search import has_kernel
from satranj.search.placements.closed_forms import Construction, from_construction
from satranj.solvers.optimise import minimise
from satranj.verify import counts

if TYPE_CHECKING:
    from satranj.search.sweep.frontier import Counts, Method

E = TypeVar("E", bound=Extremal)

MAX_SQUARES = 4096
# On a larger board, the steps in Python between two polls take too long.
_MOST_POLLED_SQUARES = 1024


class ExtremalFamily(PlacementFamily[E], CountingFamily[E]):
    forms = ("dimacs", "wcnf", "cpsat")
    solver = "cadical195"
    encoders: ClassVar[Versioned[Callable[[Any, Style], Encoder[Any]]]]
    target_flag: ClassVar[str] = "pieces with --pieces"

    def construction(self) -> Construction | None:
        """Of an optimal placement on a plain board, if one is known."""
        return None

    def sat_answers_at_once(self, every: bool) -> bool:
        return False

    def sat_is_faster(self, every: bool) -> bool:
        return False

    def unit(self) -> str:
        """What the score counts."""
        return noun(self.problem.piece)

    def argument(self, least: int, most: int) -> Json:
        """A counting argument that no placement has such a score, if one is found."""
        return {}

    def check_argument(self, advice: Json, least: int, most: int) -> None:
        refuse_argument(advice, least, most)

    def sweep_is_faster(self) -> bool:
        """For a count. benchmarks/engines.py measures what these rules rest on."""
        return False

    def automatic_engine(self, goal: Goal) -> Engine:
        may_sweep = goal == "count" and not (self.optimises() and self.sat_answers_at_once(True))
        if may_sweep and not self.refusal("sweep", goal) and self.sweep_is_faster():
            return "sweep"
        return self.first_release_engine(goal)

    def first_release_engine(self, goal: Goal) -> Engine:
        every = goal != "one"
        if self.sat_answers_at_once(every):
            return "sat"
        if not every and self.has_closed_form():
            return "formula"
        return "sat" if not self.limit_passed() and self.sat_is_faster(every) else "search"

    def seeded_engines(self) -> Sequence[Engine]:
        """Search gives the widest choice, but is slow to prove an optimum on a large board."""
        most_squares = 49 if self.problem.piece in ("rook", "bishop") else 100
        is_small = len(self.problem.board) <= most_squares and has_kernel()
        return ("search", "sat", "cpsat") if is_small else ("sat", "cpsat", "search")

    def require_goal(self, goal: Goal, distinct: bool, stats: bool) -> None:
        super().require_goal(goal, distinct, stats)
        if self.problem.takes_every_size and goal == "one":
            raise InputError("sets of any size are counted or listed: add --count or --all")

    def require_certifiable(self) -> None:
        self._require_one_size("a certificate")

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        self.require_certifiable()
        super().require_whole_claim(answer, found)

    def _require_one_size(self, what: str) -> None:
        if self.problem.takes_every_size:
            raise InputError(f"{what} is of one number of pieces, not of any number")

    def symmetry_breakings(self) -> Sequence[str]:
        return ["squares", "lines"] if self.problem.piece in ("queen", "rook") else ["squares"]

    def limit_passed(self) -> str | None:
        return f"{MAX_SQUARES:,} squares" if len(self.problem.board) > MAX_SQUARES else None

    def has_closed_form(self) -> bool:
        problem = self.problem
        return problem.is_plain and not problem.takes_every_size and self.construction() is not None

    def needs_kernel(self, request: Request) -> bool:
        return True

    def search_polls(self) -> bool:
        return len(self.problem.board) <= _MOST_POLLED_SQUARES

    def optimises(self) -> bool:
        return self.problem.target is None

    def findings(self, request: Request, resources: Resources) -> Iterable[Finding]:
        if self.problem.takes_every_size and request.engine not in COUNTING_ENGINES:
            return self._size_by_size(request, resources)
        if self.optimises() and request.seed is not None:
            return self._seeded_optimum(request, resources)
        return super().findings(request, resources)

    def _with_target(self, score: int) -> "ExtremalFamily[E]":
        return type(self)(self.problem.with_target(score))

    def _size_by_size(self, request: Request, resources: Resources) -> Iterator[Finding]:
        for size in range(len(self.problem.board) + 1):
            for finding in self._with_target(size).findings(request, resources):
                if not isinstance(finding, Obstacle):
                    yield finding._replace(pieces=size) if isinstance(finding, Counted) else finding

    def _seeded_optimum(self, request: Request, resources: Resources) -> Iterator[Finding]:
        """The optimum is found as usual, and then the seed chooses a placement that reaches it."""
        for finding in self.findings(request._replace(seed=None), resources):
            if isinstance(finding, Solution):
                best = self.score(finding.squares)
                found = self._with_target(best).findings(request, resources)
                finding = next(each for each in found if isinstance(each, Solution))
                yield Bounds(best, best, finding.squares)
            yield finding

    def sweep(self) -> "Method":
        from satranj.search.sweep.placements import METHOD

        return METHOD

    def recount(self, symmetry: Symmetry, poll: Poll) -> "Counts":
        return counts.placements(self.problem, symmetry, poll)

    def counted(self, by_symmetry: list["Counts"]) -> Iterator[Finding]:
        scores = sorted(score for score, count in by_symmetry[0].items() if count)
        if scores and self.optimises():
            best = scores[-1 if self.problem.maximises else 0]
            yield Bounds(best, best, None)
        least, most = self.problem.target or ((best, best) if scores else (0, 0))
        for score in (score for score in scores if least <= score <= most):
            yield Counted(classes(by_symmetry, score), score)

    def by_closed_form(self, request: Request, resources: Resources) -> Iterable[Finding]:
        construction = self.construction()
        assert construction
        return from_construction(self.problem, construction)

    def by_encoding(self, request: Request, resources: Resources) -> Iterator[Finding]:
        encoder = self.encoders.at(request.versions)(self.problem, request.style)
        new_solver = self.new_solver(request, resources, True)

        def solutions(encoding: BoardEncoding, asked: Request) -> Iterator[Finding]:
            return self.solutions_of(encoding, asked, new_solver)

        def any_placement(encoding: BoardEncoding) -> Squares | None:
            with new_solver(encoding.formula) as solver:
                model = solver.solve()
            return tuple(encoding.decode(model)[0]) if model else None

        return self._solved(encoder, request, any_placement, solutions, is_greedy=True)

    def findings_by(self, solve: Solve, style: Style, request: Request) -> Iterator[Finding]:
        def solutions(encoding: BoardEncoding, asked: Request) -> Iterator[Finding]:
            return solve(ExportedFormula(encoding.formula, encoding.shown), asked)

        def any_placement(encoding: BoardEncoding) -> Squares | None:
            found = next(solutions(encoding, request._replace(goal="one")), None)
            return found.squares if isinstance(found, Solution) else None

        encoder = self.encoders.at(None)(self.problem, style)
        return self._solved(encoder, request, any_placement, solutions, is_greedy=False)

    def _solved(
        self,
        encoder: Encoder[E],
        request: Request,
        any_placement: Callable[[BoardEncoding], Squares | None],
        solutions: Callable[[BoardEncoding, Request], Iterator[Finding]],
        is_greedy: bool,
    ) -> Iterator[Finding]:
        """If `is_greedy`, optimising starts from a placement that no formula has seen."""
        target = self.problem.target
        if target is None:
            unbeaten, greedy = encoder.first_bounds()
            start = greedy if is_greedy else None
            best = yield from self._optimum(encoder, any_placement, unbeaten, start)
            if best is None:
                return
            if not request.wants_every:
                yield Solution(best)
                return
            target = (encoder.score(best),) * 2
        yield from solutions(encoder.encode(*target), request)

    def _optimum(
        self,
        encoder: Encoder[E],
        any_placement: Callable[[BoardEncoding], Squares | None],
        unbeaten: int,
        best: Squares | None,
    ) -> Generator[Bounds, None, Squares | None]:
        squares = len(self.problem.board)
        sign, worst = (-1, 0) if self.problem.maximises else (1, squares)

        def as_good_as(score: int) -> Squares | None:
            return any_placement(encoder.encode(*((score, squares) if sign < 0 else (0, score))))

        def bounds(one: int, other: int, best: Squares | None) -> Bounds:
            return Bounds(min(one, other), max(one, other), best)

        if best is None:
            yield bounds(unbeaten, worst, None)
            if (best := as_good_as(worst)) is None:
                return None
        steps = minimise(
            lambda cost: as_good_as(sign * cost),
            lambda squares: sign * encoder.score(squares),
            sign * unbeaten,
            best,
        )
        for lower, upper, best in steps:
            yield bounds(sign * lower, sign * upper, best)
        return best

    def after_checking(self, bounds: Bounds, request: Request) -> "ExtremalFamily[E]":
        lower, upper, best = bounds
        if best is None:
            return self
        self.check(best)
        if (score := self.score(best)) != (claimed := self.claimed_score(None, (lower, upper))):
            raise CheckError(f"it scores {score}, not {claimed}")
        if lower > upper:
            raise CheckError(f"it scores {score}, which the engine had refuted")
        # The solutions that follow must reach the optimum.
        is_settled = lower == upper and request.wants_every
        return self._with_target(lower) if is_settled else self

    def claimed_score(self, value: int | None, bounds: tuple[int, int] | None) -> int | None:
        return bounds[0 if self.problem.maximises else 1] if value is None and bounds else value

    def require_form(self, form: Form, style: Style) -> None:
        if form != "wcnf" or not self.optimises():
            super().require_form(form, style)

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        self._require_one_size("a formula")
        self.require_small_export()
        problem, encoder = self.problem, self.encoders.at(None)(self.problem, style)
        is_symmetric = style.symmetry != "none" and len(problem.symmetries()) > 1
        shortcuts = [SYMMETRY_IS_BROKEN] if is_symmetric else []
        if problem.target is not None:
            encoding = encoder.encode(*problem.target)
            is_counted_out = encoding.formula.unmet_rule == "number of pieces"
            argument = "a count rules out this number of pieces" if is_counted_out else None
            comments = [] if style.is_plain else encoder.comments
            return ExportedFormula(encoding.formula, encoding.shown, comments, shortcuts, argument)
        if form == "dimacs":
            raise InputError(
                f"a CNF cannot optimise: give the number of {self.target_flag}, or use --wcnf"
            )
        encoding = encoder.optimisation()
        ceiling = len(problem.board) if problem.maximises else None
        return ExportedFormula(encoding.formula, encoding.shown, (), shortcuts, ceiling=ceiling)

    def bounds_by(self, solution: Finding, is_optimal: bool) -> Finding | None:
        if not (self.optimises() and isinstance(solution, Solution)):
            return None
        score = self.score(solution.squares)
        limit = score if is_optimal else len(self.problem.board) if self.problem.maximises else 0
        return Bounds(min(score, limit), max(score, limit), solution.squares)

    def witnessed_claim(self, answer: Answer) -> str:
        if not (self.optimises() and answer.solutions):
            return super().witnessed_claim(answer)
        best = counted(self.score(tuple(map(parse_square, answer.solutions[0]))), self.unit())
        return f"{solutions_text(answer)}, with {best}; no better one is ruled out"

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        target = self.problem.target
        if target is None:
            if answer.solutions and answer.value is None:
                raise CheckError("it states no optimum")
            name = "no-better" if answer.solutions else "none"
            yield from self.no_better(name, answer.value, style, versions)
            if answer.value is None:
                return
            target = answer.value, answer.value
        if answer.goal != "one" or not answer.solutions:
            claim = self._no_placement(name_of_the_rest(answer), target, style, versions)
            yield claim._replace(listed=self.every_solution(answer))

    def no_better(
        self, name: str, value: int | None, style: Style, versions: Versions
    ) -> Iterator[Claim]:
        """All better scores at once, since sizes have gaps. With no value, any score at all."""
        least, most = 0, len(self.problem.board)
        if value is not None:
            least, most = (value + 1, most) if self.problem.maximises else (least, value - 1)
        if least <= most:
            yield self._no_placement(name, (least, most), style, versions)

    def _no_placement(
        self, name: str, scores: tuple[int, int], style: Style, versions: Versions
    ) -> NoPlacement:
        encode = partial(self.encoders.at(versions)(self.problem, style).encode, *scores)
        return NoPlacement(name, self.problem, encode, (), scores, self.check_argument)

    def adviser(self, resources: Resources) -> Ask:
        return lambda claim: self.argument(*claim.scores)

    def certified_claim(self, answer: Answer) -> str:
        claim = super().certified_claim(answer)
        if answer.value is None or not answer.solutions:
            return claim
        best = f"the {self._extreme()} is {counted(answer.value, self.unit())}"
        return best if answer.goal == "one" else f"{best}, with {claim}"

    def optimum_line(self, answer: Answer) -> str | None:
        if answer.value is not None:
            return f"{self._extreme().capitalize()}: {counted(answer.value, self.unit())}"
        bounds = answer.bounds
        return bounds and f"The {self._extreme()} is from {bounds[0]} to {bounds[1]}"

    def columns(self, answer: Answer) -> Mapping[str, int | str]:
        if not self.optimises():
            return super().columns(answer)
        unproved = "{}..{}".format(*answer.bounds) if answer.bounds else "unknown"
        missing = "none" if answer.status == "impossible" else unproved
        best: dict[str, int | str] = {
            self._extreme(): missing if answer.value is None else answer.value
        }
        return best if answer.goal == "one" else {**best, **super().columns(answer)}

    def pieces_text(self, adjective: str = "") -> str:
        name = adjective + noun(self.problem.piece)
        if self.problem.pieces == "any":
            return f"any number of {name}s"
        if self.problem.pieces is None:
            return f"the {'most' if self.problem.maximises else 'fewest'} {name}s"
        return counted(self.problem.pieces, name)

    def _extreme(self) -> str:
        return "maximum" if self.problem.maximises else "minimum"
