"""JSON Lines: an object for each entry, with its answer if it was solved."""

import json
from collections.abc import Iterator
from dataclasses import replace

from satranj.formats.answer_json import FORMAT, answer_json, entry_json, problem_json
from satranj.formats.answer_reader import read_objects
from satranj.formats.collection.record import Record, read_fen
from satranj.formats.text import Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry
from satranj.models.errors import InputError
from satranj.models.stored import texts, typed


def read(source: Source, language: str | None) -> Iterator[Record]:
    has_begun = False
    for number, line in source.lines():
        has_begun = has_begun or line.lstrip().startswith("{")
        if has_begun and line.strip():
            try:
                yield _record(number, line)
            except InputError as fault:
                yield Record(number, reason=str(fault))


def _record(number: int, line: str) -> Record:
    saved = next(read_objects(line))
    stated, about = typed(saved.get("problem"), dict, "the problem"), saved.get("entry", {})
    credits = Credits._make(
        (texts(value, name) if isinstance(blank, tuple) else typed(value, str, name))
        if value
        else blank
        for name, blank in Credits._field_defaults.items()
        for value in [typed(about, dict, "the entry").get(name)]
    )
    if stated.get("family") not in ("solve", "mate") or stated.get("after"):
        raise InputError("it is not a chess problem from its diagram")
    diagram = read_fen(typed(stated.get("position"), str, "the position"), "english")
    stipulation = f"#{stated['n']}" if "n" in stated else stated.get("stipulation")
    diagram = replace(diagram, stipulation=typed(stipulation, str, "the stipulation"))
    return Record(
        number, diagram, credits, intended=typed(stated.get("intended", 1), int, "intended")
    )


def line_of(entry: Entry, problem: Composition | None, answer: Answer | None) -> str:
    """With no `problem`, the entry is invalid."""
    if answer:
        fields = answer_json(answer)
    elif problem:
        fields = {"format": FORMAT, "problem": problem_json(problem)}
        fields |= {"status": "unknown", "reason": entry.reason} if entry.reason else {}
    else:
        fields = {"format": FORMAT, "problem": {"family": "solve"}, "status": "invalid"}
        fields |= {"reason": entry.reason, "engine": "none", "seconds": 0, "evidence": []}
    return json.dumps(fields | {"entry": entry_json(entry)}) + "\n"
