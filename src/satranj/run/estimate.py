"""Estimates how long a deep mate search would take, from the growth of shallower ones."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from functools import partial

from satranj.families import family_of
from satranj.models.answer import Estimate
from satranj.models.mate import Mate
from satranj.models.problem import Problem
from satranj.models.request import Request
from satranj.parallel.resources import Resources, Timer
from satranj.parallel.worker import Send, in_worker
from satranj.run.engine import warn_if_slow
from satranj.run.options import Options, plan
from satranj.run.solving import Progress

DEFAULT_SECONDS = 10
# A run this long is measured well enough, and the next would take several times longer.
_LONG_ENOUGH = 1.0
_LARGEST_EXPONENT = 300


def estimate(problem: Mate, options: Options, resources: Resources, progress: Progress) -> Estimate:
    started, family = time.monotonic(), family_of(problem)
    shorter, request = family.shorter_problems(), plan(family, options)
    warn_if_slow(family, request)
    measured: dict[int, float] = {}
    timer = Timer(resources.deadline, lambda: progress(f"timing #{min(shorter) + len(measured)}"))
    task = partial(_timings, shorter, request, resources)
    with suppress(TimeoutError), closing(in_worker(task, timer)) as timings:
        measured.update(timings)
    growth, predicted = extrapolate(measured, max(shorter))
    return Estimate(
        problem=problem,
        engine=request.engine,
        measured=measured,
        growth=growth,
        predicted=predicted,
        seconds=round(time.monotonic() - started, 3),
    )


def extrapolate(measured: dict[int, float], n: int) -> tuple[float | None, float | None]:
    """The factor per move over the last two steps, and the seconds that it gives at `n`."""
    lengths = sorted(measured)[-3:]
    if len(lengths) < 2:
        return None, measured.get(n)
    first, last = lengths[0], lengths[-1]
    growth = max((measured[last] / measured[first]) ** (1 / (last - first)), 1.0)
    exponent = min((n - last) * math.log10(growth), _LARGEST_EXPONENT)
    return round(growth, 2), float(f"{measured[last] * 10**exponent:.2g}")


def _timings(
    shorter: Mapping[int, Problem], request: Request, resources: Resources, _: Send
) -> Iterator[tuple[int, float]]:
    def seconds_for(n: int) -> float:
        started = time.perf_counter()
        for _finding in family_of(shorter[n]).findings(request, resources):
            pass
        return round(time.perf_counter() - started, 6)

    # The first run pays for imports, which would hide the growth.
    seconds_for(min(shorter))
    for n in shorter:
        seconds = seconds_for(n)
        yield n, seconds
        if seconds > _LONG_ENOUGH:
            return
