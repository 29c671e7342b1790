"""The table of formats: how each one is recognised, read and written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from satranj.formats.collection import (
    csv_table,
    epd,
    json_file,
    latex,
    olive,
    pgn,
    piece_list,
    popeye,
)
from satranj.formats.collection.forsyth import DIAGRAM, read_fen
from satranj.formats.collection.phrases import tidied
from satranj.formats.collection.popeye_solution import solution_of
from satranj.formats.collection.record import Record
from satranj.formats.text import Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.models.errors import InputError
from satranj.models.mate import UNRESTRICTED


class Frame(NamedTuple):
    """What stands around and between a format's entries."""

    beginning: str = ""
    separator: str = ""
    ending: str = ""


class Format(NamedTuple):
    """A format has one of the three writers, or none if it is only read."""

    name: str
    recognises: Callable[[str], object] = lambda head: False
    """Tells from the beginning of a file whether it is of this format."""
    read: Callable[[Source, str | None], Iterator[Record]] = lambda source, language: iter(())
    write_problem: Callable[[Entry, Composition, Answer | None], str] | None = None
    write_row: Callable[[Entry, Composition | None, Answer | None], str] | None = None
    """For a table of results, which lists invalid entries too."""
    write_record: Callable[[Record, str], str] | None = None
    """For a format that holds twins. It is also given the solution, as text."""
    suffixes: tuple[str, ...] = ()
    """Those other than its name."""
    frame: Callable[[bool], Frame] = lambda with_results: Frame()
    keeps_solution: bool = False
    """The author's."""
    promise: str | None = None
    """The option of Popeye's that it takes for a promise of set play."""
    is_for_print: bool = False
    """People read it, so its solution is the compact one, and nothing is meant to be read back."""

    def entry_text(
        self, entry: Entry, problem: Composition | None, answer: Answer | None, compact: str = ""
    ) -> str:
        """With no `problem`, the entry is invalid."""
        if self.write_row:
            return self.write_row(entry, problem, answer)
        if problem and self.write_problem:
            return self.write_problem(entry, problem, answer)
        if problem and self.write_record:
            solution = solution_of(problem, answer) if answer and not self.is_for_print else compact
            return self.write_record(_record_of(entry, problem), solution)
        return ""

    def has_no_place_for(self, entry: Entry) -> list[str]:
        if self.is_for_print:
            return []
        extras, kept = entry.extras, ["the solution"] * self.keeps_solution
        names = [name for name in extras.unkept if name not in kept]
        # A twin that becomes a problem of its own takes no moves of the diagram's with it.
        if extras.format != self.name or (entry.twin and not self.write_record):
            names += extras.names
        is_only_asked = extras.format != self.name and not (entry.set_play or entry.twin)
        if self.promise in extras.options and is_only_asked:
            names.append(f"the option {self.promise}, which would promise set play")
        if not self.write_record:
            names += (f"the option {each.split()[0]}" for each in extras.options)
            if (entry.threat or entry.checks_only) and self.name != JSON_LINES.name:
                names.append("the option Threat")
        return names


def _is_piece_list(head: str) -> bool:
    return not DIAGRAM.search(head) and bool(piece_list.SIDE.search(tidied(head)))


OLIVE = Format(
    olive.NAME,
    olive.START.search,
    olive.read,
    write_record=olive.text_of,
    keeps_solution=True,
    promise=olive.SET_PLAY,
)
PGN = Format(pgn.NAME, re.compile(rf"^[ \t]*{pgn.TAG.pattern}", re.M).search, pgn.read, pgn.game_of)
JSON_LINES = Format(
    "jsonl",
    json_file.START.search,
    json_file.read,
    write_row=json_file.line_of,
    suffixes=("json", "ndjson"),
    keeps_solution=True,
)
POPEYE = Format(
    "popeye",
    popeye.language_of,
    popeye.read,
    write_record=lambda record, solution: popeye.text_of(record),
    suffixes=("inp", "pop"),
    frame=lambda with_results: Frame(popeye.BEGINNING, popeye.SEPARATOR, popeye.ENDING),
)
CSV = Format(
    "csv",
    csv_table.recognises,
    csv_table.read,
    write_row=csv_table.row_of,
    frame=lambda with_results: Frame(csv_table.header(with_results)),
)
LATEX = Format(
    "latex",
    write_record=latex.text_of,
    suffixes=("tex",),
    frame=lambda with_results: Frame(latex.BEGINNING, ending=latex.ENDING),
    is_for_print=True,
)
PIECE_LIST = Format("piece list", _is_piece_list, piece_list.read)
EPD = Format(epd.NAME, lambda head: True, epd.read, epd.line_of, suffixes=("fen",))

# The first that recognises a file reads it.
_READ = (OLIVE, PGN, JSON_LINES, POPEYE, CSV, PIECE_LIST, EPD)
WRITTEN = {each.name: each for each in (EPD, PGN, POPEYE, OLIVE, JSON_LINES, CSV, LATEX)}


def format_of_text(head: str) -> Format:
    return next(each for each in _READ if each.recognises(head))


def format_of_output(path: str, named: str | None) -> Format:
    suffix = PurePath(path).suffix.lower().lstrip(".")
    for name, each in WRITTEN.items():
        if name == named or (not named and suffix in (name, *each.suffixes)):
            return each
    raise InputError(f"the format for {path!r} is not known: give --to {'|'.join(WRITTEN)}")


def _record_of(entry: Entry, problem: Composition) -> Record:
    # A file's limits are read back for directmates alone.
    limits = problem.restrictions if problem.terms.is_directmate else UNRESTRICTED
    credits = entry.credits._replace(id=entry.written_id)
    threat = 0 if limits.checks_only else limits.threat or None
    # A limit that was given for this run replaces the file's own.
    given = {"MaxFlightsquares": limits.flights, "Threat": threat}
    diagram = replace(
        read_fen(problem.fen, "english"),
        stipulation=problem.stipulation,
        flights=limits.flights,
        threat=threat,
        other_options=tuple(
            each for each in entry.extras.options if given.get(each.split()[0]) is None
        ),
    )
    return Record(
        entry.line,
        diagram,
        credits,
        intended=problem.intended,
        extras=entry.extras,
        solution=entry.solution,
        branching=problem.branching,
        set_play=problem.set_play,
    )
