"""A run that is stopped claims nothing that it has not proved."""

import re
import signal
import sys
from pathlib import Path

import pytest

from positions import MIDDLEGAME
from satranj import Board, Composition, Domination, Mate, Moves, Queens, Tour, solve
from splitting import PATIENCE, start, wait_until


@pytest.mark.parametrize(
    ("problem", "goal"),
    [
        (Queens(30), "count"),
        (Domination(Board(32, 32)), "one"),
        (Domination(Board(32, 32), pieces=16), "all"),
        (Tour(Board(10, 10), closed=True), "count"),
        (Mate(MIDDLEGAME, 12), "all"),
        (Composition(MIDDLEGAME, "s#9"), "all"),
        (Moves(MIDDLEGAME, 12), "all"),
    ],
    ids=str,
)
def test_a_time_limit_gives_unknown(engine, problem, goal):
    answer = solve(problem, goal=goal, engine=engine, time_limit=0.4)
    assert (answer.status, answer.complete, answer.value) == ("unknown", False, None)
    assert "time limit" in answer.reason


def run_out_after(pattern, times=1):
    """A progress display that ends the run once so many different lines have matched."""
    lines = set()

    def progress(line):
        lines.update(re.findall(pattern, line))
        if len(lines) >= times:
            raise TimeoutError

    return progress


def test_an_unproved_minimum_has_bounds_and_a_witness():
    answer = solve(Domination(Board(34, 34)), progress=run_out_after("optimum from"))
    lower, upper = answer.bounds
    assert lower <= 17 < upper == len(answer.solutions[0])


def test_progress_is_reported_while_an_engine_is_busy(engine):
    progress = run_out_after(r"[\d,]+ found", 2)
    answer = solve(Queens(19), goal="count", engine=engine, threads=1, progress=progress)
    assert (answer.status, answer.count > 1) == ("unknown", True)


def busy(*arguments):
    """A command starts its first thread when its engine starts."""
    process = start(*arguments)
    wait_until(lambda: len(list(Path(f"/proc/{process.pid}/task").iterdir())) > 1)
    return process


# `communicate` returns only once the engine's process, which shares standard error, is gone too.
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
class TestSignals:
    def test_ctrl_c_stops_every_engine(self, engine):
        process = busy("dominate", 32, "--pieces", 16, "--engine", engine, "--json")
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE) == ("", "satranj: interrupted\n")
        assert process.returncode == 130

    def test_the_engine_dies_with_a_killed_command(self):
        process = busy("dominate", 32, "--pieces", 16)
        process.kill()
        assert process.communicate(timeout=PATIENCE) == ("", "")

    @pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
    def test_a_stopped_export_keeps_the_old_file(self, tmp_path, stop):
        (target := tmp_path / "queens.cnf").write_text(old := "p cnf 0 0\n")
        process = busy("queens", 1000, "--dimacs", target)
        process.send_signal(stop)
        process.communicate(timeout=PATIENCE)
        assert process.returncode == 128 + stop
        assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(target, old)]
