"""Writes a certificate of an answer, or checks one, solutions and all."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from satranj.certificates import folder
from satranj.families.family import Family
from satranj.families.tally import Tally, require_listable
from satranj.formats.answer_json import answer_json
from satranj.formats.output import whole_folder
from satranj.models.answer import Answer, Evidence, Proof
from satranj.models.effort import Advance
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Stage
from satranj.models.request import SYMMETRIES, Request, Style
from satranj.models.stored import Json, require_known, typed
from satranj.parallel.resources import Resources, Timer
from satranj.parallel.worker import Send, Task, in_worker
from satranj.run.engine import in_parts_if_useful
from satranj.run.options import FilePath, versioned

Step = Stage | Advance | Answer

_PLAY = ("faults", "duals", "play", "set_play", "line_check")
_NOT_CLAIMED = ("engine", "solver", "seconds", "evidence", "cross_check", "stats", "effort", *_PLAY)


def certify(
    family: Family[Any],
    request: Request,
    resources: Resources,
    run: Callable[[], Tally],
    destination: FilePath,
    progress: Callable[[str], None],
) -> Tally:
    """A folder that cannot be written is refused before `run` solves the problem."""
    family.require_certifiable()
    started, path = time.monotonic(), os.fspath(destination)
    with whole_folder(path, folder.holds_only_a_certificate) as draft:
        tally = run()
        answer = tally.answer(with_witnesses=True)
        require_listable(answer.count or 0)
        if not answer.timed_out:
            task = partial(_write, family, answer, request, resources, draft.path, path)
            try:
                (tally.certified,) = answers_of(task, resources.deadline, progress)
            except TimeoutError:
                tally.lacks_certificate = True
            else:
                draft.publish()
    tally.seconds = time.monotonic() - started
    return tally


def answers_of(task: Task[Step], deadline: float, progress: Callable[[str], None]) -> list[Answer]:
    """Runs it in a worker, showing its stages."""
    stage, advance, answers = "reading", "", []
    timer = Timer(
        deadline, lambda: progress(", ".join(filter(None, ("certificate", stage, advance))))
    )
    with closing(in_worker(task, timer, runs_programs=True)) as steps:
        for step in steps:
            if isinstance(step, Stage):
                stage, advance = step.text, ""
            elif isinstance(step, Advance):
                advance = step.text
            else:
                answers.append(step)
    return answers


def _write(
    family: Family[Any],
    answer: Answer,
    request: Request,
    resources: Resources,
    draft: Path,
    shown_path: str,
    send: Send,
) -> Iterator[Step]:
    symmetry, versions = request.style.symmetry, request.versions or {}
    stated = {name: each for name, each in answer_json(answer).items() if name not in _NOT_CLAIMED}
    claims = family.claims(answer, Style(symmetry=symmetry), versions)
    # Whichever engine solved it, the refutations are a SAT solver's.
    with in_parts_if_useful(resources._replace(announce=send), True, versions) as resources:
        stated["symmetry"], adviser = symmetry, family.adviser(resources)
        steps = folder.write(claims, adviser, stated, draft, versions, resources)
        yield from _established(family, answer, steps, shown_path)


def check(
    family: Family[Any],
    answer: Answer,
    manifest: Json,
    path: Path,
    checker: str | None,
    threads: int,
) -> Iterator[Step]:
    """`answer` is what `manifest` claims."""
    if (symmetry := manifest.get("symmetry")) not in SYMMETRIES:
        raise InputError(f"unknown symmetry {symmetry!r}")
    versions = typed(manifest.get("versions", {}), dict, "versions")
    require_known(versions, versioned(family), "it")
    family.require_certifiable()
    claims = family.claims(answer, Style(symmetry=symmetry), versions)
    steps = folder.check(claims, manifest, path, versions, checker, threads)
    return _established(family, answer, steps, str(path))


def _established(
    family: Family[Any], answer: Answer, steps: Iterator[Stage | Proof], path: str
) -> Iterator[Step]:
    yield Stage("checking the solutions")
    found = family.check_witnesses(answer)
    if (answer.count is None) != (answer.goal == "one"):
        raise CheckError("it must have a count if, and only if, it asks for every solution")
    family.require_whole_claim(answer, found)
    for step in steps:
        if isinstance(step, Proof):
            proof = step._replace(path=path)
        else:
            yield step
    evidence: list[Evidence] = ["witness-checked"] if found else []
    if proof.refutations or proof.arguments:
        evidence.append("proof-checked")
    claim, fields = family.certified_claim(answer), family.certified_fields(answer)
    yield replace(answer, evidence=tuple(evidence), proof=proof, bounds=None, claim=claim, **fields)
