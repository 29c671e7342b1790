"""A chess problem to be tested for soundness."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import ClassVar

from satranj.models.errors import InputError, require_flag, require_range
from satranj.models.mate import UNRESTRICTED, Limit, Mate, Question, Restrictions
from satranj.models.position import PositionProblem, play, read_position
from satranj.models.stipulation import DEFENCE, HELP, SELF, Ending, Stipulation, read_stipulation
from satranj.models.values import make_plain

MAX_SOLUTIONS = 100_000
_LONGEST_SHOWN_IN_FULL = 4


@dataclass(frozen=True)
class Composition(PositionProblem):
    """Every solution of `stipulation` in the FEN `position`, with the play and a verdict."""

    family: ClassVar[str] = "solve"
    always_lists: ClassVar[bool] = True
    position: str
    stipulation: str
    _: KW_ONLY
    flights: Limit = None
    threat: Limit = None
    checks_only: bool = False
    defences: int | None = None
    line: str | Sequence[str] = ()
    intended: int = 1
    tries: bool | None = None
    full_length: bool | None = None
    all_defences: bool = False
    stalemates: bool = False

    def __post_init__(self) -> None:
        make_plain(self)
        object.__setattr__(self, "stipulation", str(self.terms))
        board = read_position(self.position, turn=self.white_begins)
        require_range("the number of intended solutions", self.intended, 1, MAX_SOLUTIONS)
        for flag in ("checks_only", "all_defences", "stalemates", "tries", "full_length"):
            if getattr(self, flag) is not None or flag not in ("tries", "full_length"):
                require_flag(flag, getattr(self, flag))
        if self.has_limits:
            if not self.terms.takes_limits:
                raise InputError(f"restrictions apply to #n and s#n, not to {self.stipulation}")
            object.__setattr__(self, "flights", self.as_mate.flights)
            object.__setattr__(self, "threat", self.as_mate.threat)
        if self.terms.play == DEFENCE and (self.line or not any(board.legal_moves)):
            raise InputError(
                f"{self.stipulation} needs a side to move that has a move, and takes no line"
            )
        play(board, self.line)
        object.__setattr__(self, "line", tuple(move.uci() for move in board.move_stack))
        if len(self.line) > self.terms.plies:
            raise InputError(f"the line is longer than {self.stipulation} allows")

    @cached_property
    def terms(self) -> Stipulation:
        return read_stipulation(self.stipulation)

    @property
    def kind(self) -> str:
        return self.terms.play.name

    @property
    def white_begins(self) -> bool:
        return self.terms.white_begins

    @property
    def ending(self) -> Ending:
        return Ending(self.terms.aim == "mate", self.terms.play == SELF)

    @property
    def n(self) -> int:
        return self.terms.moves

    @property
    def played(self) -> int:
        """A strategy that begins with a pass is one move longer than the stipulation."""
        return -1 if self.terms.play == DEFENCE else 0

    @property
    def first_ply(self) -> int:
        """1 if the first move is written as 1..."""
        return int(self.terms.has_half_move or self.terms.play == DEFENCE)

    @property
    def question(self) -> Question:
        return Question(self.fen, self.n)

    @property
    def has_limits(self) -> bool:
        return self.checks_only or (self.flights, self.threat, self.defences) != (None, None, None)

    @cached_property
    def as_mate(self) -> Mate:
        return Mate(
            self.fen,
            self.n,
            self.flights,
            self.threat,
            checks_only=self.checks_only,
            defences=self.defences,
            brute_force=not self.has_limits,
        )

    @property
    def restrictions(self) -> Restrictions:
        return self.as_mate.restrictions if self.has_limits else UNRESTRICTED

    @property
    def ladder(self) -> list[Restrictions]:
        return [self.restrictions]

    @property
    def shows_tries(self) -> bool:
        """And set play. Under restrictions a defence is never known to refute."""
        is_short = self.terms.play == HELP or self.n <= _LONGEST_SHOWN_IN_FULL
        return not self.restrictions and (is_short if self.tries is None else self.tries)

    @property
    def follows_short_lines(self) -> bool:
        return (
            self.n <= _LONGEST_SHOWN_IN_FULL if self.full_length is None else not self.full_length
        )
