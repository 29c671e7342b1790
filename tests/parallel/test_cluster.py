"""A real Dask scheduler and workers, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from positions import LOYD, MIDDLEGAME, MORPHY
from satranj.parallel.cluster import ClusterPool
from satranj.parallel.work import DeadlyPartError, Finished, Outcome
from splitting import PATIENCE, descendants, is_running, rows, start, wait_until

QUIET = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

pytestmark = [
    pytest.mark.usefixtures("native"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
]


class Cluster:
    def __init__(self, folder):
        self._folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, *options):
        fixed = ("--nthreads", 1, "--no-nanny", "--local-directory", self._folder)
        return self._dask("worker", self.address, *fixed, *options)

    def wait_for(self, workers):
        self.ask(f"client.wait_for_workers({workers})")

    def ask(self, statement):
        # In a process of its own, since a client's threads must not be forked with the tests.
        script = f"import distributed\nclient = distributed.Client({self.address!r})\n{statement}"
        subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE)

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def _dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), *QUIET]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    with closing(Cluster(tmp_path)) as cluster:
        yield cluster


@pytest.mark.thorough
def test_every_kind_of_job_and_a_lost_worker(cluster, run, run_json, tmp_path):
    victim, _ = cluster.worker(), cluster.worker()
    cluster.wait_for(2)
    there = "--cluster", cluster.address
    assert run_json("mate", LOYD, 3, "--all", *there)[1]["keys"] == ["g7g3"]
    (file := tmp_path / "club.epd").write_text(f"{LOYD} #3\n{MORPHY} #2\n")
    assert run("solve", file, *there) == run("solve", file)
    assert run("dominate", 8, *there, "--proof", tmp_path / "proof")[0] == 0
    process = start("queens", 17, "--count", "--json", *there, "--resume", tmp_path / "journal")
    wait_until(lambda: rows(tmp_path / "journal") > 30)
    solvers = wait_until(lambda: descendants(victim.pid))
    victim.kill()
    assert process.poll() is None
    out, err = process.communicate(timeout=PATIENCE)
    assert (json.loads(out)["count"], err) == (95_815_104, "")
    assert not any(map(is_running, solvers))


@pytest.mark.thorough
def test_a_stopped_run_frees_the_workers_and_a_lost_scheduler_is_no_verdict(cluster):
    worker = cluster.worker()
    endless = "mate", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", 30
    for is_scheduler_lost in (False, True):
        process = start(*endless, "--cluster", cluster.address)
        wait_until(lambda: descendants(worker.pid))
        (cluster.scheduler if is_scheduler_lost else process).kill()
        out, err = process.communicate(timeout=PATIENCE)
        if not is_scheduler_lost:
            wait_until(lambda: not descendants(worker.pid))
    assert (process.returncode, out, err.count("\n")) == (4, "", 1), err
    assert "the cluster failed" in err


@pytest.mark.thorough
def test_a_part_that_kills_its_workers_is_named_and_the_rest_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    (file := tmp_path / "club.epd").write_text(f"{LOYD} #3\n{MIDDLEGAME} #30\n")
    with closing(Cluster(tmp_path)) as cluster:
        worker, journal = cluster.worker(), tmp_path / "journal"
        process = start("solve", file, "--cluster", cluster.address, "--resume", journal)
        wait_until(lambda: rows(journal) == 1)
        cluster.ask("while not any(client.call_stack().values()): pass")
        worker.kill()
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "sound" in out, rows(journal)) == (4, True, 1)
    assert err.startswith("satranj: entry 2 killed the cluster's workers: 1 died")


def test_parts_that_finished_beside_a_deadly_one_come_first():
    from distributed import KilledWorker

    pool = ClusterPool.__new__(ClusterPool)
    deadly = Mock(status="error", **{"result.side_effect": KilledWorker("part", None, 3)})
    sound = Mock(status="finished", **{"result.return_value": Finished(0, Outcome(), 1.0)})
    pool._running, pool._done = {1: deadly, 2: sound}, SimpleQueue()
    for ticket in pool._running:
        pool._done.put(ticket)
    assert [pool.next_finished(0) for _ in range(2)] == [None, Finished(2, Outcome(), 1.0)]
    with pytest.raises(DeadlyPartError, match="4 died"):
        pool.next_finished(0)


@pytest.mark.thorough
def test_a_worker_of_another_version_is_refused(cluster, run):
    cluster.worker("--preload", "import satranj.version; satranj.version.__version__ = '0.0.1'")
    # It joins while the run waits, and is there from the start of the next.
    for _ in range(2):
        code, out, err = run("queens", 8, "--count", "--cluster", cluster.address)
        assert (code, out, "it has satranj 0.0.1" in err) == (2, "", True)


def test_no_scheduler(run, monkeypatch, forked):
    monkeypatch.setattr("satranj.parallel.cluster._SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{deaf.getsockname()[1]}", "nonsense://", ""):
            code, _, err = run("queens", 8, "--cluster", address)
            assert (code, err.count("\n"), "cluster" in err) == (2, 1, True)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "needs Dask" in run("queens", 8, "--cluster", "127.0.0.1:1")[2]
