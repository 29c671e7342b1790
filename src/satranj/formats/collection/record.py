"""A problem as a file states it, with its twins, and the entries that it yields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.phrases import genre_of, mentions
from satranj.models.board import file_name
from satranj.models.entry import NO_EXTRAS, UNCREDITED, Credits, Entry, Extras
from satranj.models.errors import InputError
from satranj.models.stipulation import DEFENCE, Stipulation, read_stipulation

MAX_TWINS = 1000

_TWIN_LETTER = re.compile(r"(?<![^\s,;{}+(])([a-z])\)", re.IGNORECASE)


class Twin(NamedTuple):
    line: int
    diagram: Diagram | None
    """None if its changes cannot be made."""
    changes: str
    """In Popeye's English."""
    reason: str | None = None
    label: str = ""
    shown: tuple[str, ...] = ()
    """Each change as Popeye prints it."""

    @property
    def is_continued(self) -> bool:
        return self.changes.startswith("Continued")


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
    extras: Extras = NO_EXTRAS
    is_other_puzzle: bool = False
    """Its source says that it is not about mate, so its lack of a stipulation is no fault."""
    branching: str | None = None
    solution: str | tuple[str, ...] = ()
    """The author's, as text for all twins or as lines in UCI."""
    set_play: bool = False
    """The author promises it."""

    def without_impossible_rights(self) -> "Record":
        def mended(diagram: Diagram | None) -> Diagram | None:
            return diagram and diagram.without_impossible_rights()

        twins = tuple(twin._replace(diagram=mended(twin.diagram)) for twin in self.twins)
        diagram = mended(self.diagram)
        return (
            replace(self, diagram=diagram, twins=twins)
            if twins or diagram is not self.diagram
            else self
        )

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
                change=("+ " if twin.is_continued else "") + " ".join(twin.shown),
                credits=credits,
                intended=self.intended,
                branching=self.branching,
                reason=twin.reason,
                extras=self.extras,
            )
            if twin.diagram is None:
                yield entry
                continue
            options = twin.diagram.options
            # It is not known which side of a duplex a solution is for, or which twin has set play.
            if "Duplex" not in options:
                solution = _solution_of_twin(self.solution, label, is_first=index == 0)
                entry = replace(entry, solution=solution, set_play=self.set_play and not label)
            for is_reversed in [False, True] if "Duplex" in options else ["HalfDuplex" in options]:
                if is_reversed and "Duplex" in options:
                    entry = replace(entry, twin=f"{label}*")
                try:
                    yield _stated(entry, twin.diagram, stipulation, is_reversed)
                except InputError as fault:
                    yield replace(entry, reason=str(fault))


def _solution_of_twin(
    solution: str | tuple[str, ...], label: str, is_first: bool
) -> str | tuple[str, ...]:
    """What stands before any letter is the first twin's."""
    if not isinstance(solution, str):
        return solution if is_first else ()
    unlettered, *parts = _TWIN_LETTER.split(solution)
    own = [
        text
        for letter, text in zip(parts[::2], parts[1::2], strict=True)
        if letter.lower() == (label or "a")
    ]
    return "\n".join(map(str.strip, [unlettered, *own] if is_first else own)).strip() or ()


def branching_in(text: str) -> str | None:
    """As in 1.2.1.1, 2.1... or 2111, if that is the whole text."""
    if re.fullmatch("[2-9]1{3,40}", text := text.strip()):
        return ".".join(text)
    return text if re.fullmatch(r"[0-9]{1,2}([.;][0-9]){1,100}\.*", text) else None


def date_in(text: str) -> tuple[str, ...]:
    """From the year down, as in 1856.06.?? or 1856-6-28."""
    match = re.match(r"\s*([0-9]{4})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?\b", text)
    return tuple(part.zfill(2) for part in match.groups() if part) if match else ()


def quoted(text: str) -> str:
    """As EPD and PGN write a string."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def dated_source(credits: Credits, extras: Extras) -> str:
    """For a format that has no place for the date but the source."""
    if not extras.date or extras.date[0] in credits.source:
        return credits.source
    return ", ".join(filter(None, (credits.source, "-".join(extras.date))))


def _stated(entry: Entry, diagram: Diagram, usual: str | None, is_reversed: bool) -> Entry:
    diagram.require_orthodox()
    terms = _terms(diagram, usual)
    turn = diagram.turn
    if is_reversed and turn:
        turn = "b" if turn == "w" else "w"
    if is_reversed or diagram.no_castling or diagram.en_passant:
        turn = turn or ("w" if terms.white_begins != is_reversed else "b")
    if "Duplex" in diagram.options and (diagram.en_passant or "-")[-1] == "63"[turn == "w"]:
        diagram = replace(diagram, en_passant=None)
    threat, notes = _limits(diagram, terms)
    return replace(
        entry,
        position=diagram.position(turn),
        stipulation=str(terms),
        threat=threat or None,
        checks_only=threat == 0,
        notes=(*diagram.notes, *notes, *_doubts(entry.credits, str(terms))),
        extras=entry.extras._replace(options=diagram.kept_options(threat)),
    )


def _terms(diagram: Diagram, usual: str | None) -> Stipulation:
    if not (stated := diagram.stipulation or usual):
        advice = "it has no stipulation: give one, in quotes, as in --stipulation '#2'"
        raise InputError("; ".join((advice, *diagram.notes)))
    terms = read_stipulation(stated)
    if not diagram.stipulation and diagram.genre not in (None, genre_of(str(terms))):
        raise InputError(f"its text names the genre {diagram.genre}, so {terms} does not fit")
    if "WhiteToPlay" in diagram.options and terms.play.has_half_moves and not terms.has_half_move:
        return terms.of_set_play or terms
    if "PostKeyPlay" in diagram.options:
        if not terms.is_directmate or terms.moves == 1:
            raise InputError(f"unsupported option PostKeyPlay with {terms}")
        return terms._replace(play=DEFENCE, length=terms.length - 1)
    return terms


def _limits(diagram: Diagram, terms: Stipulation) -> tuple[int | None, list[str]]:
    """The threat limit to apply, and notes that say how Popeye's limits were read.

    Only Threat 0 and 1 mean what ours do. Its longer threats may be quiet, and its limits spare
    the last moves, so ours would lose keys that Popeye finds. Solving in full loses none.
    """
    flights, threat = diagram.flights, diagram.threat
    if flights is None and threat is None:
        return None, []
    if not terms.is_directmate:
        return None, [f"its limits on flights and threats are ignored in {terms}"]
    notes = []
    if flights is not None:
        notes.append(f"MaxFlightsquares {flights} is not applied: --flights is stricter")
    if threat is not None and threat > 1:
        return None, [*notes, f"Threat {threat} is not applied: --threat is stricter"]
    if threat is not None:
        ours = "--threat 1, which allows no quiet threat" if threat else "--checks-only"
        notes.append(f"Threat {threat} is read as {ours}")
    return threat, notes


def _doubts(credits: Credits, stipulation: str) -> list[str]:
    """A credit does not change the problem, but one that seems to is worth a word."""
    text = "\n".join((credits.heading(), *credits.comments))
    return [
        f"its text names {name}, but it is solved as an orthodox {stipulation}"
        for name in mentions(text, genre_of(stipulation))
    ]
