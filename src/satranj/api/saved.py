"""Tells the kinds of file that can be checked apart, and reads each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from satranj.api import certified
from satranj.api.witnesses import check_witnesses, witnessed
from satranj.api.worker import Work, unlinked
from satranj.certificates.files import MANIFEST, require_plain_file
from satranj.certificates.folder import VERSION
from satranj.formats.answer_json import Json, problem_json
from satranj.formats.answer_reader import read_answer, read_objects, read_problem
from satranj.formats.solution import read_solution
from satranj.formats.text import naming, read_text
from satranj.models.answer import Answer
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Stage
from satranj.models.problems import BoardProblem, Problem
from satranj.render.claim import witnessed_claim
from satranj.render.statement import statement

MAX_BYTES = 1 << 30


def checks(path: str, problem: Problem | None, threads: int) -> Work[Stage | Answer]:
    """Reads the file now, since it may be standard input, and leaves the rest for a child."""
    is_folder = path != "-" and Path(path).is_dir()
    if is_folder:
        if not Path(path, MANIFEST).is_symlink() and not Path(path, MANIFEST).exists():
            raise InputError(f"{path} is not a certificate: it has no {MANIFEST}")
        require_plain_file(Path(path, MANIFEST))
        path = str(Path(path, MANIFEST))
    with naming(path):
        return unlinked(_check, path, read_text(path, MAX_BYTES), is_folder, problem, threads)


def _check(
    path: str, text: str, is_folder: bool, problem: Problem | None, threads: int
) -> Iterator[Stage | Answer]:
    with naming(path):
        if not is_folder and not re.match(r"[\s\[]*{", text):
            yield _own_solution(text, problem)
            return
        objects = list(read_objects(text))
        objects = [each for each in objects if each.get("status") != "invalid"] or objects
        for saved in objects:
            _require_same(problem, saved)
        if is_folder or "certificate" in objects[0]:
            yield from _certificate(objects, Path(path).parent, threads)
            return
        for number, saved in enumerate(objects, 1):
            try:
                yield _witnessed(read_answer(saved))
            except (CheckError, InputError) as fault:
                raise type(fault)(f"answer {number}: {fault}" if objects[1:] else fault) from None


def _certificate(objects: list[Json], folder: Path, threads: int) -> Iterator[Stage | Answer]:
    if len(objects) != 1 or "certificate" not in objects[0]:
        raise InputError("it is not the manifest of a certificate")
    if (version := objects[0]["certificate"]) != VERSION:
        raise InputError(f"its version is {version!r}, and this release reads {VERSION}")
    return certified.check(objects[0], folder, threads)


def _own_solution(text: str, problem: Problem | None) -> Answer:
    if problem is not None and not isinstance(problem, BoardProblem):
        raise InputError("it is not JSON, and only a tour or a placement can be plain text")
    problem, squares = read_solution(text, problem)
    answer = Answer(
        problem=problem,
        goal="one",
        distinct=False,
        status="solved",
        engine="external",
        seconds=0.0,
        solutions=(squares,),
    )
    try:
        return _witnessed(answer)
    except CheckError as fault:
        raise CheckError(f"{statement(problem)}: {fault}") from None


def _witnessed(answer: Answer) -> Answer:
    established = witnessed(answer, check_witnesses(answer))
    if established.status == "unknown":
        return established
    return replace(established, claim=witnessed_claim(established))


def _require_same(problem: Problem | None, saved: Json) -> None:
    stated = problem and read_problem(saved.get("problem"))
    if problem and stated and problem_json(stated) != problem_json(problem):
        raise InputError(f"it belongs to another problem: {statement(stated)}")
