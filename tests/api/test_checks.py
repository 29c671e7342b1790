"""Deliberately wrong engines must be caught."""

import os
import signal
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
from satranj.encoders import sequences as moves
from satranj.families.boards.domination import DominationFamily
from satranj.families.boards.independence import IndependenceFamily
from satranj.families.boards.queens import QueensFamily
from satranj.families.chess.mate import MateFamily
from satranj.models.findings import Bounds, Key, Solution
from satranj.search.placements import queens

pytestmark = pytest.mark.usefixtures("forked")


def out_of_time(*_):
    raise TimeoutError


def test_a_wrong_solution_is_never_shown(with_search, run):
    diagonal = Solution(tuple((i, i) for i in range(4)))
    with_search(QueensFamily, lambda *_: iter([diagonal]))
    with pytest.raises(CheckError, match="search engine gave a wrong solution"):
        solve(Queens(4), engine="search")
    code, out, err = run("queens", 4, "--engine", "search")
    assert (code, out, err.count("\n")) == (4, "", 1)


@pytest.mark.parametrize(
    ("kept", "goal", "conflict"),
    [(0, "one", "search finds no solution"), (91, "count", "search counts 91 but sat counts 92")],
)
@pytest.mark.parametrize("first", ["sat", "search"])
def test_lost_solutions_are_a_disagreement(with_search, first, kept, goal, conflict):
    honest = queens.search

    def forgetful(problem, request, resources):
        return islice(honest(problem, request._replace(goal="all"), resources), kept)

    with_search(QueensFamily, forgetful)
    with pytest.raises(DisagreementError, match=conflict):
        solve(Queens(8), goal=goal, engine=first, cross_check=True)


def test_a_false_optimum_is_a_disagreement(with_search):
    cover = ((0, 0), (1, 1))
    claims = [Bounds(2, 2, cover), Solution(cover)]
    with_search(DominationFamily, lambda *_: iter(claims))
    with pytest.raises(DisagreementError, match="at least 2 by search but at most 1 by sat"):
        solve(Domination(Board(3, 3)), cross_check=True)


def test_the_closed_form_catches_what_both_engines_miss(monkeypatch, with_search):
    with_search(IndependenceFamily, lambda *_: iter(()))
    monkeypatch.setattr(IndependenceFamily, "by_encoding", lambda *_: iter(()))
    with pytest.raises(DisagreementError, match="formula finds one"):
        solve(Independence(Board(4, 4), 4), cross_check=True)


def test_streams_of_equal_length_must_hold_the_same_solutions(with_search):
    twice = [Solution(((0, 1), (1, 3), (2, 0), (3, 2)))] * 2
    with_search(QueensFamily, lambda *_: iter(twice))
    with pytest.raises(DisagreementError, match="different solutions"):
        solve(Queens(4), goal="all", cross_check=True, on_solution=lambda _: None)


def test_a_lost_move_is_a_disagreement(monkeypatch):
    honest = moves.sequences_by_move
    monkeypatch.setattr(moves, "sequences_by_move", lambda *given: islice(honest(*given), 3))
    with pytest.raises(DisagreementError, match="search finds the move"):
        solve(Moves(MORPHY))


def test_a_lost_key_exits_4_and_prints_both_answers(monkeypatch, run, run_json):
    honest = MateFamily.findings

    def forgetful(family, request, resources):
        for finding in honest(family, request, resources):
            is_castling = isinstance(finding, Key) and finding.strategy.move == "e1g1"
            if not (is_castling and request.engine == "search"):
                yield finding

    monkeypatch.setattr(MateFamily, "findings", forgetful)
    command = ("mate", "4rkr1/4p1p1/8/8/8/8/8/4K2R", 1, "--all", "--cross-check")
    code, out, err = run(*command)
    assert code == 4
    assert "Engine sat" in out
    assert "Engine search" in out
    assert "sat finds the key e1g1 but search does not" in err
    code, printed = run_json(*command)
    assert (code, printed["status"], printed["evidence"]) == (4, "unknown", [])
    assert [each["keys"] for each in printed["disagreement"]] == [["e1g1", "h1f1"], ["h1f1"]]


def test_a_slow_second_engine_is_reported_and_claims_nothing(with_search, run):
    with_search(QueensFamily, out_of_time)
    answer = solve(Queens(6), cross_check=True)
    assert (answer.status, answer.evidence) == ("solved", ("witness-checked",))
    assert answer.cross_check.outcome == "timed-out"
    code, out, _ = run("queens", 6, "--cross-check")
    assert code == 0
    assert "search ran out of time" in out


@pytest.mark.parametrize(
    ("engine", "crash", "cause"),
    [
        ("sat", lambda *_: os.kill(os.getpid(), signal.SIGKILL), "Killed"),
        ("sat", lambda *_: os._exit(0), "exit code 0"),
        ("sat", lambda *_: 1 // 0, "ZeroDivisionError"),
        ("search", lambda *_: 1 // 0, "ZeroDivisionError"),
        ("search", lambda *_: bytearray(1 << 60), "out of memory"),
    ],
)
def test_a_crash_is_no_verdict(monkeypatch, run, engine, crash, cause):
    monkeypatch.setattr(QueensFamily, "findings", crash)
    with pytest.raises(EngineError, match=cause):
        solve(Queens(8), engine=engine)
    assert run("queens", 8, "--engine", engine)[0] == 4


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


@pytest.mark.usefixtures("native")
def test_a_mate_stands_when_time_runs_out_on_its_whole_strategy(monkeypatch):
    monkeypatch.setattr("satranj.search.chess.kernel._MAX_PLAIN_POSITIONS", 3)
    monkeypatch.setattr("satranj.search.chess.kernel.Kernel.whole", out_of_time)
    answer = solve(Mate(LOYD, 3), whole_strategies=True)
    assert (answer.status, answer.keys, answer.evidence) == ("solved", ("g7g3",), ())
