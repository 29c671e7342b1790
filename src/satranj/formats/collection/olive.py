"""Olive's .olv: a YAML document for each problem, with Popeye's English for options and twins."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from satranj.formats.collection.changes import Editor, keyword, twins_of
from satranj.formats.collection.popeye import pieces_of, terms_of
from satranj.formats.collection.record import Diagram, Record
from satranj.formats.text import MAX_RECORD, Source
from satranj.models.board import file_name
from satranj.models.entry import Credits
from satranj.models.errors import InputError

START = re.compile(
    r"^(?:--- )?[ {]*algebraic\s*:|^---.*\n\s*+[\w-]+:", re.MULTILINE | re.IGNORECASE
)

_KEY = re.compile(r"[a-z][\w-]*\s*:(\s|$)", re.IGNORECASE)
# Unquoted, YAML would take it for a comment.
_BARE_SIGN = re.compile(r"^(stipulation:\s+)(#\S+)\s*$", re.IGNORECASE)
_SEMICOLON = re.compile(r"(?<=['\"]);(?= *(?:['\"!]|$))")
_NULLS = ("null", "None", "~")
_TAG = re.compile(r"%(YAML|TAG) ")
MAX_DEPTH = 20
MAX_NODES = 100_000
"""With aliases expanded."""


def read(source: Source, language: str | None) -> Iterator[Record]:
    """A document at a time, so that a broken one spoils no other."""
    start, lines, size, has_begun = 1, list[str](), 0, False
    for number, line in source.lines():
        if line.startswith(("---", "...")):
            yield from _document(start, lines, has_begun)
            start, lines, size, has_begun = number, [line[3:]], 0, True
        elif (has_begun or lines or _KEY.match(line)) and not _TAG.match(line):
            start = start if lines else number
            lines.append(_SEMICOLON.sub(",", _BARE_SIGN.sub(r"\1'\2'", line)))
            if (size := size + len(line) + 1) > MAX_RECORD:
                raise InputError(f"the problem at line {start} is over {MAX_RECORD:,} characters")
    yield from _document(start, lines, has_begun)


def _document(start: int, lines: list[str], is_marked: bool) -> Iterator[Record]:
    text = "\n".join(lines)
    if not is_marked and "algebraic" not in text.lower():
        return
    # YAML is slow to import, and every collection is tried against this format.
    from satranj.formats.collection.olive import read_yaml

    credits = Credits()
    try:
        if not (fields := read_yaml(text)):
            return
        if not isinstance(fields, dict):
            raise InputError("it is not a problem, with `algebraic` and `stipulation`")
        credits = _credits(fields)
        yield _record(start, fields, credits)
    except InputError as fault:
        yield Record(start, credits=credits, reason=str(fault))


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in _texts(item)]
    return [value] if value and value not in _NULLS else []


def _credits(fields: dict[str, Any]) -> Credits:
    source = fields.get("source")
    if isinstance(source, dict):
        date = source.get("date")
        when = (
            [date.get(part) for part in ("year", "month", "day")]
            if isinstance(date, dict)
            else date
        )
        source = [source.get("name"), source.get("issue"), "-".join(_texts(when))]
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
    sides, twins = fields.get("algebraic"), fields.get("twins") or {}
    if not isinstance(sides, dict) or not isinstance(twins, dict):
        raise InputError("it needs the mappings `algebraic` and, if it has any, `twins`")
    words = ["Pieces"]
    for colour, pieces in sides.items():
        words += (word for piece in _texts(pieces) for word in (colour, *_words(piece)))
    conditions = _words([fields.get("condition"), fields.get("conditions")])
    for option in (part for text in _texts(fields.get("options")) for part in text.split(";")):
        if (named := _words(option)) and keyword("option", named[0], "english"):
            words += ["Option", *named]
        else:
            conditions += named
    diagram = Editor(Diagram({}), words, "english", False).run().diagram
    stipulation = " ".join(_texts(fields.get("stipulation"))) or None
    diagram = replace(diagram, stipulation=stipulation, conditions=tuple(conditions))
    labels = sorted(twins, key=lambda label: (len(label), label))
    changes = [(line, _words(twins[label])) for label in labels]
    # 2.1.1.1 counts the ways at each ply.
    ways = re.findall("[1-9][0-9]{0,5}", "".join(_texts(fields.get("intended-solutions")))[:100])
    made = tuple(
        twin._replace(label=label if re.fullmatch("[a-z]{1,2}", label) else "")
        for twin, label in zip(twins_of(diagram, changes, "english"), labels, strict=True)
    )
    return Record(line, diagram, credits, made, "a" in twins, math.prod(map(int, ways)))


def text_of(record: Record, solution: str) -> str:
    import yaml

    assert record.diagram
    credits = record.credits.cleaned()
    stipulation, options = terms_of(record.diagram)
    twins = enumerate(record.twins, 0 if record.is_zero_position else 1)
    fields = {
        "algebraic": {
            "white": pieces_of(record.diagram, True),
            "black": pieces_of(record.diagram, False),
        },
        "stipulation": stipulation,
        "options": options,
        "twins": {twin.label or file_name(index): twin.changes for index, twin in twins},
        "intended-solutions": str(record.intended) if record.intended > 1 else "",
        "id": credits.id,
        "authors": list(credits.authors),
        "source": credits.source and {"name": credits.source},
        "title": credits.title,
        "distinction": credits.award,
        "comments": list(credits.comments),
        "solution": solution,
    }
    present = {name: value for name, value in fields.items() if value}
    return yaml.safe_dump(present, allow_unicode=True, explicit_start=True, sort_keys=False)


def read_yaml(text: str) -> Any:
    """Keys are in lower case."""
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        found = first and _Builder(events).node(first, 0)
        # A fault may follow the first node.
        for _ in zip(events, range(3), strict=False):
            pass
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"broken YAML: {getattr(error, 'problem', None) or error}") from None
    return found


class _Builder:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str | None, tuple[Any, int]] = {}
        self._nodes = 0

    def node(self, event: yaml.Event, depth: int) -> Any:
        assert isinstance(event, yaml.NodeEvent)
        before = self._nodes
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"the alias {event.anchor} has no anchor before it")
            value, size = self._anchors[event.anchor]
            self._count(size)
            return value
        self._count(1)
        value = (
            event.value if isinstance(event, yaml.ScalarEvent) else self._collection(event, depth)
        )
        self._anchors[event.anchor] = value, self._nodes - before
        return value

    def _collection(self, start: yaml.Event, depth: int) -> Any:
        if depth >= MAX_DEPTH:
            raise InputError(f"it is nested more than {MAX_DEPTH} deep")
        items = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            items.append(self.node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return items
        pairs = zip(items[::2], items[1::2], strict=True)
        mapping = {}
        for key, value in ((key.lower(), value) for key, value in pairs if isinstance(key, str)):
            if key in mapping:
                raise InputError(f"it has {key[:40]!r} twice: put --- between problems")
            mapping[key] = value
        return mapping

    def _count(self, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > MAX_NODES:
            raise InputError(f"it expands to more than {MAX_NODES:,} values")
