"""The mip engine, whose bounds come from linear programs."""

import random

import pytest

from positions import random_board
from satranj import Board, CheckError, Domination, InputError, Parameters, Queens, solve
from satranj.models.board import square_name

PIECES = ["knight", "1,3", "2,3", "king", "pawn", "queen", "bishop"]


@pytest.mark.parametrize("kind", [{}, {"total": True}, {"independent": True}], ids=str)
@pytest.mark.thorough
def test_it_agrees_with_sat_on_random_boards(kind):
    chance, statuses = random.Random(str(kind)), set()
    for piece in PIECES * 2:
        board = random_board(chance, 3, 6, most_holes=3)
        place, forbid = (
            [square_name(at)][: chance.randrange(2)] for at in chance.sample(board.squares, 2)
        )
        fewest = Domination(board, piece=piece, place=place, forbid=forbid, **kind)
        minimum = solve(fewest, engine="sat").value
        assert solve(fewest, engine="mip").value == minimum, fewest
        for pieces in {max((minimum or 3) + step, 0) for step in (-1, 0, 1)} | {len(board)}:
            if pieces <= len(board):
                problem = Domination(board, pieces, piece=piece, place=place, forbid=forbid, **kind)
                status = solve(problem, engine="sat").status
                assert solve(problem, engine="mip").status == status, problem
                statuses.add(status)
    assert statuses == {"solved", "impossible"}


def test_the_evidence_says_how_the_bound_was_reached(run, run_json):
    code, answer = run_json("dominate", 11, "--piece", "knight", "--total")
    assert (code, answer["engine"], answer["value"]) == (0, "mip", 25)
    assert answer["evidence"] == ["witness-checked", "lp-bound"]
    code, out, _ = run("dominate", 6, "--piece", "knight", "--pieces", 7, "--engine", "mip")
    assert (code, "bounded by linear programming, in floating point" in out) == (1, True)
    found = solve(Domination(Board(6), 8, piece="knight"), engine="mip")
    assert found.evidence == ("witness-checked",)


def test_its_bound_can_be_cross_checked_and_certified(tmp_path):
    problem = Domination(Board(6), piece="knight", total=True)
    answer = solve(problem, engine="mip", cross_check=True, proof=tmp_path)
    assert {"lp-bound", "cross-checked", "proof-checked"} <= set(answer.evidence)


def test_its_solutions_are_verified(forked, monkeypatch):
    monkeypatch.setattr("satranj.families.boards.linear_bounds._minimum", lambda *_: (1, ((0, 0),)))
    with pytest.raises(CheckError, match="mip engine gave a wrong solution"):
        solve(Domination(Board(5), piece="knight"), engine="mip")


def test_a_timeout_is_unknown():
    problem = Domination(Board(40), 230, piece="knight")
    assert solve(problem, engine="mip", time_limit=2).status == "unknown"


def test_what_it_refuses():
    with pytest.raises(InputError, match="does not solve this kind"):
        solve(Queens(4), engine="mip")
    with pytest.raises(InputError, match="not a list or a count"):
        solve(Domination(Board(4)), engine="mip", goal="count")
    row = solve(Parameters(Board(4), piece="knight"), engine="mip")
    assert (row.status, row.parameters["domination"]) == ("unknown", 4)
