"""Positions as lists of pieces, in English, German, French or Russian."""

import re
from collections.abc import Iterator

from satranj.formats.collection.record import LETTERS, Diagram, Men, Record, man
from satranj.formats.collection.remarks import (
    FAIRY,
    TO_MOVE,
    find_stipulation,
    intended_in,
    lone_stipulation,
    stipulations_lead,
    with_remarks,
)
from satranj.formats.text import Source
from satranj.models.entry import Credits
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
_LABEL = re.compile(r"\b(?:pieces|steine|pièces|stipulation|forderung)\b", re.IGNORECASE)
_ENTRY = re.compile(r"([^\W\d]{0,2}?)((?:[a-h][1-8])*)", re.IGNORECASE)
_PREFIXED = re.compile(r"([wb])([KQRBNSP](?:[a-h][1-8])+)")
_HEAD_COUNT = re.compile(r"\(\s*[0-9]+\s*(?:\+\s*[0-9]+\s*)?\)")
_WORD = re.compile(r"[^\s,;:.\u2013\u2014-]+")


def read(source: Source, language: str | None) -> Iterator[Record]:
    """A problem ends where a side is named a second time. Other text is its caption."""
    start, text, title, caption, sides = 0, "", "", "", set[bool]()
    stipulation_leads = stipulations_lead(source.head, SIDE.search)
    for number, line in source.lines():
        named = {bool(match[1]) for match in SIDE.finditer(line)}
        if text and not named.isdisjoint(sides):
            yield record_of(start, text, title, language)
            text, sides = "", set()
        if named and not text:
            begin = next(SIDE.finditer(line)).start()
            start, title, text, caption = number, f"{caption} {line[:begin]}", line[begin:], ""
        elif text and not caption and (named or _goes_on(line, text, stipulation_leads)):
            text += f"\n{line}"
        elif line.strip():
            caption = f"{caption} {line}"[-200:]
        if len(text) > MAX_LIST:
            raise InputError(f"the list at line {start} is longer than {MAX_LIST:,} characters")
        sides |= named
    if text:
        yield record_of(start, text, title, language)


def _goes_on(line: str, text: str, stipulation_leads: bool) -> bool:
    has_square = bool(re.search(rf"{_SQUARE}\b", line))
    if find_stipulation(line):
        return not find_stipulation(text) and (has_square or not stipulation_leads)
    if TO_MOVE.search(line) or FAIRY.fullmatch(line.strip()):
        return True
    # Below the stipulation stands the solution.
    return has_square and not lone_stipulation(text.rpartition("\n")[2])


def record_of(number: int, text: str, title: str, language: str | None) -> Record:
    in_title, in_text = find_stipulation(title), find_stipulation(text)
    credits = Credits(title=in_title.rest if in_title else title)
    pieces = in_text.rest if in_text else text
    for remark in (TO_MOVE, FAIRY, _LABEL, _HEAD_COUNT):
        pieces = remark.sub(" ", pieces)
    found = in_text or in_title
    try:
        diagram = Diagram(_men_in(pieces, language), found and found.stipulation, None)
        diagram = with_remarks(diagram, f"{title} {text}")
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    return Record(number, diagram, credits, intended=intended_in(title))


def _men_in(text: str, language: str | None) -> Men:
    """The names of the sides give the language."""
    sides = list(SIDE.finditer(text))
    men: Men = {}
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
    return men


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


def place(men: Men, square: str, piece: str) -> None:
    if square in men:
        raise InputError(f"it has two pieces on {square}")
    men[square] = piece
