"""What a run has cost, in time, parts and clauses, and how long the rest may take."""

import time
from collections.abc import Mapping
from typing import NamedTuple

_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60))
_SECONDS_TO_JUDGE = 2.0


class Effort(NamedTuple):
    """`resumed` of the `parts` came from a journal. `seconds` is the time of them all."""

    parts: int = 0
    resumed: int = 0
    seconds: float = 0.0

    def plus(self, other: "Effort") -> "Effort":
        seconds = round(self.seconds + other.seconds, 3)
        return Effort(self.parts + other.parts, self.resumed + other.resumed, seconds)


class Advance(NamedTuple):
    """How far the current stage has come, for a progress display."""

    text: str
    effort: Effort | None = None


class Pace:
    def __init__(self) -> None:
        self._started = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def text(self, share: float, inherited: float = 0.0) -> str:
        """`inherited` is what a journal gave of `share`, and so says nothing of the pace."""
        done = f"{min(int(100 * share), 99)}%"
        if self.elapsed < _SECONDS_TO_JUDGE or not inherited < share < 1:
            return done
        return f"{done}, about {duration(self.elapsed * (1 - share) / (share - inherited))} left"


def duration(seconds: float) -> str:
    unit, size = next(((u, size) for u, size in _UNITS if seconds >= 2 * size), ("seconds", 1))
    return f"{float(f'{seconds / size:.2g}'):g} {unit}"


class Size(NamedTuple):
    variables: int
    clauses: int


class Stats(NamedTuple):
    """Summed over a number of formulas."""

    formulas: int
    rules: Mapping[str, Size]

    @classmethod
    def of(cls, sizes: Mapping[str, tuple[int, int]], formulas: int = 1) -> "Stats":
        return cls(formulas, {rule: Size(*size) for rule, size in sizes.items()})

    @property
    def total(self) -> Size:
        sizes = self.rules.values()
        return Size(sum(size.variables for size in sizes), sum(size.clauses for size in sizes))
