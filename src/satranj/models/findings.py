"""What is asked of an engine, and what it reports while it works.

An engine is a generator of findings. When it ends, it has reported every solution.
Findings are named tuples, because a dozen dataclasses would slow every start.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from satranj.models.board import Squares
from satranj.models.effort import Advance
from satranj.models.play import LineCheck, Play
from satranj.models.restrictions import Restrictions
from satranj.models.strategy import Strategy
from satranj.models.style import TUNED, Stats, Style

if TYPE_CHECKING:
    from satranj.parallel.scheduler import Scheduler

Engine = Literal["sat", "cpsat", "search", "formula"]
Goal = Literal["one", "all", "count"]

DEFAULT_HASH_MB = 256


def _ignore(_: Advance) -> None:
    """Unlike a lambda, it can be sent to a worker."""


@dataclass(frozen=True)
class Job:
    engine: Engine
    goal: Goal = "one"
    distinct: bool = False
    solver: str | None = None
    whole_strategies: bool = False
    """Build and replay a mate's strategy however large it is."""
    threads: int = 1
    table_bytes: int = DEFAULT_HASH_MB << 20
    style: Style = TUNED
    stats: bool = False
    wants_play: bool = True
    """Of a composition, beyond its verdict."""
    on_formula: Callable[[Any], None] | None = None
    """Is given each formula when its solver is done with it."""
    resume: str | None = None
    cluster: str | None = None
    scheduler: "Scheduler | None" = None
    """Only in the engine's process, and only if it is to work in parts."""
    announce: Callable[[Advance], None] = _ignore

    @property
    def is_long(self) -> bool:
        """Must it go into parts, whatever that costs?"""
        return (self.resume, self.cluster) != (None, None)

    def for_a_worker(self) -> "Job":
        """Local workers share out the memory for tables."""
        table_bytes = self.table_bytes // (1 if self.cluster else self.threads)
        alone = replace(self, resume=None, cluster=None, scheduler=None, announce=_ignore)
        return replace(alone, threads=1, table_bytes=table_bytes)

    @property
    def wants_every(self) -> bool:
        return self.goal != "one"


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


class Bounds(NamedTuple):
    """The optimum, if there is one, is from `lower` to `upper`. `best` reaches one of them."""

    lower: int
    upper: int
    best: Squares | None


class LegalMove(NamedTuple):
    """A first move, and the number of sequences of full length that begin with it."""

    move: str
    sequences: int


class HelpLine(NamedTuple):
    """A solution of help play, perhaps a short one."""

    moves: tuple[str, ...]
    is_set_play: bool = False


class Obstacle(NamedTuple):
    """A short argument that there is no solution."""

    reason: str


class Stage(NamedTuple):
    """What the engine is doing, for a progress display."""

    text: str


MateFinding = Key | Draft | Shorter | NoMateWithin | Refutation
PlayFinding = HelpLine | Play | LineCheck
Report = Obstacle | Stage | Advance | Stats
Finding = Solution | Counted | Bounds | LegalMove | MateFinding | PlayFinding | Report
