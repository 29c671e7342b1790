"""Runs a generator in a worker process, which is kept for the next call if all goes well.

Several solvers cannot be interrupted and hold the GIL, and some abort on error. Killing a
process is the one way to stop all of them at once, and their crashes stay in it.
"""

import atexit
import io
import os
import pickle
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import Enum
from queue import Empty, Queue
from typing import Any, NamedTuple, TypeVar

from satranj.parallel.processes import Child, Link, Message, fork_safe_lock, kill_group
from satranj.parallel.resources import Timer

T = TypeVar("T")
Send = Callable[[Any], None]
Task = Callable[[Send], Iterable[T]]
"""Its argument has the effect of yielding. It is pickled, so it cannot be a lambda."""

# Beyond this the worker waits for its reader, so a stream of findings takes constant memory.
_MOST_WAITING = 64
# A long task may leave much memory behind, and a new worker costs little beside it.
_MOST_SECONDS_TO_BE_KEPT = 3.0


class _Mark(Enum):
    BEGUN = 1
    DONE = 2


class _Call(NamedTuple):
    """A task, with what the caller may have changed since the worker started."""

    packed_task: bytes
    folder: str
    umask: int
    environment: dict[str, str]
    import_path: list[str]
    scratch: str | None


class _Packer(pickle.Pickler):
    """The worker cannot import the caller's script, so its enums travel as their values."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Enum) and isinstance(value, int | str):
            return type(value.value), (value.value,)
        return NotImplemented


class _Worker:
    def __init__(self) -> None:
        self._messages: Queue[Message] = Queue(_MOST_WAITING)
        self.child = Child(_serve, self._messages.put)

    def next_message(self, timer: Timer) -> Message:
        while True:
            timer.poll()
            with suppress(Empty):
                return self._messages.get(timeout=timer.seconds_to_next_poll())

    def end(self) -> None:
        self.child.end()
        # The reader ends once it has passed on what is left in the pipe.
        while self.child.reader.is_alive():
            with suppress(Empty):
                while True:
                    self._messages.get_nowait()
            self.child.reader.join(0.001)


_idle: list[_Worker] = []
_reading_umask = fork_safe_lock()
if hasattr(os, "register_at_fork"):
    # A forked process must not share its parent's workers.
    os.register_at_fork(after_in_child=_idle.clear)


def in_worker(task: Task[T], timer: Timer, runs_programs: bool = False) -> Generator[T, None, None]:
    """Yield what `task` yields, until the timer raises. Close the generator to stop the task.

    With `runs_programs`, no program that the task starts, nor any temporary file, outlives it.
    """
    with ExitStack() as cleanup:
        scratch = None
        if runs_programs:
            import tempfile

            scratch = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="satranj-"))
        _Packer(packed := io.BytesIO()).dump(task)
        call = _Call(
            packed.getvalue(), _current_folder(), _umask(), dict(os.environ), sys.path, scratch
        )
        yield from _results(call, timer)


def _results(call: _Call, timer: Timer) -> Iterator[Any]:
    started, kept = time.monotonic(), _take_idle()
    worker, has_begun, is_reusable = kept or _Worker(), False, False
    try:
        worker.child.request(call)
        while (message := worker.next_message(timer)).kind == "item":
            if message.content is _Mark.DONE:
                is_reusable = time.monotonic() - started < _MOST_SECONDS_TO_BE_KEPT
                return
            if message.content is _Mark.BEGUN:
                has_begun = True
            else:
                yield message.content
    finally:
        if is_reusable:
            _idle.append(worker)
        else:
            worker.end()
    if message.kind == "error":
        raise message.content
    if has_begun or not kept:
        raise worker.child.loss("the engine's")
    # It was killed while it was idle, which says nothing about this task.
    yield from _results(call, timer)


def _take_idle() -> _Worker | None:
    with suppress(IndexError):
        return _idle.pop()
    return None


@atexit.register
def end_idle_workers() -> None:
    while worker := _take_idle():
        worker.end()


def _current_folder() -> str:
    with suppress(FileNotFoundError):
        return os.getcwd()  # noqa: PTH109 (pathlib is slow to import)
    return os.sep


def _umask() -> int:
    """It can be read only by setting it. The strictest does no harm in that moment."""
    with _reading_umask:
        os.umask(umask := os.umask(0o077))
    return umask


def _serve(link: Link) -> Iterator[object]:
    for call in link.requests:
        yield _Mark.BEGUN
        sys.path[:] = call.import_path
        os.umask(call.umask)
        if os.environ != call.environment:
            os.environ.clear()
            os.environ.update(call.environment)
        # A caller may stand in a folder that it could not enter again.
        with suppress(PermissionError):
            os.chdir(call.folder)
        with _containing_programs(call.scratch):
            yield from pickle.loads(call.packed_task)(link.send)
        os.chdir(os.sep)
        yield _Mark.DONE


@contextmanager
def _containing_programs(scratch: str | None) -> Iterator[None]:
    """Lead a process group for the time, so that killing the worker kills its programs too."""
    if scratch:
        import tempfile

        tempfile.tempdir = scratch
    if not scratch or sys.platform == "win32":
        yield
        return
    callers_group = os.getpgrp()
    os.setpgid(0, 0)
    yield
    os.setpgid(0, callers_group)
    kill_group(os.getpid())
