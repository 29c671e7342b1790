import pytest

from satranj import (
    Board,
    Domination,
    Independence,
    InputError,
    Mate,
    Queens,
    Tour,
    Unattacked,
    solve,
)

SMALL = [
    Queens(8),
    Queens(9, place=["a1"]),
    Domination(Board(7)),
    Domination(Board(6), 9, piece="knight", forbid=["a1"]),
    Independence(Board(6), piece="king"),
    Independence(Board(6), piece="rook", place=["b2"]),
    Unattacked(Board(5), 3, leave=3),
    Tour(Board(6), closed=True),
    Tour(Board(5), start="a1"),
    Tour(Board(4, 6)),
]
LARGE = [
    Queens(100),
    Queens(300),
    Tour(Board(20), closed=True),
    Tour(Board(25), start="a1", end="c3"),
]


def seeded(problem, seed, **options):
    answer = solve(problem, seed=seed, **options)
    assert (answer.seed, answer.evidence) == (seed, ("witness-checked",))
    return answer.solutions[0]


def require_variety(problem, **options):
    found = [seeded(problem, seed, **options) for seed in range(6)]
    assert len(set(found)) >= 4
    assert seeded(problem, 3, threads=4, **options) == found[3]
    return found


@pytest.mark.parametrize("problem", SMALL, ids=repr)
def test_seeds_give_different_solutions_and_each_the_same_again(problem, engine):
    require_variety(problem, engine=engine)


@pytest.mark.parametrize(
    "problem", [Queens(12), Domination(Board(8)), Tour(Board(8)), *LARGE], ids=repr
)
def test_seeds_give_more_than_mirror_images(problem):
    def least_image(names):
        squares = list(map(problem.board.square, names))
        return min(problem.normal_form(map(turn, squares)) for turn in problem.symmetries())

    assert len(set(map(least_image, require_variety(problem)))) >= 4


def test_a_seed_keeps_the_optimum(run):
    code, out, _ = run("dominate", 8, "--seed", 0, "--cross-check")
    assert (code, "Minimum: 5 queens" in out, "with seed 0" in out) == (0, True, True)
    assert run("tour", 4, "--seed", 1)[0] == 1


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (Queens(8), {"goal": "count"}, "one solution"),
        (Queens(8), {"engine": "formula"}, "takes no seed"),
        (Queens(8), {"solver": "kissat"}, "takes no seed"),
        (Queens(8), {"resume": "journal"}, "undivided"),
        (Queens(8), {"seed": -1}, "from 0"),
        (Mate("kbK5/pp6/1P6/8/8/8/8/R7", 2), {}, "placements and tours"),
    ],
)
def test_where_a_seed_means_nothing_it_is_refused(problem, options, message):
    with pytest.raises(InputError, match=message):
        solve(problem, **{"seed": 1} | options)
