"""Attacks, checks and pins against the side to move, wherever its king may stand.

Testing every reply costs clauses for each move and each of the king's squares. Here lines are swept
once: outward from the king, and inward from the enemy's sliders. Where two sweeps meet there is a
square between king and checker, or a pinned piece.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from chess import BISHOP, KING, PAWN, QUEEN, ROOK, Color

from satranj.encoders.mate.position import (
    DIAGONAL,
    LEAPS,
    NOWHERE,
    PAWN_CAPTURES,
    STRAIGHT,
    Direction,
    Men,
    Position,
    Where,
    sweep,
    union,
)
from satranj.logic.formula import FALSE, Literal
from satranj.logic.gates import Gates

DIRECTIONS = STRAIGHT + DIAGONAL


class Fire:
    """The squares that the enemy attacks."""

    def __init__(self, gates: Gates, position: Position) -> None:
        self._gates = gates
        king, occupied = position.men[position.turn][KING], position.occupied
        # The king hides nothing from a slider: it cannot step back along the line.
        others = {at: gates.both(there, -king.get(at, FALSE)) for at, there in occupied.items()}
        enemy = position.men[not position.turn]
        self.sliders = {way: sliders(gates, enemy, way) for way in DIRECTIONS}
        self.along = {way: sweep(gates, self.sliders[way], way, others) for way in DIRECTIONS}
        self._leapers = defaultdict(list)
        for _, target, there in leaps(position, not position.turn):
            self._leapers[target].append(there)

    def on(self, square: int) -> Literal:
        by_sliders = (fire.get(square, FALSE) for fire in self.along.values())
        return self._gates.any_of((*self._leapers[square], *by_sliders))

    def on_any(self, men: Where) -> Literal:
        return self._gates.any_of(self._gates.both(men[square], self.on(square)) for square in men)


class Pins:
    """What binds the king's own men: the pins on them, and the checks that they must meet."""

    def __init__(self, gates: Gates, position: Position, fire: Fire) -> None:
        self._gates, self._position, self._fire = gates, position, fire
        self._sight: dict[Direction, Where] = dict.fromkeys(DIRECTIONS, NOWHERE)
        self._crossfire: dict[Direction, Where] = dict.fromkeys(DIRECTIONS, NOWHERE)
        """By direction from the king: the squares in its sight that a slider beyond also sees."""
        king, checks = position.men[position.turn][KING], defaultdict(list)
        for way in filter(fire.sliders.get, DIRECTIONS):
            sight = self._sight[way] = sweep(gates, king, way, position.occupied)
            inward = fire.along[opposite(way)]
            self._crossfire[way] = {
                at: gates.both(seen, inward[at]) for at, seen in sight.items() if at in inward
            }
            for square in sorted(sight.keys() & fire.sliders[way].keys()):
                checks[square].append(gates.both(sight[square], fire.sliders[way][square]))
        for origin, target, there in leaps(position, not position.turn):
            if target in king:
                checks[origin].append(gates.both(there, king[target]))
        self.checkers = {square: gates.any_of(checks[square]) for square in sorted(checks)}

    @cached_property
    def is_double_check(self) -> Literal:
        return self._gates.count(self.checkers.values(), 2)[2]

    def on_checking_line(self, square: int) -> Literal:
        """It holds a checker, or lies between one and the king."""
        gates = self._gates
        is_between = gates.both(self._position.empty(square), self.holds(square))
        return gates.either(self.checkers.get(square, FALSE), is_between)

    def checking_line(self) -> Where:
        between = sorted(set().union(*self._crossfire.values()))
        return self.checkers | {square: self.on_checking_line(square) for square in between}

    def on(self, square: int, moving: Direction = (0, 0)) -> list[Literal]:
        """A piece on the square is pinned, other than along `moving`, if one of these is true."""
        along = moving, opposite(moving)
        crossfire = self._crossfire.items()
        return [where[square] for way, where in crossfire if square in where and way not in along]

    def holds(self, square: int, moving: Direction = (0, 0)) -> Literal:
        """The same, as one literal."""
        return self._gates.any_of(self.on(square, moving))

    def on_neighbours(self, one: int, other: int) -> list[Literal]:
        """Two men side by side are all that shields the king along their rank."""
        left, right = sorted((one, other))
        return [
            self._gates.both(
                self._sight[way].get(near, FALSE), self._fire.along[opposite(way)].get(far, FALSE)
            )
            for way, near, far in (((1, 0), left, right), ((-1, 0), right, left))
        ]


def opposite(way: Direction) -> Direction:
    return -way[0], -way[1]


def pawn_direction(origin: int, target: int) -> Direction:
    return target % 8 - origin % 8, 1 if target > origin else -1


def sliders(gates: Gates, men: Men, way: Direction) -> Where:
    return union(gates, men[ROOK if way in STRAIGHT else BISHOP], men[QUEEN])


def leaps(position: Position, colour: Color) -> Iterator[tuple[int, int, Literal]]:
    """Each attack of a knight, king or pawn: from where, on which square, and if it is there."""
    for piece, targets in {**LEAPS, PAWN: PAWN_CAPTURES[colour]}.items():
        for origin, there in position.men[colour][piece].items():
            for target in targets[origin]:
                yield origin, target, there
