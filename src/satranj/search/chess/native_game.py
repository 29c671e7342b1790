"""Forced play for any aim, by the native kernel."""

from collections.abc import Hashable, Iterable
from dataclasses import asdict

from satranj.models.game import Game
from satranj.models.restrictions import Restrictions
from satranj.models.stipulation import Ending
from satranj.search import _native
from satranj.search.threads import Poll

Position = _native.Position

# With fewer moves left, trying a defence is quicker than rating it.
_SORTED_FROM = 3


class NativeGame(Game[Position]):
    def __init__(
        self, fen: str, ending: Ending, restrictions: Restrictions, table: _native.Table, poll: Poll
    ) -> None:
        self.ending, self.start = ending, Position.of(fen)
        self._is_restricted, self._poll = bool(restrictions), poll
        self._aim = _native.Aim.MATE if ending.mates else _native.Aim.STALEMATE
        self._game = _native.Game(
            table, self.start, self._aim, ending.is_self, **asdict(restrictions), poll=poll
        )

    def moves(self, position: Position) -> list[str]:
        return position.moves()

    def after(self, position: Position, move: str) -> Position:
        return position.after(move)

    def after_pass(self, position: Position) -> Position:
        return position.after_pass()

    def is_check(self, position: Position) -> bool:
        return position.is_check()

    def identity(self, position: Position) -> Hashable:
        return position.identity()

    def length(self, position: Position, moves: int) -> int:
        # Building a tree of play takes many calls, each too short for the kernel to poll.
        self._poll()
        return self._game.length(position, moves)

    def winning(self, position: Position, moves: int) -> Iterable[str]:
        return self._game.winning_moves(position, moves)

    def defences(self, position: Position, moves: int) -> Iterable[str]:
        return position.moves() if moves < _SORTED_FROM else position.most_forcing_first()

    def has_ended(self, position: Position) -> bool:
        return position.has_ended(self._aim)

    def is_won(self, position: Position, moves: int) -> bool:
        if self._is_restricted:
            return super().is_won(position, moves)
        return self._game.is_won(position, moves)
