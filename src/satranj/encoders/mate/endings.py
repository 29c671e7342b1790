"""Checkmate and stalemate, wherever the king may stand.

Listing every reply costs clauses for each move and each of the king's squares. Here lines are swept
once: outward from the king, and inward from the enemy's sliders. Where two sweeps meet there is a
square between king and checker, or a pinned piece.
"""

from collections import defaultdict
from collections.abc import Iterator

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from satranj.encoders.mate.moves import Rules, pawn_targets
from satranj.encoders.mate.position import (
    DIAGONAL,
    LEAPS,
    PAWN_CAPTURES,
    RAYS,
    STRAIGHT,
    Direction,
    Men,
    Move,
    Position,
    Where,
    sweep,
    union,
)
from satranj.logic.formula import FALSE, Literal
from satranj.logic.gates import Gates

_DIRECTIONS = STRAIGHT + DIAGONAL


def require_ending(gates: Gates, position: Position, mates: bool, active: Literal) -> None:
    """If `active`, the side to move is mated, or else stalemated."""
    gates.formula.rule("checkmate" if mates else "stalemate")
    ending = _Ending(gates, position, active)
    if mates:
        ending.require(*ending.checkers.values())
        if not any(checker != FALSE for checker in ending.checkers.values()):
            return
        ending.nothing_parries()
    else:
        for checker in ending.checkers.values():
            ending.require(-checker)
        ending.nothing_else_moves()
    ending.king_cannot_step()
    ending.nothing_takes_en_passant()


class _Ending:
    def __init__(self, gates: Gates, position: Position, active: Literal) -> None:
        self._gates = gates
        self._position = position
        self._active = active
        self._men, self._enemy = position.men[position.turn], position.men[not position.turn]
        self._own = position.held[position.turn]
        king, occupied = self._men[KING], position.occupied
        # The king hides nothing from a slider: it cannot step back along the line.
        others = {at: gates.both(there, -king.get(at, FALSE)) for at, there in occupied.items()}
        sliders = {way: self._sliders(self._enemy, way) for way in _DIRECTIONS}
        self._fire = {way: sweep(gates, sliders[way], way, others) for way in _DIRECTIONS}
        self._crossfire: dict[Direction, Where] = {}
        """By direction from the king: the squares in its sight that a slider beyond also sees."""
        checks = defaultdict(list)
        for way in _DIRECTIONS:
            if not sliders[way]:
                self._crossfire[way] = {}
                continue
            sight, inward = sweep(gates, king, way, occupied), self._fire[-way[0], -way[1]]
            self._crossfire[way] = {
                at: gates.both(seen, inward[at]) for at, seen in sight.items() if at in inward
            }
            for square in sorted(sight.keys() & sliders[way].keys()):
                checks[square].append(gates.both(sight[square], sliders[way][square]))
        for origin, target, there in self._enemy_leaps():
            if target in king:
                checks[origin].append(gates.both(there, king[target]))
        self.checkers = {square: gates.any_of(checks[square]) for square in sorted(checks)}

    def require(self, *alternatives: Literal) -> None:
        self._gates.formula.clause((-self._active, *alternatives))

    def king_cannot_step(self) -> None:
        """If it could castle, it could also step."""
        attacks = defaultdict(list)
        for _, target, there in self._enemy_leaps():
            attacks[target].append(there)
        for origin, king in self._men[KING].items():
            for target in LEAPS[KING][origin]:
                by_sliders = (fire.get(target, FALSE) for fire in self._fire.values())
                is_closed = self._gates.any_of((*attacks[target], *by_sliders))
                self.require(-king, self._own.get(target, FALSE), is_closed)

    def nothing_parries(self) -> None:
        """Only an unpinned piece can, against one checker, by taking it or stepping between."""
        gates = self._gates
        is_double = gates.count(self.checkers.values(), 2)[2]
        on_line = dict(self.checkers)
        for square in sorted(set().union(*self._crossfire.values())):
            between = gates.both(self._position.empty(square), gates.any_of(self._pins(square)))
            on_line[square] = gates.either(on_line.get(square, FALSE), between)
        free = {
            piece: {
                at: gates.both(there, -gates.any_of(self._pins(at))) for at, there in where.items()
            }
            for piece, where in self._men.items()
            if piece != KING
        }
        for target, arrives in self._arrivals(free):
            self.require(is_double, -on_line.get(target, FALSE), -arrives)

    def nothing_else_moves(self) -> None:
        """A piece that can move at all can make its shortest move. A pin leaves it one line."""
        for origin, knight in self._men[KNIGHT].items():
            for target in LEAPS[KNIGHT][origin]:
                self.require(-knight, self._own.get(target, FALSE), *self._pins(origin))
        for way in _DIRECTIONS:
            for origin, slider in self._sliders(self._men, way).items():
                for target in RAYS[way][origin][:1]:
                    self.require(-slider, self._own.get(target, FALSE), *self._pins(origin, way))
        for origin, pawn in self._men[PAWN].items():
            for target, is_open in pawn_targets(self._gates, self._position, origin):
                way = target % 8 - origin % 8, 1 if target > origin else -1
                self.require(-pawn, -is_open, *self._pins(origin, way))

    def nothing_takes_en_passant(self) -> None:
        """It takes two pawns off their lines, which no pin describes."""
        position = self._position
        for target in position.en_passant:
            rules = Rules(self._gates, position)
            for origin in PAWN_CAPTURES[not position.turn][target]:
                capture = Move(PAWN, origin, target, en_passant=True)
                self.require(*(-condition for condition in rules.conditions(capture)))

    def _sliders(self, men: Men, way: Direction) -> Where:
        return union(self._gates, men[ROOK if way in STRAIGHT else BISHOP], men[QUEEN])

    def _enemy_leaps(self) -> Iterator[tuple[int, int, Literal]]:
        leaps = {**LEAPS, PAWN: PAWN_CAPTURES[not self._position.turn]}
        for piece, targets in leaps.items():
            for origin, there in self._enemy[piece].items():
                for target in targets[origin]:
                    yield origin, target, there

    def _pins(self, square: int, moving: Direction = (0, 0)) -> list[Literal]:
        """A piece on the square is pinned, other than along `moving`, if one of these is true."""
        along = moving, (-moving[0], -moving[1])
        crossfire = self._crossfire.items()
        return [where[square] for way, where in crossfire if square in where and way not in along]

    def _arrivals(self, men: Men) -> Iterator[tuple[int, Literal]]:
        gates, position = self._gates, self._position
        for origin, knight in men[KNIGHT].items():
            yield from ((target, knight) for target in LEAPS[KNIGHT][origin])
        for way in _DIRECTIONS:
            yield from sweep(gates, self._sliders(men, way), way, position.occupied).items()
        for origin, pawn in men[PAWN].items():
            for target, is_open in pawn_targets(gates, position, origin):
                yield target, gates.both(pawn, is_open)
