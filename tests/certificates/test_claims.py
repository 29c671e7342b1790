"""A certificate is written for every kind of claim, and verifies."""

import random
import subprocess

import pytest

from positions import LOYD, MIDDLEGAME, MORPHY, random_board, random_problem
from satranj import (
    Board,
    CheckError,
    Domination,
    Independence,
    InputError,
    Mate,
    Moves,
    Parameters,
    Queens,
    Tour,
    Unattacked,
    check,
    solve,
)
from satranj.families import tally
from satranj.families.boards.queens import QueensFamily
from satranj.families.chess.mate import MateFamily
from satranj.models.board import square_name
from satranj.search.chess import defender

SMALL_FIVE_MOVER = "8/8/8/8/8/8/p1K4P/k7 w - -"


def certified(problem, folder, **options):
    answer = solve(problem, proof=folder, **options)
    (verified,) = check(folder)
    assert verified.claim == answer.claim
    for field in ("status", "value", "count", "keys", "complete", "parameters"):
        assert (getattr(verified, field) or None) == (getattr(answer, field) or None), field
    return verified


@pytest.mark.parametrize(
    ("problem", "options", "claim", "refutations"),
    [
        (Queens(8), {}, "there is a solution", 0),
        (Queens(3), {}, "there is no solution", 1),
        (Queens(8), {"goal": "count"}, "exactly 92 solutions", 1),
        (Queens(8), {"goal": "all", "distinct": True}, "exactly 12 distinct solutions", 1),
        (Queens(6), {"goal": "all", "symmetry": "squares"}, "exactly 4 solutions", 1),
        (Domination(Board(8, 8)), {"goal": "count"}, "5 queens, with exactly 4,860 solutions", 2),
        (Domination(Board(13, 13)), {}, "the minimum is 7 queens", 1),
        (Domination(Board(6, 6)), {"symmetry": "none"}, "the minimum is 3 queens", 1),
        (Domination(Board(1, 1), total=True), {}, "there is no solution", 1),
        (Domination(Board(9, 9), piece="king"), {}, "the minimum is 9 kings", 0),
        (Independence(Board(8, 8), piece="knight"), {}, "the maximum is 32 knights", 0),
        (Independence(Board(3, 3)), {}, "the maximum is 2 queens", 1),
        (Unattacked(Board(7, 7), 2), {"engine": "cpsat"}, "the maximum is 21 unattacked", 1),
        (Parameters(Board(4, 4), piece="bishop"), {}, "upper irredundance 6", 5),
        (Tour(Board(4, 8), closed=True), {}, "there is no solution", 1),
        (Tour(Board(7, 7), closed=True), {}, "there is no solution", 0),
        (Tour(Board(5, 6), closed=True), {"goal": "count"}, "exactly 8 solutions", 1),
        (Tour(Board(3, 4)), {"goal": "count"}, "exactly 16 solutions", 1),
        (Moves(MIDDLEGAME), {}, "exactly 48 moves", 1),
        (Moves(MORPHY, 2), {}, "sequences", 1),
        (Moves("k7/2Q5/8/8/8/8/8/K7 b"), {}, "exactly 0 moves", 1),
        (Mate(LOYD, 3), {}, "1.Rxg3 mates in 3 against every defence", 0),
        (Mate(LOYD, 3), {"goal": "all"}, "and there is no other key", 1),
        (Mate(LOYD, 2), {}, "there is no mate in 2", 1),
        (Mate(LOYD, 5, shortest=True), {"goal": "count"}, "no shorter mate, and there is no", 2),
        (Mate(MORPHY, 2, threat=1), {}, "there is no mate in 2 within the restrictions", 1),
        (Mate(MORPHY, 2, flights=0), {"goal": "all"}, "no other key within the restrictions", 1),
        (Mate(MORPHY, 2, after="Ra5"), {}, "there is no mate in 2 after 1.Ra5", 1),
        (Mate("8/k1P5/2K5/8/8/8/8/8", 2, after="c8=Q"), {}, "there is no mate in 2", 1),
        (Mate("8/k1P5/2K5/8/8/8/8/8", 2), {"goal": "all"}, "1.c8=R mates in 2", 1),
    ],
    ids=str,
)
def test_a_claim(tmp_path, problem, options, claim, refutations):
    verified = certified(problem, tmp_path / "proof", **options)
    assert claim in verified.claim
    assert verified.proof.refutations == len(list(tmp_path.glob("proof/*.lrat"))) == refutations
    has_proof = verified.proof.refutations or verified.proof.arguments
    assert ("proof-checked" in verified.evidence) == bool(has_proof)


