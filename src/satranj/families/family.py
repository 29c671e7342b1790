"""What a family must say of its problems, and what it may leave to these defaults."""

from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from satranj.certificates.claim import Ask, Claim
from satranj.families.back_end import back_end
from satranj.families.tally import Fields, Listener, Tally
from satranj.logic.formula import Formula, Literal, NewSolver
from satranj.models.answer import Answer, Form
from satranj.models.board import Square
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Finding
from satranj.models.problem import Problem
from satranj.models.request import Engine, Goal, Request, Style
from satranj.models.stored import Json, Versioned, Versions
from satranj.models.view import Panel, View
from satranj.parallel.resources import Poll, Resources
from satranj.render import text
from satranj.render.notation import USUAL, Notation

P = TypeVar("P", bound=Problem)
Solutions = Sequence[Sequence[str]]

MOST_PANELS = 48
MAX_EXPORTED_CLAUSES = 10_000_000

_BYTES_PER_CLAUSE = 20


class ExportedFormula(NamedTuple):
    formula: Formula
    shown: Sequence[Literal]
    """The problem's own variables. Each solution is one assignment to them."""
    comments: Sequence[str] = ()
    """On how to read it."""
    shortcuts: Sequence[str] = ()
    """Whatever in it spares a solver part of the problem, in words."""
    argument: str | None = None
    """A counting argument that has put the empty clause into it."""
    ceiling: int | None = None
    """If the problem maximises, its score is this less the formula's penalties."""


class ExportedGraph(NamedTuple):
    neighbours: Mapping[Square, Iterable[Square]]


Solve = Callable[[ExportedFormula, Request], Iterator[Finding]]
"""Gives the solutions of a formula that also meet a user's constraints."""


