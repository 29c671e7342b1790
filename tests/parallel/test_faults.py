"""A process that dies or lacks memory gives no verdict, and leaves nothing behind."""

import os
import re
import resource
import signal
import sys
from contextlib import suppress
from functools import partial

import pytest

from positions import MIDDLEGAME
from satranj import Board, Domination, Queens, solve
from satranj.models.effort import Pace
from splitting import PATIENCE, descendants, is_running, start, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def capped(megabytes):
    return partial(resource.setrlimit, resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


@pytest.mark.parametrize("victim", ["engine", "worker"])
def test_a_killed_process(victim):
    process = start("dominate", 24, "--pieces", 12, "--engine", "sat", "--threads", 2)
    family = wait_until(lambda: len(found := descendants(process.pid)) == 3 and found)

    def kill_and_see_it_end():
        # A worker whose part runs long is replaced, perhaps just before it would be killed.
        for member in family[:1] if victim == "engine" else descendants(family[0]):
            with suppress(ProcessLookupError):
                os.kill(member, signal.SIGKILL)
        return process.poll() is not None

    wait_until(kill_and_see_it_end)
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out, err.count("\n")) == (4, "", 1)
    assert victim in err
    assert "Killed" in err
    wait_until(lambda: not any(map(is_running, family)))


def test_a_wrapper_s_solver_ends_with_its_part(tmp_path):
    (wrapper := tmp_path / "solver").write_text(
        f"#!/bin/sh\nsleep 99 &\necho $! >>{tmp_path}/ids\nwait"
    )
    wrapper.chmod(0o755)
    process = start("dominate", 9, "--pieces", 4, "--solver", wrapper, "--threads", 2)
    ids = tmp_path / "ids"
    wait_until(lambda: ids.exists() and not all(map(is_running, ids.read_text().split())))
    assert process.poll() is None
    process.terminate()
    process.communicate(timeout=PATIENCE)
    wait_until(lambda: not any(map(is_running, ids.read_text().split())))


@pytest.mark.parametrize(
    "command",
    [
        ("queens", 10**9),
        ("queens", 5000, "--engine", "sat"),
        ("queens", 3_000_000, "--count"),
        ("dominate", 100_000),
        ("dominate", 2000),
        ("dominate", 2000, "--pieces", 5, "--dimacs", "-"),
        ("independent", 2000, "--piece", "knight", "--count"),
        ("unattacked", 2000, "--pieces", 3),
        ("parameters", "1..100000"),
        ("tour", 2000, "--engine", "sat"),
        ("tour", 290, "--dimacs", "-"),
        ("mate", MIDDLEGAME, 10**6),
        ("mate", MIDDLEGAME, 250, "--dimacs", "-"),
        ("mate", MIDDLEGAME, 250, "--hash", 100_000),
        ("solve", MIDDLEGAME, "h#250", "--dimacs", "-"),
    ],
    ids=lambda command: " ".join(map(str, command)).replace(MIDDLEGAME, "FEN"),
)
def test_past_a_limit_the_refusal_needs_little_memory(command, native):
    process = start(*command, preexec_fn=capped(400))
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out, err.count("\n")) == (2, "", 1), err


@pytest.mark.parametrize(
    "command", [("queens", 1000, "--engine", "sat"), ("tour", 2000)], ids=["formula", "tour"]
)
@pytest.mark.thorough
def test_running_out_of_memory(command):
    process = start(*command, preexec_fn=capped(300))
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out) == (4, "")
    assert "memory" in err.splitlines()[-1]


@pytest.mark.parametrize(
    ("problem", "engine"), [(Queens(20), "search"), (Domination(Board(20, 20), 10), "sat")]
)
def test_progress_estimates_the_time_left(native, problem, engine):
    def progress(line):
        if re.search(r"\d+%, about [\d.]+ \w+ left", line):
            lines.append(line)
            raise TimeoutError

    lines = []
    solve(problem, goal="count", engine=engine, threads=2, progress=progress, time_limit=PATIENCE)
    assert lines


def test_what_a_journal_gave_does_not_quicken_the_estimate(monkeypatch):
    monkeypatch.setattr(Pace, "elapsed", 600)
    assert Pace().text(0.75, inherited=0.7) == "75%, about 50 minutes left"
    assert Pace().text(0.7, inherited=0.7) == "70%"
