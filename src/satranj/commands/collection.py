"""The commands for collections: `solve` on several entries, and `convert`."""

import hashlib
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import starmap
from pathlib import Path

from satranj.commands.arguments import notation_of
from satranj.commands.entries import Losses, Picker, problem_options, reading_of
from satranj.commands.reports import Report, Reporter, output_files
from satranj.commands.solving import engine_options
from satranj.commands.terminal import Exit, ProgressBar, tell
from satranj.families import family_of
from satranj.families.chess.composition import play_of
from satranj.formats.collection.files import collection_file, converted
from satranj.formats.collection.formats import Frame, format_of_output
from satranj.formats.fen import is_file
from satranj.models.composition import Composition
from satranj.models.entry import OUTCOMES, Entry, plain
from satranj.models.errors import InputError
from satranj.render.text import counted
from satranj.run import solving
from satranj.run.collection import Settings, solve_each
from satranj.run.options import Options, open_journal, plan, resources_for

SECONDS_EACH = 60.0

SECONDS_EACH_FOR_PRINT = 10.0

_FOR_ONE_PROBLEM = (
    "proof",
    "svg",
    "strategy",
    "dimacs",
    "qdimacs",
    "cpsat",
    "stats",
    "line",
    "solution",
)


def solve(entries: Iterable[Entry], given: Namespace) -> Exit:
    reporter = Reporter.of(given)
    settings = _settings(
        given, needs_tries=bool(given.output or given.html) or reporter.printed != "line"
    )
    is_quiet = "-" in (given.html, *given.output)
    counts, worst = Counter[str](), Exit.SOLVED
    bar = ProgressBar(given.position)
    resources = resources_for(given.threads, resume=given.resume, cluster=given.cluster)
    resources = resources._replace(announce=lambda _: bar.show())
    open_journal(resources, resources.journal and _stated(given.position))
    with (
        output_files(given, reporter.formats) as add,
        _page(given) as add_section,
        closing(bar),
        closing(solve_each(entries, settings, resources, reporter)) as reports,
    ):
        for report in starmap(Report, reports):
            counts[report.outcome] += 1
            worst = max(worst, Exit[report.status.upper()])
            with bar.hidden(report.line, counts.total()):
                print("" if is_quiet else report.printed, end="", flush=True)
            add(report.files)
            add_section(report)
    if counts.total() > 1 or not given.json:
        stream = sys.stderr if given.json or is_quiet else sys.stdout
        width = len(f"{counts.total():,}")
        rows = [*((outcome, counts[outcome]) for outcome in OUTCOMES), ("total", counts.total())]
        print(
            "", *(f"{name:<10}  {count:>{width},}" for name, count in rows), sep="\n", file=stream
        )
    return worst


def _settings(given: Namespace, needs_tries: bool) -> Settings:
    for name in _FOR_ONE_PROBLEM:
        if getattr(given, name):
            flag = "cpsat-model" if name == "cpsat" else name
            raise InputError(f"--{flag} is for one problem: pick it with --entry")
    if [given.html, *given.output, "-" if given.json else None].count("-") > 1:
        raise InputError("only one output can be standard output")
    limit = SECONDS_EACH if given.time_limit is None else given.time_limit
    # A bad option is one fault, not one for each entry.
    resources_for(given.threads, given.hash, limit)
    plan(family_of(Composition("k7/8/8/8/8/8/8/K7", "#1")), options := engine_options(given))
    fields = ({} if needs_tries else {"tries": False}) | problem_options(given)
    return Settings(fields, options, given.hash, limit)


def _stated(source: str) -> dict[str, str]:
    """The collection, as a journal names it. A stream cannot be read twice to be told apart."""
    if not is_file(source) or not Path(source).is_file() or source == "-":
        return {"family": "collection", "text": source}
    with Path(source).open("rb") as file:
        return {"family": "collection", "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


@contextmanager
def _page(given: Namespace) -> Iterator[Callable[[Report], None]]:
    if given.html is None:
        yield lambda _: None
        return
    from satranj.render import page

    title = plain(Path(given.position).name) if is_file(given.position) else "Problems"
    index = page.Index()

    def add_section(report: Report) -> None:
        heading = report.heading or f"The entry in line {report.line}"
        add(index.listed(report.section, heading, report.outcome, report.has_faults))

    with collection_file(given.html, Frame(page.opening(title)), given.position, True) as add:
        yield add_section
        add(page.closing(index))


def _solution_for_print(given: Namespace, entry: Entry, problem: Composition) -> str:
    """The author's own words, if there are any. Whatever speaks against printing them is told."""
    limit = SECONDS_EACH_FOR_PRINT if given.time_limit is None else given.time_limit
    answer = solving.solve(problem, Options(), resources_for(time_limit=limit))
    play, notation = play_of(problem), notation_of(given)
    if answer.verdict != "sound":
        causes = "; ".join(filter(None, (*play.fault_lines(answer, notation), answer.reason)))
        tell(f"entry {entry.label} is {answer.verdict}" + (f": {causes}" if causes else ""))
    if not (isinstance(entry.solution, str) and entry.solution):
        return play.compact_solution(answer, notation)
    if not problem.solution:
        tell(f"the solution of entry {entry.label} is not understood, and is printed untested")
    return " ".join(entry.solution.split())


def convert(given: Namespace) -> Exit:
    picker, reading, written, faults = Picker(given), reading_of(given), 0, 0
    target = format_of_output(given.destination, given.to)
    losses = Losses([target])
    if not target.is_for_print and (given.no_solutions or given.time_limit is not None):
        raise InputError(
            f"--no-solutions and --time-limit are for latex, and {target.name} is never solved"
        )
    has_solutions = target.is_for_print and not given.no_solutions
    solution_of = partial(_solution_for_print, given) if has_solutions else lambda *_: ""
    with collection_file(given.destination, target.frame(False), given.source, given.force) as add:
        for item in converted(given.source, target, reading, picker, solution_of):
            if isinstance(item, InputError):
                faults += 1
                tell(item)
            else:
                text, entries = item
                add(text)
                written += len(entries)
                for entry in entries:
                    losses.noted(entry)
        if not written:
            raise InputError("there is no valid entry to write")
    if given.destination != "-":
        left_out = f", and left out {faults:,}" if faults else ""
        print(f"Wrote {counted(written, 'problem')} to {given.destination}{left_out}")
    picker.require_all_met()
    return Exit.INVALID if faults else Exit.SOLVED
