"""Checkmate and stalemate, wherever the king may stand."""

from collections.abc import Iterator

from chess import KING, KNIGHT, PAWN

from satranj.encoders.mate.moves import Rules, pawn_targets
from satranj.encoders.mate.pins import DIRECTIONS, Fire, Pins, pawn_direction, sliders
from satranj.encoders.mate.position import LEAPS, PAWN_CAPTURES, RAYS, Men, Move, Position, sweep
from satranj.logic.formula import FALSE, Literal
from satranj.logic.gates import Gates


def require_ending(gates: Gates, position: Position, mates: bool, active: Literal) -> None:
    """If `active`, the side to move is mated, or else stalemated."""
    gates.formula.rule("checkmate" if mates else "stalemate")
    ending = _Ending(gates, position, active)
    checkers = ending.pins.checkers.values()
    if mates:
        ending.require(*checkers)
        if not any(checker != FALSE for checker in checkers):
            return
        ending.nothing_parries()
    else:
        for checker in checkers:
            ending.require(-checker)
        ending.nothing_else_moves()
    ending.king_cannot_step()
    ending.nothing_takes_en_passant()


class _Ending:
    def __init__(self, gates: Gates, position: Position, active: Literal) -> None:
        self._gates = gates
        self._position = position
        self._active = active
        self._men, self._own = position.men[position.turn], position.held[position.turn]
        self._fire = Fire(gates, position)
        self.pins = Pins(gates, position, self._fire)

    def require(self, *alternatives: Literal) -> None:
        self._gates.formula.clause((-self._active, *alternatives))

    def king_cannot_step(self) -> None:
        """If it could castle, it could also step."""
        for origin, king in self._men[KING].items():
            for target in LEAPS[KING][origin]:
                self.require(-king, self._own.get(target, FALSE), self._fire.on(target))

    def nothing_parries(self) -> None:
        """Only an unpinned piece can, against one checker, by taking it or stepping between."""
        gates, pins = self._gates, self.pins
        is_double, on_line = pins.is_double_check, pins.checking_line()
        free = {
            piece: {at: gates.both(there, -pins.holds(at)) for at, there in where.items()}
            for piece, where in self._men.items()
            if piece != KING
        }
        for target, arrives in self._arrivals(free):
            self.require(is_double, -on_line.get(target, FALSE), -arrives)

    def nothing_else_moves(self) -> None:
        """A piece that can move at all can make its shortest move. A pin leaves it one line."""
        own, pins = self._own, self.pins
        for origin, knight in self._men[KNIGHT].items():
            for target in LEAPS[KNIGHT][origin]:
                self.require(-knight, own.get(target, FALSE), *pins.on(origin))
        for way in DIRECTIONS:
            for origin, slider in sliders(self._gates, self._men, way).items():
                for target in RAYS[way][origin][:1]:
                    self.require(-slider, own.get(target, FALSE), *pins.on(origin, way))
        for origin, pawn in self._men[PAWN].items():
            for target, is_open in pawn_targets(self._gates, self._position, origin):
                self.require(-pawn, -is_open, *pins.on(origin, pawn_direction(origin, target)))

    def nothing_takes_en_passant(self) -> None:
        """It takes two pawns off their lines, which no pin describes."""
        position = self._position
        for target in position.en_passant:
            rules = Rules(self._gates, position)
            for origin in PAWN_CAPTURES[not position.turn][target]:
                capture = Move(PAWN, origin, target, en_passant=True)
                self.require(*(-condition for condition in rules.conditions(capture)))

    def _arrivals(self, men: Men) -> Iterator[tuple[int, Literal]]:
        gates, position = self._gates, self._position
        for origin, knight in men[KNIGHT].items():
            yield from ((target, knight) for target in LEAPS[KNIGHT][origin])
        for way in DIRECTIONS:
            yield from sweep(gates, sliders(gates, men, way), way, position.occupied).items()
        for origin, pawn in men[PAWN].items():
            for target, is_open in pawn_targets(gates, position, origin):
                yield target, gates.both(pawn, is_open)
