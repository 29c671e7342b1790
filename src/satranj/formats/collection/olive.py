"""Olive's .olv: a YAML document for each problem, with Popeye's English for options and twins."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from satranj.formats.collection.changes import Editor, keyword, twins_of
from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.popeye import pieces_of, terms_of
from satranj.formats.collection.record import Record, branching_in, date_in
from satranj.formats.collection.statement import Statement, kinds_stated
from satranj.formats.collection.twins import is_the_diagram, popeye_words
from satranj.formats.text import MAX_RECORD, Source
from satranj.models.board import file_name
from satranj.models.entry import Credits, Extras
from satranj.models.errors import InputError

NAME = "olv"

SET_PLAY = "SetPlay"
"""In Olive's files it is the star of h#2*, a promise. In Popeye's it only asks for output."""

START = re.compile(
    r"^(?:--- )?[ {]*algebraic\s*:|^---.*\n\s*+[\w-]+:", re.MULTILINE | re.IGNORECASE
)

_KEY = re.compile(r"[a-z][\w-]*\s*:(\s|$)", re.IGNORECASE)
# Unquoted, YAML would take it for a comment.
_BARE_SIGN = re.compile(r"^(stipulation:\s+)(#\S+)\s*$", re.IGNORECASE)
_SEMICOLON = re.compile(r"""('[^']*'|(?<!\\)"(?:[^"\\]|\\.)*+")|(?<=['"]);""")
_NULLS = ("null", "None", "~")
_TAG = re.compile(r"%(YAML|TAG) ")
_DATE = ("year", "month", "day")
# The fields that every format has a place for.
_KEPT = """
    algebraic stipulation options twins intended-solutions condition conditions id author authors
    source date source-id title award distinction comments
"""


def read(source: Source, language: str | None) -> Iterator[Record]:
    """A document at a time, so that a broken one spoils no other."""
    start, lines, size, has_begun = 1, list[str](), 0, False
    for number, line in source.lines():
        if line.startswith(("---", "...")):
            yield from _document(start, lines, has_begun)
            start, lines, size, has_begun = number, [line[3:]], 0, True
        elif (has_begun or lines or _KEY.match(line)) and not _TAG.match(line):
            start = start if lines else number
            lines.append(_mended(line))
            if (size := size + len(line) + 1) > MAX_RECORD:
                raise InputError(f"the problem at line {start} is over {MAX_RECORD:,} characters")
    yield from _document(start, lines, has_begun)


def _mended(line: str) -> str:
    """For two slips of the pen: a bare #2, and semicolons in a list."""
    line = _BARE_SIGN.sub(r"\1'\2'", line)
    is_list = re.match(r"[^'\"]*\[", line)
    return _SEMICOLON.sub(lambda match: match[1] or ",", line) if is_list else line


def _document(start: int, lines: list[str], is_marked: bool) -> Iterator[Record]:
    text = "".join(f"{line}\n" for line in lines)
    if not is_marked and "algebraic" not in text.lower():
        return
    # YAML is slow to import, and every collection is tried against this format.
    from satranj.formats.collection.yaml_text import read_yaml

    credits = Credits()
    try:
        if not (fields := read_yaml(text)):
            return
        if not isinstance(fields, dict):
            raise InputError("it is not a problem, with `algebraic` and `stipulation`")
        credits = _credits(fields)
        yield replace(_record(start, fields, credits), extras=_extras(text, fields))
    except InputError as fault:
        yield Record(start, credits=credits, reason=str(fault))


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in _texts(item)]
    return [value] if value and value not in _NULLS else []


def _date(date: Any) -> str:
    return "-".join(_texts([date.get(part) for part in _DATE] if isinstance(date, dict) else date))


def _extras(text: str, fields: dict[str, Any]) -> Extras:
    source = fields["source"] if isinstance(fields.get("source"), dict) else {}
    names = [name for name, value in fields.items() if _texts(value) and name not in _KEPT.split()]
    names += (f"the source's {name}" for name in source if name not in ("name", "issue", "date"))
    date = date_in(_date(source.get("date") or fields.get("date")))
    return Extras(date, format=NAME, text=text, names=tuple(names))


def _credits(fields: dict[str, Any]) -> Credits:
    source = fields.get("source")
    if isinstance(source, dict):
        source = [source.get("name"), source.get("issue"), _date(source.get("date"))]
    return Credits(
        id=" ".join(_texts(fields.get("id"))),
        authors=tuple(_texts(fields.get("authors") or fields.get("author"))),
        source=", ".join(_texts([source, fields.get("date"), fields.get("source-id")])),
        title=" ".join(_texts(fields.get("title"))),
        award=", ".join(_texts(fields.get("award") or fields.get("distinction"))),
        comments=tuple(_texts(fields.get("comments"))),
    )


