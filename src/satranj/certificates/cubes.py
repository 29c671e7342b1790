"""A refutation in parts.

Each cube's formula is the part's own with the cube as unit clauses. The part's own then gets the
negation of every cube, so its refutation shows that they cover everything.
"""

import base64
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from satranj.certificates.checker import check_refutation
from satranj.formats.answer_reader import typed
from satranj.logic.formula import Formula
from satranj.models.errors import CheckError
from satranj.parallel.local import LocalPool
from satranj.parallel.scheduler import Scheduler
from satranj.parallel.work import Outcome, Work
from satranj.solvers.cubes import Cube, Cubes

Pair = tuple[Path, Path]
"""A CNF and its refutation."""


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


def read_cubes(stored: object, formula: Formula) -> list[Cube]:
    cubes = [typed(cube, list, "a cube") for cube in typed(stored, list, "cubes")]
    for literal in (literal for cube in cubes for literal in cube):
        if not 0 < abs(typed(literal, int, "a cube's literal")) <= formula.variable_count:
            raise CheckError(f"a cube names {literal}, which is no variable of its formula")
    return cubes


def check_all(pairs: Sequence[Pair], threads: int) -> Iterator[None]:
    """Yields after each of several."""
    if len(pairs) == 1:
        check_refutation(*pairs[0])
        return
    with closing(Scheduler(LocalPool(threads))) as scheduler:
        yield from (None for _ in scheduler.in_order(_Checks(), pairs))


class _Refutations(Cubes):
    patience = 3.0

    def identity(self) -> object:
        return ["refutations", super().identity()]

    def run(self, part: Cube, seconds: float) -> Outcome:
        with tempfile.TemporaryDirectory() as folder:
            refute_whole(self.within(part), proof := Path(folder, "proof"))
            return Outcome([base64.b64encode(zlib.compress(proof.read_bytes(), 1)).decode()])


class _Checks(Work):
    def identity(self) -> object:
        return "checks"

    def run(self, part: Pair, seconds: float) -> Outcome:
        check_refutation(*part)
        return Outcome()
