"""The table of problem families. A new family is a model, an encoder, a verifier and a row."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from satranj.models.composition import Composition
from satranj.models.errors import InputError
from satranj.models.findings import Finding, Job
from satranj.models.mate import Mate
from satranj.models.moves import Moves
from satranj.models.placements import Domination, Independence, Irredundance, Queens, Unattacked
from satranj.models.problems import Problem
from satranj.models.tour import Tour

_CLOSED_FORMS = "search.closed_forms:solve"


@dataclass(frozen=True)
class Family:
    """Functions are named as `module:function`, so that a run imports only those it uses."""

    encoded: str
    search: str
    formula: str
    """Builds the formula of an export."""
    verifier: str
    solver: str
    """The SAT solver that does best on it."""

    def run(self, problem: Problem, job: Job) -> Iterator[Finding]:
        if job.scheduler and isinstance(problem, Moves) and (job.is_long or problem.depth > 2):
            yield from load("api.split_sequences:sequences_by_move")(problem, job)
            return
        engine = {"search": self.search, "formula": _CLOSED_FORMS}.get(job.engine, self.encoded)
        yield from load(engine)(problem, job)


def load(name: str) -> Callable[..., Any]:
    module, _, attribute = name.partition(":")
    function: Callable[..., Any] = getattr(import_module(f"satranj.{module}"), attribute)
    return function


def call(name: str, *arguments: object) -> Any:
    """For a child process, which alone then pays for the imports."""
    return load(name)(*arguments)


_COVERS = Family(
    encoded="api.encoded:solve_placement",
    search="search.placements.extremal:search",
    formula="api.exported:placement_formula",
    verifier="verify.placements:check_cover",
    solver="cadical195",
)

FAMILIES: dict[type, Family] = {
    Queens: Family(
        encoded="api.encoded:solve_queens",
        search="search.placements.queens:search",
        formula="api.exported:queens_formula",
        verifier="verify.placements:check_queens",
        solver="minicard",
    ),
    Domination: _COVERS,
    Independence: replace(_COVERS, verifier="verify.placements:check_independent"),
    Irredundance: replace(_COVERS, verifier="verify.placements:check_irredundant"),
    Unattacked: replace(_COVERS, verifier="verify.placements:check_unattacked"),
    Tour: Family(
        encoded="api.encoded:solve_tour",
        search="search.tours.engine:search",
        formula="api.exported:tour_formula",
        verifier="verify.tour:check_tour",
        solver="minicard",
    ),
    Mate: Family(
        encoded="api.mates:by_encoding",
        search="api.mates:by_search",
        formula="api.exported:mate_formula",
        verifier="verify.mate:check_key",
        solver="minicard",
    ),
    Composition: Family(
        encoded="api.compositions:by_encoding",
        search="api.compositions:by_search",
        formula="api.exported:composition_formula",
        verifier="verify.composition:check_solution",
        solver="minicard",
    ),
    Moves: Family(
        encoded="api.encoded:solve_moves",
        search="search.chess.perft:search",
        formula="api.exported:moves_formula",
        verifier="verify.moves:check_move",
        solver="minicard",
    ),
}


def family_of(problem: Problem) -> Family:
    if type(problem) not in FAMILIES:
        raise InputError(f"{problem!r} is not a problem, such as Queens(8)")
    return FAMILIES[type(problem)]
