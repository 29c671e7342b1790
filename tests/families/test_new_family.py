"""A family from outside the package gets every feature from one line."""

import subprocess
from xml.etree import ElementTree

import pytest

from satranj import CheckError, InputError, check, decode, export, families, solve
from torus.problem import TorusQueens

# OEIS A051906.
COUNTS = {4: 0, 5: 10, 6: 0, 7: 28}


@pytest.fixture
def torus():
    families.register("torus", "torus.family")
    yield
    del families.MODULES["torus"]


def test_it_is_no_problem_until_it_is_registered():
    with pytest.raises(InputError, match="is not a problem"):
        solve(TorusQueens(5))


@pytest.mark.filterwarnings("ignore:the native kernel")
def test_solve_count_and_cross_check(torus, engine):
    assert len(solve(TorusQueens(5), engine=engine).solutions[0]) == 5
    for n, count in COUNTS.items():
        answer = solve(TorusQueens(n), goal="count", engine=engine, cross_check=True)
        assert (answer.count, answer.evidence[-1]) == (count, "cross-checked")


def test_export_and_decode(torus, cadical, tmp_path):
    export(TorusQueens(7), formula := tmp_path / "torus.cnf")
    output = subprocess.run([cadical, formula], capture_output=True).stdout
    (tmp_path / "output").write_bytes(output)
    (solution,) = decode(formula, tmp_path / "output").solutions
    assert solution in solve(TorusQueens(7), goal="all").solutions


@pytest.mark.parametrize(("n", "claim"), [(6, "there is no solution"), (5, "exactly 10 solutions")])
def test_certify_and_verify(torus, tmp_path, n, claim):
    assert solve(TorusQueens(n), goal="count", proof=tmp_path).claim == claim
    (verified,) = check(tmp_path)
    assert (verified.claim, verified.evidence[-1]) == (claim, "proof-checked")


def test_its_own_rules_judge_a_solution(torus, tmp_path):
    (file := tmp_path / "flat.txt").write_text("a2 b4 c1 d3")
    with pytest.raises(CheckError, match="attacks"):
        check(file, TorusQueens(4))


def test_its_command_prints_draws_and_resumes(torus, run, run_json, tmp_path):
    code, out, _ = run("torus", 5, "--svg", picture := tmp_path / "torus.svg")
    assert (code, out.splitlines()[0], out.count("Q")) == (0, "5 queens on a torus", 5)
    assert len(ElementTree.parse(picture).findall(".//{*}use")) == 5
    for is_resumed in (False, True):
        _, answer = run_json("torus", 7, "--count", "--resume", tmp_path / "journal")
        assert (answer["count"], bool(answer["effort"]["resumed"])) == (28, is_resumed)
