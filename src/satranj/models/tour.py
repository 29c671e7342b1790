"""The tour problem."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import ClassVar

from satranj.models.board import (
    KNIGHT,
    Board,
    Leap,
    Square,
    Squares,
    Symmetry,
    read_leap,
    require_board,
    square_name,
)
from satranj.models.errors import InputError, require_flag
from satranj.models.problem import BoardProblem
from satranj.models.values import make_plain


@dataclass(frozen=True)
class Tour(BoardProblem):
    """Visit every square once by a leaper's moves. A closed tour ends a move from its start."""

    family: ClassVar[str] = "tour"
    board: Board
    closed: bool = False
    start: str | None = None
    end: str | None = None
    _: KW_ONLY
    leaper: Leap = KNIGHT

    def __post_init__(self) -> None:
        make_plain(self)
        require_board(self.board)
        require_flag("closed", self.closed)
        if self.closed and self.end is not None:
            raise InputError("a closed tour has no end square: give only its start")
        object.__setattr__(self, "start", self.first and square_name(self.first))
        object.__setattr__(self, "end", self.last and square_name(self.last))
        object.__setattr__(self, "leaper", read_leap(self.leaper))

    @property
    def is_plain(self) -> bool:
        """A knight on a whole rectangle."""
        return self.leaper == KNIGHT and not self.board.holes

    @cached_property
    def first(self) -> Square | None:
        return None if self.start is None else self.board.square(self.start)

    @cached_property
    def last(self) -> Square | None:
        return None if self.end is None else self.board.square(self.end)

    def symmetries(self) -> list[Symmetry]:
        # A closed tour's start only says where the numbering begins, so it fixes nothing.
        ends = () if self.closed else (self.first, self.last)
        return self.board.symmetries(*([end] for end in ends if end))

    def normal_form(self, squares: Iterable[Square]) -> Squares:
        """A closed tour is an undirected cycle: fix where it begins and which way it runs."""
        path = tuple(squares)
        if not self.closed:
            return path
        begin = path.index(self.first or min(path))
        rest = path[begin + 1 :] + path[:begin]
        return (path[begin], *min(rest, rest[::-1]))
