"""Times every engine on a grid of board problems, and compares `auto` with the best of each cell.

Times are by the clock on one thread, with the libraries loaded, so start-up is left out.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import NamedTuple

from satranj import Board, Domination, Independence, Problem, Queens, Tour, Unattacked, solve
from satranj.families import family_of
from satranj.parallel.processes import own_this_process

ENGINES = ("formula", "sweep", "search", "sat", "mip", "cpsat")
PIECES = ("queen", "rook", "bishop", "king", "knight", "wazir", "camel")
SIDES = (4, 6, 7, 8, 9, 11, 13, 16)
ALLOWED_RATIO = 3
# Quicker than this counts as this, since no user could tell the difference.
INSTANT = 0.05

Times = dict[str, float | None]
"""By engine. None for one that was stopped, at the cap or well behind the best."""


class Series(NamedTuple):
    name: str
    goal: str
    problems: list[Problem]


def grid() -> Iterator[Series]:
    placements: dict[str, Callable[..., Problem]] = {
        "dominate": Domination,
        "dominate --independent": partial(Domination, independent=True),
        "dominate --total": partial(Domination, total=True),
        "independent": Independence,
    }
    for (name, make), piece, goal in product(placements.items(), PIECES, ("one", "count")):
        yield Series(f"{name} {piece}", goal, [make(Board(n), piece=piece) for n in SIDES])
    for piece in PIECES:
        problems: list[Problem] = [Independence(Board(n), n, piece=piece) for n in SIDES]
        yield Series(f"independent {piece} --pieces n", "count", problems)
    for piece, goal in product(("queen", "king", "knight"), ("one", "count")):
        yield Series(
            f"unattacked {piece}", goal, [Unattacked(Board(n), n, piece=piece) for n in SIDES]
        )
    yield Series("queens", "count", list(map(Queens, SIDES)))
    yield Series("queens", "one", list(map(Queens, (8, 16, 30, 60, 100, 200))))
    for closed in (False, True):
        name = "tour --closed" if closed else "tour"
        for width, goal in product((3, 4, 5), ("one", "count")):
            lengths = (4, 6, 8, 10, 16) if goal == "count" else (6, 12, 30, 80)
            yield Series(
                f"{name} {width}xn", goal, [Tour(Board(width, n), closed) for n in lengths]
            )
        yield Series(name, "one", [Tour(Board(n), closed) for n in (6, 8, 12, 20, 36, 50)])
        holed = [Tour(Board(n, n, ["c3", "c4"]), closed) for n in (6, 8, 12, 20, 36)]
        yield Series(f"{name} with holes", "one", holed)
        zebras = [Tour(Board(n), closed, leaper=(2, 3)) for n in (8, 10, 14, 20)]
        yield Series(f"{name} zebra", "one", zebras)


def measure(cap: float, series: Series) -> list[Times]:
    """It ends at the first size that no engine finishes."""
    cells: list[Times] = []
    order = list(ENGINES)
    for problem in series.problems:
        times: Times = {}
        for engine in order:
            if not family_of(problem).refusal(engine, series.goal):
                best = min(filter(None, times.values()), default=cap)
                limit = min((ALLOWED_RATIO + 1) * max(best, INSTANT), ALLOWED_RATIO * cap)
                times[engine] = seconds(problem, series.goal, engine, limit if best < cap else cap)
        if not any(times.values()):
            break
        cells.append(times)
        order.sort(key=lambda engine: times.get(engine) or ALLOWED_RATIO * cap)
    return cells


def seconds(problem: Problem, goal: str, engine: str, limit: float) -> float | None:
    started = time.perf_counter()
    answer = solve(problem, goal=goal, engine=engine, threads=1, time_limit=limit, memory_mb=2000)
    return None if answer.timed_out else round(time.perf_counter() - started, 4)


def load_libraries() -> None:
    """Workers are then forked with all of them in place."""
    for name in ("solvers.cpsat", "solvers.sat", "solvers.mip", "search.sweep.engine"):
        import_module(f"satranj.{name}")
    own_this_process()


def report(measured: list[tuple[Series, list[Times]]]) -> None:
    cells = slow = 0
    for series, row in measured:
        for problem, times in zip(series.problems, row, strict=False):
            chosen = family_of(problem).automatic_engine(series.goal)
            best = min(filter(None, times.values()))
            cells += 1
            if (times[chosen] or float("inf")) > ALLOWED_RATIO * max(best, INSTANT):
                slow += 1
                print(f"{series.name}, {series.goal}, {problem.board}: auto is {chosen}; {times}")
    print(f"auto is within {ALLOWED_RATIO} times the best on {cells - slow} of {cells} cells")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="the cap for the best engine")
    parser.add_argument("--jobs", type=int, default=1, help="series at once")
    parser.add_argument("--times", type=Path, help="keep the times there, and reuse any kept")
    given = parser.parse_args()
    kept = json.loads(given.times.read_text()) if given.times and given.times.exists() else {}
    all_series = {f"{each.name}, {each.goal}": each for each in grid()}
    missing = [name for name in all_series if name not in kept]
    with ProcessPoolExecutor(given.jobs, initializer=load_libraries) as pool:
        rows = pool.map(partial(measure, given.seconds), map(all_series.get, missing))
        for name, row in zip(missing, rows, strict=True):
            kept[name] = row
            if given.times:
                given.times.write_text(json.dumps(kept))
    report([(series, kept[name]) for name, series in all_series.items()])


if __name__ == "__main__":
    main()