def _words(value: Any) -> list[str]:
    return re.findall(r"[^\s,;]+", " ".join(_texts(value)))


def _record(line: int, fields: dict[str, Any], credits: Credits) -> Record:
    twins = fields.get("twins") or {}
    if not isinstance(fields.get("algebraic"), dict) or not isinstance(twins, dict):
        raise InputError("it needs the mappings `algebraic` and, if it has any, `twins`")
    # 2.1.1.1, or 2111, counts the ways at each ply.
    intended = "".join(_texts(fields.get("intended-solutions")))[:100]
    ways = re.findall("[1-9](?=1{3,}$)|(?<=[0-9])1|[1-9][0-9]{0,5}", intended)
    stipulation = " ".join(_texts(fields.get("stipulation")))
    diagram = replace(_diagram(fields), stipulation=stipulation or None)
    record = Record(
        line,
        diagram,
        credits,
        intended=math.prod(map(int, ways)),
        branching=branching_in(intended),
        solution="\n".join(_texts(fields.get("solution"))),
        set_play=SET_PLAY in diagram.other_options,
    )
    # One of Popeye's that is not ours is refused by its name, twin by twin.
    if "stipulation" in kinds_stated(stipulation):
        record = Statement([stipulation]).applied_to(record)
    if not record.diagram or not twins:
        return record
    labels = [each for each in twins if not is_the_diagram(each, " ".join(_texts(twins[each])))]
    labels.sort(key=lambda label: (len(label), label))
    changes = [(line, " ".join(_texts(twins[label]))) for label in labels]
    made = tuple(
        twin._replace(label=label if re.fullmatch("[a-z]{1,2}", label) else "")
        for twin, label in zip(twins_of(record.diagram, changes, popeye_words), labels, strict=True)
    )
    return replace(record, twins=made, is_zero_position="a" in labels)


def _diagram(fields: dict[str, Any]) -> Diagram:
    words = ["Pieces"]
    for colour, pieces in fields["algebraic"].items():
        words += (word for piece in _texts(pieces) for word in (colour, *_words(piece)))
    conditions = _words([fields.get("condition"), fields.get("conditions")])
    for option in (part for text in _texts(fields.get("options")) for part in text.split(";")):
        if (named := _words(option)) and keyword("option", named[0], "english"):
            words += ["Option", *named]
        else:
            conditions += named
    diagram = Editor(Diagram({}), words, "english", False).run().diagram
    if diagram.notes:
        raise InputError(diagram.notes[0].partition(",")[0])
    return replace(diagram, conditions=tuple(conditions))


def text_of(record: Record, solution: str) -> str:
    """A problem that came from an Olive file keeps its own text, but for what has changed."""
    from satranj.formats.collection.yaml_text import document_of, rewritten

    fields = _fields_of(record) | ({"solution": solution} if solution else {})
    if record.extras.format != NAME:
        return document_of({name: value for name, value in fields.items() if value})
    (original,) = _document(record.line, record.extras.text.splitlines(), is_marked=True)
    before = _fields_of(original)
    changes = {name: value for name, value in fields.items() if value != before.get(name)}
    # The side to move may be stated in either of these two.
    if changes.keys() & {"stipulation", "options"}:
        changes |= {name: fields[name] for name in ("stipulation", "options")}
    return rewritten(record.extras.text, changes)


def _fields_of(record: Record) -> dict[str, Any]:
    assert record.diagram
    credits, date = record.credits.cleaned(), record.extras.date
    try:
        stipulation, options = terms_of(record)
    except InputError:
        stipulation, options = "", []
    if record.set_play:
        options = sorted({*options, SET_PLAY})
    elif not record.twins:
        options = [each for each in options if each != SET_PLAY]
    stated = record.solution if isinstance(record.solution, str) else "\n".join(record.solution)
    twins = enumerate(record.twins, 0 if record.is_zero_position else 1)
    source = {"name": credits.source, "date": dict(zip(_DATE, map(int, date), strict=False))}
    return {
        "algebraic": {
            "white": pieces_of(record.diagram, True),
            "black": pieces_of(record.diagram, False),
        },
        "stipulation": stipulation,
        "options": options,
        "twins": {twin.label or file_name(index): twin.changes for index, twin in twins},
        "intended-solutions": record.branching
        or (str(record.intended) if record.intended > 1 else ""),
        "id": credits.id,
        "authors": list(credits.authors),
        "source": {name: value for name, value in source.items() if value},
        "title": credits.title,
        "distinction": credits.award,
        "comments": list(credits.comments),
        "solution": stated.strip(),
    }
