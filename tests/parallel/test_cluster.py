"""A real Dask scheduler and workers, on loopback."""

import json
import socket
import subprocess
import sys

import pytest

from positions import LOYD, MORPHY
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
        # In a process of its own, since a client's threads must not be forked with the tests.
        script = f"import distributed as d; d.Client({self.address!r}).wait_for_workers({workers})"
        subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE)

    def _dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), *QUIET]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    yield (cluster := Cluster(tmp_path))
    for process in cluster.processes:
        process.kill()
        process.wait()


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
