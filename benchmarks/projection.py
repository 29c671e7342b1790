"""Projects the cost of queen domination on large boards from a random sample of its parts.

Every case is run. One that takes too long is split, and a sample of its parts stands for them all.
"""

import argparse
import pickle
import random
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from long_runs import cluster
from satranj import Board, Domination
from satranj.encoders.placement.domination import DominationEncoder
from satranj.models.effort import duration
from satranj.parallel.cluster import ClusterPool
from satranj.parallel.scheduler import LocalPool, Scheduler
from satranj.solvers.cubes import Models
from satranj.solvers.sat import SatSolver

CORES = (100, 1000)
SOLVER = "cadical195"
TRIVIAL_PARTS = 1000


@dataclass
class Sample:
    """The seconds include those of parts that were given up."""

    seconds: float = 0.0
    parts: float = 0.0
    depth: int = 0
    measured: int = 0

    def clock_seconds(self, cores: int, limit: float, dispatch: float) -> float:
        """Each level of splitting takes its time, and the parts are handed out one by one."""
        return self.depth * limit + max(self.seconds / cores, self.parts * dispatch)


def covers(n: int, queens: int) -> Models:
    """Listing every cover by so many queens, which is a refutation if there is none."""
    encoding = DominationEncoder(Domination(Board(n, n), queens)).encode(queens, queens)
    new_solver = partial(SatSolver, name=SOLVER)
    return Models(encoding.formula, new_solver, SOLVER, list(encoding.shown))


def dispatch_seconds() -> float:
    """For Dask to hand out one part and bring back its outcome."""
    work = covers(4, 1)
    with (
        tempfile.TemporaryDirectory() as folder,
        cluster(Path(folder)) as (address, _),
        closing(Scheduler(ClusterPool(address))) as scheduler,
    ):
        started = time.perf_counter()
        outcomes = list(scheduler.in_order(work, [work.root] * TRIVIAL_PARTS))
        return (time.perf_counter() - started) / len(outcomes)


def sample(n: int, queens: int, limit: float, drawn: int) -> Sample:
    work = covers(n, queens)
    packed, chance, result = pickle.dumps(work), random.Random(n), Sample()
    waiting = [(part, 1.0, 1) for part in work.split(work.root)]
    with closing(LocalPool(1)) as pool:
        while waiting:
            part, weight, depth = waiting.pop()
            pool.start(0, packed, part, limit)
            while not (finished := pool.next_finished(1)):
                pass
            result.seconds += weight * finished.seconds
            result.parts += weight
            result.depth, result.measured = max(result.depth, depth), result.measured + 1
            if not finished.outcome or finished.outcome.rest:
                rest = work.split(part)
                chosen = chance.sample(rest, min(drawn, len(rest)))
                waiting += [(each, weight * len(rest) / len(chosen), depth + 1) for each in chosen]
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="+", metavar="N:QUEENS")
    parser.add_argument("--seconds", type=float, default=2, help="for a part, before it is split")
    parser.add_argument("--drawn", type=int, default=3, help="of the parts of a split")
    given = parser.parse_args()
    dispatch = dispatch_seconds()
    print(f"handing out a part: {dispatch * 1000:.1f} ms", flush=True)
    for n, queens in (map(int, task.split(":")) for task in given.tasks):
        found = sample(n, queens, given.seconds, given.drawn)
        clocks = (found.clock_seconds(cores, given.seconds, dispatch) for cores in CORES)
        print(
            f"{queens} queens on {n}x{n}: {duration(found.seconds)} in {found.parts:,.0f} parts, "
            f"from {found.measured}; speed-up",
            *(
                f"{found.seconds / clock:.0f} on {c}"
                for c, clock in zip(CORES, clocks, strict=True)
            ),
            flush=True,
        )


if __name__ == "__main__":
    main()
