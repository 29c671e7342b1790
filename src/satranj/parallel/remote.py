"""What runs on a Dask worker."""

import pickle
import shutil
import tempfile
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from satranj.models.errors import InputError
from satranj.parallel.local import LocalPool
from satranj.parallel.work import Finished
from satranj.version import __version__

_TICK_SECONDS = 0.5

_own = threading.local()
"""Each of a worker's threads keeps a process, and so a mate's table, from part to part."""


def build() -> str:
    has_kernel = find_spec("satranj.search._native") is not None
    return f"satranj {__version__}" + ("" if has_kernel else " without its native kernel")


def require_same_build(worker: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise InputError(f"the worker {worker} is refused: it has {theirs}, and this is {ours}")


def run_part(
    packed_work: bytes, expected_build: str, packed_part: bytes, seconds: float
) -> Finished:
    """In a process of its own, since a solver would hold the GIL against Dask's heartbeat."""
    from distributed import get_worker

    worker: Any = get_worker()
    require_same_build(worker.address, build(), expected_build)
    if not hasattr(_own, "pool"):
        _own.scratch = tempfile.mkdtemp(prefix="satranj-", dir=worker.local_directory)
        _own.pool = LocalPool(1, scratch=_own.scratch)
    pool: LocalPool = _own.pool
    task = worker.state.tasks[worker.get_current_task()]
    try:
        pool.start(0, packed_work, pickle.loads(packed_part), seconds)
        while not (finished := pool.next_finished(_TICK_SECONDS)):
            if task.state == "cancelled":
                return Finished(0, None, 0.0)
        return finished
    finally:
        pool.cancel(0)
        for leftover in Path(_own.scratch).iterdir():
            shutil.rmtree(leftover, ignore_errors=True)
