"""Writes a problem for any other solver, and turns that solver's output into a checked answer."""

import json
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, get_args

from satranj.families import family_of, problem_in
from satranj.families.family import ExportedFormula, ExportedGraph, Family
from satranj.formats import dimacs, kinds
from satranj.formats.answer_json import problem_json
from satranj.formats.answer_reader import read_objects
from satranj.formats.output import whole_file
from satranj.formats.text import compressed, naming, read_text, without_suffix
from satranj.logic.cardinality import lower_to_clauses
from satranj.logic.dimacs import Output, read_output
from satranj.logic.formula import Census
from satranj.models.answer import Answer, Export, Form
from satranj.models.effort import Stats
from satranj.models.errors import CheckError, InputError
from satranj.models.problem import Problem
from satranj.models.request import Request, Style
from satranj.parallel.resources import Timer, ignore
from satranj.parallel.worker import Send, in_worker
from satranj.run.options import require_style
from satranj.run.solving import Progress
from satranj.version import __version__

MAX_BYTES = 1 << 30

_WRITERS = {"dimacs": dimacs.cnf, "qdimacs": dimacs.qdimacs, "wcnf": dimacs.wcnf}


def export(
    problem: Problem, path: str, form: Form, style: Style, deadline: float, progress: Progress
) -> Export:
    started, family = time.monotonic(), family_of(problem)
    if form not in get_args(Form):
        raise InputError(f"unknown form {form!r}: choose from {', '.join(get_args(Form))}")
    require_style(family, "cpsat" if form == "cpsat" else "sat", style)
    family.require_form(form, style)
    timer = Timer(deadline, lambda: progress("writing the formula"))
    kinds.require_replaceable(path, kinds.FORMULAS[form])
    with whole_file(path) as draft:
        task = partial(_write, family, form, style, draft, path)
        with closing(in_worker(task, timer)) as written:
            ((stats, units),) = written
    return Export(
        problem=problem,
        path=path,
        form=form,
        variables=stats.total.variables,
        clauses=stats.total.clauses,
        stats=stats,
        seconds=round(time.monotonic() - started, 3),
        units=units,
    )


def _write(
    family: Family[Any], form: Form, style: Style, draft: Path, name: str, _: Send
) -> Iterator[tuple[Stats, tuple[str, str]]]:
    stated = json.dumps(problem_json(family.problem))
    header = [f"satranj {__version__}", family.statement(), f"problem {stated}"]
    exported = family.exported(form, style)
    if isinstance(exported, ExportedGraph):
        text, edges = dimacs.edge_list(exported.neighbours, header)
        draft.write_bytes(compressed(text.encode(), name))
        yield Stats.of({"graph": (len(exported.neighbours), edges)}), ("vertices", "edges")
        return
    formula, comments = exported.formula, [*header, *exported.comments]
    if form == "cpsat":
        data = _cpsat_model(exported, comments, draft, name)
    else:
        lower_to_clauses(formula, style.cardinality)
        data = _WRITERS[form](formula, comments).encode()
    draft.write_bytes(compressed(data, name))
    (census := Census()).add(formula)
    sizes = census.sizes()
    if form == "wcnf":
        variables, clauses = sizes.get("objective", (0, 0))
        sizes["objective"] = variables, clauses + len(formula.penalties)
    yield Stats.of(sizes), ("variables", "constraints" if form == "cpsat" else "clauses")


def _cpsat_model(exported: ExportedFormula, comments: list[str], draft: Path, name: str) -> bytes:
    from satranj.solvers.cpsat import CpSatSolver

    is_binary = without_suffix(name).endswith((".pb", ".bin"))
    model = draft.with_name("model.pb" if is_binary else "model.txt")
    CpSatSolver(exported.formula).export(str(model), exported.ceiling)
    preamble = "" if is_binary else "".join(f"# {comment}\n" for comment in comments)
    return preamble.encode() + model.read_bytes()


def decode(formula_path: str, output_path: str) -> Answer:
    started = time.monotonic()
    if formula_path == output_path == "-":
        raise InputError("the formula and the output cannot share standard input")
    with naming(formula_path):
        header = dimacs.read_header(read_text(formula_path, MAX_BYTES))
        family = family_of(problem_in(next(read_objects(header.problem), None)))
        if not family.decodes:
            raise InputError("only a placement, a tour or a chess problem can be decoded")
    with naming(output_path):
        verdict, literals = _output(read_text(output_path, MAX_BYTES), header)
    if verdict == "unsatisfiable" and not header.is_intact:
        raise InputError(
            f"{formula_path} has changed since it was exported, "
            "so that it is unsatisfiable says nothing of the problem"
        )
    tally = family.tally(request := Request("sat"))
    if literals is not None:
        names = [header.names[literal] for literal in literals if literal in header.names]
        try:
            tally.add(next(family.checked([family.decoded(names)], request, ignore)))
        except CheckError as fault:
            raise CheckError(f"the assignment is not a solution: {fault}") from None
    tally.seconds = time.monotonic() - started
    tally.stopped_because = "the solver gave no verdict" if verdict == "unknown" else None
    known: dict[str, Any] = {"engine": "external", "verdict": None, "duals": None}
    if tally.answer().status == "impossible":
        known["reason"] = "the solver says so, and that was not checked"
    return tally.answer(**known)


def _output(text: str, header: dimacs.Header) -> Output:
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
