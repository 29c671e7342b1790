"""n queens. One variable per square: true where a queen stands."""

from satranj.encoders.boards import (
    ANTIDIAGONAL,
    DIAGONAL,
    FILE,
    RANK,
    BoardEncoding,
    lines,
    placement_encoding,
)
from satranj.encoders.placement.encoder import break_by_squares
from satranj.logic.formula import Formula
from satranj.logic.gates import Gates
from satranj.models.board import square_name
from satranj.models.placements import Queens
from satranj.models.request import TUNED, Style


def encode(problem: Queens, style: Style = TUNED) -> BoardEncoding:
    board = problem.board
    formula = Formula()
    formula.rule("squares")
    queen = formula.variables("queen", board.squares, square_name)
    for square in problem.placed:
        formula.clause([queen[square]])
    for square in problem.forbidden:
        formula.clause([-queen[square]])
    formula.rule("ranks and files")
    for line in lines(board, RANK) + lines(board, FILE):
        formula.exactly_one(queen[square] for square in line)
    formula.rule("diagonals")
    for line in lines(board, DIAGONAL) + lines(board, ANTIDIAGONAL):
        formula.at_most(1, (queen[square] for square in line))
    symmetries = problem.symmetries() if style.symmetry == "squares" else []
    break_by_squares(Gates(formula), queen, symmetries)
    return placement_encoding(formula, queen, symmetries)
