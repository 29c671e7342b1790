"""A certificate on disk: `certificate.json`, and a CNF and a DRAT file for each refutation."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from satranj.certificates.claim import LOWERING, Ask, Claim
from satranj.certificates.refutations import (
    Pair,
    check_all,
    checker_name,
    refute_in_cubes,
    refute_whole,
)
from satranj.logic.cardinality import lower_to_clauses
from satranj.logic.dimacs import cnf_text
from satranj.logic.formula import Formula
from satranj.models.answer import Proof
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Stage
from satranj.models.stored import Json, Versions, typed
from satranj.parallel.resources import Resources
from satranj.solvers.cubes import Cube

VERSION = 1
"""Of the manifest and the files. The encodings have versions of their own."""

MANIFEST = "certificate.json"
MAX_CLAUSES = 200_000_000

_COMMENT = f"c one part of a satranj certificate; see {MANIFEST}\n"


def write(
    claims: Iterable[Claim],
    adviser: Ask,
    stated: Json,
    folder: Path,
    versions: Versions,
    resources: Resources,
) -> Iterator[Stage | Proof]:
    """`stated` opens the manifest. Each refutation is checked as soon as it is written."""
    cubes: dict[str, list[Cube]] = {}
    advice: dict[str, list[Json]] = {}

    def recording(part: Claim) -> Ask:
        given = advice[part.name] = []

        def ask(subject: object) -> Json:
            given.append(adviser(subject))
            return given[-1]

        return ask

    def save(name: str, formula: Formula, may_split: bool) -> list[Cube]:
        is_split = may_split and (formula.cases or resources.is_long_run)
        scheduler, split = resources.scheduler, list[Cube]()
        for cube, proof in refute_in_cubes(formula, scheduler) if scheduler and is_split else ():
            split += filter(None, [cube])
            pair_of(folder, name, len(split))[1].write_bytes(proof)
        for number, each in _formulas(formula, split):
            cnf, proof_file = pair_of(folder, name, number)
            cnf.write_text(text_of(each), "ascii", newline="\n")
            if not proof_file.exists():
                refute_whole(each, proof_file)
        cubes.update({name: split} if split else {})
        return split

    yield from _establish(claims, folder, recording, save, versions, resources.threads)
    manifest = {"certificate": VERSION, **stated, "parts": advice}
    manifest |= {name: each for name, each in (("cubes", cubes), ("versions", versions)) if each}
    lines = (f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in manifest.items())
    (folder / MANIFEST).write_text("{\n" + ",\n".join(lines) + "\n}\n", "ascii", newline="\n")


def check(
    claims: Iterable[Claim], manifest: Json, folder: Path, versions: Versions, threads: int
) -> Iterator[Stage | Proof]:
    stored = typed(manifest.get("parts"), dict, "parts")
    unread = {name: typed(advice, list, "a part")[::-1] for name, advice in stored.items()}

    def replaying(part: Claim) -> Ask:
        if stored.pop(part.name, None) is None:
            raise CheckError(f"it is missing from {MANIFEST}")

        def ask(_: object) -> Json:
            if not unread[part.name]:
                raise CheckError(f"its advice in {MANIFEST} is cut short")
            return typed(unread[part.name].pop(), dict, "advice")

        return ask

    def compare(name: str, formula: Formula, may_split: bool) -> list[Cube]:
        with _as_failed_check():
            split = _read_cubes(cubes.pop(name, []), formula)
        for number, each in _formulas(formula, split):
            _require_as_stated(text_of(each), *pair_of(folder, name, number))
        return split

    cubes = dict(typed(manifest.get("cubes", {}), dict, "cubes"))
    yield from _establish(claims, folder, replaying, compare, versions, threads)
    for name in cubes:
        raise CheckError(f"part {name!r} holds cubes that the claim has no use for")
    for name in (name for name, advice in unread.items() if advice or name in stored):
        raise CheckError(f"part {name!r} holds advice that the claim has no use for")


def _establish(
    claims: Iterable[Claim],
    folder: Path,
    advice_for: Callable[[Claim], Ask],
    put_on_disk: Callable[[str, Formula, bool], list[Cube]],
    versions: Versions,
    threads: int,
) -> Iterator[Stage | Proof]:
    waiting = list(claims)
    refutations = arguments = clauses = 0
    for done, part in enumerate(waiting):
        yield Stage(stage := f"part {done + 1:,} of {len(waiting):,}")
        try:
            with _as_failed_check():
                formula, assumed, may_split = part.build(advice_for(part))
            waiting += assumed
            arguments += not formula
            if formula:
                lower_to_clauses(formula, LOWERING.at(versions))
                cubes = put_on_disk(part.name, formula, may_split)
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
    """A formula for each cube, with the cube as unit clauses, and then number 0.

    That one has the negation of every cube, so its refutation shows that they cover everything.
    """
    rest = formula.assuming(())
    rest.cases = [] if cubes else formula.cases
    for number, cube in enumerate(cubes, 1):
        yield number, formula.assuming(cube)
        rest.clause(-literal for literal in cube)
    yield 0, rest


def _read_cubes(stored: object, formula: Formula) -> list[Cube]:
    cubes = [typed(cube, list, "a cube") for cube in typed(stored, list, "cubes")]
    for literal in (literal for cube in cubes for literal in cube):
        if not 0 < abs(typed(literal, int, "a cube's literal")) <= formula.variable_count:
            raise CheckError(f"a cube names {literal}, which is no variable of its formula")
    return cubes


def pair_of(folder: Path, name: str, cube: int) -> Pair:
    stem = f"{name}.cube-{cube}" if cube else name
    return folder / f"{stem}.cnf", folder / f"{stem}.drat"


def text_of(formula: Formula) -> str:
    return _COMMENT + cnf_text(formula.variable_count, formula.clauses)


def _require_as_stated(text: str, cnf: Path, proof: Path) -> None:
    for path in (cnf, proof):
        require_plain_file(path)
    with cnf.open(encoding="ascii", errors="replace") as file:
        found = file.read(len(text) + 1)
    if found != text:
        pairs = zip_longest(found.splitlines(keepends=True), text.splitlines(keepends=True))
        line = next(number for number, (one, other) in enumerate(pairs, 1) if one != other)
        raise CheckError(
            f"{cnf.name} is not the formula of the problem stated, from line {line} on"
        )


def require_plain_file(path: Path) -> None:
    """A link could lead out of the folder, and a pipe would never end."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise CheckError(f"{path.name} is not a plain file")
    if not path.exists():
        raise CheckError(f"{path.name} is missing")


def holds_only_a_certificate(folder: Path) -> bool:
    """Then replacing it loses no file of the user's."""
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
