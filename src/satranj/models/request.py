"""What is asked of an engine. The threads, memory and time that it may use travel beside it."""

from typing import Literal, NamedTuple

from satranj.models.stored import Versions

CARDINALITIES = (
    "auto",
    "pairwise",
    "product",
    "ladder",
    "bitwise",
    "seqcounter",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
    "sortnetwrk",
    "cardnetwrk",
)
SYMMETRIES = ("auto", "none", "squares", "lines")
Engine = Literal["sat", "cpsat", "search", "formula", "mip", "sweep", "recount"]
EngineChoice = Engine | Literal["auto"]
Goal = Literal["one", "all", "count"]


class Style(NamedTuple):
    cardinality: str = "auto"
    symmetry: str = "auto"
    is_plain: bool = False
    """The bare definition, with no counting argument or redundant bound."""


TUNED = Style()


class Request(NamedTuple):
    engine: Engine
    goal: Goal = "one"
    distinct: bool = False
    solver: str | None = None
    style: Style = TUNED
    whole_strategies: bool = False
    """Build and replay a mate's strategy however large it is."""
    wants_play: bool = True
    """Of a composition, beyond its verdict."""
    most_solutions: int | None = None
    """Of a composition."""
    stats: bool = False
    certifies: bool = False
    """A certificate will follow, so even a count needs every solution."""
    seed: int | None = None
    """Chooses among the solutions."""
    versions: Versions | None = None
    """Those that a journal or a certificate records. None takes the newest."""

    @property
    def wants_every(self) -> bool:
        return self.goal != "one"

    @property
    def counts_only(self) -> bool:
        return self.goal == "count" and not self.certifies

    @property
    def engine_goal(self) -> Goal:
        """What the engine must do for the goal."""
        return "all" if self.goal == "count" and self.certifies else self.goal

    @property
    def has_formulas(self) -> bool:
        return self.engine in ("sat", "cpsat")

    @property
    def runs_long_undivided(self) -> bool:
        """Can its engine take long, and yet has no parts to keep or to send away?"""
        return self.engine in ("mip", "recount")
