"""Writes DRAT refutations, and checks them: by drat-trim if it is on PATH, or else by dratify.

Only steps that follow by unit propagation are accepted, which is all that CaDiCaL writes. With RAT
steps, dratify 0.1.10 can be made to refute any formula, by deleting the reason for a unit.
"""

import base64
import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from satranj.logic.formula import Formula
from satranj.models.errors import CheckError
from satranj.parallel.processes import ending, run_program
from satranj.parallel.scheduler import LocalPool, Scheduler
from satranj.parallel.work import Outcome, Work
from satranj.solvers.cubes import Cube, Cubes

Pair = tuple[Path, Path]
"""A CNF and its refutation."""

_EMPTY_CLAUSE = b"0"
_TAIL_BYTES = 16


def refute_whole(formula: Formula, proof: Path) -> None:
    from satranj.solvers.proof import refute

    if not refute(formula, proof):
        raise CheckError("the engines disagree: sat finds a solution that the answer denies")


def refute_in_cubes(formula: Formula, scheduler: Scheduler) -> Iterator[tuple[Cube, bytes]]:
    """Each with its proof. The one cube of a quick refutation is empty."""
    with closing(scheduler.run(_Refutations(formula))) as outcomes:
        for cube, outcome in outcomes:
            for proof in outcome.found:
                yield cube, zlib.decompress(base64.b64decode(proof))


class _Refutations(Cubes):
    patience = 3.0

    def identity(self) -> object:
        return ["refutations", super().identity()]

    def run(self, part: Cube, seconds: float) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            refute_whole(self.within(part), proof := Path(folder, "proof"))
            return Outcome([base64.b64encode(zlib.compress(proof.read_bytes(), 1)).decode()])


def check_all(pairs: Sequence[Pair], threads: int) -> Iterator[None]:
    """Yields after each of several."""
    if len(pairs) == 1:
        check_refutation(*pairs[0])
        return
    with closing(Scheduler(LocalPool(threads))) as scheduler:
        yield from (None for _ in scheduler.in_order(_Checks(), pairs))


class _Checks(Work):
    def identity(self) -> object:
        return "checks"

    def run(self, part: Pair, seconds: float) -> Outcome:
        check_refutation(*part)
        return Outcome()


def checker_name() -> str:
    return "drat-trim" if shutil.which("drat-trim") else "dratify"


def check_refutation(cnf: Path, proof: Path) -> None:
    # A checker may stop early, and so would overlook a lost end.
    if _last_line(proof) != _EMPTY_CLAUSE:
        raise CheckError(f"{proof.name} does not end in the empty clause")
    by_checker = _by_drat_trim if checker_name() == "drat-trim" else _by_dratify
    if fault := by_checker(cnf, proof):
        raise CheckError(f"{checker_name()} rejects {proof.name}: {fault}")


def _last_line(path: Path) -> bytes | None:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail = file.read()
    return tail.splitlines()[-1] if tail.endswith(b"\n") else None


def _by_drat_trim(cnf: Path, proof: Path) -> str | None:
    done = run_program(["drat-trim", cnf.absolute(), proof.absolute(), "-U"])
    verdicts = [line for line in done.stdout.splitlines() if line.startswith("s ")]
    if verdicts == ["s VERIFIED"]:
        return None
    return "it is not a refutation" if verdicts else f"no verdict ({ending(done.returncode)})"


def _by_dratify(cnf: Path, proof: Path) -> str | None:
    import dratify

    # Its Rust core is some twenty times as fast, but has wheels only for Linux and macOS.
    with suppress(ImportError):
        import cdclkit_native

        dratify.register_native(cdclkit_native)
    formula = dratify.parse_dimacs(cnf.read_text("ascii"))
    steps = proof.read_text("ascii", errors="replace")
    try:
        result = dratify.check_proof(formula, steps, check_rat=False)
    except ValueError as error:
        return str(error)
    return None if result.ok and result.reached_empty else result.reason or "it is not a refutation"
