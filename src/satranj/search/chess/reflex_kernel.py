"""Reflex play by the native kernel."""

from collections.abc import Callable, Iterable
from itertools import compress

from satranj.models.stipulation import Ending
from satranj.parallel.resources import Poll, Resources
from satranj.search import _native
from satranj.search.chess.kernel import NativePositions, Position
from satranj.search.chess.tables import new_table
from satranj.search.threads import for_each_move

# Shorter play is over before a thread has started.
_SHARED_FROM = 4


class NativeReflexGame(NativePositions):
    def __init__(
        self, fen: str, ending: Ending, binds_both: bool, moves: int, resources: Resources
    ) -> None:
        super().__init__(fen, ending)
        self._binds_both, self._threads, self._poll = binds_both, resources.threads, resources.poll
        self._attacker_is_white = self.start.is_whites_turn()
        self._table = new_table(resources.table_bytes, moves + 2)
        self._kernel = self._new_kernel(resources.poll)

    def _new_kernel(self, poll: Poll) -> _native.Reflex:
        return _native.Reflex(self._table, self._aim, self._binds_both, poll)

    def moves(self, position: Position) -> list[str]:
        is_bound = self._binds_both or position.is_whites_turn() != self._attacker_is_white
        if is_bound and _native.can_end(position, self._aim):
            return [move for move in position.moves() if self.has_ended(position.after(move))]
        return position.moves()

    def length(self, position: Position, moves: int) -> int:
        self._poll()
        return self._kernel.length(position, moves)

    def is_won(self, position: Position, moves: int) -> bool:
        return self._kernel.is_won(position, moves)

    def winning(self, position: Position, moves: int) -> Iterable[str]:
        def new_search(poll: Poll) -> Callable[[str], bool]:
            kernel = self._kernel if poll is self._poll else self._new_kernel(poll)
            return lambda move: kernel.is_won(position.after(move), moves)

        tried, threads = self.moves(position), self._threads if moves >= _SHARED_FROM else 1
        return compress(tried, for_each_move(new_search, tried, threads, self._poll))
