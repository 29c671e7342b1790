"""What a parsed command does: solve, export or estimate, and print the result."""

import json
import os
import sys
from argparse import Namespace
from typing import Any, get_args

from satranj.api.estimating import estimate
from satranj.api.exporting import export
from satranj.cli.arguments import problems_of
from satranj.cli.progress import progress_line
from satranj.cli.solving import engine_options, solve_and_print
from satranj.cli.streams import Exit, tell
from satranj.formats.answer_json import estimate_json, export_json
from satranj.models.answer import Form
from satranj.models.entry import Entry
from satranj.models.errors import InputError
from satranj.models.mate import Mate
from satranj.models.problems import Problem
from satranj.render.tables import stats_table
from satranj.render.text import estimate_lines

_FOR_SOLVING_ONLY = (
    "count",
    "distinct",
    "cross_check",
    "unfold",
    "strategy",
    "svg",
    "html",
    "proof",
    "resume",
    "cluster",
)


def run_command(given: Namespace) -> Exit:
    if given.command == "uci":
        from satranj.cli.uci import serve

        serve()
        return Exit.SOLVED
    if given.command in ("verify", "decode"):
        from satranj.cli import checking

        return checking.verify(given) if given.command == "verify" else checking.decoded(given)
    if given.command == "convert":
        from satranj.cli.collection import convert_collection

        return convert_collection(given)
    _require_a_journal_apart(given)
    return _solve(given) if given.command == "solve" else _run(problems_of(given), given)


def _require_a_journal_apart(given: Namespace) -> None:
    if given.resume is None:
        return
    from pathlib import Path

    journal = Path(os.path.realpath(given.resume))
    for output in filter(None, (given.svg, given.html, given.strategy, given.proof, *given.output)):
        if journal.is_relative_to(os.path.realpath(output)):
            raise InputError(f"cannot write {output!r}: it would replace the journal")


def _solve(given: Namespace) -> Exit:
    from satranj.cli.entries import one_or_several, problem_options

    entries = one_or_several(given)
    if isinstance(entries, Entry):
        return _run([entries.problem(**problem_options(given))], given, entries)
    from satranj.cli.collection import solve_collection

    return solve_collection(entries, given)


def _run(problems: list[Any], given: Namespace, entry: Entry | None = None) -> Exit:
    if form := next((form for form in get_args(Form) if getattr(given, form) is not None), None):
        if len(problems) > 1:
            raise InputError("--dimacs writes the graph of one board, not of a range of sizes")
        return _export(problems[0], form, given)
    if given.estimate:
        return _estimate(problems[0], given)
    return max(Exit[answer.status.upper()] for answer in solve_and_print(problems, given, entry))


def _refuse(given: Namespace, mode: str, *flags: str) -> None:
    for flag in flags:
        if getattr(given, flag) not in (None, False, "auto"):
            raise InputError(f"--{mode} does not solve, so --{flag.replace('_', '-')} cannot apply")


def _estimate(problem: Mate, given: Namespace) -> Exit:
    _refuse(given, "estimate", *_FOR_SOLVING_ONLY, "stats", "cardinality", "symmetry")
    with progress_line() as progress:
        result = estimate(problem, hash_mb=given.hash, progress=progress, **engine_options(given))
    print(json.dumps(estimate_json(result)) if given.json else "\n".join(estimate_lines(result)))
    return Exit.UNKNOWN if result.predicted is None else Exit.SOLVED


def _export(problem: Problem, form: Form, given: Namespace) -> Exit:
    flag, engine = ("cpsat-model", "cpsat") if form == "cpsat" else (form, "sat")
    path = getattr(given, form)
    _refuse(given, flag, *_FOR_SOLVING_ONLY, "all", "solver", "estimate")
    if given.engine not in ("auto", engine):
        raise InputError(
            f"--{flag} writes the {engine} engine's formula, not one for {given.engine}"
        )
    if given.json and path == "-":
        raise InputError(f"--json and --{flag} - cannot share standard output")
    if hasattr(given, "position"):
        from satranj.formats.output import require_other_than

        require_other_than(given.position, path)
    try:
        with progress_line() as progress:
            written = export(
                problem,
                path,
                form=form,
                cardinality=given.cardinality,
                symmetry=given.symmetry,
                time_limit=given.time_limit,
                progress=progress,
            )
    except TimeoutError:
        tell("the time limit ran out, and nothing was written")
        return Exit.UNKNOWN
    if given.json:
        print(json.dumps(export_json(written, given.stats)))
        return Exit.SOLVED
    if given.stats:
        print(*stats_table(written.stats), sep="\n", file=sys.stderr if path == "-" else sys.stdout)
    if path != "-":
        sizes = map("{:,} {}".format, (written.variables, written.clauses), written.units)
        print(f"Wrote {written.path}: {', '.join(sizes)}")
    return Exit.SOLVED
