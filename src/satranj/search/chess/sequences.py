"""Perft by search."""

from collections.abc import Callable, Iterator

import chess

from satranj.models.effort import Advance, Pace
from satranj.models.findings import LegalMove
from satranj.models.position import Moves
from satranj.parallel.resources import Poll, Resources
from satranj.search import has_kernel
from satranj.search.threads import for_each_move

_DEEPEST_IN_PYTHON = 3


def perft(problem: Moves, resources: Resources) -> Iterator[LegalMove]:
    board = chess.Board(problem.fen)
    after = {move.uci(): _after(board, move) for move in board.legal_moves}
    has_both_kings = board.kings.bit_count() == 2
    if problem.depth <= _DEEPEST_IN_PYTHON or not (has_both_kings and has_kernel()):
        for move, onward in after.items():
            yield LegalMove(move, _perft(onward, problem.depth - 1, resources.poll))
        return
    from satranj.search import _native

    def new_search(poll: Poll) -> Callable[[str], int]:
        return lambda move: _native.perft(after[move].fen(), problem.depth - 1, poll)

    pace, counts = Pace(), for_each_move(new_search, [*after], resources.threads, resources.poll)
    for done, found in enumerate(map(LegalMove, after, counts), 1):
        resources.announce(Advance(pace.text(done / len(after))))
        yield found


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    onward = board.copy(stack=False)
    onward.push(move)
    return onward


def _perft(board: chess.Board, depth: int, poll: Poll) -> int:
    if depth <= 1:
        return board.legal_moves.count() if depth else 1
    poll()
    return sum(_perft(_after(board, move), depth - 1, poll) for move in board.legal_moves)
