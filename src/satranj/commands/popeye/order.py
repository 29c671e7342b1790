"""The order in which Popeye tries and prints moves."""

from collections.abc import Iterable

import chess

_AROUND = ((-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (-1, 0), (0, 1), (1, 0))
_LEAPS = ((-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1))
_PROMOTIONS = (None, chess.QUEEN, chess.KNIGHT, chess.ROOK, chess.BISHOP)


def in_order(board: chess.Board, moves: Iterable[str], are_mates: bool = False) -> list[str]:
    """Mates come from a generator of their own, which takes the men from h8 to a1."""
    ordered = sorted(moves, key=lambda move: place_of(board, move))
    if are_mates:
        ordered.sort(key=lambda move: -chess.parse_square(move[:2]))
    return ordered


def numbered(board: chess.Board) -> dict[str, int]:
    """The legal moves. Popeye's numbers also count those that would leave the king in check."""
    moves = in_order(board, (move.uci() for move in board.pseudo_legal_moves))
    legal = {move.uci() for move in board.legal_moves}
    return {move: number for number, move in enumerate(moves, 1) if move in legal}


def place_of(board: chess.Board, uci: str) -> tuple[int, ...]:
    """Men from a1 to h8; and for each man, one direction after another, the longest move first."""
    move = chess.Move.from_uci(uci)
    across = chess.square_file(move.to_square) - chess.square_file(move.from_square)
    up = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    length = max(abs(across), abs(up))
    match board.piece_type_at(move.from_square):
        case chess.PAWN:
            way = (0, 1, -1).index(across)
        case chess.KNIGHT:
            way = _LEAPS.index((across, up))
        case chess.KING if length == 2:
            way = -2 if across < 0 else -1
        case _:
            way = _AROUND.index((across // length, up // length))
    return move.from_square, way, -length, _PROMOTIONS.index(move.promotion)
