"""Tunes the points by which depth-first search orders defences, by simultaneous perturbation.

It minimises the mean logarithm of the positions searched, so a run is repeatable. Every fifth
problem is held out, to judge the result. The points are printed as lines for defence_order.hpp.
"""

import argparse
import random
import re
import subprocess
import sys
from math import log2
from pathlib import Path
from statistics import fmean

from tuning import NATIVE, built_counter, new_parser, positive, read_problems, starting_values

# By the name of a row, and a column.
Points = dict[tuple[str, int], float]
# The points, a FEN, and the seed that picks first moves.
Trial = tuple[Points, str, int]

HEADER = NATIVE / "forced" / "defence_order.hpp"
COLUMNS, SELF_PLAY = 4, 3
BATCH = 32


def read_points(path: Path) -> Points:
    rows = re.findall(r"^\s*Row (\w+)\{(.*?)\};", path.read_text("utf-8"), re.MULTILINE)
    return {
        (name, column): float(value)
        for name, row in rows
        for column, value in enumerate(row.split(","))
    }


def perturbation(name: str) -> float:
    """Points that are multiplied by a count need smaller steps."""
    if name.startswith("per_doubled"):
        return 6
    return 2 if name.startswith("per_") else 10


def losses(program: Path, trials: list[Trial], given: argparse.Namespace) -> list[float]:
    task = f"{given.cap} {int(given.self)} {given.moves}"
    lines = "".join(
        f"{' '.join(map(str, points.values()))} {task} {seed} {fen}\n"
        for points, fen, seed in trials
    )
    output = subprocess.check_output([program], input=lines, text=True)
    return [log2(int(count)) for count in output.split()]


def moved(points: Points, direction: Points, distance: float) -> Points:
    return points | {key: points[key] + distance * step for key, step in direction.items()}


def tune(program: Path, points: Points, fens: list[str], given: argparse.Namespace) -> Points:
    chance = random.Random(given.seed)
    # A zero marks points that are not used.
    tuned = [key for key in points if points[key] and (key[1] == SELF_PLAY) == given.self]
    for step in range(given.steps):
        directions, trials = [], []
        for fen in chance.choices(fens, k=BATCH):
            direction = {key: chance.choice((-1, 1)) * perturbation(key[0]) for key in tuned}
            directions.append(direction)
            seed = chance.getrandbits(31)
            trials += [(moved(points, direction, sign), fen, seed) for sign in (1, -1)]
        found = losses(program, trials, given)
        # Steps shrink, so that the noise of single trials averages out.
        rate = given.rate / (1 + 6 * step / given.steps)
        for direction, ahead, behind in zip(directions, found[::2], found[1::2], strict=True):
            points = moved(points, direction, rate * (behind - ahead))
    return points


def main() -> None:
    parser = new_parser(__doc__, HEADER, steps=500, rate=0.02)
    parser.add_argument("--self", action="store_true", help="search them as selfmates")
    parser.add_argument("--moves", type=positive, default=6, help="the length to search")
    given = parser.parse_args()
    try:
        problems, held_out = read_problems(given.epd)
        before = starting_values(read_points, HEADER, given.start)
    except (OSError, ValueError) as error:
        parser.error(str(error))

    with built_counter(Path(__file__).with_suffix(".cpp")) as program:
        after = tune(program, before, [fen for fen, _ in problems], given)
        for label, points in (("before", before), ("after", after)):
            trials = [(points, fen, seed) for fen, _ in held_out for seed in range(5)]
            mean = 2 ** fmean(losses(program, trials, given))
            print(f"{label}: geometric mean {mean:,.0f} positions, held out", file=sys.stderr)
    for name in dict.fromkeys(name for name, _ in after):
        row = ", ".join(f"{round(after[name, column], 1):g}" for column in range(COLUMNS))
        print(f"    Row {name}{{{row}}};")


if __name__ == "__main__":
    main()
