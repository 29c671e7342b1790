"""The concrete moves of a symbolic position, each with the conditions that make it legal."""

from collections.abc import Container, Iterable, Iterator, Set
from itertools import chain

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Color, PieceType

from satranj.encoders.mate.position import (
    CASTLINGS,
    FORWARD,
    LAST_RANK,
    LEAPS,
    PAWN_CAPTURES,
    PAWN_HOME,
    PAWN_REACH,
    PROMOTIONS,
    RAYS,
    SLIDES,
    Castling,
    Move,
    Position,
    Where,
    routes,
    union,
)
from satranj.logic.formula import FALSE, TRUE, Formula, Literal
from satranj.logic.gates import Gates

_Approach = tuple[tuple[int, ...], Where, Literal]
"""The squares outward from a target, who attacks from them, and whether anyone does now."""
Conditions = list[Literal]
"""A move is legal when all of these are true."""

_ANYWHERE = frozenset(range(64))
CONSTANTS = Gates(Formula())
"""Its formula stays empty."""


class Attacks:
    def __init__(self, gates: Gates, position: Position, by: Color) -> None:
        self._gates = gates
        self._occupied = position.occupied
        men = position.men[by]
        self._leapers = (
            (men[PAWN], PAWN_CAPTURES[not by]),
            (men[KNIGHT], LEAPS[KNIGHT]),
            (men[KING], LEAPS[KING]),
        )
        self._sliders = [(union(gates, men[piece], men[QUEEN]), piece) for piece in (ROOK, BISHOP)]
        self._known: dict[int, list[_Approach]] = {}

    def on(
        self, target: int, vacated: tuple[int, ...] = (), filled: int | None = None
    ) -> list[Literal]:
        """`target` is attacked if any of these is true, once a move has changed those squares."""
        changed = {*vacated, filled}
        return [
            attack if changed.isdisjoint(path) else self._along(path, attackers, vacated, filled)
            for path, attackers, attack in self._approaches(target)
        ]

    def lines_to(self, target: int) -> set[int]:
        """The squares from or over which `target` may be attacked."""
        approaches = self._approaches(target)
        return {square for path, _, attack in approaches if attack != FALSE for square in path}

    def _approaches(self, target: int) -> list[_Approach]:
        if target in self._known:
            return self._known[target]
        approaches: list[_Approach] = []
        for leapers, leaps in self._leapers:
            for origin in leaps[target]:
                if origin in leapers:
                    approaches.append(((origin,), leapers, leapers[origin]))
        for sliders, piece in self._sliders:
            if sliders.keys().isdisjoint(routes(piece, target)):
                continue
            for direction in SLIDES[piece]:
                if not sliders.keys().isdisjoint(path := RAYS[direction][target]):
                    while path[-1] not in sliders:
                        path = path[:-1]
                    approaches.append((path, sliders, self._along(path, sliders)))
        self._known[target] = approaches
        return approaches

    def _along(
        self,
        path: tuple[int, ...],
        attackers: Where,
        vacated: Container[int] = (),
        filled: int | None = None,
    ) -> Literal:
        occupied = self._occupied
        open_path = []
        for square in path:
            if square == filled:
                break
            if square in occupied and square not in vacated:
                open_path.append(square)
                if occupied[square] == TRUE:
                    break
        attack = FALSE
        for square in reversed(open_path):
            if attack == FALSE:
                attack = attackers.get(square, FALSE)
            else:
                attack = self._gates.or_both(
                    attackers.get(square, FALSE), -occupied[square], attack
                )
        return attack


