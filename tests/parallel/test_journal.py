"""A run goes on from its journal whatever stopped it, and trusts no journal that is not sound."""

import io
import json
import random
import resource
import shlex
import signal
import sqlite3
import sys
import tarfile
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from positions import LOYD, MIDDLEGAME, MORPHY
from satranj.models.answer import CrossCheck
from satranj.models.errors import InputError
from satranj.parallel.journal import VERSION
from satranj.run import collection
from splitting import PATIENCE, execute, findings, rows, start, wait_until

COUNT = ("queens", 17, "--count")
SOLUTIONS = 95_815_104
SMALL = ("queens", 9, "--count", "--engine", "search")

pytestmark = pytest.mark.usefixtures("native")


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "run.journal"


@pytest.mark.skipif(sys.platform != "linux", reason="sends signals, and limits a file's size")
@pytest.mark.thorough
def test_every_kind_of_stop(run_json, journal):
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        process, enough = start(*COUNT, "--resume", journal), rows(journal) + 10
        wait_until(lambda enough=enough: rows(journal) >= enough)
        process.send_signal(stop)
        assert process.communicate(timeout=PATIENCE)[0] == ""
    size = journal.stat().st_size + 4096
    full_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
    process = start(*COUNT, "--resume", journal, preexec_fn=full_disk)
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out, err.count("\n")) == (2, "", 1)
    assert "cannot write the journal" in err
    kept = rows(journal)
    code, answer = run_json(*COUNT, "--resume", journal)
    assert (code, answer["count"], answer["complete"]) == (0, SOLUTIONS, True)
    assert 30 <= kept == answer["effort"]["resumed"] < answer["effort"]["parts"]


def test_lost_rows_cost_only_time(run_json, fickle, journal):
    _, whole = run_json(*SMALL, "--resume", journal)
    execute(journal, "DELETE FROM parts WHERE rowid % 3 = 0")
    _, again = run_json(*SMALL, "--resume", journal)
    assert (again["count"], whole["count"]) == (352, 352)
    assert 0 < again["effort"]["resumed"] < again["effort"]["parts"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_text("my notes"), "not a satranj journal"),
        (lambda file: execute(file, "PRAGMA application_id = 0"), "not a satranj journal"),
        (lambda file: execute(file, "PRAGMA user_version = 99"), "has format 99"),
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:8192]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"[352]", b"[353]")), "checksum"),
        (lambda file: execute(file, "UPDATE parts SET seconds = 9e999"), "checksum"),
        (lambda file: execute(file, "DROP TABLE parts"), "damaged"),
        (lambda file: execute(file, "DELETE FROM problem"), "damaged"),
        (lambda file: execute(file, "UPDATE problem SET json = '{}'"), "another problem"),
    ],
)
def test_a_bad_journal_is_refused_and_left_alone(run, journal, spoil, cause):
    run(*SMALL, "--resume", journal)
    spoil(journal)
    before = journal.read_bytes()
    code, out, err = run(*SMALL, "--resume", journal)
    assert (code, out, err.count("\n"), journal.read_bytes()) == (2, "", 1, before)
    assert cause in err
    assert list(journal.parent.iterdir()) == [journal]


def test_no_flipped_bit_changes_the_answer(run, fickle, journal):
    run(*SMALL, "--resume", journal)
    sound, chance, refused = journal.read_bytes(), random.Random(0), 0
    for _ in range(60):
        spoilt = bytearray(sound)
        spoilt[chance.randrange(len(sound))] ^= 1 << chance.randrange(8)
        journal.write_bytes(spoilt)
        code, out, _ = run(*SMALL, "--resume", journal)
        refused += code == 2
        assert journal.read_bytes() == spoilt if code == 2 else "\n352 solutions" in out
    assert refused > 20


@pytest.mark.parametrize(
    "other",
    [("queens", 10, "--count"), ("queens", 9, "--distinct"), ("parameters", 3), ("mate", LOYD, 3)],
)
def test_a_journal_of_another_problem(run, journal, other):
    run(*SMALL, "--resume", journal)
    before = journal.read_bytes()
    code, _, err = run(*other, "--resume", journal)
    assert (code, "another problem" in err, journal.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    "flags",
    [
        ["--resume", "."],
        ["--resume", "-"],
        ["--resume", "no/such/folder"],
        ["--resume", "j", "--stats"],
        ["--resume", "j", "--dimacs", "x.cnf"],
        ["--resume", "j", "--svg", "j"],
        ["--resume", "j/../j", "--proof", "j"],
    ],
)
def test_bad_usage_makes_no_file(run, monkeypatch, tmp_path, flags):
    monkeypatch.chdir(tmp_path)
    assert (run("queens", 8, *flags)[0], list(tmp_path.iterdir())) == (2, [])


