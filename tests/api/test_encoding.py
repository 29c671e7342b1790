"""A problem's formula in a user's hands."""

import random
import re
import subprocess

import chess
import pytest
from ortools.sat.python import cp_model
from pysat.examples.rc2 import RC2
from pysat.solvers import Solver

from positions import LOYD, MORPHY
from satranj import (
    Board,
    CheckError,
    Composition,
    Domination,
    Independence,
    InputError,
    Mate,
    Moves,
    Parameters,
    Queens,
    Tour,
    Unattacked,
    decode,
    encode,
    export,
    solve,
)

PROBLEMS = [
    Queens(6),
    Domination(Board(4)),
    Domination(Board(4, 3), 4, piece="knight"),
    Independence(Board(4), piece="king"),
    Unattacked(Board(4), 2),
    Unattacked(Board(4), 2, leave=2),
    Tour(Board(3, 4)),
    Tour(Board(3), leaper=(0, 1)),
    Tour(Board(5, 6), closed=True),
    Moves(MORPHY, 2),
    Mate("k7/8/2K5/8/8/8/8/6RR", 2),
    Mate("k7/8/2K5/8/8/8/8/6RR", 2, defences=2),
    Composition("5kq1/6b1/1Q3R2/8/3K4/8/8/8", "h#1"),
    Composition("8/8/8/2p5/8/kpR5/p7/K7", "s#2"),
    Composition("7k/1R6/5K2/8/8/8/8/8", "=1"),
]


@pytest.fixture(params=["sat", "cpsat"])
def engine(request):
    return request.param


def model_of(encoding, *names):
    with Solver(bootstrap_with=encoding.to_pysat()) as solver:
        solver.solve([encoding.variable(name) for name in names])
        return solver.get_model()


@pytest.mark.parametrize("problem", PROBLEMS, ids=str)
def test_with_nothing_added_it_has_the_problems_solutions(problem, engine):
    own = solve(problem, goal="all", engine="search")
    answer = solve(encode(problem), goal="all", engine=engine, threads=1)
    assert (answer.count, answer.keys, answer.value) == (own.count, own.keys, own.value)
    assert answer.solutions == own.solutions or own.solutions is None
    assert (answer.complete, answer.by_move, answer.verdict) == (own.complete, own.by_move, None)


@pytest.mark.parametrize("problem", PROBLEMS, ids=str)
def test_a_model_of_either_solver_decodes(problem):
    encoding, solver = encode(problem), cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.cp_model_presolve = 1, False
    solver.parameters.catch_sigint_signal = False
    solver.solve(encoding.to_cpsat())
    for answer in (encoding.decode(model_of(encoding)), encoding.decode(solver)):
        assert (answer.status, answer.evidence) == ("solved", ("witness-checked",))
        assert "Solved" in str(answer)


def test_morphys_key_from_the_users_own_solver():
    encoding = encode(Mate("kbK5/pp6/1P6/8/8/8/8/R7", 2))
    answer = encoding.decode(model_of(encoding))
    assert answer.keys == ("a1a6",)
    facts = {"[] move a1a6", "[] white R a6", "[b7a6] move b6b7", "[b7a6] check"}
    assert facts <= set(answer.variant.true_variables)


