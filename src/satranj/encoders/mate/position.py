"""A chess position whose every fact is a literal. In a concrete position all are constants."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import chess
from chess import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    PIECE_TYPES,
    QUEEN,
    ROOK,
    WHITE,
    Color,
    PieceType,
)

from satranj.logic.formula import FALSE, TRUE, Literal
from satranj.logic.gates import Gates

Direction = tuple[int, int]

STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
SLIDES: dict[PieceType, tuple[Direction, ...]] = {
    BISHOP: DIAGONAL,
    ROOK: STRAIGHT,
    QUEEN: STRAIGHT + DIAGONAL,
}
PROMOTIONS = (QUEEN, ROOK, BISHOP, KNIGHT)
_KNIGHT_LEAPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
Where = Mapping[int, Literal]
"""A literal per square. Squares that cannot be reached are left out: there it is false."""

Men = Mapping[PieceType, Where]

NOWHERE: Where = {}


def _ray(square: int, direction: Direction) -> tuple[int, ...]:
    file, rank = square % 8 + direction[0], square // 8 + direction[1]
    if file not in range(8) or rank not in range(8):
        return ()
    return (8 * rank + file, *_ray(8 * rank + file, direction))


def _steps(*directions: Direction) -> list[tuple[int, ...]]:
    return [sum((_ray(square, way)[:1] for way in directions), ()) for square in range(64)]


RAYS = {way: [_ray(square, way) for square in range(64)] for way in STRAIGHT + DIAGONAL}
LEAPS: dict[PieceType, list[tuple[int, ...]]] = {
    KNIGHT: _steps(*_KNIGHT_LEAPS),
    KING: _steps(*STRAIGHT, *DIAGONAL),
}
PAWN_CAPTURES = {WHITE: _steps((-1, 1), (1, 1)), BLACK: _steps((-1, -1), (1, -1))}
PAWN_REACH = {
    WHITE: _steps((0, 1), (0, 2), (-1, 1), (1, 1)),
    BLACK: _steps((0, -1), (0, -2), (-1, -1), (1, -1)),
}
FORWARD = {WHITE: 8, BLACK: -8}
PAWN_HOME = {WHITE: range(8, 16), BLACK: range(48, 56)}
LAST_RANK = {WHITE: range(56, 64), BLACK: range(8)}


@cache
def routes(piece: PieceType, origin: int) -> dict[int, tuple[int, ...]]:
    """Each target of a piece other than a pawn, with the squares that it passes on the way."""
    if piece in LEAPS:
        return dict.fromkeys(LEAPS[piece][origin], ())
    rays = (RAYS[direction][origin] for direction in SLIDES[piece])
    return {target: ray[:steps] for ray in rays for steps, target in enumerate(ray)}


class Castling(NamedTuple):
    king: int
    king_target: int
    rook: int
    rook_target: int

    @property
    def between(self) -> range:
        return range(min(self.king, self.rook) + 1, max(self.king, self.rook))

    @property
    def king_path(self) -> tuple[int, int, int]:
        return self.king, self.rook_target, self.king_target


CASTLINGS: dict[Color, tuple[Castling, Castling]] = {
    WHITE: (Castling(4, 6, 7, 5), Castling(4, 2, 0, 3)),
    BLACK: (Castling(60, 62, 63, 61), Castling(60, 58, 56, 59)),
}


class Move(NamedTuple):
    piece: PieceType
    origin: int
    target: int
    promotion: PieceType | None = None
    en_passant: bool = False

    @classmethod
    def of(cls, board: chess.Board, move: chess.Move) -> "Move":
        piece = board.piece_type_at(move.from_square)
        assert piece
        return cls(
            piece, move.from_square, move.to_square, move.promotion, board.is_en_passant(move)
        )

    def uci(self) -> str:
        return chess.Move(self.origin, self.target, self.promotion).uci()


class Change(NamedTuple):
    """What a move does to the board, square by square."""

    leaves: Where
    lands: Mapping[PieceType, Where]
    arrives: Where
    """Any piece lands here."""
    captures: Where
    """An enemy piece here, if there is one, is taken."""
    skips: Where
    """A pawn's double step passes over this square."""


