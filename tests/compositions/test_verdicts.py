"""What an editor sees."""

import subprocess

import pytest

from positions import LOYD, MIDDLEGAME, MORPHY
from satranj import CheckError, Composition, DisagreementError, check, decode, export, solve
from satranj.families.chess import line_play
from satranj.play import tree
from satranj.search.chess.help import HelpSearch

UNDERPROMOTION = "8/k1P5/2K5/8/8/8/8/8"
SIX_WAYS = "r7/r7/R2Pk1PP/3Np1p1/KP1p2P1/1Q6/2b1p3/3q4"
ONE_WAY = "5kq1/6b1/1Q3R2/8/3K4/8/8/8"
SELFMATE = "8/8/8/2p5/8/kpR5/p7/K7"
COOKED = "k7/8/2K5/8/8/8/8/6RR"


@pytest.mark.parametrize(
    ("position", "stipulation", "options", "verdict", "status"),
    [
        (MORPHY, "#2", {}, "sound", "solved"),
        (MORPHY, "#3", {}, "short", "solved"),
        (MORPHY, "#1", {}, "unsolvable", "impossible"),
        (COOKED, "#2", {}, "cooked", "solved"),
        (MORPHY, "#2", {"flights": 0}, "unknown", "solved"),
        (MORPHY, "#2", {"threat": 1}, "unknown", "unknown"),
        (COOKED, "#2", {"flights": 3}, "cooked", "solved"),
        (UNDERPROMOTION, "=1", {}, "sound", "solved"),
        (SELFMATE, "s#1", {}, "sound", "solved"),
        (SELFMATE, "s#2", {}, "short", "solved"),
        (SELFMATE, "s=1", {}, "unsolvable", "impossible"),
        (ONE_WAY, "h#1", {}, "sound", "solved"),
        (ONE_WAY, "h=1", {}, "unsolvable", "impossible"),
        ("k7/8/1K6/8/8/8/8/7R", "h#1.5", {}, "short", "solved"),
    ],
)
def test_a_verdict(engine, position, stipulation, options, verdict, status):
    answer = solve(Composition(position, stipulation, **options), engine=engine)
    assert (answer.verdict, answer.status) == (verdict, status)
    assert answer.evidence == ("witness-checked",) * (status == "solved")


@pytest.mark.parametrize(("intended", "verdict"), [(1, "cooked"), (6, "sound"), (7, "unsolvable")])
def test_intended_solutions(intended, verdict):
    answer = solve(Composition(SIX_WAYS, "h#2", intended=intended), threads=2)
    assert (answer.verdict, answer.count, len(answer.solutions)) == (verdict, 6, 6)


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ([ONE_WAY, "h#1"], ["Assumed: Black to move", "Solution\n  1.Qf7 Qd8#\n\n"]),
        (["1BKR2B1/P1p5/8/3PP3/4n3/1rr5/5k2/8", "h#3"], ["3.c5 dxc6#"]),
        (["8/2p2n2/2qk1K2/2p5/3p4/4P3/3R4/8", "H#1,5"], ["1...exd4 2.Ne5 dxe5#"]),
        ([UNDERPROMOTION, "#2"], ["1.c8=R! zugzwang\n    1...Ka6 2.Ra8#"]),
        ([UNDERPROMOTION, "#2", "--stalemates"], ["1.c8=Q? stalemate"]),
        ([LOYD, "#3"], ["1.Nd3? threat: 2.Nf4+ but 1...Be3!", "Verdict: sound, 1 key, no duals"]),
        ([LOYD, "#3", "--all-defences"], ["1...Bxe1 2.Rh3+ Bh4 3.g4# (no parry)"]),
        ([LOYD, "#3", "--letters", "S", "--notation", "long"], ["1...Bf2xg3 2.Se1-f3 zugzwang"]),
        ([LOYD, "#3", "--letters", "german"], ["1.Txg3! threat: 2.Th3+ Lh4 3.g4#"]),
        ([LOYD, "#3", "--letters", "figurines"], ["1.\N{WHITE CHESS ROOK}xg3!"]),
        ([MORPHY, "#2", "--flights", 0], ["(no castling; no en passant; restricted to flights 0)"]),
        ([MIDDLEGAME, "#1"], ["Verdict: unsolvable (castling rights KQkq; no en passant)"]),
        ([SELFMATE, "s#2"], ["Set play\n  1...c4 2.Rxc4 b2#", "Verdict: short, solved in 1"]),
        (["8/8/8/2p3p1/2R3P1/kp6/p7/K7", "s#2"], ["Set play\n  1...b2#\n"]),
        (["8/8/8/8/8/2K5/4R3/1k6", "#4"], ["(dual)"]),
    ],
)
def test_the_text(run, arguments, lines):
    out = run("solve", *arguments)[1]
    assert [line for line in lines if line not in out] == [], out
    assert out.splitlines()[-1].startswith("Verdict: ")


