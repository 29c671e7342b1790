"""The problem, and its encoder, search and verifier."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import ClassVar

from satranj import Board, CheckError
from satranj.encoders.boards import placement_encoding
from satranj.logic.formula import Formula
from satranj.models.board import square_name
from satranj.models.findings import Solution
from satranj.models.placements import Placement


@dataclass(frozen=True)
class TorusQueens(Placement):
    family: ClassVar[str] = "torus"
    piece: ClassVar[str] = "queen"
    place: ClassVar[Collection[str]] = ()
    forbid: ClassVar[Collection[str]] = ()
    n: int

    @property
    def board(self):
        return Board(self.n, self.n)


def encode(problem, style):
    formula, n = Formula(), problem.n
    queen = formula.variables("queen", problem.board.squares, square_name)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        for line in range(n):
            formula.exactly_one(queen[f, r] for f, r in queen if (across * f + up * r) % n == line)
    return placement_encoding(formula, queen, [])


def search(problem, request, resources):
    for ranks in permutations(range(problem.n)):
        queens = tuple(enumerate(ranks))
        if all(len({(f + way * r) % problem.n for f, r in queens}) == problem.n for way in (1, -1)):
            yield Solution(queens)


def check(problem, queens):
    if len(queens) != problem.n or not all(square in problem.board for square in queens):
        raise CheckError(f"it does not have {problem.n} queens on the board")
    for one, other in combinations(queens, 2):
        across, up = one[0] - other[0], one[1] - other[1]
        if any(distance % problem.n == 0 for distance in (across, up, across + up, across - up)):
            raise CheckError(f"{square_name(one)} attacks {square_name(other)}")
