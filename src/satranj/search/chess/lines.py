"""Series-movers and help-selfmates by search."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import chess

from satranj.models.play import Course
from satranj.parallel.resources import Resources
from satranj.search import has_kernel

if TYPE_CHECKING:
    from satranj.search.chess.lines_kernel import NativeLines

Line = tuple[str, ...]


class LineSearch:
    """For one start. Shorter play should come first, since its dead ends prune the longer."""

    def __init__(self, fen: str, course: Course, most_plies: int, resources: Resources) -> None:
        self._fen, self._course, self._most_plies = fen, course, most_plies
        self._resources = resources

    def solutions(self, plies: int, most: int) -> Iterator[Line]:
        """Those of exactly `plies`. It may stop at `most`."""
        if has_kernel():
            return self._kernel.solutions(plies, most)
        return by_definition(chess.Board(self._fen), self._course, plies)

    @cached_property
    def _kernel(self) -> "NativeLines":
        from satranj.search.chess.lines_kernel import NativeLines

        return NativeLines(self._fen, self._course, self._most_plies, self._resources)


def by_definition(
    board: chess.Board, course: Course, plies: int, line: Line = ()
) -> Iterator[Line]:
    if len(line) == plies:
        yield from [line] if _is_solved(board, course) else ()
        return
    for move in board.legal_moves:
        onward = board.copy(stack=False)
        onward.push(move)
        if course.moves_again(len(line), plies):
            if onward.is_check():
                continue
            onward.push(chess.Move.null())
        yield from by_definition(onward, course, plies, (*line, move.uci()))


def _is_solved(board: chess.Board, course: Course) -> bool:
    if not course.is_self:
        return board.is_checkmate() if course.mates else board.is_stalemate()
    replies = sum(1 for _ in by_definition(board, Course(course.mates), 1))
    return 0 < replies == board.legal_moves.count()
