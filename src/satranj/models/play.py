"""A composition's play, as a tree of moves in UCI."""

from typing import Literal, NamedTuple


class Variation(NamedTuple):
    """A defence, and every quickest way to win after it. There is none if it ends a selfmate."""

    move: str
    continuations: "tuple[Attack, ...]" = ()
    dual: bool = False
    parries: bool = True
    """False if every threat still works, or something quicker does."""


class Attack(NamedTuple):
    move: str
    threats: "tuple[Attack, ...]" = ()
    zugzwang: bool = False
    variations: tuple[Variation, ...] = ()
    refutation: str | None = None
    """The one defence that defeats a try."""
    fails_by: Literal["stalemate", "mate"] | None = None
    """A try that leaves the defender no move."""
    folded: bool = False
    """Its play is left out."""
    transposes: bool = False
    """Its play stands earlier in the tree."""


class PlayTree(NamedTuple):
    set_play: tuple[Variation, ...]
    tries: tuple[Attack, ...]
    keys: tuple[Attack, ...]
    duals: int
    """In the play of the keys."""
    is_whole: bool
    """False if it was folded for its size, and so may hide further duals."""


class LineCheck(NamedTuple):
    """The first place where the author's line breaks, if it does."""

    fault: Literal["refuted", "fails", "shorter", "second"] | None = None
    ply: int | None = None
    """The index of the author's move."""
    moves: tuple[str, ...] = ()
    """A refutation follows that move. A shorter or second continuation replaces it."""
