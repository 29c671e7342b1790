"""A problem as a file states it: a diagram in the letters of any language, and its twins."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from satranj.models.board import file_name
from satranj.models.entry import UNCREDITED, Credits, Entry
from satranj.models.errors import InputError
from satranj.models.stipulation import DEFENCE, HELP, Stipulation, read_stipulation

Men = dict[str, str]
"""By square: a FEN letter, or a longer description of a piece that is not orthodox."""

LETTERS = {
    "english": dict(zip("KQRBNSP", "KQRBNNP", strict=True)),
    "german": dict(zip("KDTLSB", "KQRBNP", strict=True)),
    "french": dict(zip("RDTFCP", "KQRBNP", strict=True)),
    # With Latin letters for the Cyrillic ones that look the same.
    "russian": dict(zip(("KP", "\u0424", "\u041b", "C", "K", "\u041f"), "KQRBNP", strict=True)),
}
_ALIASES = {"en": "english", "de": "german", "fr": "french", "ru": "russian"}
_WELL_KNOWN = {"G": "Grasshopper", "N": "Nightrider"}
MAX_TWINS = 1000

_HOMES = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}
DIAGRAM = re.compile(r"(?<![^\s\"',;:=(])[^\s/,;:=(\"']{0,40}(?:/[^\s/,;:\"'#]{1,40}){3,}/?")

_END = r'(?![^\s;,"])'
_FIELDS = re.compile(
    rf"\s+[wb]{_END}(?:\s+(?:-|[KQ]+){_END}(?:\s+(?:-|[a-h][1-8]){_END}(?:\s+[0-9]+{_END}){{0,2}})?)?",
    re.IGNORECASE,
)
_DASHES = str.maketrans("\N{EN DASH}\N{EM DASH}", "--")
_STEP = re.compile(r"[1-8]|\.\w\w|.")
_FORSYTH_LANGUAGES = ("english", "german", "french")


def language_named(name: str | None) -> str | None:
    language = name and _ALIASES.get(name.lower(), name.lower())
    if language is not None and language not in LETTERS:
        raise InputError(f"unknown language {name!r}: choose from {', '.join(LETTERS)}")
    return language


def man(letters: Mapping[str, str], code: str, is_white: bool) -> str:
    if letter := letters.get(code.upper()):
        return letter if is_white else letter.lower()
    name = _WELL_KNOWN.get(code.upper())
    return f"piece {code.upper()}" + (f" ({name})" if name else "")


def fitting(readings: Mapping[str, Men], needs_kings: bool) -> dict[str, Men]:
    """The readings that make a position."""

    def fits(men: Men) -> bool:
        kinds = list(men.values())
        return (
            all(len(kind) == 1 for kind in kinds)
            and all(needs_kings <= kinds.count(king) <= 1 for king in "Kk")
            and not any(kind in "Pp" and square[1] in "18" for square, kind in men.items())
        )

    return {language: men for language, men in readings.items() if fits(men)}


def settled(
    readings: Mapping[str, Men], needs_kings: bool, elsewhere: Callable[[], Iterable[str]]
) -> Men:
    """`elsewhere` gives the languages that the rest of the input allows."""
    fits = fitting(readings, needs_kings)
    if not fits:
        # The nearest, so that the fault that gets named is the real one.
        return min(readings.values(), key=lambda men: sum(len(kind) > 1 for kind in men.values()))
    first, *others = fits.values()
    if all(other == first for other in others):
        return first
    allowed = [fits[language] for language in elsewhere() if language in fits]
    if len(allowed) == 1:
        return allowed[0]
    names = " and in ".join(language.capitalize() for language in fits)
    raise InputError(f"its letters make different positions in {names}: give --language")


@dataclass(frozen=True)
class Diagram:
    men: Men
    stipulation: str | None = None
    turn: str | None = None
    castling: str | None = None
    en_passant: str | None = None
    """These three are FEN's fields, where given."""
    no_castling: frozenset[str] = frozenset()
    options: frozenset[str] = frozenset()
    """Popeye's WhiteToPlay, PostKeyPlay, Duplex and HalfDuplex."""
    flights: int | None = None
    threat: int | None = None
    """These two have Popeye's meanings."""
    conditions: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()

    def board_fen(self) -> str:
        board = "/".join(
            "".join(self.men.get(file + rank, "1") for file in "abcdefgh") for rank in "87654321"
        )
        for run in range(8, 1, -1):
            board = board.replace("1" * run, str(run))
        return board

    def rights(self) -> str:
        if self.castling:
            return self.castling
        at_home = (
            right
            for right, (king, rook) in _HOMES.items()
            if self.men.get(king, "") + self.men.get(rook, "") == ("KR" if right < "a" else "kr")
            and self.no_castling.isdisjoint((king, rook))
        )
        return "".join(at_home) or "-"

    def position(self, turn: str | None = None) -> str:
        """With only the fields that are known, so that what is assumed can be said."""
        for square, kind in sorted(self.men.items()):
            if len(kind) > 1:
                raise InputError(f"unsupported fairy {kind} on {square}")
        if self.conditions:
            raise InputError(f"unsupported fairy condition {' '.join(self.conditions)}")
        if self.unsupported:
            raise InputError(f"unsupported {', '.join(self.unsupported)}")
        turn = turn or self.turn
        if self.castling or self.no_castling or self.en_passant:
            fields = [
                turn or "w",
                self.rights(),
                self.en_passant or ("-" if self.no_castling else None),
            ]
            return " ".join(filter(None, [self.board_fen(), *fields]))
        return " ".join(filter(None, [self.board_fen(), turn]))


