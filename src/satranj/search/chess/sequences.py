"""Help play and perft by search."""

from collections.abc import Callable, Iterator

import chess

from satranj.models.effort import Advance, Pace
from satranj.models.findings import LegalMove
from satranj.models.position import Moves
from satranj.parallel.resources import Poll, Resources
from satranj.search import has_kernel
from satranj.search.threads import for_each_move

Line = tuple[str, ...]

# Shorter play is over before a thread has started.
_SHARED_FROM = 5
_DEEPEST_IN_PYTHON = 3


def solutions(fen: str, plies: int, mates: bool, most: int, resources: Resources) -> Iterator[Line]:
    """Those of exactly `plies`. It may stop after `most`."""
    if not has_kernel():
        yield from by_definition(chess.Board(fen), plies, mates)
        return
    from satranj.search import _native
    from satranj.search.chess.kernel import new_table

    start, table = _native.Position.of(fen), new_table(resources.table_bytes, plies)
    ending = _native.Aim.MATE if mates else _native.Aim.STALEMATE
    white_wins = (fen.split()[1] == "w") == (plies % 2 == 1)

    def new_search(poll: Poll) -> Callable[[str], list[list[str]]]:
        search = _native.Help(table, white_wins, ending, True, poll)
        return lambda move: search.solutions(start.after(move), plies - 1, most)

    moves, pace, is_long = start.moves(), Pace(), plies >= _SHARED_FROM
    results = for_each_move(new_search, moves, resources.threads if is_long else 1, resources.poll)
    for done, (move, lines) in enumerate(zip(moves, results, strict=True), 1):
        if is_long:
            resources.announce(Advance(pace.text(done / len(moves))))
        yield from ((move, *rest) for rest in lines)


def by_definition(board: chess.Board, plies: int, mates: bool) -> Iterator[Line]:
    if plies == 0:
        if board.is_checkmate() if mates else board.is_stalemate():
            yield tuple(move.uci() for move in board.move_stack)
        return
    for move in list(board.legal_moves):
        board.push(move)
        yield from by_definition(board, plies - 1, mates)
        board.pop()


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
