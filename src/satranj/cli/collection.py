"""`solve` on several entries, and `convert`."""

import hashlib
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import starmap
from pathlib import Path

from satranj.api.batch import Settings, solve_each
from satranj.api.collection import convert
from satranj.api.crews import prepare_journal
from satranj.api.jobs import deadline_after, plan_job, thread_count
from satranj.cli.entries import problem_options, stipulation_of
from satranj.cli.picking import Picker
from satranj.cli.progress import ProgressBar
from satranj.cli.reports import Report, Reporter, output_files
from satranj.cli.streams import Exit, tell
from satranj.formats.collection.files import collection_file
from satranj.formats.collection.formats import Frame
from satranj.formats.fen import is_file
from satranj.models.composition import Composition
from satranj.models.entry import Entry, plain
from satranj.models.errors import InputError
from satranj.models.findings import Job
from satranj.render.statement import counted
from satranj.render.summary import closing_table

SECONDS_EACH = 60.0

_FOR_ONE_PROBLEM = ("proof", "svg", "strategy", "dimacs", "qdimacs", "cpsat", "stats", "line")


def solve_collection(entries: Iterable[Entry], given: Namespace) -> Exit:
    reporter = Reporter.of(given)
    settings = _settings(
        given, needs_tries=bool(given.output or given.html) or reporter.printed != "line"
    )
    is_quiet = "-" in (given.html, *given.output)
    counts, worst = Counter[str](), Exit.SOLVED
    bar = ProgressBar(given.position)
    job = Job(
        "search", threads=thread_count(given.threads), resume=given.resume, cluster=given.cluster
    )
    prepare_journal(job.resume, job.resume and _stated(given.position))
    with (
        output_files(given, reporter.formats) as add,
        _page(given, counts) as add_section,
        closing(bar),
        closing(solve_each(entries, settings, job, reporter, bar.show)) as reports,
    ):
        for report in starmap(Report, reports):
            counts[report.outcome] += 1
            worst = max(worst, Exit[report.status.upper()])
            with bar.hidden(report.line, counts.total()):
                print(report.printed * (not is_quiet), end="", flush=True)
            add(report.files)
            add_section(report.section)
    if counts.total() > 1 or not given.json:
        print(
            "",
            *closing_table(counts),
            sep="\n",
            file=sys.stderr if given.json or is_quiet else sys.stdout,
        )
    return worst


def _settings(given: Namespace, needs_tries: bool) -> Settings:
    for name in _FOR_ONE_PROBLEM:
        if getattr(given, name):
            flag = "cpsat-model" if name == "cpsat" else name
            raise InputError(f"--{flag} is for one problem: pick it with --entry")
    if [given.html, *given.output, "-" * given.json].count("-") > 1:
        raise InputError("only one output can be standard output")
    names = ("engine", "solver", "cardinality", "symmetry")
    solving = {name: getattr(given, name) for name in names} | {"hash_mb": given.hash}
    limit = SECONDS_EACH if given.time_limit is None else given.time_limit
    # A bad option is one fault, not one for each entry.
    deadline_after(limit)
    plan_job(Composition("k7/8/8/8/8/8/8/K7", "#1"), threads=given.threads, **solving)
    solving |= {"cross_check": given.cross_check}
    return Settings(
        ({} if needs_tries else {"tries": False}) | problem_options(given), solving, limit
    )


def _stated(source: str) -> dict[str, str]:
    """The collection, as a journal names it. A stream cannot be read twice to be told apart."""
    if not is_file(source) or not Path(source).is_file() or source == "-":
        return {"family": "collection", "text": source}
    with Path(source).open("rb") as file:
        return {"family": "collection", "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


@contextmanager
def _page(given: Namespace, counts: Counter[str]) -> Iterator[Callable[[str], None]]:
    if given.html is None:
        yield lambda _: None
        return
    from satranj.render import page

    title = plain(Path(given.position).name) if is_file(given.position) else "Problems"
    with collection_file(given.html, Frame(page.opening(title)), given.position, True) as add:
        yield add
        add(page.closing(counts))


def convert_collection(given: Namespace) -> Exit:
    picker, faults = Picker(given), 0

    def on_fault(fault: InputError) -> None:
        nonlocal faults
        faults += 1
        tell(fault)

    written = convert(
        given.source,
        given.destination,
        to=given.to,
        stipulation=stipulation_of(given),
        language=given.language,
        replaces=given.force,
        is_picked=picker,
        on_fault=on_fault,
    )
    if given.destination != "-":
        left_out = f", and left out {faults:,}" * bool(faults)
        print(f"Wrote {counted(written, 'problem')} to {given.destination}{left_out}")
    picker.require_all_met()
    return Exit.INVALID if faults else Exit.SOLVED
