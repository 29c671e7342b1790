"""satranj as a library: kernels run in the caller's process, and solvers in one quiet worker."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from positions import LOYD, MIDDLEGAME, MORPHY
from satranj import Board, Composition, Domination, Mate, Moves, Queens, Tour, export, solve
from satranj.parallel.worker import end_idle_workers
from splitting import PATIENCE, descendants, is_running, wait_until

pytestmark = [
    pytest.mark.usefixtures("native"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
]

ENDLESS = [
    Queens(30),
    Domination(Board(22, 22), 13),
    Tour(Board(10, 10), closed=True),
    Mate(MIDDLEGAME, 12),
    Composition(MIDDLEGAME, "s#9"),
    Composition("8/8/8/3k4/8/8/1P1P1P1P/4K3", "h=20"),
    Moves(MIDDLEGAME, 12),
]


@pytest.fixture
def workers():
    """The processes that this test has started."""
    end_idle_workers()
    others = set(descendants(os.getpid()))
    return lambda: sorted(set(descendants(os.getpid())) - others)


def raising(error):
    def progress(_):
        raise error

    return progress


def script(text):
    command = [sys.executable, "-c", f"from satranj import *\n{text}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def test_search_starts_no_process(workers):
    for problem in (Mate(LOYD, 3), Composition(MORPHY, "#2"), Queens(8), Tour(Board(3, 4))):
        assert solve(problem, goal="count", engine="search").count
    assert workers() == []


def test_one_worker_serves_many_calls(workers):
    solve(Queens(4))
    (first,) = workers()
    assert [solve(Queens(n), goal="count").count for n in (5, 6)] == [10, 4]
    assert workers() == [first]


def test_the_worker_holds_none_of_the_callers_files(workers, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "mine").open("w") as file:
        os.set_inheritable(file.fileno(), True)
        solve(Queens(4))
    (folder,) = (Path(f"/proc/{pid}") for pid in workers())
    held = {str(link.readlink()).partition(":")[0] for link in (folder / "fd").iterdir()}
    assert (held, (folder / "cwd").readlink()) == ({"pipe", os.devnull}, Path("/"))


def test_a_kept_worker_follows_the_callers_folder_and_environment(tmp_path, monkeypatch, cadical):
    solve(Queens(4))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REAL_SOLVER", cadical)
    (wrapper := tmp_path / "solver").write_text('#!/bin/sh\ntouch ran; exec "$REAL_SOLVER" "$1"')
    wrapper.chmod(0o755)
    assert solve(Queens(4), solver="./solver").status == "solved"
    export(Queens(4), "queens.cnf")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["queens.cnf", "ran", "solver"]


def test_a_kept_worker_follows_the_callers_umask(tmp_path):
    solve(Queens(4))
    usual = os.umask(0o077)
    try:
        export(Queens(4), tmp_path / "private.cnf")
    finally:
        os.umask(usual)
    assert (tmp_path / "private.cnf").stat().st_mode & 0o777 == 0o600


def test_a_scripts_own_enums_serve_as_arguments():
    done = script(
        "from enum import *\nSize, Goal = IntEnum('Size', {'six': 6}), StrEnum('Goal', 'count')\n"
        "print(solve(Queens(Size.six), goal=Goal.count, engine='sat').count)"
    )
    assert (done.stdout, done.stderr) == ("4\n", "")


@pytest.mark.parametrize("problem", ENDLESS, ids=lambda problem: problem.kind)
def test_a_stop_iteration_in_progress_is_not_the_end_of_a_search(problem):
    with pytest.raises(RuntimeError, match="StopIteration"):
        solve(problem, goal="count", engine="search", threads=1, progress=raising(StopIteration))


def test_a_worker_that_died_while_idle_is_replaced(workers):
    solve(Queens(4))
    os.kill(*workers(), signal.SIGKILL)
    assert solve(Queens(4), goal="count").count == 2


def test_calls_from_many_threads(workers):
    def count(n):
        return solve(Queens(n), goal="count", engine=("sat", "search")[n % 2], threads=2).count

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(count, [4, 5, 6, 7] * 3)) == [2, 10, 4, 40] * 3
    # Its threads have ended, and the workers that they started still serve.
    kept = workers()
    assert (count(8), workers()) == (92, kept)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("problem", ENDLESS, ids=lambda problem: problem.kind)
def test_ctrl_c_stops_a_kernel_and_its_threads(problem, threads):
    def press_ctrl_c(_):
        signal.raise_signal(signal.SIGINT)

    before = set(threading.enumerate())
    # The exception is kept, as a notebook would keep it.
    with pytest.raises(KeyboardInterrupt) as kept:
        solve(problem, goal="count", engine="search", threads=threads, progress=press_ctrl_c)
    assert (set(threading.enumerate()) - before, threading.stack_size()) == (set(), 0), kept


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_the_callers_own_error_passes_through_and_leaves_nothing_running(workers, engine):
    with pytest.raises(KeyError, match="mine"):
        solve(
            Queens(30), goal="count", engine=engine, threads=2, progress=raising(KeyError("mine"))
        )
    assert workers() == []


@pytest.mark.parametrize("end", ["", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_the_worker_ends_with_its_caller(end):
    done = script(
        "import os, satranj.parallel.worker as w\n"
        f"solve(Queens(4)); print(w._idle[0].child.pid, flush=True); {end}"
    )
    assert done.stderr == ""
    wait_until(lambda: not is_running(int(done.stdout)))


def test_a_forked_caller_gets_a_worker_of_its_own():
    done = script(
        "import multiprocessing\n"
        "def count(n): return solve(Queens(n), goal='count').count\n"
        "count(4)\n"
        "with multiprocessing.get_context('fork').Pool(2) as pool:\n"
        "    print(pool.map(count, [5, 6, 7, 8]), count(4))"
    )
    assert (done.stdout, done.stderr) == ("[10, 4, 40, 92] 2\n", "")


@pytest.mark.parametrize("problem", ENDLESS, ids=lambda problem: problem.kind)
def test_a_caller_may_exit_while_a_daemon_thread_searches(problem):
    done = script(
        "import threading\n"
        "busy = threading.Event()\n"
        "options = dict(goal='count', engine='search', threads=2, progress=lambda _: busy.set())\n"
        f"threading.Thread(target=solve, args=[{problem!r}], kwargs=options, daemon=True).start()\n"
        "busy.wait()"
    )
    assert (done.returncode, done.stderr) == (0, "")
