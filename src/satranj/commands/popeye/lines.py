"""The solutions of help play and of series as Popeye prints them: one on each line."""

from collections.abc import Iterator, Sequence

import chess

from satranj.commands.popeye.order import place_of
from satranj.formats.collection.popeye_solution import play_move
from satranj.models.composition import Composition
from satranj.models.position import give_the_turn

Line = Sequence[str]


def in_order(problem: Composition, lines: Sequence[Line]) -> list[Line]:
    """Shorter ones come first."""
    start = problem.start()

    def places(line: Line) -> tuple[int, list[tuple[int, ...]]]:
        board, found = start.copy(), []
        for move in line:
            give_the_turn(board, move)
            found.append(place_of(board, move))
            board.push(chess.Move.from_uci(move))
        return len(line), found

    return sorted(lines, key=places)


def written(problem: Composition, line: Line, first_ply: int, language: str) -> Iterator[str]:
    """With `first_ply` at 1 it begins as 1..., and at 2 with its second move."""
    for whole in in_order(problem, problem.with_replies(line)):
        board, text = problem.start(), "  1...  ..." if first_ply == 2 else ""
        for index, move in enumerate(whole):
            give_the_turn(board, move)
            ply = first_ply + len(board.move_stack)
            if index:
                text += " "
            if ply % 2 == 0 or not index:
                text += f"{ply // 2 + 1:>3}{'...' if ply % 2 else '.'}"
            is_last = index == len(whole) - 1
            text += play_move(board, move, not problem.ending.mates, language, is_last)
        yield text
