"""DRAT refutations by CaDiCaL."""

from functools import partial
from pathlib import Path

import pysat.solvers
import pysolvers

from satranj.logic.dimacs import clause_lines
from satranj.logic.formula import Formula
from satranj.solvers.sat import is_hard

# These remove clauses, and restore them for a later call by a step that DRAT lacks.
_NOT_INCREMENTAL = {"elim": 0, "decompose": 0}


def refute(formula: Formula, path: Path) -> bool:
    """Write a proof with no RAT steps. False if the clauses are satisfiable."""
    # PySAT's own proofs are binary, and it converts them a byte at a time.
    with pysat.solvers.Cadical195() as solver, path.open("w+b", buffering=0) as proof:
        solver.configure({"binary": 0} | (_NOT_INCREMENTAL if formula.cases else {}))
        trace = pysolvers.cadical195_tracepr(solver.cadical, proof)
        for clause in formula.clauses:
            pysolvers.cadical195_add_cl(solver.cadical, clause)
        for case in formula.cases_in_turn(partial(is_hard, solver)):
            if solver.solve(case):
                return False
            lemma = [-literal for literal in case]
            pysolvers.flushpr(trace)
            proof.write(clause_lines([lemma]).encode())
            solver.add_clause(lemma)
        if solver.solve():
            return False
        pysolvers.flushpr(trace)
    return True
