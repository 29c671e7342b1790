"""Deliberately wrong engines must be caught. Forked children inherit the patches."""

import os
import signal
import time
from dataclasses import replace
from itertools import islice
from unittest.mock import ANY

import pytest

from positions import LOYD, MORPHY
from satranj import (
    Board,
    CheckError,
    DisagreementError,
    Domination,
    EngineError,
    Independence,
    Mate,
    Moves,
    Queens,
    Tour,
    search,
    solve,
)
from satranj.api import encoded, mates
from satranj.models.findings import Bounds, Key, Solution
from satranj.parallel import processes
from satranj.search.placements import extremal as placements
from satranj.search.placements import queens

pytestmark = pytest.mark.skipif(not processes.FORKS, reason="patches reach only a forked child")


def test_a_wrong_solution_is_never_shown(monkeypatch, run):
    diagonal = Solution(tuple((i, i) for i in range(4)))
    monkeypatch.setattr(queens, "search", lambda *_: iter([diagonal]))
    with pytest.raises(CheckError, match="search engine gave a wrong solution"):
        solve(Queens(4), engine="search")
    code, out, err = run("queens", 4, "--engine", "search")
    assert (code, out, err.count("\n")) == (4, "", 1)


@pytest.mark.parametrize(
    ("kept", "goal", "conflict"),
    [(0, "one", "search finds no solution"), (91, "count", "search counts 91 but sat counts 92")],
)
@pytest.mark.parametrize("first", ["sat", "search"])
def test_lost_solutions_are_a_disagreement(monkeypatch, first, kept, goal, conflict):
    honest = queens.search

    def forgetful(problem, job):
        return islice(honest(problem, replace(job, goal="all")), kept)

    monkeypatch.setattr(queens, "search", forgetful)
    with pytest.raises(DisagreementError, match=conflict):
        solve(Queens(8), goal=goal, engine=first, cross_check=True)


def test_a_false_optimum_is_a_disagreement(monkeypatch):
    cover = ((0, 0), (1, 1))
    claims = [Bounds(2, 2, cover), Solution(cover)]
    monkeypatch.setattr(placements, "search", lambda *_: iter(claims))
    with pytest.raises(DisagreementError, match="at least 2 by search but at most 1 by sat"):
        solve(Domination(Board(3, 3)), cross_check=True)


def test_the_closed_form_catches_what_both_engines_miss(monkeypatch):
    for engine, name in ((placements, "search"), (encoded, "solve_placement")):
        monkeypatch.setattr(engine, name, lambda *_: iter(()))
    with pytest.raises(DisagreementError, match="formula finds one"):
        solve(Independence(Board(4, 4), 4), cross_check=True)


def test_streams_of_equal_length_must_hold_the_same_solutions(monkeypatch):
    twice = [Solution(((0, 1), (1, 3), (2, 0), (3, 2)))] * 2
    monkeypatch.setattr(queens, "search", lambda *_: iter(twice))
    with pytest.raises(DisagreementError, match="different solutions"):
        solve(Queens(4), goal="all", cross_check=True, on_solution=lambda _: None)


def test_a_lost_move_is_a_disagreement(monkeypatch):
    honest = encoded.solve_moves
    monkeypatch.setattr(encoded, "solve_moves", lambda *given: islice(honest(*given), 3))
    with pytest.raises(DisagreementError, match="search finds the move"):
        solve(Moves(MORPHY))


def test_a_lost_key_exits_4_and_prints_both_answers(monkeypatch, run, run_json):
    honest = mates.by_search

    def forgetful(problem, job):
        for finding in honest(problem, job):
            if not (isinstance(finding, Key) and finding.strategy.move == "e1g1"):
                yield finding

    monkeypatch.setattr(mates, "by_search", forgetful)
    command = ("mate", "4rkr1/4p1p1/8/8/8/8/8/4K2R", 1, "--all", "--cross-check")
    code, out, err = run(*command)
    assert code == 4
    assert "Engine sat" in out
    assert "Engine search" in out
    assert "sat finds the key e1g1 but search does not" in err
    code, printed = run_json(*command)
    assert (code, printed["status"], printed["evidence"]) == (4, "unknown", [])
    assert [each["keys"] for each in printed["disagreement"]] == [["e1g1", "h1f1"], ["h1f1"]]


