"""Saved answers, and people's own tours and placements."""

import json

import pytest

from positions import LOYD, MORPHY, ROOK_ENDING

TOUR = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2"
GRID = " 3  6 11  8\n12  9  2  5\n 1  4  7 10\n"
MIXED = json.dumps(
    {"problem": {"family": "dominate", "board": "3"}, "solutions": [["b2"], ["a1", "b1", "c1"]]}
)
QUEENS = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n"


@pytest.fixture
def verify(run, tmp_path):
    def verify(text, *problem):
        (path := tmp_path / "saved").write_text(text, "utf-8")
        code, out, err = run("verify", path, *problem)
        return code, out + err

    return verify


@pytest.mark.parametrize(
    ("command", "claim"),
    [
        (["queens", 6, "--all"], "4 solutions; no other is ruled out"),
        (["dominate", 8], "1 solution, with 5 queens; no better one is ruled out"),
        (["tour", 6, "--closed", "--holes", "a1,a2"], "Verified: 1 solution"),
        (["parameters", "3..4"], "domination at most 2, "),
        (["moves", MORPHY], "16 legal moves; no other is ruled out"),
        (["mate", LOYD, 3, "--all"], "1.Rxg3 mates in 3 against every defence; no other key"),
        (["mate", MORPHY, 2, "--threat", 1, "--after", "Ra6"], "1.Ra6 mates in 2"),
    ],
)
def test_a_saved_answer_establishes_only_its_solutions(run, verify, command, claim):
    saved = run(*command, "--json")[1]
    code, said = verify(saved)
    assert (code, claim in said) == (0, True)
    for line in verify(saved, "--json")[1].splitlines():
        established = json.loads(line)
        assert (established["evidence"], established["complete"]) == (["witness-checked"], False)
        assert "value" not in established


@pytest.mark.parametrize("command", [["queens", 3], ["queens", 8, "--count"]])
def test_an_answer_with_no_solutions_is_not_verified(run, verify, command):
    code, said = verify(run(*command, "--json")[1])
    assert (code, "Verified" in said) == (3, False)


def test_a_strategy_cut_short_is_not_verified(verify):
    node = {"move": "a1a6", "line": ["b7a6", "b6b7"]}
    problem = {"family": "mate", "position": MORPHY, "n": 2}
    code, said = verify(json.dumps({"problem": problem, "strategies": [[node]]}))
    assert (code, "cut short" in said) == (3, True)


@pytest.mark.parametrize(
    ("problem", "verdict"),
    [
        ([MORPHY, "#2"], "sound"),
        ([MORPHY, "#2", "--intended", 2], "unsolvable"),
        ([MORPHY, "#2", "--flights", 0], "unknown"),
        ([MORPHY, "#1"], "unsolvable"),
        ([MORPHY, "#3"], "short"),
        (["k7/8/1K6/8/8/8/8/6RR", "#1"], "cooked"),
        (["k7/8/1K6/8/8/8/8/7R", "h#1"], "sound"),
        (["k7/8/1K6/8/8/8/8/6RR", "h#1"], "cooked"),
        (["k7/8/1K6/8/8/8/8/7R", "h#2"], "short"),
        (["k7/8/1K6/8/8/8/8/7R b", "#-1"], "sound"),
    ],
)
def test_only_the_verdict_that_fits_the_solutions_passes(
    run_json, verify, forked, problem, verdict
):
    saved = run_json("solve", *problem)[1]
    assert saved["verdict"] == verdict
    for claimed in ("sound", "cooked", "short", "unsolvable", "unknown"):
        for left_out in ({}, {"strategies": None}) if saved.get("keys") else [{}]:
            code, said = verify(json.dumps(saved | left_out | {"verdict": claimed}))
            assert (code == 4, "bear out" in said) == (claimed != verdict,) * 2, claimed


def test_a_verdict_written_by_hand_is_of_a_whole_list(run_json, verify):
    saved = run_json("solve", MORPHY, "#2")[1]
    own = {name: saved[name] for name in ("problem", "strategies")}
    codes = [verify(json.dumps(own | {"verdict": v}))[0] for v in ("sound", "unknown", "cooked")]
    assert codes == [0, 0, 4]


