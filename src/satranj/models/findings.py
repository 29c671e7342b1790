"""What an engine reports while it works.

An engine is a generator of findings. When it ends, it has reported every solution.
Findings are named tuples, because a dozen dataclasses would slow every start.
"""

from typing import NamedTuple

from satranj.models.answer import Variant
from satranj.models.board import Squares
from satranj.models.effort import Advance, Stats
from satranj.models.mate import Restrictions
from satranj.models.play import Fault, LineCheck, PlayTree, Strategy


class Solution(NamedTuple):
    squares: Squares


class Key(NamedTuple):
    strategy: Strategy
    restrictions: Restrictions


class Draft(NamedTuple):
    """A key whose whole strategy is yet to be built. It stands if time runs out meanwhile."""

    key: Key


class Shorter(NamedTuple):
    """The shortest mate so far."""

    key: Key


class NoMateWithin(NamedTuple):
    """Proved without restrictions."""

    moves: int


class Refutation(NamedTuple):
    """A defence to the given move after which there is no mate within `restrictions`."""

    move: str
    restrictions: Restrictions


class Counted(NamedTuple):
    """More solutions, which are not listed."""

    solutions: int
    pieces: int | None = None
    """In each of them, if the problem takes sets of every size."""


class Bounds(NamedTuple):
    """The optimum, if there is one, is from `lower` to `upper`. `best` reaches one of them."""

    lower: int
    upper: int
    best: Squares | None


class LegalMove(NamedTuple):
    """A first move, and the number of sequences of full length that begin with it."""

    move: str
    sequences: int


class MoveSequence(NamedTuple):
    """One sequence of legal moves, of the depth that was asked for."""

    moves: tuple[str, ...]


class HelpLine(NamedTuple):
    """A solution of play that nobody resists, perhaps a short one."""

    moves: tuple[str, ...]
    is_set_play: bool = False


class Obstacle(NamedTuple):
    """A short argument that there is no solution."""

    reason: str


class Enough(NamedTuple):
    """The search ends here as it was asked to, so there may be further solutions."""

    reason: str


class LinearBound(NamedTuple):
    """What the engine rules out rests on linear programs, solved in floating point."""


class Stage(NamedTuple):
    """What the engine is doing, for a progress display."""

    text: str


MateFinding = Key | Draft | Shorter | NoMateWithin | Refutation
PlayFinding = HelpLine | PlayTree | LineCheck | Fault
Report = Obstacle | Enough | Stage | Advance | Stats | Variant
BoardFinding = Solution | Counted | Bounds | LinearBound
Finding = BoardFinding | LegalMove | MoveSequence | MateFinding | PlayFinding | Report
