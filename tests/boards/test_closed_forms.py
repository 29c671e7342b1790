"""Closed forms and constructions, against engines that know nothing of them."""

import random
from itertools import product

import pytest

from satranj import Board, Domination, Independence, Parameters, Queens, Tour, solve
from satranj.encoders import tour as encoder
from satranj.families import family_of
from satranj.models.board import square_name
from satranj.search.placements import closed_forms
from satranj.search.tours import blocks
from satranj.search.tours.obstacles import obstacle
from satranj.solvers.sat import SatSolver
from satranj.verify.boards import check_queens, check_tour


@pytest.mark.parametrize("piece", ["queen", "rook", "bishop", "knight", "king", "pawn"])
def test_every_closed_form_on_every_small_rectangle(piece):
    compared = 0
    for files, ranks in product(range(1, 9), range(1, 7)):
        for name, problem in Parameters(Board(files, ranks), piece=piece).parts().items():
            if family_of(problem).has_closed_form() and (
                files * ranks <= 30 or "upper" not in name
            ):
                searched = solve(problem, engine="search", threads=1)
                assert solve(problem, engine="formula").value == searched.value, problem
                compared += 1
    assert compared >= 48


@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (Independence(Board(3, 3), 3), "impossible"),
        (Independence(Board(2, 6), 8, piece="knight"), "solved"),
        (Independence(Board(9, 9), 3, piece="bishop"), "solved"),
        (Domination(Board(7, 7), 8, piece="king"), "impossible"),
        (Domination(Board(7, 7), 12, piece="king"), "solved"),
        (Domination(Board(4, 6), 7, piece="rook", total=True), "solved"),
        (Queens(3), "impossible"),
        (Tour(Board(4, 9), closed=True), "impossible"),
        (Tour(Board(5, 6), closed=True), "solved"),
    ],
    ids=str,
)
def test_the_formula_engine_decides(problem, status):
    answer = solve(problem, engine="formula", cross_check=True)
    assert (answer.status, answer.cross_check.engine) == (status, "sat")
    assert "cross-checked" in answer.evidence


def test_the_queens_construction_for_every_remainder():
    for n in (1, *range(4, 130)):
        check_queens(Queens(n), tuple(closed_forms.queens(n)))
    assert [rank + 1 for _, rank in closed_forms.queens(8)] == [2, 4, 6, 8, 3, 1, 7, 5]


@pytest.mark.parametrize(
    "problem",
    [Queens(50_000), Independence(Board(301, 200), piece="bishop"), Tour(Board(311, 301))],
    ids=str,
)
def test_sizes_that_only_a_construction_reaches(problem):
    answer = solve(problem, cross_check=True)
    assert (answer.status, answer.evidence) == ("solved", ("witness-checked",))
    assert answer.cross_check.outcome == "too-large"


def random_ends(chance, board):
    return [chance.choice((None, square_name(chance.choice(board.squares)))) for _ in "se"]


def test_blocks_give_a_tour_between_any_ends_that_the_colours_allow():
    chance = random.Random(0)
    built = 0
    for _ in range(120):
        board = Board(chance.randint(6, 36), chance.randint(6, 36))
        start, end = random_ends(chance, board)
        problem = (
            Tour(board, True, start) if chance.random() < 0.3 else Tour(board, False, start, end)
        )
        if not obstacle(problem):
            check_tour(problem, blocks.tour_by_blocks(problem))
            built += 1
    assert built > 60


def test_no_argument_rules_out_a_tour_that_exists():
    def exists(problem):
        with SatSolver(encoder.encode(encoder.Graph(problem)).formula, "minicard") as solver:
            return bool(solver.solve())

    chance = random.Random(0)
    for files, ranks in product(range(1, 7), range(1, 12)):
        board = Board(files, ranks)
        for problem in (Tour(board), Tour(board, closed=True)):
            assert exists(problem) == (not obstacle(problem)), problem
        for _ in range(4):
            problem = Tour(board, False, *random_ends(chance, board))
            assert not (obstacle(problem) and exists(problem)), problem


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        (Tour(Board(8, 8, ["a1", "h8"])), "30 dark to 32 light"),
        (Tour(Board(5, 5), start="a2"), "a2 cannot be an end"),
        (Tour(Board(6, 6), start="a1", end="b2"), "ends must differ in colour"),
        (Tour(Board(3, 3)), "b2 is unreachable"),
        (Tour(Board(8, 8), leaper=(1, 3)), "unreachable"),
        (Tour(Board(6, 6, ["b3", "d4"]), closed=True), "a1 has fewer than two moves"),
        (Tour(Board(4, 8), closed=True), "Schwenk"),
        (Tour(Board(3, 8), closed=True), "Schwenk"),
        (Tour(Board(4, 30), start="b2"), "long edges"),
    ],
    ids=str,
)
def test_every_engine_gives_the_simple_reason(engine, problem, reason):
    answer = solve(problem, engine=engine)
    assert answer.status == "impossible"
    assert reason in answer.reason


@pytest.mark.parametrize(
    "board", [Board(4, 60), Board(50, 4), Board(3, 50), Board(5, 200)], ids=str
)
def test_search_finishes_long_narrow_boards(board):
    assert solve(Tour(board), engine="search").status == "solved"
