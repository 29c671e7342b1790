"""A chess diagram as a file states it, with its stipulation and its options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from satranj.models.errors import InputError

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
_RANKS = [[file + rank for file in "abcdefgh"] for rank in "87654321"]
_HOMES = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}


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


def place(men: Men, square: str, piece: str) -> None:
    if square in men:
        raise InputError(f"it has two pieces on {square}")
    men[square] = piece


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
    other_options: tuple[str, ...] = ()
    """Those of Popeye that change only its output or its speed."""
    conditions: tuple[str, ...] = ()
    unsupported: tuple[str, ...] = ()
    language: str = "english"
    """Of the letters in which it was written."""
    genre: str | None = None
    """Such as `h#`, where its text names a genre but no length."""
    notes: tuple[str, ...] = ()

    def noting(self, *notes: str) -> "Diagram":
        return replace(self, notes=(*self.notes, *notes)) if notes else self

    def kept_options(self, applied_threat: int | None) -> tuple[str, ...]:
        """Those that leave no trace in the problem that is solved, in Popeye's words."""
        threat = self.threat if applied_threat is None else None
        limits = (("MaxFlightsquares", self.flights), ("Threat", threat))
        return (*self.other_options, *(f"{name} {n}" for name, n in limits if n is not None))

    def board_fen(self) -> str:
        board = "/".join("".join([self.men.get(each, "1") for each in rank]) for rank in _RANKS)
        for run in range(8, 1, -1):
            board = board.replace("1" * run, str(run))
        return board

    def rights(self) -> str:
        if self.castling:
            return self.castling
        return "".join(self._possible_rights()) or "-"

    def _possible_rights(self) -> list[str]:
        return [
            right
            for right, (king, rook) in _HOMES.items()
            if self.men.get(king, "") + self.men.get(rook, "") == ("KR" if right < "a" else "kr")
            and self.no_castling.isdisjoint((king, rook))
        ]

    def _allows_en_passant(self, square: str) -> bool:
        file, is_white = square[0], square[1] == "6"
        origin, arrival, pawn = ("7", "5", "p") if is_white else ("2", "4", "P")
        return (
            square[1] in "36"
            and self.turn in (None, "w" if is_white else "b")
            and self.men.get(file + arrival) == pawn
            and self.men.keys().isdisjoint((square, file + origin))
        )

    def without_impossible_rights(self) -> "Diagram":
        """Collections are full of FENs whose fields were left over from another position."""
        diagram, given = self, (self.castling or "").strip("-")
        if given and (stale := [each for each in given if each not in self._possible_rights()]):
            kept = "".join(each for each in given if each not in stale) or "-"
            note = f"dropped castling {''.join(stale)}, whose king or rook is not at home"
            diagram = replace(diagram, castling=kept).noting(note)
        if (square := self.en_passant or "-") != "-" and not self._allows_en_passant(square):
            note = f"dropped en passant on {square}, which no pawn has just passed"
            diagram = replace(diagram, en_passant="-" if self.castling else None).noting(note)
        return diagram

    def require_orthodox(self) -> None:
        for square, kind in sorted(self.men.items()):
            if len(kind) > 1:
                raise InputError(f"unsupported fairy {kind} on {square}")
        if self.conditions:
            raise InputError(f"unsupported fairy condition {' '.join(self.conditions)}")
        if self.unsupported:
            raise InputError(f"unsupported {', '.join(self.unsupported)}")

    def position(self, turn: str | None = None) -> str:
        """With only the fields that are known, so that what is assumed can be said."""
        self.require_orthodox()
        turn = turn or self.turn
        if self.castling or self.no_castling or self.en_passant:
            fields = [
                turn or "w",
                self.rights(),
                self.en_passant or ("-" if self.no_castling else None),
            ]
            return " ".join(filter(None, [self.board_fen(), *fields]))
        return " ".join(filter(None, [self.board_fen(), turn]))
