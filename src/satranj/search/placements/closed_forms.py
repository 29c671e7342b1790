"""The formula engine: known results on whole rectangles, each with a constructed witness."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from satranj.models.board import Board, Square, Squares
from satranj.models.findings import Bounds, Finding, Obstacle, Solution
from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Queens
from satranj.search.placements import constructions as built

Construction = Callable[[int, int], Iterable[Square]]

_PEACEFUL: dict[str, Construction] = {
    "queen": built.peaceful_queens,
    "rook": built.diagonal_of_rooks,
    "bishop": built.peaceful_bishops,
    "knight": built.peaceful_knights,
    "king": built.peaceful_kings,
    "pawn": built.peaceful_pawns,
    "1,1": built.peaceful_pawns,
}


def queens(problem: Queens) -> Finding:
    if problem.n in (2, 3):
        return Obstacle(f"at most {problem.n - 1} fit")
    return Solution(tuple(built.queens(problem.n)))


def largest_independent(problem: Independence) -> Construction | None:
    return _PEACEFUL.get(problem.piece)


def largest_irredundant(problem: Irredundance) -> Construction | None:
    if problem.pieces is not None:
        return None
    side, is_square = problem.board.files, problem.board.files == problem.board.ranks
    match problem.piece:
        # In a bipartite graph no irredundant set is larger than the largest independent one.
        case "knight" | "pawn" | "1,1":
            return _PEACEFUL[problem.piece]
        case "bishop" if problem.dominating and is_square:
            return built.peaceful_bishops
        case "rook" if 1 in (problem.board.files, problem.board.ranks):
            return built.diagonal_of_rooks
        case "rook" if problem.dominating:
            return built.rank_of_rooks
        case "rook" if is_square:
            return built.irredundant_rooks if side >= 4 else built.rank_of_rooks
    return None


def smallest_cover(problem: Domination) -> Construction | None:
    # Independent covers come in sizes with gaps, so the least says nothing of the others.
    if problem.independent and problem.pieces is not None:
        return None
    ranks, files = sorted((problem.board.files, problem.board.ranks))
    match problem.piece, problem.total:
        case "rook", False:
            return built.diagonal_of_rooks
        case "rook", True if ranks > 1:
            return built.file_of_pieces
        case "bishop", False if files == ranks:
            return built.file_of_pieces
        case "king", False:
            return built.covering_kings
    return None


def _optimum(board: Board, build: Construction) -> Squares:
    if board.files >= board.ranks:
        return tuple(build(board.files, board.ranks))
    return tuple((file, rank) for rank, file in build(board.ranks, board.files))


def from_construction(problem: Extremal, build: Construction) -> Iterator[Finding]:
    """One solution, from an optimal placement."""
    pieces, best = problem.pieces, _optimum(problem.board, build)
    if pieces is None:
        yield Bounds(len(best), len(best), best)
        yield Solution(best)
    elif problem.maximises:
        yield (
            Solution(best[:pieces]) if pieces <= len(best) else Obstacle(f"at most {len(best)} fit")
        )
    elif pieces < len(best):
        yield Obstacle(f"a cover takes at least {len(best)}")
    else:
        taken = set(best)
        spare = (square for square in problem.board.squares if square not in taken)
        yield Solution((*best, *islice(spare, pieces - len(best))))
