"""A solution as Popeye prints it, which is the notation that Olive parses."""

from collections.abc import Iterator, Sequence

import chess

from satranj.formats.collection.changes import piece_letter
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.position import give_the_turn
from satranj.models.view import Branch, branches_of

_COMMENTED = ("dual", "short", "etc.", "as above")


def play_move(
    board: chess.Board,
    uci: str,
    marks_stalemate: bool,
    language: str = "english",
    may_end: bool = True,
) -> str:
    """Writes the move, and makes it. Only a move that `may_end` the play gets the aim's sign."""
    move = board.parse_uci(uci)

    def letter(piece: chess.PieceType | None) -> str:
        is_named = piece and piece != chess.PAWN
        return piece_letter(chess.piece_symbol(piece), language) if piece and is_named else ""

    if board.is_castling(move):
        text = "0-0" if board.is_kingside_castling(move) else "0-0-0"
    else:
        text = letter(board.piece_type_at(move.from_square))
        text += f"{uci[:2]}{'*' if board.is_capture(move) else '-'}{uci[2:4]}"
        text += f"={letter(move.promotion)}" if move.promotion else ""
        text += " ep." if board.is_en_passant(move) else ""
    board.push(move)
    if may_end and (board.is_stalemate() if marks_stalemate else board.is_checkmate()):
        return f"{text} {'=' if marks_stalemate else '#'}"
    return f"{text} +" if board.is_check() else text


def solution_of(problem: Composition, answer: Answer) -> str:
    """Set play comes first, then the tries, then the solutions."""
    writer = _Writer(problem)
    if not problem.terms.play.is_forced:
        lines = [(True, line) for line in answer.set_play or ()]
        lines += [
            (False, line) for line in (*(answer.short_solutions or ()), *(answer.solutions or ()))
        ]
        return "\n".join(
            writer.line(whole, passes)
            for passes, line in lines
            for whole in problem.with_replies(line, passes)
        )
    branches = sorted(branches_of(answer), key=lambda each: (bool(each.move), each.mark == "!"))
    return "\n\n".join("\n".join(writer.tree(each, problem.first_ply)) for each in branches)


class _Writer:
    def __init__(self, problem: Composition) -> None:
        self._board, self._first_ply = problem.start(), problem.first_ply
        self._marks_stalemate = problem.terms.aim == "stalemate"

    def line(self, moves: Sequence[str], passes: bool) -> str:
        if passes:
            self._board.push(chess.Move.null())
        written = ["1... ..."] if passes and self._first_ply else []
        for index, move in enumerate(moves):
            give_the_turn(self._board, move)
            ply = self._first_ply + len(self._board.move_stack)
            written.append(("" if ply % 2 and index else _number(ply)) + self._play(move))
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
        return play_move(self._board, uci, self._marks_stalemate)


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
