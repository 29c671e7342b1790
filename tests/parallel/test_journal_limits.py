"""SQLite's limits and side files are no damage, and cost the user nothing."""

import sqlite3
from contextlib import closing

import pytest

from satranj.models.errors import InputError
from satranj.parallel import journal
from satranj.parallel.work import Outcome

SMALL, LARGE = Outcome([1], []), Outcome(["x" * 5000], [])


@pytest.fixture
def path(tmp_path):
    journal.prepare(path := str(tmp_path / "run"), "problem")
    return path


@pytest.fixture
def lower_the_limit(monkeypatch):
    usual = sqlite3.connect

    def connect(*arguments, **options):
        database = usual(*arguments, **options)
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2000)
        return database

    return lambda: monkeypatch.setattr(sqlite3, "connect", connect)


def put(path, **outcomes):
    with closing(journal.Journal(path, {})) as opened:
        for part, outcome in outcomes.items():
            opened.rows_of("work").put(part, outcome, 1)


def kept(path):
    journal.prepare(path, "problem")
    with closing(journal.Journal(path, {})) as opened:
        return [part for part in "abc" if opened.rows_of("work").get(part)]


def test_a_part_too_large_for_a_row_is_left_out(path, lower_the_limit):
    lower_the_limit()
    with pytest.warns(RuntimeWarning, match="too large for the journal"):
        put(path, a=SMALL, b=LARGE, c=SMALL)
    assert kept(path) == ["a", "c"]


def test_a_row_too_large_to_read_counts_as_missing(path, lower_the_limit):
    put(path, a=SMALL, b=LARGE, c=SMALL)
    lower_the_limit()
    assert kept(path) == ["a", "c"]


def test_a_run_with_such_a_part_ends_well(run, tmp_path, lower_the_limit, forked):
    lower_the_limit()
    command = "queens", 9, "--all", "--engine", "search", "--resume", tmp_path / "run"
    for _ in range(2):
        code, out, _ = run(*command)
        assert (code, "352 solutions" in out) == (0, True)


def test_a_problem_too_large_is_no_damage(tmp_path, lower_the_limit):
    lower_the_limit()
    with pytest.raises(InputError, match=r"cannot write the journal.*too big"):
        journal.prepare(str(tmp_path / "run"), "x" * 5000)


@pytest.mark.parametrize("name", ["run-journal", "run-wal", "new-journal"])
def test_sqlite_deletes_no_file_of_the_users(path, tmp_path, name):
    (mine := tmp_path / name).write_text("my own notes")
    with pytest.raises(InputError, match="would delete"):
        journal.prepare(str(tmp_path / name.partition("-")[0]), "problem")
    assert mine.read_text() == "my own notes"
