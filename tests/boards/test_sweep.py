import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from satranj import (
    Board,
    DisagreementError,
    Domination,
    Independence,
    InputError,
    Queens,
    Tour,
    Unattacked,
    encode,
    solve,
)
from satranj.families.boards.tours import TourFamily
from satranj.models.board import square_name
from satranj.parallel import memory
from satranj.verify import counts

pytestmark = pytest.mark.usefixtures("native")

PIECES = ["king", "knight", "wazir", "pawn", "1,3", "0,2", "queen", "rook", "bishop"]


def count(problem, engine="sweep", **options):
    answer = solve(problem, goal="count", engine=engine, **options)
    assert answer.complete, answer.reason
    return answer.count, answer.value, answer.by_size


def random_board(chance, most_side, most_holes):
    """Its holes often have a symmetry, so that distinct solutions are worth counting."""
    files = chance.randint(1, most_side)
    whole = Board(files, chance.choice([files, chance.randint(1, most_side)]))
    turn = chance.choice(whole.symmetries())
    holes = set(chance.sample(whole.squares, min(chance.randint(0, most_holes), len(whole))))
    for _ in range(3):
        holes |= set(map(turn, holes))
    names = list(map(square_name, holes)) if len(holes) < len(whole) else []
    return Board(whole.files, whole.ranks, names)


def random_placement(chance):
    board = random_board(chance, 4, 2)
    names = chance.sample(list(map(square_name, board.squares)), len(board))
    fixed = {"place": names[: chance.choice([0, 0, 1])], "piece": chance.choice(PIECES)}
    fixed["forbid"] = names[1 : chance.choice([0, 0, 3])]
    number = chance.randint(0, len(board))
    pieces = chance.choice([None, "any", number])
    return chance.choice(
        [
            Independence(board, pieces, **fixed),
            Domination(board, pieces, **fixed),
            Domination(board, pieces, independent=True, **fixed),
            Domination(board, pieces, total=True, **fixed),
            Unattacked(board, number // 2, leave=chance.choice([None, len(board) // 3]), **fixed),
        ]
    )


def random_tour(chance):
    leaper = chance.choice([(0, 1), (0, 1), (1, 2)])
    board = random_board(chance, 5, 2)
    closed, names = chance.random() < 0.6, list(map(square_name, board.squares))
    start, end = (chance.choice([None, chance.choice(names)]) for _ in range(2))
    return Tour(board, closed, start, None if closed else end, leaper=leaper)


@pytest.mark.thorough
@pytest.mark.parametrize("make", [random_placement, random_tour])
@pytest.mark.parametrize("seed", range(4))
def test_the_sweep_counts_what_the_search_lists_on_random_boards(make, seed):
    chance, solvable = random.Random(seed), 0
    for _ in range(100):
        problem, distinct = make(chance), chance.random() < 0.5
        listed = count(problem, "search", distinct=distinct, threads=1)
        assert count(problem, distinct=distinct) == listed, problem
        assert count(problem, "recount", distinct=distinct) == listed, problem
        solvable += listed[0] > 0
    assert solvable >= 10


@pytest.mark.parametrize(
    "problem",
    [
        Tour(Board(6), True),
        Tour(Board(3, 10), True),
        Tour(Board(3, 3, ["b2"]), True),
        Tour(Board(5, 5, ["a1"]), True),
        Tour(Board(5, 7, ["c1"]), True),
        Tour(Board(6, 6, ["a1", "a6", "f1", "f6"]), True),
        Tour(Board(2), True, leaper=(0, 1)),
        Tour(Board(6), True, leaper=(0, 1)),
        Tour(Board(5, 5, ["c3"]), True, leaper=(0, 1)),
        Tour(Board(5, 5, ["a1"]), True, leaper=(0, 1)),
        Tour(Board(1, 5), leaper=(0, 1)),
    ],
    ids=repr,
)
def test_tours_that_a_symmetry_turns_or_reflects(problem):
    assert count(problem, distinct=True) == count(problem, "search", distinct=True)


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (Tour(Board(12, 5), True), 4_557_702_762),
        (Tour(Board(5, 12), True), 4_557_702_762),
        (Tour(Board(3, 20)), 2 * 1_322_849_752),
        (Tour(Board(6)), 6_637_920),
        (Independence(Board(14), piece="king"), 1_027_533_353_168),
        (Independence(Board(11), 11, piece="knight"), 74_113_608_972_922),
        (Domination(Board(13), piece="king"), 2_722_291_223_553),
        (Independence(Board(12), 12, piece="bishop"), 17_029_582_652_416),
        (Domination(Board(9), "any", piece="king"), 1_422_756_868_491_071_266_637_985),
    ],
    ids=repr,
)
def test_published_counts(problem, expected):
    assert count(problem)[0] == expected


