"""Writes a problem for any other solver."""

import json
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, get_args

from satranj.families.family import ExportedFormula, ExportedGraph, Family
from satranj.formats import dimacs, kinds
from satranj.formats.answer_json import problem_json
from satranj.formats.output import whole_file
from satranj.formats.text import compressed, without_suffix
from satranj.logic.cardinality import lower_to_clauses
from satranj.logic.formula import Census
from satranj.models.answer import Export, Form, WcnfFormat
from satranj.models.effort import Stats
from satranj.models.errors import InputError
from satranj.models.request import Style
from satranj.parallel.resources import Timer
from satranj.parallel.worker import Send, in_worker
from satranj.run.options import require_style
from satranj.run.solving import Progress
from satranj.version import __version__


class Target(NamedTuple):
    path: str
    form: Form
    wcnf_format: WcnfFormat = "classic"


class _Written(NamedTuple):
    stats: Stats
    units: tuple[str, str]
    shortcuts: tuple[str, ...] = ()


def export(
    family: Family[Any], target: Target, style: Style, deadline: float, progress: Progress
) -> Export:
    started, (path, form, wcnf_format) = time.monotonic(), target
    for kind, name, choices in (("form", form, Form), ("WCNF format", wcnf_format, WcnfFormat)):
        if name not in get_args(choices):
            raise InputError(f"unknown {kind} {name!r}: choose from {', '.join(get_args(choices))}")
    require_style(family, "cpsat" if form == "cpsat" else "sat", style)
    family.require_form(form, style)
    if style.is_plain:
        style = style._replace(symmetry="none")
    timer = Timer(deadline, lambda: progress("writing the formula"))
    kinds.require_replaceable(path, kinds.FORMULAS[form])
    with whole_file(path) as draft:
        task = partial(_write, family, target, style, draft)
        with closing(in_worker(task, timer)) as results:
            (written,) = results
    return Export(
        problem=family.problem,
        path=path,
        form=form,
        variables=written.stats.total.variables,
        clauses=written.stats.total.clauses,
        seconds=round(time.monotonic() - started, 3),
        **written._asdict(),
    )


def _write(
    family: Family[Any], target: Target, style: Style, draft: Path, _: Send
) -> Iterator[_Written]:
    form, stated = target.form, json.dumps(problem_json(family.problem))
    header = [f"satranj {__version__}", family.statement(), f"problem {stated}"]
    if additions := family.additions_json():
        header.append(f"variant {json.dumps(additions)}")
    exported = family.exported(form, style)
    if isinstance(exported, ExportedGraph):
        text, edges = dimacs.edge_list(exported.neighbours, header)
        draft.write_bytes(compressed(text.encode(), target.path))
        yield _Written(
            Stats.of({"graph": (len(exported.neighbours), edges)}), ("vertices", "edges")
        )
        return
    formula = exported.formula
    if form != "cpsat":
        lower_to_clauses(formula, style.cardinality)
    formula.tidy()
    shortcuts = _shortcuts(exported, form)
    comments = [*header, *exported.comments, *(f"shortcut: {each}" for each in shortcuts)]
    draft.write_bytes(compressed(_content(exported, comments, target, draft), target.path))
    (census := Census()).add(formula)
    sizes = census.sizes()
    if form == "wcnf":
        variables, clauses = sizes.get("objective", (0, 0))
        sizes["objective"] = variables, clauses + len(formula.penalties)
    units = "variables", "constraints" if form == "cpsat" else "clauses"
    yield _Written(Stats.of(sizes), units, shortcuts)


def _shortcuts(exported: ExportedFormula, form: Form) -> tuple[str, ...]:
    formula, shortcuts = exported.formula, list(exported.shortcuts)
    if formula.unmet_rule:
        cause = exported.argument or f"nothing can meet the rule {formula.unmet_rule!r}"
        shortcuts.append(f"it holds the clause -1, and so needs no solver, because {cause}")
    if formula.penalties and form == "dimacs":
        shortcuts.append("a CNF cannot optimise, so the objective is left out")
    return tuple(shortcuts)


def _content(exported: ExportedFormula, comments: list[str], target: Target, draft: Path) -> bytes:
    formula = exported.formula
    match target.form:
        case "dimacs":
            return dimacs.cnf(formula, comments, exported.shown).encode()
        case "qdimacs":
            return dimacs.qdimacs(formula, comments).encode()
        case "wcnf":
            less = f"{exported.ceiling} less " if exported.ceiling else ""
            comments = [*comments, f"the optimum is {less}the least cost"]
            return dimacs.wcnf(formula, comments, target.wcnf_format == "classic").encode()
        case "cpsat":
            return _cpsat_model(exported, comments, draft, target.path)


def _cpsat_model(exported: ExportedFormula, comments: list[str], draft: Path, name: str) -> bytes:
    from satranj.solvers.cpsat import CpSatSolver

    is_binary = without_suffix(name).endswith((".pb", ".bin"))
    path = draft.with_name("model.pb" if is_binary else "model.txt")
    if not CpSatSolver(exported.formula).whole_model(exported.ceiling).export_to_file(str(path)):
        raise OSError(0, "OR-Tools could not write it")
    preamble = "" if is_binary else "".join(f"# {comment}\n" for comment in comments)
    return preamble.encode() + path.read_bytes()
