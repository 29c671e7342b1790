"""Both native searches against the reference and each other, with tiny tables and many threads."""

import random
from dataclasses import asdict, replace

import chess
import pytest

from positions import LOYD, ROOK_ENDING, random_position, random_problem
from satranj import Mate, solve
from satranj.models.findings import Key
from satranj.parallel.resources import Resources
from satranj.search.chess import reference
from satranj.verify.chess import check_key

pytestmark = pytest.mark.usefixtures("native")

TABLES_AND_THREADS = [(64, 1), (4096, 4), (1 << 20, 1), (1 << 20, 3)]
NO_BUDGET = 1 << 60


def keys_by(native, method, problem, size):
    question = problem.question
    search = native.Search(native.Table(size), question.fen, None, **asdict(problem.restrictions))
    moves = sorted(move.uci() for move in chess.Board(question.fen).legal_moves)
    keys = [m for m in moves if search.run(m, problem.n, method, NO_BUDGET, native.Flag()).mate_in]
    assert bool(search.run(None, problem.n, method, NO_BUDGET, native.Flag()).mate_in) == bool(keys)
    return keys


def assert_every_way_finds(native, problem, expected, settings):
    from satranj.search.chess.kernel import Kernel

    for size, threads in settings:
        for method in native.Method:
            assert keys_by(native, method, problem, size) == expected, (problem, method, size)
        resources = Resources(threads=threads, table_bytes=size)
        every = Kernel(problem.question, resources).keys(problem.question, problem.restrictions)
        first = Kernel(problem.question, resources).first_key(problem.question, problem.ladder)
        every, first = ([key for key in found if isinstance(key, Key)] for found in (every, first))
        assert sorted(key.strategy.move for key in every) == expected, (problem, size, threads)
        assert len(first) == bool(expected)
        for key in first + every[:1]:
            check_key(problem, key)


def sparse_problem(chance, n):
    """Few pieces keep the reference quick and long mates common."""
    board = random_position(chance, "QRNP", "np", keep=0.55, king_squares=range(56, 64))
    return replace(random_problem(chance, n), position=board.fen())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.thorough
def test_three_movers_match_the_reference(native, seed):
    chance = random.Random(seed)
    for _ in range(5):
        problem = sparse_problem(chance, 3)
        strategies = reference.keys(chess.Board(problem.fen), 3, problem.restrictions)
        expected = sorted(strategy.move for strategy in strategies)
        assert_every_way_finds(native, problem, expected, TABLES_AND_THREADS)


@pytest.mark.parametrize("seed", range(2))
def test_four_movers_by_checks_match_the_reference(native, seed):
    """Long enough for the proof-number search, and narrow enough for the reference."""
    chance = random.Random(seed)
    solvable = 0
    for _ in range(8):
        problem = Mate(random_problem(chance, 4).fen, 4, checks_only=True)
        strategies = reference.keys(chess.Board(problem.fen), 4, problem.restrictions)
        expected = sorted(strategy.move for strategy in strategies)
        assert_every_way_finds(native, problem, expected, TABLES_AND_THREADS)
        solvable += bool(expected)
    assert solvable


@pytest.mark.parametrize("seed", range(4))
def test_five_movers_match_between_the_searches(native, seed):
    chance = random.Random(seed)
    solvable = 0
    for _ in range(12):
        problem = sparse_problem(chance, 5)
        expected = keys_by(native, native.Method.DEPTH_FIRST, problem, 1 << 22)
        assert_every_way_finds(native, problem, expected, [(1 << 14, 4), (1 << 20, 2)])
        solvable += bool(expected)
    assert solvable


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("hash_mb", [1, 64])
def test_the_length_of_a_long_mate_does_not_depend_on_the_settings(threads, hash_mb):
    answer = solve(Mate(ROOK_ENDING, 30, shortest=True), threads=threads, hash_mb=hash_mb)
    assert (answer.value, answer.mate_in) == (9, 9)


def test_a_strategy_is_rebuilt_when_the_table_has_lost_most_of_it():
    answer = solve(Mate("8/8/8/4k3/8/8/8/KR6", 20), threads=1, hash_mb=1, whole_strategies=True)
    assert answer.evidence == ("witness-checked",)


def test_a_tight_rung_does_not_hide_a_short_mate():
    assert solve(Mate(LOYD, 40)).mate_in == 3
