"""Tunes the weights of the proof-number search by simultaneous perturbation (SPSA).

It minimises the mean logarithm of the positions searched, so a run is repeatable. Every fifth
problem is held out, to judge the result. The weights are printed as lines for estimates.hpp.
"""

import argparse
import random
import re
import subprocess
import sys
from math import log2
from pathlib import Path
from statistics import fmean

from measure import Problem
from tuning import NATIVE, built_counter, new_parser, positive, read_problems, starting_values

Weights = dict[str, float]

HEADER = NATIVE / "forced" / "estimates.hpp"

# The search's own parameters are factors, and each must stay above its floor. The other weights
# are exponents, and may take any value.
FLOORS = {
    "proof_growth": 1,
    "proof_step": 0,
    "disproof_decay": 0,
    "attack_patience": 1,
    "defence_patience": 1,
    "hard_defence_bias": 0,
    "busy": 1,
}
PERTURBATION = 0.2


def read_weights(path: Path) -> Weights:
    lines = re.findall(r"^\s*float (\w+) = (-?[\d.]+)f;", path.read_text("utf-8"), re.MULTILINE)
    return {name: float(value) for name, value in lines}


class Counter:
    """Runs tune_weights.cpp, which gives up on a problem after `cap` positions."""

    def __init__(self, program: Path, cap: int) -> None:
        self._program, self._cap = program, cap

    def counts(self, weights: Weights, problems: list[Problem]) -> list[int]:
        """The positions searched for each problem, or 0 where no mate was found."""
        values = " ".join(map(str, weights.values()))
        lines = "".join(f"{values} {self._cap} {moves} {fen}\n" for fen, moves in problems)
        output = subprocess.check_output([self._program], input=lines, text=True)
        return [int(count) for count in output.split()]

    def loss(self, counts: list[int]) -> float:
        """An unsolved problem counts as twice the cap."""
        return fmean(log2(count or 2 * self._cap) for count in counts)


def moved(weights: Weights, direction: dict[str, int], distance: float) -> Weights:
    result = {}
    for name, value in weights.items():
        step = direction[name] * distance
        if name in FLOORS:
            result[name] = FLOORS[name] + (value - FLOORS[name]) * 2**step
        else:
            result[name] = value + step
    return result


def tune(
    counter: Counter, weights: Weights, problems: list[Problem], given: argparse.Namespace
) -> Weights:
    chance = random.Random(given.seed)
    for step in range(given.steps):
        batch = chance.sample(problems, min(given.batch, len(problems)))
        direction = {name: chance.choice((-1, 1)) for name in weights}
        ahead, behind = (
            counter.loss(counter.counts(moved(weights, direction, distance), batch))
            for distance in (PERTURBATION, -PERTURBATION)
        )
        slope = (ahead - behind) / (2 * PERTURBATION)
        # Steps shrink, so that the noise of single batches averages out.
        rate = given.rate / (1 + 4 * step / given.steps)
        weights = moved(weights, direction, -rate * slope)
        if (step + 1) % 50 == 0:
            print(f"step {step + 1} of {given.steps}", file=sys.stderr)
    return {name: round(value, 3) for name, value in weights.items()}


def report(label: str, counter: Counter, weights: Weights, problems: list[Problem]) -> None:
    counts = counter.counts(weights, problems)
    print(
        f"{label}: {sum(map(bool, counts))} of {len(counts)} held-out problems solved, "
        f"geometric mean {2 ** counter.loss(counts):,.0f} positions",
        file=sys.stderr,
    )


def main() -> None:
    parser = new_parser(__doc__, HEADER, steps=1000, rate=0.03)
    parser.add_argument("--batch", type=positive, default=16, help="problems for each step")
    given = parser.parse_args()
    try:
        problems, held_out = read_problems(given.epd)
        weights = starting_values(read_weights, HEADER, given.start)
    except (OSError, ValueError) as error:
        parser.error(str(error))

    with built_counter(Path(__file__).with_suffix(".cpp")) as program:
        counter = Counter(program, given.cap)
        report("before", counter, weights, held_out)
        weights = tune(counter, weights, problems, given)
        report("after", counter, weights, held_out)
    for name, value in weights.items():
        print(f"    float {name} = {value:.3f}f;")


if __name__ == "__main__":
    main()
