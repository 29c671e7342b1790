"""A solver's output on an exported formula, as a checked answer."""

from dataclasses import replace

from satranj.api.families import family_of, load
from satranj.api.running import new_tally
from satranj.formats.answer_reader import read_objects, read_problem
from satranj.formats.dimacs import Header, read_header
from satranj.formats.model import line_named, squares_named, strategy_named
from satranj.formats.text import naming, read_text
from satranj.logic.dimacs import Output, read_output
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import HelpLine, Job, Key, Solution
from satranj.models.mate import Mate
from satranj.models.problems import BoardProblem

MAX_BYTES = 1 << 30


def decoded(formula_path: str, output_path: str) -> Answer:
    if formula_path == output_path == "-":
        raise InputError("the formula and the output cannot share standard input")
    with naming(formula_path):
        header = read_header(read_text(formula_path, MAX_BYTES))
        problem = read_problem(next(read_objects(header.problem), None))
        if not isinstance(problem, BoardProblem | Mate | Composition):
            raise InputError("only a placement, a tour or a chess problem can be decoded")
    with naming(output_path):
        verdict, literals = _read(read_text(output_path, MAX_BYTES), header)
    if verdict == "unsatisfiable" and not header.is_intact:
        raise InputError(
            f"{formula_path} has changed since it was exported, "
            "so that it is unsatisfiable says nothing of the problem"
        )
    tally = new_tally(problem, Job("sat"), None)
    if literals is not None:
        names = [header.names[literal] for literal in literals if literal in header.names]
        try:
            tally.add(_checked(problem, names))
        except CheckError as fault:
            raise CheckError(f"the assignment is not a solution: {fault}") from None
    answer = replace(
        tally.answer(0.0, verdict == "unknown"), engine="external", verdict=None, duals=None
    )
    if verdict == "unknown":
        return replace(answer, reason="the solver gave no verdict")
    if answer.status == "impossible":
        return replace(answer, reason="the solver says so, and that was not checked")
    return answer


def _read(text: str, header: Header) -> Output:
    try:
        output = read_output(text)
    except ValueError as fault:
        raise InputError(f"it is not a SAT solver's output: {fault}") from None
    if output == ("satisfiable", None):
        raise InputError(
            "it says satisfiable, but has no assignment; for MiniSat, give its result file"
        )
    if (highest := max(map(abs, output.literals or ()), default=0)) > header.variables:
        raise InputError(
            f"it belongs to another formula: it sets variable {highest:,} of {header.variables:,}"
        )
    return output


def _checked(
    problem: BoardProblem | Mate | Composition, names: list[str]
) -> Key | Solution | HelpLine:
    check = load(family_of(problem).verifier)
    if isinstance(problem, Composition) and problem.is_help:
        check(problem, line := HelpLine(line_named(problem, names)))
        return line
    if isinstance(problem, Mate | Composition):
        check(problem, key := Key(strategy_named(problem, names), problem.restrictions))
        return key
    check(problem, squares := squares_named(problem, names))
    return Solution(problem.normal_form(squares))
