"""One legal move, left for the solver to choose.

`leaves s` says that the move starts on s, and `lands P s` that it puts a P on s. A landing
needs a reason: a piece that left a square from which it gets there. This costs variables by
the square, where a variable per move would cost them by the pair of squares.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, PieceType

from satranj.encoders.mate.moves import Rules, pawn_targets
from satranj.encoders.mate.pins import DIRECTIONS, leaps, sliders
from satranj.encoders.mate.position import (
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
    Change,
    Move,
    Position,
    Where,
    routes,
    sweep,
    union,
)
from satranj.logic.formula import FALSE, TRUE, Literal, Model
from satranj.logic.gates import Gates

Landing = tuple[PieceType, int]
Reason = tuple[PieceType, int, Literal]
"""A landing, and a literal that allows it."""


class NamedMove:
    """A move from `before` to `after`, as variables whose names begin with `name`."""

    gates: Gates
    name: str
    before: Position
    after: Position
    leaves: Mapping[int, Literal]
    lands: Mapping[Landing, Literal]

    @property
    def variables(self) -> list[Literal]:
        """Two of them are true, if the move is made."""
        return [*self.leaves.values(), *self.lands.values()]

    def chosen(self, model: Model) -> Move:
        (origin,) = model.chosen(self.leaves)
        ((landed, target),) = model.chosen(self.lands)
        men = self.before.men[self.before.turn]
        (piece,) = model.chosen({piece: at.get(origin, FALSE) for piece, at in men.items()})
        en_passant = piece == PAWN and model.holds(self.before.en_passant.get(target, FALSE))
        return Move(piece, origin, target, None if landed == piece else landed, en_passant)


class Ply(NamedMove):
    """If `active`, exactly one legal move leads from `before` to `after`; otherwise none."""

    def __init__(self, gates: Gates, before: Position, active: Literal, name: str) -> None:
        self.gates, self.name, self.before = gates, name, before
        formula = gates.formula
        formula.rule("moves")
        own = before.held[before.turn]
        self._castlings = self._possible_castlings()
        movers = self._movers()
        origins = sorted(set().union(*movers.values()))
        self.leaves = formula.variables(f"{name} leaves", origins, chess.square_name)
        self._lifted = {
            piece: {
                square: gates.both(self.leaves[square], there) for square, there in where.items()
            }
            for piece, where in movers.items()
        }
        reasons = self._reasons()
        self.lands = formula.variables(f"{name} lands", reasons, landing_name)
        for landing, lands in self.lands.items():
            formula.clauses.append([-lands, *reasons[landing]])
        arrives = self._arrivals()
        formula.exactly_one([-active, *self.leaves.values()])
        formula.exactly_one([-active, *arrives.values()])
        gates.note_exclusive(self.lands.values())
        for square in sorted(arrives.keys() & own.keys()):
            formula.clause((-arrives[square], -own[square]))
        formula.rule("next position")
        self.after = before.after(gates, self._change(arrives))
        formula.rule("king's safety")
        self._keep_the_king_safe(active)

    def plays(self, move: Move) -> list[Literal]:
        """All true exactly when the ply is `move`."""
        return [
            self._lifted[move.piece].get(move.origin, FALSE),
            self.lands.get((move.promotion or move.piece, move.target), FALSE),
        ]

    def _keep_the_king_safe(self, active: Literal) -> None:
        for safe in Rules(self.gates, self.after.after_pass()).king_is_safe():
            self.gates.formula.clause((-active, safe))

    def _movers(self) -> Mapping[PieceType, Where]:
        return self.before.men[self.before.turn]

    def _possible_castlings(self) -> dict[Castling, Literal]:
        if not self.before.castling:
            return {}
        rules = Rules(self.gates, self.before)
        allowed = {side: self.gates.all_of(rules.may_castle(side)) for side in rules.castlings()}
        return {side: may for side, may in allowed.items() if may != FALSE}

    def _reasons(self) -> dict[Landing, list[Literal]]:
        """For each landing within reach, the literals of which one must be true."""
        before = self.before
        closed = {
            square
            for where in (before.held[before.turn], before.men[not before.turn][KING])
            for square, there in where.items()
            if there == TRUE
        }
        reasons = defaultdict(list)
        for piece, target, reason in (*self._piece_moves(), *self._pawn_moves(), *self._castles()):
            if target not in closed:
                reasons[piece, target].append(reason)
        return reasons

    def _piece_moves(self) -> Iterator[Reason]:
        for piece, targets in LEAPS.items():
            for origin, lifted in self._lifted[piece].items():
                for target in targets[origin]:
                    yield piece, target, lifted
        for piece, directions in SLIDES.items():
            if lifted_from := self._lifted[piece]:
                for direction in directions:
                    for target, reaches in sweep(
                        self.gates, lifted_from, direction, self.before.occupied
                    ).items():
                        yield piece, target, reaches

    def _pawn_moves(self) -> Iterator[Reason]:
        before = self.before
        for origin, lifted in self._lifted[PAWN].items():
            targets = pawn_targets(self.gates, before, origin)
            for target in PAWN_CAPTURES[before.turn][origin]:
                if target in before.en_passant:
                    targets.append((target, before.en_passant[target]))
            for target, condition in targets:
                for piece in PROMOTIONS if target in LAST_RANK[before.turn] else (PAWN,):
                    yield piece, target, self.gates.both(lifted, condition)

    def _castles(self) -> Iterator[Reason]:
        for castling, allowed in self._castlings.items():
            yield KING, castling.king_target, self.gates.both(self.leaves[castling.king], allowed)

    def _arrivals(self) -> dict[int, Literal]:
        landings = defaultdict(list)
        for (_, target), lands in self.lands.items():
            landings[target].append(lands)
        turn = self.before.turn
        for target, choices in landings.items():
            # Elsewhere the piece that left settles which one lands.
            if target in LAST_RANK[turn]:
                self.gates.formula.at_most(1, choices)
        return {target: self.gates.any_of(choices) for target, choices in landings.items()}

    def _change(self, arrives: Where) -> Change:
        gates, forward = self.gates, FORWARD[self.before.turn]
        lands: dict[PieceType, dict[int, Literal]] = {piece: {} for piece in chess.PIECE_TYPES}
        for (piece, target), literal in self.lands.items():
            lands[piece][target] = literal
        pawn_lands = lands[PAWN]
        taken_en_passant = {
            target - forward: gates.both(pawn_lands[target], right)
            for target, right in self.before.en_passant.items()
            if target in pawn_lands
        }
        skips = {
            origin + forward: gates.both(lifted, pawn_lands[origin + 2 * forward])
            for origin, lifted in self._lifted[PAWN].items()
            if origin in PAWN_HOME[self.before.turn] and origin + 2 * forward in pawn_lands
        }
        rook_leaves, rook_lands = {}, {}
        for castling in self._castlings:
            castles = gates.all_of(self.plays(Move(KING, castling.king, castling.king_target)))
            rook_leaves[castling.rook] = rook_lands[castling.rook_target] = castles
        return Change(
            leaves=union(gates, self.leaves, rook_leaves),
            lands={**lands, ROOK: union(gates, lands[ROOK], rook_lands)},
            arrives=union(gates, arrives, rook_lands),
            captures=union(gates, arrives, taken_en_passant),
            skips=skips,
        )


def landing_name(landing: Landing) -> str:
    piece, square = landing
    return f"{chess.piece_symbol(piece).upper()} {chess.square_name(square)}"


class SweptPly(Ply):
    """Sweeps the enemy's lines once, which costs far less when the king may be anywhere."""

    def _keep_the_king_safe(self, active: Literal) -> None:
        gates, after = self.gates, self.after
        attacks = [(target, there) for _, target, there in leaps(after, after.turn)]
        for way in DIRECTIONS:
            enemy = sliders(gates, after.men[after.turn], way)
            attacks += sweep(gates, enemy, way, after.occupied).items()
        king = after.men[not after.turn][KING]
        for target, attack in attacks:
            gates.formula.clause((-attack, -king.get(target, FALSE), -active))


