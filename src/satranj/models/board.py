"""Boards of any shape, the names of their squares and pieces, and their symmetries.

How each piece moves is left to the encoders, the search and the verifiers.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_lowercase

from satranj.models.errors import InputError, require_range
from satranj.models.values import plain

MAX_SQUARES = 4_000_000

Square = tuple[int, int]
"""File and rank, counted from zero at a1."""

Squares = tuple[Square, ...]
Leap = tuple[int, int]
"""A leaper's two distances, the shorter first."""

KNIGHT: Leap = (1, 2)
MAX_LEAP = 1000

_ORTHODOX = ("queen", "rook", "bishop", "knight", "king", "pawn")
_NAMED_LEAPS: dict[str, Leap] = {
    "knight": KNIGHT,
    "wazir": (0, 1),
    "dabbaba": (0, 2),
    "ferz": (1, 1),
    "camel": (1, 3),
    "giraffe": (1, 4),
    "alfil": (2, 2),
    "zebra": (2, 3),
}
_LEAPER = re.compile(r"(?:leaper[ :-]?)?\(?\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*\)?(?:[ -]?leaper)?")


@lru_cache(4096)
def file_name(file: int) -> str:
    """a..z, aa, ab, ..."""
    before, last = divmod(file, len(ascii_lowercase))
    return (file_name(before - 1) if before else "") + ascii_lowercase[last]


def square_name(square: Square) -> str:
    return f"{file_name(square[0])}{square[1] + 1}"


def parse_square(name: str) -> Square:
    if not (square := _square_named(str(name))):
        raise InputError(f"{name!r} is not a square: write a file and a rank, such as c3")
    return square


@lru_cache(4096)
def _square_named(name: str) -> Square | None:
    if not (match := re.fullmatch(r"([a-z]{1,9})([0-9]{1,9})", name.strip().lower())):
        return None
    file = 0
    for letter in match[1]:
        file = file * len(ascii_lowercase) + ascii_lowercase.index(letter) + 1
    return file - 1, int(match[2]) - 1


def require_names(what: str, names: Collection[str]) -> None:
    if isinstance(names, str) or not isinstance(names, Collection):
        raise InputError(f"{what} must be a list of squares, such as ['a1'], not {names!r}")


@dataclass(frozen=True)
class Symmetry:
    """A rotation or reflection of the box between the corners `low` and `high`."""

    low: Square
    high: Square
    flip_files: bool
    flip_ranks: bool
    transpose: bool

    def __call__(self, square: Square) -> Square:
        file, rank = square
        across = self.high[0] - file if self.flip_files else file - self.low[0]
        up = self.high[1] - rank if self.flip_ranks else rank - self.low[1]
        if self.transpose:
            across, up = up, across
        return self.low[0] + across, self.low[1] + up


@dataclass(frozen=True, init=False)
class Board:
    """A rectangle of `files` by `ranks`, less the squares named in `holes`. `Board(8)` is 8x8."""

    files: int
    ranks: int
    holes: Collection[str] = ()

    def __init__(self, files: int, ranks: int | None = None, holes: Collection[str] = ()) -> None:
        object.__setattr__(self, "files", plain(files))
        object.__setattr__(self, "ranks", plain(files if ranks is None else ranks))
        require_range("the number of files", self.files, 1, MAX_SQUARES)
        require_range("the number of ranks", self.ranks, 1, MAX_SQUARES)
        require_names("holes", holes)
        squares = sorted({self._in_rectangle(name) for name in holes})
        if len(squares) == self.files * self.ranks:
            raise InputError("the board has no squares, only holes")
        object.__setattr__(self, "holes", tuple(map(square_name, squares)))

    def __str__(self) -> str:
        return f"{self.files}x{self.ranks}"

    def __len__(self) -> int:
        return self.files * self.ranks - len(self.holes)

    def __contains__(self, square: Square) -> bool:
        file, rank = square
        return 0 <= file < self.files and 0 <= rank < self.ranks and square not in self._holes

    @cached_property
    def _holes(self) -> frozenset[Square]:
        return frozenset(map(parse_square, self.holes))

    @cached_property
    def squares(self) -> Squares:
        """Every square, file by file."""
        rectangle = ((file, rank) for file in range(self.files) for rank in range(self.ranks))
        return tuple(square for square in rectangle if square not in self._holes)

    def square(self, name: str) -> Square:
        square = self._in_rectangle(name)
        if square not in self:
            raise InputError(f"{name} is a hole in the board")
        return square

    def _in_rectangle(self, name: str) -> Square:
        file, rank = parse_square(name)
        if not (file < self.files and 0 <= rank < self.ranks):
            raise InputError(f"{name} is off the {self} board")
        return file, rank

    def symmetries(self, *fixed: Iterable[Square]) -> list[Symmetry]:
        """Those that map the board, and each set in `fixed`, onto itself. Identity is first."""
        kept = list(map(set, fixed))
        low, high = (0, 0), (self.files - 1, self.ranks - 1)
        if self.holes:
            files, ranks = zip(*self.squares, strict=True)
            low, high = (min(files), min(ranks)), (max(files), max(ranks))
            kept.append(set(self.squares))
        is_square = high[0] - low[0] == high[1] - low[1]
        candidates = (
            Symmetry(low, high, flip_files, flip_ranks, transpose)
            for transpose in ((False, True) if is_square else (False,))
            for flip_ranks in (False, True)
            for flip_files in (False, True)
        )
        return [
            symmetry
            for symmetry in candidates
            if all(symmetry(square) in squares for squares in kept for square in squares)
        ]


def require_board(board: Board) -> None:
    if not isinstance(board, Board):
        raise InputError(f"the board must be a Board, such as Board(8, 8), not {board!r}")
    if board.files * board.ranks > MAX_SQUARES:
        raise InputError(f"a board is limited to {MAX_SQUARES:,} squares, and {board} has more")


def piece_name(given: str | Leap) -> str:
    """An orthodox piece by its name, and any other leaper as `a,b`."""
    if isinstance(given, str) and (name := _singular(given)) in _ORTHODOX:
        return name
    if isinstance(given, str) and not _pair(given):
        names = ", ".join(_ORTHODOX)
        raise InputError(f"unknown piece {given!r}: choose from {names}, or a leaper such as 1,3")
    leap = read_leap(given)
    return "knight" if leap == KNIGHT else f"{leap[0]},{leap[1]}"


def noun(piece: str | Leap) -> str:
    """As a sentence names it."""
    name = piece_name(piece)
    return name if name in _ORTHODOX else f"({name})-leaper"


def read_leap(given: str | Leap) -> Leap:
    pair = _pair(given) if isinstance(given, str) else given
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        names = ", ".join(_NAMED_LEAPS)
        raise InputError(
            f"{given!r} is not a leaper: give two distances, such as 1,3, or one of {names}"
        )
    for distance in pair:
        require_range("a leaper's distance", distance, 0, MAX_LEAP)
    if not any(pair):
        raise InputError("a 0,0 leaper does not move")
    return min(pair), max(pair)


def _singular(name: str) -> str:
    return name.strip().lower().removesuffix("s")


def _pair(text: str) -> Leap | None:
    match = _LEAPER.fullmatch(_singular(text))
    return (int(match[1]), int(match[2])) if match else _NAMED_LEAPS.get(_singular(text))