def test_the_tree_in_json(run_json):
    _, answer = run_json("solve", LOYD, "#3")
    (key,) = answer["play"]["keys"]
    assert (key["move"], [threat["move"] for threat in key["threats"]]) == ("g7g3", ["g3h3"])
    assert [variation["move"] for variation in key["variations"]] == ["f2g3"]
    refutations = {each["move"]: each["refutation"] for each in answer["play"]["tries"]}
    assert refutations == {"e1d3": "f2e3", "e1f3": "f2e1", "g7g5": "h6g5", "h2g3": "f2e1"}


def variations_of(attack):
    yield from attack.variations
    for child in (*attack.threats, *(c for v in attack.variations for c in v.continuations)):
        yield from variations_of(child)


def test_duals_are_counted_where_they_are_labelled():
    position = "8/8/8/8/8/2K5/4R3/1k6 w - -"
    counts = []
    for full_length in (False, True):
        answer = solve(Composition(position, "#4", full_length=full_length))
        labelled = [v for key in answer.play.keys for v in variations_of(key) if v.dual]
        assert answer.duals == len(labelled)
        assert all(len(variation.continuations) > 1 for variation in labelled)
        counts.append(answer.duals)
    assert counts[0] > counts[1] > 0


def test_a_large_tree_is_folded_and_says_so(run, monkeypatch):
    monkeypatch.setattr(tree, "MAX_ATTACKS", 30)
    out = run("solve", "8/8/8/8/8/2K5/4R3/1k6", "#4")[1]
    assert " etc." in out
    assert "at least" in out.splitlines()[-1]


@pytest.mark.parametrize(
    ("position", "stipulation", "line", "said"),
    [
        (LOYD, "#3", "1.Rxg3 Bxg3 2.Sf3 Be1 3.g4#", "The line holds"),
        (LOYD, "#3", "1.Sf3 Bg1", "breaks at 1.Nf3: 1...Be1! refutes it"),
        (LOYD, "#3", "1.Rxg3 Bxg3 2.hxg3", "breaks at 2.hxg3: that does not lead to mate"),
        (LOYD, "#3", "1.Rxg3 Bxg3 2.Sf3 Be1 3.g3", "breaks at 3.g3: that does not lead"),
        (COOKED, "#2", "1.Rg7", "is a second continuation"),
        ("k7/8/1K6/8/8/8/8/7R", "#2", "1.Rh7", "1.Rh8# is a shorter continuation"),
        (SELFMATE, "s#1", "1.Rc4 b2#", "The line holds"),
        (UNDERPROMOTION, "=1", "1.c8=Q=", "The line holds"),
        (ONE_WAY, "h#1", "1.Qf7 Qd8#", "The line holds"),
        (ONE_WAY, "h#1", "1.Qf7 Qb8#", "breaks at 1...Qb8+: that does not lead"),
        (SIX_WAYS, "h#2", "1.Qh1 Qxc2 2.Qxd5 Qf5#", "is a second continuation"),
    ],
)
def test_the_authors_line(run, position, stipulation, line, said):
    assert said in run("solve", position, stipulation, "--line", line)[1]


