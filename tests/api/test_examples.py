"""The variants under examples/, against known values or brute force."""

import random
import runpy
from itertools import combinations, product
from pathlib import Path

import chess
import pytest

from positions import mating_attack
from satranj import Mate, solve

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return runpy.run_path(EXAMPLES / f"{name}.py")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("amazons", "44 solutions"),
        ("torus", "88 solutions"),
        ("peaceable_armies", "The optimum of the added objective is 4"),
        ("connected_kings", "Minimum: 5 kings"),
        ("quiet_key", "1.Ra6!"),
    ],
)
def test_an_example_prints_its_result(capsys, name, printed):
    runpy.run_path(EXAMPLES / f"{name}.py", run_name="__main__")
    assert printed in capsys.readouterr().out.splitlines()


def test_amazons_by_cpsat():
    answer = solve(example("amazons")["amazons"](11), goal="count", engine="cpsat", threads=1)
    assert (answer.count, answer.complete) == (44, True)


def test_queens_fit_a_torus_whose_side_is_prime_to_six():
    torus = example("torus")["torus"]
    assert [solve(torus(n), goal="count").count for n in range(1, 8)] == [1, 0, 0, 0, 10, 0, 28]


def test_peaceable_armies():
    assert list(map(example("peaceable_armies")["largest_army"], (2, 3, 4))) == [0, 1, 2]


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_connected_kings_against_brute_force(engine):
    squares = list(product(range(5), range(4)))

    def around(kings):
        return {(f + x, r + y) for f, r in kings for x in (-1, 0, 1) for y in (-1, 0, 1)}

    def is_solution(kings):
        group = {kings[0]}
        for _ in kings:
            group = around(group).intersection(kings)
        return len(group) == len(kings) and around(kings).issuperset(squares)

    fewest = next(
        filter(None, (list(filter(is_solution, combinations(squares, k))) for k in range(1, 9)))
    )
    encoding = example("connected_kings")["connected_kings"](5, 4)
    answer = solve(encoding, goal="all", engine=engine, threads=1)
    assert answer.value == len(fewest[0])
    assert answer.solutions == tuple(
        tuple(f"{'abcde'[f]}{r + 1}" for f, r in each) for each in fewest
    )


def test_quiet_keys_are_those_of_the_search_that_neither_check_nor_capture():
    chance, quiet_key, kinds = random.Random(1), example("quiet_key")["quiet_key"], set()
    while len(kinds) < 4:
        board = mating_attack(chance)
        keys = solve(mate := Mate(board, 2), goal="all", engine="search").keys
        moves = {key: chess.Move.from_uci(key) for key in keys}
        kind = {key: (board.gives_check(m), board.is_capture(m)) for key, m in moves.items()}
        if set(kind.values()) - kinds:
            kinds |= set(kind.values())
            quiet = tuple(key for key in keys if not any(kind[key]))
            assert solve(quiet_key(mate), goal="all").keys == quiet
