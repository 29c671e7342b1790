import json
import os
import random
import re
import subprocess
import sys

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from positions import LOYD, MIDDLEGAME, MORPHY, random_board, random_problem
from satranj import (
    Board,
    Domination,
    Independence,
    InputError,
    Mate,
    Moves,
    Parameters,
    Queens,
    Tour,
    Unattacked,
    export,
    solve,
)
from satranj.encoders import tour
from satranj.encoders.mate import expansion

SATISFIABLE, UNSATISFIABLE = 10, 20


@pytest.fixture
def cnf(tmp_path):
    return tmp_path / "problem.cnf"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("problem", "verdict"),
    [
        (Queens(20), SATISFIABLE),
        (Queens(3), UNSATISFIABLE),
        (Domination(Board(8, 8), 5), SATISFIABLE),
        (Domination(Board(8, 8), 4), UNSATISFIABLE),
        (Domination(Board(5, 5), 8, piece="knight", independent=True), SATISFIABLE),
        (Domination(Board(5, 5), 7, piece="knight", independent=True), UNSATISFIABLE),
        (Independence(Board(8, 8), 14, piece="bishop"), SATISFIABLE),
        (Independence(Board(8, 8), 15, piece="bishop"), UNSATISFIABLE),
        (Unattacked(Board(5, 5), 5, leave=3), SATISFIABLE),
        (Unattacked(Board(5, 5), 5, leave=4), UNSATISFIABLE),
        (Moves(MORPHY, 3), SATISFIABLE),
        (Moves("k7/2Q5/8/8/8/8/8/K7 b"), UNSATISFIABLE),
        (Tour(Board(4, 4), closed=True, leaper=(0, 1)), SATISFIABLE),
        (Tour(Board(8, 8), closed=True), SATISFIABLE),
        (Tour(Board(5, 5)), SATISFIABLE),
        (Tour(Board(4, 4)), UNSATISFIABLE),
        (Tour(Board(3, 8), closed=True), UNSATISFIABLE),
        (Tour(Board(7, 7), closed=True), UNSATISFIABLE),
        (Mate(MORPHY, 2), SATISFIABLE),
        (Mate(MORPHY, 1), UNSATISFIABLE),
        (Mate(MORPHY, 2, threat=1), UNSATISFIABLE),
        (Mate(MORPHY, 2, threat=1, after="Ra6"), SATISFIABLE),
        (Mate(MORPHY, 2, after="Ra5"), UNSATISFIABLE),
        (Mate(LOYD, 3, after="Rxg3 Bxg3"), SATISFIABLE),
        (Mate(LOYD, 2), UNSATISFIABLE),
        (Mate(LOYD, 3), SATISFIABLE),
        (Mate(LOYD, 3, flights=0), UNSATISFIABLE),
    ],
    ids=str,
)
def test_cadical_gives_the_right_verdict(cadical, cnf, problem, verdict):
    export(problem, cnf)
    assert (
        subprocess.run([cadical, "-q", "--strict", cnf], capture_output=True).returncode == verdict
    )


@pytest.mark.parametrize(
    ("piece", "edges"), [("queen", 728), ("knight", 168), ("king", 210), ("pawn", 98)]
)
def test_a_graph_lists_each_edge_once(cnf, piece, edges):
    export(Parameters(Board(8, 8), piece=piece), cnf)
    lines = [line for line in cnf.read_text().splitlines() if not line.startswith("c ")]
    assert lines[0] == f"p edge 64 {edges}"
    assert len({frozenset(line.split()) for line in lines[1:]}) == len(lines) - 1 == edges


def model_of(path):
    with Solver("cadical195", bootstrap_with=CNF(from_file=str(path))) as solver:
        return solver.get_model() if solver.solve() else None


@pytest.mark.parametrize("seed", range(3))
def test_an_export_is_satisfiable_exactly_when_search_finds_a_solution(cnf, seed):
    chance = random.Random(seed)
    outcomes = set()
    for _ in range(6):
        board = random_board(chance, 3, 5, most_holes=3)
        mate = random_problem(chance, 2)
        for problem in (Tour(board), Tour(board, closed=True), Domination(board, 2), mate):
            export(problem, cnf)
            solved = solve(problem, engine="search").status == "solved"
            assert bool(model_of(cnf)) == solved, problem
            outcomes.add(solved)
    assert outcomes == {True, False}


@pytest.mark.parametrize(("threat", "solvable"), [(1, False), (2, True)])
def test_a_deeper_threat_is_in_the_clauses(cnf, threat, solvable):
    problem = Mate("4N3/8/k7/7R/8/8/2Q5/3K4 w - -", 2, threat=threat)
    assert (solve(problem, engine="search").status == "solved") == solvable
    export(problem, cnf)
    assert bool(model_of(cnf)) == solvable


def test_the_comments_state_the_problem_and_name_the_key(cnf):
    export(Mate(MORPHY, 2), cnf)
    text = cnf.read_text()
    stated = json.loads(re.search("^c problem (.*)", text, re.M)[1])
    assert stated == {"family": "mate", "position": MORPHY, "n": 2}
    first_move = dict(re.findall(r"^c var (\d+) \[\] (.*)", text, re.M))
    true_names = [first_move[str(lit)] for lit in model_of(cnf) if str(lit) in first_move]
    assert true_names == ["leaves a1", "lands R a6"]


@pytest.mark.parametrize(
    "arguments",
    [["queens", "9"], ["dominate", "6", "--pieces", "3"], ["tour", "5"], ["mate", LOYD, "2"]],
)
def test_exports_are_reproducible(arguments):
    def exported(hash_seed):
        command = [sys.executable, "-m", "satranj", *arguments, "--dimacs", "-"]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed})

    assert exported("1") == exported("2")


@pytest.mark.parametrize(
    "problem",
    [Mate(MIDDLEGAME, 4), Mate(LOYD, 250), Mate(LOYD, 2, threat=250), Tour(Board(300, 300))],
    ids=str,
)
def test_too_large_an_export_is_refused_with_its_size(cnf, problem):
    with pytest.raises(InputError, match=r"estimated \d\.\de\+\d+ clauses"):
        export(problem, cnf)
    assert not list(cnf.parent.iterdir())


@pytest.mark.parametrize(
    ("problem", "estimate"),
    [
        (Mate(LOYD, 3), expansion.estimate_clauses),
        (Mate(LOYD, 2, threat=2), expansion.estimate_clauses),
        (Tour(Board(20, 20)), tour.estimate_clauses),
    ],
)
def test_estimates_are_near_the_truth(cnf, problem, estimate):
    assert 0.4 < estimate(problem) / export(problem, cnf).clauses < 2.5
