"""Glucose writes a result file that holds the assignment alone."""

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

from satranj import Queens, decode, export, solve
from satranj.logic.dimacs import read_output


def test_its_result_file_is_decoded(tmp_path):
    export(Queens(6), formula := tmp_path / "queens.cnf")
    with Glucose4(CNF(from_file=formula).clauses) as solver:
        solver.solve()
        (result := tmp_path / "result").write_text(" ".join(map(str, solver.get_model())) + " 0\n")
    assert decode(formula, result).evidence == ("witness-checked",)


def test_it_serves_as_the_engine(tmp_path, program):
    (glucose := tmp_path / "glucose").write_text(
        f'#!/bin/sh\n{program("minisat")} "$@"\ncode=$?\n'
        '[ "$2" ] && grep -vx SAT "$2" > "$2.bare" && mv "$2.bare" "$2"\nexit $code\n'
    )
    glucose.chmod(0o755)
    assert solve(Queens(5), goal="count", solver=str(glucose), threads=1).count == 10


@pytest.mark.parametrize("text", ["", "0\n", "1 -2 3", "1 2 0\n-1 0\n0\n", "p cnf 2 1\n1 2 0\n"])
def test_a_proof_a_formula_or_a_torn_file_is_no_assignment(text):
    with pytest.raises(ValueError, match="no verdict"):
        read_output(text)
