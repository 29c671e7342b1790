"""A problem as a file states it: a diagram, its options, and the changes that make its twins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from satranj.formats.collection.letters import Men
from satranj.models.board import file_name
from satranj.models.entry import UNCREDITED, Credits, Entry
from satranj.models.errors import InputError
from satranj.models.stipulation import DEFENCE, HELP, Stipulation, read_stipulation

MAX_TWINS = 1000

_HOMES = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}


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
