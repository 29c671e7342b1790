"""JSON: satranj's own lines, and arrays of puzzles. Lines are written."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from satranj.formats.answer_json import FORMAT, answer_json, entry_json, problem_json
from satranj.formats.answer_reader import read_objects
from satranj.formats.collection import fields
from satranj.formats.collection.forsyth import read_fen
from satranj.formats.collection.record import Record, date_in
from satranj.formats.text import MAX_RECORD, Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry, Extras
from satranj.models.errors import InputError
from satranj.models.stored import texts, typed

START = re.compile(r'^ *(?:\[\s*)?\{\s*"|\A\s*\[\s*"', re.MULTILINE)

_WHOLE_LINE = re.compile(r'^ *\{ *".*\} *,? *$', re.MULTILINE)
_ARRAY = re.compile(r'\[\s*(?=\{)|\A\s*\[\s*(?=")')
_OF_A_PROBLEM = re.compile(rf'"(?:problem|{"|".join(fields.POSITION)})"\s*:', re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,]*")


def read(source: Source, language: str | None) -> Iterator[Record]:
    array, problem = _ARRAY.search(source.head), _OF_A_PROBLEM.search(source.head)
    if array and (not problem or array.start() < problem.start()):
        return _Stream(source, language).records_in_arrays()
    first = START.search(source.head)
    if first and not _WHOLE_LINE.search(source.head):
        return _Stream(source, language).records_from(first.start())
    return _records_in_lines(source, language)


def _records_in_lines(source: Source, language: str | None) -> Iterator[Record]:
    """A line at a time, so that a broken one spoils no other."""
    has_begun = False
    for number, line in source.lines():
        has_begun = has_begun or line.lstrip().startswith("{")
        if has_begun and line.strip():
            try:
                for each in read_objects(line.rstrip(", ")):
                    yield _record(number, each, language)
            except InputError as fault:
                yield Record(number, reason=str(fault))


class _Stream:
    """Reads one value after another, and never holds more than one problem's text."""

    def __init__(self, source: Source, language: str | None) -> None:
        self._blocks, self._language = source.blocks(), language
        self._text, self._at, self._line = "", 0, 1

    def records_in_arrays(self) -> Iterator[Record]:
        """Whatever stands before an array, such as its name, is its heading."""
        while True:
            if array := _ARRAY.search(self._text, self._at):
                heading = self._text[self._at : array.start()]
                yield from self.records_from(array.end(), heading)
            elif not self._read_on():
                return

    def records_from(self, start: int, heading: str = "") -> Iterator[Record]:
        """Up to the end of the array or of the text."""
        is_in_array = self._text[:start].rstrip().endswith("[")
        while len(self._text) < start and self._read_on():
            pass
        self._go_to(start)
        while True:
            between = _BETWEEN.match(self._text, self._at)
            assert between
            self._go_to(between.end())
            if self._text.startswith(("]", "```"), self._at):
                return
            try:
                value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if self._read_on():
                    continue
                if self._at == len(self._text) and not is_in_array:
                    return
                cause = getattr(error, "msg", "it is nested too deep")
                raise InputError(f"broken JSON after line {self._line}: {cause}") from None
            yield _record(self._line, value, self._language, heading)
            self._go_to(end)

    def _go_to(self, at: int) -> None:
        self._line += self._text.count("\n", self._at, at)
        self._at = at

    def _read_on(self) -> bool:
        if len(self._text) - self._at > MAX_RECORD:
            raise InputError(
                f"the JSON after line {self._line} is broken, or over {MAX_RECORD:,} characters"
            )
        if (block := next(self._blocks, None)) is None:
            return False
        self._text, self._at = self._text[self._at :] + block, 0
        return True


def _record(number: int, value: Any, language: str | None, heading: str = "") -> Record:
    try:
        value = {"fen": value} if isinstance(value, str) else typed(value, dict, "a problem")
        if isinstance(value.get("problem"), dict) or isinstance(value.get("format"), int):
            return _saved_record(number, value)
    except InputError as fault:
        return Record(number, reason=str(fault))
    named = {fields.field_name(name): _text_of(each, name) for name, each in value.items()}
    return fields.record_of(number, named, language, heading)


def _text_of(value: Any, name: str) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return (" & " if name.lower() == "authors" else ", ").join(value)
    if isinstance(value, str) or value is None or value == {}:
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def _saved_record(number: int, saved: dict[str, Any]) -> Record:
    stated = typed(saved.get("problem"), dict, "the problem")
    about = typed(saved.get("entry", {}), dict, "the entry")
    credits = Credits._make(
        (texts(value, name) if isinstance(blank, tuple) else typed(value, str, name))
        if value
        else blank
        for name, blank in Credits._field_defaults.items()
        for value in [about.get(name)]
    )
    if stated.get("family") not in ("solve", "mate") or stated.get("after"):
        raise InputError("it is not a chess problem from its diagram")
    diagram = read_fen(typed(stated.get("position"), str, "the position"), "english")
    stipulation = f"#{stated['n']}" if "n" in stated else stated.get("stipulation")
    return Record(
        number,
        replace(diagram, stipulation=typed(stipulation, str, "the stipulation")),
        credits,
        intended=typed(stated.get("intended", 1), int, "intended"),
        extras=Extras(date_in(typed(about.get("date", ""), str, "the date"))),
        branching=typed(stated.get("branching", ""), str, "the branching") or None,
        solution=texts(stated.get("solution", []), "the solution"),
        set_play=typed(stated.get("set_play", False), bool, "set_play"),
    )


def line_of(entry: Entry, problem: Composition | None, answer: Answer | None) -> str:
    """With no `problem`, the entry is invalid."""
    if answer:
        saved = answer_json(answer)
    elif problem:
        saved = {"format": FORMAT, "problem": problem_json(problem)}
        saved |= {"status": "unknown", "reason": entry.reason} if entry.reason else {}
    else:
        saved = {"format": FORMAT, "problem": {"family": "solve"}, "status": "invalid"}
        saved |= {"reason": entry.reason, "engine": "none", "seconds": 0, "evidence": []}
    return json.dumps(saved | {"entry": entry_json(entry)}) + "\n"
