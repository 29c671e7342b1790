"""A position on each line: FEN or Forsyth with a stipulation, and EPD, ChestUCI's too."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from satranj.formats.collection.piece_list import SIDE
from satranj.formats.collection.record import (
    DIAGRAM,
    LETTERS,
    Record,
    fitting,
    read_fen,
    readings,
    split_fen,
)
from satranj.formats.collection.remarks import (
    FAIRY,
    find_stipulation,
    intended_in,
    lone_stipulation,
    stipulations_lead,
    with_remarks,
)
from satranj.formats.text import Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry
from satranj.models.errors import InputError
from satranj.models.stipulation import DEFENCE

_QUOTED = re.compile(r'\b(\w{1,30})\s{1,9}"((?:[^"\\]|\\.){0,5000}+)"')
_NUMBERED = re.compile(r"\b(dm|intended)\s+(-?[0-9]{1,9})\b", re.IGNORECASE)
_BARE_ID = re.compile(r"(?:^|;)\s*id\s+([^;]+)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(?:#(?!-?[0-9])|//|;|%|```)")
_MISTYPED = re.compile(r"(?:(?<!\S)[1-8KQRBNPS]{1,8}[ \\|]){6}", re.IGNORECASE)


class _Paragraph(NamedTuple):
    line: int
    title: str
    text: str


def read(source: Source, language: str | None, needs_kings: bool = True) -> Iterator[Record]:
    elsewhere = cache(lambda: _languages_of(source.again()))
    for number, title, text in _paragraphs(source):
        if DIAGRAM.match(text):
            yield _record(number, text, title, language, elsewhere, needs_kings)
        else:
            yield Record(number, reason=f"{text.strip()[:40]!r} is not a position")


def _paragraphs(source: Source) -> Iterator[_Paragraph]:
    """Each position with the text that belongs to it, and each line that belongs to none."""
    stipulation_leads = stipulations_lead(source.head, DIAGRAM.search)
    held: _Paragraph | None = None
    caption: _Paragraph | None = None
    has_begun, may_be_caption = False, True
    for number, line in _lines_then_a_break(source):
        if line is None:
            yield from filter(None, [held])
            continue
        if _COMMENT.match(line) or not line.strip(" \t,;"):
            may_be_caption = True
            continue
        start = DIAGRAM.search(line)
        if held and not start and _qualifies(line, held, stipulation_leads):
            held = held._replace(text=f"{held.text} {line}")
            continue
        yield from filter(None, [held])
        held, own = None, _Paragraph(number, "", line)
        if start:
            title = f"{caption.text if caption else ''} {line[: start.start()]}"
            held, caption, has_begun = _Paragraph(number, title, line[start.start() :]), None, True
        elif _MISTYPED.search(line) or SIDE.search(line):
            yield own
        elif not has_begun or (not caption and (may_be_caption or find_stipulation(line))):
            caption = own
        else:
            yield from filter(None, [caption, own])
            caption = None
        may_be_caption = False
    yield from filter(None, [held, caption if has_begun else None])


def _lines_then_a_break(source: Source) -> Iterator[tuple[int, str | None]]:
    """None comes just before a fault in the file, so that the last position is not lost."""
    try:
        yield from source.lines()
    except InputError:
        yield 0, None
        raise


def _qualifies(line: str, held: _Paragraph, stipulation_leads: bool) -> bool:
    if lone_stipulation(line):
        return not stipulation_leads and not find_stipulation(held.text)
    return bool(FAIRY.fullmatch(line.strip()))


def _record(
    number: int,
    text: str,
    title: str,
    language: str | None,
    elsewhere: Callable[[], Iterable[str]],
    needs_kings: bool,
) -> Record:
    fen, operations = split_fen(text)
    quoted = [(name.lower(), re.sub(r"\\(.)", r"\1", v)) for name, v in _QUOTED.findall(operations)]
    said, free = dict(quoted), _QUOTED.sub(" ", operations)
    numbers = {name.lower(): int(value) for name, value in _NUMBERED.findall(free)}
    in_title = find_stipulation(title)
    found = find_stipulation(free) or in_title
    bare_id = _BARE_ID.search(free)
    credits = Credits(
        id=said.get("id", bare_id[1] if bare_id else ""),
        authors=tuple(value for name, value in quoted if name == "author"),
        source=said.get("source", ""),
        title=said.get("title", (in_title.rest if in_title else title).strip(' \t,;:"')),
        award=said.get("award", ""),
        comments=tuple(value for name, value in quoted if re.fullmatch("c[0-9]", name)),
    )
    direct = f"#{numbers['dm']}" if "dm" in numbers else None
    stipulation = said.get("stip") or direct or (found.stipulation if found else None)
    try:
        _require_whole_fields(fen, free)
        hint = [found.language] if found and found.language else None
        diagram = read_fen(fen, language, lambda: hint or elsewhere(), needs_kings)
        diagram = with_remarks(diagram, f"{title} {free}")
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    diagram = replace(diagram, stipulation=stipulation)
    return Record(number, diagram, credits, intended=numbers.get("intended", intended_in(free)))


def _require_whole_fields(fen: str, rest: str) -> None:
    """A field that does not parse must not pass for a remark, and its rights be assumed."""
    words = rest.split()
    if len(fen.split()) < 4 and (
        "-" in words[:3] or re.fullmatch("[a-h][36]", "".join(words[1:2]))
    ):
        raise InputError(f"broken FEN: {words[0]!r} is not one of its fields")


def _languages_of(source: Source) -> set[str]:
    """Those in which every diagram of the input that fits any makes a position."""
    common = set(LETTERS)
    for _, line in source.lines():
        if start := DIAGRAM.search(line):
            with suppress(InputError):
                fen, _ = split_fen(line[start.start() :])
                common &= fitting(readings(fen, None), True).keys() or common
    return common


def line_of(entry: Entry, problem: Composition, answer: Answer | None) -> str:
    credits, terms, board = entry.credits, problem.terms, problem.start()
    operations = [f'stip "{terms}"']
    if terms.is_directmate or terms.play == DEFENCE:
        operations = [f"dm {terms.moves}" if terms.is_directmate else f"bm {terms}"]
    if answer and answer.keys:
        operations.append("bm " + " ".join(board.san(board.parse_uci(key)) for key in answer.keys))
    if problem.intended > 1:
        operations.append(f"intended {problem.intended}")
    texts = [("id", entry.written_id)]
    texts += [("author", author) for author in credits.authors]
    texts += [(name, getattr(credits, name)) for name in ("source", "title", "award")]
    texts += zip((f"c{digit}" for digit in range(10)), credits.comments, strict=False)
    texts.append(("verdict", answer.verdict or "" if answer else ""))
    escaped = ((name, re.sub(r'["\\]', r"\\\g<0>", text)) for name, text in texts if text)
    operations += (f'{name} "{text}"' for name, text in escaped)
    return f"{problem.fen.rsplit(' ', 2)[0]} {'; '.join(operations)};\n"
