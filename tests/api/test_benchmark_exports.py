"""What an author of benchmarks relies on: plain formulas, stated shortcuts, counts and MaxSAT."""

import random
import re

import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

from positions import MORPHY, random_board
from satranj import (
    Board,
    Composition,
    Domination,
    Independence,
    Mate,
    Moves,
    Queens,
    Tour,
    Unattacked,
    decode,
    export,
    solve,
)


@pytest.fixture
def formula(tmp_path):
    return tmp_path / "formula"


def projected_count(path):
    rows = re.findall(r"^c p show (.*)0$", path.read_text(), re.M)
    shown, count = [int(variable) for row in rows for variable in row.split()], 0
    with Solver("cadical195", bootstrap_with=CNF(from_file=str(path))) as solver:
        while solver.solve():
            model, count = set(solver.get_model()), count + 1
            solver.add_clause(
                [-variable if variable in model else variable for variable in shown] or [-1]
            )
    return count


def decoded(formula, output):
    (result := formula.with_name("result")).write_text(output)
    return decode(formula, result)


@pytest.mark.parametrize("is_plain", [False, True])
def test_a_projected_count_is_the_number_of_solutions(formula, is_plain):
    chance = random.Random(3)
    problems = [Queens(6), Tour(Board(3, 4)), Tour(Board(1)), Moves(MORPHY, 2), Mate(MORPHY, 2)]
    for _ in range(6):
        board, piece = random_board(chance, 2, 4, 2), chance.choice(["queen", "king", "knight"])
        square = next(s for s in ("a1", "b1", "a2", "b2") if s not in board.holes)
        end = chance.choice([{}, {"start": square}, {"end": square}, {"closed": True}])
        problems += Domination(board, 2, piece=piece), Independence(board, 2, piece=piece)
        problems.append(Tour(board, leaper=(0, 1), **end))
    for problem in problems:
        export(problem, formula, symmetry="none", plain=is_plain)
        assert projected_count(formula) == solve(problem, goal="count", engine="search").count


@pytest.mark.parametrize(
    "command",
    [
        "tour 5 --closed",
        "tour 4 --closed",
        "tour 5 --start a2",
        "independent 4 --pieces 5",
        "dominate 4 --piece king --pieces 3",
    ],
)
def test_a_planted_result_is_stated_and_plain_has_none(run, run_json, formula, command):
    _, _, err = run(*command.split(), "--dimacs", formula)
    assert "\n-1 0\n" in formula.read_text()
    (note,) = re.findall("note: (it holds the clause -1.*)", err)
    assert f"c shortcut: {note}\n" in formula.read_text()
    assert note in run_json(*command.split(), "--dimacs", formula)[1]["shortcuts"]
    assert run(*command.split(), "--plain", "--dimacs", formula)[::2] == (0, "")
    assert not re.search("^-1 0|shortcut|redundant", formula.read_text(), re.M)


def test_an_empty_clause_of_the_definition_is_stated_too(formula):
    (shortcut,) = export(Mate("k7/8/8/8/8/8/8/7K", 1), formula, plain=True).shortcuts
    assert "the clause -1" in shortcut


def test_plain_has_only_the_rules_of_the_definition(formula):
    rules = export(Domination(Board(8), 5), formula, plain=True).stats.rules
    assert list(rules) == ["constant", "squares", "occupied lines", "cover", "number of pieces"]


@pytest.mark.parametrize(
    "arguments",
    [
        "queens 5 --plain",
        "queens 5 --plain --symmetry squares --dimacs -",
        "dominate 5 --wcnf-format 2022",
        "queens 5 --attacks",
    ],
)
def test_an_option_that_would_do_nothing_is_refused(run, arguments):
    assert run(*arguments.split())[:2] == (2, "")


@pytest.mark.parametrize(
    "problem",
    [
        Domination(Board(5), 3),
        Domination(Board(5), 5, piece="knight"),
        Mate("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6", 2, flights=2),
        Mate(MORPHY, 3, defences=2),
        Composition("8/8/8/2p5/8/kpR5/p7/K7", "s#2"),
    ],
    ids=str,
)
def test_no_clause_has_a_variable_twice(formula, problem):
    written, clauses = export(problem, formula), CNF(from_file=str(formula)).clauses
    assert all(len(set(map(abs, clause))) == len(clause) for clause in clauses)
    assert written.clauses == len(clauses)


@pytest.mark.parametrize("wcnf_format", ["classic", "2022"])
@pytest.mark.parametrize(
    "problem",
    [Domination(Board(5)), Independence(Board(4), piece="bishop"), Unattacked(Board(4), 2)],
    ids=str,
)
def test_a_maxsat_solvers_optimum_is_decoded(formula, problem, wcnf_format):
    for _ in range(2):
        export(problem, formula, form="wcnf", wcnf_format=wcnf_format)
    assert ("\np wcnf" in formula.read_text()) == (wcnf_format == "classic")
    with RC2(WCNF(from_file=str(formula))) as solver:
        model, cost = solver.compute(), solver.cost
    bits, value = "".join(str(int(literal > 0)) for literal in model), solve(problem).value
    for values in (" ".join(map(str, model)), bits, f"{bits[:9]}\nv {bits[9:]}"):
        answer = decoded(formula, f"c hi\no {cost + 1}\no {cost}\ns OPTIMUM FOUND\nv {values}\n")
        assert (answer.status, answer.value, answer.evidence) == (
            "solved",
            value,
            ("witness-checked",),
        )
        assert "was not checked" in answer.reason
    for verdict in ("SATISFIABLE", "UNKNOWN"):
        answer = decoded(formula, f"o {cost}\ns {verdict}\nv {bits}\n")
        assert (answer.status, answer.value, value in answer.bounds) == ("unknown", None, True)


@pytest.mark.parametrize(
    ("output", "added", "code", "said"),
    [
        ("s OPTIMUM FOUND\no 1\nv 1 6", "", 0, "Minimum: 1 queen"),
        ("v 1 2 3 4 6\no 1\nv 1 6 0\ns OPTIMUM FOUND", "", 0, "Minimum: 1 queen"),
        ("s OPTIMUM FOUND\no 1\nv 1 2 6", "", 4, "least cost is 1, and shows 2"),
        ("s OPTIMUM FOUND\nv 1 2", "", 4, "not a solution"),
        ("s OPTIMUM FOUND\nv 100001", "", 2, "cut short"),
        ("s OPTIMUM FOUND\no 1", "", 2, "no assignment"),
        ("s OPTIMUM FOUND\nv 1 2 6", "h 2 0\n", 2, "has changed"),
        ("s UNKNOWN", "", 3, "no verdict"),
        ("s UNSATISFIABLE", "", 1, "was not checked"),
    ],
)
def test_whatever_a_maxsat_solver_says(run, formula, output, added, code, said):
    export(Domination(Board(3)), formula, form="wcnf", wcnf_format="2022")
    formula.write_text(formula.read_text() + added)
    (result := formula.with_name("result")).write_text(output)
    found, out, err = run("decode", formula, result)
    assert (found, said in out + err) == (code, True), out + err


def test_a_sequence_of_moves_is_decoded(formula):
    export(Moves("k7/P7/1K6/8/8/8/8/7r b", 1), formula)
    names = dict(re.findall(r"^c var (\d+) ply 1 (.*)", formula.read_text(), re.M))
    true = [variable for variable, name in names.items() if name in ("leaves h1", "lands R h6")]
    answer = decoded(formula, f"SAT\n{' '.join(true)} 0")
    assert (answer.solutions, answer.complete, answer.count) == ((("h1h6",),), False, None)
    assert "Rh6+" in str(answer)
