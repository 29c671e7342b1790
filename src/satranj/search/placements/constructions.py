"""Optimal placements on whole rectangles that need no search.

Each function takes a board at least as long (`files`) as it is wide (`ranks`).
"""

from collections.abc import Iterable
from itertools import product

from satranj.models.board import Square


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