class Family(ABC, Generic[P]):
    """One problem, with all that depends on its kind. It is pickled for workers."""

    problem_type: ClassVar[type[Problem]]
    summary: ClassVar[str] = ""
    """Of its command. Without one, it has no command."""
    goals: ClassVar[Sequence[str]] = ("all", "count")
    """The flags with which its command asks for more than one solution."""
    engines: ClassVar[Sequence[Engine]] = ("sat", "cpsat", "search", "formula")
    forms: ClassVar[Sequence[Form]] = ("dimacs", "cpsat")
    exported_as: ClassVar[str] = "the CNF"
    """What --dimacs writes."""
    streams_solutions: bool = False
    """A listener can be given each solution as it is found."""
    solver: str = "minicard"
    """The SAT solver that does best on it."""

    def __init__(self, problem: P) -> None:
        self.problem = problem

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        raise NotImplementedError

    @classmethod
    def problems_from(cls, given: Namespace) -> list[P]:
        """Several are the rows of one table."""
        raise NotImplementedError

    # Choosing an engine.

    @abstractmethod
    def automatic_engine(self, goal: Goal) -> Engine:
        """The encoder where it answers at once, and the fastest engine beyond that."""

    def first_release_engine(self, goal: Goal) -> Engine:
        """What `auto` was in the first release, whose journals do not record it."""
        return self.automatic_engine(goal)

    def seeded_engines(self) -> Sequence[Engine]:
        """Those whose solution a seed can choose. `auto` takes the first."""
        return ()

    def require_goal(self, goal: Goal, distinct: bool, stats: bool) -> None:
        if distinct and "distinct" not in self.goals:
            raise InputError("distinct applies to placements and tours, not to positions")
        if distinct and goal == "one":
            raise InputError("distinct needs the goal 'all' or 'count'")

    def symmetry_breakings(self) -> Sequence[str]:
        """Those that its encoder offers, besides `auto` and `none`."""
        return ()

    def require_symmetry(self, symmetry: str) -> None:
        if symmetry not in ("auto", "none", *self.symmetry_breakings()):
            raise InputError(
                "symmetry is broken only in placements"
                if symmetry == "squares"
                else "symmetry is broken by lines only for queens and rooks, and not in n queens"
            )

    def has_closed_form(self) -> bool:
        return False

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        """Why the engine cannot take the problem, if it cannot."""
        if engine not in self.engines:
            return f"the {engine} engine does not solve this kind of problem"
        if engine == "formula" and goal != "one":
            return "the formula engine gives one solution, not a list or a count"
        if engine == "formula" and not self.has_closed_form():
            return "no closed form is known for this problem"
        return None

    def needs_kernel(self, request: Request) -> bool:
        """Is its search far slower without the native kernel?"""
        return request.wants_every

    def search_polls(self) -> bool:
        """Do its search and its checks poll often enough to run in the caller's process?"""
        return False

    def require_divisible(self, request: Request) -> None:
        """Raises InputError if the request cannot be worked in parts."""

    def second_engine(self, request: Request, answer: Answer) -> Engine:
        """For a cross-check of that answer."""
        return "search" if request.has_formulas else "sat"

    def always_cross_checks(self, request: Request) -> bool:
        return False

    def seconds_to_cross_check(self, answer: Answer) -> float:
        """With no time limit, a second engine still must not hold an answer back for ever."""
        return max(60, 10 * answer.seconds)

    def shorter_problems(self) -> Mapping[int, P]:
        """By length, up to its own. An estimate times them."""
        raise InputError(f"only a mate can be estimated, not {self.problem!r}")

    @abstractmethod
    def versioned(self) -> Sequence[Versioned[Any]]:
        """The encodings and searches on which its certificates and journals depend."""

    # Solving.

    def findings(self, request: Request, resources: Resources) -> Iterable[Finding]:
        """What the requested engine reports. When it ends, it has reported every solution."""
        raise NotImplementedError

    def checked(self, found: Iterable[Finding], request: Request, poll: Poll) -> Iterator[Finding]:
        """The same, each after its check by the rules. Raises CheckError at the first fault."""
        raise NotImplementedError

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return Tally(self.problem, request, listener)

    def new_solver(self, request: Request, resources: Resources, is_exhaustive: bool) -> NewSolver:
        """For one formula that is complete from the start."""
        return back_end(request, resources)

    # Repairs.

    def may_be_only_key(self, key: str, suspects: Sequence[str], resources: Resources) -> bool:
        """A quick test, whose no is final. `suspects` are likely cooks."""
        return True

    def play_after(self, key: str, answer: Answer, resources: Resources) -> set[tuple[str, ...]]:
        """What a version should keep of the play that follows the key, as short runs of moves."""
        raise NotImplementedError

    # Exports, and formulas that users add to.

    def require_form(self, form: Form, style: Style) -> None:
        if form == "qdimacs":
            raise InputError("QDIMACS is written only for a directmate")
        if form == "wcnf":
            raise InputError(
                "WCNF is for a placement that optimises, and this problem has no objective"
            )

    @abstractmethod
    def exported(self, form: Form, style: Style) -> ExportedFormula | ExportedGraph: ...

    def additions_json(self) -> Json | None:
        """What an export must say of a user's additions."""
        return None

    def encoded(self, style: Style) -> ExportedFormula:
        """With its constraints still whole, any objective, and every name that a user may want."""
        exported = self.exported("cpsat", style)
        assert isinstance(exported, ExportedFormula)
        return exported

    def findings_by(self, solve: Solve, style: Style, request: Request) -> Iterator[Finding]:
        """With no argument or construction that further constraints could make false."""
        return solve(self.encoded(style), request)

    def decoded(self, names: list[str]) -> Finding:
        """The solution that the true variables of an export spell. It is yet to be checked."""
        raise InputError("only a placement, a tour or a chess problem can be decoded")

    def bounds_by(self, solution: Finding, is_optimal: bool) -> Finding | None:
        """What a solution shows of the optimum, if the problem has one."""
        return None

    # Saved answers and certificates.

    def solution_in(self, written: str) -> tuple[str, ...]:
        """Someone's own solution, from plain text."""
        raise InputError("it is not JSON, and only a tour or a placement can be plain text")

    @abstractmethod
    def checked_fields(self) -> Sequence[str]:
        """The fields of a saved answer that its checks look at."""

    @abstractmethod
    def check_witnesses(self, answer: Answer) -> int:
        """Check a saved answer's solutions, and that its figures match them. Returns how many.

        Whether any is missing, or any better, is left to a certificate.
        """

    def require_fitting_verdict(self, answer: Answer, is_complete: bool | None) -> None:
        """Of a saved answer, against what it lists. `is_complete` is None if it does not say."""
        if answer.keys and (answer.status == "impossible" or answer.refutation):
            raise CheckError("it says that there is no solution, and lists a key")

    @abstractmethod
    def witnessed_claim(self, answer: Answer) -> str:
        """What `check_witnesses` has established, in a sentence."""

    def require_certifiable(self) -> None:
        """Raises InputError if no answer to it can be certified."""

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        """No field may say more, or less, than the solutions and the claims will show."""
        if answer.status not in (["solved"] if found else self.statuses_without_solution()):
            raise CheckError(f"its status is {answer.status}, and it lists {found:,} solutions")
        if not found and (
            answer.count or answer.keys or answer.value is not None or answer.mate_in
        ):
            raise CheckError("it claims a solution, and lists none")
        if answer.complete and (answer.goal == "one" if found else answer.status == "unknown"):
            raise CheckError("it claims to be complete, but is not of a kind that can be")

    def statuses_without_solution(self) -> Sequence[str]:
        return ["impossible"]

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        """What must be refuted for the answer to hold. Its solutions are checked already."""
        raise NotImplementedError

    def adviser(self, resources: Resources) -> Ask:
        """Chooses the advice for its claims. Nothing that it says is trusted."""
        return lambda _: {}

    def certified_fields(self, answer: Answer) -> Fields:
        """Those in which a certificate shows something other than the answer said."""
        return {}

    def certified_claim(self, answer: Answer) -> str:
        """What a certificate has established, in a sentence."""
        raise NotImplementedError

    # Showing an answer.

    @abstractmethod
    def statement(self) -> str:
        """The problem in one sentence."""

    def heading(self) -> View:
        """The problem alone."""
        return View(self.statement())

    def figures(self, answer: Answer) -> list[str]:
        """A line for the optimum and for the count, if it has them."""
        return []

    def columns(self, answer: Answer) -> Mapping[str, int | str]:
        """Its figures as a row of a table, by heading. Text stands for one that is no number."""
        raise NotImplementedError

    def closing(self, answer: Answer) -> list[str]:
        facts = (*text.extras(answer), text.outcome(answer), text.evidence(answer))
        return [*self.figures(answer), *facts]

    @abstractmethod
    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        """For text."""

    def compact_view(self, answer: Answer, notation: Notation) -> View:
        """As a magazine would print it."""
        return self.view(answer, notation=notation)

    @abstractmethod
    def picture(self, answer: Answer, solutions: Solutions) -> View:
        """For SVG and HTML. `solutions` are those to draw, which the answer may not have kept."""

    def with_attacks(self, picture: View) -> View:
        """The same picture, with the lines along which each piece attacks."""
        raise InputError("lines of attack are drawn only for placements")

    def panel(self, names: Sequence[str]) -> Panel:
        """One solution, if it streams them."""
        raise NotImplementedError

    def most_panels(self) -> int:
        """How many solutions a picture holds. Raises InputError if it holds none."""
        return MOST_PANELS


