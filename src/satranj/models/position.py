"""A chess position as FEN, moves as people type them, and the problem of listing legal moves.

python-chess is slow to import, so the models load it only when they meet a position.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from satranj.models.errors import InputError, require_range
from satranj.models.problem import Problem
from satranj.models.values import make_plain

if TYPE_CHECKING:
    import chess

_CASTLING_FIELD = 2
_EN_PASSANT_FIELD = 3
_DECORATION = re.compile(
    r"(?<![a-h\d])\d+\s*\.[. ]*|\.{2,}|\N{HORIZONTAL ELLIPSIS}|e\.?p\b\.?|[!?+#,;]"
    r"|=(?![QRBNSqrbns])"
)
_MOVE = re.compile(r"[KQRBN]?[a-h]?[1-8]?[-x]?[a-h][1-8](=?[QRBNqrbn])?|O-O(-O)?|0-0(-0)?")
_SPELLINGS = str.maketrans("Ss*:\N{MULTIPLICATION SIGN}\N{EN DASH}", "Nnxxx-")
MAX_DEPTH = 20


class PositionProblem(Problem):
    position: str

    @property
    def white_begins(self) -> bool:
        """Unless the position says otherwise."""
        return True

    @cached_property
    def fen(self) -> str:
        """The diagram with all six fields filled in."""
        return self.diagram().fen(en_passant="fen")

    def diagram(self) -> "chess.Board":
        return read_position(self.position, needs_kings=False, turn=self.white_begins)

    def start(self) -> "chess.Board":
        """The position in which the solution begins."""
        import chess

        return chess.Board(self.fen)

    @property
    def assumed(self) -> list[str]:
        fields = len(self.position.split())
        assumed = []
        if fields == 1:
            assumed.append(f"{side_name(self.white_begins)} to move")
        if fields <= _CASTLING_FIELD:
            rights = self.fen.split()[_CASTLING_FIELD]
            assumed.append("no castling" if rights == "-" else f"castling rights {rights}")
        if fields <= _EN_PASSANT_FIELD:
            assumed.append("no en passant")
        return assumed

    def completed_fields(self) -> dict[str, object]:
        return {"position": self.fen}


def read_position(fen: str, needs_kings: bool = True, turn: bool = True) -> "chess.Board":
    """Too much material and unreachable checks pass: published problems have both."""
    import chess

    if not isinstance(fen, str):
        raise InputError(f"the position must be a FEN string, not {fen!r}")
    try:
        board = chess.Board(fen)
    except ValueError as error:
        raise InputError(f"broken FEN: {error}") from None
    if len(fen.split()) == 1:
        board.turn = turn
    if len(fen.split()) <= _CASTLING_FIELD:
        board.castling_rights = chess.BB_CORNERS
        board.castling_rights = board.clean_castling_rights()
    if fault := _fault(board, needs_kings):
        raise InputError(f"{fault} in {' '.join(fen.split())!r}")
    return board


def _fault(board: "chess.Board", needs_kings: bool) -> str | None:
    import chess

    for colour in chess.COLORS:
        kings = len(board.pieces(chess.KING, colour))
        if kings > 1 or (needs_kings and not kings):
            return f"{side_name(colour)} has " + (f"{kings} kings" if kings else "no king")
    status = board.status()
    if status & chess.STATUS_PAWNS_ON_BACKRANK:
        return "a pawn stands on the first or last rank"
    if status & chess.STATUS_OPPOSITE_CHECK:
        return f"{side_name(not board.turn)} is in check but {side_name(board.turn)} is to move"
    if status & chess.STATUS_INVALID_CASTLING_RIGHTS:
        return "a castling right is given whose king or rook is not at home"
    if status & chess.STATUS_INVALID_EP_SQUARE:
        return "no pawn has just passed the en passant square"
    return None


def side_name(is_white: bool) -> str:
    return "White" if is_white else "Black"


def give_the_turn(board: "chess.Board", uci: str) -> None:
    """If the move is one more by the same side, as in a series, the other side passes."""
    from chess import Move

    if (move := Move.from_uci(uci)) and board.color_at(move.from_square) == (not board.turn):
        board.push(Move.null())


def play(board: "chess.Board", moves: str | Sequence[str], series: int = 0) -> None:
    """The side to move makes up to `series` moves in a row, with passes between them."""
    from chess import AmbiguousMoveError

    if not isinstance(moves, Sequence) or not all(isinstance(move, str) for move in moves):
        raise InputError(f"the moves to play must be text, not {moves!r}")
    text = moves if isinstance(moves, str) else " ".join(moves)
    for index, written in enumerate(_DECORATION.sub(" ", text).split()):
        spelled = written.translate(_SPELLINGS)
        if not _MOVE.fullmatch(spelled):
            raise InputError(f"{written!r} is not a move: write Sb8, Nd7-b8 or d7b8")
        if 0 < index < series and _goes_on_with(board, spelled):
            continue
        try:
            board.push_san(spelled)
        except ValueError as error:
            fault = "ambiguous" if isinstance(error, AmbiguousMoveError) else "illegal"
            raise InputError(f"{written} is {fault} in {board.fen()!r}") from None


def _goes_on_with(board: "chess.Board", san: str) -> bool:
    """Plays it as one more move by the side that has just moved, if that is legal."""
    if board.is_check() or board.turn == board.root().turn:
        return False
    board.push_uci("0000")
    try:
        board.push_san(san)
    except ValueError:
        board.pop()
        return False
    return True


@dataclass(frozen=True)
class Moves(PositionProblem):
    """Count the sequences of `depth` legal moves from the FEN `position`, which may lack kings."""

    family: ClassVar[str] = "moves"
    always_lists: ClassVar[bool] = True
    position: str
    depth: int = 1

    def __post_init__(self) -> None:
        make_plain(self)
        self.diagram()
        require_range("the depth", self.depth, 1, MAX_DEPTH)
