"""A generator that runs in a child process.

Several solvers cannot be interrupted and hold the GIL, and some abort on error. Killing a
child is the one way to stop all of them at once, and their crashes stay in it.
"""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from satranj.models.errors import EngineError, SatranjError

if TYPE_CHECKING:
    from subprocess import CompletedProcess

_PR_SET_PDEATHSIG = 1

# Forking saves starting an interpreter, but is safe only on Linux.
FORKS = sys.platform == "linux"


class Link(NamedTuple):
    """The child's end."""

    requests: Iterator[Any]
    send: Callable[[object], None]
    """Has the effect of yielding, from anywhere in the main thread."""


class Message(NamedTuple):
    """Any number of the kind `item`, and then one `done`, `error` or `lost`."""

    sender: "Child"
    kind: str
    content: Any


Main = Callable[[Link], Iterable[object]]


class Child:
    """`deliver` is called in a thread of its own."""

    def __init__(self, main: Main, deliver: Callable[[Message], None], forks: bool = True) -> None:
        start = _fork if forks and FORKS else _spawn
        self.pid, self._input, output, self._kill = start(main)
        self._exit_code: int | None = None
        self.reader = threading.Thread(target=self._read, args=(output, deliver), daemon=True)
        try:
            self.reader.start()
        except RuntimeError:
            self.end()
            raise MemoryError from None

    def request(self, content: object) -> None:
        # If the child is gone, the reader says so.
        with suppress(BrokenPipeError):
            pickle.dump(content, self._input)
            self._input.flush()

    def end(self) -> None:
        if not self._input.closed:
            self._exit_code = self._kill()
            with suppress(BrokenPipeError):
                self._input.close()

    def loss(self, whose: str) -> EngineError:
        self.end()
        cause = ending(self._exit_code)
        if self._exit_code == -signal.SIGABRT or cause == "Killed":
            cause += "; it may have run out of memory"
        return EngineError(f"{whose} process ended without an answer ({cause})")

    def _read(self, output: IO[bytes], deliver: Callable[[Message], None]) -> None:
        with output:
            kind = "item"
            while kind == "item":
                try:
                    kind, content = pickle.load(output)
                except (EOFError, pickle.UnpicklingError):
                    kind, content = "lost", None
                except MemoryError:
                    kind, content = "error", EngineError("there is not enough memory")
                deliver(Message(self, kind, content))


class _Process(NamedTuple):
    pid: int
    input: IO[bytes]
    output: IO[bytes]
    kill: Callable[[], int | None]
    """Returns its exit code."""


def _fork(main: Main) -> _Process:
    (requests, to_child), (from_child, replies) = os.pipe(), os.pipe()
    parent = os.getpid()
    # Ctrl-C is the parent's business: it stays blocked in the child.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        if (pid := os.fork()) == 0:
            try:
                os.close(to_child)
                os.close(from_child)
                die_with(parent)
                _serve(main, os.fdopen(requests, "rb"), replies)
            finally:
                os._exit(1)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        os.close(requests)
        os.close(replies)
    return _Process(pid, os.fdopen(to_child, "wb"), os.fdopen(from_child, "rb"), lambda: _kill(pid))


def _kill(pid: int) -> int | None:
    # A host program that ignores SIGCHLD reaps the child itself.
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return None


def _spawn(main: Main) -> _Process:
    import subprocess

    script = f"import {__name__}; {__name__}._serve_stdin({os.getpid()})"
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    assert process.stdin
    assert process.stdout
    with suppress(BrokenPipeError):
        pickle.dump(main, process.stdin)
        process.stdin.flush()

    def kill() -> int:
        process.kill()
        return process.wait()

    return _Process(process.pid, process.stdin, process.stdout, kill)


def _serve_stdin(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        die_with(parent)
    _serve(pickle.load(sys.stdin.buffer), sys.stdin.buffer, os.dup(1))


def _serve(main: Main, requests: IO[bytes], replies: int) -> None:
    # Solvers must not print into the answer.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.setrecursionlimit(20_000)
    # Encoders make millions of small objects and few cycles.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)
    output = os.fdopen(replies, "wb")

    def send(kind: str, content: object) -> None:
        output.write(pickle.dumps((kind, content)))
        output.flush()

    out_of_memory = EngineError("the engine ran out of memory")
    failure: Exception | None = None
    try:
        for item in main(Link(_unpickled(requests), lambda item: send("item", item))):
            send("item", item)
    except (SatranjError, OSError) as error:
        failure = error
    except MemoryError:
        # It is sent outside this clause, whose traceback still holds all that memory.
        failure = out_of_memory
    except Exception as error:  # noqa: BLE001 (the parent reports it)
        import traceback

        failure = EngineError(f"the engine failed: {type(error).__name__}: {error}")
        failure.add_note(traceback.format_exc())
    send("error" if failure else "done", failure)


def _unpickled(stream: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError):
        while True:
            yield pickle.load(stream)


def die_with(parent: int) -> None:
    """Linux only."""
    import ctypes

    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def run_program(command: Sequence[str | os.PathLike[str]]) -> "CompletedProcess[str]":
    import subprocess

    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        preexec_fn=partial(die_with, os.getpid()) if sys.platform == "linux" else None,
    )


def ending(exit_code: int | None) -> str:
    is_signal = exit_code is not None and exit_code < 0
    return str(signal.strsignal(-(exit_code or 0))) if is_signal else f"exit code {exit_code}"


def kill_descendants(ancestor: int) -> None:
    """Those that a solver's wrapper script started would outlive it. Needs /proc."""
    from pathlib import Path

    children: dict[int, list[int]] = {}
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            parent = int(status.read_bytes().rpartition(b")")[2].split()[1])
            children.setdefault(parent, []).append(int(status.parent.name))
    family = [ancestor]
    for member in family:
        family += children.pop(member, ())
    for member in family[1:]:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(member, signal.SIGKILL)
