"""Long mates as one formula: exported, solved by a program, and decoded to a listed key."""

import argparse
import json
import tempfile
from pathlib import Path

from measure import COMMAND, require, satranj, timed


def row(entry: dict, solver: str, seconds: float, folder: Path) -> str:
    formula, output = folder / "mate.cnf", folder / "mate.out"
    limit = "--defences", entry["defences"]
    export = timed(COMMAND, "mate", entry["fen"], entry["n"], *limit, "--dimacs", formula, "--json")
    start = f"| #{entry['n']} | {entry['defences']} |"
    if not export.output:
        return f"{start} too large | | |"
    clauses = json.loads(export.output)["dimacs"]["clauses"]
    solving = timed(solver, formula, cap=seconds)
    solved = f"over {seconds:g}"
    if "\ns " in solving.output:
        output.write_text(solving.output)
        _, answer = satranj("decode", formula, output)
        require(answer["status"] == "solved" and answer["keys"][0] in entry["keys"], entry["fen"])
        solved = f"{solving.seconds:.1f}"
    return f"{start} {clauses:,} | {export.seconds:.1f} | {solved} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, help="lines with fen, n, defences and keys")
    parser.add_argument("--solver", default="cadical", help="a SAT solver's program")
    parser.add_argument("--seconds", type=float, default=60, help="for the solver (default: 60)")
    parser.add_argument("--defences", type=int, help="only the problems with this limit")
    given = parser.parse_args()
    print("| Mate | Defences | Clauses | Export | Solve |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for entry in map(json.loads, given.problems.read_text("utf-8").splitlines()):
            if given.defences in (None, entry["defences"]):
                print(row(entry, given.solver, given.seconds, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
