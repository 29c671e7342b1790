"""Free text beside a diagram that states the problem: its stipulation, whose move, a condition."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from satranj.formats.collection.record import Diagram
from satranj.models.errors import InputError

# Whatever comes before the sign is kept, so that ser-h#4 is refused and not read as #4.
_SIGNED = re.compile(
    r"(?<![^\s,;:(\[])((?:ser(?:ies)? )?(?:[hs] )?)"
    r"(?:([a-z-]*[#=\u2260\u2021]+-?[0-9]{1,9}(?:[.,]5|\u00bd)?)|([0-9]{1,3})#)"
    r"(?![^\s,;.*)\]])",
    re.IGNORECASE,
)
_NUMBERS = (
    "one two three four five six seven eight nine ten",
    "einem zwei drei vier fünf sechs sieben acht neun zehn",
    "un deux trois quatre cinq six sept huit neuf dix",
    "один два три четыре пять шесть семь восемь девять десять",
)
_VALUES = {word: str(n) for words in _NUMBERS for n, word in enumerate(words.split(), 1)}
_KINDS = {
    "h": ("help", "hilfs", "aidé", "aide", "кооперативный"),
    "s": ("self", "sui", "selbst", "inverse", "обратный"),
    "fairy-": ("series", "serien", "reflex", "réflexe", "série", "серийный"),
}
_ANY_KIND = "|".join(word for words in _KINDS.values() for word in words)
_GENRE = re.compile(
    rf"\b(?:{_ANY_KIND})(?:zug)?[ -]?(?:stalemate|mate|[mp]att?|[мп]ат)\b", re.IGNORECASE
)
_WORDED = re.compile(
    rf"\b(?:(?:white|black) (?:to (?:play|move) and|to) )?((?:(?:{_ANY_KIND})(?:zug)?[ -]?){{0,3}})"
    r"(?:check)?(?:(stalemates?|patt?|пат)|mates?|matt?|мат)"
    rf"((?: (?:{_ANY_KIND})){{0,3}}) ?(?:in|en|в|за) ?"
    rf"([0-9]{{1,3}}(?:[.,]5)?|{'|'.join(_VALUES)})\b"
    r"(?: (?:moves?|zügen?|zuegen|zug|coups?|ход\w*))?",
    re.IGNORECASE,
)
_LANGUAGE_OF = {"mate": "english", "matt": "german", " en ": "french", "мат": "russian"}
TO_MOVE = re.compile(
    r"\b(?:(white|weiss|weiß)|black|schwarz) (?:to (?:move|play|mate)|am zug|zieht|moves|mates)\b"
    r"|\btrait aux (?:(blancs)|noirs)\b|\bход (?:(белых)|ч[её]рных)\b",
    re.IGNORECASE,
)
# The commonest, since any other word may be a name.
FAIRY = re.compile(
    r"\b(?:\w{0,20}(?:circ[eé]|mummer|längstzüger|laengstzueger|madrasi)\w{0,20}|andernach|k[oö]e?ko"
    r"|isardam|masand|sentinelles|einstein ?chess|take ?(?:&|and) ?make|grid ?chess|gitterschach"
    r"|patrol ?chess|annan|eiffel|monochrom\w*|bichrom\w*|transmut\w+ kings?|цирце|мадраси)\b",
    re.IGNORECASE,
)
_TWIN = re.compile(r"(?<![\w(])b\) ?\S")
_SOLUTIONS = re.compile(r"\b([0-9]{1,4}) (?:solutions?|lösungen|решени[яй])\b", re.IGNORECASE)


class Found(NamedTuple):
    stipulation: str
    rest: str
    """The text without it."""
    language: str | None = None


def find_stipulation(text: str) -> Found | None:
    if match := _SIGNED.search(text):
        rest = _without(text, match)
        stipulation = match[1].replace(" ", "") + (match[2] or f"#{match[3]}").replace(
            "\u2021", "#"
        )
        if not stipulation[0].isalpha():
            stipulation = _kind_in(" ".join(_GENRE.findall(rest))) + stipulation
        return Found(stipulation, _GENRE.sub(" ", rest))
    return find_worded(text)


def find_worded(text: str) -> Found | None:
    text = re.sub(r"[^\S\n]+", " ", text)
    if not (match := _WORDED.search(text)):
        return None
    said, kind = match[0].lower(), _kind_in(match[1] + match[3])
    moves = _VALUES.get(match[4].lower(), match[4])
    language = next((language for word, language in _LANGUAGE_OF.items() if word in said), None)
    return Found(f"{kind}{'=' if match[2] else '#'}{moves}", _without(text, match), language)


def lone_stipulation(text: str) -> str | None:
    """If that is all that the text holds."""
    found = find_stipulation(text)
    return found.stipulation if found and not re.search(r"\w", found.rest) else None


def _kind_in(text: str) -> str:
    return "".join(kind for kind, words in _KINDS.items() if any(w in text.lower() for w in words))


def _without(text: str, match: re.Match[str]) -> str:
    return f"{text[: match.start()]} {text[match.end() :]}"


def turn_in(text: str) -> str | None:
    match = TO_MOVE.search(text)
    return match and ("w" if any(match.groups()) else "b")


def intended_in(text: str) -> int:
    match = _SOLUTIONS.search(text)
    return int(match[1]) if match else 1


def with_remarks(diagram: Diagram, text: str) -> Diagram:
    """`text` is what stands beside the diagram."""
    if _TWIN.search(text):
        raise InputError("unsupported twin in free text: write it for Popeye or Olive")
    turn = turn_in(text)
    if turn and diagram.turn not in (None, turn):
        raise InputError("its FEN and its wording give different sides to move")
    return replace(
        diagram,
        turn=diagram.turn or turn,
        conditions=(*diagram.conditions, *FAIRY.findall(text)),
        options=diagram.options | ({"Duplex"} if re.search(r"(?i)\bduplex\b", text) else set()),
    )


def stipulations_lead(head: str, is_position: Callable[[str], object]) -> bool:
    """Does one that has a line to itself stand above its position, and not below?"""
    kinds = "".join(
        "P" if is_position(line) else "S" if find_stipulation(line) else ""
        for line in head.splitlines()
    )
    # One more at the end shows that the first was only a title, unless the head stops there.
    return kinds.startswith("S") and (kinds.endswith("P") or len(head) > 60_000)
