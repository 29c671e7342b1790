"""Checks placements by walking the moves of each piece, and tours, and counting arguments."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product

from satranj.models.board import Board, Square, Squares, noun, read_leap, square_name
from satranj.models.errors import CheckError
from satranj.models.placements import (
    Domination,
    Independence,
    Irredundance,
    Placement,
    Queens,
    Unattacked,
)
from satranj.models.tour import Tour

_MOST_SQUARES_REMEMBERED = 1024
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
    _check_pieces(problem, pieces, problem.piece_count)
    _check_peace(attackers(problem, pieces), pieces)


def check_cover(problem: Domination, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.piece_count)
    attacked = _attacked(problem, pieces)
    if problem.independent:
        _check_peace(attackers(problem, pieces), pieces)
    _check_covered(problem.board, attacked if problem.total else {*attacked, *pieces})


def check_irredundant(problem: Irredundance, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.piece_count)
    reach = {piece: [piece, *targets(problem, piece)] for piece in pieces}
    times_covered = Counter(square for squares in reach.values() for square in squares)
    for piece, squares in reach.items():
        if all(times_covered[square] > 1 for square in squares):
            raise CheckError(f"the piece on {square_name(piece)} covers no square alone")
    if problem.dominating:
        _check_covered(problem.board, times_covered)


def check_unattacked(problem: Unattacked, pieces: Squares) -> None:
    _check_pieces(problem, pieces, problem.piece_count)
    if (left := len(unattacked(problem, pieces))) < (problem.leave or 0):
        raise CheckError(f"{left} squares are unattacked, not {problem.leave}")


def unattacked(problem: Placement, pieces: Squares) -> set[Square]:
    return set(problem.board.squares).difference(pieces, _attacked(problem, pieces))


def _attacked(problem: Placement, pieces: Squares) -> set[Square]:
    """A small board may have thousands of solutions, so each square's moves are walked once."""
    if len(problem.board) > _MOST_SQUARES_REMEMBERED:
        return set(attackers(problem, pieces))
    reach = _known_reach(problem.board, problem.piece)
    for origin in set(pieces).difference(reach):
        reach[origin] = frozenset(targets(problem, origin))
    return set().union(*(reach[origin] for origin in pieces))


@lru_cache(1)
def _known_reach(board: Board, piece: str) -> dict[Square, frozenset[Square]]:
    return {}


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


def check_tour(problem: Tour, path: Squares) -> None:
    check_squares(problem.board, path, len(problem.board))
    if problem.closed and len(path) == 2:
        raise CheckError("a closed tour cannot go back along its one move")
    leaps = (problem.leaper, problem.leaper[::-1])
    for one, other in pairwise(path + path[:1] if problem.closed else path):
        if (abs(one[0] - other[0]), abs(one[1] - other[1])) not in leaps:
            move = f"{square_name(one)}-{square_name(other)}"
            raise CheckError(f"{move} is not a {noun(problem.leaper)}'s move")
    if not problem.closed and problem.first not in (None, path[0]):
        raise CheckError(f"the tour starts on {square_name(path[0])}, not {problem.start}")
    if problem.last not in (None, path[-1]):
        raise CheckError(f"the tour ends on {square_name(path[-1])}, not {problem.end}")


def check_squares(board: Board, squares: Squares, expected: int | None) -> None:
    for square, times in Counter(squares).items():
        if square not in board:
            raise CheckError(f"file {square[0] + 1}, rank {square[1] + 1} is not on the board")
        if times > 1:
            raise CheckError(f"{square_name(square)} is used {times} times")
    if expected not in (None, len(squares)):
        raise CheckError(f"{len(squares)} squares are used, not {expected}")


def most_independent(problem: Independence, cliques: Sequence[Squares]) -> int:
    """Every square that is still free lies in a clique, and a clique holds one piece."""
    for clique in cliques:
        check_squares(problem.board, clique, None)
        for square in clique:
            for other in sorted(set(clique).difference([square], targets(problem, square))):
                raise CheckError(f"{square_name(square)} does not attack {square_name(other)}")
    free = unattacked(problem, problem.placed).difference(problem.forbidden)
    for square in sorted(free.difference(*cliques)):
        raise CheckError(f"{square_name(square)} is in no clique")
    return len(problem.placed) + len(cliques)


def fewest_covering(problem: Domination, packing: Squares) -> int:
    """No piece covers two squares of the packing, so each needs one of its own."""
    check_squares(problem.board, packing, None)
    serves: dict[Square, Square] = {}
    for square in packing:
        for coverer in (*([] if problem.total else [square]), *targets(problem, square)):
            if (other := serves.setdefault(coverer, square)) != square:
                names = map(square_name, (coverer, other, square))
                raise CheckError("a piece on {} covers both {} and {}".format(*names))
    return len(packing)