@dataclass(frozen=True, eq=False)
class Position:
    turn: Color
    men: Mapping[Color, Men]
    held: Mapping[Color, Where]
    occupied: Where
    castling: Mapping[Castling, Literal]
    en_passant: Where

    @classmethod
    def of(cls, board: chess.Board) -> "Position":
        def where(squares: chess.Bitboard) -> Where:
            return dict.fromkeys(chess.scan_forward(squares), TRUE)

        return cls(
            turn=board.turn,
            men={
                colour: {piece: where(board.pieces_mask(piece, colour)) for piece in PIECE_TYPES}
                for colour in chess.COLORS
            },
            held={colour: where(board.occupied_co[colour]) for colour in chess.COLORS},
            occupied=where(board.occupied),
            castling={
                castling: TRUE
                for castling in CASTLINGS[chess.WHITE] + CASTLINGS[chess.BLACK]
                if board.castling_rights >> castling.rook & 1
            },
            en_passant=NOWHERE if board.ep_square is None else {board.ep_square: TRUE},
        )

    def identity(self) -> Hashable:
        """Equal for concrete positions that are the same."""
        men = (frozenset(where) for colour in chess.COLORS for where in self.men[colour].values())
        return self.turn, frozenset(self.castling), frozenset(self.en_passant), *men

    def empty(self, square: int) -> Literal:
        return -self.occupied.get(square, FALSE)

    def after_pass(self) -> "Position":
        return replace(self, turn=not self.turn, en_passant=NOWHERE)

    def after_move(self, gates: Gates, move: Move) -> "Position":
        """The position if `move` is legal here. Otherwise it means nothing."""
        return self.after(gates, self.change_by(move))

    def change_by(self, move: Move) -> Change:
        leaves = {move.origin: TRUE}
        lands = {move.promotion or move.piece: {move.target: TRUE}}
        arrives = {move.target: TRUE}
        behind = move.target - FORWARD[self.turn]
        for castling in CASTLINGS[self.turn]:
            if move[:3] == (KING, castling.king, castling.king_target):
                leaves[castling.rook] = arrives[castling.rook_target] = TRUE
                lands[ROOK] = {castling.rook_target: TRUE}
        double_step = move.piece == PAWN and behind - FORWARD[self.turn] == move.origin
        captures = {behind if move.en_passant else move.target: TRUE}
        skips = {behind: TRUE} if double_step else NOWHERE
        return Change(leaves, lands, arrives, captures, skips)

    def after(self, gates: Gates, change: Change) -> "Position":
        """The frame axioms: a piece stays where it is unless it leaves or is captured."""
        mover, other = self.turn, not self.turn
        own = {
            piece: _frame(gates, where, change.leaves, change.lands.get(piece, NOWHERE))
            for piece, where in self.men[mover].items()
        }
        enemy = {
            piece: _frame(gates, where, change.captures) for piece, where in self.men[other].items()
        }
        held = {
            mover: _frame(gates, self.held[mover], change.leaves, change.arrives),
            other: _frame(gates, self.held[other], change.captures),
        }
        return Position(
            turn=other,
            men={mover: own, other: enemy},
            held=held,
            occupied=union(gates, held[mover], held[other]),
            castling=self._rights_kept(gates, change),
            en_passant=self._capturable(change.skips, enemy[PAWN]),
        )

    def _rights_kept(self, gates: Gates, change: Change) -> dict[Castling, Literal]:
        kept = {}
        for castling, right in self.castling.items():
            upsets = (
                where.get(square, FALSE)
                for where in (change.leaves, change.captures)
                for square in (castling.king, castling.rook)
            )
            lost = gates.any_of((-right, *upsets))
            if lost != TRUE:
                kept[castling] = -lost
        return kept

    def _capturable(self, skips: Where, enemy_pawns: Where) -> Where:
        """Without a pawn beside it a double step leaves no trace, so transpositions match."""
        return {
            square: skipped
            for square, skipped in skips.items()
            if any(origin in enemy_pawns for origin in PAWN_CAPTURES[self.turn][square])
        }


def union(gates: Gates, one: Where, other: Where) -> Where:
    merged = {**one, **other}
    for square in sorted(one.keys() & other.keys()):
        merged[square] = gates.either(one[square], other[square])
    return merged


def whichever(gates: Gates, changes: Sequence[tuple[Literal, Change]]) -> Change:
    """Each change takes effect if its literal is true."""

    def merged(wheres: Iterable[Where]) -> Where:
        causes = defaultdict(list)
        for (played, _), where in zip(changes, wheres, strict=True):
            for square, there in where.items():
                causes[square].append(gates.both(played, there))
        found = ((square, gates.any_of(literals)) for square, literals in causes.items())
        return {square: literal for square, literal in found if literal != FALSE}

    each = [change for _, change in changes]
    return Change(
        leaves=merged(change.leaves for change in each),
        lands={
            piece: merged(change.lands.get(piece, NOWHERE) for change in each)
            for piece in PIECE_TYPES
        },
        arrives=merged(change.arrives for change in each),
        captures=merged(change.captures for change in each),
        skips=merged(change.skips for change in each),
    )


def sweep(gates: Gates, sliders: Where, direction: Direction, occupied: Where) -> Where:
    """A slider reaches a square if it is on the one before, or reached it and found it empty."""
    reaches: dict[int, Literal] = {}
    rays = RAYS[direction]
    # Rearmost first, so that one pass along a line serves every origin on it.
    for origin in sorted(sliders, key=lambda square: -len(rays[square])):
        if origin in reaches:
            continue
        square, passing = origin, FALSE
        for onward in rays[origin]:
            if square in occupied:
                passing = gates.or_both(sliders.get(square, FALSE), -occupied[square], passing)
                if passing == FALSE:
                    break
            reaches[onward] = passing
            square = onward
    return reaches


def _frame(gates: Gates, before: Where, goes: Where, comes: Where = NOWHERE) -> Where:
    if not comes and before.keys().isdisjoint(goes):
        return before
    after = {**before, **comes}
    for square, was in before.items():
        if square in goes or square in comes:
            now = gates.or_both(comes.get(square, FALSE), was, -goes.get(square, FALSE))
            if now == FALSE:
                del after[square]
            else:
                after[square] = now
    return after
