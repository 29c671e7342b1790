"""The two counting methods for covers by queens, against searches that count nothing."""

import json
import random

import pytest

from satranj import Board, Domination, check, export, solve
from satranj.encoders.placement import domination
from satranj.encoders.placement.frames import spare_ends
from satranj.families.boards.domination import DominationFamily
from satranj.models.board import square_name
from satranj.search.placements.extremal import Covers
from splitting import ODDS

pytestmark = pytest.mark.usefixtures("native")

# OEIS A075458, A002564 and A002563, from 4x4.
MINIMA = [2, 3, 3, 4, 5, 5, 5, 5, 6, 7, 8, 9, 9, 9, 9, 10, 11, 11]
COVERS = [12, 186, 4, 86, 4860, 114, 8, 2, 8, 288]
DISTINCT = [3, 37, 1, 13, 638, 21, 1, 1, 1, 41]


@pytest.fixture
def by_squares(monkeypatch):
    """Every solution, by the search that branches on squares and knows nothing of lines."""

    def by_squares(problem):
        with monkeypatch.context() as patch:
            patch.setattr(DominationFamily.searches, "history", (Covers,))
            return solve(problem, goal="all", engine="search", threads=1).solutions

    return by_squares


@pytest.fixture
def always_frames(monkeypatch, forked):
    monkeypatch.setattr(domination, "gains_by_frames", lambda *_: True)


@pytest.mark.thorough
@pytest.mark.parametrize("independent", [False, True])
@pytest.mark.parametrize("side", [3, 4, 5, 6, 8, 9, 10])
def test_the_search_by_lines_finds_every_cover(by_squares, side, independent):
    for queens in range(min(side - 2, 5 + independent) + 1):
        problem = Domination(Board(side), queens, independent=independent)
        expected = by_squares(problem)
        assert solve(problem, goal="all", engine="search").solutions == expected, problem
        assert solve(problem, goal="count", engine="search").count == len(expected)
        assert bool(solve(problem, engine="search").solutions) == bool(expected)


def test_published_values():
    for side, minimum in enumerate(MINIMA, 4):
        assert solve(Domination(Board(side)), engine="search").value == minimum
    for side, counts in enumerate(zip(COVERS, DISTINCT, strict=True), 4):
        problem = Domination(Board(side))
        found = [solve(problem, goal="count", engine="search", distinct=d) for d in (False, True)]
        assert tuple(answer.count for answer in found) == counts


def test_the_search_by_lines_in_parts(fickle, tmp_path):
    problem, journal = Domination(Board(8), 5), tmp_path / "journal"
    first, second = (solve(problem, goal="count", resume=journal) for _ in range(2))
    assert (first.engine, first.count, second.count) == ("search", 4860, 4860)
    assert second.effort.resumed == first.effort.parts > 16


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("files", "ranks", "queens"),
    [(3, 3, 1), (4, 4, 2), (5, 5, 2), (5, 5, 3), (6, 6, 3), (7, 7, 4), (9, 9, 4), (10, 10, 5),
     (11, 11, 5), (5, 7, 3), (6, 8, 4), (9, 6, 4), (11, 9, 5), (8, 11, 5)],
)  # fmt: skip
def test_the_waste_on_a_frame_rules_out_no_cover(always_frames, by_squares, files, ranks, queens):
    """With no symmetry broken, every side and corner has to be counted right."""
    problem = Domination(Board(files, ranks), queens)
    answer = solve(problem, goal="all", engine="sat", symmetry="none", threads=1, stats=True)
    assert answer.solutions == by_squares(problem)
    assert "waste on two sides" in str(answer.stats)


@pytest.mark.thorough
def test_frames_with_other_rules_and_fixed_pieces(always_frames, by_squares):
    chance, solvable = random.Random(0), 0
    for _ in range(10):
        board = Board(chance.randint(5, 7), chance.randint(5, 7))
        place, forbid = (
            [square_name(at)][: chance.randrange(2)] for at in chance.sample(board.squares, 2)
        )
        kind = chance.choice(({}, {"total": True}, {"independent": True}))
        queens = chance.choice((None, min(board.files, board.ranks, 6) - 2))
        problem = Domination(board, queens, place=place, forbid=forbid, **kind)
        expected = by_squares(problem)
        assert solve(problem, goal="all", engine="sat", threads=1).solutions == expected, problem
        solvable += bool(expected)
    assert solvable > 3


def test_no_cover_is_short_of_ends(by_squares):
    boards = [Board(files, ranks) for files in range(3, 13) for ranks in range(3, files + 1)]
    problems = [
        Domination(board, queens)
        for board in boards
        for queens in range(board.ranks - 1)
        if spare_ends(board, queens) < 0
    ]
    assert len(problems) > 100
    assert not any(map(by_squares, problems))


@pytest.mark.parametrize("solver", ["cadical", "glucose", "kissat", "lingeling", "minicard"])
def test_hard_frames_are_split_by_parity(always_frames, monkeypatch, solver):
    monkeypatch.setattr("satranj.solvers.sat._CONFLICTS_OF_AN_EASY_CASE", 1)
    assert solve(Domination(Board(6), 3), goal="count", solver=solver, threads=1).count == 4


@pytest.mark.thorough
@pytest.mark.parametrize(("odds", "parts"), [((1,), range(7, 8)), (ODDS, range(30, 225))])
def test_the_225_frames_of_7x7_go_in_batches(
    always_frames, fickle, monkeypatch, tmp_path, odds, parts
):
    monkeypatch.setattr("splitting.ODDS", odds)
    options = {"goal": "count", "engine": "sat", "resume": tmp_path / "journal"}
    first, second = (solve(Domination(Board(7), 4), **options) for _ in range(2))
    assert (first.count, second.count) == (86, 86)
    assert first.effort.parts == second.effort.resumed in parts


@pytest.mark.thorough
def test_a_certificate_by_frames_covers_everything(
    always_frames, fickle, monkeypatch, run, tmp_path
):
    monkeypatch.setattr("satranj.solvers.sat._CONFLICTS_OF_AN_EASY_CASE", 1)
    folder = tmp_path / "proof"
    solve(Domination(Board(8), 4), engine="search", proof=folder, resume=tmp_path / "journal")
    assert check(folder)[0].proof.refutations > 6
    manifest = json.loads((folder / "certificate.json").read_text())
    manifest["cubes"]["none"].pop()
    (folder / "certificate.json").write_text(json.dumps(manifest))
    assert run("verify", folder)[0] == 4


def test_which_sizes_get_frames(tmp_path):
    def has_frames(side, queens, **options):
        written = export(Domination(Board(side), queens), tmp_path / "cnf", **options)
        return "frame" in written.stats.rules

    sizes = [(13, 6), (15, 7), (24, 12), (25, 13), (26, 13)]
    assert [size for size in sizes if has_frames(*size)] == [(15, 7), (26, 13)]
    assert not has_frames(15, 7, plain=True)
