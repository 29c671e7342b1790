import json
import os
import shutil
import signal

import pytest

# Engines run in forked children, which inherit these instead of importing them every time.
import satranj.api.certified
import satranj.api.encoded
import satranj.certificates.advisers
import satranj.solvers.cpsat
import satranj.solvers.sat  # noqa: F401
from satranj.cli import main
from satranj.parallel import processes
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
def fickle(monkeypatch, native):
    """Even the smallest job is split, and split again."""
    if not processes.FORKS:
        pytest.skip("patches reach only a forked child")
    monkeypatch.setattr("satranj.parallel.local.LocalPool", FicklePool)