@pytest.mark.parametrize("seed", range(4))
def test_random_constraints_against_brute_force(seed, engine):
    """The problem's own bounds and greedy start must not leak past the constraints."""
    chance = random.Random(seed)
    kind = chance.choice([Domination, Independence])
    piece, board = chance.choice(["queen", "king", "knight"]), Board(4, 3)
    sizes = (kind(board, pieces, piece=piece) for pieces in range(len(board) + 1))
    allowed = [
        set(each) for size in sizes for each in solve(size, goal="all", engine="search").solutions
    ]
    encoding, squares = encode(kind(board, piece=piece)), [f + r for f in "abcd" for r in "123"]

    def literals(signed):
        return [sign * encoding.variable(f"{piece} {square}") for sign, square in signed]

    def true(signed, pieces):
        return sum((square in pieces) == (sign > 0) for sign, square in signed)

    def some():
        return [(chance.choice((1, -1)), square) for square in chance.choices(squares, k=6)]

    least, most, exact, goal = some(), some(), some(), some()
    encoding.add_at_least(2, literals(least))
    encoding.add_at_most(4, literals(most))
    encoding.add_exactly(3, literals(exact))
    allowed = [
        each
        for each in allowed
        if true(least, each) >= 2 and true(most, each) <= 4 and true(exact, each) == 3
    ]
    best = (max if kind is Independence else min)(map(len, allowed))
    answer = solve(encoding, goal="all", engine=engine, threads=1)
    assert (answer.value, answer.count) == (best, sum(len(each) == best for each in allowed))
    encoding.maximize(literals(goal))
    best = max(true(goal, each) for each in allowed)
    answer = solve(encoding, goal="all", engine=engine, threads=1)
    assert (answer.variant.objective, answer.value) == (best, None)
    assert answer.solutions == tuple(
        sorted(tuple(sorted(s)) for s in allowed if true(goal, s) == best)
    )
    with RC2(encoding.to_wcnf()) as maxsat:
        assert encoding.decode(maxsat.compute()).variant.objective in (best, (best, 6))


def test_free_variables_do_not_multiply_a_count(engine):
    encoding = encode(Queens(6))
    encoding.add_clause([encoding.new_variable() for _ in range(40)])
    assert solve(encoding, goal="count", engine=engine, cross_check=True).count == 4


def test_a_count_in_cubes(fickle):
    encoding = encode(Queens(6))
    encoding.add_clause([-encoding.variable("queen a2"), spare := encoding.new_variable()])
    encoding.add_clause([-spare])
    assert solve(encoding, goal="count", threads=2).count == 3


def test_a_tours_edges_and_ends():
    encoding = encode(Tour(Board(3, 4)))
    assert encoding.variable("move b3-a1") == encoding.variable("move a1-b3")
    encoding.add_clause([encoding.variable("first a1")])
    encoding.add_clause([-encoding.variable("last c4")])
    tours = solve(Tour(Board(3, 4), start="a1"), goal="all").solutions
    assert solve(encoding, goal="all").solutions == tuple(t for t in tours if t[-1] != "c4")


def test_the_facts_of_every_move_agree_with_python_chess():
    board = chess.Board("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6")
    encoding = encode(Moves(board))
    assert {name.split()[-1] for name in encoding.names if " move " in name} >= set(
        map(str, board.legal_moves)
    )
    for move in board.legal_moves:
        true = encoding.decode(model_of(encoding, f"ply 1 move {move}")).variant.true_variables
        facts = {
            name.removeprefix("ply 1 ") for name in true if not re.search("leaves|lands", name)
        }
        expected = {
            f"move {move}",
            "capture" if board.is_capture(move) else "",
            "check" if board.gives_check(move) else "",
        }
        (after := board.copy()).push(move)
        for square, man in after.piece_map().items():
            expected.add(
                f"{chess.COLOR_NAMES[man.color]} {man.symbol().upper()} {chess.square_name(square)}"
            )
        assert facts == expected - {""}


def test_a_model_that_breaks_a_rule_or_a_constraint_is_refused():
    encoding = encode(Queens(4))
    model = model_of(encoding, "queen a2")
    encoding.add_clause([-encoding.variable("queen a2")])
    with pytest.raises(CheckError, match=r"added constraint 1.*not queen a2"):
        encoding.decode(model)
    with pytest.raises(CheckError, match="attacks"):
        encoding.decode([encoding.variable(f"queen {file}1") for file in "abcd"])


def test_a_model_that_lies_about_a_derived_variable_is_refused():
    encoding = encode(Mate("k7/8/1K6/8/8/8/8/7R", 1))
    model, check = model_of(encoding), encoding.variable("[] check")
    encoding.add_clause([-check])
    with pytest.raises(CheckError, match="breaks the clause"):
        encoding.decode([-check if literal == check else literal for literal in model])


def test_an_engine_that_drops_a_constraint_is_caught(forked, monkeypatch):
    encoding = encode(Queens(4))
    encoding.add_clause([-encoding.variable("queen a2")])
    monkeypatch.setattr("satranj.logic.additions.require", lambda *_: None)
    with pytest.raises(CheckError, match="added constraint 1"):
        solve(encoding, goal="all", threads=1)


