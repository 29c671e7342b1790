"""Checks placements by walking each piece's moves."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cache
from itertools import product

from satranj.models.board import Board, Square, Squares, square_name
from satranj.models.errors import CheckError
from satranj.models.piece import read_leap
from satranj.models.placements import (
    Domination,
    Independence,
    Irredundance,
    Placement,
    Queens,
    Unattacked,
)
from satranj.verify.squares import check_squares

_SLIDERS = ("queen", "rook", "bishop")
_DISTANCES = {
    "queen": [(0, 1), (1, 1)],
    "rook": [(0, 1)],
    "bishop": [(1, 1)],
    "king": [(0, 1), (1, 1)],
    "pawn": [(1, 1)],
}


def check_queens(problem: Queens, queens: Squares) -> None:
    """By lines, since a million queens attack too many squares to walk."""
    _check_pieces(problem, queens, problem.n)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        holder: dict[int, Square] = {}
        for queen in queens:
            if (other := holder.setdefault(across * queen[0] + up * queen[1], queen)) != queen:
                raise CheckError(f"{square_name(other)} attacks {square_name(queen)}")


def check_independent(problem: Independence, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.pieces)
    _check_peace(attackers(problem, pieces), pieces)


def check_cover(problem: Domination, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.pieces)
    attacked = attackers(problem, pieces)
    if problem.independent:
        _check_peace(attacked, pieces)
    _check_covered(problem.board, attacked if problem.total else {*attacked, *pieces})


def check_irredundant(problem: Irredundance, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.pieces)
    reach = {piece: [piece, *targets(problem, piece)] for piece in pieces}
    times_covered = Counter(square for squares in reach.values() for square in squares)
    for piece, squares in reach.items():
        if all(times_covered[square] > 1 for square in squares):
            raise CheckError(f"the piece on {square_name(piece)} covers no square alone")
    if problem.dominating:
        _check_covered(problem.board, times_covered)


def check_unattacked(problem: Unattacked, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.pieces)
    if (left := len(unattacked(problem, pieces))) < (problem.leave or 0):
        raise CheckError(f"{left} squares are unattacked, not {problem.leave}")


def unattacked(problem: Placement, pieces: Squares) -> set[Square]:
    return set(problem.board.squares).difference(pieces, attackers(problem, pieces))


def attackers(problem: Placement, pieces: Squares) -> dict[Square, Square]:
    """Each attacked square, with a piece that attacks it."""
    # A slider may stop at the next piece, which carries its ray on.
    occupied = set(pieces)
    return {target: piece for piece in pieces for target in targets(problem, piece, occupied)}


def targets(problem: Placement, origin: Square, stops: Container[Square] = ()) -> Iterator[Square]:
    board, slides = problem.board, problem.piece in _SLIDERS
    for across, up in _steps(problem.piece):
        square = origin
        while (square := (square[0] + across, square[1] + up)) in board:
            yield square
            if not slides or square in stops:
                break


@cache
def _steps(piece: str) -> set[tuple[int, int]]:
    return {
        step
        for short, long in _DISTANCES.get(piece) or [read_leap(piece)]
        for across, up in product((short, -short), (long, -long))
        for step in ((across, up), (up, across))
    }


def _check_pieces(problem: Placement, pieces: Squares, expected: int | None) -> None:
    check_squares(problem.board, pieces, expected)
    for square in set(problem.placed).difference(pieces):
        raise CheckError(f"the piece placed on {square_name(square)} is missing")
    for square in set(problem.forbidden).intersection(pieces):
        raise CheckError(f"{square_name(square)} is forbidden")


def _check_peace(attacked: dict[Square, Square], pieces: Squares) -> None:
    for piece in pieces:
        if piece in attacked:
            raise CheckError(f"{square_name(attacked[piece])} attacks {square_name(piece)}")


def _check_covered(board: Board, covered: Container[Square]) -> None:
    for square in board.squares:
        if square not in covered:
            raise CheckError(f"no piece covers {square_name(square)}")
