"""Validates the options of a run, and settles those left to satranj."""

import math
import os
import time
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from satranj.families.family import Family
from satranj.formats.answer_json import problem_json
from satranj.models.errors import InputError, require_flag, require_range
from satranj.models.request import (
    CARDINALITIES,
    SYMMETRIES,
    TUNED,
    Engine,
    EngineChoice,
    Goal,
    Request,
    Style,
)
from satranj.models.stored import Versioned, newest, require_known
from satranj.models.values import plain
from satranj.parallel.resources import DEFAULT_HASH_MB, Resources
from satranj.parallel.work import JOURNAL_KEY
from satranj.solvers.catalogue import ALIASES, SOLVERS

FilePath = str | os.PathLike[str]

MAX_THREADS = 1024
MAX_HASH_MB = 262_144
MAX_MEMORY_MB = 1 << 30
MAX_SEED = (1 << 63) - 1


class Options(NamedTuple):
    """As the user gave them."""

    goal: Goal = "one"
    distinct: bool = False
    engine: EngineChoice = "auto"
    solver: str | None = None
    style: Style = TUNED
    cross_check: bool = False
    whole_strategies: bool = False
    stats: bool = False
    proof: FilePath | None = None
    seed: int | None = None
    wants_play: bool = True
    most_solutions: int | None = None

    @property
    def leaves_engine_open(self) -> bool:
        return self.engine == "auto" and not (self.solver or self.stats or self.style != TUNED)


def plan(family: Family[Any], options: Options) -> Request:
    goal, engine, solver = options.goal, options.engine, options.solver
    if goal not in get_args(Goal):
        raise InputError(f"unknown goal {goal!r}: choose from {', '.join(get_args(Goal))}")
    family.require_goal(goal, options.distinct, options.stats)
    if family.problem.always_lists:
        goal = "all"
    certifies, seed = options.proof is not None, plain(options.seed)
    # A certificate lists the solutions that it counts.
    needed = "all" if goal == "count" and certifies else goal
    if engine == "auto":
        engine = _automatic_engine(family, options, needed)
    if engine not in get_args(Engine):
        choices = ", ".join(get_args(Engine))
        raise InputError(f"unknown engine {engine!r}: choose from auto, {choices}")
    if reason := family.refusal(engine, needed):
        raise InputError(reason)
    if solver is not None:
        solver = _solver_named(str(solver))
        if engine != "sat":
            raise InputError(f"a solver is chosen only for the sat engine, not for {engine}")
    elif engine == "sat":
        solver = family.solver
    if options.stats and engine not in ("sat", "cpsat"):
        raise InputError(f"the {engine} engine has no formula to give statistics of")
    require_style(family, engine, options.style)
    request = Request(
        engine=engine,
        goal=goal,
        distinct=options.distinct,
        solver=solver,
        style=options.style,
        whole_strategies=options.whole_strategies or options.cross_check or certifies,
        stats=options.stats,
        certifies=certifies,
        seed=seed,
        wants_play=options.wants_play,
        most_solutions=options.most_solutions,
        versions=newest(versioned(family)) if certifies else None,
    )
    _require_seed(family, request)
    return request


def _automatic_engine(family: Family[Any], options: Options, goal: Goal) -> Engine:
    if not options.leaves_engine_open:
        return "sat"
    seeded = () if options.seed is None else family.seeded_engines()
    return seeded[0] if seeded else family.automatic_engine(goal)


def _require_seed(family: Family[Any], request: Request) -> None:
    if request.seed is None:
        return
    require_range("the seed", request.seed, 0, MAX_SEED)
    if not (engines := family.seeded_engines()):
        raise InputError("a seed chooses only among placements and tours")
    if request.wants_every:
        raise InputError("a seed chooses one solution, so it cannot apply to a list or a count")
    if request.engine not in engines:
        raise InputError(f"the {request.engine} engine takes no seed: use {' or '.join(engines)}")
    if (solver := request.solver) and not (solver in SOLVERS and SOLVERS[solver].takes_phases):
        raise InputError(f"the solver {solver} takes no seed")


