"""Replays a strategy of reflex play, in which a side that can end the play at once must do so."""

import chess

from satranj.models.stipulation import Ending
from satranj.verify.chess import Poll, Replay, has_ended


def _ending_moves(board: chess.Board, ending: Ending) -> list[chess.Move]:
    found = []
    for move in list(board.legal_moves):
        board.push(move)
        if has_ended(board, ending):
            found.append(move)
        board.pop()
    return found


def permitted_defences(board: chess.Board, ending: Ending) -> list[chess.Move]:
    return _ending_moves(board, ending) or list(board.legal_moves)


class ReflexReplay(Replay):
    def __init__(self, board: chess.Board, ending: Ending, poll: Poll, binds_both: bool) -> None:
        super().__init__(board, ending, poll)
        self._binds_both = binds_both

    def _attacking(self, uci: str) -> chess.Move:
        if self._binds_both and (bound := _ending_moves(self._board, self._ending)):
            raise self._fault(f"the attacker must {self._ending.aim} by {bound[0].uci()}")
        return super()._attacking(uci)

    def _defences(self) -> list[chess.Move]:
        return permitted_defences(self._board, self._ending)
