"""Turns what another solver has found into a checked answer."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from satranj.families import family_of, problem_in
from satranj.families.family import Family
from satranj.families.tally import Tally
from satranj.families.variant import optimum_of, true_variables
from satranj.formats import dimacs
from satranj.formats.answer_reader import read_objects
from satranj.formats.text import naming, read_text
from satranj.logic.additions import Objective
from satranj.logic.dimacs import Output, read_maxsat_output, read_output
from satranj.logic.formula import Clause, Literal, Model
from satranj.models.answer import Answer, Variant
from satranj.models.errors import CheckError, InputError
from satranj.models.request import Request
from satranj.models.stored import Json, typed
from satranj.parallel.resources import ignore

MAX_BYTES = 1 << 30

_REQUEST = Request("sat")


class Added(NamedTuple):
    """What a user has added to a formula, as far as decoding needs it."""

    constraints: int
    objective: Objective | None


def tally_of(
    family: Family[Any],
    names: Mapping[str, Literal],
    model: Model,
    added: Added | None,
    is_optimal: bool = False,
) -> Tally:
    """With the model's solution, checked by the rules. The added constraints are not checked."""
    tally = family.tally(_REQUEST)
    try:
        solution = next(family.checked([family.decoded(model.chosen(names))], _REQUEST, ignore))
    except CheckError as fault:
        raise not_a_solution(fault) from None
    optimum = None
    if added and added.objective:
        cost = model.count(added.objective.penalties)
        optimum = optimum_of(added.objective, cost if is_optimal else 0, cost)
    elif bounds := family.bounds_by(solution, is_optimal):
        tally.add(bounds)
    if added:
        tally.add(Variant(added.constraints, optimum, true_variables(names, model)))
    tally.add(solution)
    return tally


def answer_of(tally: Tally, started: float, **known: Any) -> Answer:
    tally.seconds = time.monotonic() - started
    return tally.answer(engine="external", verdict=None, duals=None, **known)


def not_a_solution(fault: object) -> CheckError:
    return CheckError(f"the assignment is not a solution: {fault}")


def require_satisfied(clauses: Iterable[Clause], model: Model) -> None:
    for clause in clauses:
        if not any(map(model.holds, clause)):
            shown = " ".join(map(str, clause[:10])) + (" ..." if clause[10:] else "")
            raise not_a_solution(f"it breaks the clause {shown}")


def decode(formula_path: str, output_path: str) -> Answer:
    started = time.monotonic()
    if formula_path == output_path == "-":
        raise InputError("the formula and the output cannot share standard input")
    with naming(formula_path):
        exported = dimacs.read_exported(read_text(formula_path, MAX_BYTES))
        family = family_of(problem_in(next(read_objects(exported.problem), None)))
        variant: Json = next(read_objects(exported.variant or "{}"), {})
        added = _added(variant, exported) if variant else None
    with naming(output_path):
        output = _output(read_text(output_path, MAX_BYTES), exported)
    if not exported.is_intact and (output.verdict == "unsatisfiable" or output.is_optimal):
        claim = "its optimum" if output.is_optimal else "that it is unsatisfiable"
        raise InputError(
            f"{formula_path} has changed since it was exported, "
            f"so {claim} says nothing of the problem"
        )
    # Added constraints need not be symmetric, so a mirror image that was cut away may meet them.
    is_whole = variant.get("symmetry", "none") == "none"
    if output.literals is None:
        return _without_solution(family, output, added, is_whole, started)
    model = Model.of_literals(output.literals, exported.variables)
    is_optimal = output.is_optimal and is_whole
    names = {name: variable for variable, name in exported.names.items() if model.holds(variable)}
    tally = tally_of(family, names, model, added, is_optimal)
    if added:
        require_satisfied(exported.hard_clauses(), model)
    if not exported.is_weighted:
        return answer_of(tally, started)
    cost = model.count(exported.penalties())
    if output.is_optimal and output.cost not in (None, cost):
        raise CheckError(f"the solver says that the least cost is {output.cost}, and shows {cost}")
    if is_optimal:
        reason = "the solver says that this is the optimum, and that was not checked"
        return answer_of(tally, started, reason=reason)
    return answer_of(tally, started, status="unknown", reason="the optimum is not proved")


def _without_solution(
    family: Family[Any], output: Output, added: Added | None, is_whole: bool, started: float
) -> Answer:
    tally = family.tally(_REQUEST)
    if added:
        tally.add(Variant(added.constraints))
    if output.verdict == "unknown":
        tally.stopped_because = "the solver gave no verdict"
    elif not is_whole:
        tally.stopped_because = "symmetry was broken, which the added constraints may not allow"
    else:
        tally.stopped_because = None
    if tally.answer().status == "impossible":
        return answer_of(tally, started, reason="the solver says so, and that was not checked")
    return answer_of(tally, started)


def _added(variant: Json, exported: dimacs.Exported) -> Added:
    objective = None
    if (aim := variant.get("objective")) and (penalties := exported.penalties()):
        objective = Objective(penalties, len(penalties) if aim == "maximum" else None)
    constraints = typed(variant.get("constraints"), int, "the number of added constraints")
    return Added(constraints, objective)


def _output(text: str, exported: dimacs.Exported) -> Output:
    variables = exported.variables
    try:
        output = read_maxsat_output(text, variables) if exported.is_weighted else read_output(text)
    except ValueError as fault:
        solver = "MaxSAT" if exported.is_weighted else "SAT"
        raise InputError(f"it is not a {solver} solver's output: {fault}") from None
    if output.verdict == "satisfiable" and output.literals is None:
        hint = "have it printed" if exported.is_weighted else "for MiniSat, give its result file"
        raise InputError(f"it says satisfiable, but has no assignment; {hint}")
    if (highest := max(map(abs, output.literals or ()), default=0)) > variables:
        raise InputError(
            f"it belongs to another formula: it sets variable {highest:,} of {variables:,}"
        )
    return output