def test_a_slow_second_engine_is_reported_and_claims_nothing(monkeypatch, run):
    monkeypatch.setattr(queens, "search", lambda *_: time.sleep(60))
    answer = solve(Queens(6), cross_check=True, time_limit=2)
    assert (answer.status, answer.evidence) == ("solved", ("witness-checked",))
    assert answer.cross_check.outcome == "timed-out"
    code, out, _ = run("queens", 6, "--cross-check", "--time-limit", 2)
    assert code == 0
    assert "search ran out of time" in out


@pytest.mark.parametrize(
    ("crash", "cause"),
    [
        (lambda *_: os.kill(os.getpid(), signal.SIGKILL), "Killed"),
        (lambda *_: os._exit(0), "exit code 0"),
        (lambda *_: 1 // 0, "ZeroDivisionError"),
    ],
)
def test_a_crash_is_no_verdict(monkeypatch, run, crash, cause):
    monkeypatch.setattr(queens, "search", crash)
    with pytest.raises(EngineError, match=cause):
        solve(Queens(8), engine="search")
    assert run("queens", 8, "--engine", "search")[0] == 4


@pytest.mark.usefixtures("native")
def test_a_strategy_cut_short_is_no_witness_until_cross_checked(monkeypatch):
    monkeypatch.setattr("satranj.search.chess.kernel._MAX_PLAIN_POSITIONS", 3)
    plain = solve(Mate(LOYD, 3), engine="search")
    assert (plain.keys, plain.evidence) == (("g7g3",), ())
    assert plain.strategies[0].main_line()[2:] in (["g3h3", "e1h4", "g2g4"], ["e1f3", ANY, "g2g4"])
    checked = solve(Mate(LOYD, 3), engine="search", cross_check=True)
    assert checked.evidence == ("witness-checked", "cross-checked")


@pytest.mark.filterwarnings("default")
def test_without_the_kernel_search_falls_back_and_says_so(monkeypatch, run):
    monkeypatch.setattr(search, "find_spec", lambda _: None)
    code, out, err = run("mate", MORPHY, 2, "--engine", "search")
    assert code == 0
    assert "1.Ra6!" in out
    assert "native kernel was not built" in err


@pytest.mark.filterwarnings("ignore:the native kernel")
def test_without_the_kernel_counts_are_the_same(monkeypatch):
    monkeypatch.setattr(search, "find_spec", lambda _: None)
    problems = {Queens(8): 92, Tour(Board(3, 7)): 104, Tour(Board(5, 6), closed=True): 8}
    assert {each: solve(each, goal="count", engine="search").count for each in problems} == problems


def test_a_fresh_interpreter_serves_where_there_is_no_fork(monkeypatch):
    monkeypatch.setattr(processes, "FORKS", False)
    assert solve(Mate(MORPHY, 2), cross_check=True).keys == ("a1a6",)
    assert solve(Queens(30), goal="count", time_limit=0.5).status == "unknown"


@pytest.mark.usefixtures("native")
def test_a_mate_stands_when_time_runs_out_on_its_whole_strategy(monkeypatch):
    monkeypatch.setattr("satranj.search.chess.kernel._MAX_PLAIN_POSITIONS", 3)
    monkeypatch.setattr("satranj.search.chess.kernel.Kernel.whole", lambda *_: time.sleep(60))
    answer = solve(Mate(LOYD, 3), whole_strategies=True, time_limit=1.5)
    assert (answer.status, answer.keys, answer.evidence) == ("solved", ("g7g3",), ())
