"""Forced play for any aim, from the definitions. Slow, and meant to be obviously right."""

from collections.abc import Hashable, Iterator

import chess

from satranj.models.game import Game
from satranj.models.restrictions import Restrictions
from satranj.models.stipulation import Ending
from satranj.search.chess import reference


class PlainGame(Game[chess.Board]):
    def __init__(self, fen: str, ending: Ending, restrictions: Restrictions) -> None:
        self.ending, self.start = ending, chess.Board(fen)
        self._restrictions = restrictions

    def moves(self, position: chess.Board) -> list[str]:
        return [move.uci() for move in position.legal_moves]

    def after(self, position: chess.Board, move: str) -> chess.Board:
        return reference.after(position, chess.Move.from_uci(move))

    def after_pass(self, position: chess.Board) -> chess.Board:
        return reference.after(position, chess.Move.null())

    def is_check(self, position: chess.Board) -> bool:
        return position.is_check()

    def has_ended(self, position: chess.Board) -> bool:
        return position.is_checkmate() if self.ending.mates else position.is_stalemate()

    def identity(self, position: chess.Board) -> Hashable:
        return position.epd()

    def length(self, position: chess.Board, moves: int) -> int:
        return next((n for n in range(1, moves + 1) if any(self.winning(position, n))), 0)

    def winning(self, position: chess.Board, moves: int) -> Iterator[str]:
        for move in self.moves(position):
            played = self.after(position, move)
            if moves == 1 and not self.ending.is_self:
                if self.has_ended(played):
                    yield move
            elif reference.keeps_to(played, self._restrictions) and self.is_won(played, moves):
                yield move
