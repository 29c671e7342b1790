"""What an engine must be able to say of forced play, for a composition's tree to be built."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from satranj.models.stipulation import Ending

P = TypeVar("P")
"""The engine's own kind of position. Moves are in UCI."""


class Game(ABC, Generic[P]):
    ending: Ending
    start: P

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
