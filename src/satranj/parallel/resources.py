"""What a run may use. None of it changes an answer, so none of it goes into a journal's keys."""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from satranj.models.effort import Advance

if TYPE_CHECKING:
    from satranj.parallel.scheduler import Scheduler

Poll = Callable[[], None]
"""An engine in the caller's process calls this often. It raises when the run must stop."""

DEFAULT_HASH_MB = 256

_TICK_SECONDS = 0.1


def ignore(*_: object) -> None:
    """Do nothing. Unlike a lambda, this can be sent to another process."""


class Resources(NamedTuple):
    threads: int = 1
    table_bytes: int = DEFAULT_HASH_MB << 20
    deadline: float = math.inf
    journal: str | None = None
    cluster: str | None = None
    memory_bytes: int | None = None
    """For a sweep. None leaves it to the memory that is free."""
    scheduler: "Scheduler | None" = None
    """Only in the engine's process, and only if it is to work in parts."""
    announce: Callable[[Advance], None] = ignore
    poll: Poll = ignore
    on_formula: Callable[[Any], None] | None = None
    """Is given each formula when its solver is done with it."""

    @property
    def is_long_run(self) -> bool:
        """Then the work must go into parts, whatever that costs."""
        return (self.journal, self.cluster) != (None, None)

    def for_a_part(self) -> "Resources":
        """One thread. Local workers share out the memory for tables."""
        return Resources(table_bytes=self.table_bytes // (1 if self.cluster else self.threads))


class Timer:
    """Its `poll` raises TimeoutError at the deadline, and calls `tick` several times a second."""

    def __init__(self, deadline: float, tick: Callable[[], None] = ignore) -> None:
        self._deadline, self._tick = deadline, tick
        self._next_tick = time.monotonic() + _TICK_SECONDS
        self.tick_error: Exception | None = None
        """What `tick` raised, which is the caller's error and not the engine's."""

    def poll(self) -> None:
        if (now := time.monotonic()) >= self._deadline:
            raise TimeoutError
        if now >= self._next_tick:
            self._next_tick = now + _TICK_SECONDS
            try:
                self._tick()
            except StopIteration as error:
                # A loop in the engine would take it for the end of its moves.
                self.tick_error = RuntimeError("the progress function raised StopIteration")
                raise self.tick_error from error
            except Exception as error:
                self.tick_error = error
                raise

    def seconds_to_next_poll(self) -> float:
        return max(min(self._deadline, self._next_tick) - time.monotonic(), 0)
