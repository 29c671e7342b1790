import json

import pytest

from positions import LOYD, MORPHY
from satranj import Composition, InputError, check, read, solve
from satranj.families.chess import composition

HELPMATE = "8/3P4/pn6/k7/p7/8/1p1K4/8"
WITH_A_DUAL = "8/3P4/pn6/k7/p7/8/1p2K3/8"
BOTH = "1.b1=R d8=S 2.Rb5 Sc6#  1.Sc8 dxc8=Q 2.b1=B Qc5#"
COOKED = "7k/8/5K2/8/8/8/8/Q7"


@pytest.mark.parametrize(
    ("fen", "stipulation", "stated", "verdict", "faults"),
    [
        (MORPHY, "#2", {}, "sound", []),
        (MORPHY, "#2", {"solution": "1.Ra6!", "set_play": True}, "sound", []),
        (MORPHY, "#2", {"solution": "1.Ra3/Ra4, Ra5? a6! 1.Ra6"}, "sound", []),
        (MORPHY, "#2", {"solution": "1.Ra6, 1.Ra5?"}, "sound", []),
        (MORPHY, "#1", {}, "unsolvable", ["no solution"]),
        (
            MORPHY,
            "#2",
            {"solution": "1.Ra5!"},
            "cooked",
            ["intended key fails: 1.Ra5? 1...a6!", "cook: 1.Ra6"],
        ),
        (
            MORPHY,
            "#2",
            {"solution": "1.Qa6!"},
            "cooked",
            ["intended key fails: Qa6 is not a legal move", "cook: 1.Ra6"],
        ),
        (
            MORPHY,
            "#2",
            {"intended": 2},
            "unsolvable",
            ["missing solution: 1 solution, and the author states 2"],
        ),
        (HELPMATE, "h#2", {"solution": BOTH, "branching": "2.1.1.1"}, "sound", []),
        (HELPMATE, "h#2", {"solution": "1.b1=R", "intended": 2}, "sound", []),
        (HELPMATE, "h#2", {"solution": "1.b1=R"}, "cooked", ["cook: 1.Nc8 dxc8=Q 2.b1=B Qc5#"]),
        (
            HELPMATE,
            "h#2",
            {"branching": "1.2.1.1"},
            "cooked",
            ["branching: they are 2.1.1.1, and not 1.2.1.1"],
        ),
        (HELPMATE, "h#2", {"intended": 2, "set_play": True}, "unsolvable", ["set play missing"]),
        (
            WITH_A_DUAL,
            "h#2",
            {"solution": BOTH, "intended": 2},
            "cooked",
            ["dual: 1.Nc8 dxc8=Q 2.b1=N Qc5#"],
        ),
        (
            WITH_A_DUAL,
            "h#2",
            {"intended": 2},
            "cooked",
            ["extra solution: 3 solutions, and the author states 2"],
        ),
    ],
)
def test_each_fault_has_an_editors_name(fen, stipulation, stated, verdict, faults):
    answer = solve(Composition(fen, stipulation, **stated))
    assert (answer.verdict, [fault.text for fault in answer.faults]) == (verdict, faults)


def test_a_short_solution_is_a_fault():
    assert "short solution" in [each.kind for each in solve(Composition(MORPHY, "#3")).faults]


def test_a_dual_counts_only_in_the_authors_line():
    def duals(solution):
        answer = solve(Composition("k7/8/2K5/8/8/8/8/6QR", "#2", solution=solution))
        return [fault.text for fault in answer.faults if fault.kind == "dual"]

    assert duals("1.Kb6!") == []
    assert duals("1.Kb6! Kb8 2.Qg8#") == ["dual: 1.Kb6 Kb8 2.Rh8#"]
    assert duals("1.Kb6! Kb8 2.Qg8#/Rh8#") == []


@pytest.mark.parametrize(
    "text",
    [
        "1.Ra6! bxa6 2.b7#",
        "1. Ra1-a6 ! zugzwang.\n 1...b7*a6\n 2.b6-b7 #",
        "1.Ra5? a6!\n1.Ra6! {waiting} 1\u2026bxa6 2.b7#",
        "Try: 1.Ra5 but 1...a6! Key: 1.Ra6 (zz) 1...b:a6 2.b7\u2021",
        "1.Ta6! bxa6 2.b7#",
        "1.\u041b\u04306! bxa6 2.b7#",
        "1.Ra6! B~ 2.Rxa7#, 1...bxa6 2.b7#",
        "Ra6 bxa6 b7",
        ["a1a6 b7a6 b6b7"],
    ],
)
def test_a_solution_as_people_write_it(text):
    assert Composition(MORPHY, "#2", solution=text).solution == ("a1a6 b7a6 b6b7",)


def test_threats_set_play_and_series_are_placed():
    stated = Composition(LOYD, "#3", solution="1...gxh2 2.g4# 1.Rxg3! (2.Rh3+) Bxg3 2.Sf3")
    assert stated.solution == ("0000 g3h2 g2g4", "g7g3 0000 g3h3", "g7g3 f2g3 e1f3")
    series = Composition("7k/8/6K1/8/8/8/8/R7", "ser-h#2", solution="1.Kg8 2.Kh8 Ra8#")
    assert series.solution == ("h8g8 g8h8 a1a8",)


