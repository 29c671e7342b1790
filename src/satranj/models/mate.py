"""The mate problem."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from satranj.models.errors import InputError, require_flag, require_range
from satranj.models.notation import play
from satranj.models.position import PositionProblem, read_position
from satranj.models.restrictions import (
    MAX_DEFENCES,
    MAX_FLIGHTS,
    MAX_MOVES,
    Limit,
    Restrictions,
    automatic_ladder,
    ladder_between,
)
from satranj.models.stipulation import DIRECTMATE, Ending

if TYPE_CHECKING:
    import chess


@dataclass(frozen=True)
class Question:
    """What remains of a problem once its given moves are played. The attacker is to move."""

    fen: str
    moves: int
    given: str | None = None
    """The only first move to try, in UCI. It is free of the restrictions."""


@dataclass(frozen=True)
class Mate(PositionProblem):
    """The side to move in the FEN `position` forces mate in at most `n` moves."""

    family: ClassVar[str] = "mate"
    ending: ClassVar[Ending] = DIRECTMATE
    position: str
    n: int
    flights: Limit = None
    threat: Limit = None
    _: KW_ONLY
    checks_only: bool = False
    defences: int | None = None
    brute_force: bool = False
    shortest: bool = False
    after: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        board = read_position(self.position)
        require_range("the number of moves", self.n, 1, MAX_MOVES)
        object.__setattr__(self, "flights", _limit("flights", self.flights, MAX_FLIGHTS))
        object.__setattr__(self, "threat", _limit("threat", self.threat, MAX_MOVES))
        if self.defences is not None:
            require_range("defences", self.defences, 0, MAX_DEFENCES)
        for flag in ("checks_only", "brute_force", "shortest"):
            require_flag(flag, getattr(self, flag))
        if self.brute_force and any(self.ladder):
            raise InputError("brute force means no restrictions, so it cannot be given with any")
        play(board, self.after)
        object.__setattr__(self, "after", tuple(move.uci() for move in board.move_stack))
        if self.played >= self.n:
            raise InputError(f"the moves given leave none of the {self.n} to solve")

    @property
    def played(self) -> int:
        """How many moves come before the question."""
        return len(self.after) // 2

    def start(self) -> "chess.Board":
        """The position of the question, with the moves that led to it."""
        board = super().start()
        for move in self.after[: 2 * self.played]:
            board.push_uci(move)
        return board

    @cached_property
    def question(self) -> Question:
        given = self.after[-1] if len(self.after) % 2 else None
        return Question(self.start().fen(), self.n - self.played, given)

    @cached_property
    def ladder(self) -> list[Restrictions]:
        """The restrictions under which to look for one key, tightest first."""
        if self.has_limits or self.brute_force:
            others = Restrictions(checks_only=self.checks_only, defences=self.defences)
            return ladder_between(self.flights, self.threat, others)
        return automatic_ladder(self.n - self.played)

    @property
    def has_limits(self) -> bool:
        return self.checks_only or (self.flights, self.threat, self.defences) != (None, None, None)

    @property
    def restrictions(self) -> Restrictions:
        """The loosest that were asked for."""
        return self.ladder[-1]


def _limit(name: str, limit: Limit, highest: int) -> Limit:
    if limit is None:
        return None
    if not isinstance(limit, tuple | list) or len(limit) != 2:
        require_range(name, limit, 0, highest)
        return limit
    for bound in limit:
        require_range(name, bound, 0, highest)
    # A threat depth of 0 turns the test off, so it is the loosest.
    lower, upper = (bound or highest + 1 if name == "threat" else bound for bound in limit)
    if lower > upper:
        raise InputError(
            f"{name} must go from tighter to looser, not from {limit[0]} to {limit[1]}"
        )
    return limit[0], limit[1]
