"""Whole solution sets on random small boards."""

import random
from itertools import combinations

import pytest

from positions import random_board
from satranj import Board, Queens, Tour, solve
from satranj.encoders.flow import unusable_edges
from satranj.models.board import square_name


def agreed_solutions(problem):
    sat, cpsat, search = (solve(problem, goal="all", engine=e) for e in ("sat", "cpsat", "search"))
    assert sat.solutions == cpsat.solutions == search.solutions, problem
    assert sat.value == cpsat.value == search.value
    for engine in ("sat", "search"):
        one = solve(problem, engine=engine)
        assert one.status == sat.status
        assert set(one.solutions) <= set(sat.solutions)
    assert solve(problem, goal="count", engine="search").count == sat.count, problem
    listed, counted = (
        solve(problem, goal=goal, distinct=True, engine="search") for goal in ("all", "count")
    )
    assert listed.count == counted.count, problem
    return sat.solutions


@pytest.mark.parametrize("seed", range(3))
def test_queens_completion(seed):
    chance = random.Random(seed)
    solvable = 0
    for _ in range(8):
        n = chance.randint(5, 8)
        names = list(map(square_name, chance.sample(Board(n, n).squares, chance.randint(1, 3))))
        placed = chance.randint(0, 2)
        solvable += bool(agreed_solutions(Queens(n, names[:placed], names[placed:])))
    assert solvable


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.thorough
def test_tours(seed):
    chance = random.Random(seed)
    solvable = 0
    for _ in range(12):
        board = random_board(chance, 3, 5, most_holes=3)
        start, end = (
            chance.choice((None, square_name(chance.choice(board.squares)))) for _ in "se"
        )
        for problem in (Tour(board), Tour(board, True, start), Tour(board, False, start, end)):
            solvable += bool(agreed_solutions(problem))
    assert solvable


@pytest.mark.parametrize(
    ("board", "leaper"),
    [
        (Board(3, 4), (0, 1)),
        (Board(3, 3), (0, 1)),
        (Board(5, 5), (2, 3)),
        (Board(3, 3, ["a1", "c1", "b2", "a3", "c3"]), (1, 1)),
        (Board(4, 4, ["a2", "a4", "b1", "b3", "c2", "c4", "d1", "d3"]), (1, 1)),
        (Board(5, 1, ["b1", "d1"]), (0, 2)),
    ],
    ids=str,
)
def test_tours_of_other_leapers(board, leaper):
    opened, closed = (agreed_solutions(Tour(board, each, leaper=leaper)) for each in (False, True))
    assert len(opened) >= 2 * len(board) * len(closed)
    assert bool(opened) == (leaper != (2, 3) and len(board) != 8)


def test_flow_rules_out_exactly_the_edges_in_no_subgraph():
    chance = random.Random(0)
    side = [0, 1] * 4
    outcomes = set()
    for _ in range(60):
        pairs = [(a, b) for a, b in combinations(range(8), 2) if side[a] != side[b]]
        edges = chance.sample(pairs, 11)
        subgraphs = [
            chosen
            for chosen in combinations(edges, 8)
            if sorted(node for edge in chosen for node in edge) == sorted([*range(8)] * 2)
        ]
        unused = [edge for edge in edges if not any(edge in chosen for chosen in subgraphs)]
        assert unusable_edges(side, [2] * 8, edges) == (unused if subgraphs else None)
        outcomes.add(bool(subgraphs))
    assert outcomes == {True, False}
