"""A certificate in cubes verifies, but only if they cover everything."""

import json

import pytest

from satranj import Board, Composition, Domination, Queens, Tour, check, solve


@pytest.fixture(autouse=True)
def _split_little(monkeypatch):
    """Each cube is a file to write and check."""
    monkeypatch.setattr("splitting.ODDS", (1,))


@pytest.mark.parametrize(
    ("problem", "goal"),
    [
        (Domination(Board(6, 5)), "count"),
        (Queens(6), "all"),
        (Tour(Board(4, 6), closed=True), "one"),
        (Composition("5kq1/6b1/1Q3R2/8/3K4/8/8/8", "h#1"), "all"),
    ],
)
def test_a_split_run_verifies(fickle, monkeypatch, tmp_path, problem, goal):
    monkeypatch.setattr("splitting.ODDS", (1, 1) if isinstance(problem, Domination) else (1,))
    options = {"goal": goal, "proof": tmp_path / "proof", "resume": tmp_path / "journal"}
    # The second is written from the journal, and replaces the first.
    first, second = solve(problem, **options), solve(problem, **options)
    (verified,) = check(tmp_path / "proof")
    assert first.proof.refutations == second.proof.refutations == verified.proof.refutations > 16
    assert verified.claim == first.claim


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda cubes: cubes["none"].pop(), "none.cnf is not the formula"),
        (lambda cubes: cubes["none"][3].pop(), "none.cube-4.cnf is not the formula"),
        (lambda cubes: cubes["none"][0].append(10**6), "no variable of its formula"),
        (lambda cubes: cubes["none"][0].append(0), "no variable of its formula"),
        (lambda cubes: cubes["none"].append("../x"), "a cube"),
        (lambda cubes: cubes["none"].append([]), "is missing"),
        (lambda cubes: cubes.update(other=[[2]]), "no use for"),
    ],
)
@pytest.mark.thorough
def test_edited_cubes(run, proof, change, fault):
    manifest = json.loads((proof / "certificate.json").read_text())
    change(manifest["cubes"])
    (proof / "certificate.json").write_text(json.dumps(manifest))
    code, _, err = run("verify", proof)
    assert (code, fault in err) == (4, True), err


@pytest.fixture
def proof(fickle, tmp_path):
    solve(Domination(Board(8, 8), 4), proof=tmp_path / "proof", resume=tmp_path / "journal")
    return tmp_path / "proof"


@pytest.mark.parametrize("threads", [1, 2])
def test_every_cube_is_checked(run, proof, threads):
    longest = max(proof.glob("*.cube-*.lrat"), key=lambda file: file.stat().st_size)
    longest.write_text("999999 0 1 0\n")
    assert f"rejects {longest.name}" in run("verify", proof, "--threads", threads)[2]


def test_cubes_that_leave_a_gap(run, proof):
    """Every file is as it should be for the cubes that remain, so only the cover can fail."""
    manifest = json.loads((proof / "certificate.json").read_text())
    cubes = manifest["cubes"]["none"]
    header, size, *clauses = (proof / "none.cnf").read_text().splitlines()
    dropped = len(cubes) - 1
    del cubes[1:], clauses[-dropped:]
    size = f"{size.rpartition(' ')[0]} {len(clauses)}"
    (proof / "none.cnf").write_text("\n".join((header, size, *clauses, "")))
    (proof / "certificate.json").write_text(json.dumps(manifest))
    code, _, err = run("verify", proof)
    assert (code, "rejects none.lrat" in err) == (4, True), err