@pytest.mark.usefixtures("only_the_middlegame_times_out")
def test_a_collection_redoes_only_what_more_time_could_settle(run, journal, tmp_path):
    (file := tmp_path / "club.epd").write_text(
        f"{LOYD} #3\n{MIDDLEGAME} #30\n{MORPHY} #2\nx/y #2\n"
    )

    def seconds_after(limit):
        printed = run("solve", file, "--resume", journal, "--time-limit", limit)
        with closing(sqlite3.connect(journal)) as database:
            return printed, dict(database.execute("SELECT substr(part, 1, 1), rowid FROM parts"))

    (first, kept), (second, same), (_, longer) = map(seconds_after, (1, 1, 1.1))
    assert (second, same) == (first, kept)
    assert [entry for entry in kept if kept[entry] != longer[entry]] == ["2"]
    file.write_text(f"{MORPHY} #2\n" * 2)
    assert "another problem" in run("solve", file, "--resume", journal)[2]


@pytest.fixture
def club(tmp_path):
    (file := tmp_path / "club.epd").write_text(f"{LOYD} #3\n" * 2)
    return file


def test_two_streams_share_no_verdict(run, monkeypatch, journal):
    def verdicts(intended):
        entry = (
            "---\nalgebraic: {white: [Kf6, Rb1], black: [Kh8]}\n"
            f"stipulation: '#2'\nintended-solutions: {intended}\n"
        )
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(entry.encode() * 2)))
        lines = run("solve", "-", "--resume", journal, "--json")[1].splitlines()
        return {json.loads(line)["verdict"] for line in lines}

    assert (verdicts(1), verdicts(2), verdicts(1)) == ({"cooked"}, {"sound"}, {"cooked"})


def test_a_collection_goes_on_with_another_hash_and_path(run, monkeypatch, journal, club):
    run("solve", club, "--resume", journal)
    monkeypatch.chdir(club.parent)
    assert run("solve", club.name, "--resume", journal, "--hash", 7)[0] == 0
    assert rows(journal) == 2


def test_a_passing_fault_is_not_kept(run, monkeypatch, forked, journal, club):
    def refuse(*_, **__):
        raise InputError("this worker lacks the solver")

    with monkeypatch.context() as patch:
        patch.setattr(collection, "solve", refuse)
        assert run("solve", club, "--resume", journal)[0] == 2
    assert run("solve", club, "--resume", journal)[0] == 0


def test_a_cross_check_is_tried_again_with_more_time(run, monkeypatch, forked, journal, club):
    def outcomes(limit):
        flags = ("--cross-check", "--time-limit", limit, "--json")
        lines = run("solve", club, "--resume", journal, *flags)[1].splitlines()
        return {json.loads(line)["cross_check"]["outcome"] for line in lines}

    def late(*arguments, solve=collection.solve, **options):
        return replace(solve(*arguments, **options), cross_check=CrossCheck("sat", "timed-out", 0))

    with monkeypatch.context() as patch:
        patch.setattr(collection, "solve", late)
        assert outcomes(100) == {"timed-out"}
    assert (outcomes(100), outcomes(101)) == ({"timed-out"}, {"agreed"})


@pytest.mark.parametrize("flag", ["--resume", "--svg"])
def test_a_loop_of_links_is_replaced(run, journal, flag):
    journal.symlink_to(journal)
    assert (run("queens", 8, flag, journal)[0], journal.is_file()) == (0, True)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_of_journal(run, monkeypatch, tmp_path, version):
    """The samples are never rewritten. If one fails, the meaning of a part has changed."""
    monkeypatch.chdir(tmp_path)
    with tarfile.open(
        Path(__file__).with_name("samples") / f"journals-{version}.tar.xz"
    ) as archive:
        archive.extractall(filter="data")
    for name, (command, expected) in json.loads(Path("commands.json").read_text()).items():
        arguments, stored = [*shlex.split(command), "--resume", name, "--json"], rows(name)
        answers = list(map(json.loads, run(*arguments)[1].splitlines()))
        assert (list(map(findings, answers)), rows(name)) == (expected, stored), name
        execute(name, "DELETE FROM parts WHERE rowid % 3 = 0 AND outcome LIKE '%\"rest\":[]}'")
        answers = list(map(json.loads, run(*arguments)[1].splitlines()))
        assert list(map(findings, answers)) == expected, name