def test_counts_of_many_words_are_exact():
    """Sets of wazirs on a line that keep apart are counted by the Fibonacci numbers."""
    before, last = 1, 2
    for _ in range(999):
        before, last = last, before + last
    assert count(Independence(Board(1, 1000), "any", piece="wazir"))[0] == last
    long_tour = Tour(Board(3, 60), True)
    assert count(long_tour)[0] == count(long_tour, "recount")[0] > 1 << 64


@pytest.mark.parametrize("width", [16, 25])
def test_a_frontier_of_several_words(width):
    """A comb has one tour, which a wall of holes hardly shortens the frontier of."""
    from satranj.search.sweep import tours

    rungs = Tour(Board(2, width), True, leaper=(0, 1))
    graph = tours.piece_graph(rungs.board, rungs.leaper)
    # Along the long side, so that all its squares are on the frontier at once.
    cycles = tours._all_tours(rungs, graph, list(range(2 * width)))
    assert tours._steps(cycles)[0] >= width
    assert tours._pass(cycles).run(tours._native.Sweep(1, 1 << 30)) == {0: 1}


def test_threads_do_not_change_a_count():
    problem = Tour(Board(6, 8), True)
    assert count(problem, threads=3)[0] == count(problem, threads=1)[0] == 55_488_142


def test_a_sweep_that_lacks_memory_is_unknown_and_says_so(run_json):
    code, answer = run_json("tour", 8, "--closed", "--count", "--memory", 8, "--cross-check")
    assert (code, answer["status"], answer["complete"]) == (3, "unknown", False)
    assert "ran out of memory at square" in answer["reason"]
    assert "8 MB" in answer["reason"]
    assert answer["cross_check"]["outcome"] == "too-large"


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
def test_a_sweep_under_a_limit_of_the_system_is_unknown_too():
    command = f"ulimit -v 600000; exec {sys.executable} -m satranj tour 8 --closed --count --json"
    done = subprocess.run(["sh", "-c", command], capture_output=True, check=False)
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "unknown")


def test_the_memory_of_a_container_bounds_any_limit(monkeypatch, tmp_path):
    (tmp_path / "none").write_text("max\n")
    (tmp_path / "small").write_text("1000000\n")
    monkeypatch.setattr(memory, "_CONTAINER_LIMITS", [tmp_path / "none", tmp_path / "small"])
    assert [memory.bytes_to_use(each) for each in (None, 10, 10**12)] == [500_000, 10, 800_000]


def test_a_sweep_shows_progress_and_stops_on_time():
    class EnoughError(Exception):
        pass

    def progress(text):
        if "states" in text:
            raise EnoughError(text)

    with pytest.raises(EnoughError, match=r"sweep, square \d+ of 64, with [\d,]+ states"):
        solve(Tour(Board(8), True), goal="count", progress=progress)
    answer = solve(Tour(Board(8), True), goal="count", time_limit=0.2)
    assert (answer.status, answer.timed_out) == ("unknown", True)


@pytest.mark.parametrize(
    ("problem", "engine"),
    [
        (Tour(Board(3, 10), True), "search"),
        (Tour(Board(3, 20)), "recount"),
        (Independence(Board(8), "any", piece="king"), "recount"),
    ],
    ids=repr,
)
def test_a_cross_check_takes_the_way_that_is_within_reach(problem, engine):
    check = solve(problem, goal="count", engine="sweep", cross_check=True).cross_check
    assert check.outcome == "agreed"
    assert check.engine == engine or (engine, check.engine) == ("search", "sat")


