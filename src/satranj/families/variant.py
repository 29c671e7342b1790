"""A problem of any family, with the constraints and the objective that a user has added."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from satranj.families.family import ExportedFormula, Family, Solutions
from satranj.families.tally import Listener, Tally
from satranj.logic.additions import PREFIX, Additions, Bound, Objective, require
from satranj.logic.formula import TRUE, Literal, Model, NewSolver
from satranj.models.answer import Answer, Form, Parameter, Variant
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Finding
from satranj.models.request import Engine, Goal, Request, Style
from satranj.models.stored import Json, Versioned
from satranj.models.view import View
from satranj.parallel.resources import Poll, Resources, ignore
from satranj.render.notation import USUAL, Notation
from satranj.solvers.optimise import minimise


class VariantFamily(Family[Any]):
    """It runs only what honours the additions: one formula at a time, with no symmetry broken."""

    def __init__(self, base: Family[Any], style: Style, additions: Additions) -> None:
        super().__init__(base.problem)
        self._base, self._style, self._additions = base, style, additions
        self.solver, self.streams_solutions = base.solver, base.streams_solutions
        self._variant = Variant(len(additions.constraints))
        """With the variables of the latest model."""

    def automatic_engine(self, goal: Goal) -> Engine:
        return "sat"

    def second_engine(self, request: Request, answer: Answer) -> Engine:
        return "cpsat" if request.engine == "sat" else "sat"

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        if engine in ("sat", "cpsat"):
            return None
        return f"the {engine} engine knows nothing of an encoding's constraints: use sat or cpsat"

    def require_goal(self, goal: Goal, distinct: bool, stats: bool) -> None:
        if distinct:
            raise InputError("distinct relies on symmetry, which added constraints may not have")

    def require_symmetry(self, symmetry: str) -> None:
        if symmetry not in ("auto", "none"):
            raise InputError(
                "only encode() breaks an encoding's symmetry, and only for another solver"
            )

    def require_divisible(self, request: Request) -> None:
        raise InputError("an encoding is solved in one run: leave out resume and cluster")

    def require_certifiable(self) -> None:
        raise InputError("a certificate states a problem alone, so it cannot hold an encoding")

    def versioned(self) -> Sequence[Versioned[Any]]:
        return ()

    def findings(self, request: Request, resources: Resources) -> Iterator[Finding]:
        new_solver = self._base.new_solver(request, resources, request.wants_every)
        style = self._style._replace(symmetry="none")
        if objective := self._additions.objective:
            found = self._best(objective, style, request, new_solver)
        else:
            found = self._base.findings_by(partial(self._solutions, new_solver), style, request)
        for finding in found:
            if not request.wants_every:
                yield self._variant
            yield finding

    def _solutions(
        self, new_solver: NewSolver, exported: ExportedFormula, request: Request
    ) -> Iterator[Finding]:
        for solution, _ in self._scored(exported, None, request, new_solver):
            yield solution

    def _scored(
        self, exported: ExportedFormula, most: int | None, request: Request, new_solver: NewSolver
    ) -> Iterator[tuple[Finding, int]]:
        """Each solution with its cost by the added objective, which is at most `most`."""
        formula, shown, every = exported.formula, list(exported.shown), request.wants_every
        added = self._additions.add_to(formula)
        penalties = added.objective.penalties if added.objective else ()
        if most is not None:
            require(formula, Bound(0, most, penalties))
        if added.objective:
            # The problem's own objective no longer fixes how many of them are true.
            shown += [-variable for variable in shown]
        names = {name: variable for variable, name in formula.names()}
        with new_solver(formula) as solver:
            for model in solver.models(shown) if every else filter(None, [solver.solve()]):
                if fault := added.fault(model):
                    raise CheckError(fault)
                if not every:
                    true = true_variables(names, model)
                    self._variant = self._variant._replace(true_variables=true)
                yield self._base.decoded(model.chosen(names)), model.count(penalties)

    def _best(
        self, objective: Objective, style: Style, request: Request, new_solver: NewSolver
    ) -> Iterator[Finding]:
        def within(most: int | None) -> tuple[Finding, int] | None:
            one = request._replace(goal="one")
            found = next(self._scored(self._base.encoded(style), most, one, new_solver), None)
            # The bound that it gives is reported, so it must hold by the rules.
            return found and (next(self.checked([found[0]], one, ignore)), found[1])

        if (first := within(None)) is None:
            return
        for lower, upper, best in minimise(within, lambda found: found[1], 0, first):
            self._variant = self._variant._replace(objective=optimum_of(objective, lower, upper))
            yield self._variant
            if lower == upper and request.wants_every:
                yield self._variant._replace(true_variables=None)
                optimal = self._scored(self._base.encoded(style), upper, request, new_solver)
                yield from (solution for solution, _ in optimal)
            elif lower == upper:
                yield best[0]

    def checked(self, found: Iterable[Finding], request: Request, poll: Poll) -> Iterator[Finding]:
        return self._base.checked(found, request, poll)

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        tally = self._base.tally(request, listener)
        tally.add(self._variant)
        return tally

    def require_form(self, form: Form, style: Style) -> None:
        if form == "qdimacs":
            raise InputError("an encoding has no quantifiers: export the problem itself as QDIMACS")
        if style.is_plain and not self._style.is_plain:
            raise InputError("give plain=True to encode(), which makes the formula")
        if not self._additions.objective:
            self._base.require_form(form, style)

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        exported = self._base.encoded(self._style)
        self._additions.add_to(exported.formula)
        if objective := self._additions.objective:
            return exported._replace(ceiling=objective.ceiling)
        return exported

    def additions_json(self) -> Json | None:
        objective = self._additions.objective
        if not (objective or self._additions.constraints):
            return None
        return {
            "constraints": len(self._additions.constraints),
            "objective": objective and ("minimum" if objective.ceiling is None else "maximum"),
            "symmetry": self._style.symmetry,
        }

    # Its answers are shown and checked by the family of their problem.

    def statement(self) -> str:
        return self._base.statement()

    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        return self._base.view(answer, unfold, notation)

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        return self._base.picture(answer, solutions)

    def checked_fields(self) -> Sequence[str]:
        return self._base.checked_fields()

    def check_witnesses(self, answer: Answer) -> int:
        return self._base.check_witnesses(answer)

    def witnessed_claim(self, answer: Answer) -> str:
        return self._base.witnessed_claim(answer)


def true_variables(names: Mapping[str, Literal], model: Model) -> tuple[str, ...]:
    """Each by the name that its user knows."""
    true = model.chosen(names)
    return tuple(name.removeprefix(f"{PREFIX} ") for name in true if names[name] != TRUE)


def optimum_of(objective: Objective, least_cost: int, most_cost: int) -> Parameter:
    lower, upper = sorted(map(objective.score, (least_cost, most_cost)))
    return lower if lower == upper else (lower, upper)
