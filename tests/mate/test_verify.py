from dataclasses import replace

import pytest

from positions import LOYD, MORPHY
from satranj import CheckError, Mate, Strategy, solve
from satranj.models.findings import Key
from satranj.models.mate import Restrictions
from satranj.verify.chess import check_key


def check_strategy(problem, strategy):
    check_key(problem, Key(strategy, problem.restrictions))


@pytest.fixture(scope="module")
def morphy():
    return solve(Mate(MORPHY, 2)).strategies[0]


def with_reply(strategy, defence, move):
    return replace(strategy, replies={**strategy.replies, defence: Strategy(move, {})})


@pytest.mark.parametrize(
    ("corrupt", "fault"),
    [
        (lambda key: replace(key, move="a1b3"), "a1b3 is illegal"),
        (lambda key: replace(key, move="0000"), "0000 is illegal"),
        (lambda key: replace(key, replies={}), "has no answer"),
        (lambda key: replace(key, replies=dict(list(key.replies.items())[1:])), "has no answer"),
        (lambda key: with_reply(key, "b7a6", "c8d8"), "does not mate"),
        (lambda key: with_reply(key, "a8a1", "b6b7"), "an illegal defence"),
        (lambda key: Strategy("a1a6", None, line=("b7a6", "c8d8"), length=2), "does not mate"),
        (lambda key: Strategy("a1a6", None, line=("b7a6", "b6b7"), length=3), "in time"),
    ],
)
def test_a_corrupted_strategy_is_refused(morphy, corrupt, fault):
    check_strategy(Mate(MORPHY, 2), morphy)
    with pytest.raises(CheckError, match=fault):
        check_strategy(Mate(MORPHY, 2), corrupt(morphy))


def test_stalemate_is_no_mate():
    with pytest.raises(CheckError, match="stalemate"):
        check_strategy(Mate("k7/8/1K6/8/8/8/8/2Q5 w - -", 1), Strategy("c1c7", {}))


def test_a_strategy_must_keep_to_the_length_and_the_restrictions():
    (loyd,) = solve(Mate(LOYD, 3, brute_force=True)).strategies
    for problem, fault in (
        (Mate(LOYD, 2), "does not mate"),
        (Mate(LOYD, 3, flights=0), "1 flights"),
        (Mate(LOYD, 3, threat=1), "no threat"),
        (Mate(LOYD, 3, checks_only=True), "not a check"),
        (Mate(LOYD, 3, defences=3), "9 defences"),
        (Mate(LOYD, 3, after="Rg6"), "not with g7g6"),
    ):
        with pytest.raises(CheckError, match=fault):
            check_strategy(problem, loyd)


def test_a_threat_must_be_all_checks(morphy):
    with pytest.raises(CheckError, match="not a check"):
        check_strategy(Mate(MORPHY, 2, threat=2), replace(morphy, threat=Strategy("a6a5", {})))


def test_an_engine_may_not_choose_looser_limits(morphy):
    with pytest.raises(CheckError, match="not those that were asked for"):
        check_key(Mate(MORPHY, 2, threat=1), Key(morphy, Restrictions()))
