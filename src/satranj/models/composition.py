"""A chess problem to be tested for soundness."""

import math
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from satranj.models.errors import InputError, require_flag, require_range
from satranj.models.mate import UNRESTRICTED, Limit, Mate, Question, Restrictions
from satranj.models.position import PositionProblem, give_the_turn, play, read_position
from satranj.models.stipulation import (
    DEFENCE,
    REFLEX,
    SEMI_REFLEX,
    Ending,
    Stipulation,
    read_stipulation,
)
from satranj.models.values import make_plain

if TYPE_CHECKING:
    import chess

MAX_SOLUTIONS = 100_000
_LONGEST_SHOWN_IN_FULL = 4
_FLAGS = ("checks_only", "all_defences", "stalemates", "set_play", "first_cook")
_ENDING_PREFIXES = {REFLEX: "reflex", SEMI_REFLEX: "semi-reflex"}


@dataclass(frozen=True)
class Composition(PositionProblem):
    """Every solution of `stipulation` in the FEN `position`, with the play and a verdict.

    The author's intention is the number of solutions (`intended`), how they branch (`branching`,
    as in "1.2.1.1"), the `solution` itself, and whether there is `set_play`.
    """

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
    solution: str | Sequence[str] = ()
    branching: str | None = None
    set_play: bool = False
    first_cook: bool = False

    def __post_init__(self) -> None:
        make_plain(self)
        object.__setattr__(self, "stipulation", str(self.terms))
        board = read_position(self.position, turn=self.white_begins)
        self._settle_the_intention(board)
        for flag in (
            *_FLAGS,
            *(f for f in ("tries", "full_length") if getattr(self, f) is not None),
        ):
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
        terms = self.terms
        play(board, self.line, series=terms.moves if terms.play.is_series else 0)
        line = tuple(move.uci() for move in board.move_stack if move)
        has_reply = terms.play.omits_the_reply and not any(board.legal_moves)
        object.__setattr__(self, "line", line[:-1] if has_reply else line)
        if len(self.line) > terms.plies:
            raise InputError(f"the line is longer than {self.stipulation} allows")

    def _settle_the_intention(self, board: "chess.Board") -> None:
        require_range("the number of intended solutions", self.intended, 1, MAX_SOLUTIONS)
        if self.branching is not None:
            if not re.fullmatch(r"[0-9]{1,2}([.;][0-9]{1,2}){1,500}\.*", str(self.branching)):
                raise InputError(f"branching is written as in 1.2.1.1, not as {self.branching!r}")
            if self.intended not in (1, solutions := math.prod(self.ways)):
                raise InputError(f"{self.branching} is not {self.intended} solutions")
            require_range("the number of intended solutions", solutions, 1, MAX_SOLUTIONS)
            object.__setattr__(self, "intended", solutions)
        lines = []
        if self.solution and self.terms.play != DEFENCE:
            from satranj.models.intention import read_solution

            lines = read_solution(self.solution, board, self.terms)
        object.__setattr__(self, "solution", tuple(map(" ".join, lines)))

    @property
    def ways(self) -> list[int]:
        """How many moves are meant at each ply. A 0 only says that the other side begins."""
        return list(filter(None, map(int, re.findall("[0-9]+", self.branching or ""))))

    @property
    def stated_lines(self) -> list[tuple[str, ...]]:
        """The author's, with set play."""
        return [tuple(line.split()) for line in self.solution]

    def with_replies(self, line: Sequence[str], is_set_play: bool = False) -> list[tuple[str, ...]]:
        """A solution as people write it: with each forced mate, if the play leaves that out."""
        if not self.terms.play.omits_the_reply:
            return [tuple(line)]
        board = self.start()
        for move in ("0000", *line) if is_set_play else line:
            give_the_turn(board, move)
            board.push_uci(move)
        return [(*line, reply.uci()) for reply in board.legal_moves]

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
        play = self.terms.play
        return Ending(self.terms.aim == "mate", play.is_self, _ENDING_PREFIXES.get(play, "self"))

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
        is_short = not self.terms.play.is_forced or self.n <= _LONGEST_SHOWN_IN_FULL
        return not self.restrictions and (is_short if self.tries is None else self.tries)

    @property
    def follows_short_lines(self) -> bool:
        return (
            self.n <= _LONGEST_SHOWN_IN_FULL if self.full_length is None else not self.full_length
        )
