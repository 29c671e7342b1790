"""QDIMACS, WCNF and CP-SAT exports, the choices of encoding, and statistics."""

import random
import subprocess

import pytest
from ortools.sat.python import cp_model
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from positions import LOYD, MORPHY, random_board, random_problem
from satranj import Board, Domination, Independence, Mate, Queens, Tour, Unattacked, export, solve
from satranj.encoders.mate import quantified
from satranj.models.request import CARDINALITIES


@pytest.fixture
def is_true(program, tmp_path):
    def is_true(problem):
        export(problem, path := tmp_path / "mate.qdimacs", form="qdimacs")
        code = subprocess.run([program("depqbf"), path], capture_output=True).returncode
        return {10: True, 20: False}[code]

    return is_true


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (Mate(MORPHY, 2), True),
        (Mate(MORPHY, 1), False),
        (Mate(LOYD, 2), False),
        (Mate(MORPHY, 2, threat=1), False),
        (Mate(MORPHY, 2, threat=1, after="Ra6"), True),
        (Mate("8/k1P5/2K5/8/8/8/8/8", 2, after="c8=Q"), False),
        (Mate("8/k1P5/2K5/8/8/8/8/8", 2), True),
        (Mate("k7/8/8/1K6/8/8/8/7R", 3, after="Kc6"), True),
        (Mate("k7/8/8/1K6/8/8/8/7R", 3, after="Kb4"), False),
    ],
    ids=str,
)
def test_depqbf_decides_a_mate(is_true, problem, expected):
    assert is_true(problem) == expected


@pytest.mark.parametrize("seed", range(2))
def test_depqbf_agrees_with_search(is_true, seed):
    chance = random.Random(seed)
    problems = [random_problem(chance, 2) for _ in range(10)]
    expected = [solve(each, engine="search").status == "solved" for each in problems]
    assert list(map(is_true, problems)) == expected
    assert set(expected) == {True, False}


def test_checkmate_by_a_quantifier_means_the_same(is_true, monkeypatch, forked):
    monkeypatch.setattr(quantified, "_MOST_KING_SQUARES", 0)
    chance = random.Random(1)
    problems = [random_problem(chance, 1) for _ in range(25)]
    expected = [solve(each, engine="search").status == "solved" for each in problems]
    assert list(map(is_true, problems)) == expected
    assert set(expected) == {True, False}


def test_a_quantified_formula_grows_by_a_bounded_step(tmp_path):
    sizes = [export(Mate(LOYD, n), tmp_path / "q", form="qdimacs").clauses for n in (4, 8)]
    assert sizes[1] - sizes[0] < 4 * 150_000


def optimisations(seed):
    chance = random.Random(seed)
    for _ in range(3):
        board, piece = random_board(chance, 3, 4, 2), chance.choice(["queen", "knight", "bishop"])
        yield Domination(board, piece=piece, independent=chance.random() < 0.5)
        yield Independence(board, piece=piece)
        yield Unattacked(board, 2, piece=piece)


def test_maxsat_finds_the_optimum(tmp_path):
    for problem in optimisations(0):
        export(problem, path := tmp_path / "problem.wcnf", form="wcnf")
        with RC2(WCNF(from_file=str(path))) as solver:
            assert solver.compute()
            found = len(problem.board) - solver.cost if problem.maximises else solver.cost
        assert found == solve(problem, engine="search").value, problem


def solved_by_cp_sat(problem, path):
    export(problem, path, form="cpsat")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    # Otherwise Ctrl-C, which later tests press, would kill this process outright.
    solver.parameters.catch_sigint_signal = False
    assert model.proto.parse_text_format(path.read_text())
    solver.parameters.num_workers = 1
    return solver.solve(model) == cp_model.OPTIMAL, solver.objective_value


def test_the_cp_sat_model(tmp_path):
    path = tmp_path / "model.pbtxt"
    for problem in optimisations(1):
        assert solved_by_cp_sat(problem, path) == (True, solve(problem, engine="search").value)
    for problem in (Queens(3), Queens(5), Tour(Board(4, 4)), Tour(Board(3, 4)), Mate(MORPHY, 2)):
        assert solved_by_cp_sat(problem, path)[0] == (solve(problem).status == "solved")


@pytest.mark.parametrize("cardinality", CARDINALITIES)
def test_a_cardinality_encoding_changes_no_answer(cardinality):
    for problem, count in [
        (Queens(7), 40),
        (Domination(Board(5, 5)), 186),
        (Unattacked(Board(5, 5), 5), 8),
        (Tour(Board(3, 4)), 16),
    ]:
        assert solve(problem, goal="count", cardinality=cardinality).count == count


def test_each_cardinality_encoding_is_another_formula(tmp_path):
    sizes = {
        export(Queens(20), tmp_path / "q", cardinality=name).stats.total for name in CARDINALITIES
    }
    assert len(sizes) >= len(CARDINALITIES) - 1


@pytest.mark.parametrize(("symmetry", "models"), [("none", 186), ("squares", 37)])
def test_symmetry_breaking(tmp_path, symmetry, models):
    problem = Domination(Board(5, 5), 3)
    assert solve(problem, goal="count", symmetry=symmetry).count == 186
    export(problem, path := tmp_path / "covers.cnf", symmetry=symmetry)
    with Solver(bootstrap_with=CNF(from_file=str(path))) as solver:
        assert len({tuple(model[:26]) for model in solver.enum_models()}) == models


@pytest.mark.parametrize(
    "command", [["queens", 9], ["dominate", 6, "--pieces", 3], ["tour", 5], ["mate", MORPHY, 2]]
)
def test_the_rules_add_up_to_the_file(run_json, tmp_path, command):
    _, printed = run_json(*command, "--dimacs", path := tmp_path / "f.cnf", "--stats")
    rules = printed["stats"]["rules"].values()
    totals = (sum(rule[unit] for rule in rules) for unit in ("variables", "clauses"))
    assert "\np cnf {} {}\n".format(*totals) in path.read_text()
    assert len(rules) > 3


def test_statistics_of_a_run(run_json):
    _, answer = run_json("mate", LOYD, 3, "--stats")
    assert (answer["engine"], answer["keys"]) == ("sat", ["g7g3"])
    assert answer["stats"]["formulas"] > 1
    assert answer["stats"]["rules"]["checkmate"]["clauses"] > 0