class TableFamily(Family[P]):
    """Its answer is a row of the answers to other problems, so it runs no engine of its own."""

    goals = ()

    @abstractmethod
    def parts(self) -> Mapping[str, Family[Any]]: ...

    @abstractmethod
    def unbegun(self, name: str, request: Request, reason: str) -> Tally:
        """What is known of a part before any engine has run."""

    @abstractmethod
    def row(self, parts: Mapping[str, Answer]) -> Tally: ...

    @abstractmethod
    def label(self, name: str) -> str:
        """Of a part, for a progress display."""

    @abstractmethod
    def table(self, answers: Sequence[Answer]) -> View:
        """Its own answer and those of the rows below it."""


def require_matching_figures(answer: Answer, found: int) -> int:
    if found and answer.status == "impossible":
        raise CheckError("it says that there is no solution, and lists one")
    if found and answer.count not in (None, found):
        raise CheckError(f"it counts {answer.count:,} solutions, and lists {found:,}")
    return found


def require_few_clauses(estimate: int) -> None:
    """Of an export, before it is built."""
    if estimate > MAX_EXPORTED_CLAUSES:
        # The estimate may be past the range of a float.
        from decimal import Decimal

        gigabytes = Decimal(estimate * _BYTES_PER_CLAUSE) / 10**9
        raise InputError(
            f"the export is too large: an estimated {Decimal(estimate):.1e} clauses "
            f"({gigabytes:.2g} GB), and the limit is {MAX_EXPORTED_CLAUSES:,}"
        )