@pytest.mark.parametrize("stipulation", ["#9", "s#9", "h#6"])
def test_a_time_limit_is_never_a_clean_verdict(stipulation):
    answer = solve(
        Composition("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R", stipulation), time_limit=0.3
    )
    assert (answer.status, answer.complete) == ("unknown", False)
    assert answer.verdict not in ("sound", "unsolvable")


def test_too_many_solutions_still_cook(monkeypatch):
    monkeypatch.setattr(line_play, "MAX_SOLUTIONS", 3)
    answer = solve(Composition(SIX_WAYS, "h#2"))
    assert (answer.status, answer.verdict, answer.complete) == ("unknown", "cooked", False)


def test_a_lost_or_false_solution_is_caught(monkeypatch, tmp_path):
    problem = Composition(ONE_WAY, "h#1")
    monkeypatch.setattr(HelpSearch, "solutions", lambda *_, **__: iter([]))
    with pytest.raises(DisagreementError):
        solve(problem, engine="search", cross_check=True)
    with pytest.raises(CheckError, match="sat finds a solution"):
        solve(problem, engine="search", proof=tmp_path)
    monkeypatch.setattr(HelpSearch, "solutions", lambda *_, **__: iter([("g8f7", "b6b8")]))
    with pytest.raises(CheckError, match="does not end in mate"):
        solve(problem, engine="search")


GENRES = [
    (MORPHY, "#2", True),
    (UNDERPROMOTION, "=1", True),
    (UNDERPROMOTION, "=2", True),
    (LOYD, "=2", False),
    (SELFMATE, "s#1", True),
    ("8/8/8/8/1p6/k7/p1Q5/K7", "s#2", True),
    ("8/8/8/8/1p4Q1/k7/p7/K7", "s=2", True),
    (SELFMATE, "s=1", False),
    (SIX_WAYS, "h#2", True),
    (ONE_WAY, "h=1", False),
]


@pytest.mark.parametrize(("position", "stipulation", "is_solvable"), GENRES)
def test_every_genre_is_cross_checked_and_exported(
    cadical, tmp_path, position, stipulation, is_solvable
):
    problem, status = Composition(position, stipulation), "solved" if is_solvable else "impossible"
    answer = solve(problem, cross_check=True)
    assert (answer.status, answer.evidence[-1]) == (status, "cross-checked")
    export(problem, formula := tmp_path / "problem.cnf")
    output = tmp_path / "output"
    output.write_bytes(subprocess.run([cadical, formula], capture_output=True).stdout)
    assert decode(formula, output).status == status


@pytest.mark.parametrize(
    ("position", "stipulation", "claim"),
    [
        (SIX_WAYS, "h#2", "it is cooked: exactly 6 solutions of full length, and 0 shorter"),
        (ONE_WAY, "h=1", "it is unsolvable"),
        ("k7/8/1K6/8/8/8/8/7R", "h#1.5", "it is short"),
        (LOYD, "#3", "it is sound: 1.Rxg3 mates in 3"),
    ],
)
def test_a_verdict_is_certified(tmp_path, position, stipulation, claim):
    solve(Composition(position, stipulation), proof=tmp_path)
    (verified,) = check(tmp_path)
    assert verified.claim.startswith(claim)
    manifest = tmp_path / "certificate.json"
    other = "cooked" if verified.verdict == "sound" else "sound"
    manifest.write_text(manifest.read_text().replace(verified.verdict, other))
    with pytest.raises(CheckError, match="verdict"):
        check(tmp_path)


@pytest.mark.parametrize(("position", "stipulation"), [(SIX_WAYS, "h#2"), (SELFMATE, "s#2")])
def test_a_saved_answer_is_checked(run, run_json, tmp_path, position, stipulation):
    (saved := tmp_path / "answer.json").write_text(run("solve", position, stipulation, "--json")[1])
    code, established = run_json("verify", saved)
    assert (code, "verdict" in established) == (0, False)
