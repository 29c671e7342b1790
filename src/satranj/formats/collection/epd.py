"""A position on each line: FEN or Forsyth with a stipulation, and EPD, ChestUCI's too."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from satranj.formats.collection import intention
from satranj.formats.collection.diagram import LETTERS
from satranj.formats.collection.forsyth import DIAGRAM, fitting, read_fen, readings, split_fen
from satranj.formats.collection.layout import Paragraph, Piece, records_of, role_of, with_blanks
from satranj.formats.collection.phrases import scan, tidied
from satranj.formats.collection.piece_list import SIDE, is_bare_list
from satranj.formats.collection.piece_list import record_of as record_of_list
from satranj.formats.collection.record import Record, date_in, quoted
from satranj.formats.collection.statement import guarded, is_understood
from satranj.formats.text import Line, Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry, Extras, plain
from satranj.models.errors import InputError

NAME = "epd"

_OURS = ("author", "source", "award", "id", "title", "date", "stip", "verdict", "keys", "intention")
_STRING = r'(?<!\\)"((?:[^"\\]|\\.){0,5000}+)"'
_SAN = r"(?:[KQRBNS]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[QRBNS])?|[O0]-[O0](?:-[O0])?)[+#]?[!?]{0,2}"
# The standard's opcodes by their operands, with those that engines and ChestUCI add.
_OPERATION = re.compile(
    rf"(?:(?:^|(?<=[;,])) *|\b(?=(?:{'|'.join(_OURS)}|c[0-9]) ))"
    rf"(?P<quoted>[a-z]\w{{0,29}}) {{1,9}}{_STRING}"
    r"|\b(?P<numbered>dm|intended|ac[dns]|ce|fmvn|hmvc|rc) +(?P<number>[-+]?[0-9]{1,19})\b"
    rf"|\b(?P<played>[abps]m|pv)(?: +{_SAN}(?![^\s;,]))+"
    r'|(?:^|(?<=[;,])) *(?P<bare>id|c[0-9]|v[0-9]|eco|nic|ts|noop) ++(?P<operand>[^;"]+)'
    r"|\bbm(?= *#)"
    r"|(?P<remark>\b[0-9]{1,3}(?::[0-9]{2}){1,2}\b(?: @ [^;]*)?|\bDuals\([0-9]+\)"
    r"|(?<=[;,]) *(?:ep|up|defence)(?= *[;,]))"
    rf"|(?P<line>\bPV:[^;]*|(?<=[;,\t]) *{_SAN}(?: {_SAN}){{0,500}}(?= *(?:[;,\t]|$)))"
    rf"|{_STRING}|(?://|\s%).*|\{{[^{{}}]*\}}",
    re.IGNORECASE,
)
# Tabs part columns, and a string keeps its spaces as they are.
_ODD_SPACE = re.compile(rf"{_STRING}|(?P<space>[^\S \t])")
_IS_EPD = re.compile(r"\b(?:dm +|bm *#)-?[0-9]+ *;", re.IGNORECASE)
_CREDIT = re.compile(r"\bby [^\W\d].*|[^\W\d][^;#=]{0,200}\b(?:1[4-9]|20)[0-9]{2}\b")
_MISTYPED = re.compile(
    r"(?:(?<!\S)[1-8KQRBNPS]{1,8}[ \\|]){6}|(?:[1-8KQRBNPS]{1,8} ?[/\\|] ?){4}"
    r"|(?<!\S)(?=[1-8/]{0,20}[KQRBNPS])(?:[1-8KQRBNPS]{1,8}/){2}",
    re.IGNORECASE,
)


def read(source: Source, language: str | None, needs_kings: bool = True) -> Iterator[Record]:
    elsewhere = cache(lambda: _languages_of(source.again()))
    return records_of(source, _pieces, lambda each: _record(each, language, elsewhere, needs_kings))


def _pieces(lines: Iterable[Line]) -> Iterator[Piece]:
    for number, line, blanks in with_blanks(lines):
        has_diagram = DIAGRAM.search(line if line.isascii() else tidied(line))
        is_comment = re.match(r"\s*(?:#(?!-?[0-9])|//|;|%)", line)
        if (has_diagram and not is_comment) or is_bare_list(line):
            yield Piece(number, line, "position", blanks)
        elif (role := role_of(line)) == "comment" or not (
            _MISTYPED.search(line) or (SIDE.search(line) and role != "solution")
        ):
            yield Piece(number, line, role, blanks)
        else:
            yield Piece(number, line, "broken", blanks)


class _Operations:
    """What follows a FEN, sorted into EPD's operations, free text and the rest."""

    def __init__(self, text: str) -> None:
        self.texts: list[tuple[str, str]] = []
        self.stated: list[str] = []
        self.others: list[tuple[str, str]] = []
        """Those that satranj has no use for, each with its name."""
        self.unknown: list[str] = []
        text = _ODD_SPACE.sub(lambda match: " " if match["space"] else match[0], text)
        self.rest = _OPERATION.sub(self._take, text)
        if _IS_EPD.search(text):
            self._take_unknown_operations()
        self._take_a_credit()

    def _take(self, match: re.Match[str]) -> str:
        name = (match["quoted"] or match["numbered"] or match["bare"] or "").lower()
        text = re.sub(r"\\(.)", r"\1", match[2] or "") or (match["operand"] or "").strip()
        if name in ("dm", "intended"):
            number = (match["number"] or text).removeprefix("+")
            self.stated.append(f"directmate #{number}" if name == "dm" else f"intended {number}")
        elif name in _OURS or re.fullmatch("c[0-9]", name):
            self.texts.append((name, text))
        elif name in ("condition", "conditions", "twin", "twins", "stipulation"):
            self.texts.append(("stip", text))
        elif name := name or match["played"] or (match["line"] and "the solution"):
            self.others.append((name, match[0].strip()))
        elif not match["remark"] and match[0].lower() != "bm":
            self.texts.append(("c0", match[0].strip(' "{}/%')))
        return " ; "

    def _take_unknown_operations(self) -> None:
        """The standard lets a program add its own, each ended by a semicolon."""
        *operations, last = self.rest.split(";")
        self.unknown = [each.strip() for each in operations if not is_understood(each)]
        self.rest = ";".join((*filter(is_understood, operations), last))

    def _take_a_credit(self) -> None:
        """Words that follow `by`, or that end in a year, are an author and a source."""
        words = [phrase.text for phrase in scan(self.rest) if phrase.kind == "word"]
        start = words and re.search(rf"(?<![\w#=]){re.escape(words[0])}(?!\w)", self.rest)
        if start and (credit := _CREDIT.match(self.rest, start.start())):
            self.texts.append(("title", credit[0].strip()))
            self.rest = f"{self.rest[: credit.start()]} ; {self.rest[credit.end() :]}"

    def named(self, pattern: str) -> list[str]:
        return [text for name, text in self.texts if re.fullmatch(pattern, name)]

    def beside(self) -> list[str]:
        """`dm` tells the quickest mate, which may be shorter than the stipulation in `stip`."""
        own = self.named("stip")
        stated = [each for each in self.stated if not (own and each.startswith("directmate"))]
        return [*own, *stated, self.rest]


