"""The search engine for legal moves: python-chess, and the kernel below the first few plies."""

from collections.abc import Iterator

import chess

from satranj.models.effort import Advance, Pace
from satranj.models.findings import Finding, Job, LegalMove
from satranj.models.moves import Moves
from satranj.search import has_kernel

_DEEPEST_IN_PYTHON = 3


def search(problem: Moves, job: Job) -> Iterator[Finding]:
    board = chess.Board(problem.fen)
    after = {move.uci(): _after(board, move) for move in board.legal_moves}
    has_both_kings = board.kings.bit_count() == 2
    if problem.depth <= _DEEPEST_IN_PYTHON or not (has_both_kings and has_kernel()):
        yield from (LegalMove(move, _perft(after[move], problem.depth - 1)) for move in after)
        return
    from concurrent.futures import ThreadPoolExecutor

    from satranj.search import _native

    with ThreadPoolExecutor(job.threads) as pool:
        fens = [position.fen() for position in after.values()]
        counts = pool.map(lambda fen: _native.perft(fen, problem.depth - 1, lambda: None), fens)
        pace = Pace()
        for done, move in enumerate(map(LegalMove, after, counts), 1):
            job.announce(Advance(pace.text(done / len(after))))
            yield move


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    onward = board.copy(stack=False)
    onward.push(move)
    return onward


def _perft(board: chess.Board, depth: int) -> int:
    if depth <= 1:
        return board.legal_moves.count() if depth else 1
    return sum(_perft(_after(board, move), depth - 1) for move in board.legal_moves)
