"""Positions as lists of pieces, in English, German, French or Russian."""

import re
from collections.abc import Iterable, Iterator

from satranj.formats.collection.conditions import conditions_in
from satranj.formats.collection.diagram import LETTERS, Diagram, Men, man, place
from satranj.formats.collection.layout import Paragraph, Piece, records_of, role_of, with_blanks
from satranj.formats.collection.phrases import scan, tidied
from satranj.formats.collection.record import Record
from satranj.formats.text import Line, Source
from satranj.models.entry import NO_EXTRAS, Credits
from satranj.models.errors import InputError

MAX_LIST = 10_000

_SIDE_WORDS = {
    "english": ("white|w", "black|b"),
    "german": ("weiss|weiß", "schwarz"),
    "french": ("blancs?", "noirs?"),
    "russian": ("белые", "ч[её]рные"),
}
_WHITE, _BLACK = ("|".join(words) for words in zip(*_SIDE_WORDS.values(), strict=True))
# Cyrillic letters that look like Latin ones.
_LATIN = str.maketrans("\u0430\u0441\u0435\u041a\u043a\u0440\u0420\u0421\u0410\u0415", "aceKkpPCAE")
_SQUARE = "[a-h\u0430\u0441\u0435][1-8]"
SIDE = re.compile(
    rf"\b(?:({_WHITE})|{_BLACK})\b"
    r"(?=(?: pieces)?\s{0,40}(?:\([0-9]{1,2}\))?[\s:\u2013\u2014-]{1,40}"
    rf"[^\W\d]{{0,2}}\.? ?{_SQUARE})",
    re.IGNORECASE,
)
_BARE_LIST = re.compile(
    r"\b(?:wK|K)[a-h][1-8]\b.{0,400}\b(?:bK|k)[a-h][1-8]\b|\bbK[a-h][1-8].{0,400}\bwK[a-h][1-8]"
)
_LABEL = re.compile(r"\b(?:pieces|steine|pièces)\b", re.IGNORECASE)
_ENTRY = re.compile(r"([^\W\d]{0,2}?)((?:[a-h][1-8])*)", re.IGNORECASE)
_PREFIXED = re.compile(r"([wb])([KQRBNSP](?:[a-h][1-8])+)")
_HEAD_COUNT = re.compile(r"\(\s*[0-9]+\s*\)")
_WORD = re.compile(r"[^\s,;:.\u2013\u2014-]+")


def read(source: Source, language: str | None) -> Iterator[Record]:
    return records_of(source, _pieces, lambda paragraph: record_of(paragraph, language))


def is_bare_list(line: str) -> bool:
    """A whole position on one line, with its colours by prefix or by case."""
    return bool(_BARE_LIST.search(line)) and role_of(line) not in ("comment", "solution")


def _pieces(lines: Iterable[Line]) -> Iterator[Piece]:
    """A position ends where a side is named a second time, or with a line that has no square."""
    held: Piece | None = None
    sides: set[bool] = set()
    for number, typed, blanks in with_blanks(lines):
        line, role = tidied(typed), role_of(typed)
        named = set() if role == "comment" else {bool(match[1]) for match in SIDE.finditer(line)}
        named = {True, False} if not named and is_bare_list(line) else named
        has_men = role in ("text", "length") and re.search(rf"{_SQUARE}\b", _split(line)[0])
        if held and named.isdisjoint(sides) and (named or has_men or len(sides) < 2):
            if role != "comment":
                held, sides = held._replace(text=f"{held.text}\n{line}"), sides | named
            if len(held.text) > MAX_LIST:
                raise InputError(
                    f"the list at line {held.line} is longer than {MAX_LIST:,} characters"
                )
            continue
        yield from filter(None, [held])
        held, sides = Piece(number, line, "position", blanks) if named else None, named
        if not held:
            yield Piece(number, typed, role, blanks)
    yield from filter(None, [held])