def test_a_five_mover_is_split_by_first_move(tmp_path, cadical):
    verified = certified(Mate(SMALL_FIVE_MOVER, 5), tmp_path, goal="all")
    formulas = list(tmp_path.glob("*.cnf"))
    assert len(formulas) == verified.proof.refutations > 3
    for formula in formulas:
        assert (
            subprocess.run([cadical, "-q", "--strict", formula], capture_output=True).returncode
            == 20
        )


@pytest.mark.parametrize("seed", range(3))
def test_random_boards(tmp_path, seed):
    chance = random.Random(seed)
    statuses = set()
    for _ in range(8):
        board = random_board(chance, 2, 4, most_holes=3)
        first, last = (square_name(chance.choice(board.squares)) for _ in range(2))
        piece = chance.choice(["queen", "rook", "bishop", "knight", "king", "pawn"])
        fixed = chance.choice([{}, {"place": [first]}, {"forbid": [last]}])
        leaper = chance.choice([(1, 2), (0, 1)])
        for problem in (
            Domination(board, piece=piece, total=chance.random() < 0.3, **fixed),
            Independence(board, piece=piece, **fixed),
            Tour(board, closed=True, leaper=leaper),
            Tour(
                board,
                start=chance.choice([None, first]),
                end=chance.choice([None, last]),
                leaper=leaper,
            ),
        ):
            distinct = chance.random() < 0.5
            statuses.add(certified(problem, tmp_path, goal="count", distinct=distinct).status)
    assert statuses == {"solved", "impossible"}


@pytest.mark.parametrize("seed", range(3))
def test_random_mates(tmp_path, native, seed):
    chance = random.Random(seed)
    problems = [random_problem(chance, chance.choice((1, 2, 2, 3))) for _ in range(10)]
    assert len({certified(each, tmp_path, goal="all").status for each in problems}) > 1


def test_defences_are_chosen_without_the_kernel_too(tmp_path, monkeypatch, forked):
    monkeypatch.setattr(defender, "has_kernel", lambda: False)
    chance = random.Random(0)
    for _ in range(8):
        assert certified(random_problem(chance, 2), tmp_path, goal="all").proof.refutations


def test_an_engine_that_loses_a_solution_gets_no_certificate(tmp_path, monkeypatch):
    for family in (QueensFamily, MateFamily):
        monkeypatch.setattr(family, "findings", lambda *_: iter([]))
    for problem in (Queens(5), Mate(MORPHY, 2), Mate(LOYD, 3)):
        with pytest.raises(CheckError, match="the engines disagree"):
            solve(problem, engine="search", proof=tmp_path / "proof")
    assert not list(tmp_path.iterdir())


def test_running_out_of_time_leaves_no_claim_and_no_folder(tmp_path, native):
    def run_out_in_the_certificate(line):
        if line.startswith("certificate"):
            raise TimeoutError

    options = {"proof": tmp_path / "proof", "progress": run_out_in_the_certificate}
    answer = solve(Mate(MIDDLEGAME, 5), goal="all", **options)
    assert (answer.status, answer.complete, answer.proof) == ("unknown", False, None)
    assert "before the certificate" in answer.reason
    assert not list(tmp_path.iterdir())


def test_only_an_earlier_certificate_is_replaced(tmp_path):
    certified(Queens(3), tmp_path)
    certified(Domination(Board(4, 4)), tmp_path)
    assert not (tmp_path / "none.cnf").exists()
    (tmp_path / "notes.cnf").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        solve(Queens(3), proof=tmp_path)
    assert (tmp_path / "notes.cnf").read_text() == "mine"


def test_too_long_a_list_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "MAX_LISTED", 50)
    with pytest.raises(InputError, match="limited to 50"):
        solve(Queens(8), goal="count", proof=tmp_path)


def test_the_commands(run, run_json, tmp_path):
    code, answer = run_json("tour", "4x8", "--closed", "--proof", tmp_path)
    assert (code, answer["evidence"]) == (1, ["proof-checked"])
    code, out, _ = run("verify", tmp_path)
    assert (code, out.splitlines()[1]) == (0, "Verified: there is no solution")
    assert run("verify", tmp_path / "certificate.json", "tour", "4x8", "--closed")[0] == 0
    code, _, err = run("verify", tmp_path, "tour", "4x8")
    assert (code, "belongs to another problem" in err) == (2, True)


def test_a_file_that_arrives_during_the_run_is_kept(tmp_path):
    def leave_a_note(_):
        (tmp_path / "notes").write_text("mine")

    with pytest.raises(InputError, match="holds other files"):
        solve(Queens(4), goal="all", on_solution=leave_a_note, proof=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]
