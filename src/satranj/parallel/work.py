"""What can be done in parts."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from satranj.models.stored import Versioned, Versions

Part = Any
"""Plain JSON, with lists for sequences."""

FAN_OUT = 16
"""Into about how many a part is split."""


def _key_text(identity: object, versions: Versions) -> str:
    """Later versions are part of it, so that an earlier release finds none of their parts."""
    return json.dumps([identity, dict(versions)] if versions else identity, sort_keys=True)


JOURNAL_KEY = Versioned("journal key", _key_text)
"""A journal files a work's parts under the digest of this text."""


class Outcome(NamedTuple):
    found: Sequence[Any] = ()
    """Plain JSON."""
    rest: Sequence[Part] = ()
    """If the part is unfinished, the parts that take its place."""


class Work(ABC):
    """It is pickled for the workers. A part's outcome must hold whoever ran it, and when."""

    root: Part = None
    patience = 0.3
    """Seconds for the root. Most jobs are over by then, and are never split."""
    splits_cheaply = False
    """Its parts together take about as long as the whole."""
    may_lose_by_splitting = False
    """Then one worker stays with the root, and whichever finishes first ends the work."""

    @abstractmethod
    def identity(self) -> object:
        """As JSON, all that gives a part its meaning. A journal files the parts under this."""

    @abstractmethod
    def run(self, part: Part, seconds: float) -> Outcome | None:
        """In a worker, which is killed soon after `seconds`. None gives up before that."""

    def split(self, part: Part) -> Sequence[Part]:
        """Parts that cover one which was given up. With none, it gets unlimited time."""
        return ()

    def label(self, part: Part) -> str:
        return json.dumps(part, separators=(",", ":"))

    def describe(self, part: Part) -> str:
        """For a message."""
        return "the undivided work" if part == self.root else f"the part {self.label(part):.80}"

    def still_holds(self, outcome: Outcome) -> bool:
        """Of one from a journal."""
        return True


class Finished(NamedTuple):
    ticket: int
    outcome: Outcome | None
    """None if it was given up."""
    seconds: float


class DeadlyPartError(Exception):
    """A pool has given up on a part, because its workers die under it."""

    def __init__(self, ticket: int, cause: str) -> None:
        super().__init__(cause)
        self.ticket = ticket


class Pool(Protocol):
    def size(self) -> int:
        """How many parts can run at once."""

    def start(self, ticket: int, packed_work: bytes, part: Part, seconds: float) -> None: ...

    def next_finished(self, timeout: float) -> Finished | None: ...

    def cancel(self, ticket: int) -> None: ...

    def close(self) -> None: ...
