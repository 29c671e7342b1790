"""The prover's answers to the questions from which a composition's play is built."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

import chess

from satranj.encoders.mate import concrete
from satranj.encoders.mate.position import Position
from satranj.encoders.mate.prover import Prover
from satranj.models.game import Game
from satranj.models.restrictions import Restrictions


class EncodedGame(Game[Position]):
    def __init__(self, fen: str, restrictions: Restrictions, prover: Prover) -> None:
        self.ending, self.start = prover.ending, Position.of(chess.Board(fen))
        self._restrictions = restrictions
        self._prover = prover
        self._legal = lru_cache(64)(concrete.legal_moves)

    def moves(self, position: Position) -> list[str]:
        return list(self._legal(position))

    def after(self, position: Position, move: str) -> Position:
        return concrete.after(position, self._legal(position)[move])

    def after_pass(self, position: Position) -> Position:
        return position.after_pass()

    def is_check(self, position: Position) -> bool:
        return concrete.is_check(position)

    def identity(self, position: Position) -> Hashable:
        return position.identity()

    def length(self, position: Position, moves: int) -> int:
        strategy = self._prover.quickest(position, moves, self._restrictions)
        return strategy.length if strategy else 0

    def winning(self, position: Position, moves: int) -> Iterable[str]:
        return (each.move for each in self._prover.wins(position, moves, self._restrictions))

    def defences(self, position: Position, moves: int) -> Iterable[str]:
        return (move.uci() for move in self._prover.defences.likeliest_first(position, moves - 1))
