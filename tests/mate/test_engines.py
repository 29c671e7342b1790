import random

import chess
import pytest

from positions import LOYD, MIDDLEGAME, MORPHY, mating_attack, random_position, random_problem
from satranj import Mate, solve
from satranj.search.chess import reference


@pytest.mark.parametrize(
    ("fen", "n", "keys"),
    [
        pytest.param(MORPHY, 2, "a1a6", id="zugzwang"),
        pytest.param(MORPHY, 1, "", id="too short"),
        pytest.param(chess.Board(MORPHY).mirror().fen(), 2, "a8a3", id="black attacks"),
        pytest.param("6nb/5Ppk/6pp/8/8/8/8/K7 w - -", 1, "f7f8n", id="knight promotion"),
        pytest.param("8/2P5/k7/8/K7/8/8/8 w - -", 1, "", id="no mate by promotion"),
        pytest.param("8/8/8/8/8/5k2/5p1K/8 b - -", 2, "f2f1r", id="a queen would stalemate"),
        pytest.param("4rkr1/4p1p1/8/8/8/8/8/4K2R w K -", 1, "e1g1 h1f1", id="castling mates"),
        pytest.param("4rkr1/4p1p1/8/8/8/8/8/4K2R w - -", 1, "h1f1", id="no right to castle"),
        pytest.param("4rkr1/4p1p1/8/8/8/8/7p/4K2R w K -", 1, "h1f1", id="castling into check"),
        pytest.param("6rb/6pk/6pp/6Pp/8/8/8/K7 w - -", 1, "", id="blocked"),
        pytest.param("6bk/7p/8/4pP2/8/8/8/B3K3 w - e6", 1, "a1e5 f5e6", id="en passant uncovers"),
        pytest.param("6bk/7p/8/4pP2/8/8/8/B3K3 w - -", 1, "a1e5", id="no en passant right"),
        pytest.param("6k1/5ppp/8/8/8/2b5/3R4/4K3 w - -", 1, "", id="the mating piece is pinned"),
        pytest.param("k7/2Q5/1K6/8/8/8/8/8 b - -", 2, "", id="the attacker is stalemated"),
    ],
)
def test_the_rules_of_chess(engine, fen, n, keys):
    expected = tuple(keys.split())
    by_definition = reference.keys(chess.Board(fen), n, Mate(fen, n).restrictions)
    assert tuple(sorted(strategy.move for strategy in by_definition)) == expected
    answer = solve(Mate(fen, n), goal="all", engine=engine)
    assert (answer.keys, answer.complete) == (expected, True)
    assert answer.status == ("solved" if expected else "impossible")


def test_a_three_mover(engine):
    answer = solve(Mate(LOYD, 3), engine=engine)
    assert (answer.keys, answer.evidence, answer.complete) == (
        ("g7g3",),
        ("witness-checked",),
        False,
    )
    assert answer.strategies[0].replies["f2e1"].move == "g3h3"


def test_restrictions_never_prove_an_absence(engine):
    none_found = solve(Mate(MORPHY, 2, threat=1), goal="all", engine=engine)
    assert (none_found.status, none_found.keys, none_found.complete) == ("unknown", (), False)
    found = solve(Mate(MORPHY, 2, flights=0), goal="all", engine=engine)
    assert (found.status, found.keys, found.complete) == ("solved", ("a1a6",), False)
    unrestricted = solve(Mate(MORPHY, 2, threat=0), goal="all", engine=engine)
    assert (unrestricted.complete, unrestricted.restrictions) == (True, None)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(4))
def test_all_engines_match_the_reference_on_two_movers(seed):
    chance = random.Random(seed)
    solvable = 0
    for _ in range(10):
        problem = random_problem(chance, 2)
        strategies = reference.keys(chess.Board(problem.fen), 2, problem.restrictions)
        expected = tuple(sorted(strategy.move for strategy in strategies))
        for engine in ("sat", "cpsat", "search"):
            assert solve(problem, goal="all", engine=engine).keys == expected, (engine, problem)
        solvable += bool(expected)
    assert 0 < solvable < 10


@pytest.mark.thorough
@pytest.mark.usefixtures("native")
@pytest.mark.parametrize("seed", range(4))
def test_sat_matches_the_kernel_on_three_movers(seed):
    chance = random.Random(seed)
    solvable = 0
    for _ in range(6):
        problem = random_problem(chance, 3)
        keys = solve(problem, goal="all", engine="search").keys
        assert solve(problem, goal="all", engine="sat").keys == keys, problem
        solvable += bool(keys)
    assert solvable


@pytest.mark.parametrize(
    ("fen", "depth", "leaves"),
    [
        # The standard positions of the Chess Programming Wiki's perft page.
        (chess.STARTING_FEN, 5, 4_865_609),
        (MIDDLEGAME, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
    ],
)
def test_perft(native, fen, depth, leaves):
    assert native.perft(fen, depth, lambda: None) == leaves


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.thorough
def test_the_kernel_finds_exactly_the_checks_and_the_mates_in_one(native, seed):
    """These generators skip most moves, so they are tested on their own."""
    chance = random.Random(seed)
    mates = 0
    for _ in range(3000):
        board = chance.choice((mating_attack, random_position))(chance)
        expected = {move.uci() for move in board.legal_moves if board.gives_checkmate(move)}
        found = native.mate_in_one(board.fen())
        assert found in (expected or {None}), board.fen()
        checks = sorted(move.uci() for move in board.legal_moves if board.gives_check(move))
        assert sorted(native.checking_moves(board.fen())) == checks, board.fen()
        mates += bool(expected)
    assert mates > 100