def require_style(family: Family[Any], engine: Engine, style: Style) -> None:
    cardinality, symmetry, is_plain = style
    require_flag("plain", is_plain)
    for kind, name, choices in (
        ("cardinality encoding", cardinality, CARDINALITIES),
        ("symmetry breaking", symmetry, SYMMETRIES),
    ):
        if name not in choices:
            raise InputError(f"unknown {kind} {name!r}: choose from {', '.join(choices)}")
    if cardinality != "auto" and engine != "sat":
        raise InputError(f"a cardinality encoding is chosen only for sat, not for {engine}")
    if symmetry != "auto" and engine not in ("sat", "cpsat"):
        raise InputError(f"symmetry breaking is chosen only for sat and cpsat, not for {engine}")
    if is_plain and symmetry not in ("auto", "none"):
        raise InputError("a plain formula breaks no symmetry")
    family.require_symmetry(symmetry)


def versioned(family: Family[Any]) -> Sequence[Versioned[Any]]:
    """All that a certificate or a journal of its problem depends on."""
    from satranj.certificates.claim import LOWERING

    return [*family.versioned(), LOWERING, JOURNAL_KEY]


def open_journal(resources: Resources, stated: object) -> None:
    """Start one for what is `stated`, or make sure that it belongs to that."""
    if resources.journal is not None:
        from satranj.parallel.journal import prepare

        prepare(resources.journal, stated)


def as_journal_began(
    family: Family[Any], options: Options, request: Request, resources: Resources
) -> Request:
    """The request, with the versions, engine and solver of the release that began the journal."""
    if resources.journal is None:
        return request
    from satranj.parallel.journal import Plan, plan_in

    things = versioned(family)
    proposed = Plan(newest(things), family.automatic_engine(request.engine_goal), family.solver)
    versions, engine, solver = plan_in(resources.journal, problem_json(family.problem), proposed)
    require_known(versions, things, f"the journal {resources.journal!r}")
    if options.leaves_engine_open:
        engine = engine or family.first_release_engine(request.goal)
        # A count that was begun by a sweep cannot go on to a certificate with that.
        if not family.refusal(engine, request.engine_goal):
            request = plan(family, options._replace(engine=engine))
    if solver and request.engine == "sat" and options.solver is None:
        request = request._replace(solver=solver)
    return request._replace(versions=versions)


def resources_for(
    threads: int | None = None,
    hash_mb: int = DEFAULT_HASH_MB,
    time_limit: float | None = None,
    resume: FilePath | None = None,
    cluster: str | None = None,
    memory_mb: int | None = None,
) -> Resources:
    deadline, threads, hash_mb = deadline_after(time_limit), thread_count(threads), plain(hash_mb)
    require_range("the hash size in MB", hash_mb, 1, MAX_HASH_MB)
    journal = None if resume is None else os.fspath(resume)
    if memory_mb is not None:
        require_range("the memory in MB", plain(memory_mb), 1, MAX_MEMORY_MB)
    memory_bytes = None if memory_mb is None else int(memory_mb) << 20
    return Resources(threads, hash_mb << 20, deadline, journal, cluster, memory_bytes)


def thread_count(threads: int | None) -> int:
    """All cores, if none is given."""
    if threads is not None:
        require_range("the number of threads", plain(threads), 1, MAX_THREADS)
        return int(threads)
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MAX_THREADS)
    return os.cpu_count() or 1


def deadline_after(seconds: float | None) -> float:
    if (seconds := plain(seconds)) is None:
        return math.inf
    if not isinstance(seconds, int | float) or not seconds > 0:
        raise InputError(f"the time limit must be a number of seconds above 0, not {seconds!r}")
    return time.monotonic() + seconds


def _solver_named(given: str) -> str:
    """One of PySAT's, or the path of a program."""
    if (name := ALIASES.get(given.lower(), given.lower())) in SOLVERS:
        return name
    import shutil

    if program := shutil.which(given):
        return os.path.abspath(program)  # noqa: PTH100 (a link's name may matter to the program)
    if os.sep in given:
        raise InputError(f"the solver {given!r} is not a program that can be run")
    raise InputError(f"unknown solver {given!r}: give a path, or one of {', '.join(SOLVERS)}")