def _record(
    paragraph: Paragraph,
    language: str | None,
    elsewhere: Callable[[], Iterable[str]],
    needs_kings: bool,
) -> Record:
    number, line = paragraph.position.line, paragraph.position.text
    line = line if DIAGRAM.search(line) else tidied(line)
    if not (start := DIAGRAM.search(line)):
        return record_of_list(paragraph, language)
    before, (fen, after) = line[: start.start()], split_fen(line[start.start() :])
    operations = _Operations(after)
    credits = Credits(
        id=" ".join(operations.named("id")),
        authors=tuple(operations.named("author")),
        source=" ".join(operations.named("source")),
        title=" ".join(operations.named("title")) or paragraph.title(before),
        award=" ".join(operations.named("award")),
        comments=tuple(operations.named("c[0-9]")),
    )
    others = (text for _, text in operations.others if '"' in text)
    captions = [before, *operations.named("id|title|c[0-9]"), *others, *operations.unknown]
    statement = paragraph.statement(operations.beside(), captions)
    try:
        _require_whole_fields(fen, operations.rest)
        diagram = read_fen(fen, language, lambda: statement.languages() or elsewhere(), needs_kings)
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    diagram = diagram.noting(*(f"passed over {each[:40]!r}" for each in operations.unknown))
    extras = Extras(
        date=date_in(" ".join(operations.named("date"))),
        format=NAME,
        text="\n".join(text for _, text in operations.others),
        names=tuple(dict.fromkeys(name for name, _ in operations.others)),
    )
    best = [text.split()[1:] for name, text in operations.others if name.lower() == "bm"]
    solution = " ".join(f"1.{move}!" for moves in best for move in moves)
    record = Record(number, diagram, credits, extras=paragraph.noted(extras), solution=solution)
    meant = ", ".join(operations.named("intention"))
    return intention.applied_to(statement.applied_to(record), meant)


def _require_whole_fields(fen: str, rest: str) -> None:
    """A field that does not parse must not pass for a remark, and its rights be assumed."""
    if len(fen.split()) < 4 and (
        field := re.match(r"\s*(\w+)(?: \w+)? (?:-|[a-h][36])(?!\S)", rest)
    ):
        raise InputError(f"broken FEN: {field[1]!r} is not one of its fields")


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
    credits, extras = entry.credits, entry.extras
    operations = list(_task(problem, answer, guarded(problem.stipulation, credits)))
    if problem.intended > 1:
        operations.append(f"intended {problem.intended}")
    if extras.format == NAME and not entry.twin:
        # Moves with no opcode would not be EPD.
        kept = (f"pv {e}" if re.match(_SAN, e) else e for e in map(plain, extras.text.splitlines()))
        operations += (each for each in kept if not (answer and each.startswith("bm ")))
    has_best_moves = any(each.startswith("bm ") for each in operations)
    texts = [("intention", intention.of_problem(problem, not (answer or has_best_moves)))]
    texts.append(("id", entry.written_id))
    texts += [("author", author) for author in credits.authors]
    texts += [(name, getattr(credits, name)) for name in ("source", "title", "award")]
    texts.append(("date", "-".join(extras.date)))
    # The standard has ten comments.
    comments = [*credits.comments[:9], " ".join(credits.comments[9:])]
    texts += ((f"c{digit}", comment) for digit, comment in enumerate(comments))
    texts.append(("verdict", answer.verdict or "" if answer else ""))
    operations += (f"{name} {quoted(text)}" for name, text in texts if text)
    return f"{problem.fen.rsplit(' ', 2)[0]} {'; '.join(operations)};\n"


def _task(problem: Composition, answer: Answer | None, stipulation: str) -> Iterator[str]:
    """By the standard, `dm` is the length of a mate that exists, and `bm` holds the best moves."""
    terms, board = problem.terms, problem.start()
    keys = answer.keys or () if answer else ()
    length = (answer.mate_in if answer else terms.moves) if terms.is_directmate else None
    if length:
        yield f"dm {length}"
    if stipulation != f"#{length}":
        yield f'stip "{stipulation}"'
    if length and answer and answer.strategies:
        keys = tuple(each.move for each in answer.strategies if each.length == length) or keys
    if moves := " ".join(sorted(board.san(board.parse_uci(key)) for key in keys)):
        yield f"bm {moves}" if length else f'keys "{moves}"'
