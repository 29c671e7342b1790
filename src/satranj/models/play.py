"""Forced play as moves in UCI: a strategy, the tree of a composition, and the game behind both."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from satranj.models.mate import Restrictions
from satranj.models.stipulation import Ending

if TYPE_CHECKING:
    import chess

PASS = "0000"
"""The first move of a strategy, if the defender is to move."""
P = TypeVar("P")
"""The engine's own kind of position. Moves are in UCI."""


@dataclass(frozen=True, eq=False)
class Strategy:
    """An attacking move in UCI, and how the attack goes on after every defence.

    `replies` is empty after a mate, and omits a defence that ends a selfmate.
    It is None where a very large strategy was cut short; `line`
    is then one way in which play ends in mate. `threat` is the mate that would follow a pass,
    present where a threat limit demands one. `length` is the most moves that the mate takes.
    Branches share nodes, so walk them with a memory of what was seen.
    """

    move: str
    replies: "Mapping[str, Strategy] | None" = field(repr=False)
    threat: "Strategy | None" = field(default=None, repr=False)
    line: tuple[str, ...] = field(default=(), repr=False)
    length: int = 1

    def __post_init__(self) -> None:
        if self.replies is not None:
            longest = max((answer.length for answer in self.replies.values()), default=0)
            object.__setattr__(self, "length", 1 + longest)

    def nodes(self) -> "Iterator[Strategy]":
        """This node and each one below it once, breadth first."""
        seen = {self}
        order = [self]
        for node in order:
            yield node
            for child in (node.threat, *(node.replies or {}).values()):
                if child and child not in seen:
                    seen.add(child)
                    order.append(child)

    def is_whole(self) -> bool:
        return all(node.replies is not None for node in self.nodes())

    def main_line(self) -> list[str]:
        """The moves of both sides, against the defence that holds out longest."""
        node, moves = self, [self.move]
        while node.replies:
            defence, node = max(node.replies.items(), key=lambda reply: reply[1].length)
            moves += defence, node.move
        return [*moves, *node.line]


class Node(NamedTuple):
    """The attacker is to move, and to bring about the ending in `moves`."""

    board: "chess.Board"
    moves: int
    restrictions: Restrictions
    ending: Ending
    given: str | None = None
    """The only move allowed, which is free of the restrictions."""
    keys: Collection[str] = ()
    """Moves that are known to win, and are left out."""


class Course(NamedTuple):
    """The shape of a line of play that nobody resists, unless in a last forced reply."""

    mates: bool
    is_self: bool = False
    """After the line, every reply must end the play."""
    is_series: bool = False
    has_reply: bool = False
    """The other side makes the last move of the series."""

    def moves_again(self, ply: int, plies: int) -> bool:
        """Does the side that makes this ply, counted from 0, also make the next?"""
        return self.is_series and ply + 1 < plies - self.has_reply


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


FaultKind = Literal[
    "no solution",
    "cook",
    "short solution",
    "dual",
    "intended key fails",
    "missing solution",
    "extra solution",
    "branching",
    "set play missing",
]


class Fault(NamedTuple):
    """One way in which a composition is not what its author intended."""

    kind: FaultKind
    moves: tuple[str, ...] = ()
    """The line at fault, from the diagram."""
    refutation: str | None = None
    text: str = ""


class Game(ABC, Generic[P]):
    ending: Ending
    start: P

    @abstractmethod
    def position(self, fen: str) -> P: ...

    @abstractmethod
    def moves(self, position: P) -> list[str]: ...

    @abstractmethod
    def after(self, position: P, move: str) -> P: ...

    @abstractmethod
    def after_pass(self, position: P) -> P: ...

    @abstractmethod
    def is_check(self, position: P) -> bool: ...

    @abstractmethod
    def identity(self, position: P) -> Hashable: ...

    @abstractmethod
    def length(self, position: P, moves: int) -> int:
        """The fewest moves in which the attacker, who is to move, wins. 0 if over `moves`."""

    @abstractmethod
    def winning(self, position: P, moves: int) -> Iterable[str]:
        """Every move that wins within `moves`."""

    def defences(self, position: P, moves: int) -> Iterable[str]:
        """The legal moves, perhaps likeliest to hold first."""
        return self.moves(position)

    def has_ended(self, position: P) -> bool:
        return self.is_check(position) == self.ending.mates and not self.moves(position)

    def is_self_ending(self, position: P) -> bool:
        """Has the defence that led here fulfilled the stipulation?"""
        return self.ending.is_self and self.has_ended(position)

    def refutations(self, position: P, moves: int) -> Iterator[str]:
        """Of the attacking move that led here, which counts among `moves`."""
        for defence in self.defences(position, moves):
            onward = self.after(position, defence)
            if not self.is_self_ending(onward) and not self.length(onward, moves - 1):
                yield defence

    def is_won(self, position: P, moves: int) -> bool:
        """The attacking move that led here counts among `moves`, and is free of restrictions."""
        if not self.moves(position):
            return not self.ending.is_self and self.has_ended(position)
        return next(self.refutations(position, moves), None) is None
