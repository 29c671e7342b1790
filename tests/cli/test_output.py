import os
import re
import subprocess
import sys
from contextlib import closing, redirect_stdout, suppress

import pytest

from positions import LOYD, MORPHY


def test_a_placement_is_a_diagram(run):
    code, out, _ = run("queens", 4, "--place", "a2")
    assert code == 0
    assert "4  . Q . .\n3  . . . Q\n2  Q . . .\n1  . . Q .\n   a b c d\na2 b4 c1 d3" in out


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("tour 5x6 --closed --count", "agrees that a solution exists"),
        ("independent 4 --piece rook --count", "agrees on the optimum"),
        ("queens 3 --count", "agrees"),
    ],
)
def test_a_closed_form_is_not_said_to_confirm_a_count(run, command, ending):
    assert run(*command.split(), "--cross-check")[1].endswith(f"the closed form {ending}\n")


@pytest.mark.parametrize(
    ("command", "warns"),
    [
        ("dominate 4 --piece knight --engine mip", True),
        ("tour 3x4 --count --engine recount", True),
        ("tour 3x4 --count --engine sat", False),
    ],
)
def test_an_engine_that_keeps_no_journal_says_so(run, tmp_path, command, warns):
    code, _, err = run(*command.split(), "--resume", tmp_path / "journal")
    assert (code, "keeps nothing in a journal" in err) == (0, warns)


def test_help_lists_only_the_engines_that_apply(run, capsys):
    with pytest.raises(SystemExit):
        run("solve", "--help")
    assert "--engine {auto,sat,cpsat,search}" in capsys.readouterr().out


def test_a_tour_is_numbered_around_its_holes(run, tmp_path):
    (ring := tmp_path / "ring.txt").write_text("...\n.#.\n...\n")
    assert "3  7 2 5\n2  4 # 8\n1  1 6 3\n" in run("tour", ring, "--closed")[1]


def test_a_mate_shows_its_variations_and_assumptions(run):
    _, out, _ = run("mate", LOYD.split()[0], 3)
    assert "Assumed: White to move, no castling, no en passant" in out
    assert "1.Rxg3!" in out
    assert "\n  1...Bxe1 2.Rh3+ Bh4 3.g4#\n" in out


def test_a_long_solution_is_folded(run, monkeypatch):
    monkeypatch.setattr("satranj.render.variations._MAX_LINES", 2)
    _, out, _ = run("mate", LOYD, 3)
    assert re.search(r"1...Bxg3 2.Nf3 B\w+ 3.g4# \(folded\)", out)
    assert "folded" not in run("mate", LOYD, 3, "--unfold")[1]


def test_json_of_a_count(run_json):
    code, answer = run_json("queens", 6, "--count", "--cross-check")
    assert code == 0
    assert answer.pop("seconds") >= 0
    assert answer.pop("cross_check")["engine"] == "search"
    assert answer == {
        "format": 1,
        "problem": {"family": "queens", "n": 6, "count": True},
        "status": "solved",
        "engine": "sat",
        "solver": "minicard",
        "evidence": ["witness-checked", "cross-checked"],
        "complete": True,
        "count": 4,
    }


def test_json_of_a_mate_holds_the_whole_strategy(run_json):
    _, answer = run_json("mate", MORPHY, 2, "--flights", 0)
    assert (answer["keys"], answer["restrictions"]) == (["a1a6"], {"flights": 0})
    (nodes,) = answer["strategies"]
    assert nodes[nodes[0]["replies"]["b7a6"]] == {"move": "b6b7", "replies": {}}


@pytest.mark.parametrize(
    ("arguments", "code", "status"),
    [
        (["queens", 3], 1, "impossible"),
        (["tour", 5, "--closed"], 1, "impossible"),
        (["mate", MORPHY, 2, "--threat", 1], 3, "unknown"),
        (["queens", 30, "--count", "--time-limit", 0.1], 3, "unknown"),
        (["dominate", 4, "--distinct"], 0, "solved"),
        (["queens", 4, "--dimacs", os.devnull], 0, "exported"),
    ],
)
def test_exit_codes_follow_the_status(run, run_json, arguments, code, status):
    exit_code, answer = run_json(*arguments)
    assert (exit_code, answer["status"], run(*arguments)[0]) == (code, status, code)


