"""Runs a generator in a child process, until a deadline."""

import os
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from queue import Empty, Queue
from typing import TypeVar

from satranj.parallel import processes
from satranj.parallel.processes import Child, Link, Message

T = TypeVar("T")
Work = Callable[[Link], Iterable[T]]

_TICK_SECONDS = 0.1
# Beyond this the child waits for its reader, so a stream of findings takes constant memory.
_MOST_WAITING = 64


def in_child(
    work: Work[T], deadline: float, tick: Callable[[], None] = lambda: None
) -> Generator[T, None, None]:
    """Yield what `work` yields, calling `tick` meanwhile. Raises TimeoutError at `deadline`.

    The child lives until the generator is closed, so use `contextlib.closing`.
    """
    messages: Queue[Message] = Queue(_MOST_WAITING)
    child = Child(work, messages.put)
    try:
        next_tick = time.monotonic() + _TICK_SECONDS
        while True:
            now = time.monotonic()
            if now >= deadline:
                raise TimeoutError
            if now >= next_tick:
                tick()
                next_tick = now + _TICK_SECONDS
            try:
                _, kind, content = messages.get(timeout=min(deadline, next_tick) - now)
            except Empty:
                continue
            if kind != "item":
                break
            yield content
    finally:
        child.end()
        # The reader ends once it has passed on what is left in the pipe.
        while child.reader.is_alive():
            with suppress(Empty):
                while True:
                    messages.get_nowait()
            child.reader.join(0.001)
    if kind == "error":
        raise content
    if kind == "lost":
        raise child.loss("the engine's")


def in_child_with_programs(
    work: Work[T], deadline: float, tick: Callable[[], None] = lambda: None
) -> Generator[T, None, None]:
    """The same, and no program that `work` starts, nor any temporary file, outlives it."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="satranj-") as scratch:
        yield from in_child(partial(_contained, work, scratch), deadline, tick)


def unlinked(function: Callable[..., Iterable[T]], *arguments: object) -> Work[T]:
    """For work that only yields."""
    return partial(_call, function, arguments)


def _call(
    function: Callable[..., Iterable[T]], arguments: tuple[object, ...], _: Link
) -> Iterable[T]:
    return function(*arguments)


def _contained(work: Work[T], scratch: str, link: Link) -> Iterable[T]:
    import tempfile

    tempfile.tempdir = scratch
    if processes.FORKS:
        os.setpgid(0, 0)
    return work(link)
