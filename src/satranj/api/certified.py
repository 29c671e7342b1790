"""Writes or checks a certificate, solutions and all. This runs in the child process."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import chess

from satranj.api.composition_tally import judged
from satranj.api.crews import staffed
from satranj.api.engines import refusal
from satranj.api.witnesses import check_witnesses
from satranj.certificates import folder
from satranj.formats.answer_json import Json
from satranj.formats.answer_reader import read_answer
from satranj.models.answer import Answer, Evidence, Proof
from satranj.models.composition import Composition
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Job, Stage
from satranj.models.mate import Mate
from satranj.models.moves import Moves
from satranj.models.placements import Extremal, Parameters
from satranj.parallel.processes import Link
from satranj.render.claim import certified_claim


def write(answer: Answer, job: Job, draft: Path, link: Link) -> Iterator[Stage | Answer]:
    from satranj.certificates.advisers import Adviser

    # Whichever engine solved it, the refutations are a SAT solver's.
    with staffed(replace(job, engine="sat", stats=False), link.send) as running:
        yield from _established(
            answer, folder.write(answer, running, draft, Adviser(job.table_bytes))
        )


def check(manifest: Json, path: Path, threads: int) -> Iterator[Stage | Answer]:
    answer = read_answer(manifest)
    return _established(answer, folder.check(manifest, answer, path, threads))


def _established(answer: Answer, steps: Iterator[Stage | Proof]) -> Iterator[Stage | Answer]:
    yield Stage("checking the solutions")
    found = check_witnesses(answer)
    _require_a_whole_claim(answer, found)
    for step in steps:
        if isinstance(step, Proof):
            proof = step
        else:
            yield step
    evidence: list[Evidence] = ["witness-checked"] if found else []
    if proof.refutations or proof.arguments:
        evidence.append("proof-checked")
    answer = replace(answer, evidence=tuple(evidence), proof=proof, bounds=None)
    if isinstance(answer.problem, Mate | Composition) and not answer.strategies:
        limits = answer.problem.restrictions if answer.status == "unknown" else None
        is_proved = answer.status == "impossible" if answer.refutation else None
        answer = replace(answer, restrictions=limits, refutation_proved=is_proved)
    yield replace(answer, claim=certified_claim(answer))


def _require_a_whole_claim(answer: Answer, found: int) -> None:
    """No field may say more, or less, than the solutions and the parts will show."""
    problem = answer.problem
    if (answer.count is None) != (answer.goal == "one"):
        raise CheckError("it must have a count if, and only if, it asks for every solution")
    if isinstance(problem, Moves):
        found = answer.count or 0
        # No sequence would miss a first move after which the game ends.
        if len(answer.moves or ()) != chess.Board(problem.fen).legal_moves.count():
            raise CheckError("it does not list every first move")
    exists = bool(found) or isinstance(problem, Parameters)
    is_restricted = isinstance(problem, Mate | Composition) and bool(problem.restrictions)
    if answer.status not in (
        ["solved"] if exists else ["impossible", *["unknown"] * is_restricted]
    ):
        raise CheckError(f"its status is {answer.status}, and it lists {found:,} solutions")
    if not exists and (answer.count or answer.keys or answer.value is not None or answer.mate_in):
        raise CheckError("it claims a solution, and lists none")
    if answer.complete and (answer.goal == "one" if exists else answer.status == "unknown"):
        raise CheckError("it claims to be complete, but is not of a kind that can be")
    if isinstance(problem, Composition) and judged(problem, answer).verdict != answer.verdict:
        raise CheckError(f"its verdict is {answer.verdict}, which its solutions do not bear out")
    if isinstance(problem, Mate | Composition):
        _require_a_whole_mate(answer)
    elif _needs_formula(answer) and (reason := _too_large(answer)):
        raise InputError(f"it is too large for a certificate: {reason}")


def _require_a_whole_mate(answer: Answer) -> None:
    strategies = answer.strategies or ()
    if not all(strategy.is_whole() for strategy in strategies):
        raise CheckError("a strategy is cut short")
    if strategies and (answer.keys is None or answer.refutation is not None):
        raise CheckError("its keys are not those of its strategies")
    if answer.refutation_proved and answer.status != "impossible":
        raise CheckError("it claims a proved refutation, but not that there is no mate")


def _needs_formula(answer: Answer) -> bool:
    problem = answer.problem
    optimises = isinstance(problem, Extremal) and problem.target is None
    return optimises or answer.goal != "one" or not answer.solutions


def _too_large(answer: Answer) -> str | None:
    problem = answer.problem
    stated = problem.parts()["domination"] if isinstance(problem, Parameters) else problem
    return refusal(stated, "sat", "one")
