"""Two workers beside one, by the clock; and the same answers after kills, locally and on Dask."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from threading import Timer

from measure import COMMAND, require, satranj

REFUTATION = ("dominate", 15, "--pieces", 8, "--engine=sat")
JOBS = {REFUTATION: ("impossible", None), ("queens", 17, "--count"): ("solved", 95_815_104)}
KILLS = 4
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def finished(job: tuple[object, ...], *flags: object) -> tuple[float, dict[str, int]]:
    started = time.perf_counter()
    _, answer = satranj(*job, *flags)
    require((answer["status"], answer.get("count")) == JOBS[job], f"{job} {flags}")
    return time.perf_counter() - started, answer.get("effort", {})


def speed_up(folder: Path, runs: int) -> None:
    """One thread does not split at all unless it has a journal, so both ways are timed."""
    ways = {"one worker": (1, False), "one, with a journal": (1, True)}
    ways |= {"two workers": (2, False), "two, with a journal": (2, True)}
    times: dict[str, list[float]] = {name: [] for name in ways}
    for run in range(runs):
        for name, (threads, keeps) in ways.items():
            journal = ["--resume", folder / f"{name}-{run}"] * keeps
            times[name].append(finished(REFUTATION, "--threads", threads, *journal)[0])
    for name, seconds in times.items():
        ratio = median(times["one worker"]) / median(seconds)
        print(f"{name}: {median(seconds):.2f} s, ratio {ratio:.2f}", flush=True)


def start(*command: object) -> subprocess.Popen[str]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(list(map(str, command)), text=True, **quiet)


def killed_and_resumed(job: tuple[object, ...], journal: Path) -> None:
    chance = random.Random(0)
    for _ in range(KILLS):
        process = start(COMMAND, *job, "--resume", journal)
        time.sleep(chance.uniform(0.6, 1.0))
        require(process.poll() is None, "it ended before it could be killed")
        process.kill()
        process.wait()
    _, effort = finished(job, "--resume", journal)
    print(f"{job[0]}, {KILLS} kills: right, {effort['resumed']} of {effort['parts']} parts kept")


@contextmanager
def cluster(folder: Path) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Its address, and one of its two workers."""
    from distributed import Client

    dask, file = (sys.executable, "-m", "dask"), folder / "scheduler.json"
    file.unlink(missing_ok=True)
    shared = ("--scheduler-file", file, *LOOPBACK)
    processes = [start(*dask, "scheduler", "--port", 0, *shared)]
    processes += (start(*dask, "worker", "--nthreads", 1, "--no-nanny", *shared) for _ in range(2))
    try:
        with Client(scheduler_file=str(file)) as client:
            client.wait_for_workers(2)
        yield json.loads(file.read_text())["address"], processes[-1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def on_dask(job: tuple[object, ...], folder: Path) -> None:
    with cluster(folder) as (address, worker):
        whole, _ = finished(job, "--cluster", address)
        Timer(whole / 2, worker.kill).start()
        maimed, _ = finished(job, "--cluster", address)
        require(worker.poll() is not None, "it ended before the worker was killed")
    print(f"{job[0]}, on Dask: right in {whole:.2f} s, and in {maimed:.2f} s with a worker killed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        speed_up(Path(folder), given.runs)
        for job in JOBS:
            killed_and_resumed(job, Path(folder, str(job[0])))
            on_dask(job, Path(folder))


if __name__ == "__main__":
    main()