class Rules:
    """What the side to move may do."""

    def __init__(self, gates: Gates, position: Position) -> None:
        self._gates = gates
        self._position = position
        self._men = position.men[position.turn]
        self._own = position.held[position.turn]
        self._enemy_attacks = Attacks(gates, position, by=not position.turn)

    def in_check(self) -> Literal:
        return -self._gates.all_of(self.king_is_safe())

    def king_is_safe(self, vacated: tuple[int, ...] = (), filled: int | None = None) -> Conditions:
        return [
            -self._gates.both(king, attack)
            for square, king in self._men[KING].items()
            for attack in self._enemy_attacks.on(square, vacated, filled)
        ]

    def may_castle(self, castling: Castling) -> Conditions:
        return [
            self._position.castling[castling],
            *map(self._position.empty, castling.between),
            *(
                -attack
                for square in castling.king_path
                for attack in self._enemy_attacks.on(square)
            ),
        ]

    def castlings(self) -> list[Castling]:
        return [side for side in CASTLINGS[self._position.turn] if side in self._position.castling]

    def moves(self) -> dict[Move, Conditions]:
        """Every move that can be legal here."""
        return dict(self._legal(self.unguarded_moves()))

    def unguarded_moves(self) -> Iterator[tuple[Move, Conditions]]:
        """As if only the king's own moves had to leave it safe."""
        for piece, where in self._men.items():
            for origin in where:
                yield from self._moves_of(piece, origin)

    def conditions(self, move: Move) -> Conditions:
        if move.origin not in self._men[move.piece]:
            return [FALSE]
        found = self._legal(self._moves_of(move.piece, move.origin, {move.target}))
        return dict(found).get(move, [FALSE])

    def king_steps(self) -> Iterator[tuple[Move, Conditions]]:
        for origin in self._men[KING]:
            yield from self._legal(self._king_steps(origin, _ANYWHERE))

    def parries(self) -> Iterator[tuple[Move, Conditions]]:
        """Every move that can be legal in check: the others neither capture nor block."""
        yield from self.king_steps()
        lines = set(self._position.en_passant)
        for king in self._men[KING]:
            lines |= self._enemy_attacks.lines_to(king)
        for piece, where in self._men.items():
            for origin in where if piece != KING else ():
                yield from self._legal(self._moves_of(piece, origin, lines))

    def _legal(self, moves: Iterable[tuple[Move, Conditions]]) -> Iterator[tuple[Move, Conditions]]:
        for move, conditions in moves:
            if move.piece != KING and FALSE not in conditions:
                vacated: tuple[int, ...] = (move.origin,)
                if move.en_passant:
                    vacated += (move.target - FORWARD[self._position.turn],)
                conditions += self.king_is_safe(vacated, move.target)
            if FALSE not in conditions:
                yield move, conditions

    def _not_own(self, square: int) -> Literal:
        return -self._own.get(square, FALSE)

    def _moves_of(
        self, piece: PieceType, origin: int, targets: Set[int] = _ANYWHERE
    ) -> Iterator[tuple[Move, Conditions]]:
        if piece == PAWN:
            return self._pawn_moves(origin, targets)
        if piece == KING:
            return chain(self._king_steps(origin, targets), self._castles(origin, targets))
        return self._piece_moves(piece, origin, targets)

    def _king_steps(self, origin: int, targets: Set[int]) -> Iterator[tuple[Move, Conditions]]:
        king = self._men[KING][origin]
        for target in LEAPS[KING][origin]:
            if target in targets and self._not_own(target) != FALSE:
                # With the king gone, a checking ray reaches the square behind it.
                attacks = self._enemy_attacks.on(target, vacated=(origin,))
                unattacked = [-attack for attack in attacks]
                yield Move(KING, origin, target), [king, self._not_own(target), *unattacked]

    def _castles(self, origin: int, targets: Set[int]) -> Iterator[tuple[Move, Conditions]]:
        for castling in self.castlings():
            if castling.king == origin and castling.king_target in targets:
                yield Move(KING, origin, castling.king_target), self.may_castle(castling)

    def _piece_moves(
        self, piece: PieceType, origin: int, targets: Set[int]
    ) -> Iterator[tuple[Move, Conditions]]:
        present, paths = self._men[piece][origin], routes(piece, origin)
        for target in sorted(paths.keys() & targets):
            conditions = [present, self._not_own(target), *map(self._position.empty, paths[target])]
            if FALSE not in conditions:
                yield Move(piece, origin, target), conditions

    def _pawn_moves(self, origin: int, targets: Set[int]) -> Iterator[tuple[Move, Conditions]]:
        position, present = self._position, self._men[PAWN][origin]
        if targets.isdisjoint(PAWN_REACH[position.turn][origin]):
            return
        for target, condition in pawn_targets(self._gates, position, origin):
            if target in targets:
                for promotion in PROMOTIONS if target in LAST_RANK[position.turn] else (None,):
                    yield Move(PAWN, origin, target, promotion), [present, condition]
        for target in PAWN_CAPTURES[position.turn][origin]:
            if target in targets and (right := position.en_passant.get(target)):
                yield Move(PAWN, origin, target, en_passant=True), [present, right]


def pawn_targets(gates: Gates, position: Position, origin: int) -> list[tuple[int, Literal]]:
    """Where a pawn on `origin` steps or captures, and on what condition; en passant aside."""
    turn = position.turn
    step = origin + FORWARD[turn]
    targets = [(step, position.empty(step))]
    if origin in PAWN_HOME[turn]:
        leap = step + FORWARD[turn]
        targets.append((leap, gates.both(position.empty(step), position.empty(leap))))
    for target in PAWN_CAPTURES[turn][origin]:
        targets.append((target, position.held[not turn].get(target, FALSE)))
    return [(target, condition) for target, condition in targets if condition != FALSE]


def after(position: Position, move: Move) -> Position:
    return position.after_move(CONSTANTS, move)


def is_check(position: Position) -> bool:
    return Rules(CONSTANTS, position).in_check() == TRUE


def legal_moves(position: Position) -> dict[str, Move]:
    """By their UCI."""
    return {move.uci(): move for move in Rules(CONSTANTS, position).moves()}


def has_ended(position: Position, mates: bool) -> bool:
    return is_check(position) == mates and not Rules(CONSTANTS, position).moves()
