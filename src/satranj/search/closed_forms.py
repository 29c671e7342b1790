"""The formula engine: known results on whole rectangles, each with a constructed witness."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from satranj.models.board import Square, Squares
from satranj.models.findings import Bounds, Finding, Job, Obstacle, Solution
from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Queens
from satranj.models.problems import Problem
from satranj.models.tour import Tour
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


def applies(problem: Problem) -> bool:
    match problem:
        case Queens():
            return problem.is_plain
        case Tour():
            from satranj.search.tours import blocks, obstacles

            is_free = problem.closed or not (problem.start or problem.end)
            if not (problem.is_plain and is_free):
                return False
            return blocks.applies(problem) or bool(obstacles.obstacle(problem))
        case Extremal():
            return problem.is_plain and _construction(problem) is not None
    return False


def solve(problem: Queens | Extremal | Tour, job: Job) -> Iterator[Finding]:
    """One solution of a problem to which a closed form `applies`."""
    if isinstance(problem, Tour):
        from satranj.search.tours.engine import search

        yield from search(problem, job)
    elif isinstance(problem, Extremal):
        yield from _from_optimum(problem, _optimum(problem))
    elif problem.n in (2, 3):
        yield Obstacle(f"at most {problem.n - 1} fit")
    else:
        yield Solution(tuple(built.queens(problem.n)))


def _construction(problem: Extremal) -> Construction | None:
    match problem:
        case Independence():
            return _PEACEFUL.get(problem.piece)
        case Irredundance(pieces=None):
            return _largest_irredundant(problem)
        # Independent covers come in sizes with gaps, so the least says nothing of the others.
        case Domination() if not problem.independent or problem.pieces is None:
            return _smallest_cover(problem)
    return None


def _largest_irredundant(problem: Irredundance) -> Construction | None:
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


def _smallest_cover(problem: Domination) -> Construction | None:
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


def _optimum(problem: Extremal) -> Squares:
    build, board = _construction(problem), problem.board
    assert build
    if board.files >= board.ranks:
        return tuple(build(board.files, board.ranks))
    return tuple((file, rank) for rank, file in build(board.ranks, board.files))


def _from_optimum(problem: Extremal, best: Squares) -> Iterator[Finding]:
    pieces = problem.pieces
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
