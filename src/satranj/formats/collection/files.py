"""Reads a collection in any format, writes one, and converts one into another."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from satranj.formats.collection import epd, piece_list
from satranj.formats.collection.diagram import language_named
from satranj.formats.collection.formats import EPD, PIECE_LIST, Format, Frame, format_of_text
from satranj.formats.collection.forsyth import DIAGRAM
from satranj.formats.collection.layout import Paragraph, Piece
from satranj.formats.collection.phrases import tidied
from satranj.formats.collection.record import Record
from satranj.formats.output import require_other_than, whole_file
from satranj.formats.text import FileSource, Source, naming, source_name
from satranj.models.composition import Composition
from satranj.models.entry import Entry, plain
from satranj.models.errors import InputError

Add = Callable[[str], None]
"""Adds the text of an entry to a file."""


class Reading(NamedTuple):
    """How a file is to be read."""

    stipulation: str | None = None
    """For the entries that have none."""
    language: str | None = None
    charset: str | None = None
    tell: Callable[[str], None] = lambda message: None
    """Is told at the end of the file what was passed over."""


def entries_in_file(path: str, reading: Reading) -> Iterator[Entry]:
    for _, entries in _records_with_entries(path, reading):
        yield from entries


def _records_with_entries(path: str, reading: Reading) -> Iterator[tuple[Record, Iterator[Entry]]]:
    name, passed_over = plain(source_name(path)), 0
    with naming(path), ExitStack() as files:
        source = FileSource(path, files, reading.charset)
        for number, stated in enumerate(_records_in(source, reading.language), 1):
            record = stated.without_impossible_rights()
            is_stipulated = reading.stipulation or (record.diagram and record.diagram.stipulation)
            if record.is_other_puzzle and record.diagram and not is_stipulated:
                passed_over += 1
            else:
                yield record, record.entries(name, number, reading.stipulation)
    if passed_over:
        kind = "puzzle that is not a mate" if passed_over == 1 else "puzzles that are not mates"
        reading.tell(f"passed over {passed_over:,} {kind}")


def _records_in(source: Source, language: str | None) -> Iterator[Record]:
    is_empty = True
    for record in format_of_text(source.head).read(source, language_named(language)):
        is_empty = False
        yield record
    if is_empty:
        raise InputError(
            "it holds no problem: no FEN, EPD, PGN, CSV, piece list, Popeye input or Olive file"
        )


def records_in_text(text: str, language: str | None, needs_kings: bool = True) -> Iterator[Record]:
    """From the command line, where a list of pieces need not name its sides."""
    form, source, spoken = format_of_text(text), Source(text), language_named(language)
    if form is EPD and "/" in text:
        if not DIAGRAM.search(tidied(text)):
            raise InputError(f"{text[:80]!r} is a broken FEN, or a file that does not exist")
        return epd.read(source, spoken, needs_kings)
    if form in (EPD, PIECE_LIST):
        if re.fullmatch(r"[\w-]+\.[a-zA-Z]{2,5}", text):
            raise InputError(f"cannot read {text!r}: there is no such file")
        if form is EPD:
            return iter([piece_list.record_of(Paragraph(Piece(1, text, "position")), spoken)])
    return _records_in(source, language)


def lone_position(argument: str, is_file: bool, language: str | None, needs_kings: bool) -> str:
    """The FEN fields of the one position in a text or a file."""
    if is_file:
        with naming(argument), ExitStack() as files:
            argument = FileSource(argument, files).head
    records = list(islice(records_in_text(argument, language, needs_kings), 2))
    if not records:
        raise InputError("the position is empty: give a FEN or a list of pieces")
    record, *others = records
    if others or record.twins:
        raise InputError("it holds several positions: satranj solve takes a collection")
    if record.diagram is None:
        raise InputError(record.reason)
    diagram = record.diagram
    return diagram.position("b" if "HalfDuplex" in diagram.options else None)


@contextmanager
def collection_file(destination: str, frame: Frame, source: str, replaces: bool) -> Iterator[Add]:
    """A file that appears whole, and replaces nothing by accident."""
    separator = ""

    def require_nothing_to_lose() -> None:
        if not replaces and destination != "-" and Path(destination).is_file():
            raise InputError(f"{destination!r} exists: give --force to replace it")

    def add(text: str) -> None:
        nonlocal separator
        if text:
            file.write(separator + text)
            separator = frame.separator

    require_other_than(source, destination)
    require_nothing_to_lose()
    with whole_file(destination) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(frame.beginning)
        yield add
        require_nothing_to_lose()
        file.write(frame.ending)


def converted(
    source: str,
    target: Format,
    reading: Reading,
    is_picked: Callable[[Entry], bool],
    solution_of: Callable[[Entry, Composition], str],
) -> Iterator[tuple[str, list[Entry]] | InputError]:
    """Each text in the `target` format with the entries in it, and each fault."""
    for record, found in _records_with_entries(source, reading):
        entries, valid = list(found), []
        for entry in filter(is_picked, entries):
            try:
                valid.append((entry, entry.problem()))
            except InputError as fault:
                yield fault
        if target.write_record and record.diagram and len(valid) == len(entries):
            stated = record.diagram.stipulation or reading.stipulation or entries[0].stipulation
            whole = replace(record, diagram=replace(record.diagram, stipulation=stated))
            solutions = ((each.twin, solution_of(each, problem)) for each, problem in valid)
            lines = (f"{twin}) {text}" if twin else text for twin, text in solutions if text)
            yield target.write_record(whole, "\n".join(lines)), entries
        else:
            for each, problem in valid:
                yield target.entry_text(each, problem, None, solution_of(each, problem)), [each]
