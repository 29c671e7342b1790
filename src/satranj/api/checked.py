"""An engine's findings, each verified before it is passed on. This runs in the child process."""

from collections.abc import Iterator
from dataclasses import replace

from satranj.api.families import family_of, load
from satranj.models.board import square_name
from satranj.models.errors import CheckError
from satranj.models.findings import (
    Bounds,
    Counted,
    Draft,
    Finding,
    HelpLine,
    Job,
    Key,
    LegalMove,
    Obstacle,
    Shorter,
    Solution,
)
from satranj.models.placements import Extremal, Independence, Parameters, Queens
from satranj.models.problems import BoardProblem, PositionProblem, Problem
from satranj.models.style import Stats
from satranj.models.tour import Tour


def checked_findings(problem: Problem, job: Job) -> Iterator[Finding]:
    if not job.stats:
        yield from _until_done(problem, job)
        return
    census = load("logic.sizes:Census")()
    yield from _until_done(problem, replace(job, on_formula=census.add))
    yield Stats.of(census.sizes(), census.formulas)


def _until_done(problem: Problem, job: Job) -> Iterator[Finding]:
    assert not isinstance(problem, Parameters)
    if isinstance(problem, PositionProblem):
        findings = _checked_moves(problem, job)
    else:
        findings = _checked_squares(problem, job)
    try:
        for finding in findings:
            yield finding
            if isinstance(finding, Solution | Key) and not job.wants_every:
                return
    except CheckError as fault:
        raise CheckError(f"the {job.engine} engine gave a wrong solution: {fault}") from None


def _checked_moves(problem: PositionProblem, job: Job) -> Iterator[Finding]:
    family = family_of(problem)
    check = load(family.verifier)
    for finding in family.run(problem, job):
        match finding:
            case (Key() as key) | Draft(key) | Shorter(key):
                check(problem, key)
            case HelpLine():
                check(problem, finding)
            case LegalMove(move):
                check(problem, move)
        yield finding


def _checked_squares(problem: BoardProblem, job: Job) -> Iterator[Finding]:
    family = family_of(problem)
    check = load(family.verifier)
    symmetries = problem.symmetries() if job.distinct else []
    has_solution = False
    for finding in family.run(problem, job):
        has_solution |= isinstance(finding, Solution | Counted)
        match finding, problem:
            case Bounds(best=tuple(best)), Extremal():
                check(problem, best)
                _check_score(problem, finding)
                if finding.lower == finding.upper and job.wants_every:
                    # What follows must reach the optimum.
                    problem = problem.with_target(finding.lower)
            case Solution(squares), _:
                check(problem, squares)
                squares = problem.normal_form(squares)
                # Of a solution's images, the least stands for them all.
                if any(problem.normal_form(map(turn, squares)) < squares for turn in symmetries):
                    continue
                finding = Solution(squares)
        yield finding
    # Whichever engine has shown that there is no solution, people get the simplest argument.
    if not has_solution and (reason := _simple_obstacle(problem)):
        yield Obstacle(reason)


def _simple_obstacle(problem: BoardProblem) -> str | None:
    if isinstance(problem, Tour):
        return str(load("search.tours.obstacles:obstacle")(problem) or "")
    if isinstance(problem, Queens | Independence) or getattr(problem, "independent", False):
        attacked = load("verify.placements:attackers")(problem, problem.placed)
        for piece in filter(attacked.__contains__, problem.placed):
            return f"{square_name(attacked[piece])} attacks {square_name(piece)}"
    return None


def _check_score(problem: Extremal, bounds: Bounds) -> None:
    score = load("verify.placements:score")(problem, bounds.best)
    claimed = bounds.lower if problem.maximises else bounds.upper
    if score != claimed:
        raise CheckError(f"it scores {score}, not {claimed}")
    if bounds.lower > bounds.upper:
        raise CheckError(f"it scores {score}, which the engine had refuted")
