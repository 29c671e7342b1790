"""Versions of a composition: its diagram with one small change."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import chess

_ADDED = [chess.Piece.from_symbol(symbol) for symbol in "PNBRQpnbrq"]
_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_AT_THE_START = {chess.KNIGHT: 2, chess.ROOK: 2, chess.QUEEN: 1}


class Version(NamedTuple):
    position: str
    change: str
    """As a twin's is written, such as +bPh6 or wRg7-->g8."""
    key: str
    """The intended one, which goes with its man if that is moved."""
    moved: tuple[tuple[int, int], ...] = ()
    """The old and the new square of each man that is moved."""
    offset: int = 0
    """By which every square is shifted."""

    def counterpart(self, uci: str) -> str:
        """The move of this version that stands for one in the diagram, or else a pass."""
        move = chess.Move.from_uci(uci)
        origin = dict(self.moved).get(move.from_square, move.from_square + self.offset) % 64
        target = (move.to_square + self.offset) % 64
        if not move or origin == target:
            return chess.Move.null().uci()
        return chess.Move(origin, target, move.promotion).uci()


def versions_of(board: chess.Board, key: str) -> Iterator[Version]:
    """Those in which the key can be played, and that are no more illegal than the diagram."""
    allowed = _flaws(board)
    for changed, version in _changes(board):
        changed.castling_rights = changed.clean_castling_rights()
        if changed.status() & chess.STATUS_INVALID_EP_SQUARE:
            changed.ep_square = None
        move = version.counterpart(key)
        if chess.Move.from_uci(move) in changed.legal_moves and _flaws(changed) <= allowed:
            yield version._replace(position=changed.fen(en_passant="fen"), key=move)


def _changes(board: chess.Board) -> Iterator[tuple[chess.Board, Version]]:
    men, empty = board.piece_map(), chess.SquareSet(~board.occupied & chess.BB_ALL)

    def changed(squares: dict[int, chess.Piece | None]) -> chess.Board:
        copy = board.copy(stack=False)
        for square, piece in squares.items():
            copy.set_piece_at(square, piece)
        return copy

    for square, piece in men.items():
        if piece.piece_type != chess.KING:
            yield changed({square: None}), Version("", f"-{_name(piece, square)}", "")
            for other in (each for each in _ADDED if each != piece):
                change = f"{_name(piece, square)}-->{_name(other, square)}"
                yield changed({square: other}), Version("", change, "")
    for (origin, piece), target in product(men.items(), empty):
        change = f"{_name(piece, origin)}-->{chess.square_name(target)}"
        yield changed({origin: None, target: piece}), Version("", change, "", ((origin, target),))
    for piece, square in product(_ADDED, empty):
        yield changed({square: piece}), Version("", f"+{_name(piece, square)}", "")
    for across, up in product(
        _room(map(chess.square_file, men)), _room(map(chess.square_rank, men))
    ):
        if offset := across + 8 * up:
            corner = chess.square(max(-across, 0), max(-up, 0))
            change = f"shift {chess.square_name(corner)} ==> {chess.square_name(corner + offset)}"
            shifted = dict.fromkeys(men) | {square + offset: piece for square, piece in men.items()}
            yield changed(shifted), Version("", change, "", offset=offset)


def _room(lines: Iterator[int]) -> range:
    taken = list(lines)
    return range(-min(taken), 8 - max(taken))


def _name(piece: chess.Piece, square: int) -> str:
    letter = piece.symbol().upper().replace("N", "S")
    return f"{'w' if piece.color else 'b'}{letter}{chess.square_name(square)}"


def economy(position: str) -> tuple[int, int]:
    """The number of men, and then their worth in pawns."""
    men = chess.Board(position).piece_map().values()
    return len(men), sum(_WORTH.get(piece.piece_type, 0) for piece in men)


def _flaws(board: chess.Board) -> set[object]:
    """The plain reasons for which no game could lead to the position."""
    status = board.status()
    flaws: set[object] = {flaw for flaw in chess.Status if flaw & status}
    for colour in chess.COLORS:
        pawns = board.pieces(chess.PAWN, colour)
        taken = 16 - board.occupied_co[not colour].bit_count()
        rules = {
            "promotions": _promoted(board, colour) + len(pawns) > 8,
            "captures": _fewest_captures(pawns, colour) > taken,
            "bishop": _has_walled_in_bishop(board, colour),
        }
        flaws |= {(rule, colour) for rule, is_broken in rules.items() if is_broken}
    return flaws


def _promoted(board: chess.Board, colour: chess.Color) -> int:
    bishops = board.pieces(chess.BISHOP, colour)
    surplus = [
        len(bishops & shade) - 1 for shade in (chess.BB_LIGHT_SQUARES, chess.BB_DARK_SQUARES)
    ]
    surplus += (len(board.pieces(piece, colour)) - usual for piece, usual in _AT_THE_START.items())
    return sum(max(each, 0) for each in surplus)


def _fewest_captures(pawns: chess.SquareSet, colour: chess.Color) -> int:
    """Each pawn comes from a file of its own, and takes a man for each file that it crosses."""
    fewest = {0: 0}
    for square in pawns:
        file, rank = chess.square_file(square), chess.square_rank(square)
        advance, following = rank - 1 if colour else 6 - rank, dict[int, int]()
        for (used, captures), home in product(fewest.items(), range(8)):
            if not used >> home & 1 and abs(home - file) <= advance:
                total = captures + abs(home - file)
                following[used | 1 << home] = min(total, following.get(used | 1 << home, total))
        fewest = following
    return min(fewest.values(), default=16)


def _has_walled_in_bishop(board: chess.Board, colour: chess.Color) -> bool:
    """On its first rank, away from home, behind pawns that have never moved."""
    rank = chess.BB_RANK_1 if colour else chess.BB_RANK_8
    away = board.pieces_mask(chess.BISHOP, colour) & rank & ~chess.BB_FILE_C & ~chess.BB_FILE_F
    pawns = board.pieces_mask(chess.PAWN, colour)
    return any(not chess.BB_PAWN_ATTACKS[colour][at] & ~pawns for at in chess.SquareSet(away))