def test_no_solution_is_laid_to_the_constraints():
    encoding = encode(Queens(200))
    encoding.add_clause([])
    answer = solve(encoding)
    assert (answer.status, answer.engine) == ("impossible", "sat")
    assert answer.reason == "none meets the added constraints"
    with pytest.raises(InputError, match="found no solution"):
        encoding.decode(None)


def test_symmetry_is_broken_only_for_another_solver():
    encoding = encode(Queens(5), symmetry="squares")
    corners = [f"queen {square}" for square in ("a1", "a5", "e1", "e5")]
    assert sum(bool(model_of(encoding, corner)) for corner in corners) < 4
    assert solve(encoding, goal="count").count == 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"engine": "search"}, "use sat or cpsat"),
        ({"engine": "formula"}, "use sat or cpsat"),
        ({"goal": "count", "distinct": True}, "symmetry"),
        ({"symmetry": "squares"}, "symmetry"),
        ({"proof": "proof"}, "certificate"),
        ({"resume": "journal"}, "one run"),
    ],
)
def test_what_cannot_honour_the_constraints_is_refused(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        solve(encode(Queens(8)), **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda e: e.variable("queen e9"), "nearest are 'queen e"),
        (lambda e: e.variable("Queen e4"), "nearest are 'queen e4'"),
        (lambda e: e.variable(5), "is text"),
        (lambda e: e.new_variable("queen e4"), "already"),
        (lambda e: e.new_variable("two\nlines"), "one line"),
        (lambda e: e.add_clause([0]), "came from neither"),
        (lambda e: e.add_clause([2, 999]), "came from neither"),
        (lambda e: e.add_clause(["queen e4"]), r"variable\(\) gives"),
        (lambda e: e.add_clause([True]), "whole number"),
        (lambda e: e.add_clause(2), "list of literals"),
        (lambda e: e.add_at_most(-1, [2]), "the bound"),
        (lambda e: e.maximize([]), "at least one"),
        (lambda e: e.to_wcnf(), "no objective"),
        (lambda e: e.to_pysat("best"), "unknown cardinality"),
        (lambda e: e.decode([2, -2]), "both true and false"),
        (lambda e: encode(Parameters(Board(4))), "one of them"),
        (lambda e: encode(Mate(LOYD, 3, shortest=True)), "cannot optimise"),
        (lambda e: encode(Mate(LOYD, 9)), "too large"),
    ],
)
def test_misuse_gets_a_clear_error(misuse, cause):
    with pytest.raises(InputError, match=cause):
        misuse(encode(Queens(8)))


def test_an_exported_encoding_is_decoded_with_its_constraints(cadical, tmp_path):
    def decoded():
        export(encoding, formula)
        output.write_bytes(subprocess.run([cadical, formula], capture_output=True).stdout)
        return decode(formula, output)

    formula, output, encoding = tmp_path / "f.cnf", tmp_path / "out", encode(Queens(4))
    encoding.add_clause([encoding.new_variable("queen a1".upper())])
    encoding.add_clause([encoding.variable("queen a3")])
    answer = decoded()
    assert (answer.solutions, answer.variant.constraints) == ((("a3", "b1", "c4", "d2"),), 2)
    assert "QUEEN A1" in answer.variant.true_variables
    output.write_text("s SATISFIABLE\nv 1 3 9 10 16 18 0")
    with pytest.raises(CheckError, match="breaks the clause 4"):
        decode(formula, output)
    encoding.add_clause([encoding.variable("queen a2")])
    assert "With 3 added constraints" in str(decoded())


def test_a_refutation_under_broken_symmetry_says_nothing_of_a_variant(tmp_path):
    encoding = encode(Queens(4), symmetry="squares")
    encoding.add_clause([encoding.variable("queen a3")])
    export(encoding, formula := tmp_path / "f.cnf")
    (output := tmp_path / "out").write_text("UNSAT")
    assert decode(formula, output).status == "unknown"
