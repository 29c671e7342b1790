"""No output destroys an input, another output, or a file of another kind."""

import gzip
import os
import stat
import sys
from itertools import combinations
from pathlib import Path

import pytest

from positions import MORPHY
from satranj import InputError, Queens, export

MATE = ("mate", MORPHY, 2)
WRITERS = {
    "svg": (*MATE, "--svg"),
    "html": (*MATE, "--html"),
    "strategy": (*MATE, "--strategy"),
    "dimacs": ("queens", 4, "--dimacs"),
    "qdimacs": ("mate", MORPHY, 1, "--qdimacs"),
    "wcnf": ("dominate", 3, "--wcnf"),
    "cpsat": ("queens", 4, "--cpsat-model"),
    "collection": ("solve", MORPHY, "#2", "--to", "jsonl", "--force", "-o"),
    "journal": ("queens", 4, "--count", "--engine", "search", "--resume"),
}
FOR_SOLVING = ("--svg", "--html", "--strategy", "--output", "--proof", "--resume")

pytestmark = pytest.mark.usefixtures("forked")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.txt").write_text("....\n....\n....\n")
    Path("one.epd").write_text(f"{MORPHY} #2\n")
    Path("two.epd").write_text(f"{MORPHY} #2\n" * 2)


@pytest.fixture
def refusal(run):
    """The message, once it is sure that no file has changed."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    def refusal(*arguments):
        before = files()
        code, out, err = run(*arguments)
        assert (code, out, err.count("\n"), files()) == (2, "", 1, before), arguments
        return err

    return refusal


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.parametrize(
    ("command", "flags"),
    [
        (["tour", "board.txt"], ["--svg", "--html", "--dimacs", "--proof", "--resume"]),
        (["dominate", "board.txt"], ["--wcnf", "--cpsat-model"]),
        (["parameters", "board.txt"], ["--dimacs"]),
        (["moves", "one.epd"], ["--svg", "--dimacs"]),
        (["mate", "one.epd", 2], ["--strategy", "--qdimacs"]),
        (["solve", "one.epd", "--force", "--to", "epd"], FOR_SOLVING),
        (["solve", "two.epd", "--force", "--to", "epd"], ["--html", "--output", "--resume"]),
        (["convert", "two.epd", "--force"], ["--to=epd"]),
    ],
)
def test_an_input_is_never_an_output(refusal, command, flags, link):
    if link:
        link(command[1], "alias")
    for flag in flags:
        assert "it is the input" in refusal(*command, flag, "alias" if link else command[1])


def test_the_solver_is_an_input(refusal):
    (solver := Path("solver")).write_text("#!/bin/sh\n")
    solver.chmod(0o755)
    command = "solve", "one.epd", "--solver", "./solver", "--to", "epd", "--force", "-o", "solver"
    assert "it is the input" in refusal(*command)


def test_redirected_streams_are_the_files_behind_them(refusal, monkeypatch):
    with Path("board.txt").open() as board, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", board)
        assert "it is the input" in refusal("tour", "-", "--svg", "board.txt")
    with Path("two.epd").open("a") as collection, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", collection)
        assert "it is the input" in refusal("solve", "two.epd")
    with Path("out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert "standard output goes there" in refusal("queens", 4, "--json", "--svg", "out")


def test_two_outputs_never_share_a_place(refusal, run):
    Path("alias").symlink_to("new")
    solve = "solve", "one.epd", "--to", "epd", "--force"
    for one, other in [*combinations(FOR_SOLVING, 2), ("-o", "-o")]:
        assert "would replace" in refusal(*solve, one, "new", other, "alias")
    assert "would replace" in refusal(*solve, "--svg", "new/a.svg", "--proof", "new")
    assert "would replace" in refusal(*solve, "--svg", "new-journal", "--resume", "new")
    assert run(*MATE, "--svg", os.devnull, "--html", os.devnull)[0] == 0


def test_a_file_is_replaced_only_by_its_own_kind(run, refusal):
    Path("notes").write_text("c is for cook\n")
    Path("binary").write_bytes(bytes(range(256)))
    Path("damaged").write_bytes(gzip.compress(b"c " * 1000)[:20])
    for kind, command in WRITERS.items():
        Path(kind).touch()
        assert [run(*command, kind)[0] for _ in range(2)] == [0, 0], kind
    for kind, command in WRITERS.items():
        # --force is the user's word that any text is a collection.
        alike = {kind, "strategy", "notes"} if kind == "collection" else {kind}
        for other in {*WRITERS, "notes", "binary", "damaged"} - alike:
            assert "is not a" in refusal(*command, other)


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_shell_pattern_cannot_turn_a_collection_into_a_page(refusal, force):
    assert "not an HTML page" in refusal("solve", *force, "--html", "one.epd", "two.epd")


@pytest.mark.parametrize(
    "command",
    [
        ["queens", 4, "--dimacs", "f.cnf.gz"],
        ["dominate", 3, "--wcnf", "f.xz"],
        ["tour", 5, "--cpsat-model", "f.pb"],
        ["mate", MORPHY, 1, "--cpsat-model", "f.pb.gz"],
        ["parameters", 3, "--dimacs", "graph"],
        ["queens", 4, "--svg", "f", "--html", "g", "--proof", "h", "--resume", "i"],
        ["solve", "one.epd", "--strategy", "f.json"],
        ["solve", "two.epd", "--html", "page"],
        ["tour", 5, "--svg", "5"],
    ],
)
def test_a_command_can_be_run_again(run, command):
    assert [run(*command)[0] for _ in range(2)] == [0, 0]


def test_other_programs_files_of_the_same_kind_are_replaced(run):
    Path("a").write_text('<?xml version="1.0"?>\n<!-- mine -->\n<svg/>')
    Path("b").write_text(f"c {'long ' * 30_000}\n\np cnf 1 1\n1 0\n")
    assert (run("queens", 4, "--svg", "a")[0], run("queens", 4, "--dimacs", "b")[0]) == (0, 0)


def test_export_spares_other_files_too():
    with pytest.raises(InputError, match="not a DIMACS formula"):
        export(Queens(4), "two.epd")


@pytest.mark.parametrize("command", [*WRITERS.values(), ("queens", 3, "--proof")])
def test_what_is_replaced_keeps_its_mode(run, command):
    path = Path("out")
    if "--proof" in command:
        path.mkdir()
    else:
        path.touch()
    path.chmod(0o710)
    run(*command, path)
    assert (stat.S_IMODE(path.stat().st_mode), path.stat().st_size > 0) == (0o710, True)


@pytest.mark.parametrize("flag", ["--svg", "--dimacs", "--proof"])
def test_a_draft_is_synced_before_it_takes_its_place(run, monkeypatch, flag):
    path, early = Path("out"), set()
    monkeypatch.setattr(os, "fsync", lambda file: path.exists() or early.add(os.fstat(file).st_ino))
    run("dominate", 4, "--pieces", 1, flag, path)
    assert {each.stat().st_ino for each in (path, *path.glob("*"))} <= early
