"""Help play by search."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import chess

from satranj.models.effort import Advance, Pace
from satranj.parallel.resources import Poll, Resources
from satranj.search import has_kernel
from satranj.search.threads import for_each_move

if TYPE_CHECKING:
    from satranj.search import _native

Line = tuple[str, ...]

# Shorter play is over before a thread has started.
_SHARED_FROM = 5
# In shorter play, listing the finales takes longer than the search that it saves.
_FINALES_FROM = 6
# About a second. Where the list takes longer, the finales are too many to prune much.
_MOST_STEPS = 5_000_000
_MOST_FINALE_BYTES = 16 << 20


class HelpSearch:
    """For one problem. Shorter play comes first, since its dead ends prune the longer."""

    def __init__(self, fen: str, plies: int, mates: bool, resources: Resources) -> None:
        self._fen, self._plies, self._mates, self._resources = fen, plies, mates, resources
        self._white_wins = (fen.split()[1] == "w") == (plies % 2 == 1)

    def solutions(self, fen: str, plies: int, most: int) -> Iterator[Line]:
        """Those of exactly `plies`, which end with the same side's move. It may stop at `most`."""
        if not has_kernel():
            yield from by_definition(chess.Board(fen), plies, self._mates)
            return
        from satranj.search import _native
        from satranj.search.chess.tables import native_aim

        resources, table = self._resources, self._table
        start, aim = _native.Position.of(fen), native_aim(self._mates)
        finales = None
        if plies >= _FINALES_FROM:
            finales = _native.Finales.list(
                start, plies, aim, _MOST_STEPS, _MOST_FINALE_BYTES, resources.poll
            )

        def new_search(poll: Poll) -> Callable[[str], list[list[str]]]:
            search = _native.Help(table, self._white_wins, aim, True, poll)
            if finales is not None:
                search.aim_at(finales, start, plies)
            return lambda move: search.solutions(start, move, plies, most)

        moves, pace, is_long = start.moves(), Pace(), plies >= _SHARED_FROM
        threads = resources.threads if is_long else 1
        results = for_each_move(new_search, moves, threads, resources.poll)
        for done, lines in enumerate(results, 1):
            if is_long:
                resources.announce(Advance(pace.text(done / len(moves))))
            yield from map(tuple, lines)

    @cached_property
    def _table(self) -> "_native.Table":
        from satranj.search.chess.tables import new_endgames, new_table

        most_bytes, moves = self._resources.table_bytes, (self._plies + 1) // 2
        endgames = new_endgames(self._fen, self._white_wins, self._mates, True, moves, most_bytes)
        return new_table(most_bytes, self._plies, endgames)


def by_definition(board: chess.Board, plies: int, mates: bool) -> Iterator[Line]:
    if plies == 0:
        if board.is_checkmate() if mates else board.is_stalemate():
            yield tuple(move.uci() for move in board.move_stack)
        return
    for move in list(board.legal_moves):
        board.push(move)
        yield from by_definition(board, plies - 1, mates)
        board.pop()
