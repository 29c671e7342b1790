"""Twins as problemists print them, such as `b) Ra1-h1` and `c) -Pb6`, put into Popeye's words."""

import re
from collections.abc import Callable

from satranj.formats.collection.changes import keyword, popeye_letter, twins_of
from satranj.formats.collection.diagram import LETTERS, Diagram
from satranj.formats.collection.phrases import scan, tidied
from satranj.formats.collection.record import Twin
from satranj.models.errors import InputError

_LABEL = re.compile(r"(?<![^\s,;])(\+?)\(?([a-z])\)(?<!=[a-z]\))", re.IGNORECASE)
_AS_DRAWN = re.compile(r"(?:(?:as )?(?:the )?diagram(?:me?)?|диаграмма)?", re.IGNORECASE)
_CONTINUED = re.compile(
    r"(?:further|continued?|also|ferner|=\s?[a-z]\)?\s?[+&,]?)\s*", re.IGNORECASE
)
_MAN = r"((?:[^\W\d]{1,3} ?)??)([a-h][1-8])"
_SIDES = {"w": True, "b": False, "s": False}

Words = list[str]


def twins_in(text: str, diagram: Diagram, line: int) -> tuple[Twin, ...]:
    """`text` holds each twin after its letter. A twin `a` that changes something has a label."""
    if not text:
        return ()
    text = re.sub(r"(?i)twins? ?: ?(?![ (]*[a-z]\))", "b) ", text)
    _, *parts = _LABEL.split(text)
    stated = [
        (label.lower(), f"{'continued ' if plus else ''}{change.strip(' ,;.')}")
        for plus, label, change in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]
    stated = [each for each in stated if not is_the_diagram(*each)]
    twins = twins_of(diagram, [(line, change) for _, change in stated], popeye_words)
    return tuple(twin._replace(label=label) for twin, (label, _) in zip(twins, stated, strict=True))


def is_the_diagram(label: str, change: str) -> bool:
    return label == "a" and bool(_AS_DRAWN.fullmatch(change))


def popeye_words(change: str, diagram: Diagram, previous: Diagram | None) -> Words:
    """The change in Popeye's English, which it may be in already."""
    text, words = tidied(change), list[str]()
    if continued := _CONTINUED.match(text):
        text, words = text[continued.end() :], ["Continued"]
        diagram = previous or diagram
    first, *_ = (*text.split(), "")
    is_command = keyword("twin", first, "english") or keyword("command", first, "english")
    if (
        is_command
        and len(first) > 2
        and not re.search("°|=>|[a-h][1-8] ?-", text.replace("<-->", " "))
    ):
        return words + re.findall(r"[^\s,;]+", text)
    if not text:
        raise InputError("the twin changes nothing")
    while text := text.lstrip(" ,;&"):
        match, translate = _first_change(text)
        words += translate(match, diagram)
        text = text[match.end() :].removeprefix(" and ")
    return words


def _first_change(text: str) -> tuple[re.Match[str], Callable[[re.Match[str], Diagram], Words]]:
    for pattern, translate in _CHANGES.items():
        if match := re.match(rf"{pattern}(?![^\s,;&])", text, re.IGNORECASE):
            return match, translate
    raise InputError(f"the twin {text[:40]!r} is not understood")


def _named(name: str, language: str) -> list[tuple[bool | None, str | None]]:
    """The colours and kinds that it may mean: `B` is a bishop, or something black."""
    name, letters = name.strip(), LETTERS[language]
    meanings: list[tuple[bool | None, str | None]] = []
    if not name or name.upper() in letters:
        meanings.append((None, letters.get(name.upper())))
    if name[:1].lower() in _SIDES and (name[1:].upper() in letters or name in ("w", "b")):
        meanings.append((_SIDES[name[0].lower()], letters.get(name[1:].upper())))
    return meanings


def _square_of(name: str, square: str, diagram: Diagram) -> str:
    """A piece that is named must be the one that stands there."""
    piece = diagram.men.get(square := square.lower())
    if piece and not any(
        is_white in (None, piece.isupper()) and kind in (None, piece.upper())
        for language in {diagram.language, "english"}
        for is_white, kind in _named(name, language)
    ):
        raise InputError(f"the twin names {name}{square}, but another piece stands there")
    return square


def _move(match: re.Match[str], diagram: Diagram) -> Words:
    return ["Move", _square_of(match[1], match[2], diagram), match[3].lower()]


def _exchange(match: re.Match[str], diagram: Diagram) -> Words:
    return ["Exchange", *(_square_of(match[n], match[n + 1], diagram) for n in (1, 3))]


def _remove(match: re.Match[str], diagram: Diagram) -> Words:
    return ["Remove", _square_of(match[1], match[2], diagram)]


def _add(match: re.Match[str], diagram: Diagram) -> Words:
    name, square = match[1].strip(), match[2].lower()
    language = "german" if name[:1] == "s" else diagram.language
    for is_white, kind in _named(name, language):
        if is_white is not None and kind:
            return ["Add", "White" if is_white else "Black", popeye_letter(kind) + square]
    raise InputError(f"the twin's {name}{square} needs a colour and a kind, as in wBh5")


def _stipulation(match: re.Match[str], diagram: Diagram) -> Words:
    phrases = scan(match[0])
    if [phrase.kind for phrase in phrases] != ["stipulation"]:
        raise InputError(f"the twin {match[0][:40]!r} is not understood")
    return ["Stipulation", phrases[0].value]


_CHANGES: dict[str, Callable[[re.Match[str], Diagram], Words]] = {
    r"mirror ?([ah][18]) ?(?:<-*>|↔) ?([ah][18])": lambda m, _: ["Mirror", f"{m[1]}<-->{m[2]}"],
    r"(?:shift )?([a-h][1-8]) ?(?:=+>|⇒) ?([a-h][1-8])": lambda m, _: ["Shift", m[1], m[2]],
    r"(?:rotate )?(180)°?": lambda m, _: ["Rotate", m[1]],
    rf"(?:exchange |swap )?{_MAN} ?(?:<-*>|↔) ?{_MAN}": _exchange,
    rf"(?:move )?{_MAN} ?(?:-+>?|>|→| to | nach ) ?([a-h][1-8])": _move,
    rf"(?:-|remove |without |ohne |sans ) ?{_MAN}": _remove,
    rf"(?:\+ ?|add )?{_MAN}": _add,
    r"[a-z-]* ?[#=] ?[0-9]+(?:[.,]5)?|[^,;&]+ in [^,;&]+": _stipulation,
}
