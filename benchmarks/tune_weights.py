"""Tunes the weights of the proof-number search by simultaneous perturbation (SPSA).

It minimises the mean logarithm of the positions searched, so a run is repeatable. Every fifth
problem is held out, to judge the result. The weights are printed as lines for estimates.hpp.
"""

import argparse
import os
import random
import re
import subprocess
import sys
from math import log2
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import chess

from measure import Problem, read_epd

Weights = dict[str, float]

NATIVE = Path(__file__).resolve().parents[1] / "native"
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
# The counter's stack holds a search of this many moves with room to spare.
LONGEST = 100


def read_weights(path: Path) -> Weights:
    lines = re.findall(r"^\s*float (\w+) = (-?[\d.]+)f;", path.read_text("utf-8"), re.MULTILINE)
    return {name: float(value) for name, value in lines}


def build_counter(source: Path, folder: Path) -> Path:
    program = folder / "counter"
    sources = [
        source,
        *NATIVE.glob("chess/*.cpp"),
        *NATIVE.glob("endgames/*.cpp"),
        *NATIVE.glob("forced/*.cpp"),
    ]
    options = ["-std=c++20", "-O2", "-march=native", "-DNDEBUG", "-DSATRANJ_TUNING", f"-I{NATIVE}"]
    subprocess.run([os.environ.get("CXX", "c++"), *options, *sources, "-o", program], check=True)
    return program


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


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def read_problems(path: Path) -> list[Problem]:
    try:
        problems = read_epd(path)
    except KeyError:
        raise ValueError(f"a line of {path} has no dm operation") from None
    for fen, moves in problems:
        board = chess.Board(fen)
        has_kings = all(len(board.pieces(chess.KING, colour)) == 1 for colour in chess.COLORS)
        if not has_kings or board.was_into_check() or board.pawns & chess.BB_BACKRANKS:
            raise ValueError(f"{fen} is not a legal position")
        if moves not in range(1, LONGEST + 1):
            raise ValueError(f"the dm of {fen} must be from 1 to {LONGEST}")
    if len(problems) < 5:
        raise ValueError(f"{path} needs at least five problems")
    return problems


def starting_weights(path: Path) -> Weights:
    shipped, chosen = read_weights(HEADER), read_weights(path)
    if not chosen or chosen.keys() - shipped.keys():
        raise ValueError(f"{path} must hold weights as {HEADER.name} names and writes them")
    return shipped | chosen


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("epd", type=Path, help="positions with a dm operation")
    parser.add_argument("--steps", type=positive, default=1000, help="updates of the weights")
    parser.add_argument("--batch", type=positive, default=16, help="problems for each step")
    parser.add_argument("--cap", type=positive, default=10**6, help="positions for each problem")
    parser.add_argument("--rate", type=float, default=0.03, help="the first step's learning rate")
    parser.add_argument("--start", type=Path, default=HEADER, help="the weights to begin with")
    parser.add_argument("--seed", type=int, default=0, help="of the batches and directions")
    given = parser.parse_args()
    try:
        problems, weights = read_problems(given.epd), starting_weights(given.start)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    held_out = problems[4::5]
    del problems[4::5]

    with TemporaryDirectory() as folder:
        program = build_counter(Path(__file__).with_suffix(".cpp"), Path(folder))
        counter = Counter(program, given.cap)
        report("before", counter, weights, held_out)
        weights = tune(counter, weights, problems, given)
        report("after", counter, weights, held_out)
    for name, value in weights.items():
        print(f"    float {name} = {value:.3f}f;")


if __name__ == "__main__":
    main()
