"""A certificate on disk: `certificate.json`, and a CNF and an LRAT file for each refutation."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from satranj.certificates.checks import Clauses, Refutation, check_all, checker_name
from satranj.certificates.claim import LOWERING, Ask, Claim
from satranj.logic.cardinality import lower_to_clauses
from satranj.logic.formula import Clause, Formula
from satranj.models.answer import Proof
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Stage
from satranj.models.stored import Json, Versions, typed
from satranj.parallel.resources import Resources

VERSION = 2
"""Of the manifest and the files. The encodings have versions of their own."""

MANIFEST = "certificate.json"
MAX_CLAUSES = 200_000_000

PROOF_SUFFIXES = {1: "drat", 2: "lrat"}
"""For each version. They differ in nothing else."""

_COMMENT = f"c one part of a satranj certificate; see {MANIFEST}\n"

Cube = list[int]
_PutOnDisk = Callable[[str, Formula, Clauses, bool], list[Refutation]]
"""Is given a part's name, its formula in two forms, and whether that may be split."""


def write(
    claims: Iterable[Claim],
    adviser: Ask,
    stated: Json,
    folder: Path,
    versions: Versions,
    resources: Resources,
) -> Iterator[Stage | Proof]:
    """`stated` opens the manifest. Each refutation is checked as soon as it is written."""
    # Checking needs none of the solver's imports.
    from satranj.certificates.refutations import refute_in_cubes, refute_whole

    cubes: dict[str, list[Cube]] = {}
    advice: dict[str, list[Json]] = {}

    def recording(part: Claim) -> Ask:
        given = advice[part.name] = []

        def ask(subject: object) -> Json:
            given.append(adviser(subject))
            return given[-1]

        return ask

    def save(name: str, formula: Formula, clauses: Clauses, may_split: bool) -> list[Refutation]:
        is_split = may_split and (formula.cases or resources.is_long_run)
        scheduler, split = resources.scheduler, list[Cube]()
        for cube, proof in refute_in_cubes(formula, scheduler) if scheduler and is_split else ():
            split += filter(None, [cube])
            _write_pieces(_files(folder, name, len(split), VERSION)[1], proof)
        refutations = _refutations(folder, name, split, VERSION)
        for each in refutations:
            each.cnf.write_bytes(_cnf_text(clauses.plus(each.added)))
        if not (last := refutations[-1].proof).exists():
            _write_pieces(last, refute_whole(_outside(formula, split) if split else formula))
        cubes.update({name: split} if split else {})
        return refutations

    yield from _establish(claims, folder, recording, save, versions, None, resources.threads)
    manifest = {"certificate": VERSION, **stated, "parts": advice}
    manifest |= {name: each for name, each in (("cubes", cubes), ("versions", versions)) if each}
    lines = (f"  {json.dumps(name)}: {json.dumps(each)}" for name, each in manifest.items())
    (folder / MANIFEST).write_text("{\n" + ",\n".join(lines) + "\n}\n", "ascii", newline="\n")


def _write_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def check(
    claims: Iterable[Claim],
    manifest: Json,
    folder: Path,
    versions: Versions,
    checker: str | None,
    threads: int,
) -> Iterator[Stage | Proof]:
    """`checker` is a program that must accept each refutation too."""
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

    def compare(name: str, formula: Formula, clauses: Clauses, _: bool) -> list[Refutation]:
        with _as_failed_check():
            split = _read_cubes(cubes.pop(name, []), formula)
        refutations = _refutations(folder, name, split, manifest["certificate"])
        for each in refutations:
            _require_as_stated(_cnf_text(clauses.plus(each.added)), each.cnf, each.proof)
        return refutations

    cubes = dict(typed(manifest.get("cubes", {}), dict, "cubes"))
    yield from _establish(claims, folder, replaying, compare, versions, checker, threads)
    for name in cubes:
        raise CheckError(f"part {name!r} holds cubes that the claim has no use for")
    for name in (name for name, advice in unread.items() if advice or name in stored):
        raise CheckError(f"part {name!r} holds advice that the claim has no use for")


