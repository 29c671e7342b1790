"""The ladder, given moves, the shortest mate and estimates."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from positions import LOYD, MIDDLEGAME, MORPHY, ROOK_ENDING
from satranj import Mate, estimate, solve
from satranj.models.mate import Restrictions
from satranj.run.estimate import extrapolate

REPLAY = Path(__file__).parents[2] / "examples" / "replay.py"


@pytest.fixture(params=["sat", "search"])
def engine(request):
    return request.param


@pytest.mark.parametrize(
    ("limits", "rungs"),
    [
        ({}, [(1, 1), (2, 2), (3, 3), (None, 0)]),
        ({"brute_force": True}, [(None, 0)]),
        ({"threat": 0}, [(None, 0)]),
        ({"flights": 2}, [(2, 0)]),
        ({"flights": (0, 2), "threat": 1}, [(0, 1), (1, 1), (2, 1)]),
        ({"flights": (1, 2), "threat": (1, 3)}, [(1, 1), (2, 2), (2, 3)]),
        ({"threat": (3, 0)}, [(None, 3), (None, 4), (None, 0)]),
    ],
)
def test_ladders(limits, rungs):
    assert [(rung.flights, rung.threat) for rung in Mate(LOYD, 9, **limits).ladder] == rungs


def test_the_answer_names_the_rung_that_found_the_mate(engine):
    def found_under(fen, n, **options):
        return solve(Mate(fen, n, **options), engine=engine, threads=1).restrictions

    assert found_under(LOYD, 3, after="Rxg3 Bxe1") == Restrictions(1, 1)
    assert found_under(LOYD, 3, after="Rxg3 Bxe1", brute_force=True) is None
    assert found_under(LOYD, 3, flights=(0, 3)) == Restrictions(1)
    # This one needs a waiting move, which no threat limit allows.
    assert found_under(LOYD, 3) is None


def test_the_automatic_ladder_ends_in_brute_force_and_a_bounded_one_does_not(engine):
    assert solve(Mate(MORPHY, 2), engine=engine).keys == ("a1a6",)
    assert solve(Mate(LOYD, 2), engine=engine).status == "impossible"
    bounded = solve(Mate(MORPHY, 2, flights=(0, 1), threat=(1, 2)), engine=engine)
    assert (bounded.status, bounded.restrictions) == ("unknown", Restrictions(1, 2))


def test_a_restricted_list_says_what_is_known(engine):
    answer = solve(Mate(LOYD, 3, flights=1), goal="all", engine=engine)
    assert answer.reason == "any other solution has an attacking move that breaks these limits"


@pytest.mark.parametrize(
    "written",
    [
        "1.Rxg3 Bxg3 2.Sf3",
        "1. Rg7*g3! 1... Bf2:g3 2. Se1-f3",
        "1.Rg3 \N{HORIZONTAL ELLIPSIS}Bg3, 2.Ne1f3",
        ["g7g3", "f2g3", "e1f3"],
    ],
)
def test_given_moves_in_any_notation(written):
    assert Mate(LOYD, 3, after=written).after == ("g7g3", "f2g3", "e1f3")


@pytest.mark.parametrize(
    ("fen", "written", "uci"),
    [
        ("4k3/8/8/8/8/8/8/4K2R", "1.0-0", "e1g1"),
        ("4k3/P7/8/8/8/8/8/4K3", "1.a7-a8=S", "a7a8n"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "1.exd6 e.p.", "e5d6"),
    ],
)
def test_special_moves_can_be_given(fen, written, uci):
    assert Mate(fen, 2, after=written).after == (uci,)


def test_n_counts_from_the_diagram(engine):
    answer = solve(Mate(LOYD, 3, after="1.Rxg3 Bxg3"), goal="all", engine=engine)
    assert (answer.keys, answer.mate_in) == (("e1f3",), 3)
    assert solve(Mate(LOYD, 2, after="1.Rxg3 Bxg3"), engine=engine).status == "impossible"


def test_every_defence_loses_even_if_the_given_move_breaks_the_limits(engine):
    answer = solve(Mate(MORPHY, 2, threat=1, after="Ra6"), engine=engine, cross_check=True)
    assert (answer.status, answer.refutation, len(answer.evidence)) == ("solved", None, 2)
    assert solve(Mate(MORPHY, 2, after="1.Ra6 bxa6 2.b7#"), engine=engine).status == "solved"


@pytest.mark.parametrize(("n", "given"), [(3, "Rg6"), (2, "Rxg3"), (1, "Rg5+")])
def test_a_refutation_is_proved_and_really_holds(engine, n, given):
    answer = solve(Mate(LOYD, n, after=given), engine=engine)
    assert (answer.status, answer.refutation_proved, answer.restrictions) == (
        "impossible",
        True,
        None,
    )
    onward = Mate(LOYD, n + 1, after=[given, answer.refutation]).question.fen
    assert n == 1 or solve(Mate(onward, n - 1)).status == "impossible"


def test_a_refutation_under_restrictions_is_unproved(engine, run):
    answer = solve(Mate(LOYD, 3, checks_only=True, after="Rxg3"), engine=engine)
    assert (answer.status, answer.refutation, answer.refutation_proved) == (
        "unknown",
        "f2g3",
        False,
    )
    code, out, _ = run("mate", LOYD, 3, "--checks-only", "--after", "Rxg3", "--engine", engine)
    assert code == 3
    assert "Unproved refutation: 1...Bxg3!" in out


def test_a_given_stalemate(engine):
    answer = solve(Mate("k7/8/1K6/8/8/8/8/2Q5", 3, after="Qc7"), engine=engine)
    assert (answer.status, answer.refutation) == ("impossible", None)
    assert "stalemate" in answer.reason


def test_the_shortest_mate(engine):
    proved = solve(Mate(LOYD, 250, shortest=True), goal="all", engine=engine, cross_check=True)
    assert (proved.value, proved.bounds, proved.keys, proved.complete) == (3, None, ("g7g3",), True)
    assert solve(Mate(LOYD, 5, shortest=True, after="Rxg3"), engine=engine).value == 3
    restricted = solve(Mate(LOYD, 4, flights=1, shortest=True), engine=engine)
    assert (restricted.status, restricted.value, restricted.bounds) == ("solved", None, (1, 3))


@pytest.mark.usefixtures("native")
def test_a_long_mate_is_replayed_by_python_chess_alone(run, tmp_path):
    saved = tmp_path / "answer.json"
    assert run("mate", ROOK_ENDING, 9, "--strategy", saved)[0] == 0
    replay = [sys.executable, REPLAY, saved]
    assert subprocess.run(replay, capture_output=True).returncode == 0
    answer = json.loads(saved.read_text())
    assert answer["evidence"] == ["witness-checked"]
    next(node for node in answer["strategies"][0][1:] if node["replies"])["replies"].popitem()
    saved.write_text(json.dumps(answer))
    assert "no answer" in subprocess.run(replay, capture_output=True, text=True).stderr


def test_extrapolation():
    assert extrapolate({1: 0.5, 2: 1.0, 3: 4.0, 4: 16.0}, 6) == (4.0, 260.0)
    assert extrapolate({1: 1e-3, 2: 1.0}, 250)[1] < float("inf")
    assert extrapolate({1: 0.1}, 9) == (None, None)


def test_an_estimate_grows_from_what_it_measured(run_json, monkeypatch, forked):
    monkeypatch.setattr("satranj.run.estimate._LONG_ENOUGH", 1000)
    result = estimate(Mate(MIDDLEGAME, 12), time_limit=1)
    assert (result.growth, result.predicted) == extrapolate(result.measured, 12)
    code, printed = run_json("mate", LOYD, 3, "--estimate", "--time-limit", 1000)
    assert (code, printed["status"]) == (0, "estimated")
    assert list(printed["estimate"]["measured"]) == ["1", "2", "3"]
