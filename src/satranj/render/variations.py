"""A mate's strategy as numbered variations. A long one is folded."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import chess

from satranj.models.play import Strategy
from satranj.render.notation import USUAL, Notation, number

_MAX_LINES = 40
_INDENT = "  "


def variations(
    board: chess.Board, strategy: Strategy, unfold: bool, notation: Notation
) -> Iterable[str]:
    """As many levels of branching as fit a screen. A folded branch shows its longest line."""

    def lines(levels: int) -> Iterator[str]:
        return _Writer(board.copy(), notation).lines(strategy, levels)

    if unfold:
        return lines(strategy.length)
    shown = list(lines(1))
    for levels in range(2, strategy.length):
        deeper = list(islice(lines(levels), _MAX_LINES + 1))
        if len(deeper) > _MAX_LINES or deeper == shown:
            break
        shown = deeper
    return shown


def numbered(board: chess.Board, moves: Sequence[str], notation: Notation = USUAL) -> str:
    """`moves` as played on `board`, which holds the moves since the diagram."""
    return notation.line(board, moves, len(board.move_stack))


def _number(board: chess.Board) -> str:
    return number(len(board.move_stack))


class _Writer:
    def __init__(self, board: chess.Board, notation: Notation) -> None:
        self._board, self._notation = board, notation
        self._shown: set[tuple[str, Strategy]] = set()

    def lines(self, node: Strategy, levels: int, lead: str = "", indent: str = "") -> Iterator[str]:
        board = self._board
        replies = node.replies or {}
        if node.replies is None or (len(replies) > 1 and levels == 0):
            yield f"{indent}{lead}{self._numbered(node.main_line())} (folded)"
            return
        if len(replies) > 1 and node.length > 2:
            # Transpositions would otherwise multiply the lines without end.
            if (visit := (board.epd(), node)) in self._shown:
                yield f"{indent}{lead}{self._numbered([node.move])} (as above)"
                return
            self._shown.add(visit)
        text = lead + self._play(node.move) + ("" if lead else "!")
        if len(replies) == 1 and lead:
            ((defence, answer),) = replies.items()
            lead = f"{text} {self._play(defence, follows=True)} "
            yield from self.lines(answer, levels, lead, indent)
            board.pop()
        else:
            yield indent + text + self._threat(node)
            yield from self._branches(node, levels - 1, indent + _INDENT)
        board.pop()

    def _branches(self, node: Strategy, levels: int, indent: str) -> Iterator[str]:
        """The longest first. Defences that meet the same immediate mate share a line."""
        board = self._board
        replies = node.replies or {}
        mated_by: dict[str, list[str]] = {}
        for defence in sorted(replies, key=lambda defence: (-replies[defence].length, defence)):
            answer = replies[defence]
            if answer.length == 1:
                san = self._notation.play(board, defence)
                mated_by.setdefault(self._numbered([answer.move]), []).append(san)
            else:
                yield from self.lines(answer, levels, f"{self._play(defence)} ", indent)
            board.pop()
        for mate, defences in mated_by.items():
            yield f"{indent}{_number(board)}{'/'.join(defences)} {mate}"

    def _threat(self, node: Strategy) -> str:
        if node.threat is None:
            return ""
        self._board.push(chess.Move.null())
        line = self._numbered(node.threat.main_line())
        self._board.pop()
        return f" (threat: {line})"

    def _numbered(self, moves: Sequence[str]) -> str:
        return numbered(self._board, moves, self._notation)

    def _play(self, uci: str, follows: bool = False) -> str:
        is_defence = len(self._board.move_stack) % 2
        label = "" if follows and is_defence else _number(self._board)
        return label + self._notation.play(self._board, uci)
