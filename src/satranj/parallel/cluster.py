"""Workers on a Dask cluster. Dask places each part, and runs it again if its worker is lost."""

import logging
import pickle
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from satranj.models.errors import EngineError, InputError, SatranjError
from satranj.parallel.scheduler import LocalPool
from satranj.parallel.work import DeadlyPartError, Finished, Part
from satranj.version import __version__

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_ROLL_CALLS = 1.0
_TICK_SECONDS = 0.5

_own = threading.local()
"""Each of a worker's threads keeps a process, and so a mate's table, from part to part."""


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "--cluster needs Dask: install satranj with its extra, as in .[cluster]"
            ) from None
        # Its faults come back as exceptions, and become one line.
        for logger in ("distributed", "distributed.client"):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        try:
            client: Any = distributed.Client
            self._client = client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot reach the cluster at {address!r}: {error}") from None
        self._build = build()
        self._threads: dict[str, int] = {}
        self._next_roll_call = 0.0
        self._packed_work = b""
        self._shipped: Any = None
        self._running: dict[int, Any] = {}
        self._done: SimpleQueue[int] = SimpleQueue()
        try:
            self.size()
        except SatranjError:
            self.close()
            raise

    def size(self) -> int:
        if time.monotonic() >= self._next_roll_call:
            with _explained():
                threads = self._client.nthreads()
                self._require_our_build(threads.keys() - self._threads.keys())
            self._threads = threads
            self._next_roll_call = time.monotonic() + _SECONDS_BETWEEN_ROLL_CALLS
        return sum(self._threads.values())

    def start(self, ticket: int, packed_work: bytes, part: Part, seconds: float) -> None:
        with _explained():
            if packed_work != self._packed_work:
                # Unlike scattered data, a task is redone if the workers that hold it are lost.
                self._shipped = self._client.submit(bytes, packed_work, pure=False)
                self._packed_work = packed_work
            request = self._shipped, self._build, pickle.dumps(part), seconds
            future = self._client.submit(run_part, *request, pure=False)
        self._running[ticket] = future
        future.add_done_callback(lambda _: self._done.put(ticket))

    def next_finished(self, timeout: float) -> Finished | None:
        from distributed import KilledWorker

        try:
            ticket = self._done.get(timeout=timeout)
        except Empty:
            return None
        if (future := self._running.get(ticket)) is None:
            return None
        with _explained():
            try:
                finished: Finished = future.result(timeout=_SECONDS_TO_CONNECT)
            except TimeoutError:
                if future.status == "error":
                    raise
                # Its worker was lost with the result, so Dask is running it again.
                future.add_done_callback(lambda _: self._done.put(ticket))
                return None
            except KilledWorker as error:
                # What has finished meanwhile goes first, so that the journal gets it.
                if any(other.status == "finished" for other in self._running.values()):
                    self._done.put(ticket)
                    return None
                cause = (
                    f"{error.allowed_failures + 1} died while running it, "
                    "perhaps for lack of memory (KilledWorker)"
                )
                raise DeadlyPartError(ticket, cause) from None
        del self._running[ticket]
        return finished._replace(ticket=ticket)

    def cancel(self, ticket: int) -> None:
        if future := self._running.pop(ticket, None):
            future.release()

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _require_our_build(self, workers: set[str]) -> None:
        if not workers:
            return
        builds = self._client.run(build, workers=list(workers), on_error="return")
        for worker, stated in builds.items():
            # One that has just been lost cannot be asked.
            if not isinstance(stated, OSError):
                theirs = (
                    stated if isinstance(stated, str) else "another release of satranj, or none"
                )
                require_same_build(worker, theirs, self._build)


@contextmanager
def _explained() -> Iterator[None]:
    from concurrent.futures import CancelledError

    try:
        yield
    except (SatranjError, TimeoutError, DeadlyPartError):
        raise
    except (Exception, CancelledError) as error:  # noqa: BLE001 (Dask has no base class for them)
        cause = str(error).partition("\n")[0]
        raise EngineError(f"the cluster failed: {type(error).__name__}: {cause}") from None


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
