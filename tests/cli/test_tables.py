import csv
import json
import math
import subprocess
import sys

import pytest

from satranj.run import solving


def rows(out):
    return [line.split("(")[0].split() for line in out.splitlines()[2:]]


def test_a_range_of_square_boards(run):
    code, out, _ = run("dominate", "3..6", "--count")
    assert out.startswith("Cover 3x3 with the fewest queens, and so on up to 6x6\n\n")
    assert (code, rows(out)) == (
        0,
        [
            ["board", "minimum", "count"],
            ["3x3", "1", "1"],
            ["4x4", "2", "12"],
            ["5x5", "3", "186"],
            ["6x6", "3", "4"],
        ],
    )


@pytest.mark.parametrize(
    "sizes", ["3x4..3x7", "3X4 .. 3x7", "3x4-3x7", "3x4...3x7", "3\u00d74\u20133\u00d77"]
)
def test_one_side_grows_and_a_row_with_no_solution_is_no_failure(run, sizes):
    code, out, _ = run("tour", sizes)
    assert (code, rows(out)[1:]) == (
        0,
        [["3x4", "yes"], ["3x5", "no"], ["3x6", "no"], ["3x7", "yes"]],
    )


def test_json_lines_are_the_answers_of_each_size(run):
    answers = list(map(json.loads, run("queens", "4..6", "--count", "--json")[1].splitlines()))
    assert [(each["problem"]["n"], each["count"]) for each in answers] == [(4, 2), (5, 10), (6, 4)]


def test_csv(run):
    out = run("independent", "2x2..3x3", "--piece", "king", "--pieces", "any", "--count", "--csv")[
        1
    ]
    table = [
        (row["files"], row["count"], row["by_size"]) for row in csv.DictReader(out.splitlines())
    ]
    assert table == [("2", "5", "0:1 1:4"), ("3", "35", "0:1 1:9 2:16 3:8 4:1")]
    (row,) = csv.DictReader(run("parameters", 3, "--piece", "knight", "--csv")[1].splitlines())
    assert (row["domination"], row["total_domination"]) == ("4", "none")


@pytest.mark.parametrize(
    ("command", "terms"),
    [
        ("independent 1..4 --piece knight --pieces n --count", ["1 1", "2 6", "3 36", "4 412"]),
        ("tour 3x9..3x12 --closed --count", ["9 0", "10 16", "11 0", "12 176"]),
        ("tour 10x3..11x3 --closed --count", ["10 16", "11 0"]),
        ("dominate 3..4 --piece knight --total", ["3 0", "4 6"]),
    ],
)
def test_a_b_file(run, command, terms):
    title, *lines = run(*command.split(), "--bfile")[1].splitlines()
    assert (title[:2], lines) == ("# ", terms)


@pytest.fixture
def second_row_runs_out(monkeypatch):
    deadlines = iter([math.inf, 0, math.inf])
    monkeypatch.setattr(solving, "deadline_after", lambda _: next(deadlines))


@pytest.mark.usefixtures("second_row_runs_out")
def test_a_row_that_runs_out_is_marked_and_the_rest_go_on(run):
    code, out, _ = run("queens", "4..6", "--count", "--time-limit", 0.001)
    assert code == 3
    assert [" ".join(row) for row in rows(out)[1:]] == [
        "4x4 2",
        "5x5 unknown the time limit ran out",
        "6x6 4",
    ]


@pytest.mark.usefixtures("second_row_runs_out")
def test_a_b_file_has_no_gap(run):
    lines = run("queens", "4..6", "--count", "--bfile")[1].splitlines()[1:]
    assert lines == ["4 2", "# 5 unknown: the time limit ran out", "# 6 4"]


def test_rows_are_printed_as_they_finish():
    command = [sys.executable, "-m", "satranj", "queens", "4..40", "--count", "--bfile"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        lines = [process.stdout.readline() for _ in range(3)]
        process.terminate()
    assert lines[1:] == ["4 2\n", "5 10\n"]


def test_a_row_past_a_limit_is_marked(run):
    code, out, _ = run("independent", "1x4096..1x4097", "--piece", "king", "--count")
    assert (code, "2,049" in out, "limited to 4,096 squares" in out) == (3, True, True)


def test_a_journal_keeps_the_finished_rows(run, tmp_path, native):
    command = "tour", "5x8..5x10", "--closed", "--count", "--json", "--resume", tmp_path / "j"
    run(*command)
    answers = list(map(json.loads, run(*command)[1].splitlines()))
    assert [each["count"] for each in answers] == [44_202, 0, 13_311_268]
    assert answers[2]["effort"]["resumed"] == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("dominate 9..4", "small to large"),
        ("tour 3x4..5x9", "both grow alike"),
        ("tour 1x1..1x20000", "10,000 sizes"),
        ("tour 5..6 --all", "one board"),
        ("tour 5..6 --svg -", "one board"),
        ("tour 5..6 --json --csv", "cannot share"),
        ("tour 5..6 --dimacs -", "one board"),
        ("tour 5..6 --engine mip", "mip engine"),
        ("queens 3x4..3x9", "side of a square"),
        ("independent 3x4..3x5 --pieces n", "square board"),
        ("independent 4 --pieces some", "whole number, any or n"),
        ("parameters 3..4 --bfile", "one number"),
    ],
)
def test_bad_ranges(run, command, message):
    code, out, err = run(*command.split())
    assert (code, out, message in err) == (2, "", True)
