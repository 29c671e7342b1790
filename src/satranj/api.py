"""The public functions. Each one imports what only it needs, so that the command starts fast."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from satranj.families import family_of
from satranj.families.family import Family
from satranj.models.answer import Answer, Estimate, Export, Form, WcnfFormat
from satranj.models.entry import Entry
from satranj.models.errors import InputError
from satranj.models.mate import Mate
from satranj.models.problem import Problem
from satranj.models.request import EngineChoice, Goal, Style
from satranj.parallel.resources import DEFAULT_HASH_MB, ignore
from satranj.render.text import verified_lines, view_lines
from satranj.run import solving
from satranj.run.encoding import Encoding
from satranj.run.options import FilePath, Options, deadline_after, require_style, resources_for
from satranj.run.solving import Progress


def solve(
    problem: Problem | Encoding,
    *,
    goal: Goal = "one",
    distinct: bool = False,
    engine: EngineChoice = "auto",
    solver: str | None = None,
    cross_check: bool = False,
    whole_strategies: bool = False,
    threads: int | None = None,
    hash_mb: int = DEFAULT_HASH_MB,
    memory_mb: int | None = None,
    seed: int | None = None,
    proof: FilePath | None = None,
    resume: FilePath | None = None,
    cluster: str | None = None,
    cardinality: str = "auto",
    symmetry: str = "auto",
    stats: bool = False,
    time_limit: float | None = None,
    progress: Progress | None = None,
    on_solution: Callable[[tuple[str, ...]], None] | None = None,
) -> Answer:
    """Solve `problem`, or an Encoding with what was added to it, verifying every solution.

    `goal` asks for `"one"` solution, `"all"` of them, or their `"count"`; `distinct` takes one
    of each set of mirror images. `solver` is a PySAT solver or a program, for the sat engine.
    `proof` is a folder for a certificate. `cardinality` and `symmetry` choose among encodings, and
    `stats` counts their variables and clauses.
    `resume` is a journal that keeps finished parts, and `cluster` a Dask scheduler's address.
    `whole_strategies` builds and replays a mate's strategy however large, as `cross_check` does.
    `seed` chooses one placement or tour, and the same one each time.
    `threads` (default: all cores), `hash_mb` and a sweep's `memory_mb` bound what is used here.
    `time_limit` is in seconds, for both engines of a `cross_check` together. `progress` is called
    with a line of text several times a second. With the goal `"all"`, `on_solution` is given each
    placement or tour as it is found, and the answer keeps none.

    Raises InputError for bad arguments, CheckError if a solution fails its check or the engines
    disagree, and EngineError if an engine crashes.
    """
    options = Options(
        goal=goal,
        distinct=distinct,
        engine=engine,
        solver=solver,
        style=Style(cardinality, symmetry),
        cross_check=cross_check,
        whole_strategies=whole_strategies,
        stats=stats,
        proof=proof,
        seed=seed,
    )
    resources = resources_for(threads, hash_mb, time_limit, resume, cluster, memory_mb)
    return solving.solve_family(_family_of(problem), options, resources, progress, on_solution)


def encode(problem: Problem, *, symmetry: str = "none", plain: bool = False) -> Encoding:
    """The formula of `problem`, to add constraints to and then solve, here or with your own solver.

    `symmetry` and `plain` are as in `export`. Raises InputError if the problem has no single
    formula, or if that would be too large.
    """
    family, style = family_of(problem), Style(symmetry=symmetry, is_plain=plain)
    require_style(family, "sat", style)
    return Encoding(family, style._replace(symmetry="none") if plain else style)


def export(
    problem: Problem | Encoding,
    path: FilePath,
    *,
    form: Form = "dimacs",
    cardinality: str = "auto",
    symmetry: str = "auto",
    plain: bool = False,
    wcnf_format: WcnfFormat = "classic",
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Export:
    """Write a formula that is satisfiable exactly when `problem` has a solution.

    `form` is `"dimacs"`, `"qdimacs"` for a mate, `"wcnf"` for an optimum, or `"cpsat"`. For
    `Parameters` it writes the piece's graph instead, in DIMACS edge format. A name that ends in
    .gz or .xz is compressed. The file appears whole or not at all; `-` is standard output.
    `plain` writes the bare definition, with no symmetry breaking, redundant bound or counting
    argument. `wcnf_format` is `"classic"`, or `"2022"` as the MaxSAT Evaluations now use.

    Raises InputError if the form does not suit the problem, the formula is too large or the path
    cannot be written or holds a file of another kind, and TimeoutError if `time_limit` runs out.
    """
    from satranj.run import exports

    family, target = _family_of(problem), exports.Target(os.fspath(path), form, wcnf_format)
    style, deadline = Style(cardinality, symmetry, plain), deadline_after(time_limit)
    return exports.export(family, target, style, deadline, progress or ignore)


def decode(formula: FilePath, output: FilePath) -> Answer:
    """Turn a SAT or MaxSAT solver's `output` on a `formula` from `export` into a checked answer.

    "Unsatisfiable" cannot be checked, so that answer has no evidence. Raises CheckError if the
    assignment is not a solution, and InputError if a file cannot be read.
    """
    from satranj.run import decoding

    return decoding.decode(os.fspath(formula), os.fspath(output))


def check(
    path: FilePath,
    problem: Problem | None = None,
    *,
    checker: FilePath | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> list[Answer]:
    """Check a certificate, a file of JSON answers, or a tour or placement, without solving.

    Each answer returned holds only what was established, and says that in `claim`. Its status is
    `unknown` if it held nothing to check. `problem` says what a plain solution is meant to solve;
    other files must state that same one. `checker` is an LRAT checker, such as cake_lpr, that must
    accept each refutation of a certificate after satranj's own has.

    Raises CheckError at the first fault, InputError if the file cannot be read, and TimeoutError
    if `time_limit` runs out.
    """
    from satranj.run import saved

    resources = resources_for(threads, time_limit=time_limit)
    program = None if checker is None else os.fspath(checker)
    return saved.check(os.fspath(path), problem, program, resources, progress or ignore)


def estimate(
    problem: Mate,
    *,
    engine: EngineChoice = "auto",
    solver: str | None = None,
    threads: int | None = None,
    hash_mb: int = DEFAULT_HASH_MB,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """Time the search for every key at growing lengths, and extrapolate to that of `problem`.

    Measuring stops after `time_limit` seconds (default 10). The other options are as in `solve`.
    """
    from satranj.run.estimate import DEFAULT_SECONDS, estimate

    seconds = DEFAULT_SECONDS if time_limit is None else time_limit
    options = Options("all", engine=engine, solver=solver)
    return estimate(problem, options, resources_for(threads, hash_mb, seconds), progress or ignore)


def read(
    path: FilePath,
    *,
    stipulation: str | None = None,
    language: str | None = None,
    charset: str | None = None,
) -> Iterator[Entry]:
    """The problems in a file of any supported format, one at a time, and each twin on its own.

    `stipulation` serves where the file gives none, `language` settles its piece letters, and
    `charset` names its encoding. Lichess puzzles that are not mates are passed over.
    A bad entry has a `reason`. Raises InputError if the file itself cannot be read.
    """
    from satranj.formats.collection.files import Reading, entries_in_file

    return entries_in_file(os.fspath(path), Reading(stipulation, language, charset))


def draw(answer: Answer, *, attacks: bool = False) -> str:
    """The answer as SVG, which a notebook shows as a picture.

    `attacks` adds the lines along which the pieces of a placement attack. Raises InputError if
    the board is too large to draw.
    """
    from satranj.render.picture import view_svg

    if not isinstance(answer, Answer):
        raise InputError(f"only an answer can be drawn, not {answer!r}: solve it first")
    family = family_of(answer.problem)
    view = family.picture(answer, (answer.solutions or ())[: family.most_panels()])
    return _Svg(view_svg(family.with_attacks(view) if attacks else view))


class _Svg(str):
    def _repr_svg_(self) -> str:
        return str(self)


def _family_of(problem: Problem | Encoding) -> Family[Any]:
    return problem._as_family() if isinstance(problem, Encoding) else family_of(problem)


def _as_text(answer: Answer) -> str:
    family = family_of(answer.problem)
    if answer.claim and not answer.proof:
        return "\n".join(verified_lines(family.heading(), answer))
    return "\n".join(view_lines(family.view(answer)))


def _as_picture(answer: Answer) -> str | None:
    try:
        return str(draw(answer))
    except InputError:
        return None


# print and Jupyter look for these methods. They are added here, since answers know no families.
Answer.__str__ = _as_text  # type: ignore[assignment, method-assign]
Answer._repr_svg_ = _as_picture  # type: ignore[attr-defined]
