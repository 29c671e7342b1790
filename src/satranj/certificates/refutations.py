"""Writes the LRAT refutation of a formula, whole or in cubes.

CaDiCaL writes DRAT, and the elaborator adds the hints. CaDiCaL's own LRAT does not serve, since it
has no step for the clause that denies a case refuted under assumptions.
"""

import base64
import io
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from satranj.certificates.elaboration import elaborate
from satranj.logic.dimacs import clause_lines
from satranj.logic.formula import Formula
from satranj.models.errors import CheckError
from satranj.parallel.scheduler import Scheduler
from satranj.parallel.work import Outcome
from satranj.solvers.cubes import Cube, Cubes

_BLOCK_BYTES = 1 << 20


def refute_whole(formula: Formula) -> Iterator[bytes]:
    """The proof, a piece at a time."""
    from satranj.solvers.proof import refute

    with tempfile.TemporaryDirectory() as folder:
        if not refute(formula, path := Path(folder, "proof")):
            raise CheckError("the engines disagree: sat finds a solution that the answer denies")
        with path.open("rb") as drat:
            return _with_hints(drat, formula)


def _with_hints(drat: BinaryIO, formula: Formula) -> Iterator[bytes]:
    try:
        return elaborate(drat, formula.variable_count, clause_lines(formula.clauses).encode())
    except ValueError as fault:
        raise CheckError(f"the solver's proof is wrong: {fault}") from None


def refute_in_cubes(
    formula: Formula, scheduler: Scheduler
) -> Iterator[tuple[Cube, Iterator[bytes]]]:
    """Each with its proof. The one cube of a quick refutation is empty."""
    work = _Refutations(formula)
    with closing(scheduler.run(work)) as outcomes:
        for cube, outcome in outcomes:
            for proof in outcome.found:
                if isinstance(proof, dict):
                    yield cube, _unpacked(proof["lrat"])
                else:
                    # A journal of the first release holds DRAT.
                    drat = io.BytesIO(b"".join(_unpacked(proof)))
                    yield cube, _with_hints(drat, work.within(cube))


class _Refutations(Cubes):
    # Finding the hints takes about as long as solving.
    patience = 5.0

    def identity(self) -> object:
        return ["refutations", super().identity()]

    def run(self, part: Cube, seconds: float) -> Outcome:
        return Outcome([{"lrat": _packed(refute_whole(self.within(part)))}])


def _packed(pieces: Iterable[bytes]) -> str:
    packer = zlib.compressobj(1)
    return base64.b64encode(b"".join(map(packer.compress, pieces)) + packer.flush()).decode()


def _unpacked(text: str) -> Iterator[bytes]:
    packed, unpacker = base64.b64decode(text), zlib.decompressobj()
    for start in range(0, len(packed), _BLOCK_BYTES):
        yield unpacker.decompress(packed[start : start + _BLOCK_BYTES])