class CheckingPly(Ply):
    """Has only the moves that can give check, so most pieces stay put and cost no clauses."""

    def __init__(self, gates: Gates, before: Position, active: Literal, name: str) -> None:
        self._checks = Checks(gates, before)
        self._moves = list(self._checks.piece_moves())
        super().__init__(gates, before, active, name)

    def _movers(self) -> Mapping[PieceType, Where]:
        men = self.before.men[self.before.turn]
        movers: dict[PieceType, dict[int, Literal]] = {piece: {} for piece in men}
        for piece, origin, _ in self._moves:
            movers[piece][origin] = men[piece][origin]
        if self._castlings:
            movers[KING] |= men[KING]
        movers[PAWN] = {
            origin: there for origin, there in men[PAWN].items() if self._checks.by_pawn(origin)
        }
        return movers

    def _piece_moves(self) -> Iterator[Reason]:
        empty = self.before.empty
        for piece, origin, target in self._moves:
            path_is_clear = map(empty, routes(piece, origin)[target])
            yield piece, target, self.gates.all_of((self._lifted[piece][origin], *path_is_clear))


class Checks:
    """The moves that may give check, as far as reachability tells."""

    def __init__(self, gates: Gates, position: Position) -> None:
        self._gates = gates
        self._position = position
        self._men = position.men[position.turn]
        self._walls = {square for square, there in position.occupied.items() if there == TRUE}
        self._direct: dict[PieceType, set[int]] = {piece: set() for piece in self._men}
        self._screens: set[tuple[PieceType, int]] = set()
        """Pieces that may uncover a check by leaving their squares."""
        for king in position.men[not position.turn][KING]:
            self._direct[PAWN].update(PAWN_CAPTURES[not position.turn][king])
            self._direct[KNIGHT].update(LEAPS[KNIGHT][king])
            for slider in (ROOK, BISHOP):
                for direction in SLIDES[slider]:
                    self._look_along(RAYS[direction][king], slider)
        self._direct[QUEEN] = self._direct[ROOK] | self._direct[BISHOP]

    def piece_moves(self) -> Iterator[tuple[PieceType, int, int]]:
        own, walls = self._position.held[self._position.turn], self._walls
        for piece in (KNIGHT, BISHOP, ROOK, QUEEN, KING):
            for origin in self._men[piece]:
                paths = routes(piece, origin)
                uncovers = (piece, origin) in self._screens
                for target in paths if uncovers else sorted(paths.keys() & self._direct[piece]):
                    if own.get(target) != TRUE and walls.isdisjoint(paths[target]):
                        yield piece, origin, target

    def include(self, move: Move) -> bool:
        if move.piece == PAWN:
            return self.by_pawn(move.origin)
        return (
            (move.piece, move.origin) in self._screens
            or move.target in self._direct[move.piece]
            or move.target not in routes(move.piece, move.origin)
        )

    def by_pawn(self, origin: int) -> bool:
        """Promotions and en passant have further ways to give check, so all of them count."""
        position = self._position
        targets = PAWN_REACH[position.turn][origin]
        return (
            (PAWN, origin) in self._screens
            or targets[0] in LAST_RANK[position.turn]
            or not position.en_passant.keys().isdisjoint(targets)
            or not self._direct[PAWN].isdisjoint(targets)
        )

    def _look_along(self, ray: tuple[int, ...], slider: PieceType) -> None:
        """Outward from the king, as far as a slider could be with one piece in its way."""
        own = self._position.held[self._position.turn]
        nearer: list[int] = []
        is_open = True
        for square in ray:
            if is_open:
                self._direct[slider].add(square)
            for piece in (slider, QUEEN) if nearer else ():
                if behind := self._men[piece].get(square):
                    self._screens.update(self._shielding(nearer, slider, behind))
            if square in self._walls:
                if not is_open or square not in own:
                    return
                is_open, nearer = False, [square]
            elif is_open and square in own:
                nearer.append(square)

    def _shielding(
        self, squares: list[int], slider: PieceType, behind: Literal
    ) -> Iterator[tuple[PieceType, int]]:
        for piece, where in self._men.items():
            # A piece that moves along the line itself would be giving check already.
            for square in squares if piece not in (slider, QUEEN) else ():
                if square in where and not self._gates.are_exclusive(where[square], behind):
                    yield piece, square
