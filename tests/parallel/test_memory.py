"""What is done is freed, without waiting for the collector."""

import gc
import subprocess
import sys
import weakref
from contextlib import closing

import pytest

from positions import LOYD, MORPHY
from satranj import Composition, solve
from satranj.parallel.scheduler import LocalPool, Scheduler
from satranj.parallel.work import Outcome, Work

# Of the largest process, in KB.
PEAK = """
import resource, subprocess, sys
command = [sys.executable, "-m", "satranj", *sys.argv[1:]]
subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.parametrize(
    ("position", "stipulation"),
    [(MORPHY, "#2"), (LOYD, "#3"), ("k7/8/2K5/8/8/8/8/1R6", "=2"), (MORPHY, "s#2")],
)
def test_no_cycle_keeps_a_table(native, position, stipulation):
    from satranj.search.chess.kernel import Kernel, NativeGame

    gc.collect()
    gc.disable()
    try:
        solve(Composition(position, stipulation), threads=1)
        assert not [each for each in gc.get_objects() if type(each) in (Kernel, NativeGame)]
    finally:
        gc.enable()


class Littering(Work):
    def identity(self):
        return "littering"

    def run(self, part, seconds):
        self.litter = getattr(self, "litter", weakref.WeakSet())
        left = len(self.litter)
        cycle = Littering()
        cycle.itself = cycle
        self.litter.add(cycle)
        return Outcome([left])


def test_a_worker_frees_cycles_between_parts(forked):
    with closing(Scheduler(LocalPool(1))) as scheduler:
        assert [each.found for each in scheduler.in_order(Littering(), range(3))] == [[0]] * 3


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="the peak has other units elsewhere")
def test_ten_times_the_entries_need_no_more_memory(native, tmp_path):
    def peak(entries):
        (file := tmp_path / f"{entries}.epd").write_text(f"{MORPHY} #2\n" * entries)
        outputs = "--json", "--html", f"{file}.html", "-o", f"{file}.pgn", "--resume", f"{file}.db"
        command = [sys.executable, "-c", PEAK, "solve", file, "--threads", "1", *outputs]
        return int(subprocess.run(command, capture_output=True, check=True).stdout)

    assert peak(200) < peak(20) + 6000
