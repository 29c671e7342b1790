import pytest

from satranj import Board, CheckError, Domination, Independence, Queens, Tour, Unattacked
from satranj.models.board import parse_square
from satranj.models.placements import Irredundance
from satranj.verify.boards import (
    check_cover,
    check_independent,
    check_irredundant,
    check_queens,
    check_tour,
    check_unattacked,
)

RING = Board(3, 3, ["b2"])
THREE = Board(3, 3)
AROUND = "a1 c2 a3 b1 c3 a2 c1 b3"


@pytest.mark.parametrize(
    ("check", "problem", "squares", "fault"),
    [
        (check_queens, Queens(4), "a2 b4 c1", "3 squares are used, not 4"),
        (check_queens, Queens(4), "a2 b4 c1 d2", "a2 attacks d2"),
        (check_queens, Queens(4), "a2 b4 c1 a3", "a2 attacks a3"),
        (check_queens, Queens(4), "a1 b3 c2 d4", "b3 attacks c2"),
        (check_queens, Queens(2), "a1 b2", "a1 attacks b2"),
        (check_queens, Queens(4), "a2 b4 c1 e3", "not on the board"),
        (check_queens, Queens(4, ["a3"]), "a2 b4 c1 d3", "a3 is missing"),
        (check_cover, Domination(Board(3, 3)), "a1", "no piece covers b3"),
        (check_cover, Domination(Board(3, 3), 2), "b2", "not 2"),
        (check_cover, Domination(Board(3, 3), 2), "b2 b2", "b2 is used 2 times"),
        (check_cover, Domination(Board(3, 1, ["b1"])), "a1", "no piece covers c1"),
        (check_cover, Domination(RING), "b2", "not on the board"),
        (check_queens, Queens(4, forbid=["a2"]), "a2 b4 c1 d3", "a2 is forbidden"),
        (check_cover, Domination(THREE, total=True), "b2", "no piece covers b2"),
        (check_cover, Domination(THREE, independent=True), "b2 a1", "attacks"),
        (check_cover, Domination(THREE, piece="rook"), "a1 b2", "no piece covers c3"),
        (check_cover, Domination(THREE, piece="king"), "a2", "no piece covers c1"),
        (check_independent, Independence(THREE, piece="knight"), "a1 b3", "b3 attacks a1"),
        (check_independent, Independence(THREE, piece="pawn"), "b2 a1", "a1 attacks b2"),
        (check_independent, Independence(THREE, piece="bishop"), "a1 c3", "c3 attacks a1"),
        (check_independent, Independence(THREE, piece="0,2"), "a1 c1", "c1 attacks a1"),
        (check_irredundant, Irredundance(THREE), "a1 b2", "a1 covers no square alone"),
        (check_irredundant, Irredundance(THREE, dominating=True), "a1", "no piece covers b3"),
        (check_unattacked, Unattacked(THREE, 1, leave=3), "a1", "2 squares are unattacked"),
        (check_tour, Tour(RING, leaper=(0, 1)), AROUND, "a1-c2 is not a .0,1.-leaper's move"),
        (check_tour, Tour(RING), "a1 c2 a3 b1 c3 a2 c1", "not 8"),
        (check_tour, Tour(RING), "a1 c2 a3 b1 c3 a2 b3 c1", "a2-b3 is not a knight's move"),
        (check_tour, Tour(RING, start="c2"), AROUND, "starts on a1"),
        (check_tour, Tour(RING, end="c2"), AROUND, "ends on b3"),
        (check_tour, Tour(Board(1, 1), closed=True), "a1", "a1-a1"),
    ],
)
def test_a_corrupted_solution_is_refused(check, problem, squares, fault):
    with pytest.raises(CheckError, match=fault):
        check(problem, tuple(map(parse_square, squares.split())))