def test_a_cross_check_says_when_no_way_is_within_reach(run, monkeypatch, forked):
    monkeypatch.setattr(counts, "MOST_STATES", 100)
    code, out, _ = run("tour", "5x12", "--closed", "--count", "--cross-check")
    assert code == 0
    assert "not cross-checked: too large for recount" in out


def test_a_wrong_sweep_is_caught(monkeypatch, forked):
    honest = TourFamily.sweep

    def forgetful(self):
        method = honest(self)
        return method._replace(
            passes=lambda tour, image: method.passes(replace(tour, start="a1"), image)
        )

    monkeypatch.setattr(TourFamily, "sweep", forgetful)
    with pytest.raises(DisagreementError):
        solve(Tour(Board(3, 14)), goal="count", cross_check=True)


def test_a_finished_sweep_is_kept_in_the_journal(tmp_path):
    problem, journal = Domination(Board(9), "any", piece="king"), tmp_path / "journal"
    first, second = (solve(problem, goal="count", distinct=True, resume=journal) for _ in range(2))
    assert (first.engine, first.effort.resumed, second.effort.resumed) == ("sweep", 0, 1)
    assert first.by_size == second.by_size == count(problem, distinct=True)[2]


def test_a_sweep_in_a_journal_that_lacks_memory_is_unknown(tmp_path):
    answer = solve(Tour(Board(8), True), goal="count", memory_mb=8, resume=tmp_path / "journal")
    assert (answer.status, "memory" in answer.reason) == ("unknown", True)


def test_a_certified_count_is_listed_and_not_swept(tmp_path):
    problem = Domination(Board(5), piece="king")
    answer = solve(problem, goal="count", proof=tmp_path / "proof")
    assert (answer.count, "proof-checked" in answer.evidence) == (79, True)
    with pytest.raises(InputError, match="no certificate"):
        solve(problem, goal="count", engine="sweep", proof=tmp_path / "other")


@pytest.mark.parametrize(
    ("problem", "goal", "message"),
    [
        (Tour(Board(5)), "one", "only counts"),
        (Tour(Board(30), True), "count", "remember 61 squares, and its limit is 40"),
        (Independence(Board(1, 5000), piece="king"), "count", "4,096 squares"),
        (Queens(8), "count", "does not solve this kind"),
    ],
)
def test_what_a_sweep_refuses(problem, goal, message):
    with pytest.raises(InputError, match=message):
        solve(problem, goal=goal, engine="sweep")


def test_sets_of_every_size(run, run_json, engine):
    command = "independent", 3, "--piece", "king", "--pieces", "any", "--engine", engine
    _, answer = run_json(*command, "--count")
    assert answer["problem"]["pieces"] == "any"
    assert (answer["count"], answer["by_size"]) == (35, {"0": 1, "1": 9, "2": 16, "3": 8, "4": 1})
    assert len(run_json(*command, "--all")[1]["solutions"]) == 35
    assert (
        "pieces  solutions\n     0          1\n     1          9\n" in run(*command, "--count")[1]
    )


def test_a_list_of_every_size_can_be_verified(run, tmp_path):
    (saved := tmp_path / "answer.json").write_text(
        run("dominate", 2, "--pieces", "any", "--all", "--json")[1]
    )
    assert "Verified: 15 solutions" in run("verify", saved)[1]


def test_any_size_has_no_single_solution_formula_or_certificate(tmp_path):
    problem = Domination(Board(3), "any")
    with pytest.raises(InputError, match="add --count or --all"):
        solve(problem)
    with pytest.raises(InputError, match="one number of pieces"):
        encode(problem)
    with pytest.raises(InputError, match="one number of pieces"):
        solve(problem, goal="count", proof=tmp_path / "proof")
    with pytest.raises(InputError, match="give the number"):
        Unattacked(Board(3), "any")
