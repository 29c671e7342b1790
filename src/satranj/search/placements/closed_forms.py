"""Known results on whole rectangles, each with a constructed witness.

A construction takes a board at least as long (`files`) as it is wide (`ranks`).
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product

from satranj.models.board import Board, Square, Squares
from satranj.models.findings import Bounds, Finding, Obstacle, Solution
from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Queens


def queens(n: int) -> list[Square]:
    """The classical solution for n = 1 and n > 3: even ranks, then odd ones, slightly reordered."""
    evens, odds = list(range(2, n + 1, 2)), list(range(1, n + 1, 2))
    match n % 12:
        case 3 | 9:
            evens, odds = evens[1:] + evens[:1], odds[2:] + odds[:2]
        case 8:
            odds[::2], odds[1::2] = odds[1::2], odds[::2]
        case 2:
            odds = [3, 1, *odds[3:], 5]
    return [(file, rank - 1) for file, rank in enumerate(evens + odds)]


def peaceful_queens(files: int, ranks: int) -> Iterable[Square]:
    if ranks in (2, 3):
        three = ((0, 1), (2, 0), (3, 2))
        return [(file, rank) for file, rank in three if file < files and rank < ranks]
    return queens(ranks)


def diagonal_of_rooks(_files: int, ranks: int) -> Iterable[Square]:
    return ((rank, rank) for rank in range(ranks))


def peaceful_bishops(files: int, ranks: int) -> Iterable[Square]:
    """Both short edges, and what they leave free of the middle rank or two."""
    if files == ranks:
        return {*product([0], range(ranks)), *product([files - 1], range(1, ranks - 1))}
    middle = {(ranks - 1) // 2, ranks // 2}
    free = range(ranks // 2 + 1, files - 1 - ranks // 2, len(middle))
    return [*product((0, files - 1), range(ranks)), *product(free, middle)]


def peaceful_knights(files: int, ranks: int) -> Iterable[Square]:
    squares = product(range(files), range(ranks))
    if ranks <= 2:
        return (square for square in squares if ranks == 1 or square[0] % 4 < 2)
    return (square for square in squares if sum(square) % 2 == 0)


def peaceful_kings(files: int, ranks: int) -> Iterable[Square]:
    return product(range(0, files, 2), range(0, ranks, 2))


def peaceful_pawns(files: int, ranks: int) -> Iterable[Square]:
    """Every other rank, or every other file."""
    by_ranks, by_files = (range(files), range(0, ranks, 2)), (range(0, files, 2), range(ranks))
    return product(*max(by_ranks, by_files, key=lambda lines: len(lines[0]) * len(lines[1])))


def file_of_pieces(files: int, ranks: int) -> Iterable[Square]:
    return product([files // 2], range(ranks))


def rank_of_rooks(files: int, _ranks: int) -> Iterable[Square]:
    return product(range(files), [0])


def covering_kings(files: int, ranks: int) -> Iterable[Square]:
    def every_third(length: int) -> range:
        return range(0 if length % 3 == 1 else 1, length, 3)

    return product(every_third(files), every_third(ranks))


def irredundant_rooks(n: int, _ranks: int) -> Iterable[Square]:
    """Two edges of a square board of side 4 or more, without the squares near their corner."""
    return [*product([0], range(2, n)), *product(range(2, n), [0])]


Construction = Callable[[int, int], Iterable[Square]]

_PEACEFUL: dict[str, Construction] = {
    "queen": peaceful_queens,
    "rook": diagonal_of_rooks,
    "bishop": peaceful_bishops,
    "knight": peaceful_knights,
    "king": peaceful_kings,
    "pawn": peaceful_pawns,
    "1,1": peaceful_pawns,
}


def n_queens(problem: Queens) -> Finding:
    if problem.n in (2, 3):
        return Obstacle(f"at most {problem.n - 1} fit")
    return Solution(tuple(queens(problem.n)))


def largest_independent(problem: Independence) -> Construction | None:
    return _PEACEFUL.get(problem.piece)


def largest_irredundant(problem: Irredundance) -> Construction | None:
    if problem.piece_count is not None:
        return None
    side, is_square = problem.board.files, problem.board.files == problem.board.ranks
    match problem.piece:
        # In a bipartite graph no irredundant set is larger than the largest independent one.
        case "knight" | "pawn" | "1,1":
            return _PEACEFUL[problem.piece]
        case "bishop" if problem.dominating and is_square:
            return peaceful_bishops
        case "rook" if 1 in (problem.board.files, problem.board.ranks):
            return diagonal_of_rooks
        case "rook" if problem.dominating:
            return rank_of_rooks
        case "rook" if is_square:
            return irredundant_rooks if side >= 4 else rank_of_rooks
    return None


def smallest_cover(problem: Domination) -> Construction | None:
    # Independent covers come in sizes with gaps, so the least says nothing of the others.
    if problem.independent and problem.piece_count is not None:
        return None
    ranks, files = sorted((problem.board.files, problem.board.ranks))
    match problem.piece, problem.total:
        case "rook", False:
            return diagonal_of_rooks
        case "rook", True if ranks > 1:
            return file_of_pieces
        case "bishop", False if files == ranks:
            return file_of_pieces
        case "king", False:
            return covering_kings
    return None


def _optimum(board: Board, build: Construction) -> Squares:
    if board.files >= board.ranks:
        return tuple(build(board.files, board.ranks))
    return tuple((file, rank) for rank, file in build(board.ranks, board.files))


def from_construction(problem: Extremal, build: Construction) -> Iterator[Finding]:
    """One solution, from an optimal placement."""
    pieces, best = problem.piece_count, _optimum(problem.board, build)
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
