"""Checks the refutations of one formula and its cubes, with our checker and any that is named."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from satranj.certificates import lrat
from satranj.logic.dimacs import clause_lines
from satranj.logic.formula import Formula
from satranj.models.errors import CheckError, EngineError
from satranj.parallel.processes import ending, run_program
from satranj.parallel.work import Outcome, Work

OWN_CHECKER = "satranj"

# The verdict and the exit code with which cake_lpr, lrat-trim and lrat-check accept a proof.
# The first two also exit 0 on some that they reject.
_ACCEPTANCES = {("s VERIFIED UNSAT", 0), ("s VERIFIED", 20), ("c VERIFIED", 0)}
_TAIL_BYTES = 16


class Clauses(NamedTuple):
    """As DIMACS. A formula's are made into text once, however many cubes it has."""

    variables: int
    size: int
    lines: bytes

    @classmethod
    def of(cls, formula: Formula) -> "Clauses":
        lines = clause_lines(formula.clauses).encode()
        return cls(formula.variable_count, len(formula.clauses), lines)

    def plus(self, more: "Clauses") -> "Clauses":
        return Clauses(self.variables, self.size + more.size, self.lines + more.lines)


class Refutation(NamedTuple):
    cnf: Path
    proof: Path
    """LRAT, or by its suffix DRAT."""
    added: Clauses
    """What `cnf` holds after the formula's own clauses."""


def check_all(
    clauses: Clauses, refutations: Sequence[Refutation], program: str | None, threads: int
) -> Iterator[None]:
    """Yields after each of several."""
    checks = _Checks(clauses, program)
    if len(refutations) == 1:
        checks.run(refutations[0])
    elif threads == 1:
        yield from (None for _ in map(checks.run, refutations))
    else:
        from satranj.parallel.scheduler import LocalPool, Scheduler

        with closing(Scheduler(LocalPool(threads))) as scheduler:
            yield from (None for _ in scheduler.in_order(checks, refutations))


class _Checks(Work):
    def __init__(self, clauses: Clauses, program: str | None) -> None:
        self._clauses, self._program = clauses, program

    def identity(self) -> object:
        return "checks"

    def run(self, part: Refutation, seconds: float = 0) -> Outcome:
        clauses = self._clauses.plus(part.added)
        if part.proof.suffix == ".drat":
            self._check_drat(clauses, part)
        else:
            self._check_lrat(clauses, part, part.proof)
        return Outcome()

    def _check_drat(self, clauses: Clauses, part: Refutation) -> None:
        import tempfile

        from satranj.certificates.elaboration import elaborate

        # The elaborator stops at the first conflict, and so would overlook a lost end.
        if _last_line(part.proof) != b"0":
            raise CheckError(f"{part.proof.name} does not end in the empty clause")
        with tempfile.TemporaryDirectory() as folder:
            with part.proof.open("rb") as drat, (path := Path(folder, "lrat")).open("wb") as file:
                try:
                    file.writelines(elaborate(drat, clauses.variables, clauses.lines))
                except ValueError as fault:
                    raise CheckError(f"{OWN_CHECKER} rejects {part.proof.name}: {fault}") from None
            self._check_lrat(clauses, part, path)

    def _check_lrat(self, clauses: Clauses, part: Refutation, path: Path) -> None:
        """Ours always runs, since lrat-check accepts an empty clause that has no hints."""
        with path.open("rb") as proof:
            if fault := lrat.fault_in(proof, clauses.variables, clauses.lines):
                raise CheckError(f"{OWN_CHECKER} rejects {part.proof.name}: {fault}")
        if self._program and (fault := _fault_by(self._program, part.cnf, path)):
            raise CheckError(f"{checker_name(self._program)} rejects {part.proof.name}: {fault}")


def checker_name(program: str | None) -> str:
    return Path(program).name if program else OWN_CHECKER


def _last_line(path: Path) -> bytes | None:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail = file.read()
    return tail.splitlines()[-1] if tail.endswith(b"\n") else None


def _fault_by(program: str, cnf: Path, proof: Path) -> str | None:
    try:
        done = run_program([program, cnf.absolute(), proof.absolute()])
    except OSError as error:
        raise EngineError(f"{program} cannot be run: {error.strerror}") from None
    lines = map(str.strip, done.stdout.splitlines())
    verdicts = [line for line in lines if line.startswith(("s ", "c VERIFIED", "c NOT VERIFIED"))]
    if len(verdicts) == 1 and (verdicts[0], done.returncode) in _ACCEPTANCES:
        return None
    last_words = verdicts or done.stderr.strip().splitlines() or ["no verdict"]
    return f"{last_words[-1][:200]} ({ending(done.returncode)})"
