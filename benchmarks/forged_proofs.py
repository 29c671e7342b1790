"""Compares the verdicts of satranj's LRAT checkers with cake_lpr's, on damaged proofs.

It fails if ours accepts a proof that cake_lpr rejects. Ours is the stricter, so the proofs that
only cake_lpr accepts are counted by our reason.
"""

import argparse
import io
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from measure import require
from satranj.certificates import lrat
from satranj.logic.dimacs import clause_lines, cnf_text

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from forgeries import VARIABLES, made_satisfiable, mutated, refuted

_FORGERIES_OF_EACH = 50


def our_fault(clauses: list[list[int]], proof: bytes) -> str | None:
    lines = clause_lines(clauses).encode()
    fault = lrat.fault_in(io.BytesIO(proof), VARIABLES, lines)
    with patch.object(lrat, "has_kernel", lambda: False):
        in_python = lrat.fault_in(io.BytesIO(proof), VARIABLES, lines)
    require(fault == in_python, f"C++ says {fault}, and Python {in_python}, of {proof!r}")
    return fault


def cake_lpr_accepts(program: Path, clauses: list[list[int]], proof: bytes) -> bool | None:
    """None if it runs out of memory, as it does on a very high id."""
    with tempfile.TemporaryDirectory() as folder:
        (cnf := Path(folder, "cnf")).write_text(cnf_text(VARIABLES, clauses))
        (path := Path(folder, "lrat")).write_bytes(proof)
        done = subprocess.run([program, cnf, path], capture_output=True)
    if b"space exhausted" in done.stderr:
        return None
    return done.stdout == b"s VERIFIED UNSAT\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cake_lpr", type=Path, help="its executable")
    parser.add_argument("--proofs", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    chance, verdicts = random.Random(given.seed), Counter[str]()
    for number in range(given.proofs):
        if number % _FORGERIES_OF_EACH == 0:
            formula, honest = refuted(chance)
        clauses = made_satisfiable(formula, chance) if number % 5 == 4 else formula.clauses
        proof = mutated(honest, chance)
        fault = our_fault(clauses, proof)
        is_accepted = cake_lpr_accepts(given.cake_lpr.absolute(), clauses, proof)
        if is_accepted is None:
            verdicts[f"cake_lpr runs out of memory, ours {'rejects' if fault else 'accepts'}"] += 1
        elif is_accepted:
            reason = re.sub(r"^line \d+: |-?\d+ (?=is|names)", "", fault or "")
            verdicts[f"only cake_lpr accepts: {reason}" if fault else "both accept"] += 1
        else:
            require(fault is not None, f"only ours accepts {proof!r} for {clauses}")
            verdicts["both reject"] += 1
    for verdict, count in verdicts.most_common():
        print(f"{count:7,} {verdict}")


if __name__ == "__main__":
    main()
