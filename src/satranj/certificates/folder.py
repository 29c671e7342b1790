"""A certificate on disk: `certificate.json`, and a CNF and a DRAT file for each refutation."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from satranj.certificates.checker import checker_name
from satranj.certificates.cubes import check_all, read_cubes, refute_in_cubes, refute_whole
from satranj.certificates.files import (
    MANIFEST,
    pair_of,
    require_as_stated,
    require_plain_file,
    text_of,
)
from satranj.certificates.part import Ask, Part
from satranj.certificates.parts import parts_of
from satranj.formats.answer_json import Json, answer_json
from satranj.formats.answer_reader import typed
from satranj.logic.cardinality import OWN
from satranj.logic.cnf import lower_to_clauses
from satranj.logic.formula import Formula
from satranj.models.answer import Answer, Proof
from satranj.models.composition import Composition
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Job, Stage
from satranj.models.mate import Mate
from satranj.models.style import SYMMETRIES, Style
from satranj.solvers.cubes import Cube

VERSION = 1
"""Of the manifest and of the formulas. A change to either needs a new one, beside the old."""

MAX_CLAUSES = 200_000_000

_PLAY = ("duals", "play", "set_play", "line_check")
_NOT_CLAIMED = ("engine", "solver", "seconds", "evidence", "cross_check", "stats", "effort", *_PLAY)


def write(answer: Answer, job: Job, folder: Path, adviser: Ask) -> Iterator[Stage | Proof]:
    """Each refutation is checked as soon as it is written."""
    symmetry = job.style.symmetry
    cubes: dict[str, list[Cube]] = {}
    advice: dict[str, list[Json]] = {}

    def recording(part: Part) -> Ask:
        given = advice[part.name] = []

        def ask(subject: object) -> Json:
            given.append(adviser(subject))
            return given[-1]

        return ask

    def save(name: str, formula: Formula) -> list[Cube]:
        # A mate's formulas are many and small, and building them is the work.
        is_split = job.scheduler and (formula.cases or job.is_long) and not is_forced
        split: list[Cube] = []
        for cube, proof in (
            refute_in_cubes(formula, job.scheduler) if job.scheduler and is_split else ()
        ):
            split += filter(None, [cube])
            pair_of(folder, name, len(split))[1].write_bytes(proof)
        for number, each in _formulas(formula, split):
            cnf, proof_file = pair_of(folder, name, number)
            cnf.write_text(text_of(each), "ascii", newline="\n")
            if not proof_file.exists():
                refute_whole(each, proof_file)
        cubes.update({name: split} if split else {})
        return split

    problem = answer.problem
    is_forced = isinstance(problem, Mate) or (
        isinstance(problem, Composition) and not problem.is_help
    )
    yield from _establish(answer, symmetry, folder, recording, save, job.threads)
    claim = {name: each for name, each in answer_json(answer).items() if name not in _NOT_CLAIMED}
    manifest = {"certificate": VERSION, **claim, "symmetry": symmetry, "parts": advice}
    manifest |= {"cubes": cubes} if cubes else {}
    lines = (f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in manifest.items())
    (folder / MANIFEST).write_text("{\n" + ",\n".join(lines) + "\n}\n", "ascii", newline="\n")


def check(manifest: Json, answer: Answer, folder: Path, threads: int) -> Iterator[Stage | Proof]:
    """`answer` is what `manifest` claims."""
    if (symmetry := manifest.get("symmetry")) not in SYMMETRIES:
        raise InputError(f"unknown symmetry {symmetry!r}")
    stored = typed(manifest.get("parts"), dict, "parts")
    unread = {name: typed(advice, list, "a part")[::-1] for name, advice in stored.items()}

    def replaying(part: Part) -> Ask:
        if stored.pop(part.name, None) is None:
            raise CheckError(f"it is missing from {MANIFEST}")

        def ask(_: object) -> Json:
            if not unread[part.name]:
                raise CheckError(f"its advice in {MANIFEST} is cut short")
            return typed(unread[part.name].pop(), dict, "advice")

        return ask

    def compare(name: str, formula: Formula) -> list[Cube]:
        with _as_failed_check():
            split = read_cubes(cubes.pop(name, []), formula)
        for number, each in _formulas(formula, split):
            require_as_stated(text_of(each), *pair_of(folder, name, number))
        return split

    cubes = dict(typed(manifest.get("cubes", {}), dict, "cubes"))
    yield from _establish(answer, symmetry, folder, replaying, compare, threads)
    for name in cubes:
        raise CheckError(f"part {name!r} holds cubes that the claim has no use for")
    for name in (name for name, advice in unread.items() if advice or name in stored):
        raise CheckError(f"part {name!r} holds advice that the claim has no use for")


def _establish(
    answer: Answer,
    symmetry: str,
    folder: Path,
    advice_for: Callable[[Part], Ask],
    put_on_disk: Callable[[str, Formula], list[Cube]],
    threads: int,
) -> Iterator[Stage | Proof]:
    waiting = list(parts_of(answer, Style(symmetry=symmetry)))
    refutations = arguments = clauses = 0
    for done, part in enumerate(waiting):
        yield Stage(stage := f"part {done + 1:,} of {len(waiting):,}")
        try:
            with _as_failed_check():
                formula, assumed = part.build(advice_for(part))
            waiting += assumed
            arguments += not formula
            if formula:
                lower_to_clauses(formula, OWN)
                cubes = put_on_disk(part.name, formula)
                pairs = [pair_of(folder, part.name, number) for number in range(len(cubes) + 1)]
                for checked, _ in enumerate(check_all(pairs, threads), 1):
                    yield Stage(f"{stage}, {checked:,} of {len(pairs):,} refutations checked")
                refutations, clauses = refutations + len(pairs), clauses + len(formula.clauses)
        except CheckError as fault:
            raise CheckError(f"part {part.name}: {fault}") from None
        if clauses > MAX_CLAUSES:
            raise InputError(f"the certificate is past the limit of {MAX_CLAUSES:,} clauses")
    yield Proof(str(folder), refutations, arguments, checker_name() if refutations else None)


@contextmanager
def _as_failed_check() -> Iterator[None]:
    """Malformed advice is a fault of the certificate, not of the command."""
    try:
        yield
    except InputError as fault:
        raise CheckError(fault) from None


def _formulas(formula: Formula, cubes: list[Cube]) -> Iterator[tuple[int, Formula]]:
    """Number 0 is what the cubes leave of the formula."""
    rest = formula.assuming(())
    rest.cases = [] if cubes else formula.cases
    for number, cube in enumerate(cubes, 1):
        yield number, formula.assuming(cube)
        rest.clause(-literal for literal in cube)
    yield 0, rest


def holds_only_a_certificate(folder: Path) -> bool:
    try:
        require_plain_file(folder / MANIFEST)
        manifest = json.loads((folder / MANIFEST).read_bytes())
        parts, is_ours = manifest["parts"], manifest["certificate"] in range(1, VERSION + 1)
        cubes = manifest.get("cubes", {})
        numbers = {name: range(len(cubes.get(name, ())) + 1) for name in parts}
        pairs = (pair_of(folder, name, number) for name in parts for number in numbers[name])
        ours = {MANIFEST, *(path.name for pair in pairs for path in pair)}
    except (CheckError, ValueError, LookupError, TypeError, AttributeError):
        return False
    return is_ours and all(path.name in ours and path.is_file() for path in folder.iterdir())
