"""Short arguments that a board has no tour."""

from math import gcd

from satranj.models.board import Square, noun, square_name
from satranj.models.tour import Tour
from satranj.search.graph import Graph, piece_graph


def obstacle(problem: Tour) -> str | None:
    """The simplest argument that applies."""
    board = problem.board
    # Past a few squares, the theorems say all that a rectangle's graph would.
    if problem.is_plain and len(board) > 100:
        return _colours(problem) or _theorem(problem)
    graph = piece_graph(board, problem.leaper)
    return (
        _colours(problem)
        or _unreachable(problem, graph)
        or (_theorem(problem) if problem.is_plain else None)
        or _dead_ends(problem, graph)
    )


def shade(problem: Tour, square: Square) -> int:
    """1 or -1. Every leap changes it, also that of a leaper which keeps to one colour."""
    unit = gcd(*problem.leaper)
    file, rank = square[0] // unit, square[1] // unit
    return -1 if (file + rank if sum(problem.leaper) // unit % 2 else file) % 2 else 1


def _colours(problem: Tour) -> str | None:
    board, first, last = problem.board, problem.first, problem.last
    if first and first == last and len(board) > 1:
        return f"an open tour cannot both start and end on {problem.start}"
    if sum(problem.leaper) % 2 == 0:
        return None
    light = sum(sum(square) % 2 for square in board.squares) if board.holes else len(board) // 2
    dark = len(board) - light
    piece = noun(problem.leaper)
    fact = f"a {piece} alternates colours, and the squares are {dark} dark to {light} light"
    if abs(dark - light) > (0 if problem.closed else 1):
        return fact
    for end in filter(None, (first, last)):
        if dark != light and sum(end) % 2 != (light > dark):
            return f"{fact}, so {square_name(end)} cannot be an end"
    if dark == light and first and last and (sum(first) - sum(last)) % 2 == 0:
        return f"{fact}, so the ends must differ in colour"
    return None


def _unreachable(problem: Tour, graph: Graph) -> str | None:
    names = problem.board.squares
    origin = max(range(len(graph)), key=lambda square: len(graph[square]))
    reached, frontier = {origin}, [origin]
    for square in frontier:
        frontier += (new := set(graph[square]) - reached)
        reached |= new
    for square in range(len(graph)):
        if square not in reached:
            return f"{square_name(names[square])} is unreachable from {square_name(names[origin])}"
    return None


def _dead_ends(problem: Tour, graph: Graph) -> str | None:
    squares = problem.board.squares
    dead = [square for square, moves in zip(squares, graph, strict=True) if len(moves) < 2]
    if problem.closed and dead:
        return f"{square_name(dead[0])} has fewer than two moves, so no cycle passes through it"
    ends = sorted({*dead, *filter(None, (problem.first, problem.last))})
    if len(ends) > 2:
        named = ", ".join(map(square_name, ends[:3]))
        return f"a square with one move must be an end, and {named} cannot all be ends"
    return None


def _theorem(problem: Tour) -> str | None:
    width, length = sorted((problem.board.files, problem.board.ranks))
    if problem.closed and width in (1, 2, 4):
        return f"by Schwenk's theorem, no board {width} wide has a closed tour"
    if problem.closed and width == 3 and length in (4, 6, 8):
        return "by Schwenk's theorem, 3x4, 3x6 and 3x8 have no closed tour"
    if width <= 2 <= length:
        return f"on a board {width} wide, some squares are unreachable"
    if (width, length) in ((3, 5), (3, 6), (4, 4)):
        return "3x5, 3x6 and 4x4 are known to have no tour"
    for end in filter(None, (problem.first, problem.last)) if width == 4 else ():
        if end[problem.board.ranks == 4] in (1, 2):
            return f"on a board 4 wide the ends lie on the long edges, unlike {square_name(end)}"
    return None
