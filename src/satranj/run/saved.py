"""Establishes what a certificate, a saved answer or someone's own solution shows."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from satranj.certificates.folder import MANIFEST, VERSION, require_plain_file
from satranj.families import MODULES, family_of, problem_in
from satranj.families.family import Family
from satranj.formats.answer_json import problem_json
from satranj.formats.answer_reader import read_answer, read_objects, require_our_format
from satranj.formats.solution import read_solution
from satranj.formats.text import naming, read_text
from satranj.models.answer import Answer
from satranj.models.errors import CheckError, InputError
from satranj.models.play import PASS
from satranj.models.problem import Problem
from satranj.models.stored import Json
from satranj.parallel.resources import Resources
from satranj.parallel.worker import Send
from satranj.run import certificates

MAX_BYTES = 1 << 30


def check(
    path: str,
    problem: Problem | None,
    checker: str | None,
    resources: Resources,
    progress: Callable[[str], None],
) -> list[Answer]:
    started, is_folder = time.monotonic(), path != "-" and Path(path).is_dir()
    program = None if checker is None else _program_named(checker)
    if is_folder:
        if not Path(path, MANIFEST).is_symlink() and not Path(path, MANIFEST).exists():
            raise InputError(f"{path} is not a certificate: it has no {MANIFEST}")
        require_plain_file(Path(path, MANIFEST))
        path = str(Path(path, MANIFEST))
    # It is read here, since it may be standard input.
    with naming(path):
        text = read_text(path, MAX_BYTES)
    task = partial(_check, MODULES, path, text, is_folder, problem, program, resources.threads)
    answers = certificates.answers_of(task, resources.deadline, progress)
    return [replace(answer, seconds=round(time.monotonic() - started, 3)) for answer in answers]


def _program_named(checker: str) -> str:
    import shutil

    if not (program := shutil.which(checker)):
        raise InputError(f"the checker {checker!r} is not a program that can be run")
    return str(Path(program).absolute())


def _check(
    modules: dict[str, str],
    path: str,
    text: str,
    is_folder: bool,
    problem: Problem | None,
    checker: str | None,
    threads: int,
    _: Send,
) -> Iterator[certificates.Step]:
    # The file may name a family that the caller has registered.
    MODULES.update(modules)
    with naming(path):
        if not is_folder and not re.match(r"[\s\[]*{", text):
            yield _own_solution(text, problem)
            return
        objects = list(read_objects(text))
        objects = [each for each in objects if each.get("status") != "invalid"] or objects
        for saved in objects:
            _require_same(problem, saved)
        if is_folder or "certificate" in objects[0]:
            manifest, folder = _manifest(objects), Path(path).parent
            yield from certificates.check(*_claimed(manifest), manifest, folder, checker, threads)
            return
        for number, saved in enumerate(objects, 1):
            try:
                yield _witnessed(*_claimed(saved), saved.get("complete"))
            except (CheckError, InputError) as fault:
                raise type(fault)(f"answer {number}: {fault}" if objects[1:] else fault) from None


def _manifest(objects: list[Json]) -> Json:
    if len(objects) != 1 or "certificate" not in objects[0]:
        raise InputError("it is not the manifest of a certificate")
    if (version := objects[0]["certificate"]) not in range(1, VERSION + 1):
        raise InputError(f"its version is {version!r}, and this release reads 1 to {VERSION}")
    return objects[0]


def _claimed(saved: Json) -> tuple[Family[Any], Answer]:
    require_our_format(saved)
    family = family_of(problem_in(saved.get("problem")))
    return family, read_answer(saved, family.problem, family.checked_fields())


def _own_solution(text: str, problem: Problem | None) -> Answer:
    family = family_of(problem or read_solution(text, None).guess())
    answer = Answer(
        problem=family.problem,
        goal="one",
        distinct=False,
        status="solved",
        engine="external",
        seconds=0.0,
        solutions=(family.solution_in(text),),
    )
    try:
        return _witnessed(family, answer)
    except CheckError as fault:
        raise CheckError(f"{family.statement()}: {fault}") from None


def _witnessed(family: Family[Any], answer: Answer, is_complete: bool | None = None) -> Answer:
    """The answer, less every claim that its solutions alone do not show."""
    found, strategies = family.check_witnesses(answer), answer.strategies or ()
    family.require_fitting_verdict(answer, is_complete)
    if not found or not all(strategy.is_whole() for strategy in strategies):
        return Answer(
            problem=answer.problem,
            goal=answer.goal,
            distinct=answer.distinct,
            status="unknown",
            reason="a strategy is cut short, and --strategy saves whole ones"
            if found
            else "it holds no solution to check, and --proof certifies the rest",
            engine=answer.engine,
            seconds=0.0,
        )
    unchecked = "verdict", "value", "bounds", "refutation", "refutation_proved", "by_move"
    dropped: dict[str, Any] = dict.fromkeys([*unchecked, "parameters"])
    return replace(
        answer,
        status="solved",
        evidence=("witness-checked",),
        claim=family.witnessed_claim(answer),
        complete=False,
        count=None if answer.goal == "one" else found - len(answer.short_solutions or ()),
        keys=tuple(strategy.move for strategy in strategies if strategy.move != PASS) or None,
        **dropped,
    )


def _require_same(problem: Problem | None, saved: Json) -> None:
    stated = problem and problem_in(saved.get("problem"))
    if problem and stated and problem_json(stated) != problem_json(problem):
        raise InputError(f"it belongs to another problem: {family_of(stated).statement()}")
