"""Reflex play by search. A game's moves are those that the duty to end the play permits."""

from typing import Any

import chess

from satranj.models.mate import UNRESTRICTED
from satranj.models.play import Game
from satranj.models.stipulation import Ending
from satranj.parallel.resources import Resources
from satranj.search import has_kernel
from satranj.search.chess.reference import PlainGame


def reflex_game(
    fen: str, ending: Ending, binds_both: bool, moves: int, resources: Resources
) -> Game[Any]:
    if not has_kernel():
        return PlainReflexGame(fen, ending, binds_both)
    from satranj.search.chess.reflex_kernel import NativeReflexGame

    return NativeReflexGame(fen, ending, binds_both, moves, resources)


class PlainReflexGame(PlainGame):
    def __init__(self, fen: str, ending: Ending, binds_both: bool) -> None:
        super().__init__(fen, ending, UNRESTRICTED)
        self._binds_both = binds_both

    def moves(self, position: chess.Board) -> list[str]:
        legal = super().moves(position)
        if position.turn == self.start.turn and not self._binds_both:
            return legal
        return [move for move in legal if self.has_ended(self.after(position, move))] or legal