@pytest.mark.parametrize(
    "change",
    [
        {"status": "impossible"},
        {"status": "impossible", "strategies": None},
        {"refutation": "a7a6"},
    ],
)
def test_a_mate_with_a_key_is_not_refuted(run_json, verify, change):
    saved = run_json("mate", MORPHY, 2, "--after", "Ra6")[1]
    assert verify(json.dumps(saved | change))[0] == 4


def test_the_first_fault_is_named(run, verify):
    good = run("queens", 4, "--all", "--json")[1]
    code, said = verify(good + good.replace('"b1"', '"b2"'))
    assert (code, said) == (4, "satranj: answer 2: solution 2: b2 attacks d2\n")


@pytest.mark.parametrize(
    ("text", "problem", "statement"),
    [
        (TOUR, [], "Open knight's tour of 4x3"),
        (TOUR.upper().replace(" ", "-"), ["tour", "4x3"], "Open knight's tour of 4x3"),
        ("".join(f"{n}. N{at}\r\n" for n, at in enumerate(TOUR.split(), 1)), [], "tour of 4x3"),
        (GRID, [], "Open knight's tour of 4x3"),
        ("2,5,10,7\n11,8,1,4\n0,3,6,9\n", ["tour", "4x3", "--start", "a1"], "from a1"),
        ("7 2 5\n4 # 8\n1 6 3", [], "Closed knight's tour of 3x3 with 1 hole"),
        ("a1 b3 c1 a2 c3 b1 a3 c2 a1", ["tour", 3, "--closed", "--holes", "b2"], "Closed"),
        (QUEENS, [], "4 non-attacking queens"),
        (QUEENS.replace(" ", ""), [], "4 non-attacking queens"),
        ("+-+-+\n|0|1|\n+-+-+\n|0|0|\n+-+-+", ["dominate", 2, "--piece", "king"], "fewest kings"),
        ("Qa2, Qb4, Qc1, Qd3.", [], "4 non-attacking queens"),
        ('["b2"]', ["dominate", 3], "with 1 queen; no better"),
        ('{"problem": {"family": "queens", "n": 1},\n"solutions": [["a1"]]}', [], "1 solution"),
    ],
)
def test_ones_own_solution(verify, text, problem, statement):
    code, said = verify(text, *problem)
    assert (code, statement in said) == (0, True), said


@pytest.mark.parametrize(
    "command", [["queens", 12], ["tour", 10], ["unattacked", 5, "--pieces", 5]]
)
def test_the_printed_diagram_reads_back(run, verify, command):
    assert verify(run(*command)[1], *command)[0] == 0


@pytest.mark.parametrize(
    ("text", "problem", "code", "fault"),
    [
        (TOUR.replace("b1 d2", "d2 b1"), [], 4, "a3-d2 is not a knight's move"),
        (TOUR, ["tour", "4x3", "--closed"], 4, "a2-a1 is not a knight's move"),
        (TOUR[:-3], [], 4, "11 squares are used, not 12"),
        (GRID.replace("12", "13"), [], 4, "no square has step 12"),
        (GRID.replace("12", "11"), [], 4, "step 11 is on a2 and c3"),
        (GRID, ["tour", "3x4"], 4, "the board is 4x3, not 3x4"),
        ("a1 b3 c2 d4", [], 4, "b3 attacks c2"),
        ("a1", ["dominate", 3], 4, "no piece covers b3"),
        (MIXED, [], 4, "solution 2: it scores 3, not 1"),
        ("b2", [], 2, "name the problem"),
        ("", [], 2, "it is empty"),
        ("1 2 3\n4 5\n", [], 2, "row 2 has 2 entries"),
        ("Q?\n..", [], 2, "'?' on b2"),
        ("a1", ["mate", ROOK_ENDING, 9], 2, "only a tour or a placement"),
        ('{"problem": ', [], 2, "broken JSON"),
        ('{"format": 2}', [], 2, "this release reads 1"),
        ('{"problem": {"family": "queens"}}', [], 2, "incomplete"),
    ],
)
def test_a_fault_in_ones_own_solution(verify, text, problem, code, fault):
    found, said = verify(text, *problem)
    assert (found, fault in said, said.count("\n")) == (code, True, 1), said


def test_a_circular_strategy_is_refused(verify):
    problem = {"family": "mate", "position": MORPHY, "n": 2}
    nodes = [{"move": "a1a6", "replies": {"b7a6": 0}}]
    code, said = verify(json.dumps({"problem": problem, "strategies": [nodes]}))
    assert (code, "circle" in said) == (2, True)
