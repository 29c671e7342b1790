"""What the scripts that tune the search share: their arguments, problems and counting program."""

import argparse
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import chess

from measure import Problem, read_epd

Name = TypeVar("Name")

NATIVE = Path(__file__).resolve().parents[1] / "native"
# The counter's stack holds a search of this many moves with room to spare.
LONGEST = 100


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def new_parser(description: str, header: Path, steps: int, rate: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("epd", type=Path, help="positions with a dm operation")
    parser.add_argument("--steps", type=positive, default=steps, help="updates of the values")
    parser.add_argument("--cap", type=positive, default=10**6, help="positions for each search")
    parser.add_argument("--rate", type=float, default=rate, help="the first step's learning rate")
    parser.add_argument("--start", type=Path, default=header, help="the values to begin with")
    parser.add_argument("--seed", type=int, default=0, help="of the batches and directions")
    return parser


def read_problems(path: Path) -> tuple[list[Problem], list[Problem]]:
    """Those to tune on, and every fifth, which is held out."""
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
    held_out = problems[4::5]
    del problems[4::5]
    return problems, held_out


def starting_values(
    read: Callable[[Path], dict[Name, float]], header: Path, path: Path
) -> dict[Name, float]:
    shipped, chosen = read(header), read(path)
    if not chosen or chosen.keys() - shipped.keys():
        raise ValueError(f"{path} must hold values as {header.name} names and writes them")
    return shipped | chosen


@contextmanager
def built_counter(source: Path) -> Iterator[Path]:
    sources = [
        source,
        *NATIVE.glob("chess/*.cpp"),
        *NATIVE.glob("endgames/*.cpp"),
        *NATIVE.glob("forced/*.cpp"),
    ]
    options = ["-std=c++20", "-O2", "-march=native", "-DNDEBUG", "-DSATRANJ_TUNING", f"-I{NATIVE}"]
    compiler = os.environ.get("CXX", "c++")
    with TemporaryDirectory() as folder:
        program = Path(folder, "counter")
        subprocess.run([compiler, *options, *sources, "-o", program], check=True)
        yield program
