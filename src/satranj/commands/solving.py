"""What a command does with its problem: solve, export or estimate, and print the result."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, get_args

from satranj import api
from satranj.commands.arguments import notation_of
from satranj.commands.printers import JsonPrinter, Printer, TextPrinter
from satranj.commands.terminal import Exit, progress_line, tell
from satranj.families import family_of
from satranj.families.family import Family, Solutions
from satranj.formats.answer_json import answer_json, estimate_json, export_json
from satranj.models.answer import Answer, Form
from satranj.models.entry import Entry
from satranj.models.errors import InputError
from satranj.models.problem import Problem
from satranj.models.request import Style
from satranj.parallel.resources import Resources
from satranj.render.text import estimate_lines, stats_table
from satranj.run.options import Options, resources_for
from satranj.run.solving import solve

_FILES = ("strategy", "svg", "html", "proof", "csv", "bfile")
_FOR_SOLVING_ONLY = (
    "count",
    "distinct",
    "cross_check",
    "unfold",
    *_FILES,
    "resume",
    "cluster",
    "seed",
)


def run(problems: list[Any], given: Namespace, entry: Entry | None = None) -> Exit:
    """Several problems are the rows of one table. `entry` is where a composition came from."""
    if given.wcnf_format and given.wcnf is None:
        raise InputError("--wcnf-format needs --wcnf FILE")
    if given.attacks and (given.svg, given.html) == (None, None):
        raise InputError("--attacks is drawn in a picture: give --svg FILE or --html FILE")
    if form := next((form for form in get_args(Form) if getattr(given, form) is not None), None):
        if len(problems) > 1:
            raise InputError("an export is of one board, not of a range of sizes")
        return _export(problems[0], form, given)
    if given.estimate:
        return _estimate(problems[0], given)
    if problems[1:] or given.csv or given.bfile:
        from satranj.commands.tables import print_table

        return print_table(problems, given, _options(given), _resources(given))
    return Exit[_solve_and_print(problems[0], given, entry).status.upper()]


def engine_options(given: Namespace) -> Options:
    if given.plain:
        raise InputError("--plain is for an export, such as --dimacs FILE")
    style = Style(given.cardinality, given.symmetry)
    return Options(
        engine=given.engine, solver=given.solver, style=style, cross_check=given.cross_check
    )


def _options(given: Namespace) -> Options:
    return engine_options(given)._replace(
        goal="all" if given.all else "count" if given.count or given.distinct else "one",
        distinct=given.distinct,
        whole_strategies=given.unfold or given.strategy is not None,
        stats=given.stats,
        proof=given.proof,
        seed=given.seed,
    )


def _resources(given: Namespace) -> Resources:
    return resources_for(
        given.threads, given.hash, given.time_limit, given.resume, given.cluster, given.memory
    )


def _solve_and_print(problem: Problem, given: Namespace, entry: Entry | None) -> Answer:
    family = family_of(problem)
    panels = _panels(family, given) if (given.svg, given.html) != (None, None) else 0
    if given.strategy is not None and given.count and not given.all:
        raise InputError("--count keeps no strategies: use --all with --strategy")
    options = _options(given)
    printer, drawn = _printer(family, given, entry), list[Sequence[str]]()

    def take(names: tuple[str, ...]) -> None:
        if progress and sys.stdout.isatty():
            progress.close()
        if len(drawn) < panels:
            drawn.append(names)
        printer.solution(names)

    with _files(family, given, entry) as write_files:
        resources = _resources(given)
        try:
            with progress_line() as progress:
                listener = take if given.all and family.streams_solutions else None
                answer = solve(problem, options, resources, progress, listener)
        except BaseException as error:
            printer.failure(error)
            raise
        write_files(answer, drawn or answer.solutions or ())
    printer.answer(answer)
    return answer


def _printer(family: Family[Any], given: Namespace, entry: Entry | None) -> Printer:
    streams = [given.svg, given.html, *given.output, "-" if given.json else given.strategy]
    if streams.count("-") > 1:
        raise InputError("two outputs cannot share standard output")
    from_file = entry if entry and (entry.file or entry.notes or entry.change) else None
    if streams[-1] == "-":
        return JsonPrinter(family, from_file)
    if "-" in streams:
        return Printer(family)
    view_of = family.compact_view if given.compact else partial(family.view, unfold=given.unfold)
    return TextPrinter(family, from_file, partial(view_of, notation=notation_of(given)))


def _panels(family: Family[Any], given: Namespace) -> int:
    flag = "--html" if given.svg is None else "--svg"
    if (given.count or given.distinct) and not given.all and family.streams_solutions:
        raise InputError(f"a count keeps no solutions to draw: use --all with {flag}")
    return family.most_panels()


@contextmanager
def _files(
    family: Family[Any], given: Namespace, entry: Entry | None
) -> Iterator[Callable[[Answer, Solutions], None]]:
    """Yields what writes an answer to them. A file that cannot be written is refused at once."""
    asked = {"svg": given.svg, "html": given.html}
    asked["strategy"] = None if given.strategy == "-" else given.strategy

    def text_of(kind: str, answer: Answer, solutions: Solutions) -> str:
        if kind == "strategy":
            return json.dumps(answer_json(answer)) + "\n"
        from satranj.render import page, picture

        view = family.picture(answer, solutions)
        view = family.with_attacks(view) if given.attacks else view
        if kind == "svg":
            return picture.view_svg(view, entry.credits.byline() if entry else "")
        return page.whole_page(view, entry, notation_of(given))

    with ExitStack() as files:
        drafts = {}
        for kind, path in asked.items():
            if path is not None:
                from satranj.formats.output import whole_file

                drafts[kind] = files.enter_context(whole_file(path))
        if given.output:
            from satranj.commands.reports import Reporter, output_files

            reporter = Reporter.of(given)
            add = files.enter_context(output_files(given, reporter.formats))

        def write(answer: Answer, solutions: Solutions) -> None:
            for kind, draft in drafts.items():
                draft.write_text(text_of(kind, answer, solutions), "utf-8")
            if entry and given.output:
                add(reporter.files(entry, family.problem, answer))

        yield write


def _refuse(given: Namespace, mode: str, *flags: str) -> None:
    for flag in flags:
        # The seed 0 equals False, and yet it is given.
        if (value := getattr(given, flag)) is not False and value not in (None, "auto"):
            raise InputError(f"--{mode} does not solve, so --{flag.replace('_', '-')} cannot apply")


def _estimate(problem: Any, given: Namespace) -> Exit:
    _refuse(given, "estimate", *_FOR_SOLVING_ONLY, "stats", "cardinality", "symmetry", "plain")
    options = {name: getattr(given, name) for name in ("engine", "solver", "threads", "time_limit")}
    with progress_line() as progress:
        result = api.estimate(problem, hash_mb=given.hash, progress=progress, **options)
    lines = family_of(problem).statement(), *estimate_lines(result)
    print(json.dumps(estimate_json(result)) if given.json else "\n".join(lines))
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
    names = "cardinality", "symmetry", "plain", "time_limit"
    options = {name: getattr(given, name) for name in names}
    options["wcnf_format"] = given.wcnf_format or "classic"
    try:
        with progress_line() as progress:
            written = api.export(problem, path, form=form, progress=progress, **options)
    except TimeoutError:
        tell("the time limit ran out, and nothing was written")
        return Exit.UNKNOWN
    for shortcut in written.shortcuts:
        tell(f"note: {shortcut}")
    if given.json:
        print(json.dumps(export_json(written, given.stats)))
        return Exit.SOLVED
    if given.stats:
        print(*stats_table(written.stats), sep="\n", file=sys.stderr if path == "-" else sys.stdout)
    if path != "-":
        sizes = map("{:,} {}".format, (written.variables, written.clauses), written.units)
        print(f"Wrote {written.path}: {', '.join(sizes)}")
    return Exit.SOLVED