class Twin(NamedTuple):
    line: int
    diagram: Diagram | None
    """None if its changes cannot be made."""
    changes: str
    """In Popeye's English."""
    reason: str | None = None
    label: str = ""


@dataclass(frozen=True)
class Record:
    line: int
    diagram: Diagram | None = None
    credits: Credits = UNCREDITED
    twins: tuple[Twin, ...] = ()
    is_zero_position: bool = False
    """Only its twins are to be solved."""
    intended: int = 1
    reason: str | None = None

    def entries(self, file: str, number: int, stipulation: str | None) -> Iterator[Entry]:
        """`stipulation` serves where the record has none."""
        first = Twin(self.line, self.diagram, "", self.reason)
        twins = self.twins if self.is_zero_position else (first, *self.twins)
        credits = self.credits.cleaned()
        for index, twin in enumerate(twins):
            label = (twin.label or file_name(index)) if len(twins) > 1 else ""
            entry = Entry(
                file=file,
                line=twin.line,
                number=number,
                twin=label,
                credits=credits,
                intended=self.intended,
                reason=twin.reason,
            )
            if twin.diagram is None:
                yield entry
                continue
            options = twin.diagram.options
            for is_reversed in [False, True] if "Duplex" in options else ["HalfDuplex" in options]:
                if is_reversed and "Duplex" in options:
                    entry = replace(entry, twin=f"{label}*")
                try:
                    yield _stated(entry, twin.diagram, stipulation, is_reversed)
                except InputError as fault:
                    yield replace(entry, reason=str(fault))


def _stated(entry: Entry, diagram: Diagram, usual: str | None, is_reversed: bool) -> Entry:
    diagram.position()
    if not (stated := diagram.stipulation or usual):
        raise InputError("it has no stipulation: give one, in quotes, as in --stipulation '#2'")
    terms = _terms(read_stipulation(stated), diagram.options)
    turn = diagram.turn
    if is_reversed or diagram.no_castling or diagram.en_passant:
        turn = turn or ("w" if terms.white_begins != is_reversed else "b")
    if "Duplex" in diagram.options and (diagram.en_passant or "-")[-1] == "63"[turn == "w"]:
        diagram = replace(diagram, en_passant=None)
    entry = replace(entry, position=diagram.position(turn), stipulation=str(terms))
    return _restricted(entry, diagram, terms)


