"""`--all` passes solutions on as they are found."""

import json
import signal
import subprocess
import sys
import time
import tracemalloc

import pytest

from satranj import Board, Queens, Tour, solve
from splitting import PATIENCE


def start(*arguments):
    command = [sys.executable, "-u", "-m", "satranj", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)


def test_an_endless_list_begins_at_once_and_ends_with_its_reader():
    with start("queens", 20, "--all") as process:
        assert any(b"Q" in process.stdout.readline() for _ in range(5))
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_an_interrupted_list_is_still_json():
    with start("queens", 20, "--all", "--json") as process:
        begun = process.stdout.read(1000)
        process.send_signal(signal.SIGINT)
        answer = json.loads(begun + process.communicate(timeout=PATIENCE)[0])
    assert (process.returncode, answer["status"], answer["complete"]) == (130, "unknown", False)
    assert {len(solution) for solution in answer["solutions"]} == {20}


def test_a_long_list_is_one_json_object(run_json):
    code, answer = run_json("tour", "5x6", "--start", "a1", "--all", "--engine", "search")
    assert (code, answer["complete"], answer["count"]) == (0, True, 4542)
    assert len(set(map(tuple, answer["solutions"]))) == 4542


@pytest.mark.usefixtures("native")
def test_a_slow_reader_holds_the_engine_back():
    tracemalloc.start()
    answer = solve(
        Tour(Board(6, 6)), goal="all", time_limit=2, on_solution=lambda _: time.sleep(0.1)
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (answer.solutions, answer.status) == (None, "unknown")
    assert peak < 2_000_000


def test_streams_are_cross_checked():
    found = []
    answer = solve(Queens(7), goal="all", cross_check=True, on_solution=found.append)
    assert (len(set(found)), answer.count) == (40, 40)
    assert "cross-checked" in answer.evidence