def _split(line: str) -> tuple[str, str]:
    """The words that list the men, and the phrases that state something."""
    phrases = scan(_HEAD_COUNT.sub(" ", _LABEL.sub(" ", line)))
    men = " ".join(each.text for each in phrases if each.kind == "word" or each.text == ":")
    return men, " ; ".join(each.text for each in phrases if each.kind not in ("word", "break"))


def record_of(paragraph: Paragraph, language: str | None) -> Record:
    number, text = paragraph.position.line, paragraph.position.text
    side = SIDE.search(text)
    before = text[: side.start()] if side else ""
    if re.search(rf"{_SQUARE}\b", before):
        before = ""
    men, stated = zip(*map(_split, text[len(before) :].split("\n")), strict=True)
    credits = Credits(title=paragraph.title(before))
    try:
        if conditions := conditions_in(" ".join(men)):
            raise InputError(f"unsupported fairy condition {' '.join(conditions)}")
        diagram = _diagram_in("\n".join(men), language)
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    record = Record(number, diagram, credits, extras=paragraph.noted(NO_EXTRAS))
    return paragraph.statement(stated, [before]).applied_to(record)


def _diagram_in(text: str, language: str | None) -> Diagram:
    """The names of the sides give the language."""
    sides = list(SIDE.finditer(text))
    men: Men = {}
    spoken = "english"
    if not sides:
        _add_without_sides(men, _WORD.findall(text), language or "english")
    elif stray := _WORD.findall(text[: sides[0].start()]):
        raise InputError(f"whose is {stray[0]}? Put White or Black before it")
    for side, following in zip(sides, [*sides[1:], None], strict=False):
        spoken = next(
            name
            for name, words in _SIDE_WORDS.items()
            if re.fullmatch("|".join(words), side[0].lower())
        )
        words = _WORD.findall(text[side.end() : following and following.start()].translate(_LATIN))
        _add_side(men, words, language or spoken, bool(side[1]))
    if not men:
        raise InputError("the position is empty: give a FEN or a list of pieces")
    return Diagram(men, language=language or spoken)


def _add_side(men: Men, words: list[str], language: str, is_white: bool) -> None:
    """A bare square holds a pawn or, if pawns have a letter, the last piece named."""
    letters = LETTERS[language]
    pawn = next(code for code, letter in letters.items() if letter == "P")
    entries = [(code.replace(pawn * 2, pawn), squares) for code, squares in map(_entry, words)]
    marks_pawns = any(code == pawn for code, _ in entries)
    last = pawn
    for code, squares in entries:
        if not squares and code not in letters:
            raise _not_a_piece(code)
        last = code or (last if marks_pawns else pawn)
        for square in re.findall("..", squares):
            if not code and not marks_pawns and square[1] in "18":
                raise InputError(f"no pawn stands on {square}: give every piece its letter")
            place(men, square, man(letters, last, is_white))


def _add_without_sides(men: Men, words: list[str], language: str) -> None:
    """By a prefix, or by case as in a FEN. A bare pawn has no case."""
    has_black = any(re.fullmatch(r"[a-z](?:[a-h][1-8])+", word) for word in words)
    for word in words:
        prefixed = _PREFIXED.fullmatch(word)
        code, squares = _entry(prefixed[2] if prefixed else word)
        if not squares:
            raise _not_a_piece(word)
        if has_black and not code:
            raise InputError(f"whose is {word}? Put White or Black before it")
        is_white = prefixed[1] == "w" if prefixed else not code or word[0].isupper()
        for square in re.findall("..", squares):
            place(men, square, man(LETTERS[language], code, is_white) if code else "P")


def _entry(word: str) -> tuple[str, str]:
    if not (match := _ENTRY.fullmatch(word)):
        raise _not_a_piece(word)
    return match[1].upper(), match[2].lower()


def _not_a_piece(word: str) -> InputError:
    return InputError(
        f"the position is neither a FEN nor a list of pieces: {word[:40]!r} is not a piece "
        "on a square, such as Nf3"
    )
