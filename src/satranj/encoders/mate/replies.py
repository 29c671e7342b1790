"""The legal replies to an attacking move, with one literal for each.

A step of the king is known by its target, and a slide by its target and direction. Neither names
its origin, so there are a few hundred literals where pairs of squares would need thousands.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from chess import KING, KNIGHT, PAWN, PieceType

from satranj.encoders.mate.moves import pawn_targets
from satranj.encoders.mate.pins import Fire, Pins, opposite, pawn_direction
from satranj.encoders.mate.position import (
    CASTLINGS,
    FORWARD,
    LAST_RANK,
    LEAPS,
    PAWN_CAPTURES,
    PROMOTIONS,
    SLIDES,
    Change,
    Direction,
    Move,
    Position,
    Where,
    sweep,
    whichever,
)
from satranj.logic.formula import FALSE, TRUE, Literal
from satranj.logic.gates import Gates


class Step(NamedTuple):
    target: int


class Slide(NamedTuple):
    piece: PieceType
    way: Direction
    target: int


Reply = Step | Slide | Move


class Replies:
    """The position must follow a legal move, which leaves en passant few ways to be illegal."""

    def __init__(self, gates: Gates, position: Position) -> None:
        self._gates, self._position = gates, position
        self._men, self._own = position.men[position.turn], position.held[position.turn]
        gates.formula.rule("check")
        self._fire = Fire(gates, position)
        self.in_check = self._fire.on_any(self._men[KING])
        gates.formula.rule("legal defences")
        kinds = self._steps, self._castles, self._pawn_moves, self._leaps, self._slides
        found = ((reply, gates.all_of(ifs)) for kind in kinds for reply, ifs in kind())
        self.legal: dict[Reply, Literal] = {reply: when for reply, when in found if when != FALSE}

    @cached_property
    def _pins(self) -> Pins:
        """A lone king needs none."""
        return Pins(self._gates, self._position, self._fire)

    def change(self, played: Mapping[Reply, Literal]) -> Change:
        """By the one that is true, if any is."""
        steps: dict[int, Literal] = {}
        slides: dict[tuple[PieceType, Direction], dict[int, Literal]] = defaultdict(dict)
        changes = []
        for reply, literal in played.items():
            if isinstance(reply, Step):
                steps[reply.target] = literal
            elif isinstance(reply, Slide):
                slides[reply.piece, reply.way][reply.target] = literal
            else:
                changes.append((literal, self._position.change_by(reply)))
        gates, king_steps = self._gates, self._gates.any_of(steps.values())
        leaves = {at: gates.both(king, king_steps) for at, king in self._men[KING].items()}
        changes.append((TRUE, Change(leaves, {KING: steps}, steps, steps, {})))
        for (piece, way), targets in slides.items():
            origins = self._origins(piece, way, targets)
            changes.append((TRUE, Change(origins, {piece: targets}, targets, targets, {})))
        return whichever(gates, changes)

    def _origins(self, piece: PieceType, way: Direction, targets: Where) -> Where:
        """A slide begins at the first man that its target sees, looking back."""
        occupied = {**dict.fromkeys(targets, FALSE), **self._position.occupied}
        seen = sweep(self._gates, targets, opposite(way), occupied)
        there = self._men[piece]
        return {at: self._gates.both(there[at], seen[at]) for at in there if at in seen}

    def _steps(self) -> Iterator[tuple[Reply, list[Literal]]]:
        kings = self._men[KING]
        for target in sorted({target for origin in kings for target in LEAPS[KING][origin]}):
            is_beside = self._gates.any_of(kings.get(at, FALSE) for at in LEAPS[KING][target])
            is_safe = -self._fire.on(target)
            yield Step(target), [is_beside, -self._own.get(target, FALSE), is_safe]

    def _castles(self) -> Iterator[tuple[Reply, list[Literal]]]:
        position = self._position
        for side in CASTLINGS[position.turn]:
            if right := position.castling.get(side):
                is_safe = [-self._fire.on(square) for square in side.king_path]
                conditions = [right, *map(position.empty, side.between), *is_safe]
                yield Move(KING, side.king, side.king_target), conditions

    def _pawn_moves(self) -> Iterator[tuple[Reply, list[Literal]]]:
        position, turn = self._position, self._position.turn
        for origin, pawn in self._men[PAWN].items():
            for target, is_open in pawn_targets(self._gates, position, origin):
                is_free = self._is_free(origin, pawn_direction(origin, target))
                conditions = [pawn, is_open, is_free, self._meets_any_check(target)]
                for promotion in PROMOTIONS if target in LAST_RANK[turn] else (None,):
                    yield Move(PAWN, origin, target, promotion), conditions
            for target in PAWN_CAPTURES[turn][origin]:
                if right := position.en_passant.get(target):
                    capture = Move(PAWN, origin, target, en_passant=True)
                    yield capture, [pawn, right, *self._is_safe_en_passant(origin, target)]

    def _is_safe_en_passant(self, origin: int, target: int) -> list[Literal]:
        """A double step neither stops on a diagonal of check nor passes over one."""
        victim = target - FORWARD[self._position.turn]
        return [
            self._is_free(origin, pawn_direction(origin, target)),
            self._meets_any_check(victim),
            *(-pin for pin in self._pins.on_neighbours(origin, victim)),
        ]

    def _leaps(self) -> Iterator[tuple[Reply, list[Literal]]]:
        for origin, knight in self._men[KNIGHT].items():
            is_free = self._gates.both(knight, self._is_free(origin))
            for target in LEAPS[KNIGHT][origin]:
                yield Move(KNIGHT, origin, target), [is_free, self._may_land(target)]

    def _slides(self) -> Iterator[tuple[Reply, list[Literal]]]:
        gates, occupied = self._gates, self._position.occupied
        for piece, directions in SLIDES.items():
            for way in directions:
                where = self._men[piece].items()
                free = {at: gates.both(there, self._is_free(at, way)) for at, there in where}
                for target, reaches in sweep(gates, free, way, occupied).items():
                    yield Slide(piece, way, target), [reaches, self._may_land(target)]

    def _is_free(self, square: int, moving: Direction = (0, 0)) -> Literal:
        return -self._pins.holds(square, moving)

    def _may_land(self, square: int) -> Literal:
        return self._gates.both(-self._own.get(square, FALSE), self._meets_any_check(square))

    def _meets_any_check(self, square: int) -> Literal:
        on_line = self._pins.on_checking_line(square)
        return self._gates.or_both(-self.in_check, on_line, -self._pins.is_double_check)
