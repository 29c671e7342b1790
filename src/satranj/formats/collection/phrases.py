"""The phrases in which people state a problem, in English, German, French and Russian.

`scan` cuts a text into them. Every character belongs to some phrase, so none is overlooked.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from satranj.formats.collection.conditions import conditions_in

Kind = Literal[
    "stipulation",
    "genre",
    "turn",
    "mater",
    "intended",
    "option",
    "count",
    "twins",
    "solution",
    "mark",
    "break",
    "word",
]
"""A `mater` is the side that gives mate. A `mark` is understood, and changes nothing."""

_SIGNS = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    **dict.fromkeys("\u2260\u2021\u2020\u01c2\u266f", "#"),
    "\u00bd": ".5",
    "\u2116": "No.",
    "\u2019": "'",
}
_SIGN_TABLE = str.maketrans(_SIGNS)
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "einem zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "один два три четыре пять шесть семь восемь девять десять",
    "ein двух трех четырех пяти",
    "eine две трёх четырёх",
    "une",
    "одно",
)
_VALUES = {word: n for words in _NUMBERS for n, word in enumerate(words.split(), 1)}
# In the order of their prefixes, as in ser-hs#.
_PLAYS = {
    "semi-": "semi|halb|demi",
    "ser-": "series?|serien(?:zug)?|séries?|серийный",
    "h": r"help(?:s|er)?|co-?operative|hilfs?|aidés?|aides?|кооп(?:еративн(?:ый|ые)|\.)?",
    "s": r"self|sui|(?:forces?|compels?)(?= white| black)|selbst|inverses?|обр(?:атн(?:ый|ые)|\.)",
    "r": "reflex|réflexes?|рефлексный",
    "": "direct|direkt|forced|прямой",
}
_PLAY = f"(?:{'|'.join(_PLAYS.values())})"
_WHITE = "white|weiss|weiß|(?:les )?blancs?|белые|белых"
_SIDE = f"(?:{_WHITE}|black|schwarz|(?:les )?noirs?|ч[её]рные|ч[её]рных)"
_STALEMATE = "stale[ -]?mates?|patts?|pats?|пат"
_AIM = f"(?:{_STALEMATE}|(?:check[ -]?|schach)?(?:mates?|matts?|mats?)|маты?)"
_NUMBER = f"(?:[0-9]{{1,3}}|{'|'.join(sorted(_VALUES, key=len, reverse=True))})"
_LENGTH = r"[0-9]{1,9}(?: ?[.,]5| 1/2|\.0)?(?![0-9]|[.:/][0-9])"
_LENGTH_IN_WORDS = (
    rf"(?P<length>{_NUMBER}(?: ?[.,]5| 1/2|\.0)?)(?![0-9]|[.:/-][0-9])"
    r"(?:[ -]?(?:moves?|zügen?|zuegen|zug|coups?|ход\w*))?\b"
    r"(?! or [0-9]|[ -](?:and a half|half|pl[iy]))"
)
_SUBJECT = (
    rf"(?P<side>{_SIDE}):? (?:(?:to|plays?|moves?|and|can|gives?|delivers?|wins? by|jouent|et|font"
    r"|zieht|und|setzt|начинают|и|дают|ставят|forces?(?! white| black)) ){0,5}"
)
_GENRE = rf"(?:{_PLAY}[ -]{{0,3}}){{0,3}}(?:{_SIDE} (?:to )?)?{_AIM}(?: {_PLAY}){{0,3}}"
_FILE = "[a-h\u0430\u0441\u0435]"
MOVE = rf"(?:[^\W\d]{{0,2}}{_FILE}?[1-8]?[-x:*]?{_FILE}[1-8]|[0O]-[0O])"
_LABELS = (
    "problem|problème|puzzle|exercise|diagram|diagramm|position|study|game|test|example|number"
    "|aufgabe|задача|no|nr|n°"
)
# Whatever stands before a sign is kept, so that ser-h#4 is refused and not read as #4.
_PREFIX = r"(?:(?:p?h?ser(?:ies)?|semi|exact|reci)[ .-]{0,3})?(?:(?:hs|hr|[hsr])[ .-]{0,3})?"
# How a twin's change begins, after its letter.
CHANGE = (
    r" ?(?:(?:[a-z]+ )?[-+]? ?\w{0,3}[a-h][1-8]|[a-z-]{0,8}[#=] ?[0-9]|[0-9]+°|rotate|mirror"
    r"|(?:as )?diagram)"
)
# The first that matches is taken.
_PATTERNS = {
    "label": rf"(?:{_LABELS})s?(?:[.:]? ?(?:no\.? ?)?# ?[0-9]+(?![0-9]*[.,]5)|\.? ?[0-9]+\b(?!#))",
    "signed": rf"(?<![\w'])(?<!\w-)(?<!->)(?P<play>{_PREFIX})"
    rf"(?:(?P<sign>[#=]+) ?(?P<length>-?{_LENGTH})"
    rf"|(?P<before>{_LENGTH})(?P<after>[#=]+)(?! ?[0-9]+(?![0-9]|\.| ?sol)))"
    r"(?: ?[*√]|v){0,6}(?![^\W_])",
    "worded": rf"(?:{_SUBJECT})?(?P<genre>{_GENRE})[ -]?(?:in|en|в|за) ?{_LENGTH_IN_WORDS}",
    "inverted": rf"{_SUBJECT}in {_LENGTH_IN_WORDS} (?P<genre>matt|patt)\b",
    "mover": rf"(?<!ty-)(?P<length>{_NUMBER})[ -]?(?:movers?|züger|zueger|ходовк[аи])\b",
    "genre": rf"(?:(?:{_PLAY}[ -]{{0,3}}){{1,3}}(?:{_SIDE} (?:to )?)?{_AIM}"
    rf"|{_AIM}(?: {_PLAY}){{1,3}}|aidés?)\b",
    "turn": rf"(?:{_SIDE}(?:'s)? (?:(?:is )?(?:to |on )?(?:moves?|plays?|turn)(?: first)?|begins"
    r"|starts|am zuge?|zieht|beginnt|jouent|начинают)"
    rf"|(?:trait aux|ход|first move:?|to move:) {_SIDE}|[wb]tm)\b",
    "mater": rf"{_SIDE} (?:to mate|mates)\b|(?:by|for) (?:white|black)\b",
    "intended": rf"(?P<number>{_NUMBER}) ?(?:intended )?"
    r"(?:solutions?\b|sols?\b\.?|lösung(?:en)?\b|lös\.|решени[еяй]\b|реш\.)"
    r"|(?:solutions|intended):? (?P<given>[0-9]{1,6})\b(?!\.\S)",
    "solution": r"(?:solutions?|keys?|lösung|schlüssel|clé|решение) ?:.*"
    rf"|[01]\.[. ]{{0,4}}{MOVE}.*",
    "ways": r"[0-9]{1,2}(?:[.;][0-9]){1,40}(?![0-9])\.*|[2-9]1{3,40}\b",
    "option": r"(?:(?:half[ -]?)?duplex|zero[ -]?position|as stated)\b",
    "count": r"\(? ?[0-9]{1,2} ?\+ ?[0-9]{1,2} ?\)?",
    "twins": rf"(?:^\+?[b-z]\)|(?<![^\s,;])\+?\(?[a-z]\)(?={CHANGE})|\btwins? ?:).*",
    "mark": r"c[+?]|[*√]|(?:v{1,6}|version|correction|set play|sound|orthodox|stipulation"
    r"|forderung|énoncé)\b",
    "break": r"[,;:.!?|()\[\]{}\"<>]+|-(?= )",
    "word": r"[^\s,;:.!?|()\[\]{}\"<>\-_]+",
    "blank": r"[\s\-_]",
}
_PLAIN_STIPULATION = re.compile(r"[ ;]*(directmate )?([hs]?[#=]-?[0-9]{1,9}(?:\.5)?)[ ;]*")
# Most text holds none of these, and is then spared the whole grammar.
_MAY_NAME_A_GENRE = re.compile(r"[#=]|[mp]at|[мп]ат|aid|inverse", re.IGNORECASE)


class Phrase(NamedTuple):
    kind: Kind
    text: str
    value: str = ""
    is_bare: bool = False
    """It could be a number or a date just as well: `#12`, or `2.1.1`."""


def tidied(text: str) -> str:
    """With one kind of space, dash and sign, and none of the characters that do not show."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_SIGN_TABLE))
        text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(text.split())


