"""A board as a graph on numbered squares."""

from collections.abc import Iterable
from itertools import product

from satranj.models.board import Board, Leap, Symmetry, read_leap

Graph = list[list[int]]
"""The neighbours of each square."""

Ends = tuple[int, int | None]
"""A path's first square, and its last or None for any."""

_AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
_STEPS = {
    "queen": _AROUND,
    "rook": [step for step in _AROUND if not all(step)],
    "bishop": [step for step in _AROUND if all(step)],
    "king": _AROUND,
    "pawn": [step for step in _AROUND if all(step)],
}


def leaper_steps(leap: Leap) -> list[tuple[int, int]]:
    distances = sorted({sign * distance for distance in leap for sign in (-1, 1)})
    return [(x, y) for x in distances for y in distances if (abs(x), abs(y)) in (leap, leap[::-1])]


def piece_graph(board: Board, piece: str | Leap) -> Graph:
    steps = (_STEPS.get(piece) if isinstance(piece, str) else None) or leaper_steps(
        read_leap(piece)
    )
    slides = piece in ("queen", "rook", "bishop")
    distances = range(1, max(board.files, board.ranks) if slides else 2)
    number = {square: index for index, square in enumerate(board.squares)}
    graph: Graph = [[] for _ in number]
    for (file, rank), neighbours in zip(number, graph, strict=True):
        for across, up in steps:
            for distance in distances:
                if (target := number.get((file + distance * across, rank + distance * up))) is None:
                    break
                neighbours.append(target)
    return graph


def renumberings(board: Board, symmetries: Iterable[Symmetry]) -> list[list[int]]:
    """Each symmetry as the number of each square's image."""
    number = {square: index for index, square in enumerate(board.squares)}
    return [[number[symmetry(square)] for square in number] for symmetry in symmetries]
