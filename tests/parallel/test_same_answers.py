"""However a job is split, its answer is that of the undivided run."""

import random
from collections import Counter
from itertools import count

import chess
import pytest

from positions import LOYD, MIDDLEGAME, MORPHY, cramped, random_board, random_problem
from satranj import (
    Board,
    Composition,
    Domination,
    Independence,
    Mate,
    Moves,
    Parameters,
    Queens,
    Tour,
    Unattacked,
    solve,
)
from splitting import findings


@pytest.fixture
def same(fickle, tmp_path):
    names = count()

    def same(problem, engine="search", **options):
        whole = solve(problem, engine="search", threads=1, **options)
        options.update(engine=engine, threads=3, resume=tmp_path / str(next(names)))
        split, resumed = solve(problem, **options), solve(problem, **options)
        for answer in (split, resumed):
            if whole.goal == "one" and isinstance(problem, Mate):
                assert (answer.status, answer.value) == (whole.status, whole.value), problem
            else:
                assert findings(answer) == findings(whole), problem
            assert answer.solutions == whole.solutions or whole.goal == "one", problem
            assert answer.short_solutions == whole.short_solutions, problem
            assert answer.duals == whole.duals, problem
        if resumed.effort:
            assert resumed.effort.resumed == resumed.effort.parts, problem
        return split

    return same


@pytest.mark.parametrize(
    "problem",
    [
        Queens(8),
        Queens(3),
        Domination(Board(6, 5)),
        Domination(Board(5, 5), piece="knight", independent=True),
        Independence(Board(4, 4), piece="bishop"),
        Unattacked(Board(5, 5), 3),
        Tour(Board(3, 7)),
        Tour(Board(3, 10), closed=True),
    ],
    ids=lambda problem: problem.family,
)
@pytest.mark.parametrize("engine", ["sat", "search"])
@pytest.mark.thorough
def test_boards(same, problem, engine):
    same(problem, engine)
    same(problem, engine, goal="all")
    same(problem, engine, goal="count", distinct=True)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "problem", [Queens(12), Queens(11, ["c3"]), Tour(Board(5, 5)), Domination(Board(7, 7))]
)
@pytest.mark.parametrize("distinct", [False, True])
def test_counts_below_the_first_level(monkeypatch, fickle, tmp_path, problem, distinct):
    monkeypatch.setattr("satranj.search.subtrees._FIRST_FAN_OUT", 10**6)
    monkeypatch.setattr("satranj.parallel.journal.Rows.put", lambda *_: None)
    whole = solve(problem, goal="count", distinct=distinct, engine="search")
    split = solve(problem, goal="count", distinct=distinct, engine="search", resume=tmp_path / "j")
    assert (split.count, split.effort.parts > 100) == (whole.count, True)


@pytest.mark.thorough
def test_other_back_ends(same, cadical):
    assert same(Queens(5), "cpsat", goal="count").effort.parts > 16
    assert solve(Queens(6), goal="count", solver=cadical, threads=2).count == 4
    same(Parameters(Board(3, 3)))


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_random_boards(same, engine):
    chance = random.Random(engine)
    for piece in ("queen", "rook", "king", "knight"):
        same(Domination(random_board(chance, 3, 4, 3), piece=piece), engine, goal="all")


@pytest.mark.parametrize(("engine", "n", "rounds"), [("search", 3, 12), ("sat", 2, 6)])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.thorough
def test_random_mates(same, engine, n, rounds, seed):
    chance, seen = random.Random(seed), Counter()
    for _ in range(rounds):
        problem = random_problem(chance, n)
        seen[same(problem, engine, goal="all").status] += 1
        same(problem, engine)
        for move in list(chess.Board(problem.fen).legal_moves)[:1]:
            limits = {"flights": problem.flights, "threat": problem.threat}
            same(Mate(problem.fen, n, **limits, after=[move.uci()]), engine)
    assert seen["solved"]


def test_a_refutation_is_named(same):
    answer = same(Mate(LOYD, 3, after="Nd3"))
    assert answer.refutation_proved
    assert solve(Mate(LOYD, 3, after=["Nd3", answer.refutation])).status == "impossible"


def test_strategies_are_put_together_whole(same):
    answer = same(Mate(LOYD, 4, shortest=True), whole_strategies=True)
    assert (answer.value, answer.evidence) == (3, ("witness-checked",))


@pytest.mark.parametrize(
    ("position", "stipulation"),
    [
        (MORPHY, "#2"),
        (MORPHY, "#3"),
        ("kbK5/pp6/RP6/8/8/8/8/8 b - -", "#-1"),
        ("8/8/8/2p5/8/kpR5/p7/K7", "s#2"),
        ("8/8/8/8/1p4Q1/k7/p7/K7", "s=2"),
        ("7k/8/5K2/8/8/8/8/1R6", "=2"),
        ("5kq1/6b1/1Q3R2/8/3K4/8/8/8", "h#1"),
        ("8/8/2b3R1/8/8/1K6/6p1/k7", "h=2"),
    ],
)
@pytest.mark.parametrize("engine", ["sat", "search"])
def test_compositions(same, position, stipulation, engine):
    same(Composition(position, stipulation, tries=False), engine)


def test_a_selfmate_below_its_first_defence(same):
    assert same(Composition("8/8/8/2p3p1/2R3P1/kp6/p7/K7", "s#4", tries=False)).keys


def test_random_stalemates(same):
    chance = random.Random(0)
    problems = (Composition(cramped(chance).fen(), "=3", tries=False) for _ in count())
    solvable = (each for each in problems if solve(each, threads=1).keys)
    for _ in range(2):
        assert same(next(solvable)).effort.parts > 1


@pytest.mark.parametrize(("engine", "position"), [("sat", MORPHY), ("search", MIDDLEGAME)])
def test_perft(same, engine, position):
    assert same(Moves(position, 3), engine).effort.parts > 16
