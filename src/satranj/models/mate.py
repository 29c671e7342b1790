"""The mate problem, with its limits on the attacker and the ladder that widens them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from satranj.models.errors import InputError, require_flag, require_range
from satranj.models.position import PositionProblem, play, read_position
from satranj.models.stipulation import DIRECTMATE, MAX_MOVES, Ending
from satranj.models.values import make_plain

if TYPE_CHECKING:
    import chess

MAX_FLIGHTS = 8
MAX_DEFENCES = 250

Limit = int | tuple[int, int] | None
"""Fixed, to be widened from one bound to the other, or off."""


@dataclass(frozen=True)
class Restrictions:
    """The defaults are off."""

    flights: int | None = None
    threat: int = 0
    checks_only: bool = False
    defences: int | None = None

    def __bool__(self) -> bool:
        return self != UNRESTRICTED

    def in_force(self) -> dict[str, int]:
        off = asdict(UNRESTRICTED)
        return {name: limit for name, limit in asdict(self).items() if limit != off[name]}


UNRESTRICTED = Restrictions()
CHECKS_ONLY = Restrictions(checks_only=True)
"""What binds the moves of a threat."""

# A threat range that ends in 0 goes no deeper than this before it turns the test off.
_DEEPEST_OPEN_THREAT = 4
_AUTOMATIC = (Restrictions(1, 1), Restrictions(2, 2), Restrictions(3, 3))


def automatic_ladder(moves: int) -> list[Restrictions]:
    """A threat as long as the mate itself costs more to test than it saves."""
    return [*(rung for rung in _AUTOMATIC if rung.threat < moves), UNRESTRICTED]


def ladder_between(flights: Limit, threat: Limit, others: Restrictions) -> list[Restrictions]:
    """Widen both limits a step at a time, until each is at its upper bound."""
    flight_steps = [*range(flights[0], flights[1] + 1)] if isinstance(flights, tuple) else [flights]
    threat_steps = _threat_steps(*threat) if isinstance(threat, tuple) else [threat or 0]
    return [
        replace(
            others,
            flights=flight_steps[min(step, len(flight_steps) - 1)],
            threat=threat_steps[min(step, len(threat_steps) - 1)],
        )
        for step in range(max(len(flight_steps), len(threat_steps)))
    ]


def _threat_steps(lower: int, upper: int) -> list[int]:
    """Depths loosen in the order 1, 2, 3, ..., 0."""
    if upper:
        return [*range(lower, upper + 1)]
    return [*range(lower, max(lower, _DEEPEST_OPEN_THREAT) + 1), 0] if lower else [0]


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
        make_plain(self)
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