@pytest.mark.parametrize("arguments", [["--help"], ["mate", MORPHY, "2", "--engine", "search"]])
def test_quick_commands_never_import_or_tools(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "satranj", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "satranj.cli" in imports
    assert "ortools" not in imports


@pytest.mark.parametrize("arguments", ["queens 8", "dominate 5 --json", "tour 6", "parameters 3"])
def test_board_commands_never_import_python_chess(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "satranj", *arguments.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.split()[-1] for line in imports.splitlines()}
    assert ("pysat.solvers" in modules, "chess" in modules) == (True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_long_work_shows_progress_on_a_terminal_only():
    command = [sys.executable, "-m", "satranj", "queens", "30", "--count"]
    assert subprocess.run([*command, "--time-limit", "1"], capture_output=True).stderr == b""
    screen, terminal = os.openpty()
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        while b"search" not in shown:
            shown += os.read(screen, 4096)
        assert process.poll() is None
        process.kill()
    os.close(screen)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("rest", "code"), [("0 2>/dev/full", 2), ("4 2>&-", 0), ("4 >&-", 0), ("4 >/dev/full", 4)]
)
def test_a_broken_stream_never_reads_as_impossible(rest, code):
    command = f"'{sys.executable}' -m satranj queens {rest}"
    assert subprocess.run(command, shell=True, capture_output=True).returncode == code


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [
        ["queens", 30],
        ["queens", 10, "--all", "--json", "--engine", "search"],
        ["queens", 6, "--all", "--html", "page"],
        ["queens", 20, "--dimacs", "-"],
        ["solve", "club.epd", "-o", "club.pgn"],
        ["convert", "club.epd", "-", "--to", "pgn"],
        ["--help"],
    ],
)
def test_a_full_disk_under_standard_output_is_named(run, forked, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.epd").write_text(f"{MORPHY} #2\n" * 2)
    full = open("/dev/full", "w")  # noqa: SIM115, PTH123 (closing it fails too)
    with suppress(OSError), closing(full), redirect_stdout(full):
        code, _, err = run(*arguments)
    assert (code, err) == (4, "satranj: cannot write standard output: No space left on device\n")


def test_mate_reads_and_writes_the_letters_that_solve_does(run):
    german = "--letters", "german", "--notation", "long"
    assert "1.Ta1-a6!\n  1...b7xa6 2.b6-b7#\n" in run("mate", MORPHY, "#2", *german)[1]
    assert "Refutation: 1...a7-a6!" in run("mate", MORPHY, 2, "--after", "Ta5", *german)[1]


def test_a_size_and_a_piece_are_written_alike_everywhere(run_json):
    assert run_json("queens", "6x6", "--count")[1]["count"] == 4
    assert run_json("tour", 4, "--piece", "wazir", "--closed", "--count")[1]["count"] == 6


@pytest.mark.parametrize(
    ("command", "first", "last"),
    [
        (["dominate", 4], ["--piece", "rook"], ["--piece", "king"]),
        (["tour", 4], ["--piece", "knight"], ["--leaper", "0,1"]),
        (["dominate", 4], ["--pieces", 1], ["--pieces", 2]),
    ],
)
def test_a_repeated_option_warns_that_the_last_one_counts(run, command, first, last):
    code, out, err = run(*command, *first, *last)
    warning = f"satranj: warning: {last[0]} is given more than once, and only the last one counts\n"
    usual = run(*command, *last, "--threads", 2, "--threads", 1)
    assert (code, out.splitlines()[0], err) == (usual[0], usual[1].splitlines()[0], warning)
    assert usual[2] == ""
