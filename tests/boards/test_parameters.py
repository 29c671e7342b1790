import json
import math
import time
from types import SimpleNamespace

import pytest

from satranj import Board, Domination, Independence, Parameters, Unattacked, solve
from satranj.run import table


@pytest.mark.parametrize(
    ("piece", "side", "values"),
    [
        ("queen", 4, (2, 3, 2, 4, 4, 4)),
        ("rook", 5, (5, 5, 5, 5, 5, 6)),
        ("bishop", 4, (4, 4, 4, 6, 6, 6)),
        ("knight", 3, (4, 4, None, 5, 5, 5)),
        ("king", 5, (4, 4, 5, 9, 9, 9)),
    ],
)
def test_the_six_numbers(engine, piece, side, values):
    answer = solve(Parameters(Board(side, side), piece=piece), engine=engine, cross_check=True)
    assert tuple(answer.parameters.values()) == values
    assert [len(each) for each in answer.witnesses.values()] == list(filter(None, values))
    assert set(answer.engines.values()) == {engine}
    assert (answer.status, answer.evidence) == ("solved", ("witness-checked", "cross-checked"))


@pytest.fixture
def slow_engines(monkeypatch):
    """By a clock of the test's own, every engine but a closed form uses up the time it is given."""
    clock = SimpleNamespace(monotonic=lambda: now, run_engine=table.run_engine)
    now = time.monotonic()

    def stop_at_a_witness(tally):
        if tally.answer().solutions:
            raise TimeoutError

    def run_engine(family, request, resources, _):
        nonlocal now
        if request.engine != "formula":
            now = resources.deadline
        is_run = request.engine == "formula" or family.problem == Domination(Board(40, 40))
        resources = resources._replace(deadline=math.inf if is_run else 0)
        return clock.run_engine(family, request, resources, stop_at_a_witness)

    monkeypatch.setattr(table, "time", clock)
    monkeypatch.setattr(table, "run_engine", run_engine)


def test_a_hard_number_shows_bounds_and_leaves_time_for_the_others(slow_engines):
    answer = solve(Parameters(Board(40, 40)), time_limit=4)
    assert (answer.status, answer.parameters["independence"]) == ("unknown", 40)
    lower, upper = answer.parameters["domination"]
    assert lower <= 20 < upper


def test_the_formula_engine_leaves_open_what_it_does_not_know():
    answer = solve(Parameters(Board(8, 8)), engine="formula")
    assert (answer.status, answer.parameters["independence"]) == ("unknown", 8)
    assert answer.parameters["domination"] == (0, 64)


@pytest.mark.parametrize(
    ("piece", "fewest", "most"),
    [("queen", 5, 8), ("rook", 8, 8), ("bishop", 8, 14), ("knight", 12, 32), ("king", 9, 16)],
)
def test_no_piece_is_a_pigeonhole_for_sat(piece, fewest, most):
    for kind, value in ((Domination, fewest), (Independence, most)):
        assert solve(kind(Board(8, 8), piece=piece), engine="sat").value == value


@pytest.mark.parametrize("piece", ["rook", "bishop", "knight", "1,3"])
def test_a_matching_settles_independence_on_a_board_with_holes(piece):
    problem = Independence(Board(20, 20, ["a1", "c3", "e9", "k11", "k12", "t2"]), piece=piece)
    answer = solve(problem, engine="sat")
    assert answer.value == len(answer.solutions[0]) > 20


def test_sizes_have_gaps(engine):
    def status(pieces):
        problem = Domination(Board(5, 5), pieces, piece="knight", independent=True)
        return solve(problem, engine=engine).status

    assert [size for size in range(4, 15) if status(size) == "solved"] == [5, *range(8, 14)]


def test_five_queens_leave_three_squares(engine):
    answer = solve(Unattacked(Board(5, 5), 5), goal="count", distinct=True, engine=engine)
    assert (answer.value, answer.count) == (3, 1)


def test_closed_forms_come_before_the_time_is_shared(run, slow_engines):
    _, out, _ = run("parameters", "40..43", "--time-limit", 3, "--json")
    rows = [json.loads(line)["parameters"] for line in out.splitlines()]
    assert [row["independence"] for row in rows] == [40, 41, 42, 43]