def _terms(terms: Stipulation, options: frozenset[str]) -> Stipulation:
    if "WhiteToPlay" in options and terms.play == HELP and not terms.has_half_move:
        return terms._replace(length=terms.length - 0.5)
    if "PostKeyPlay" in options:
        if not terms.is_directmate or terms.moves == 1:
            raise InputError(f"unsupported option PostKeyPlay with {terms}")
        return terms._replace(play=DEFENCE, length=terms.length - 1)
    return terms


def _restricted(entry: Entry, diagram: Diagram, terms: Stipulation) -> Entry:
    """Popeye's limits are not quite ours, so the entry says how they were read."""
    notes, flights, threat = [], diagram.flights, diagram.threat
    if flights is None and threat is None:
        return entry
    if not terms.is_directmate:
        return replace(entry, notes=(f"its limits on flights and threats are ignored in {terms}",))
    if flights is not None:
        notes.append(f"MaxFlightsquares {flights} is read as --flights {min(flights, 8)}")
    if threat is not None:
        nearest = f"--threat {threat}, which allows no quiet threat" if threat else "--checks-only"
        notes.append(f"Threat {threat} is read as {nearest}")
    return replace(
        entry,
        flights=flights and min(flights, 8),
        threat=threat or None,
        checks_only=threat == 0,
        notes=tuple(notes),
    )


def read_men(diagram: str, letters: Mapping[str, str]) -> Men:
    ranks = diagram.strip("/").split("/")
    if len(ranks) != 8:
        raise InputError(f"the board has {len(ranks)} ranks, not 8")
    men = {}
    for rank, text in zip(range(8, 0, -1), ranks, strict=True):
        file = 0
        for step in _STEP.findall(text):
            if step in "12345678":
                file += int(step)
                continue
            if not (code := step.lstrip(".")).isalpha():
                raise InputError(f"rank {rank} of the diagram has {step!r}, which is no piece")
            men[f"{chr(ord('a') + file % 8)}{rank}"] = man(letters, code, code.isupper())
            file += 1
        if file != 8:
            raise InputError(f"rank {rank} of the diagram has {file} squares, not 8")
    return men


def readings(text: str, language: str | None) -> dict[str, Men]:
    """Of the diagram that begins `text`, in each language that it may be in."""
    diagram = text.split()[0].rstrip(",;")
    # The FEN standard has English letters, so only others can suggest another language.
    is_standard = _FIELDS.match(text, len(diagram)) and re.fullmatch("[KQRBNPkqrbnp1-8/]+", diagram)
    languages = [language] if language else ["english"] if is_standard else _FORSYTH_LANGUAGES
    return {each: read_men(diagram, LETTERS[each]) for each in languages}


def split_fen(typed: str) -> tuple[str, str]:
    """The diagram that begins `typed` with its fields, and what follows."""
    text = typed.translate(_DASHES)
    diagram = DIAGRAM.match(text)
    if not diagram:
        raise InputError(f"{text[:40]!r} is not a FEN")
    fields = _FIELDS.match(text, diagram.end())
    end = (fields or diagram).end()
    return text[:end], typed[end:]


def read_fen(
    fen: str,
    language: str | None,
    elsewhere: Callable[[], Iterable[str]] = tuple,
    needs_kings: bool = True,
) -> Diagram:
    fen, rest = split_fen(fen.strip())
    if rest.strip():
        raise InputError(f"the FEN ends in {rest.strip()[:40]!r}, which is not one of its fields")
    turn, castling, en_passant = [*fen.split()[1:4], None, None, None][:3]
    return Diagram(
        settled(readings(fen, language), needs_kings, elsewhere),
        turn=turn and turn.lower(),
        castling=castling,
        en_passant=en_passant and en_passant.lower(),
    )