def _establish(
    claims: Iterable[Claim],
    folder: Path,
    advice_for: Callable[[Claim], Ask],
    put_on_disk: _PutOnDisk,
    versions: Versions,
    checker: str | None,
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
                text = Clauses.of(formula)
                pairs = put_on_disk(part.name, formula, text, may_split)
                for checked, _ in enumerate(check_all(text, pairs, checker, threads), 1):
                    yield Stage(f"{stage}, {checked:,} of {len(pairs):,} refutations checked")
                refutations, clauses = refutations + len(pairs), clauses + len(formula.clauses)
        except CheckError as fault:
            raise CheckError(f"part {part.name}: {fault}") from None
        if clauses > MAX_CLAUSES:
            raise InputError(f"the certificate is past the limit of {MAX_CLAUSES:,} clauses")
    yield Proof(str(folder), refutations, arguments, checker_name(checker) if refutations else None)


@contextmanager
def _as_failed_check() -> Iterator[None]:
    """Malformed advice is a fault of the certificate, not of the command."""
    try:
        yield
    except InputError as fault:
        raise CheckError(fault) from None


def _refutations(folder: Path, name: str, cubes: list[Cube], version: int) -> list[Refutation]:
    """One for each cube, with the cube as unit clauses, and then one with the negation of all.

    That last one shows that the cubes cover everything.
    """
    refutations = [
        Refutation(*_files(folder, name, number, version), _added([[each] for each in cube]))
        for number, cube in enumerate(cubes, 1)
    ]
    return [*refutations, Refutation(*_files(folder, name, 0, version), _added(_negated(cubes)))]


def _negated(cubes: list[Cube]) -> list[Clause]:
    return [[-literal for literal in cube] for cube in cubes]


def _outside(formula: Formula, cubes: list[Cube]) -> Formula:
    rest = formula.assuming(())
    for clause in _negated(cubes):
        rest.clause(clause)
    return rest


def _added(clauses: Sequence[Clause]) -> Clauses:
    """As a formula takes them, with its constant folded."""
    formula = Formula()
    formula.clauses.clear()
    for clause in clauses:
        formula.clause(clause)
    return Clauses.of(formula)


def _read_cubes(stored: object, formula: Formula) -> list[Cube]:
    cubes = [typed(cube, list, "a cube") for cube in typed(stored, list, "cubes")]
    for literal in (literal for cube in cubes for literal in cube):
        if not 0 < abs(typed(literal, int, "a cube's literal")) <= formula.variable_count:
            raise CheckError(f"a cube names {literal}, which is no variable of its formula")
    return cubes


def _files(folder: Path, name: str, cube: int, version: int) -> tuple[Path, Path]:
    stem = f"{name}.cube-{cube}" if cube else name
    return folder / f"{stem}.cnf", folder / f"{stem}.{PROOF_SUFFIXES[version]}"


def _cnf_text(clauses: Clauses) -> bytes:
    return f"{_COMMENT}p cnf {clauses.variables} {clauses.size}\n".encode() + clauses.lines


def _require_as_stated(text: bytes, cnf: Path, proof: Path) -> None:
    for path in (cnf, proof):
        require_plain_file(path)
    with cnf.open("rb") as file:
        if file.read(len(text) + 1) == text:
            return
    # Git or an editor may have changed the line ends.
    with cnf.open(encoding="ascii", errors="replace") as file:
        found = file.read(len(text) + 1).splitlines(keepends=True)
    lines = zip_longest(found, text.decode().splitlines(keepends=True))
    for line in (number for number, (one, other) in enumerate(lines, 1) if one != other):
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
        parts, version = manifest["parts"], manifest["certificate"]
        cubes = manifest.get("cubes", {})
        numbers = {name: range(len(cubes.get(name, ())) + 1) for name in parts}
        pairs = (_files(folder, name, each, version) for name in parts for each in numbers[name])
        is_ours = version in PROOF_SUFFIXES
        ours = {MANIFEST, *(path.name for pair in pairs for path in pair)}
    except (CheckError, ValueError, LookupError, TypeError, AttributeError):
        return False
    return is_ours and all(path.name in ours and path.is_file() for path in folder.iterdir())
