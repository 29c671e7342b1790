"""Reads a collection in any format, writes one, and converts one into another."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from satranj.formats.collection import epd, piece_list
from satranj.formats.collection.formats import EPD, PIECE_LIST, Format, Frame, format_of_text
from satranj.formats.collection.record import DIAGRAM, Record, language_named
from satranj.formats.output import require_other_than, whole_file
from satranj.formats.text import FileSource, Source, naming, source_name
from satranj.models.entry import Entry, plain
from satranj.models.errors import InputError

Add = Callable[[str], None]
"""Adds the text of an entry to a file."""


def entries_in_file(path: str, stipulation: str | None, language: str | None) -> Iterator[Entry]:
    for _, entries in _records_with_entries(path, stipulation, language):
        yield from entries


def _records_with_entries(
    path: str, stipulation: str | None, language: str | None
) -> Iterator[tuple[Record, Iterator[Entry]]]:
    name = plain(source_name(path))
    with naming(path), ExitStack() as files:
        for number, record in enumerate(_records_in(FileSource(path, files), language), 1):
            yield record, record.entries(name, number, stipulation)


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
        if not DIAGRAM.search(text):
            raise InputError(f"{text[:80]!r} is a broken FEN, or a file that does not exist")
        return epd.read(source, spoken, needs_kings)
    if form in (EPD, PIECE_LIST):
        if re.fullmatch(r"[\w-]+\.[a-zA-Z]{2,5}", text):
            raise InputError(f"cannot read {text!r}: there is no such file")
        return iter([piece_list.record_of(1, text, "", spoken)])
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
    return record.diagram.position("b" if "HalfDuplex" in record.diagram.options else None)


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
    stipulation: str | None,
    language: str | None,
    is_picked: Callable[[Entry], bool],
) -> Iterator[tuple[str, int] | InputError]:
    """Each text in the `target` format with the number of entries in it, and each fault."""
    for record, found in _records_with_entries(source, stipulation, language):
        entries, valid = list(found), []
        for entry in filter(is_picked, entries):
            try:
                valid.append((entry, entry.problem()))
            except InputError as fault:
                yield fault
        if target.write_record and record.diagram and len(valid) == len(entries):
            stated = record.diagram.stipulation or stipulation or valid[0][0].stipulation
            whole = replace(record, diagram=replace(record.diagram, stipulation=stated))
            yield target.write_record(whole, ""), len(valid)
        else:
            yield from ((target.entry_text(entry, problem, None), 1) for entry, problem in valid)
