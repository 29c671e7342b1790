"""Moves as people type them: short or long algebraic with N or S, or UCI."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from satranj.models.errors import InputError

if TYPE_CHECKING:
    import chess

_DECORATION = re.compile(
    r"(?<![a-h\d])\d+\s*\.[. ]*|\.{2,}|\N{HORIZONTAL ELLIPSIS}|e\.?p\b\.?|[!?+#,;]"
    r"|=(?![QRBNSqrbns])"
)
_MOVE = re.compile(r"[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](=?[QRBNqrbn])?|O-O(-O)?|0-0(-0)?")
_SPELLINGS = str.maketrans("Ss*:\N{MULTIPLICATION SIGN}\N{EN DASH}", "Nnxxx-")


def play(board: "chess.Board", moves: str | Sequence[str]) -> None:
    from chess import AmbiguousMoveError

    if not isinstance(moves, Sequence) or not all(isinstance(move, str) for move in moves):
        raise InputError(f"the moves to play must be text, not {moves!r}")
    text = moves if isinstance(moves, str) else " ".join(moves)
    for written in _DECORATION.sub(" ", text).split():
        spelled = written.translate(_SPELLINGS)
        if not _MOVE.fullmatch(spelled):
            raise InputError(f"{written!r} is not a move: write Sb8, Nd7-b8 or d7b8")
        try:
            board.push_san(spelled)
        except ValueError as error:
            fault = "ambiguous" if isinstance(error, AmbiguousMoveError) else "illegal"
            raise InputError(f"{written} is {fault} in {board.fen()!r}") from None
