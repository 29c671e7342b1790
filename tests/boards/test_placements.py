"""Every engine against brute force, on random small boards with holes and fixed pieces."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from positions import random_board
from satranj import CheckError, Domination, Independence, Queens, Unattacked, search, solve
from satranj.families import family_of
from satranj.models.board import square_name
from satranj.models.placements import Irredundance

PIECES = ["queen", "rook", "bishop", "knight", "king", "pawn", "0,1", "0,2", "1,3", "2,2"]
KINDS = {
    "plain": (Domination, {}),
    "independent": (Domination, {"independent": True}),
    "total": (Domination, {"total": True}),
    "independence": (Independence, {}),
    "irredundance": (Irredundance, {}),
    "upper": (Irredundance, {"dominating": True}),
    "unattacked": (Unattacked, {}),
}


def random_problem(chance, kind, piece):
    while len(board := random_board(chance, 2, 4, most_holes=3)) > 12:
        continue
    turn = chance.choice(board.symmetries())
    place, forbid = (
        {image for square in chance.sample(board.squares, chance.choice((0, 0, 1)))
         for image in (square, turn(square))}
        for _ in range(2)
    )  # fmt: skip
    family, options = KINDS[kind]
    has_size = family is Unattacked or chance.random() < 0.3
    return family(
        board,
        chance.randint(0, min(4, len(board))) if has_size else None,
        piece=piece,
        place=list(map(square_name, place)),
        forbid=list(map(square_name, forbid - place)),
        **options,
    )


def brute_force(problem):
    family, squares = family_of(problem), problem.board.squares
    scores = {}
    for size in range(len(squares) + 1) if problem.pieces is None else [problem.pieces]:
        for pieces in combinations(squares, size):
            try:
                family.check(pieces)
            except CheckError:
                continue
            scores[tuple(map(square_name, pieces))] = family.score(pieces)
    if problem.target or not scores:
        return None, tuple(sorted(scores))
    best = (max if problem.maximises else min)(scores.values())
    return best, tuple(sorted(each for each in scores if scores[each] == best))


def require_brute_force_answer(problem, engines):
    value, solutions = brute_force(problem)
    for engine in engines:
        every = solve(problem, goal="all", engine=engine, threads=3)
        assert (every.value, every.solutions) == (value, solutions), (problem, engine)
        one = solve(problem, engine=engine)
        assert (one.value, one.status) == (value, every.status), (problem, engine)
        assert set(one.solutions) <= set(solutions)
    return solutions


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.thorough
def test_every_engine_finds_exactly_the_solutions(kind):
    chance = random.Random(kind)
    solvable = 0
    for piece in PIECES * 2:
        problem = random_problem(chance, kind, piece)
        solutions = require_brute_force_answer(problem, ("sat", "cpsat", "search"))
        solvable += bool(solutions)
        assert solve(problem, goal="count", engine="search", threads=3).count == len(solutions)
        by_images, by_burnside = (
            solve(problem, goal="count", distinct=True, engine=e).count for e in ("sat", "search")
        )
        assert by_images == by_burnside, problem
    assert solvable >= 3


@pytest.mark.filterwarnings("ignore:the native kernel")
@pytest.mark.parametrize("kind", KINDS)
def test_search_without_the_kernel(monkeypatch, forked, kind):
    monkeypatch.setattr(search, "find_spec", lambda _: None)
    chance = random.Random(f"plain {kind}")
    problems = [random_problem(chance, kind, piece) for piece in PIECES]
    assert any([require_brute_force_answer(problem, ["search"]) for problem in problems])  # noqa: C419


def test_leaving_at_least_so_many_squares():
    chance = random.Random(0)
    problems = [replace(random_problem(chance, "unattacked", piece), leave=2) for piece in PIECES]
    found = [require_brute_force_answer(each, ("sat", "cpsat", "search")) for each in problems]
    assert any(found)
    assert not all(found)


def test_placed_pieces_that_attack_each_other_are_named(engine):
    answer = solve(Queens(8, place=["a1", "b2"]), engine=engine)
    assert (answer.status, answer.reason) == ("impossible", "b2 attacks a1")
