"""Helpers for tests of runs in parts."""

import json
import math
import pickle
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from satranj.parallel.work import Finished, Outcome

# A hang detector, not a speed target.
PATIENCE = 60
FINDINGS = ("status", "complete", "count", "value", "keys", "verdict", "by_move", "parameters")
# Of giving up a work's first part, its second, and so on.
ODDS = (1, 1, 0.5, 0.3, 0.3, 0.3)


class FicklePool:
    """Gives up parts at random, and finishes the rest in any order, so that small jobs split."""

    def __init__(self, size, seed=0):
        self._size, self._chance = size, random.Random(seed)
        self._running, self._works, self._given_up = {}, {}, {}

    def size(self):
        return self._size

    def start(self, ticket, packed_work, part, seconds):
        self._running[ticket] = packed_work, part, seconds

    def next_finished(self, timeout):
        ticket = self._chance.choice(list(self._running))
        packed_work, part, seconds = self._running.pop(ticket)
        given_up = self._given_up.get(packed_work, 0)
        odds = ODDS[given_up] if given_up < len(ODDS) and seconds < math.inf else 0
        if self._chance.random() < odds:
            self._given_up[packed_work] = given_up + 1
            return Finished(ticket, None, 0.0)
        if packed_work not in self._works:
            self._works[packed_work] = pickle.loads(packed_work)
        outcome = self._works[packed_work].run(part, math.inf)
        return Finished(ticket, Outcome(*json.loads(json.dumps(outcome))), 0.0)

    def cancel(self, ticket):
        self._running.pop(ticket, None)

    def close(self):
        self._running.clear()


def findings(answer):
    """Of an Answer or its JSON."""
    stated = answer if isinstance(answer, dict) else vars(answer)
    return {name: stated.get(name) for name in FINDINGS}


def start(*arguments, **options):
    command = [sys.executable, "-m", "satranj", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes, **options)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def rows(journal):
    with (
        suppress(sqlite3.Error),
        # A reader that may not write cannot open what a killed writer has left half done.
        closing(sqlite3.connect(f"file:{journal}?mode=rw", PATIENCE, uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM parts").fetchone()[0]
    return 0


def execute(journal, statement):
    with closing(sqlite3.connect(journal)) as database, database:
        database.execute(statement)


def descendants(pid):
    """Nearest first."""
    family = [pid]
    for member in family:
        for children in Path(f"/proc/{member}/task").glob("*/children"):
            with suppress(OSError):
                family += map(int, children.read_text().split())
    return family[1:]


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False
