"""A solution as Popeye prints it, which is the notation that Olive parses."""

from collections.abc import Iterator, Sequence

import chess

from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.stipulation import HELP
from satranj.models.view import Branch, branches_of

_LETTERS = {
    chess.KING: "K",
    chess.QUEEN: "Q",
    chess.ROOK: "R",
    chess.BISHOP: "B",
    chess.KNIGHT: "S",
    chess.PAWN: "",
}
_COMMENTED = ("dual", "short", "etc.", "as above")


def solution_of(problem: Composition, answer: Answer) -> str:
    """Set play comes first, then the tries, then the solutions."""
    writer = _Writer(problem)
    if problem.terms.play == HELP:
        ply = problem.first_ply
        lines = [(ply + 1, line) for line in answer.set_play or ()]
        lines += [(ply, line) for line in answer.short_solutions or ()]
        lines += [(ply, line) for line in answer.solutions or ()]
        return "\n".join(writer.line(moves, start) for start, moves in lines)
    branches = sorted(branches_of(answer), key=lambda each: (bool(each.move), each.mark == "!"))
    return "\n\n".join("\n".join(writer.tree(each, problem.first_ply)) for each in branches)


class _Writer:
    def __init__(self, problem: Composition) -> None:
        self._board, self._first_ply = problem.start(), problem.first_ply
        self._marks_stalemate = problem.terms.aim == "stalemate"

    def line(self, moves: Sequence[str], start: int) -> str:
        """It begins with a pass if `start` is after the first ply."""
        if start > self._first_ply:
            self._board.push(chess.Move.null())
        written = ["1... ..."] if start == 2 else []
        for ply, move in enumerate(moves, start):
            number = "" if ply % 2 and ply > start else _number(ply)
            written.append(number + self._play(move))
        while self._board.move_stack:
            self._board.pop()
        return " ".join(written)

    def tree(self, branch: Branch, ply: int) -> Iterator[str]:
        """A move on each line, below the move that it answers."""
        if branch.move is None:
            self._board.push(chess.Move.null())
        else:
            words = [_number(ply) + self._play(branch.move), branch.mark]
            words.append(f"{{{branch.note}}}" if branch.note in _COMMENTED else "")
            if any(child.move is None for child in branch.children):
                words.append("threat:")
            words.append("zugzwang." if branch.note == "zugzwang" else "")
            if branch.note == "refutes":
                yield "  " * ply + "but"
            yield "  " * ply + " ".join(filter(None, words))
        for child in branch.children:
            yield from self.tree(child, ply + 1)
        self._board.pop()

    def _play(self, uci: str) -> str:
        board = self._board
        move = board.parse_uci(uci)
        if board.is_castling(move):
            text = "0-0" if board.is_kingside_castling(move) else "0-0-0"
        else:
            text = _LETTERS[board.piece_type_at(move.from_square) or chess.PAWN]
            text += f"{uci[:2]}{'*' if board.is_capture(move) else '-'}{uci[2:4]}"
            text += f"={_LETTERS[move.promotion]}" if move.promotion else ""
            text += " ep." if board.is_en_passant(move) else ""
        board.push(move)
        if board.is_check():
            return f"{text} {'#' if board.is_checkmate() else '+'}"
        return f"{text} =" if self._marks_stalemate and board.is_stalemate() else text


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