@cache
def _grammar() -> re.Pattern[str]:
    """All patterns as one. Each group is named after its pattern, to tell them apart."""
    named = (
        f"(?P<{name}>{pattern.replace('(?P<', f'(?P<{name}_')})"
        for name, pattern in _PATTERNS.items()
    )
    return re.compile("|".join(named), re.IGNORECASE)


@lru_cache(64)
def scan(text: str) -> tuple[Phrase, ...]:
    """The phrases of one line. Each line is asked about several times."""
    text = tidied(text)
    if not text.strip(" ,;:."):
        return ()
    # The usual case does not pay for compiling the grammar.
    if plain := _PLAIN_STIPULATION.fullmatch(text):
        genre = [Phrase("genre", "", "#")] if plain[1] else []
        return (*genre, Phrase("stipulation", plain[2], plain[2], is_bare=plain[2][0] == "#"))
    return tuple(phrase for match in _grammar().finditer(text) for phrase in _phrases(match))


def _phrases(match: re.Match[str]) -> Iterator[Phrase]:  # noqa: C901
    name, text = match.lastgroup, match[0]

    def part(group: str) -> str:
        return (match[f"{name}_{group}"] or "").lower()

    match name:
        case "signed":
            play = re.sub(
                r"^(ser|semi|exact)(?:ies)?-?", r"\1-", re.sub("[ .]|-+$", "", part("play"))
            )
            value = (
                play + (part("sign") or part("after")) + _length(part("length") or part("before"))
            )
            yield Phrase("stipulation", text, value, is_bare=value[0] == "#" and not part("after"))
        case "worded" | "inverted":
            genre = _genre(part("genre"))
            yield Phrase("stipulation", text, genre + _length(part("length")))
            if re.match(_PLAYS[""], part("genre")):
                yield Phrase("genre", "", genre)
            if part("side"):
                yield Phrase("turn", "", _colour(part("side")))
        case "mover":
            yield Phrase("stipulation", text, f"#{_length(part('length'))}")
        case "genre":
            yield Phrase("genre", text, _genre(text.lower()))
        case "turn":
            yield Phrase("turn", text, _colour(text.lower()))
        case "mater":
            yield Phrase("mater", text, _colour(text.lower()))
        case "intended":
            yield Phrase("intended", text, _length(part("number") or part("given")))
        case "ways":
            ways = re.findall("[0-9]+" if "." in text or ";" in text else "[0-9]", text)
            is_bare = text.isdecimal() or (len(ways) < 4 and not text.endswith(".."))
            yield Phrase("intended", text, str(math.prod(int(n) or 1 for n in ways)), is_bare)
        case "option":
            yield Phrase("option", text, re.sub("[ -]", "", text.lower()))
        case "count":
            yield Phrase("count", text, re.sub("[^0-9+]", "", text))
        case "label" | "mark":
            yield Phrase("mark", text)
        case "twins" | "solution" | "break" | "word":
            yield Phrase(name, text)


def _length(text: str) -> str:
    text = re.sub(r" ?[.,]5$| 1/2$", ".5", text).removesuffix(".0")
    whole, point, half = text.partition(".")
    return f"{_VALUES.get(whole, whole)}{point}{half}"


def _genre(words: str) -> str:
    plays = "".join(prefix for prefix, names in _PLAYS.items() if re.search(names, words))
    return plays + ("=" if re.search(_STALEMATE, words) else "#")


def _colour(words: str) -> str:
    return "w" if re.search(f"{_WHITE}|wtm", words) else "b"


def genre_of(stipulation: str) -> str:
    """The stipulation without its length."""
    return stipulation.rstrip("-.0123456789")


def mentions(text: str, genre: str) -> list[str]:
    """The fairy conditions that a free text names, and the genres other than `genre`."""
    found = []
    for line in map(tidied, text.splitlines()):
        found += conditions_in(line)
        if _MAY_NAME_A_GENRE.search(line):
            found += (
                each.text
                for each in scan(line)
                if each.kind in ("genre", "stipulation")
                and genre_of(each.value) not in (genre, "#")
            )
    return list(dict.fromkeys(found))
