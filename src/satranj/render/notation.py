"""Moves as problemists print them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from satranj.models.play import PASS
from satranj.models.position import give_the_turn

if TYPE_CHECKING:
    import chess

LETTERS = {"N": "KQRBN", "S": "KQRBS", "german": "KDTLS", "figurines": "♔♕♖♗♘"}


class Notation(NamedTuple):
    is_long: bool = False
    letters: str = "N"

    def play(self, board: "chess.Board", uci: str, marks_stalemate: bool = False) -> str:
        """Writes the move, and makes it."""
        move = board.parse_uci(uci)
        text = board.lan(move) if self.is_long else board.san(move)
        board.push(move)
        if self.letters != "N":
            text = text.translate(str.maketrans("KQRBNO", LETTERS[self.letters] + "0"))
        return f"{text}=" if marks_stalemate and board.is_stalemate() else text

    def line(
        self,
        board: "chess.Board",
        moves: Sequence[str],
        first_ply: int,
        marks_stalemate: bool = False,
    ) -> str:
        """`first_ply` is 0 for a move that is numbered 1., and 1 for 1..."""
        written, before = list[str](), len(board.move_stack)
        for move in moves:
            give_the_turn(board, move)
            ply = first_ply + len(board.move_stack) - before
            if move == PASS:
                board.push_uci(move)
                written.append("~")
            else:
                label = "" if written and ply % 2 else number(ply)
                written.append(label + self.play(board, move, marks_stalemate))
        while len(board.move_stack) > before:
            board.pop()
        return " ".join(written)


USUAL = Notation()


def in_english(moves: str, letters: str) -> str:
    """Moves are read with any other letters as they are, but German ones would be ambiguous."""
    return moves.translate(str.maketrans("DTL", "QRB")) if letters == "german" else moves


def number(ply: int) -> str:
    """As in problem literature, the first mover carries the number, whatever its colour."""
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
