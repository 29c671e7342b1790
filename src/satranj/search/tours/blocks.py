"""A knight's tour of a large rectangle, in linear time.

The board is cut into small blocks. An open tour first runs through a row of them, from its start
to its end. Every other block has a closed tour, which is spliced in by exchanging two moves.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from satranj.models.board import KNIGHT, Board, Square, Squares
from satranj.models.tour import Tour
from satranj.search.graph import leaper_steps, piece_graph
from satranj.search.tours.quick import path_by_rotation

_NARROWEST = 5
_LEAPS = leaper_steps(KNIGHT)
_ATTEMPTS = 30
_NOWHERE = (-9, -9)

Cell = tuple[int, int]
"""A block's place among the blocks."""


class _Block(NamedTuple):
    files: range
    ranks: range

    def holds(self, square: Square) -> bool:
        return square[0] in self.files and square[1] in self.ranks

    def crossings(self, other: "_Block") -> Iterator[tuple[Square, Square]]:
        """The moves from this block into the other."""
        near = (
            [line for line in own if theirs[0] - 2 <= line <= theirs[-1] + 2]
            for own, theirs in zip(self, other, strict=True)
        )
        for file, rank in product(*near):
            for across, up in _LEAPS:
                if other.holds(target := (file + across, rank + up)):
                    yield (file, rank), target

    def path(self, first: Square, last: Square | None, seed: int) -> list[Square] | None:
        file, rank = self.files[0], self.ranks[0]
        ends = (first[0] - file, first[1] - rank), last and (last[0] - file, last[1] - rank)
        steps = _small_path(len(self.files), len(self.ranks), *ends, seed)
        return steps and [(file + across, rank + up) for across, up in steps]


def applies(problem: Tour) -> bool:
    return problem.is_plain and min(problem.board.files, problem.board.ranks) >= _NARROWEST


def tour_by_blocks(problem: Tour) -> Squares | None:
    """None proves nothing. The ends must be of the colours that a tour needs."""
    board = problem.board
    first, last = problem.first, problem.last
    if backwards := bool(last and not first):
        first, last = last, None
    first = first or (0, 0)
    tour = _Tour(board, first)
    is_cycle = len(board) % 2 == 0 and not last
    if not (tour.begin_with_cycle() if is_cycle else tour.begin_with_path(first, last)):
        return None
    if not tour.splice_in_the_rest():
        return None
    path = tour.walk(first)
    return path[::-1] if backwards else path


class _Tour:
    def __init__(self, board: Board, first: Square) -> None:
        self._cuts = _cuts(board.files, first[0]), _cuts(board.ranks, first[1])
        files, ranks = ([range(*pair) for pair in pairwise(cuts)] for cuts in self._cuts)
        cells = product(range(len(files)), range(len(ranks)))
        self._blocks = {(x, y): _Block(files[x], ranks[y]) for x, y in cells}
        self._joined: list[Cell] = []
        self._links: dict[Square, tuple[Square, Square]] = {}

    def begin_with_cycle(self) -> bool:
        self._joined = [(0, 0)]
        return any(self._lay_cycle(self._blocks[0, 0], seed) for seed in range(_ATTEMPTS))

    def begin_with_path(self, first: Square, last: Square | None) -> bool:
        self._joined = _route(self._cell(first), self._cell(last or first))
        blocks = [self._blocks[cell] for cell in self._joined]
        for seed in range(_ATTEMPTS):
            if path := _path_through(blocks, first, last, seed):
                self._lay([_NOWHERE, *path, _NOWHERE])
                return True
        return False

    def splice_in_the_rest(self) -> bool:
        waiting = self._blocks.keys() - self._joined
        for x, y in self._joined:
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if cell in waiting and self._splice(self._blocks[cell], self._blocks[x, y]):
                    waiting.remove(cell)
                    self._joined.append(cell)
        return not waiting

    def walk(self, first: Square) -> Squares:
        path = [first]
        before = min(self._links[first])
        for _ in range(len(self._links) - 1):
            one, other = self._links[path[-1]]
            onward, before = other if one == before else one, path[-1]
            path.append(onward)
        return tuple(path)

    def _cell(self, square: Square) -> Cell:
        return bisect(self._cuts[0], square[0]) - 1, bisect(self._cuts[1], square[1]) - 1

    def _lay(self, padded: list[Square]) -> None:
        self._links.update(zip(padded[1:], zip(padded, padded[2:], strict=False), strict=False))

    def _lay_cycle(self, block: _Block, seed: int) -> bool:
        file, rank = block.files[0], block.ranks[0]
        if cycle := block.path((file, rank), (file + 1, rank + 2), seed):
            self._lay([cycle[-1], *cycle, cycle[0]])
        return bool(cycle)

    def _splice(self, block: _Block, joined: _Block) -> bool:
        """Moves a-b in the block and c-d beside it give way to a-c and b-d."""
        links = self._links
        for seed in range(_ATTEMPTS):
            for a, c in block.crossings(joined) if self._lay_cycle(block, seed) else ():
                for b, d in product(links[a], links[c]):
                    if abs((b[0] - d[0]) * (b[1] - d[1])) == 2:
                        for square, old, new in ((a, b, c), (b, a, d), (c, d, a), (d, c, b)):
                            one, other = links[square]
                            links[square] = (new, other if one == old else one)
                        return True
        return False


def _cuts(length: int, inside: int) -> list[int]:
    """Into even parts of 8 to 14. An odd length has one odd part too, which holds `inside`."""
    low = high = 0
    if length % 2:
        low = min(inside - inside % 2, length - 9)
        low = low if low >= 8 else 0
        high = max(low + 9, inside + 1 + inside % 2)
        high = high if length - high >= 8 else length
    return sorted({*range(0, low - 7, 8), low, *range(high, length - 7, 8), length})


def _route(start: Cell, end: Cell) -> list[Cell]:
    route = [start]
    while route[-1] != end:
        x, y = route[-1]
        if x != end[0]:
            route.append((x + (1 if x < end[0] else -1), y))
        else:
            route.append((x, y + (1 if y < end[1] else -1)))
    return route


def _path_through(
    blocks: list[_Block], entry: Square, last: Square | None, seed: int
) -> list[Square] | None:
    path: list[Square] = []
    for block, onward in pairwise(blocks):
        area = len(block.files) * len(block.ranks)
        doors = list(block.crossings(onward))
        for leaving, arriving in doors[seed:] + doors[:seed]:
            colours_fit = (sum(entry) + sum(leaving) + area) % 2
            if colours_fit and arriving != last and (part := block.path(entry, leaving, seed)):
                path += part
                entry = arriving
                break
        else:
            return None
    part = blocks[-1].path(entry, last, seed)
    return part and path + part


@cache
def _small_path(
    files: int, ranks: int, first: Square, last: Square | None, seed: int
) -> list[Square] | None:
    board = Board(files, ranks)
    squares = board.squares
    ends = squares.index(first), squares.index(last) if last else None
    path = path_by_rotation(piece_graph(board, KNIGHT), squares, *ends, seed)
    return [squares[number] for number in path] if path else None
