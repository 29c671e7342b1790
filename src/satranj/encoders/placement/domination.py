"""Domination: every square is covered, by few pieces.

Clause learning cannot count, so each kind of piece gets the counting argument that bounds it.
"""

from collections.abc import Iterable
from math import ceil

from satranj.encoders.placement import parity
from satranj.encoders.placement.encoder import Encoder
from satranj.encoders.placement.frames import Frame, spare_ends
from satranj.encoders.placement.pieces import Graph, Pieces, hilbert_order
from satranj.logic.formula import FALSE, TRUE, Literal
from satranj.models.board import Board, Square, Squares
from satranj.models.placements import Domination

Reach = dict[Square, set[Square]]

# Unary counters grow with the number of pieces, and the cases with its cube.
_MOST_BY_CLASS = 32
_MOST_IN_CASES = 20


class DominationEncoder(Encoder[Domination]):
    comments = ("it has redundant bounds, on the occupied lines or by a packing of squares",)

    def constrain(self, pieces: Pieces, least: int, most: int) -> None:
        problem, formula = self.problem, pieces.formula
        pieces.cover_the_board()
        if problem.independent:
            pieces.none_attacks_another()
        if problem.total:
            formula.rule("guards")
            for square, piece in pieces.on.items():
                formula.clause([-piece, *pieces.guarding(square)])
        if (least, most) == (0, len(problem.board)):
            return
        formula.rule("number of pieces")
        if pieces.style.is_plain:
            formula.between(least, most, pieces.on.values())
            return
        if pieces.lines and most <= _MOST_BY_CLASS and pieces.style.cardinality == "auto":
            counts = parity.count_by_class(pieces, least, most)
            if _gains_by_cases(problem, most):
                parity.split_into_cases(pieces, counts, most)
            return
        formula.between(least, most, _units(pieces, problem))
        formula.rule("line budgets")
        for parallel in pieces.lines.values():
            formula.at_most(most, parallel.values())

    def first_bounds(self) -> tuple[int, Squares | None]:
        graph, problem = self.graph, self.problem
        reach = coverers_of(graph, problem)
        by_area = ceil(len(graph.board) / max(1, *map(len, reach.values())))
        by_packing = 0 if graph.lines else len(packing(graph, problem))
        return max(by_area, by_packing, len(problem.placed)), _greedy_cover(reach, problem)


class DominationWithFrames(DominationEncoder):
    """Version 2 adds Jason Davies's frames where queens are few for their board."""

    def constrain(self, pieces: Pieces, least: int, most: int) -> None:
        super().constrain(pieces, least, most)
        board = self.problem.board
        has_frame = not board.holes and most <= min(board.files, board.ranks) - 2
        if not (pieces.formula.cases and has_frame and gains_by_frames(board, most)):
            return
        if spare_ends(board, most) < 0:
            pieces.formula.rule("number of pieces")
            pieces.formula.clause(())
            return
        frame = Frame(pieces, most)
        frame.limit_waste()
        frame.split_into_cases()


def gains_by_frames(board: Board, queens: int) -> bool:
    """Measured. With four ends to spare, as on an even board, they win from 26x26."""
    return queens >= 7 and spare_ends(board, queens) <= (4 if queens >= 13 else 0)


def _gains_by_cases(problem: Domination, most: int) -> bool:
    # Far more independent queens than a cover needs are a hard refutation in most cases.
    is_crowded = problem.independent and most > 0.62 * max(problem.board.files, problem.board.ranks)
    return problem.piece == "queen" and most <= _MOST_IN_CASES and not is_crowded


def coverers_of(graph: Graph, problem: Domination) -> Reach:
    """For each square, those from which a piece covers it."""
    if problem.total:
        return {square: reach - {square} for square, reach in graph.reach.items()}
    return graph.reach


def _units(pieces: Pieces, problem: Domination) -> list[Literal]:
    """As many of these are true as there are pieces.

    Each set of a packing holds a piece, which counts as a constant. Only further ones vary.
    """
    order = hilbert_order(problem.board)
    unit = dict(zip(order, pieces.among(order), strict=True))
    apart = {} if pieces.lines else packing(pieces.graph, problem)
    for coverers in apart.values():
        earlier = FALSE
        for square in (square for square in order if square in coverers):
            unit[square] = pieces.gates.both(earlier, pieces.on[square])
            earlier = pieces.gates.either(earlier, pieces.on[square])
    return [TRUE] * len(apart) + list(unit.values())


def packing(graph: Graph, problem: Domination) -> Reach:
    """Squares that have no coverer in common, each with its coverers."""
    reach = coverers_of(graph, problem)

    def greedy(squares: Iterable[Square]) -> Reach:
        used: set[Square] = set()
        apart = {}
        for square in squares:
            if used.isdisjoint(reach[square]):
                used |= reach[square]
                apart[square] = reach[square]
        return apart

    return max(greedy(reach), greedy(sorted(reach, key=lambda at: len(reach[at]))), key=len)


def _greedy_cover(reach: Reach, problem: Domination) -> Squares | None:
    gain = {square: len(covered) for square, covered in reach.items()}
    allowed = dict.fromkeys(sorted(reach.keys() - problem.forbidden))
    uncovered = set(reach)
    required = list(problem.placed)
    cover = []
    while required or uncovered:
        piece = required.pop() if required else max(allowed, key=gain.__getitem__, default=None)
        if piece is None or piece not in allowed:
            return None
        cover.append(piece)
        for barred in reach[piece] if problem.independent else [piece]:
            allowed.pop(barred, None)
        for square in reach[piece] & uncovered:
            uncovered.remove(square)
            for other in reach[square]:
                gain[other] -= 1
    return tuple(cover)