def test_prose_is_refused_as_an_option_and_passed_over_in_a_file(tmp_path):
    with pytest.raises(InputError, match="no move is understood"):
        Composition(MORPHY, "#2", solution="see page 12")
    (path := tmp_path / "a.csv").write_text(f"fen,stipulation,solution\n{MORPHY},#2,see page 12\n")
    assert solve(next(read(path)).problem()).verdict == "sound"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.olv",
            "algebraic: {white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}\n"
            "stipulation: '#2'\nsolution: 1.Ra5!",
        ),
        ("a.epd", f"{MORPHY.split()[0]} w - - bm Ra5; dm 2;"),
        ("a.txt", f"{MORPHY} #2\nSolution: 1.Ra5!"),
        ("a.pgn", f'[FEN "{MORPHY}"]\n[Stipulation "#2"]\n\n1. Ra5! Bc7 2. Rxa7# *'),
        ("a.csv", f"fen,stipulation,key\n{MORPHY},#2,Ra5"),
    ],
)
def test_every_format_states_the_authors_key(name, text, run_json, tmp_path):
    (path := tmp_path / name).write_text(text + "\n")
    code, answer = run_json("solve", path)
    assert (code, answer["verdict"]) == (0, "cooked")
    assert answer["faults"][0] == {
        "kind": "intended key fails",
        "moves": ["a1a5"],
        "refutation": "a7a6",
        "text": "intended key fails: 1.Ra5? 1...a6!",
    }
    (saved := tmp_path / "saved.json").write_text(json.dumps(answer))
    assert next(read(saved)).problem().solution[0].startswith("a1a5")
    assert check(saved)[0].claim


def test_each_twin_has_its_own_solution_and_heading(run, tmp_path):
    (path := tmp_path / "a.olv").write_text(
        "algebraic: {white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}\nstipulation: '#2'\n"
        "twins: {b: Move a1 a2}\nsolution: 'a) 1.Ra6! b) wRa1-->a2 1.Ra5!'\n"
    )
    first, second, *_ = run("solve", path)[1].splitlines()
    assert ("sound" in first, "cooked" in second, "[b) wRa1-->a2]" in second) == (True, True, True)
    assert run("solve", path, "--twin", "b")[1].startswith("b) wRa1-->a2\n")
    assert "there is no entry 'c)'" in run("solve", path, "--twin", "c")[2]


def test_a_certificate_leaves_the_promise_of_set_play_aside(tmp_path):
    problem = Composition(HELPMATE, "h#2", intended=2, set_play=True)
    assert solve(problem, proof=tmp_path).verdict == "unsolvable"
    assert check(tmp_path)[0].claim.startswith("set play aside, it is sound")


@pytest.mark.parametrize(("fen", "stipulation"), [(COOKED, "#3"), (HELPMATE, "h#3")])
def test_a_quick_round_stops_at_the_first_cook(fen, stipulation, run_json, engine):
    code, answer = run_json("solve", fen, stipulation, "--first-cook", "--engine", engine)
    assert (code, answer["complete"], answer["reason"]) == (
        0,
        False,
        "it stopped at the first cook",
    )
    assert answer["verdict"] in ("cooked", "short")
    assert answer["count"] <= 2


@pytest.mark.usefixtures("native")
def test_a_quick_round_does_not_judge_solutions_that_are_surely_intended(monkeypatch):
    judged, honest = [], composition.verdict_on
    monkeypatch.setattr(composition, "verdict_on", lambda *a: judged.append(a) or honest(*a))
    problem = Composition("7k/8/5K2/8/8/8/8/1Q6", "h#1.5", intended=2, first_cook=True)
    answer = solve(problem)
    assert (answer.verdict, answer.count) == ("cooked", 3)
    # At the cook, and for the answer.
    assert len(judged) == 2


def test_a_quick_round_still_proves_a_problem_sound(run_json):
    assert run_json("solve", MORPHY, "#2", "--first-cook", "--cross-check")[1]["verdict"] == "sound"
    assert run_json("solve", COOKED, "#2", "--first-cook", "--cross-check")[0] == 0


def test_the_compact_solution(run):
    out = run("solve", MORPHY, "#2", "--compact")[1]
    assert (
        "1.Ra5? a6!; 1.Rxa7+? Bxa7!; "
        "1.Ra6! zz 1...bxa6 2.b7#, 1...Bc7/Bd6/Be5/Bf4/Bg3/Bh2 2.Rxa7#\n" in out
    )


@pytest.mark.parametrize("name", ["a.olv", "a.jsonl"])
def test_the_authors_solution_is_converted_with_the_problem(run, run_json, tmp_path, name):
    (source := tmp_path / "a.txt").write_text(f"{MORPHY} #2\n1.Ra5!\n")
    assert "no place" not in run("convert", source, tmp_path / name)[2]
    faults = run_json("solve", tmp_path / name)[1]["faults"]
    assert [each["kind"] for each in faults] == ["intended key fails", "cook"]


def test_a_short_solution_is_not_named_again_as_a_cook():
    faults = solve(Composition("7k/8/6K1/8/8/8/8/R7", "#2")).faults
    assert [each.kind for each in faults if each.moves == ("a1a8",)] == ["short solution"]
