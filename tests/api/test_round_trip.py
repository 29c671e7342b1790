"""Other people's solvers: their output decoded, and their programs as the back end."""

import gzip
import lzma
import subprocess
import sys
from pathlib import Path

import pytest

from positions import LOYD, MORPHY
from satranj import Board, Domination, Mate, Queens, Tour, Unattacked, decode, export, solve
from splitting import is_running, wait_until

SOLVERS = ["cadical", "minisat", "cryptominisat5"]


def output_of(solver, formula):
    result = formula.with_name("result")
    if solver.endswith("/minisat"):
        subprocess.run([solver, formula, result], capture_output=True)
    else:
        result.write_bytes(subprocess.run([solver, formula], capture_output=True).stdout)
    return result


@pytest.mark.parametrize("name", SOLVERS)
@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (Queens(10), "solved"),
        (Queens(3), "impossible"),
        (Domination(Board(8, 8), 5), "solved"),
        (Unattacked(Board(5, 5), 2, piece="1,3", leave=20), "solved"),
        (Tour(Board(6, 6), closed=True, start="c3"), "solved"),
        (Tour(Board(5, 5)), "solved"),
        (Tour(Board(3, 4), end="a1"), "solved"),
        (Tour(Board(1, 1)), "solved"),
        (Tour(Board(4, 4)), "impossible"),
        (Mate("8/8/8/8/8/5k2/5p1K/8 b - -", 2), "solved"),
        (Mate(LOYD, 3, after="Rxg3 Bxg3"), "solved"),
        (Mate("4N3/8/k7/7R/8/8/2Q5/3K4 w - -", 2, threat=2), "solved"),
        (Mate(MORPHY, 2, threat=1, after="Ra6"), "solved"),
        (Mate(MORPHY, 1), "impossible"),
        (Mate(MORPHY, 2, threat=1), "unknown"),
    ],
    ids=str,
)
def test_a_solvers_output_is_decoded(program, tmp_path, name, problem, status):
    export(problem, formula := tmp_path / "problem.cnf")
    answer = decode(formula, output_of(program(name), formula))
    assert (answer.status, answer.engine) == (status, "external")
    assert answer.evidence == ("witness-checked",) * (status == "solved")


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("xz", lzma)])
def test_compressed_exports(cadical, tmp_path, suffix, library):
    export(Queens(6), plain := tmp_path / "queens.cnf")
    export(Queens(6), packed := tmp_path / f"queens.cnf.{suffix}")
    assert library.decompress(packed.read_bytes()) == plain.read_bytes()
    assert decode(packed, output_of(cadical, plain)).status == "solved"


@pytest.mark.parametrize(
    ("output", "code", "said"),
    [
        ("c hello\r\ns SATISFIABLE\r\nv 1 3 9\r\nv 10 16 0\r\n", 0, "a2 b4 c1 d3"),
        ("s UNKNOWN", 3, "no verdict"),
        ("INDET", 3, "no verdict"),
        ("UNSAT", 1, "was not checked"),
        ("SAT\n1 2 7 12 17 0", 4, "not a solution: a1 attacks b2"),
        ("SAT\n1 3 9", 2, "cut short"),
        ("SAT\n1 -1 0", 2, "both true and false"),
        ("SAT\n999 0", 2, "another formula"),
        ("SATISFIABLE", 2, "no assignment"),
        ("s SATISFIABLE\ns UNSATISFIABLE", 2, "verdicts that differ"),
        ("s SATISFIABLE\nv 1 x 0", 2, "the line 'v 1 x 0'"),
        ("", 2, "no verdict"),
    ],
)
def test_whatever_an_output_says(run, tmp_path, output, code, said):
    export(Queens(4), formula := tmp_path / "queens.cnf")
    (result := tmp_path / "result").write_bytes(output.encode())
    found, out, err = run("decode", formula, result)
    assert (found, said in out + err) == (code, True), out + err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text + "-1 0\n", "has changed since it was exported"),
        (lambda text: text[text.index("p cnf") :], "no comment states its problem"),
        (lambda text: text.replace('"n": 4', '"n": 8'), "has changed since it was exported"),
        (lambda text: "UNSAT", "not a formula"),
    ],
)
def test_unsatisfiable_means_nothing_of_another_formula(run, tmp_path, change, cause):
    export(Queens(4), formula := tmp_path / "queens.cnf")
    formula.write_text(change(formula.read_text()))
    (result := tmp_path / "result").write_text("UNSAT")
    code, _, err = run("decode", formula, result)
    assert (code, cause in err) == (2, True)


@pytest.mark.parametrize("name", SOLVERS)
def test_a_program_as_the_solver(program, name):
    path = program(name)
    assert solve(Queens(6), goal="count", solver=path).count == 4
    assert solve(Domination(Board(6, 6)), solver=path).value == 3
    assert solve(Tour(Board(6, 6), closed=True), solver=path).status == "solved"
    answer = solve(Mate(MORPHY, 2), goal="all", solver=path)
    assert (answer.keys, answer.complete, answer.solver) == (("a1a6",), True, path)


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("kill -SEGV $$", 4, "crashed (Segmentation fault)"),
        ("echo out of memory >&2; exit 1", 4, "crashed (exit code 1): out of memory"),
        ("echo s UNSATISFIABLE; kill -ABRT $$", 4, "crashed (Aborted)"),
        ("echo s UNSATISFIABLE; exit 10", 4, "crashed (exit code 10)"),
        ("exit 20", 4, "printed garbage: it has no verdict"),
        ("echo s SATISFIABLE", 4, "gives no assignment"),
        ("echo s SATISFIABLE; echo v 1 2 0", 4, "does not satisfy the formula"),
        ("echo s UNKNOWN", 3, "gave up without a verdict"),
    ],
)
def test_a_failing_program_is_never_a_verdict(run, script, text, code, said):
    found, out, err = run("queens", 4, "--solver", script(text))
    assert (found, said in out + err) == (code, True), out + err


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_time_limit_ends_the_program_and_its_children(script, tmp_path):
    notes = tmp_path / "notes"

    def run_out_once_it_has_started(_):
        if notes.exists() and notes.read_text():
            raise TimeoutError

    solver = script(f"sleep 600 & echo $! $1 >{notes}; wait")
    assert solve(Queens(4), solver=solver, progress=run_out_once_it_has_started).status == "unknown"
    pid, formula = notes.read_text().split()
    assert not Path(formula).exists()
    wait_until(lambda: not is_running(pid))
