import json
import math
import os
import shutil
import signal
import sys

import pytest

from positions import MIDDLEGAME
from satranj.cli import main
from satranj.parallel import processes
from satranj.parallel.worker import end_idle_workers
from satranj.run import collection
from splitting import FicklePool

# A background job ignores Ctrl-C, and would pass that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=["sat", "cpsat", "search"])
def engine(request):
    return request.param


@pytest.fixture
def run(capsys):
    """Run the command in this process: its exit code, standard output and standard error."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def run_json(run):
    def run_json(*arguments):
        code, out, _ = run(*arguments, "--json")
        assert out.count("\n") == 1
        return code, json.loads(out)

    return run_json


def missing(what):
    """CI installs everything, so there a missing tool fails the test."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


@pytest.fixture
def program():
    return lambda name: shutil.which(name) or missing(name)


@pytest.fixture
def script(tmp_path):
    """Writes a shell script that stands in for another program."""

    def script(text, name="solver"):
        (path := tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    return script


@pytest.fixture
def cadical(program):
    return program("cadical")


@pytest.fixture
def native():
    try:
        from satranj.search import _native
    except ImportError:
        missing("the native kernel")
    return _native


@pytest.fixture
def forked(monkeypatch):
    """Workers are forked, as in the command itself, so that a test's patches reach them."""
    if sys.platform != "linux":
        pytest.skip("workers are forked only on Linux")
    monkeypatch.setattr(processes, "_forks", True)
    end_idle_workers()
    yield
    end_idle_workers()


@pytest.fixture
def with_search(monkeypatch):
    """Replaces a board family's search."""

    def replace(family, search):
        monkeypatch.setattr(family.searches, "history", (search,))

    return replace


@pytest.fixture
def only_the_middlegame_times_out(monkeypatch, forked):
    """In a collection, however slow the machine is."""
    honest = collection.solve

    def solve(problem, options, resources):
        is_endless = problem.fen.split()[0] == MIDDLEGAME.split()[0]
        return honest(problem, options, resources._replace(deadline=0 if is_endless else math.inf))

    monkeypatch.setattr(collection, "solve", solve)


@pytest.fixture
def fickle(monkeypatch, native, forked):
    """Even the smallest job is split, and split again."""
    monkeypatch.setattr("satranj.parallel.scheduler.LocalPool", FicklePool)
