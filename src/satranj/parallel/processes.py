"""Child processes and programs that end with their parent."""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from satranj.models.errors import EngineError, SatranjError

if TYPE_CHECKING:
    from subprocess import CompletedProcess

_PR_SET_PDEATHSIG = 1

# Forking saves starting an interpreter. But a fork keeps its parent's open files, and can hang on
# a lock that another thread held. So only a process that is wholly ours forks, and only on Linux.
_forks = False


def own_this_process() -> None:
    """Declare that no other program's code runs here, and tune the interpreter for the engines."""
    global _forks
    _forks = sys.platform == "linux"
    sys.setrecursionlimit(20_000)
    # Encoders make millions of small objects and few cycles.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)


def fork_safe_lock() -> threading.Lock:
    """A fork waits for it, so that no child begins with the lock held."""
    lock = threading.Lock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
    return lock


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

    def __init__(self, main: Main, deliver: Callable[[Message], None]) -> None:
        forked = _fork(main) if _forks else None
        started: SimpleQueue[_Process | OSError] = SimpleQueue()

        def start_and_read() -> None:
            # Linux kills a child when the thread that started it ends, as the caller's might.
            try:
                started.put(process := forked or _spawn(main))
            except OSError as error:
                started.put(error)
            else:
                self._read(process.output, deliver)

        self._exit_code: int | None = None
        self.reader = threading.Thread(target=start_and_read, daemon=True)
        try:
            self.reader.start()
        except RuntimeError as error:
            if forked:
                forked.kill()
            # Ctrl-C can break a lock inside `start`, which then raises this instead.
            if isinstance(error.__context__, KeyboardInterrupt | SystemExit):
                raise error.__context__ from None
            raise MemoryError from None
        if isinstance(process := started.get(), OSError):
            raise EngineError(f"a worker could not be started: {process}")
        self.pid, self._input, _, self._kill = process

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
        kill_group(pid)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return None


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _spawn(main: Main) -> _Process:
    import subprocess

    script = (
        "import sys; sys.path[:] = sys.argv[1:]; "
        f"import {__name__}; {__name__}.{_serve_stdin.__name__}({os.getpid()})"
    )
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", script, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdin
    assert process.stdout
    with suppress(BrokenPipeError):
        pickle.dump(main, process.stdin)
        process.stdin.flush()

    def kill() -> int:
        process.kill()
        kill_group(process.pid)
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
    own_this_process()
    output = os.fdopen(replies, "wb")

    def send(kind: str, content: object) -> None:
        output.write(pickle.dumps((kind, content)))
        output.flush()

    out_of_memory = engine_error(MemoryError())
    failure: Exception | None = None
    try:
        for item in main(Link(_requests_in(requests), lambda item: send("item", item))):
            send("item", item)
    except MemoryError:
        # It is sent outside this clause, whose traceback still holds all that memory.
        failure = out_of_memory
    except Exception as error:  # noqa: BLE001 (the parent reports it)
        failure = engine_error(error)
    send("error" if failure else "done", failure)


def engine_error(error: Exception) -> Exception:
    """What a caller is told of an exception that came out of an engine."""
    if isinstance(error, SatranjError | OSError):
        return error
    if isinstance(error, MemoryError):
        return EngineError("the engine ran out of memory")
    import traceback

    failure = EngineError(f"the engine failed: {type(error).__name__}: {error}")
    failure.add_note("".join(traceback.format_exception(error)))
    return failure


def _requests_in(stream: IO[bytes]) -> Iterator[Any]:
    """What one request leaves behind is freed before the next is read."""
    with suppress(EOFError):
        while True:
            yield pickle.load(stream)
            # The collector seldom runs here, and a few objects in a cycle may hold a whole table.
            gc.collect(1)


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
