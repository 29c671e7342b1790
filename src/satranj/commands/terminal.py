"""Exit codes, messages and progress displays, on streams that may be closed or failing."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, TextIO, cast

from satranj.models.effort import Pace
from satranj.models.errors import SatranjError

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 30


class Exit(IntEnum):
    SOLVED = 0
    IMPOSSIBLE = 1
    INVALID = 2
    UNKNOWN = 3
    FAILED = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141


class OutputError(SatranjError):
    """Standard output cannot be written, as on a full disk."""


def tell(message: object) -> None:
    try:
        print("satranj:", " ".join(str(message).splitlines()), file=sys.stderr, flush=True)
    except OSError:
        discard("stderr")


def discard(stream: str) -> None:
    """A closed or failing stream must not change the exit code, even in Python's last flush."""
    setattr(sys, stream, open(os.devnull, "r+"))  # noqa: SIM115, PTH123


class _ExplainedOutput:
    """Standard output, whose failure is not taken for that of a file being written meanwhile."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            raise _explained(error) from None

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise _explained(error) from None


def _explained(error: OSError) -> Exception:
    if isinstance(error, BrokenPipeError):
        return error
    return OutputError(f"cannot write standard output: {error.strerror or error}")


@contextmanager
def explained_output() -> Iterator[None]:
    """Standard output raises OutputError if it fails, at the latest when the block ends."""
    # A composer's name must not end a run whose locale cannot spell it.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    with redirect_stdout(cast("TextIO", _ExplainedOutput(sys.stdout))):
        try:
            yield
        except SystemExit as stop:
            # So argparse ends after its help. A signal must not wait for a slow reader.
            if not stop.code:
                sys.stdout.flush()
            raise
        sys.stdout.flush()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds a first Ctrl-C back until the block ends, since it would tear a write in two."""
    pressed = False

    def hold(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


class ProgressLine:
    """It appears once the work has taken long enough to need one."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._is_open = True
        self._cleanup = ExitStack()
        # Rich is imported only when there is something to show.
        self._display = cache(lambda: _open_display(self._cleanup))

    def __call__(self, text: str) -> None:
        if self._is_open and (elapsed := time.monotonic() - self._started) > _QUIET_SECONDS:
            self._display()(f"{elapsed:.0f} s  {text}")

    def clear(self) -> None:
        """Makes way for a line of output. It comes back with the next report."""
        self._cleanup.close()
        self._display.cache_clear()

    def close(self) -> None:
        self._is_open = False
        self._cleanup.close()


@contextmanager
def progress_line() -> Iterator[ProgressLine | None]:
    with closing(ProgressLine()) as line:
        yield line if sys.stderr.isatty() else None


def _open_display(cleanup: ExitStack) -> Callable[[str], None]:
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner

    spinner = Spinner("line")
    # No refresh thread: a second engine may yet be forked.
    live = Live(
        spinner,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )
    cleanup.enter_context(live)

    def update(text: str) -> None:
        spinner.update(text=text)
        live.refresh()

    return update


class ProgressBar:
    """For a collection, whose results are printed while it shows."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._pace = Pace()
        self._line = self._done = 0
        self._is_wanted, self._is_shown = sys.stderr.isatty(), False

    @cached_property
    def _lines(self) -> int:
        """0 if they cannot be counted."""
        from pathlib import Path

        if not Path(self._path).is_file() or self._path.endswith((".gz", ".xz")):
            return 0
        with Path(self._path).open("rb") as file:
            return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))

    def show(self) -> None:
        if self._is_wanted and (elapsed := self._pace.elapsed) > _QUIET_SECONDS:
            filled = _BAR_WIDTH * min(self._line, self._lines) // max(self._lines, 1)
            bar = f"[{'#' * filled:-<{_BAR_WIDTH}}] " if self._lines else ""
            left = f", {self._pace.text(self._line / self._lines)}" if self._lines else ""
            print(
                f"\r{bar}{self._done:,} done, {elapsed:.0f} s{left}\x1b[K",
                end="",
                file=sys.stderr,
                flush=True,
            )
            self._is_shown = True

    @contextmanager
    def hidden(self, line: int, done: int) -> Iterator[None]:
        self.close()
        yield
        self._line, self._done = line, done
        self.show()

    def close(self) -> None:
        if self._is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._is_shown = False
