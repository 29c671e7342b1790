"""Help play by search."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import chess

from satranj.models.effort import Advance, Pace
from satranj.models.findings import Job
from satranj.search import STACK_BYTES, has_kernel

Line = tuple[str, ...]

# Shorter play is over before a thread has started.
_SHARED_FROM = 5


def solutions(fen: str, plies: int, mates: bool, most: int, job: Job) -> Iterator[Line]:
    """Those of exactly `plies`. It may stop after `most`."""
    if not has_kernel():
        yield from by_definition(chess.Board(fen), plies, mates)
        return
    from satranj.search import _native
    from satranj.search.chess.kernel import new_table

    start, table = _native.Position.of(fen), new_table(job.table_bytes, plies)
    ending = _native.Aim.MATE if mates else _native.Aim.STALEMATE
    white_wins = (fen.split()[1] == "w") == (plies % 2 == 1)
    own = threading.local()

    def beginning_with(move: str) -> list[Line]:
        if not hasattr(own, "search"):
            own.search = _native.Help(table, white_wins, ending, True, lambda: None)
        return [(move, *rest) for rest in own.search.solutions(start.after(move), plies - 1, most)]

    def paced(results: Iterator[list[Line]]) -> Iterator[Line]:
        pace, first_moves = Pace(), len(start.moves())
        for done, lines in enumerate(results, 1):
            if plies >= _SHARED_FROM:
                job.announce(Advance(pace.text(done / first_moves)))
            yield from lines

    if job.threads == 1 or plies < _SHARED_FROM:
        yield from paced(map(beginning_with, start.moves()))
        return
    threading.stack_size(STACK_BYTES)
    pool = ThreadPoolExecutor(job.threads)
    try:
        yield from paced(pool.map(beginning_with, start.moves()))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def by_definition(board: chess.Board, plies: int, mates: bool) -> Iterator[Line]:
    if plies == 0:
        if board.is_checkmate() if mates else board.is_stalemate():
            yield tuple(move.uci() for move in board.move_stack)
        return
    for move in list(board.legal_moves):
        board.push(move)
        yield from by_definition(board, plies - 1, mates)
        board.pop()
